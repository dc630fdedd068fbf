"""DALI's colour operators, against their formulas in float64."""

import functools
import itertools

import numpy as np
import pytest
from PIL import Image

import feedline
from feedline import fn, types
from support import apply, assert_same, picture, source

TYPES = [np.uint8, np.int16, np.int32, np.float16, np.float32]
YIQ = np.array([[0.299, 0.587, 0.114], [0.596, -0.274, -0.321], [0.211, -0.523, 0.311]])


def white(dtype):
    return np.iinfo(dtype).max if np.issubdtype(dtype, np.integer) else 1


def pictures(dtype=np.uint8):
    batch = [picture(*size, size[0]) for size in [(1, 1), (3, 5), (17, 31), (97, 131)]]
    return [(x / 255 if white(dtype) == 1 else x).astype(dtype) for x in batch]


def assert_rounds(got, exact, dtype):
    """`got` is `exact` in the given type, up to the errors of float32."""
    assert (got.dtype, got.shape) == (dtype, exact.shape)
    slack = 1e-6 * np.abs(exact).max() + 1e-4
    if np.issubdtype(dtype, np.integer):
        exact, slack = exact.clip(np.iinfo(dtype).min, white(dtype)), slack + 0.5
    with np.errstate(over="ignore"):
        exact = np.where(np.isinf(exact.astype(dtype)), exact.astype(dtype), exact)
    np.testing.assert_allclose(
        got, exact, rtol=np.finfo(np.float16).eps * (dtype == np.float16), atol=slack
    )


def twisted(pixels, hue=0, saturation=1):
    cos, sin = saturation * np.cos(np.radians(hue)), saturation * np.sin(np.radians(hue))
    turn = np.array([[1, 0, 0], [0, cos, sin], [0, -sin, cos]])
    return pixels.astype(float) @ (np.linalg.inv(YIQ) @ turn @ YIQ).T


@pytest.mark.parametrize(("before", "after"), list(itertools.product(TYPES, TYPES)))
def test_types(before, after, device):
    batch, dtype = pictures(before), types.to_dali_type(after)
    tone = {"brightness": 1.25, "contrast": 0.75, "dtype": dtype}
    middle = 0.5 if white(before) == 1 else (white(before) + 1) / 2
    got = apply(lambda x: fn.brightness_contrast(x, brightness_shift=-0.125, **tone), batch, device)
    for result, x in zip(got, batch, strict=True):
        exact = 1.25 * (middle + 0.75 * (x.astype(float) - middle)) - 0.125 * white(after)
        assert_rounds(result, exact, after)

    middle = min(middle, 128)
    got = apply(lambda x: fn.color_twist(x, hue=50, saturation=1.5, **tone), batch, device)
    for result, x in zip(got, batch, strict=True):
        assert_rounds(result, 1.25 * (middle + 0.75 * (twisted(x, 50, 1.5) - middle)), after)


FORMULAS = [
    (lambda x, a: fn.brightness(x, brightness=a), lambda x, a: x * a),
    (lambda x, a: fn.contrast(x, contrast=a, contrast_center=90), lambda x, a: 90 + a * (x - 90)),
    (lambda x, a: fn.hue(x, hue=a), twisted),
    (lambda x, a: fn.saturation(x, saturation=a), lambda x, a: twisted(x, 0, a)),
    (
        lambda x, a: fn.hsv(x, hue=-400, saturation=0.5, value=a),
        lambda x, a: a * twisted(x, -40, 0.5),
    ),
]


@pytest.mark.parametrize("dtype", [np.uint8, np.int16])
@pytest.mark.parametrize("layout", ["FHWC", "FCHW", "CFHW", "FDHWC"])
@pytest.mark.parametrize(("operator", "formula"), FORMULAS)
def test_arguments_for_each_frame(operator, formula, layout, dtype, device):
    clip = np.stack([picture(19, 21, seed) for seed in range(3)]).astype(dtype)
    amounts = np.float32([0, 0.75, 20])
    exact = np.stack([formula(clip[i].astype(float), float(a)) for i, a in enumerate(amounts)])
    clip, exact = (np.einsum(f"FDHWC->{layout}", x[:, None]).copy() for x in (clip, exact))
    [got] = apply(lambda x: operator(x, source([amounts], layout="F")), [clip], device, layout)
    assert_rounds(got, exact, got.dtype)


def test_defaults_change_nothing_and_halves_round_up(device):
    for operator in fn.brightness_contrast, fn.color_twist, fn.hue, fn.saturation:
        assert_same(apply(operator, pictures(np.float32), device), pictures(np.float32))
    assert_same(apply(fn.hsv, pictures(np.int16), device), pictures())
    got = apply(lambda x: fn.brightness(x, brightness=0.5), [np.uint8([[1, 3, 5]])], device)
    assert_same(got, [np.uint8([[1, 2, 3]])])


def test_absurd_factors_saturate(device):
    ramp = np.arange(256, dtype=np.uint8).repeat(3).reshape(1, -1, 3)[:, :250].copy()
    for factor, want in [(-1e30, ramp * 0), (1e30, (ramp > 0) * 255)]:
        for operator, name in (fn.brightness, "brightness"), (fn.enhance.brightness, "factor"):
            got = apply(functools.partial(operator, **{name: factor}), [ramp], device)
            assert_same(got, [want.astype(np.uint8)])


def test_any_alignment_of_input_and_output(device):
    rng = np.random.default_rng(2)
    batch = [rng.integers(0, 256, (1, width, 3), np.uint8) for width in rng.integers(0, 90, 200)]

    def chain(x):
        gray = fn.color_space_conversion(x, image_type=types.RGB, output_type=types.GRAY)
        rgb = fn.color_space_conversion(gray, image_type=types.GRAY, output_type=types.RGB)
        return fn.enhance.invert(fn.hue(rgb))

    luma = [(x @ [[19595], [38470], [7471]] + 32768 >> 16).astype(np.uint8) for x in batch]
    assert_same(apply(chain, batch, device), [255 - x.repeat(3, 2) for x in luma])


SPACES = [types.RGB, types.BGR, types.GRAY, types.YCbCr]
TO_YCBCR = np.array([[65.481, 128.553, 24.966], [-37.797, -74.203, 112], [112, -93.786, -18.214]])


def converted(x, before, after):
    if before == after:
        return x
    if (before, after) == (types.YCbCr, types.GRAY):
        return (x[..., :1] - 16) * 255 / 219
    if before == types.YCbCr:
        x = (x - [16, 128, 128]) @ np.linalg.inv(TO_YCBCR / 255).T
    rgb = x[..., {types.BGR: [2, 1, 0], types.GRAY: [0, 0, 0]}.get(before, [0, 1, 2])]
    if after == types.YCbCr:
        return rgb @ TO_YCBCR.T / 255 + [16, 128, 128]
    if after == types.GRAY:
        return np.atleast_3d(Image.fromarray(rgb.astype(np.uint8)).convert("L")).astype(float)
    return rgb[..., ::-1] if after == types.BGR else rgb


@pytest.mark.parametrize(("before", "after"), list(itertools.product(SPACES, SPACES)))
def test_color_space_conversion(before, after, device):
    shape = (70, 131, 1 if before == types.GRAY else 3)
    pixels = np.random.default_rng(3).integers(0, 256, shape, np.uint8)

    def convert(x):
        return fn.color_space_conversion(x, image_type=before, output_type=after)

    [got] = apply(convert, [pixels], device)
    exact = converted(pixels.astype(float), before, after).clip(0, 255)
    assert got.shape == exact.shape and np.abs(got - exact).max() < 0.502
    planar = apply(convert, [pixels.transpose(2, 0, 1).copy()], device, "CHW")
    assert_same(planar, [got.transpose(2, 0, 1)])


@pytest.mark.parametrize("dtype", [np.uint8, np.float64])
@pytest.mark.parametrize("layout", ["HWC", "HW", "FHWC", "CHW", "DHWC"])
def test_grid_mask(layout, dtype, device):
    grid = {"tile": 9, "ratio": 0.43, "angle": 0.6, "shift_x": 2.3, "shift_y": -14.1}
    batch, want = [], []
    for height, width in (1, 2), (5, 3), (37, 41), (6, 1100):
        y, x = np.mgrid[:height, :width]
        turned = (x + 1j * y) * np.exp(0.6j) - (2.3 - 14.1j)
        phases = np.stack([turned.real, turned.imag]) / 9 % 1
        extents = {"H": height, "W": width, "C": 3, "F": 2, "D": 2}
        shape = [extents[axis] for axis in layout]
        batch.append(np.random.default_rng(4).integers(1, 256, shape).astype(dtype))
        spread = [extents[axis] if axis in "HW" else 1 for axis in layout]
        on_edge = (np.abs(phases[..., None] - [0, 0.43, 1]) < 1e-4).any((0, 3))
        batch[-1] *= ~on_edge.reshape(spread)
        want.append(batch[-1] * (phases >= 0.43).any(0).reshape(spread))
    assert_same(apply(lambda x: fn.grid_mask(x, **grid), batch, device, layout), want)


def equalized(plane):
    ranks = np.bincount(plane.ravel()).cumsum() - (plane == plane.min()).sum()
    if ranks[-1] == 0:
        return plane
    scale = np.float32(255) / np.float32(ranks[-1])
    return np.rint(ranks.astype(np.float32) * scale)[plane].astype(np.uint8)


@pytest.mark.parametrize("layout", ["FHWC", "FCHW"])
@pytest.mark.parametrize("channels", [1, 3, 4])
def test_equalize(channels, layout, device):
    clip = np.stack([picture(90, 101, i)[..., [0, 1, 2, 0][:channels]] // 3**i for i in (0, 1, 5)])
    clip[0, ..., -1] = 9
    want = np.stack([np.dstack([equalized(x[..., c]) for c in range(channels)]) for x in clip])
    clip, want = (np.einsum(f"FHWC->{layout}", x).copy() for x in (clip, want))
    assert_same(apply(fn.experimental.equalize, [clip], device, layout), [want])


@pytest.mark.parametrize(
    ("operator", "layout", "message"),
    [
        (fn.hsv, "CHW", "expected 3 channels, got 4"),
        (fn.brightness, "HCW", "any C first or last"),
        (lambda x: fn.grid_mask(x, tile=0), "HWC", "positive `tile`"),
        (
            lambda x: fn.hue(x, hue=source([np.zeros(2, np.float32)], layout="F")),
            "FWC",
            "each of 4 frames",
        ),
        (
            lambda x: fn.color_space_conversion(x, image_type=types.GRAY, output_type=types.RGB),
            "HWC",
            "expected 1 channel, got 3",
        ),
    ],
)
def test_refusals(operator, layout, message):
    with pytest.raises(feedline.ArgumentError, match=message):
        apply(operator, [picture(4, 5)], layout=layout)
