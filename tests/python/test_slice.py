import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from feedline import FeedlineError, fn, types
from support import apply, assert_same, source

ARRAY = np.arange(8 * 10 * 3, dtype=np.int32).reshape(8, 10, 3)
MARGIN = 30


@given(st.integers(0, 2**32), st.integers(1, 4), st.booleans())
def test_slice_matches_numpy(device, seed, rank, pad):
    rng = np.random.default_rng(seed)
    dtype = rng.choice([np.uint8, np.float16, np.int32, np.uint64])
    batch = [
        rng.integers(0, 200, rng.integers(0, [4, 4, 9, 25][-rank:])).astype(dtype) for _ in range(3)
    ]
    count = rng.integers(1, rank + 1)
    axes = [rng.permutation(rank)[:count] - rank * rng.integers(2) for _ in batch]
    starts = rng.integers(-3, 5, (3, count))
    ends = starts + rng.integers(0, 20, (3, count))

    def cut(x):
        return fn.slice(
            x,
            axes=source(axes),
            start=source(list(starts)),
            end=source(list(ends)),
            out_of_bounds_policy="pad" if pad else "trim_to_shape",
            fill_values=201,
        )

    expected = []
    for array, *window in zip(batch, axes, starts, ends, strict=True):
        for axis, start, end in zip(*window, strict=True):
            array = np.moveaxis(array, axis, 0)
            if pad:
                array = np.pad(
                    array, [(MARGIN, MARGIN)] + [(0, 0)] * (rank - 1), constant_values=201
                )
                start, end = start + MARGIN, end + MARGIN
            array = np.moveaxis(array[max(start, 0) : max(end, 0)], 0, axis)
        expected.append(array)
    assert_same(apply(cut, batch, device), expected)


def floats(*values):
    return np.array(values, np.float32)


@pytest.mark.parametrize(
    ("inputs", "arguments", "expected"),
    [
        ([], {"start": [1, 2]}, ARRAY[2:, 1:]),
        ([], {"start": 1, "shape": [2, 3], "axis_names": "HW"}, ARRAY[1:3, 1:4]),
        ([], {"end": [1, 2, 2], "axes": []}, ARRAY[:1, :2, :2]),
        ([], {"rel_start": [0.25, 0.25], "rel_end": [0.75, 1]}, ARRAY[2:, 3:8]),
        ([], {"rel_start": [0.25], "rel_shape": [0.25], "axes": [1]}, ARRAY[:, 3:5]),
        ([], {"start": [1], "rel_shape": [0.25], "axes": [1]}, ARRAY[:, 1:4]),
        (
            [],
            {"shape": [1], "axis_names": "C", "dtype": types.FLOAT16},
            ARRAY[..., :1].astype("f2"),
        ),
        ([floats(0.5, 0.25), floats(0.5, 0.5)], {}, ARRAY[2:6, 5:]),
        ([np.array([1, 2]), np.array([3, 4])], {}, ARRAY[2:6, 1:4]),
        ([floats(1.5, 2), floats(0.5, 0.5)], {"normalized_anchor": False}, ARRAY[2:6, 2:7]),
        ([floats(0.5, 0.5), floats(2, 1)], {"normalized_shape": False}, ARRAY[4:5, 5:7]),
    ],
)
def test_ways_to_give_the_window(device, inputs, arguments, expected):
    def cut(x):
        return fn.slice(x, *[source([values]) for values in inputs], **arguments)

    assert_same(apply(cut, [ARRAY], device, "HWC"), [expected])


def test_relative_coordinates_round_as_in_dali():
    # 0.35 is a little less in float32, but its product with 10 is 3.5 there.
    got = apply(lambda x: fn.slice(x, rel_start=0.35, axes=[1]), [ARRAY])
    assert_same(got, [ARRAY[:, 4:]])
    got = apply(lambda x: fn.slice(x, rel_start=0.35, rel_shape=0, axes=[1]), [ARRAY])
    assert_same(got, [ARRAY[:, :0]])
    got = apply(lambda x: fn.slice(x, floats(0.35), floats(0.5), axes=[1]), [ARRAY])
    assert_same(got, [ARRAY[:, 3:8]])


@pytest.mark.parametrize("operator", [fn.crop, lambda x, dtype: fn.slice(x, start=0, dtype=dtype)])
def test_integer_types_drop_fractions(device, operator):
    batch = [floats(0.5, 1.7, -3, 300, 254.9)[None]]
    got = apply(lambda x: operator(x, dtype=types.UINT8), batch, device)
    assert_same(got, [np.array([[0, 1, 0, 255, 254]], np.uint8)])


def test_default_axes_follow_the_layout(device):
    def cut(x):
        return fn.slice(x, start=[1, 2])

    assert_same(apply(cut, [ARRAY], device, "CHW"), [ARRAY[:, 2:, 1:]])
    assert_same(apply(cut, [ARRAY], device), [ARRAY[2:, 1:]])


def test_fill_values_follow_the_output_channels(device):
    options = {"out_of_bounds_policy": "pad", "fill_values": [5, 6, 7, 8, 9]}
    got = apply(lambda x: fn.slice(x, start=-1, shape=5, axes=[2], **options), [ARRAY], device)
    assert_same(got, [np.pad(ARRAY, [(0, 0), (0, 0), (1, 1)], constant_values=(5, 9))])


@pytest.mark.parametrize(
    ("inputs", "arguments", "message"),
    [
        (0, {}, "expected a window"),
        (1, {}, "both the anchor and the shape"),
        (2, {"start": [0, 0]}, "either in inputs or in named arguments"),
        (0, {"start": 0, "rel_start": 0}, "either `start` or `rel_start`"),
        (0, {"end": 1, "shape": 1}, "at most one of `end`"),
        (0, {"end": 1, "axes": [0], "axis_names": "H"}, "either `axes` or `axis_names`"),
        (0, {"end": [1, 2, 3]}, "`end` .* 2 axes, got 3"),
        (0, {"end": 1, "axes": [3]}, "range of 3 axes, got 3"),
        (0, {"end": 1, "axes": [0, -3]}, "axis 0 twice"),
        (0, {"end": 1, "axis_names": "D"}, '"D" of `axis_names`, got "HWC"'),
        (0, {"start": 3, "end": 2}, "got 3 to 2 on axis 1"),
        (0, {"end": [11, 1]}, r"\[0, 11\) on axis 1"),
        (0, {"rel_end": np.inf}, "end .* got inf"),
    ],
)
def test_wrong_windows_are_named(inputs, arguments, message):
    def cut(x):
        return fn.slice(x, *[source([floats(0, 0)]) for _ in range(inputs)], **arguments)

    with pytest.raises(FeedlineError, match=message):
        apply(cut, [ARRAY], layout="HWC")
