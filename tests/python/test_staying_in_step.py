"""Whatever goes wrong, images must stay with their labels, and ranks with one another."""

import itertools
import threading

import numpy as np
import pytest

import feedline
from feedline import Loader, fn
from support import encode, numbered_files, picture, pipeline, values


def outcomes(pipe, count):
    results = []
    for _ in range(count):
        try:
            results.append([values(batch) for batch in pipe.run()])
        except (OSError, feedline.ArgumentError):
            results.append("error")
    return results


@pytest.mark.parametrize("fault", ["raises", "is refused"])
def test_a_failed_batch_uses_up_every_other_input(tmp_path, fault):
    files = numbered_files(tmp_path, 8)

    def first(i):
        if i == 1 and fault == "raises":
            raise OSError
        return np.arange(2 * i, 2 * i + 2) if i != 1 else None

    def graph():
        return (
            fn.external_source(first),
            fn.external_source(np.arange(8).reshape(4, 2)),
            fn.external_source(range(8), batch=False),
            fn.external_source(name="fed"),
            fn.readers.file(**files)[1],
        )

    pipe = pipeline(graph, 2)
    for batch in np.arange(8).reshape(4, 2):
        pipe.feed_input("fed", batch)
    assert outcomes(pipe, 4) == [[[0, 1]] * 5, "error", [[4, 5]] * 5, [[6, 7]] * 5]


@pytest.mark.parametrize("on_error", ["raise", "skip"])
def test_a_failed_sample_of_a_source(device, on_error):
    def sample(info):
        if info.idx_in_epoch == 2:
            raise OSError("unreadable")
        return np.int64(info.idx_in_epoch)

    def graph():
        return [fn.external_source(s, batch=False, device=device) for s in (sample, range(6))]

    pipe = pipeline(graph, 2, on_error=on_error)
    middle = "error" if on_error == "raise" else [[3]] * 2
    assert outcomes(pipe, 3) == [[[0, 1]] * 2, middle, [[4, 5]] * 2]
    assert ["unreadable" in item.reason for item in pipe.skipped] == [True] * (on_error == "skip")


def test_run_feeds_all_inputs_or_none():
    pipe = pipeline(lambda: [fn.external_source(name=name) for name in "ab"])
    with pytest.raises(feedline.ArgumentError, match='input "b"'):
        pipe.run(a=np.zeros(1), b="text")
    assert list(map(values, pipe.run(a=np.ones(1), b=np.ones(1)))) == [[1], [1]]


@pytest.mark.parametrize("rank", [0, 1])
def test_shards_take_equal_steps_beside_a_source(tmp_path, rank):
    files = numbered_files(tmp_path, 9)
    rows = [[np.arange(4)], [np.arange(4, 8), np.arange(8, 9)]][rank]

    def graph():
        reader = fn.readers.file(**files, shard_id=rank, num_shards=2, stick_to_shard=True)
        return reader[1], fn.external_source(rows)

    loader = Loader(pipeline(graph, 4), "numpy")
    for _ in range(2):
        batches = list(loader)
        assert len(batches) == 2
        assert all((labels.ravel() == fed).all() for labels, fed in batches)
        assert sum(len(fed) for _, fed in batches) == 4 + rank


def test_the_end_of_an_epoch_loses_no_fed_sample(tmp_path):
    files = numbered_files(tmp_path, 5)
    pipe = pipeline(lambda: (fn.external_source(name="x"), fn.readers.file(**files)[1]), 4)
    for batch in np.arange(16).reshape(4, 4):
        pipe.feed_input("x", batch)
    loader = Loader(pipe, "numpy")
    assert [x for _ in range(3) for fed, _ in loader for x in fed] == list(range(15))


def in_fours(numbers):
    """Yields one buffer again and again, as sources may."""
    buffer = np.empty(4, int)
    for first in range(0, numbers, 4):
        buffer[:] = range(first, first + 4)
        yield buffer[: numbers - first]


# Each gives the numbers below `count`, over and over.
BESIDE_A_READER = {
    "list": lambda count: {"source": range(count), "batch": False},
    "cycle": lambda count: {"source": range(count), "batch": False, "cycle": True},
    "iterator": lambda count: {"source": itertools.cycle(range(count)), "batch": False},
    "batches": lambda count: {"source": lambda: (yield from in_fours(count)), "cycle": True},
    "workers": lambda count: BESIDE_A_READER["batches"](count) | {"parallel": True},
}


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize(("rank", "depth"), [(0, 1), (0, 3), (1, 2)])
@pytest.mark.parametrize("kind", BESIDE_A_READER)
def test_a_source_keeps_to_its_reader_over_epochs_and_resumes(tmp_path, kind, rank, depth):
    files, count = numbered_files(tmp_path, 17), 8 + rank  # Rank 0 cuts its last batch in two.

    def graph():
        reader = fn.readers.file(**files, shard_id=rank, num_shards=2, stick_to_shard=True)
        return reader[1] - 8 * rank, fn.external_source(**BESIDE_A_READER[kind](count))

    def read(loader):
        return ([output.ravel().tolist() for output in batch] for batch in loader)

    loader = Loader(pipeline(graph, prefetch_queue_depth=depth), "numpy")
    batches, states = zip(*((batch, loader.state_dict()) for batch in read(loader)), strict=True)
    assert len(batches) == 3 and all(labels == fed for labels, fed in batches)
    assert tuple(read(loader)) == tuple(read(loader)) == batches
    for done, state in enumerate(states, 1):
        resumed = Loader(pipeline(graph), "numpy")
        resumed.load_state_dict(state)
        assert [tuple(read(resumed)), tuple(read(resumed))] == [batches[done:], batches]


def test_a_break_loses_nothing_of_an_iterator():
    loader = Loader(pipeline(lambda: fn.external_source(in_fours(99))), "numpy")
    assert [next(iter(loader))[0][0] for _ in range(3)] == [0, 4, 8]


def test_a_source_does_not_make_a_dropped_batch_an_empty_one(tmp_path):
    files = numbered_files(tmp_path, 3)
    pipe = pipeline(lambda: (fn.readers.file(**files)[1], fn.external_source(lambda: np.ones(4))))
    assert list(Loader(pipe, "numpy", "drop")) == []


def test_weighted_draws_beside_buckets_stay_within_their_own_files(tmp_path):
    files = numbered_files(tmp_path, 8)["files"]

    def graph():
        bucketed = fn.readers.file(files=files, batch_budget=4, sample_sizes=[1] * 8)
        return bucketed[1], fn.readers.file(files=files[:2], samples_per_epoch=8)[1]

    drawn = np.concatenate([labels for _, labels in Loader(pipeline(graph), "numpy")])
    assert sorted(drawn.ravel()) == [0] * 4 + [1] * 4


@pytest.mark.parametrize("depth", [1, 2, 4])
def test_reset_after_exactly_one_epoch_at_any_depth(depth):
    def graph():
        endless = fn.external_source(np.arange(100).reshape(-1, 1), cycle=True)
        return fn.external_source(np.arange(2).reshape(-1, 1), cycle="raise"), endless

    pipe = pipeline(graph, prefetch_queue_depth=depth)
    seen = []
    for _ in range(3):
        epoch = outcomes(pipe, 2)
        assert [batch[0] for batch in epoch] == [[0], [1]]
        seen += [batch[1][0] for batch in epoch]
        pipe.reset()
    assert seen == sorted(set(seen))


def test_a_new_pass_while_another_thread_waits_for_a_batch(tmp_path):
    files = numbered_files(tmp_path, 64)

    def graph():
        return fn.readers.file(**files)[1], fn.random.uniform(shape=[100_000])

    loader, sizes = Loader(pipeline(graph, 8), "numpy"), []

    def drain(batches):
        try:
            sizes.extend(len(labels) for labels, _ in batches)
        except feedline.ArgumentError:
            return

    threads = []
    for _ in range(30):
        threads.append(threading.Thread(target=drain, args=[iter(loader)]))
        threads[-1].start()
    for thread in threads:
        thread.join()
    assert set(sizes) == {8}


def test_what_is_skipped_does_not_depend_on_optimizing(decoder_device):
    good = encode(picture(40, 60))

    def graph():
        files = fn.external_source(lambda: [good, good[:-99], good, good])
        small = fn.resize(fn.decoders.image(files, device=decoder_device), size=[4, 4])
        return small, fn.permute_batch(small.shape(), indices=[1, 1, 1, 1])

    for optimize in (True, False):
        assert len(pipeline(graph, on_error="skip", optimize=optimize).run()[0]) == 3


def test_a_first_batch_that_fails_whole_has_its_planned_shape(decoder_device):
    def graph():
        files = fn.external_source(lambda: [encode(picture(40, 60))[:-99]])
        return fn.crop_mirror_normalize(
            fn.decoders.image(files, device=decoder_device), crop=(8, 9)
        )

    (images,) = next(iter(Loader(pipeline(graph, on_error="skip"), "numpy")))
    assert (images.shape, images.dtype) == ((0, 3, 8, 9), np.float32)
