"""reshape, reinterpret, squeeze and expand_dims."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from feedline import FeedlineError, fn, types
from support import apply, assert_same, pipeline, samples, source

ARRAY = np.arange(24, dtype=np.int16).reshape(6, 1, 4)


@pytest.mark.parametrize(
    ("operator", "arguments", "expected", "layout"),
    [
        ("reshape", {"shape": [-1, 3]}, ARRAY.reshape(-1, 3), ""),
        ("reshape", {"shape": [2, 3, 4]}, ARRAY.reshape(2, 3, 4), "HWC"),
        ("reshape", {"shape": [2, 3, 4], "layout": ""}, ARRAY.reshape(2, 3, 4), ""),
        ("reshape", {"layout": "ABC"}, ARRAY, "ABC"),
        ("reshape", {"rel_shape": [0.3333, 3, 1]}, ARRAY.reshape(2, 3, 4), "HWC"),
        ("reshape", {"rel_shape": [0.5, 1, 1, -1]}, ARRAY.reshape(3, 1, 4, 2), ""),
        ("reshape", {"src_dims": [2, -1, -1, 0]}, ARRAY.reshape(4, 1, 1, 6), ""),
        (
            "reshape",
            {"src_dims": [2, 0, -1], "rel_shape": [1, 0.5, 2]},
            ARRAY.reshape(4, 3, 2),
            "HWC",
        ),
        ("reinterpret", {"dtype": types.UINT8}, ARRAY.view(np.uint8), "HWC"),
        ("reinterpret", {"dtype": types.INT64}, ARRAY.view(np.int64), "HWC"),
        ("reinterpret", {"dtype": types.INT32, "shape": [-1]}, ARRAY.view(np.int32).ravel(), ""),
        (
            "reinterpret",
            {"dtype": types.INT32, "src_dims": [2, 0]},
            ARRAY.view("i4").reshape(4, 3),
            "",
        ),
        ("squeeze", {"axis_names": "W"}, ARRAY[:, 0], "HC"),
        ("squeeze", {"axes": [-2]}, ARRAY[:, 0], "HC"),
        ("squeeze", {"axes": []}, ARRAY, "HWC"),
        ("expand_dims", {"axes": [1]}, ARRAY[:, None], ""),
        ("expand_dims", {"axes": []}, ARRAY, "HWC"),
        ("expand_dims", {"axes": [4, 0], "new_axis_names": "XF"}, ARRAY[None, ..., None], "FHWCX"),
    ],
)
def test_shape_type_and_layout(device, operator, arguments, expected, layout):
    def graph():
        return getattr(fn, operator)(source([ARRAY, ARRAY], device, "HWC"), **arguments)

    (output,) = pipeline(graph, 2).run()
    assert output.layout() == layout
    assert_same(samples(output), [expected, expected])


@given(st.integers(0, 2**32), st.integers(0, 4), st.integers(1, 3))
def test_arguments_for_each_sample_match_numpy(device, seed, rank, added):
    rng = np.random.default_rng(seed)
    batch = [np.asarray(rng.random(rng.integers(0, 4, rank))) for _ in range(3)]
    axes = [rng.permutation(rank + added)[:added] - (rank + added) * rng.integers(2) for _ in batch]
    shapes = [np.array([*array.shape[::-1], 1]) for array in batch]

    def graph():
        x = source(batch, device)
        expanded = fn.expand_dims(x, axes=source(axes))
        return (
            expanded,
            fn.squeeze(expanded, axes=source(axes)),
            fn.reshape(x, source(shapes)),
            fn.reshape(x, shape=source(shapes)),
        )

    expanded, squeezed, *reshaped = map(samples, pipeline(graph, 3).run())
    assert_same(expanded, [np.expand_dims(a, tuple(n)) for a, n in zip(batch, axes, strict=True)])
    assert_same(squeezed, batch)
    for got in reshaped:
        assert_same(got, [a.reshape(shape) for a, shape in zip(batch, shapes, strict=True)])


def test_scalars_and_empty_samples(device):
    scalar = np.array(0x01020304, np.int32)
    got = apply(lambda x: fn.reinterpret(x, dtype=types.UINT8), [scalar], device)
    assert_same(got, [scalar[None].view(np.uint8)])
    assert_same(apply(lambda x: fn.reshape(x, shape=[]), [scalar[None]], device), [scalar])
    got = apply(lambda x: fn.reshape(x, shape=[-1, 3]), [ARRAY[:0]], device)
    assert_same(got, [np.zeros((0, 3), np.int16)])
    assert_same(apply(lambda x: fn.squeeze(x, axes=[2]), [ARRAY[:0]], device), [ARRAY[:0, :, 0]])


def test_reinterpret_refuses_misaligned_memory():
    data = np.zeros(3, np.int32).view(np.uint8)[1:9]

    def graph():
        return fn.reinterpret(fn.external_source(lambda: [data], no_copy=True), dtype=types.INT32)

    with pytest.raises(FeedlineError, match="aligned to 4 bytes"):
        pipeline(graph, 1).run()


@pytest.mark.parametrize(
    ("operator", "arguments", "message"),
    [
        ("reshape", {}, "a new shape or layout"),
        ("reshape", {"shape": [24], "rel_shape": [1]}, "just one way"),
        ("reshape", {"shape": [5, -1]}, r"48 bytes .* \(6, 1, 4\)\), got int16 of shape \(5, -1\)"),
        ("reshape", {"shape": [-1, -1]}, "at most one negative extent"),
        ("reshape", {"shape": [-1, 0]}, "no zero beside a negative extent"),
        ("reshape", {"shape": [2**32, 2**32, 24]}, r"at most 2\^40 elements"),
        ("reshape", {"shape": [1] * 10 + [24]}, "at most 10 axes"),
        ("reshape", {"rel_shape": [1, 1, 1, 1]}, "3 axes, got 4 values"),
        ("reshape", {"src_dims": [3]}, "one of 3 axes, got 3"),
        ("reshape", {"src_dims": [0, 2], "rel_shape": [-1]}, "as long as `src_dims`"),
        ("reshape", {"layout": "AB"}, '3 axes, got "AB"'),
        ("reinterpret", {}, "a new type, shape or layout"),
        ("reinterpret", {"dtype": types.INT64, "src_dims": [2, 0]}, "int64, got 12 bytes"),
        ("squeeze", {}, "got neither"),
        ("squeeze", {"axes": [1], "axis_names": "W"}, "got both"),
        ("squeeze", {"axes": [0]}, r"axes \[0\], got shape \(6, 1, 4\)"),
        ("expand_dims", {"axes": [4]}, "range of 4 axes, got 4"),
        ("expand_dims", {"axes": [0, 0]}, "axis 0 twice"),
        ("expand_dims", {"axes": [0, 1], "new_axis_names": "F"}, '2 new axes, got "F"'),
        ("expand_dims", {"axes": [0], "new_axis_names": "F"}, "an input with a layout"),
    ],
)
def test_wrong_arguments_are_named(operator, arguments, message):
    with pytest.raises(FeedlineError, match=message):
        apply(lambda x: getattr(fn, operator)(x, **arguments), [ARRAY])
