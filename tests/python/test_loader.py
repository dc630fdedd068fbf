import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import feedline
from feedline import Loader, fn
from support import encode, numbered_files, picture, pipeline, samples, values


@pytest.fixture(scope="module")
def paths(tmp_path_factory):
    return numbered_files(tmp_path_factory.mktemp("files"), 40)["files"]


def loader(paths, batch_size, last_batch="partial", seed=1, **arguments):
    pipe = pipeline(lambda: fn.readers.file(files=paths, **arguments)[1], batch_size, seed=seed)
    return Loader(pipe, "numpy", last_batch)


def epoch(batches):
    return [batch[0].ravel().tolist() for batch in batches]


@pytest.mark.parametrize(
    ("last_batch", "expected"),
    [
        ("partial", [[0, 1, 2], [3, 4]]),
        ("drop", [[0, 1, 2]]),
        ("pad", [[0, 1, 2], [3, 4, 0]]),
    ],
)
def test_last_batch(paths, last_batch, expected):
    batches = loader(paths[:5], 3, last_batch)
    assert len(batches) == len(expected)
    assert epoch(batches) == epoch(batches) == expected


def test_a_set_smaller_than_a_dropped_batch_is_an_empty_epoch(paths):
    assert epoch(loader(paths[:2], 3, "drop")) == []


@given(st.integers(5, 40), st.integers(1, 5), st.integers(2, 9), st.booleans())
def test_shards_see_each_sample_once_in_equal_steps(paths, count, shards, batch_size, shuffle):
    options = {"num_shards": shards, "random_shuffle": shuffle}
    ranks = [
        loader(paths[:count], batch_size, seed=r, shard_id=r, **options) for r in range(shards)
    ]
    for _ in range(3):
        epochs = [epoch(rank) for rank in ranks]
        assert sorted(x for e in epochs for batch in e for x in batch) == list(range(count))
        assert {len(e) for e in epochs} == {len(ranks[0])}
        assert all(batch for e in epochs for batch in e)


def test_a_break_changes_no_later_epoch(paths):
    whole, broken = (loader(paths, 4, random_shuffle=True) for _ in range(2))
    first = epoch(whole)
    abandoned = iter(broken)
    assert next(abandoned)[0].ravel().tolist() == first[0]
    assert epoch(broken) == epoch(whole) != first
    with pytest.raises(feedline.ArgumentError, match="one pass"):
        next(abandoned)


def epoch_and_draw(info):
    if info.idx_in_epoch == 9:
        raise StopIteration
    return np.float32(info.epoch_idx * 100 + info.idx_in_epoch)


@pytest.fixture(params=["reader", "mix", "source"])
def drawing(request, paths):
    """Makes loaders in which no two epochs are alike."""

    def graph():
        if request.param == "source":
            return fn.external_source(epoch_and_draw, batch=False) + fn.random.uniform()
        labels = fn.readers.file(files=paths[:9], random_shuffle=True)[1]
        if request.param == "mix":
            labels = fn.readers.mix([labels, fn.readers.file(files=paths[:4])[1]], [2, 1])
        return labels + fn.random.uniform()

    return lambda: Loader(pipeline(graph, 4), "numpy")


def test_set_epoch_goes_forth_and_back(drawing):
    plain, chosen = drawing(), drawing()
    epochs = [epoch(plain) for _ in range(5)]
    for number in (2, 2, 0, np.int64(3)):
        chosen.set_epoch(number)
        next(abandoned := iter(chosen))
        chosen.set_epoch(number)
        again = iter(chosen)
        with pytest.raises(feedline.ArgumentError, match="one pass"):
            next(abandoned)
        assert epoch(again) == epochs[number]
    assert epoch(chosen) == epochs[4]
    begun = iter(chosen)
    chosen.sampler.set_epoch(1)
    assert [epoch(begun), epoch(chosen)] == epochs[1:3]
    for wrong in (-1, 1.5, None, 2**31):
        with pytest.raises(feedline.ArgumentError, match="expected an `epoch`"):
            chosen.set_epoch(wrong)


def test_set_epoch_keeps_a_state_from_within_that_epoch(drawing):
    plain, resumed = drawing(), drawing()
    epochs = [epoch(plain) for _ in range(3)]
    plain.set_epoch(1)
    next(iter(plain))
    for number, expected in [(1, epochs[1][1:]), (2, epochs[2]), (None, epochs[1][1:])]:
        resumed.set_epoch(0)
        resumed.load_state_dict(plain.state_dict())
        if number:
            resumed.set_epoch(number)
        assert epoch(resumed) == expected
        resumed.load_state_dict(plain.state_dict())
        begun = iter(resumed)
        resumed.set_epoch(number or 1)
        assert epoch(begun) == expected


def test_ranks_with_one_seed_draw_differently(paths):
    def draws(rank):
        def graph():
            return fn.random.uniform(), fn.readers.file(files=paths, shard_id=rank, num_shards=2)[1]

        return epoch(Loader(pipeline(graph, 20), "numpy"))[0]

    assert not set(draws(0)) & set(draws(1))


def test_sources_begin_again_with_each_epoch():
    rows = [np.arange(3), np.arange(3, 6), np.arange(6, 7)]
    batches = Loader(pipeline(lambda: fn.external_source(rows), 3), "numpy")
    next(iter(batches))
    assert epoch(batches) == epoch(batches) == [[0, 1, 2], [3, 4, 5], [6]]
    assert len(batches) == 3
    assert len(Loader(pipeline(lambda: fn.external_source(range(7), batch=False), 3), "numpy")) == 3
    with pytest.raises(TypeError, match="no length"):
        len(Loader(pipeline(lambda: fn.external_source(iter(rows))), "numpy"))
    dropping = Loader(pipeline(lambda: fn.external_source(rows), 3), "numpy", "drop")
    assert epoch(dropping) == epoch(dropping) == [[0, 1, 2], [3, 4, 5]]


def test_a_reader_ends_the_epoch_of_an_endless_source(paths):
    def graph():
        return fn.readers.file(files=paths[:5])[1], fn.external_source(lambda: np.ones(3))

    batches = Loader(pipeline(graph, 3), "numpy")
    assert epoch(batches) == epoch(batches) == [[0, 1, 2], [3, 4]]


def test_torch_tensors_share_the_pipelines_memory_and_stay_valid(device):
    torch = pytest.importorskip("torch")
    rows = [np.full((2, 300), i, np.float32) for i in range(30)]

    def graph():
        ragged = fn.external_source(lambda: [np.ones(1), np.ones(2)], device=device)
        return fn.copy(fn.external_source(rows, device=device)), ragged

    kept = list(Loader(pipeline(graph, 2)))
    for row, (dense, ragged) in zip(rows, kept, strict=True):
        assert dense.device.type == ("cuda" if device == "gpu" else "cpu")
        assert torch.equal(dense.cpu(), torch.from_numpy(row))
        assert [len(sample) for sample in ragged] == [1, 2]
    tensor = pipeline(graph, 2).run()[0].as_tensor()
    assert torch.from_dlpack(tensor).data_ptr() == tensor.data_ptr()


@pytest.mark.gpu
def test_memory_is_reused_only_after_the_consumers_stream():
    torch = pytest.importorskip("torch")
    rows = [np.full((4, 100_000), i, np.float32) for i in range(24)]
    sums = []
    with torch.cuda.stream(torch.cuda.Stream()):
        for (batch,) in Loader(pipeline(lambda: fn.copy(fn.external_source(rows).gpu()))):
            torch.cuda._sleep(20_000_000)
            sums.append(batch.mean())
    torch.cuda.synchronize()
    assert [round(float(x), 3) for x in sums] == list(range(24))


def test_jax_arrays(device):
    pytest.importorskip("jax")
    pipe = pipeline(lambda: fn.external_source([np.eye(3, dtype=np.float32)], device=device))
    ((batch,),) = Loader(pipe, "jax")
    np.testing.assert_array_equal(batch, np.eye(3))


@pytest.fixture
def partly_bad(tmp_path):
    """Image i is 8 + i high. Some fail when read, some by their header, some only when decoded."""
    paths = [tmp_path / f"{i}.jpg" for i in range(12)]
    for i, path in enumerate(paths):
        file = bytes(encode(picture(8 + i, 90, i)))
        path.write_bytes({1: b"", 4: file[:-90], 5: b"?", 7: file[:-90]}.get(i, file))
    paths[6].unlink()
    return paths


def test_skipped_samples_leave_every_output(partly_bad, decoder_device):
    def graph():
        data, label = fn.readers.file(files=partly_bad)
        image = fn.decoders.image(data, device=decoder_device)
        return label, image.shape(), fn.resize(image, size=[5, 6])

    pipe = pipeline(graph, 4, on_error="skip")
    batches = iter(Loader(pipe, "numpy"))
    label, shape, image = next(batches)
    assert label.ravel().tolist() == (shape[:, 0] - 8).tolist() == [0, 2, 3]
    assert [item.source for item in pipe.skipped] == [str(partly_bad[1])]
    assert "empty file" in pipe.skipped[0].reason

    good = pipeline(
        lambda: fn.resize(
            fn.decoders.image(fn.readers.file(files=partly_bad[2:4])[0]), size=[5, 6]
        ),
        2,
    )
    np.testing.assert_array_equal(image[1:], good.run()[0].as_array())
    label, _, image = next(batches)
    assert (label.shape, image.shape, image.dtype) == ((0, 1), (0, 5, 6, 3), np.uint8)
    assert next(batches)[0].ravel().tolist() == [8, 9, 10, 11]
    assert len(pipe.skipped) == pipe.stats().skipped == 5


def test_a_failure_follows_its_sample_through_a_permutation(partly_bad, decoder_device):
    def graph():
        data, label = fn.readers.file(files=partly_bad[2:5] + partly_bad[8:9])
        image = fn.decoders.image(data, device=decoder_device)
        return label, fn.copy(fn.permute_batch(image, indices=[2, 3, 0, 1]))

    pipe = pipeline(graph, 4, on_error="skip")
    label, image = pipe.run()
    assert values(label) == [1, 3]
    assert [sample.shape[0] - 8 for sample in samples(image)] == [8, 3]
    assert [item.source for item in pipe.skipped] == [str(partly_bad[4])]


def test_an_epoch_goes_on_after_an_error(partly_bad):
    def graph():
        data, label = fn.readers.file(files=partly_bad[:4])
        return label, fn.decoders.image(data)

    batches = iter(Loader(pipeline(graph, 2), "numpy"))
    with pytest.raises(feedline.DataError):
        next(batches)
    assert epoch(batches) == [[2, 3]]


def test_outputs_by_name_and_as_text(device):
    words = ["caf\u00e9", "", "two words"]
    encoded = [np.frombuffer(word.encode(), np.uint8) for word in words]

    def graph():
        return {"caption": fn.external_source([encoded], layout="U", device=device), "one": 1}

    pipe = pipeline(graph)
    (batch,) = Loader(pipe, "numpy")
    assert list(batch) == ["caption", "one"]
    assert batch["caption"] == words and batch["one"].tolist() == [1, 1, 1]
    assert type(pipe).deserialize(pipe.serialize()).output_names == ["caption", "one"]
