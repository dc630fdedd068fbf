"""`Loader(shard=...)`, with all ranks in one process."""

import itertools
import json
import tarfile

import pytest

import feedline
from feedline import Loader, fn
from support import numbered_files, pipeline

COUNT = 29


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    return numbered_files(tmp_path_factory.mktemp("files"), COUNT)


ORDERS = {
    "plain": lambda x: fn.readers.file(**x)[1],
    "shuffled": lambda x: fn.readers.file(**x, random_shuffle=True)[1],
    "weighted": lambda x: fn.readers.file(**x, weights=range(COUNT))[1],
    "mixed": lambda x: fn.readers.mix(
        [fn.readers.file(**x, random_shuffle=True), fn.readers.file(files=x["files"][:5])],
        weights=[3, 1],
        samples_per_epoch=COUNT,
    )[1],
    "buckets": lambda x: fn.readers.file(
        **x, random_shuffle=True, bucket_lengths=[1, 2], sample_sizes=[1, 2] * 14 + [1]
    )[1],
}


def ranks(files, world, order="shuffled", batch_size=4, last_batch="partial", seeds=None):
    def graph():
        return ORDERS[order](files), fn.random.uniform()

    pipes = [pipeline(graph, batch_size, seed=seed) for seed in seeds or [7] * world]
    return [
        Loader(pipe, "numpy", last_batch, shard=(rank, world)) for rank, pipe in enumerate(pipes)
    ]


def steps(loaders, count=None):
    """For each step, each rank's (label, draw) pairs. The ranks must end together."""
    return [
        [list(zip(labels.ravel().tolist(), draws.tolist(), strict=True)) for labels, draws in step]
        for step in itertools.islice(zip(*loaders, strict=True), count)
    ]


def flat(taken):
    return [sample for step in taken for batch in step for sample in batch]


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("world", [2, 3, 7])
def test_ranks_deal_out_the_order_and_the_draws_of_one(files, order, world):
    one, many = ranks(files, 1, order), ranks(files, world, order)
    for _ in range(2):
        taken = steps(many)
        assert flat(taken) == flat(steps(one))
        assert len(flat(taken)) == COUNT
        assert {len(loader) for loader in many} == {len(taken)}
        assert order == "buckets" or all(batch for step in taken for batch in step)


def test_ranks_may_have_any_seeds(files):
    loaders = ranks(files, 3, seeds=[1, None, 2])
    first, second = ([label for label, _ in flat(steps(loaders))] for _ in range(2))
    assert sorted(first) == sorted(second) == list(range(COUNT))
    assert first != second


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize(("before", "after"), [(2, 3), (3, 1), (1, 5), (4, 4)])
def test_any_ranks_state_resumes_at_another_world_size(files, order, before, after):
    unbroken = ranks(files, 1, order)
    expected = flat(steps(unbroken)) + flat(steps(unbroken))
    for done in range(len(ranks(files, before, order)[0]) + 1):
        old = ranks(files, before, order)
        seen = flat(steps(old, done))
        new = ranks(files, after, order, 4 if order == "buckets" else 3, seeds=[99] * after)
        for rank, loader in enumerate(new):
            loader.load_state_dict(json.loads(json.dumps(old[rank % before].state_dict())))
        assert seen + flat(steps(new)) + flat(steps(new)) == expected


@pytest.mark.parametrize("order", ["shuffled", "buckets"])
def test_drop_and_pad_give_full_batches(files, order):
    for last_batch in ("drop", "pad"):
        whole = flat(steps(ranks(files, 1, order, last_batch=last_batch)))
        taken = steps(loaders := ranks(files, 3, order, last_batch=last_batch))
        assert {len(batch) for step in taken for batch in step} == {4}
        assert len(taken) == len(loaders[0]) == (2 if last_batch == "drop" else 3)
        assert flat(taken)[: len(whole)] == whole[: 12 * len(taken)]


def test_a_larger_world_may_have_to_drop_the_rest_of_the_epoch(files):
    steps(old := ranks(files, 1, last_batch="drop"), 6)
    for loader in (new := ranks(files, 2, last_batch="drop")):
        loader.load_state_dict(old[0].state_dict())
    assert (len(steps(new)), len(steps(new))) == (0, 3)


def test_auto_without_a_process_group(files, monkeypatch):
    def shard():
        return Loader(pipeline(lambda: fn.readers.file(**files)), "numpy", shard="auto").shard

    monkeypatch.delenv("RANK", raising=False)
    monkeypatch.delenv("WORLD_SIZE", raising=False)
    assert shard() == (0, 1)
    monkeypatch.setenv("RANK", "2")
    monkeypatch.setenv("WORLD_SIZE", "3")
    assert shard() == (2, 3)


@pytest.mark.gpu
def test_auto_chooses_the_gpu(files, monkeypatch):
    monkeypatch.setenv("LOCAL_RANK", "5")
    pipe = feedline.pipeline_def(lambda: fn.readers.file(**files)[1].gpu(), batch_size=COUNT)()
    ((labels,),) = Loader(pipe, "numpy", shard="auto")
    assert pipe.device_id == 5 % feedline.gpu_count()
    assert labels.ravel().tolist() == list(range(COUNT))


def test_what_cannot_be_shared_is_refused(files, tmp_path):
    with tarfile.open(tar := tmp_path / "stream.tar.gz", "w:gz") as archive:
        archive.add(files["files"][0], "0.jpg")
    for graph, shard, reason in [
        (lambda: fn.readers.webdataset(paths=[tar], ext=["jpg"]), (0, 2), "got a stream"),
        (lambda: fn.readers.file(**files, num_shards=2), (0, 2), "no `num_shards`"),
        (lambda: fn.external_source([[1]]), (0, 2), "got an external source"),
        (fn.random.uniform, (0, 2), "expected a reader"),
        (lambda: fn.readers.file(**files), (2, 2), "`rank` from 0 to 1"),
        (lambda: fn.readers.file(**files), "yes", "expected `shard`"),
    ]:
        with pytest.raises(feedline.ArgumentError, match=reason):
            Loader(pipeline(lambda: graph()), "numpy", shard=shard)  # noqa: B023

    own = Loader(pipeline(lambda: (ORDERS["shuffled"](files), fn.random.uniform())), "numpy")
    (shared,) = ranks(files, 1)
    for saver, taker in [(own, shared), (shared, own)]:
        with pytest.raises(feedline.ArgumentError, match="an order that ranks share"):
            taker.load_state_dict(saver.state_dict())
    next(iter(own))
    with pytest.raises(feedline.ArgumentError, match="has not run yet"):
        Loader(own.pipe, "numpy", shard=(0, 2))
