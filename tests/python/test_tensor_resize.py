"""resize_crop_mirror and experimental.tensor_resize."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from scipy import ndimage

from arrays import random_shape
from feedline import FeedlineError, fn, types
from support import apply, assert_same, picture

IMAGE = picture(40, 60)
RAMP = np.arange(1, 6, dtype=np.float32)
tensor_resize = fn.experimental.tensor_resize


@given(st.integers(0, 2**32), st.integers(0, 3))
def test_resize_crop_mirror_matches_pillow(device, seed, mirror):
    rng = np.random.default_rng(seed)
    size = rng.integers(5, 90, 2)
    crop, (y, x) = rng.integers(1, size + 1), rng.choice([0, 0.25, 1], 2)
    top, left = np.floor((size - crop) * [y, x] + 0.5).astype(int)
    expected = np.array(Image.fromarray(IMAGE).resize(tuple(size[::-1]), Image.BILINEAR))
    expected = expected[top : top + crop[0], left : left + crop[1]]
    expected = expected[:: -1 if mirror & 2 else 1, :: -1 if mirror & 1 else 1]
    options = {"size": size, "crop": crop, "crop_pos_x": x, "crop_pos_y": y, "mirror": mirror}
    assert_same(apply(lambda x: fn.resize_crop_mirror(x, **options), [IMAGE], device), [expected])


def test_resize_crop_mirror_of_a_volume_repeats_the_edge(device):
    volume = np.arange(64, dtype=np.uint8).reshape(4, 4, 4, 1)
    options = {"size": [4, 4, 4], "crop": [2, 4, 6], "mirror": 4}
    got = apply(lambda x: fn.resize_crop_mirror(x, **options), [volume], device, "DHWC")
    assert_same(got, [volume[[2, 1]][:, :, [0, 0, 1, 2, 3, 3]]])


@given(st.integers(0, 2**32), st.integers(1, 5))
def test_tensor_resize_matches_scipy(device, seed, rank):
    rng = np.random.default_rng(seed)
    array = rng.random(random_shape(rng, rank, least=1), np.float32)
    near = np.arange(rank)[rng.integers(rank) :][:3]
    axes = rng.permutation(near)[: rng.integers(1, 4)]
    sizes, zoom = rng.integers(1, 12, len(axes)), np.ones(rank)
    zoom[axes] = sizes / np.array(array.shape)[axes]
    (got,) = apply(
        lambda x: tensor_resize(x, sizes=sizes, axes=axes, antialias=False), [array], device
    )
    expected = ndimage.zoom(array, zoom, order=1, mode="nearest", grid_mode=True)
    np.testing.assert_allclose(got, expected, atol=1e-5, strict=True)


@pytest.mark.parametrize(
    ("options", "count", "first_centre", "step"),
    [
        ({"scales": 1.5}, 8, 1 / 6, 2 / 3),
        ({"scales": 1.5, "alignment": 0}, 8, 1 / 3, 2 / 3),
        ({"scales": 1.5, "alignment": 1, "size_rounding": "truncate"}, 7, 2 / 3, 2 / 3),
        ({"scales": -1.5, "alignment": 0}, 8, 14 / 3, -2 / 3),
        ({"sizes": 7.2, "size_rounding": "ceil", "subpixel_scale": False}, 8, 5 / 16, 5 / 8),
        ({"sizes": 4, "roi_start": 0.2, "roi_end": 0.6, "roi_relative": True}, 4, 1.25, 0.5),
    ],
)
def test_tensor_resize_rounds_and_aligns(device, options, count, first_centre, step):
    (got,) = apply(lambda x: tensor_resize(x, **options), [RAMP], device)
    centres = first_centre + step * np.arange(count)
    np.testing.assert_allclose(got, np.interp(centres, RAMP - 0.5, RAMP), atol=1e-5)


@pytest.mark.parametrize(
    ("options", "size"),
    [
        ({"sizes": [20, 33], "axis_names": "WH"}, (20, 33)),
        ({"sizes": [33, 20, 3]}, (20, 33)),
        ({"sizes": [20], "axes": [0]}, (60, 20)),
        ({"sizes": [20], "axes": [1]}, (20, 40)),
        ({"sizes": 30, "axis_names": "HW", "mode": "not_larger"}, (30, 20)),
        ({"scales": 2, "axes": [0, 1], "max_size": 90}, (90, 80)),
    ],
)
def test_tensor_resize_of_an_image_matches_pillow(device, options, size):
    got = apply(
        lambda x: tensor_resize(x, interp_type=types.INTERP_CUBIC, **options),
        [IMAGE],
        device,
        "HWC",
    )
    assert_same(got, [np.array(Image.fromarray(IMAGE).resize(size, Image.BICUBIC))])


@pytest.mark.parametrize(
    ("operator", "message"),
    [
        (tensor_resize, "got neither"),
        (lambda x: tensor_resize(x[None], scales=2), "at most 3 neighbouring axes"),
        (lambda x: tensor_resize(x, sizes=[1, 2]), "1 value or 3"),
        (lambda x: tensor_resize(x, sizes=2, size_rounding="up"), "size_rounding"),
        (lambda x: fn.resize_crop_mirror(x[:0], size=4, crop=[2, 2]), "axis with pixels"),
    ],
)
def test_refusals(operator, message):
    with pytest.raises(FeedlineError, match=message):
        apply(operator, [IMAGE])
