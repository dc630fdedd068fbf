"""Weights, classes, mixes and buckets."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from feedline import ArgumentError, Loader, fn
from support import encode, picture, pipeline, source, values


def reader(count, first=0, **options):
    """A reader whose labels are the numbers from `first`."""
    labels = options.pop("labels", list(range(first, first + count)))
    return fn.readers.file(files=[__file__] * count, labels=labels, **options)[1]


def epoch(loader):
    return [batch[0].ravel().tolist() for batch in loader]


def flat(batches):
    return [item for batch in batches for item in batch]


def loaders(graph, shards, batch_size, last_batch="partial"):
    def make(rank):
        pipe = pipeline(lambda: graph(shard_id=rank, num_shards=shards), batch_size, seed=rank)
        return Loader(pipe, "numpy", last_batch)

    return [make(rank) for rank in range(shards)]


@given(st.lists(st.sampled_from([0, 0.01, 1, 2.5, 40]), min_size=1, max_size=20), st.integers(1, 3))
def test_each_sample_comes_within_two_of_its_weighted_count(weights, shards):
    weights = [*weights, 1]
    ranks = loaders(
        lambda **shard: reader(len(weights), weights=weights, samples_per_epoch=200, **shard),
        shards,
        16,
    )
    counts = Counter(flat(flat(map(epoch, ranks))))
    assert counts.total() == 200 and len({len(rank) for rank in ranks}) == 1
    for record, weight in enumerate(weights):
        assert abs(counts[record] - 200 * weight / sum(weights)) < (2 if weight else 1e-9)


def test_light_samples_get_their_turns_over_the_epochs():
    (loader,) = loaders(lambda **_: reader(40, weights=[1] * 39 + [39], samples_per_epoch=8), 1, 8)
    counts = Counter(flat(flat(epoch(loader) for _ in range(400))))
    assert counts.pop(39) == 1600
    assert len(counts) == 39 and min(counts.values()) > 15 and max(counts.values()) < 70


def test_classes_are_balanced_and_shuffled():
    labels = [7] * 270 + [3] * 27 + [5] * 3
    (loader,) = loaders(lambda **_: reader(300, labels=labels, class_balanced=True), 1, 30)
    batches = epoch(loader)
    assert all(abs(count - 100) <= 1 for count in Counter(flat(batches)).values())
    assert all(set(batch) == {3, 5, 7} for batch in batches) and epoch(loader) != batches


@pytest.mark.parametrize("shards", [1, 3])
def test_a_mix_keeps_proportions_and_each_readers_epochs(shards):
    def graph(**shard):
        sources = [
            reader(n, first, random_shuffle=True, **shard) for n, first in ((90, 0), (12, 100))
        ]
        return fn.readers.mix([(sources[0], 0), (sources[1], 1)], [3, 1], samples_per_epoch=120)

    batches = [batch for rank in loaders(graph, shards, 8) for batch in rank]
    for labels, origins in batches:
        assert origins.sum() == 2 and (labels.ravel() >= 100).tolist() == (origins == 1).tolist()
    counts = Counter(np.concatenate([labels.ravel() for labels, _ in batches]).tolist())
    assert [counts[label] for label in range(90)] == [1] * 90
    assert {counts[label] for label in range(100, 112)} == {2, 3}


def test_a_mix_reads_only_the_source_whose_turn_it_is(tmp_path, device):
    def graph():
        missing = fn.readers.file(files=[tmp_path / "missing"])[1]
        sources = [{"label": x.gpu() if device == "gpu" else x} for x in (missing, reader(4))]
        return fn.readers.mix(sources, [0, 1])

    assert values(pipeline(graph).run()[0]) == [0, 1, 2, 3]


def bypassing():
    first = reader(3)
    return fn.readers.mix([first, reader(3)]), first


@pytest.mark.parametrize(
    ("graph", "message"),
    [
        (lambda: reader(3, weights=[1, 2]), "each of 3 samples, got 2"),
        (lambda: reader(2, weights=[1, -2]), "got -2 for sample 1"),
        (lambda: reader(2, weights=[0, 0]), "sum above 0"),
        (lambda: fn.readers.mix([reader(2), reader(2)], [1]), "for 2 sources"),
        (lambda: fn.readers.mix([reader(2), (reader(2), 1)]), "same outputs"),
        (lambda: fn.readers.mix([reader(2)] * 2), "readers of its own"),
        (lambda: fn.readers.mix([reader(2), reader(2, num_shards=2)]), "same `shard_id`"),
        (bypassing, "output 1 to pass through"),
        (lambda: reader(2, bucket_lengths=[4], sample_sizes=[1, 5]), "got 5 for sample 1"),
        (lambda: reader(2, batch_budget=4, sample_sizes=[1, 5]), "room for sample 1"),
        (lambda: reader(2, bucket_shapes=[(1, 1)], sample_sizes=[1, 5]), "each of 2 samples"),
        (lambda: (reader(1, batch_budget=4, sample_sizes=[1]), source([np.ones(1)])), "got both"),
        (lambda: (reader(1), fn.readers.bucket_size()), "expected a reader with `bucket_shapes`"),
    ],
)
def test_mistakes_are_named(graph, message):
    with pytest.raises(ArgumentError, match=message):
        pipeline(graph).run()


@given(
    st.lists(st.integers(1, 60), min_size=4, max_size=60),
    st.integers(1, 4),
    st.booleans(),
    st.sampled_from(["partial", "drop", "pad"]),
)
def test_buckets_by_length_keep_the_budget_and_the_ranks_in_step(
    lengths, shards, shuffle, last_batch
):
    def graph(**shard):
        options = {"sample_sizes": lengths, "batch_budget": 120, "random_shuffle": shuffle}
        return reader(len(lengths), **options, **shard), fn.readers.bucket_size()

    ranks = loaders(graph, shards, 8, last_batch)
    for _ in range(2):
        epochs = [list(rank) for rank in ranks]
        assert (
            {len(batches) for batches in epochs} == {len(rank) for rank in ranks} == {len(ranks[0])}
        )
        seen = Counter()
        for labels, sizes in flat(epochs):
            (size,) = set(sizes.ravel().tolist())
            assert all(lengths[i] <= size <= 1.1 * lengths[i] for i in labels.ravel())
            assert len(labels) == min(8, 120 // size) or (
                last_batch == "partial" and 0 < len(labels) < min(8, 120 // size)
            )
            seen.update(labels.ravel().tolist())
        assert last_batch == "drop" or len(seen) == len(lengths)
        if last_batch == "drop" or (last_batch == "partial" and len(flat(epochs)) <= len(lengths)):
            assert set(seen.values()) <= {1}


def test_buckets_by_aspect_ratio_give_dense_batches(tmp_path, decoder_device):
    shapes = [(20, 41), (30, 28), (50, 24), (16, 30), (33, 33), (21, 40), (64, 30)]
    nearest = [(8, 16), (12, 12), (16, 8), (8, 16), (12, 12), (8, 16), (16, 8)]
    files = [tmp_path / f"{i}.jpg" for i in range(len(shapes) + 1)]
    for path, shape in zip(files, shapes, strict=False):
        path.write_bytes(encode(picture(*shape), "PNG" if shape[0] == 50 else "JPEG"))
    files[-1].write_bytes(b"not an image")

    def graph():
        buckets = [(12, 12), (8, 16), (16, 8)]
        data, labels = fn.readers.file(files=files, bucket_shapes=buckets, random_shuffle=True)
        images = fn.decoders.image(data, device=decoder_device)
        beside = reader(len(files))
        return fn.resize(images, size=fn.readers.bucket_size()), labels, beside

    pipe, seen = pipeline(graph, 4, on_error="skip"), []
    for images, labels, beside in Loader(pipe, "numpy"):
        assert {nearest[i] for i in labels.ravel()} == {images.shape[1:3]}
        assert labels.tolist() == beside.tolist()
        seen += labels.ravel().tolist()
    assert sorted(seen) == list(range(7)) and len(pipe.skipped) == 1
