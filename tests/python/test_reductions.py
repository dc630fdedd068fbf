"""`reductions.*` and `normalize`, against NumPy."""

import itertools
from fractions import Fraction

import numpy as np
import pytest

import feedline
from feedline import fn, types
from support import apply, assert_same, pipeline, samples, source

TYPES = ["?", "u1", "u2", "u4", "u8", "i1", "i2", "i4", "i8", "f2", "f4", "f8"]
R = fn.reductions

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")


def arrays(dtype, *shapes):
    rng, dtype = np.random.default_rng(3), np.dtype(dtype)
    if dtype.kind in "iu":
        limits = np.iinfo(dtype)
        return [rng.integers(limits.min, limits.max, s, dtype, endpoint=True) for s in shapes]
    return [np.asarray(rng.normal(0, 9, s).round(2) * (rng.random(s) < 0.9), dtype) for s in shapes]


def check_all_statistics(batch, axes, device):
    def graph():
        x = source(batch, device)
        plain = [f(x, axes=axes) for f in (R.min, R.max, R.sum, R.mean, R.mean_square, R.rms)]
        return *plain, R.variance(x, plain[3], axes=axes), R.std_dev(x, 3, axes=axes, ddof=-1)

    outputs = [samples(output) for output in pipeline(graph, len(batch)).run()]
    for a, (low, high, *got) in zip(batch, zip(*outputs, strict=True), strict=True):
        assert_same([low, high], [np.asarray(a.min(axes)), np.asarray(a.max(axes))])
        x, real = a.astype(float), np.float64 if a.dtype == float else np.float32
        count = a.size // low.size
        if a.dtype.kind == "f":
            np.testing.assert_allclose(got[0], x.sum(axes).astype(real), 1e-6, 1e-9, strict=True)
        else:
            assert_same(got[:1], [np.asarray(a.sum(axes))])
        mean = np.expand_dims(got[1], axes)
        expected = [x.mean(axes), (x * x).mean(axes), (x * x).mean(axes) ** 0.5]
        expected += [((x - mean) ** 2).mean(axes), (((x - 3) ** 2).sum(axes) / (count + 1)) ** 0.5]
        for result, wanted in zip(got[1:], expected, strict=True):
            bound = 1e-11 if a.dtype == float else 2e-7
            np.testing.assert_allclose(result, wanted.astype(real), bound, 1e-11, strict=True)


@pytest.mark.parametrize("dtype", TYPES)
def test_every_type(dtype, device):
    batch = arrays(dtype, (1, 1, 1), (70, 131, 3), (9, 4, 37))
    for axes in [(0, 1, 2), (0, 1), (0,), (2,)]:
        check_all_statistics(batch, axes, device)


@pytest.mark.parametrize("dtype", ["u1", "f4"])
def test_every_choice_of_axes(dtype, device):
    batch = arrays(dtype, (3, 1, 5, 1, 1), (2, 3, 2, 150, 3), (4, 5, 3, 2, 300), (3, 2, 1, 40, 7))
    for count in range(6):
        for axes in itertools.combinations(range(5), count):
            check_all_statistics(batch, axes, device)


def test_long_sums_of_bytes_are_exact(device):
    batch = [np.full((70_000, 300), 255, np.uint8), np.full((20_000_001, 1), 255, np.uint8)]
    got = apply(lambda x: R.mean_square(x, axes=0), batch, device)
    assert_same(got, [np.full(a.shape[1], 255**2, np.float32) for a in batch])


def test_integer_outputs(device):
    def one(operator, values, dtype, output):
        batch = [np.array(values, dtype)]
        return apply(lambda x: operator(x, dtype=output), batch, device)[0].item()

    assert one(R.sum, [200, 100], "u1", types.UINT8) == 44
    assert one(R.sum, [-100, -1], "i1", types.INT64) == -101
    assert one(R.sum, [2**60, 1], "i8", None) == 2**60 + 1
    assert one(R.mean, [200, 101], "u1", types.UINT8) == 150
    assert one(R.mean, [-(2**60), -7], "i8", types.INT64) == -(2**59) - 3
    assert one(R.mean_square, [200, 101], "u1", types.UINT64) == 25100


def test_nan_and_no_elements(device):
    batch = [np.float32([[np.nan, -np.inf], [2, -np.inf]]), np.zeros((0, 2), np.float32)]
    limit = np.finfo(np.float32).max
    for operator, expected in [
        (R.min, [[2, -np.inf], [limit] * 2]),
        (R.max, [[2, -np.inf], [-limit] * 2]),
        (R.sum, [[np.nan, -np.inf], [0, 0]]),
        (R.mean, [[np.nan, -np.inf], [np.nan] * 2]),
    ]:
        assert_same(apply(lambda x, f=operator: f(x, axes=0), batch, device), np.float32(expected))


@pytest.mark.parametrize(
    ("options", "shape", "layout"),
    [
        ({}, (), ""),
        ({"axis_names": "W"}, (2, 4), "HC"),
        ({"axes": [-1, 0], "keep_dims": True}, (1, 3, 1), "HWC"),
        ({"axes": []}, (2, 3, 4), "HWC"),
    ],
)
def test_shapes_and_layouts(options, shape, layout):
    (got,) = pipeline(lambda: R.sum(source([np.ones((2, 3, 4))], layout="HWC"), **options), 1).run()
    assert (got.shape(), got.layout()) == ([shape], layout)


def normalized(a, axes=None, mean=None, stddev=None, ddof=0, epsilon=0, scale=1, shift=0):
    x = a.astype(float)
    mean = x.mean(axes, keepdims=True) if mean is None else mean
    squares = ((x - mean) ** 2).sum(axes, keepdims=True)
    variance = squares / (x.size // squares.size - ddof) if stddev is None else stddev**2
    return scale * (x - mean) / np.sqrt(variance + epsilon) + shift


@pytest.mark.parametrize("dtype", ["u1", "i2", "i8", "f4", "f8"])
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"axes": (0, 1), "ddof": 1, "epsilon": 3.0},
        {"axes": (0, 2), "scale": 40, "shift": 7},
        {"axes": (1,), "mean": 5.0},
        {"axes": (2,), "stddev": 2.0, "epsilon": 1.0},
        {"mean": 3.0, "stddev": 4.0},
    ],
)
def test_normalize(options, dtype, device):
    batch = arrays(dtype, (5, 7, 3), (90, 81, 3), (2, 3, 40))
    got = apply(lambda x: fn.normalize(x, **options), batch, device)
    for result, a in zip(got, batch, strict=True):
        expected = normalized(a, **options).astype(np.float32)
        np.testing.assert_allclose(result, expected, 0, 2e-6 * abs(expected).max(), strict=True)


@pytest.mark.parametrize("shape", [(1, 1, 3), (3,)])
def test_normalize_takes_its_axes_from_an_array(shape, device):
    batch, values = arrays("u1", (5, 7, 3), (9, 8, 3)), np.float32([90, 100, 110]).reshape(shape)
    for options in [{"mean": values}, {"stddev": values}, {"mean": values, "stddev": values}]:
        got = apply(lambda x, options=options: fn.normalize(x, **options), batch, device)
        for result, a in zip(got, batch, strict=True):
            np.testing.assert_allclose(result, normalized(a, (0, 1), **options), 0, 1e-6)


@pytest.mark.parametrize("options", [{}, {"mean": 1.0, "ddof": 1}, {"stddev": 2.0}])
def test_normalize_over_a_batch(options, device):
    batch = arrays("f4", (0, 3), (5, 3), (9000, 3), (1, 3))
    got = apply(lambda x: fn.normalize(x, axes=0, batch=True, **options), batch, device)
    expected = normalized(np.concatenate(batch), 0, **options)
    np.testing.assert_allclose(np.concatenate(got), expected, 1e-6, 1e-6)


def test_normalize_copes_with_a_huge_mean_and_with_no_spread(device):
    batch = [1e12 + np.arange(1000.0), np.full(1000, 0.1)]
    got = apply(lambda x: fn.normalize(x, shift=2, dtype=types.FLOAT64), batch, device)
    np.testing.assert_allclose(got, [normalized(np.arange(1000)) + 2, [2] * 1000], 1e-12)


@pytest.mark.parametrize("dtype", TYPES[1:])
def test_normalize_rounds_and_saturates(dtype, device):
    a = np.float32([-1e30, -2.5, 0.4, 2.5, 1e30] * 20)
    (got,) = apply(lambda x: fn.normalize(x, mean=0, stddev=1, dtype=np.dtype(dtype)), [a], device)
    if got.dtype.kind == "f":
        return assert_same([got], [a.astype(dtype)])
    low, high = np.iinfo(dtype).min, np.iinfo(dtype).max
    return assert_same([got], [np.array([low, max(low, -3), 0, 3, high] * 20, dtype)])


@pytest.mark.parametrize(
    ("operator", "message"),
    [
        (lambda x: R.sum(x, axes=2), "within the range of 2 axes, got 2"),
        (lambda x: R.sum(x, axes=0, axis_names="H"), "got both"),
        (lambda x: R.variance(x, np.ones(5), axes=0), r"one mean.*got shape \(5,\)"),
        (lambda x: fn.normalize(x, axes=1, batch=True), r"got \(2, 3\) and \(4, 3\)"),
        (lambda x: fn.normalize(x, mean=np.ones((1, 4))), r"of shape \(1, 3\).*got \(1, 4\)"),
        (lambda x: fn.normalize(x, mean=x, batch=True), "numbers with batch=True"),
    ],
)
def test_errors(operator, message):
    with pytest.raises(feedline.ArgumentError, match=message):
        apply(operator, [np.ones((2, 3)), np.ones((4, 3))])


@pytest.mark.parametrize("length", [3, 70_001])
@pytest.mark.parametrize("dtype", [np.int64, np.uint64, np.int32, np.uint32])
def test_an_integer_mean_is_exact_where_the_sum_overflows(device, dtype, length):
    limits, rng = np.iinfo(dtype), np.random.default_rng(1)
    ranges = [(limits.min, limits.max), (limits.max - 9, limits.max), (limits.min, limits.min + 9)]
    batch = [rng.integers(*ends, length, dtype, endpoint=True) for ends in ranges]
    means = [np.array(int(Fraction(sum(x.tolist()), length)), dtype) for x in batch]
    assert_same(apply(lambda x: fn.reductions.mean(x, dtype=dtype), batch, device), means)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_a_variance_without_degrees_of_freedom_is_infinite_as_in_numpy(device, dtype):
    got = apply(lambda x: fn.reductions.variance(x, 3, ddof=3), [np.array([1, 5], dtype)], device)
    assert got == [np.inf]
