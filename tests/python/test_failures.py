"""The limit on failed samples, and replacing them."""

import numpy as np
import pytest

from feedline import DataError, Loader, Pipeline, fn
from support import encode, picture, pipeline, samples, values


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


def test_replaced_samples_are_copies(tmp_path, decoder_device):
    images, labels = make(tmp_path, "c.", 2, decoder_device, on_error="replace").run()
    assert values(labels) == [1, 1] and images[0].data_ptr() != images[1].data_ptr()
    np.testing.assert_array_equal(*samples(images))
