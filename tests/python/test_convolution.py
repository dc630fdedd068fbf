"""Blur, Laplacian and filter, against SciPy in float64."""

import numpy as np
import pytest
from scipy import ndimage, signal

import feedline
from feedline import fn, types
from support import apply, assert_same, picture, source

RNG = np.random.default_rng
SHAPES = {
    "W": [(1,), (2,), (300,)],
    "HW": [(1, 1), (2, 3), (33, 129), (70, 9), (531, 5)],
    "HWC": [(1, 7, 3), (65, 83, 3), (32, 40, 2), (9, 70, 4), (11, 12, 16), (5, 6, 17), (0, 4, 3)],
    "CHW": [(3, 34, 9)],
    "FHWC": [(2, 9, 45, 3)],
    "CFHW": [(3, 2, 5, 6)],
    "DHWC": [(1, 4, 5, 3), (35, 6, 23, 2)],
    "FCDHW": [(2, 2, 4, 5, 6)],
}


def noise(layout, dtype=np.uint8):
    return [RNG(1).integers(0, 128, shape).astype(dtype) for shape in SHAPES[layout]]


def spatial_axes(layout):
    return [axis for axis, letter in enumerate(layout) if letter not in "FC"]


def separable(x, layout, windows):
    x = x.astype(float)
    for axis, window in zip(spatial_axes(layout), windows, strict=True):
        x = ndimage.correlate1d(x, window, axis, mode="mirror")
    return x


def gaussian(sigma, size=0):
    size = size or 2 * int(np.ceil(3 * sigma)) + 1
    window = signal.windows.gaussian(size, sigma or 0.3 * (size // 2 - 1) + 0.8)
    return window / window.sum()


def assert_near(got, exact, dtype):
    for result, want in zip(got, exact, strict=True):
        assert (result.dtype, result.shape) == (dtype, want.shape)
        slack = np.abs(want).max(initial=0) * (1e-3 if dtype == np.float16 else 4e-6) + 1e-4
        if np.issubdtype(dtype, np.integer):
            want, slack = want.clip(np.iinfo(dtype).min, np.iinfo(dtype).max), slack + 0.5
        np.testing.assert_allclose(result, want, rtol=0, atol=slack)


@pytest.mark.parametrize(
    ("sigmas", "sizes"),
    [
        ([1, 1, 1], [0, 0, 0]),
        ([0, 0, 0], [5, 1, 7]),
        ([0.4, 2.6, 3], [0, 0, 23]),
        ([9, 6, 0.5], [0, 0, 0]),
        ([1, 30, 40], [0, 0, 0]),
    ],
)
@pytest.mark.parametrize("layout", SHAPES)
def test_blur(layout, sigmas, sizes, device):
    rank = len(spatial_axes(layout))
    sigmas, sizes, batch = sigmas[-rank:], sizes[-rank:], noise(layout)
    exact = [separable(x, layout, map(gaussian, sigmas, sizes)) for x in batch]
    for dtype in np.uint8, np.float32:
        given = {"sigma": sigmas, "window_size": sizes, "dtype": types.to_dali_type(dtype)}
        got = apply(lambda x, given=given: fn.gaussian_blur(x, **given), batch, device, layout)
        assert_near(got, exact, dtype)


@pytest.mark.parametrize("dtype", ["i1", "u2", "i2", "u4", "i4", "u8", "i8", "f2", "f4", "f8"])
def test_types(dtype, device):
    batch, dtype = noise("HW", dtype), np.dtype(dtype)
    got = apply(lambda x: fn.gaussian_blur(x, sigma=1.5), batch, device)
    assert_near(got, [separable(x, "HW", [gaussian(1.5)] * 2) for x in batch], dtype)
    kernel = np.outer([1, -2, 1.25], [0.5, 0, 0.25]).astype(np.float32)
    got = apply(lambda x: fn.experimental.filter(x, kernel), batch, device)
    assert_near(
        got, [ndimage.correlate(x.astype(float), kernel, mode="mirror") for x in batch], dtype
    )


@pytest.mark.parametrize("layout", ["FHWC", "FCHW", "CFHW"])
def test_blur_of_each_frame(layout, device):
    frames = [picture(40, 50, seed) for seed in range(3)]
    sigmas = np.float32([[0.5, 1], [20, 20], [2, 0.25]])
    exact = [separable(x, "HWC", map(gaussian, s)) for x, s in zip(frames, sigmas, strict=True)]
    clip, exact = (np.einsum(f"FHWC->{layout}", np.stack(x)).copy() for x in (frames, exact))
    got = apply(
        lambda x: fn.gaussian_blur(x, sigma=source([sigmas], layout="FX")), [clip], device, layout
    )
    assert_near(got, [exact], np.uint8)


def sobel(size, order):
    return np.polynomial.polynomial.polyfromroots([1] * order + [-1] * (size - 1 - order))


@pytest.mark.parametrize(
    "given",
    [
        {},
        {"window_size": [5, 3, 7], "scale": [0.5, -1, 3]},
        {"window_size": [3, 3, 3], "smoothing_size": [1, 1, 1]},
        {"window_size": [3, 23, 5], "smoothing_size": [5, 1, 9], "normalized_kernel": True},
    ],
)
@pytest.mark.parametrize("layout", SHAPES)
def test_laplacian(layout, given, device):
    rank, batch = len(spatial_axes(layout)), noise(layout)
    given = {name: v[-rank:] if isinstance(v, list) else v for name, v in given.items()}
    sizes = given.get("window_size", [3] * rank)
    exact = [np.zeros(x.shape) for x in batch]
    for axis in range(rank):
        lengths = list(given.get("smoothing_size", [sizes[axis]] * rank))
        lengths[axis] = sizes[axis]
        windows = [sobel(length, 2 * (i == axis)) for i, length in enumerate(lengths)]
        scale = given.get("scale", [1] * rank)[axis]
        scale *= 2.0 ** (rank + 2 - sum(lengths)) if "normalized_kernel" in given else 1
        for total, x in zip(exact, batch, strict=True):
            total += scale * separable(x, layout, windows)
    got = apply(lambda x: fn.laplacian(x, dtype=types.FLOAT, **given), batch, device, layout)
    assert_near(got, exact, np.float32)
    assert_near(apply(lambda x: fn.laplacian(x, **given), batch, device, layout), exact, np.uint8)


PADDING = {
    "reflect_101": "reflect",
    "reflect_1001": "symmetric",
    "wrap": "wrap",
    "clamp": "edge",
    "constant": "constant",
}


def correlated(x, layout, kernel, anchor=None, border="reflect_101", fill=0):
    spread, widths = np.ones(x.ndim, int), np.zeros((x.ndim, 2), int)
    spread[spatial_axes(layout)] = kernel.shape
    if x.size == 0:
        return x
    if anchor is not None:
        widths[spatial_axes(layout)] = np.c_[anchor, np.array(kernel.shape) - 1 - anchor]
    constant = {"constant_values": fill} if border == "constant" else {}
    padded = np.pad(x.astype(float), widths, PADDING[border], **constant)
    return signal.correlate(padded, kernel.reshape(spread), "valid", "direct")


@pytest.mark.parametrize("border", PADDING)
@pytest.mark.parametrize("layout", SHAPES)
def test_filter_with_a_kernel_and_an_anchor_for_each_sample(layout, border, device):
    rng, rank, batch = RNG(2), len(spatial_axes(layout)), noise(layout)
    kernels = [rng.integers(-2, 3, rng.integers(1, 8, rank)).astype(np.float32) for _ in batch]
    anchors = [rng.integers(-1, kernel.shape) for kernel in kernels]

    def operator(x):
        given = {"anchor": source(anchors), "border": border, "dtype": types.FLOAT}
        return fn.experimental.filter(x, source(kernels), np.uint8(9), **given)

    exact = [
        correlated(x, layout, k, np.where(a < 0, np.array(k.shape) // 2, a), border, 9)
        for x, k, a in zip(batch, kernels, anchors, strict=True)
    ]
    assert_same(apply(operator, batch, device, layout), [x.astype(np.float32) for x in exact])


@pytest.mark.parametrize("size", [(45, 3), (2, 300)])
@pytest.mark.parametrize("border", ["wrap", "constant"])
def test_filter_with_a_large_kernel(size, border, device):
    kernel, batch = RNG(5).integers(-2, 3, size).astype(np.float32), [picture(37, 50)]
    given = {"anchor": 1, "border": border, "dtype": types.INT32}
    got = apply(lambda x: fn.experimental.filter(x, kernel, **given), batch, device, "HWC")
    assert_near(got, [correlated(batch[0], "HWC", kernel, [1, 1], border)], np.int32)


@pytest.mark.parametrize("layout", ["CHW", "FHWC", "CFHW", "FCDHW"])
def test_valid_mode(layout, device):
    kernel = RNG(3).random((2, 5, 3)[-len(spatial_axes(layout)) :], np.float32)
    batch = noise(layout, np.float32)
    got = apply(lambda x: fn.experimental.filter(x, kernel, mode="valid"), batch, device, layout)
    assert_near(got, [correlated(x, layout, kernel) for x in batch], np.float32)


def test_filter_of_each_frame(device):
    [clip] = noise("FHWC")
    kernels, fills = RNG(4).random((2, 3, 3), np.float32) / 3, np.uint8([255, 1])

    def operator(x):
        inputs = (
            source([each], device, layout) for each, layout in [(kernels, "FHW"), (fills, "F")]
        )
        return fn.experimental.filter(x, *inputs, border="constant")

    exact = [correlated(clip[i], "HWC", kernels[i], [1, 1], "constant", fills[i]) for i in (0, 1)]
    assert_near(apply(operator, [clip], device, "FHWC"), [np.stack(exact)], np.uint8)


ONES = np.ones((3, 3), np.float32)


@pytest.mark.parametrize(
    ("operator", "message"),
    [
        (fn.gaussian_blur, "got 0 for both"),
        (lambda x: fn.gaussian_blur(x, window_size=4), "odd and positive"),
        (lambda x: fn.gaussian_blur(x, sigma=-1), "0 or more"),
        (lambda x: fn.gaussian_blur(x, sigma=1e30), "at most 16384"),
        (lambda x: fn.gaussian_blur(x, sigma=[1, 2, 3]), "each of 2 spatial axes, got 3"),
        (lambda x: fn.laplacian(x, window_size=1), "from 3 to 23, got 1"),
        (lambda x: fn.laplacian(x, scale=2, normalized_kernel=True), "got both"),
        (lambda x: fn.experimental.filter(x, ONES[0]), "kernel with 2 axes"),
        (lambda x: fn.experimental.filter(x, ONES, np.int32(1)), "one uint8, got int32"),
        (lambda x: fn.experimental.filter(x, ONES, anchor=[0, 3]), "-1 to 2, got 3"),
        (lambda x: fn.experimental.filter(x, ONES, mode="valid"), "fits in shape"),
        (lambda x: fn.experimental.filter(x, ONES, border="mirror"), 'got "mirror"'),
    ],
)
def test_refusals(operator, message):
    with pytest.raises(feedline.ArgumentError, match=message):
        apply(operator, [picture(2, 5)], layout="HWC")
