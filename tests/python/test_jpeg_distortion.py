"""The distortion is that of a real round trip through Pillow."""

import numpy as np
import pytest

from feedline import fn
from support import apply, assert_same, encode, picture, pillow, source


def test_every_quality_and_every_edge_of_a_block(device):
    rng = np.random.default_rng(0)
    sizes = [*rng.integers(1, 50, (200, 2)), (1, 1), (16, 4), (16, 5), (70, 513), (32, 256)]
    batch = [picture(*size, seed) for seed, size in enumerate(sizes)]
    batch[::3] = [rng.integers(0, 2, x.shape, np.uint8) * 255 for x in batch[::3]]
    qualities = np.arange(len(batch)) % 104 - 1

    def operator(x):
        return fn.jpeg_compression_distortion(x, quality=source(list(qualities)))

    clamped = qualities.clip(1, 100).tolist()
    want = [pillow(encode(x, quality=quality)) for x, quality in zip(batch, clamped, strict=True)]
    assert_same(apply(operator, batch, device), want)


@pytest.mark.parametrize("layout", ["FHWC", "FCHW", "CFHW", "DHWC", "CDHW"])
def test_each_frame_or_slice_is_an_image(layout, device):
    frames = [picture(21, 34, seed) for seed in range(3)]
    want = [pillow(encode(frame, quality=50)) for frame in frames]
    order = layout.replace("D", "F")
    clip, want = (np.einsum(f"FHWC->{order}", np.stack(x)).copy() for x in (frames, want))
    assert_same(apply(fn.jpeg_compression_distortion, [clip], device, layout), [want])
