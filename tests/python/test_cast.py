from fractions import Fraction

import numpy as np
import pytest

from feedline import FeedlineError, fn, types
from support import apply, assert_same, pipeline, samples, source

TYPES = {
    np.uint8: types.UINT8,
    np.uint16: types.UINT16,
    np.uint32: types.UINT32,
    np.uint64: types.UINT64,
    np.int8: types.INT8,
    np.int16: types.INT16,
    np.int32: types.INT32,
    np.int64: types.INT64,
    np.float16: types.FLOAT16,
    np.float32: types.FLOAT,
    np.float64: types.FLOAT64,
    np.bool_: types.BOOL,
}


def awkward_values(dtype):
    if dtype is np.bool_:
        return np.arange(40) % 3 == 0
    edges = [
        s * (2**b + d)
        for b in (0, 7, 8, 15, 16, 24, 31, 32, 53, 63, 64)
        for d in (-1, 0, 1)
        for s in (1, -1)
    ]
    if np.issubdtype(dtype, np.integer):
        return np.array(
            [e for e in edges if np.iinfo(dtype).min <= e <= np.iinfo(dtype).max], dtype
        )
    below_half = np.nextafter(dtype(0.5), dtype(0))
    special = [np.nan, np.inf, -np.inf, below_half, -below_half, 1e-7, 2049, 65519, 65520]
    with np.errstate(over="ignore"):
        return np.array([*special, *np.arange(-3, 3, 0.25), *map(float, edges)]).astype(dtype)


def exact_round(value):
    if not np.isfinite(float(value)):
        return value
    whole = int(abs(Fraction(value)) + Fraction(1, 2))
    return whole if value > 0 else -whole


def converted(values, dtype):
    if np.issubdtype(dtype, np.floating):
        with np.errstate(over="ignore"):
            return (values.astype(np.float32) if dtype is np.float16 else values).astype(dtype)
    rounded = [exact_round(value) for value in values.tolist()]
    if dtype is np.bool_:
        return np.array([value != 0 for value in rounded], dtype)
    low, high = np.iinfo(dtype).min, np.iinfo(dtype).max
    return np.array([min(max(v, low), high) if v == v else 0 for v in rounded], dtype)


@pytest.mark.parametrize("dtype", TYPES)
def test_cast_rounds_and_saturates_into_every_type(device, dtype):
    values = awkward_values(dtype)
    batch = [values, values[:0], values[3:6].copy()]

    def graph():
        node = source(batch, device)
        return tuple(fn.cast(node, dtype=target) for target in TYPES.values())

    for target, output in zip(TYPES, pipeline(graph, len(batch)).run(), strict=True):
        assert_same(samples(output), [converted(sample, target) for sample in batch])


def test_cast_takes_scalars(device):
    got = apply(lambda x: fn.cast(x, dtype=types.INT64), [np.array(7, np.int32)] * 2, device)
    assert_same(got, [np.array(7, np.int64)] * 2)


def test_cast_needs_a_type():
    with pytest.raises(FeedlineError, match="dtype"):
        apply(fn.cast, [np.zeros(2)])


def test_copy_keeps_values_and_layout(device):
    rng = np.random.default_rng(1)
    batch = [rng.integers(0, 256, shape, np.uint8) for shape in [(3, 5), (0, 2), (301, 257)]]
    (output,) = pipeline(lambda: fn.copy(source(batch, device, "AB")), 3).run()
    assert output.layout() == "AB"
    assert_same(samples(output), batch)
