"""The limit on failed samples, and replacing them."""

from functools import partial

import numpy as np
import pytest

from feedline import DataError, Loader, Pipeline, fn
from support import encode, numbered_files, picture, pipeline, samples, values


def make(folder, pattern, batch_size, decoder="cpu", **options):
    """A pipeline over files that are good where `pattern` has a dot."""
    files = [folder / f"{i}.jpg" for i in range(len(pattern))]
    for i, (path, mark) in enumerate(zip(files, pattern, strict=True)):
        whole = encode(picture(8 + i, 40)).tobytes()
        # A file cut short fails only once it is decoded, which on a GPU is late.
        path.write_bytes({".": whole, "x": b"<html>", "c": whole[:-60]}[mark])

    def graph():
        data, labels = fn.readers.file(files=files)
        return fn.decoders.image(data, device=decoder), labels

    return pipeline(graph, batch_size, **options)


def test_too_many_failures_stop_the_run_after_100_samples(tmp_path):
    pipe = make(tmp_path, ".xx.x", 10, on_error="skip")
    assert [len(pipe.run()[0]) for _ in range(9)] == [4] * 9
    with pytest.raises(DataError, match=r"(?s)at most 50% .* got 60 of 100.*4\.jpg"):
        pipe.run()


@pytest.mark.parametrize(
    ("pattern", "share", "stops"), [("...x", 0.2, True), ("...x", 0.25, False), ("xx", 1, False)]
)
def test_the_share_is_adjustable_and_stored(tmp_path, pattern, share, stops):
    pipe = make(tmp_path, pattern, 100, on_error="skip", max_failure_share=share)
    pipe = Pipeline.deserialize(pipe.serialize())
    if stops:
        with pytest.raises(DataError, match="max_failure_share"):
            pipe.run()
    else:
        assert len(pipe.run()[0]) == 100 * pattern.count(".") // len(pattern)


@pytest.mark.parametrize("on_error", ["skip", "replace"])
def test_a_wrong_path_is_not_an_empty_epoch(on_error):
    pipe = pipeline(
        lambda: fn.readers.file(files=["a", "b", "c"], file_root="/"), 2, on_error=on_error
    )
    with pytest.raises(DataError, match=r"(?s)all of them failed.*/c"):
        list(Loader(pipe, "numpy"))


def test_a_wholly_failed_epoch_of_a_source_stops_the_run():
    batches = [[np.zeros(9, np.uint8)]] * 3
    pipe = pipeline(lambda: fn.decoders.image(fn.external_source(batches)), on_error="skip")
    with pytest.raises(DataError, match="all of them failed"):
        list(Loader(pipe, "numpy"))


def test_replace_keeps_batches_full(tmp_path, decoder_device):
    pipe = make(
        tmp_path, ".x.c" + "xcxx" + "xxxx" + "x..." + "c.", 4, decoder_device, on_error="replace"
    )
    batches = list(Loader(pipe, "numpy"))
    expected = [[0, 0, 2, 2], [13, 13, 14, 15], [13, 13, 14, 15], [13, 13, 14, 15], [17, 17]]
    assert [labels.ravel().tolist() for _, labels in batches] == expected
    assert [[len(image) - 8 for image in images] for images, _ in batches] == expected
    assert len(pipe.skipped) == 12
    batches[1][1][:] = -1
    assert batches[3][1].ravel().tolist() == expected[3]


def test_a_first_batch_that_cannot_be_read_looks_like_the_next(tmp_path):
    pipe = make(tmp_path, "xx.", 1, on_error="skip")
    (tmp_path / "0.jpg").unlink()
    images, labels = next(iter(Loader(pipe, "numpy")))
    assert (images.shape, labels.shape, labels.dtype) == ((0, 10, 40, 3), (0, 1), np.int32)
    assert len(pipe.skipped) == 1


def test_a_replaced_batch_keeps_the_budget(tmp_path):
    files = numbered_files(tmp_path, 8)
    for path in files["files"][:4]:
        path.unlink()

    def graph():
        labels = fn.readers.file(**files, sample_sizes=[1] * 4 + [2] * 4, batch_budget=4)[1]
        return labels, fn.readers.bucket_size()

    batches = list(Loader(pipeline(graph, on_error="replace"), "numpy"))
    assert [sizes.ravel().tolist() for _, sizes in batches] == [[2, 2]] * 3


def test_an_empty_branch_of_a_lending_batch_stays_empty(tmp_path):
    files = numbered_files(tmp_path, 2)
    files["files"][0].unlink()

    def graph():
        return fn._conditional.split(fn.readers.file(**files)[1], predicate=True)

    assert list(map(values, pipeline(graph, 1, on_error="replace").run())) == [[1], []]


def test_a_resumed_run_gets_through_a_bad_stretch_as_an_unbroken_one(tmp_path):
    files = numbered_files(tmp_path, 2)["files"]
    listed = [files[0]] * 200 + [tmp_path / "gone"] * 150 + [files[1]] * 50

    def make_with(**options):
        return pipeline(lambda: fn.readers.file(files=listed)[1], 50, on_error="skip", **options)

    pipe = make_with()
    for _ in range(4):
        pipe.run()
    for run in (make_with(checkpoint=pipe.checkpoint()), pipe):
        assert [len(run.run()[0]) for _ in range(4)] == [0, 0, 0, 50]


def test_clearing_the_list_does_not_flood_the_log(tmp_path, caplog):
    pipe = make(tmp_path, "..x", 3, on_error="skip")
    for _ in range(40):
        pipe.run()
        pipe.skipped.clear()
    assert len(caplog.records) == 12


def test_a_generator_that_raises_does_not_end_its_epoch_quietly():
    def numbers():
        yield from (np.array(6 // n) for n in (1, 0, 2, 3))

    class Numbers:
        def __iter__(self):
            yield from numbers()

    for given in (numbers, numbers(), Numbers()):
        pipe = pipeline(partial(fn.external_source, given, batch=False), on_error="skip")
        with pytest.raises(ZeroDivisionError):
            list(Loader(pipe, "numpy"))


def test_replaced_samples_are_copies(tmp_path, decoder_device):
    images, labels = make(tmp_path, "c.", 2, decoder_device, on_error="replace").run()
    assert values(labels) == [1, 1] and images[0].data_ptr() != images[1].data_ptr()
    np.testing.assert_array_equal(*samples(images))
