"""The reference for a parallel source is the same source on the calling thread."""

import gc
import os
import pickle
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

from feedline import ArgumentError, FeedlineError, Loader, Pipeline, fn
from feedline.errors import WorkerError
from feedline.pickling import pickle_by_value
from support import assert_same, pipeline, samples, values

pytestmark = pytest.mark.filterwarnings("ignore:.*fork")


def make(source, workers=3, pipeline_options=None, **options):
    def graph():
        return fn.external_source(source, parallel=workers > 0, **options)

    return pipeline(graph, py_num_workers=workers, **pipeline_options or {})


def ragged_sample(info):
    if info.idx_in_epoch >= 14:
        raise StopIteration
    size = info.idx_in_epoch % 3
    pixels = np.arange(size * 4, dtype=">i2").reshape(4, size).T + info.epoch_idx
    return pixels, [info.idx_in_epoch, info.idx_in_batch, info.iteration], b"text"


def numbered_batch(iteration):
    if iteration == 3:
        raise StopIteration
    return [np.full(i, iteration) for i in range(1 + iteration)]


def described_batch(info):
    if info.iteration == 2 + info.epoch_idx:
        raise StopIteration
    return np.full((4, 2), [info.iteration, info.epoch_idx])


def generated():
    yield from (np.arange(n, n + 3) for n in range(4))


class Counting:
    """Gives other batches in each pass, so that a pass too many shows."""

    passes = 0

    def __iter__(self):
        self.passes += 1
        return iter([np.full(2, 10 * self.passes + n) for n in range(3)])


SOURCES = {
    "samples": (lambda: ragged_sample, {"batch": False, "num_outputs": 3}),
    "numbers": (lambda: numbered_batch, {"prefetch_queue_depth": 500}),
    "infos": (lambda: described_batch, {"batch_info": True, "no_copy": False}),
    "raising": (Counting, {"cycle": "raise"}),
    "quiet": (lambda: generated, {"cycle": "quiet"}),
    "once": (generated, {}),
}


def history(pipe):
    found = []
    for _ in range(13):
        try:
            found.append([[(x.dtype, x.shape, x.tolist()) for x in samples(b)] for b in pipe.run()])
        except StopIteration:
            found.append("end")
            pipe.reset()
    return found


@pytest.mark.parametrize("kind", SOURCES)
def test_batches_ends_and_resets_are_those_of_one_thread(kind, device):
    source, options = SOURCES[kind]
    expected = history(make(source(), 0, device=device, **options))
    assert history(make(source(), 3, device=device, **options)) == expected


@pytest.mark.parametrize("kind", ["samples", "numbers", "infos", "quiet", "once"])
def test_loader_epochs_are_those_of_one_thread(kind):
    def epochs(workers):
        source, options = SOURCES[kind]
        loader = Loader(make(source(), workers, **options), "numpy")
        return [str(list(zip(range(n), loader, strict=False))) for n in (1, 9, 2, 9)]

    assert epochs(2) == epochs(0)


def test_samples_follow_the_size_of_another_sources_batches():
    def graph(parallel):
        other = fn.external_source(numbered_batch, parallel=parallel)
        return other, *fn.external_source(ragged_sample, 3, batch=False, parallel=parallel)

    got, expected = (pipeline(lambda p=p: graph(p), py_num_workers=2) for p in (True, False))
    assert history(got) == history(expected)


def shared_bytes(pipe):
    return sum(os.fstat(w._memory.descriptor).st_blocks * 512 for w in pipe._workers.workers)


def test_memory_is_reused_while_outputs_stay_valid():
    buffer = np.empty(5_000_000, np.uint8)

    def reusing(info):
        part = buffer[: len(buffer) if info.idx_in_epoch == 9 else 50_000]
        part[:] = info.idx_in_epoch % 251
        return part

    pipe = make(reusing, 2, batch=False)
    kept = [sample for _ in range(150) for sample in pipe.run()[0]]
    for index, sample in enumerate(map(np.asarray, kept)):
        assert sample.min() == sample.max() == index % 251
    assert shared_bytes(pipe) < 10_000_000


def test_every_worker_is_used_and_draws_its_own_numbers():
    np.random.seed(1)
    pipe = make(lambda _: np.array([os.getpid(), np.random.randint(2**31)]), 4, batch=False)
    pids, draws = pipe.run()[0].as_array().T
    assert len({*pids} - {os.getpid()}) == len({*draws}) == 4


class Awkward(Exception):
    def __init__(self, first, second):
        super().__init__(f"{first} and {second}")


def failing(info):
    if info.idx_in_epoch == 5:
        raise KeyError("five")
    if info.idx_in_epoch == 9:
        raise Awkward(1, 2)
    return "text" if info.idx_in_epoch == 17 else np.array(info.idx_in_epoch)


def test_bfloat16_is_refused_even_where_samples_are_skipped():
    array = np.ones(2, pytest.importorskip("ml_dtypes").bfloat16)
    pipe = make(lambda _: array, batch=False, pipeline_options={"on_error": "skip"})
    with pytest.raises(ArgumentError, match="workers pass no bfloat16"):
        pipe.run()


def test_an_exception_belongs_to_its_iteration_and_has_its_traceback():
    pipe = make(failing, batch=False)
    assert values(pipe.run()[0]) == [0, 1, 2, 3]
    with pytest.raises(KeyError, match="five") as raised:
        pipe.run()
    assert 'raise KeyError("five")' in str(raised.value.__cause__)
    with pytest.raises(FeedlineError, match="Awkward: 1 and 2"):
        pipe.run()
    assert values(pipe.run()[0]) == [12, 13, 14, 15]
    with pytest.raises(ArgumentError, match="cannot take 'text'"):
        pipe.run()


def test_failed_samples_can_be_skipped():
    pipe = make(failing, batch=False, pipeline_options={"on_error": "skip"})
    assert [values(pipe.run()[0]) for _ in range(3)][1:] == [[4, 6, 7], [8, 10, 11]]
    assert len(pipe.skipped) == 2


@pytest.mark.parametrize("batch", [True, False])
@pytest.mark.parametrize(
    ("die", "cause"),
    [(lambda: os._exit(3), "code 3"), (lambda: signal.raise_signal(signal.SIGKILL), "signal 9")],
)
def test_a_dead_worker_is_reported_and_never_skipped(batch, die, cause):
    pipe = make(lambda _: die(), 1, {"on_error": "skip"}, batch=batch)
    for _ in range(2):
        with pytest.raises(WorkerError, match=cause):
            pipe.run()


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
    except OSError:
        return False


def test_dropping_a_pipeline_stops_busy_workers_and_closes_all_files():
    gc.collect()
    before = len(os.listdir("/proc/self/fd"))
    pipe = make(lambda n: time.sleep(600) if n > 1 else np.zeros(1))
    pids = [worker.process.pid for worker in pipe._workers.workers]
    pipe.run()
    del pipe
    gc.collect()
    assert not any(map(is_running, pids))
    assert len(os.listdir("/proc/self/fd")) <= before


KILLED = """
import os, time, numpy as np
from feedline import fn, pipeline_def
source = lambda n: time.sleep(600) if n > 1 else np.zeros(1)
graph = lambda: fn.external_source(source, parallel=True)
pipe = pipeline_def(graph, batch_size=1, py_num_workers=2)()
pipe.run()
print(*(worker.process.pid for worker in pipe._workers.workers), flush=True)
os.kill(os.getpid(), 9)
"""


def test_workers_end_when_their_parent_is_killed():
    # The output ends only when every process that holds the pipe has.
    done = subprocess.run([sys.executable, "-c", KILLED], capture_output=True, timeout=60)
    assert done.returncode == -signal.SIGKILL and len(done.stdout.split()) == 2, done.stderr


OFFSET = 100


@pickle_by_value
def shifted(number):
    return number + OFFSET


def test_spawned_workers_get_lambdas_closures_and_changed_globals(monkeypatch):
    monkeypatch.setitem(globals(), "OFFSET", 200)

    def factorial(n, *, least=1):
        return n * factorial(n - 1) if n > least else 1

    def graph():
        source = lambda info: np.array(shifted(factorial(info.idx_in_epoch)))  # noqa: E731
        return fn.external_source(source, batch=False, parallel=True)

    with Pipeline(4, py_start_method="spawn") as pipe:
        pipe.set_outputs(graph())
    pipe.start_py_workers()
    assert pipe._engine is None and pipe._workers.workers[0].process.is_alive()
    assert values(pipe.run()[0]) == [201, 201, 202, 206]


def test_a_pickler_of_ones_own_is_used():
    options = {"py_start_method": "spawn", "py_callback_pickler": (pickle, {"protocol": 2})}
    with pytest.raises(ArgumentError, match="cannot pickle"):
        make(lambda n: n, 1, options)
    assert_same(samples(make([np.arange(2)], 1, options).run()[0]), list(np.arange(2)))


@pytest.mark.parametrize(
    ("source", "options", "cause"),
    [
        (None, {}, "expected a `source`"),
        (lambda: 0, {}, "whose argument tells it"),
        (generated, {"batch": False}, "whole batches"),
        (generated, {"prefetch_queue_depth": 0}, "`prefetch_queue_depth` of 1 or more"),
        (generated, {"pipeline_options": {"py_start_method": "vfork"}}, "py_start_method"),
        (generated, {"pipeline_options": {"py_callback_pickler": pickle}}, '"spawn"'),
    ],
)
def test_what_workers_cannot_do_is_refused(source, options, cause):
    with pytest.raises(ArgumentError, match=cause):
        make(source, **options)
