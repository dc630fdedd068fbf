"""The GPU's memory running out and coming back, and forking once CUDA is in use."""

import io
import sys

import numpy as np
import pytest
from PIL import Image

import feedline
from children import eventually, in_fork, isolated
from feedline import DeviceError, OutOfMemoryError, fn
from support import encode, picture, pipeline, samples, values

pytestmark = pytest.mark.gpu
MEGABYTE = 1 << 20


@isolated
def test_a_pipeline_goes_on_once_gpu_memory_is_free_again():
    def graph():
        return fn.copy(fn.external_source(name="data").gpu())

    pipe = pipeline(graph, 1, on_error="skip")
    data = np.full((1, 256 * MEGABYTE), 7, np.uint8)
    pipe.run(data=data[:, :9])
    held = []
    with pytest.raises(OutOfMemoryError, match="out of GPU memory"):
        for _ in range(4000):
            held.append(pipe.run(data=data))
    held.clear()
    assert (samples(pipe.run(data=data)[0])[0] == 7).all() and not pipe.skipped


@isolated
def test_gpu_memory_returns_after_a_100_megapixel_image():
    Image.new("L", (10_000, 10_000), 99).save(buffer := io.BytesIO(), "JPEG")
    small, huge = encode(picture(40, 40)), np.frombuffer(buffer.getvalue(), np.uint8)
    pipe = pipeline(lambda: fn.decoders.image(fn.external_source(name="files"), device="mixed"))

    def reserved():
        return sum(feedline.memory_stats(kind)["bytes_reserved"] for kind in ("gpu", "pinned"))

    pipe.run(files=[small] * 4)
    before = reserved()
    assert (samples(pipe.run(files=[small, huge])[0])[1] == 99).all()
    assert reserved() > before + 250 * MEGABYTE

    def is_back():
        for _ in range(10):
            pipe.run(files=[small] * 4)
        return reserved() < before + 64 * MEGABYTE

    eventually(is_back)


@isolated
def test_a_forked_child_is_told_that_cuda_is_its_parents():
    def on_gpu():
        return pipeline(lambda: fn.external_source(lambda: np.ones(4)).gpu())

    def work():
        with pytest.raises(DeviceError, match="forked"):
            on_gpu().run()
        assert len(pipeline(fn.random.coin_flip).run()[0]) == 4

    pipe = on_gpu()
    (kept,) = pipe.run()
    in_fork(work)
    in_fork(lambda: None, sys.exit)
    assert values(kept) == values(pipe.run()[0]) == [1] * 4
