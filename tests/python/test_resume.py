"""One test of resuming, applied to every way of ordering samples."""

import json
import signal
import struct
import subprocess
import sys
import zlib
from pathlib import Path

import numpy as np
import pytest

import feedline
from container_files import saved, tar_bytes
from feedline import ArgumentError, DataError, Loader, fn
from support import numbered_files, pipeline, samples

COUNT = 23


def read(files, **options):
    return fn.readers.file(**files, **options)[0]


ORDERS = {
    "plain": read,
    "shuffled": lambda files: read(files, random_shuffle=True),
    "sharded": lambda files: read(files, random_shuffle=True, shard_id=1, num_shards=2),
    "weighted": lambda files: read(files, weights=np.arange(COUNT)),
    "buckets": lambda files: read(
        files, random_shuffle=True, batch_budget=9, sample_sizes=np.arange(COUNT) % 3 + 1
    ),
    "mix": lambda files: fn.readers.mix(
        [read(files, random_shuffle=True), read(files)], [2, 1], samples_per_epoch=17
    ),
}


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    return numbered_files(tmp_path_factory.mktemp("resume"), COUNT)


def make(order, files, batch_size=4, device="cpu", **options):
    return pipeline(
        lambda: (order(files), fn.random.uniform(shape=[2], device=device)), batch_size, **options
    )


def as_bytes(batch):
    return [[np.asarray(sample).tobytes() for sample in output] for output in batch]


def epochs(loader, count):
    return [[as_bytes(batch) for batch in loader] for _ in range(count)]


def check_resumes_anywhere(make_loader):
    """After every batch and between epochs, on a pipeline with another seed."""
    loader, states, batches = make_loader(seed=1), [], []
    for number in range(3):
        states.append((number, 0, loader.state_dict()))
        batches.append([])
        for batch in loader:
            batches[-1].append(as_bytes(batch))
            states.append((number, len(batches[-1]), loader.state_dict()))
    for number, step, state in (entry for entry in states if entry[0] < 2):
        resumed = make_loader(seed=None) if step % 2 else loader
        resumed.load_state_dict(json.loads(json.dumps(state)))
        assert resumed.state_dict() == state
        assert epochs(resumed, 2) == [batches[number][step:], batches[number + 1]]


@pytest.mark.parametrize("last_batch", ["partial", "drop", "pad"])
@pytest.mark.parametrize("order", ORDERS.values(), ids=ORDERS)
def test_a_loader_resumes_anywhere(order, files, last_batch, device):
    check_resumes_anywhere(
        lambda seed: Loader(make(order, files, device=device, seed=seed), "numpy", last_batch)
    )


@pytest.mark.parametrize("order", ORDERS.values(), ids=ORDERS)
def test_a_checkpoint_resumes_the_endless_stream(order, files, tmp_path):
    pipe = make(order, files, enable_checkpointing=True)
    for _ in range(9):
        pipe.run()
    assert pipe.checkpoint(tmp_path / "state") == (tmp_path / "state").read_bytes()
    resumed = make(order, files, seed=99, num_threads=1, checkpoint=pipe.checkpoint())
    assert resumed.is_restored_from_checkpoint and resumed.seed == pipe.seed
    for _ in range(9):
        assert as_bytes(map(samples, resumed.run())) == as_bytes(map(samples, pipe.run()))


KILLED = """
import json, os, signal, sys
from test_resume import ORDERS, Loader, make

loader = Loader(make(ORDERS["shuffled"], {"files": sys.argv[1:]}), "numpy")
for step, _ in enumerate(loader):
    if step == 2:
        print(json.dumps(loader.state_dict()), flush=True)
        os.kill(os.getpid(), signal.SIGKILL)
"""


def test_a_killed_run_goes_on_where_it_was(files):
    folders = [str(Path(__file__).parent), str(Path(feedline.__file__).parents[1])]
    path = f"import sys; sys.path[:0] = {folders}"
    run = subprocess.run(
        [sys.executable, "-c", path + KILLED, *files["files"]], capture_output=True, check=False
    )
    assert run.returncode == -signal.SIGKILL, run.stderr
    resumed, unbroken = (Loader(make(ORDERS["shuffled"], files), "numpy") for _ in range(2))
    resumed.load_state_dict(json.loads(run.stdout))
    assert epochs(resumed, 1)[0] == epochs(unbroken, 1)[0][3:]


def test_a_moved_data_set_resumes(tmp_path):
    (tmp_path / "a" / "class").mkdir(parents=True)
    numbered_files(tmp_path / "a" / "class", 9)
    state = make(read, {"file_root": tmp_path / "a"}).checkpoint()
    (tmp_path / "a").rename(tmp_path / "b")
    assert len(make(read, {"file_root": tmp_path / "b"}, checkpoint=state).run()[0]) == 4


def test_a_state_of_something_else_is_refused_with_the_reason(files):
    loader = Loader(make(read, files), "numpy")
    next(iter(loader))
    state = loader.state_dict()
    others = {
        "batch size 4, and this one has 5": make(read, files, 5),
        "data set of size 23, and this one has one of size 22": make(
            read, {"files": files["files"][1:]}
        ),
        "another data set": make(read, {"files": files["files"][::-1]}),
        "shard 0 of 1, and this one has shard 1 of 2": make(ORDERS["sharded"], files),
        "other arguments or inputs for `readers.file`": make(ORDERS["shuffled"], files),
        "`random.uniform` as step 1, and this one has `copy`": make(
            lambda f: fn.copy(read(f)), files
        ),
    }
    for reason, pipe in others.items():
        with pytest.raises(ArgumentError, match=reason):
            Loader(pipe, "numpy").load_state_dict(state)
    with pytest.raises(ArgumentError, match="last_batch='partial'"):
        Loader(make(read, files), "numpy", "drop").load_state_dict(state)


def stored_orders(folder):
    members = [(f"{number}.cls", b"%d" % number) for number in range(COUNT)]
    data = tar_bytes(members)
    # One stored block, since a reader's fingerprint would tell one zlib's output from another's.
    head = struct.pack("<3s7xBHh", b"\x1f\x8b\x08", 1, len(data), ~len(data))
    tar = saved(folder / "a.tar.gz", head + data + struct.pack("<II", zlib.crc32(data), len(data)))
    stream = {"paths": tar, "ext": ["cls"], "random_shuffle": True, "shuffle_window": 5}
    return ORDERS | {"stream": lambda _: fn.readers.webdataset(**stream)}


@pytest.mark.parametrize("name", [*ORDERS, "stream"])
def test_version_1_still_resumes_with_the_same_samples(name, files, tmp_path):
    """The stored states are after two batches, and hold the third."""
    stored = json.loads((Path(__file__).parent / "data" / "checkpoints_v1.json").read_text())[name]
    loader = Loader(make(stored_orders(tmp_path)[name], files, seed=99), "numpy")
    loader.load_state_dict(stored["state"])
    numbers, draws = next(iter(loader))
    assert [int(number.tobytes()) for number in numbers] == stored["numbers"]
    assert draws.tolist() == stored["draws"]


def test_a_damaged_state_is_refused(files):
    loader = Loader(make(read, files), "numpy")
    state = loader.state_dict()
    engine = state["engine"]
    flipped = engine[:30] + ("A" if engine[30] != "A" else "B") + engine[31:]
    for damaged in (
        {},
        {**state, "version": 99},
        {**state, "engine": flipped},
        {**state, "engine": engine[:20]},
    ):
        with pytest.raises(DataError, match=r"state|checkpoint"):
            loader.load_state_dict(damaged)
    with pytest.raises(DataError, match="`checkpoint` returned"):
        make(read, files, checkpoint=b"\x08\xff")
