"""transpose, per_frame, cat, stack and erase."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arrays import TYPES, layout_of, outputs, random_array, random_shape
from feedline import FeedlineError, fn
from support import apply, assert_same, picture, source

SEEDS, RANKS = st.integers(0, 2**32), st.integers(1, 4)
IMAGE = picture(6, 10)


@given(SEEDS, RANKS)
def test_transpose_matches_numpy(device, seed, rank):
    rng = np.random.default_rng(seed)
    dtype, perm = rng.choice(TYPES), rng.permutation(rank)
    batch = [random_array(rng, random_shape(rng, rank), dtype) for _ in range(3)]
    got = apply(lambda x: fn.transpose(x, perm=perm), batch, device)
    assert_same(got, [array.transpose(perm) for array in batch])


@pytest.mark.parametrize("dtype", [np.uint8, np.float16, np.float32, np.int64])
@pytest.mark.parametrize("perm", [(2, 0, 1), (1, 0, 2), (2, 1, 0), (1, 2, 0)])
def test_transposing_whole_images(device, dtype, perm):
    batch = [picture(67 + i, 131 + 2 * i, i).astype(dtype) for i in range(3)]
    if perm == (1, 2, 0):
        batch = [image.transpose(2, 0, 1).copy() for image in batch]
    got = apply(lambda x: fn.transpose(x, perm=perm), batch, device)
    assert_same(got, [image.transpose(perm) for image in batch])


@pytest.mark.parametrize("dtype", [np.uint8, np.float16, np.float32, np.int64])
def test_transposing_volumes_and_joining_their_channels(device, dtype):
    volume = random_array(np.random.default_rng(1), (70, 3, 67, 1), dtype)

    def graph():
        x = source([volume], device)
        return fn.transpose(x), fn.cat(x, fn.stack(x[::-1, ..., 0], x[..., 0], axis=3), axis=3)

    transposed, joined = outputs(graph)
    assert_same(transposed + joined, [volume.T, np.concatenate([volume, volume[::-1], volume], 3)])


@given(SEEDS, RANKS, st.integers(1, 4))
def test_cat_matches_numpy(device, seed, rank, count):
    rng = np.random.default_rng(seed)
    dtype, axis = rng.choice(TYPES), int(rng.integers(-rank, rank))
    groups = []
    for _ in range(3):
        shapes = np.tile(random_shape(rng, rank), (count, 1))
        shapes[:, axis] = rng.integers(0, rng.choice([4, 20]), count)
        groups.append([random_array(rng, shape, dtype) for shape in shapes])
    inputs = [list(batch) for batch in zip(*groups, strict=True)]
    (got,) = outputs(lambda: fn.cat(*(source(x, device) for x in inputs), axis=axis), 3)
    assert_same(got, [np.concatenate(group, axis) for group in groups])


@given(SEEDS, st.integers(0, 3), st.sampled_from([1, 2, 3, 17]))
def test_stack_matches_numpy(device, seed, rank, count):
    rng = np.random.default_rng(seed)
    dtype, axis = rng.choice(TYPES), int(rng.integers(-rank - 1, rank + 1))
    shapes = [random_shape(rng, rank) for _ in range(2)]
    inputs = [[random_array(rng, shape, dtype) for shape in shapes] for _ in range(count)]
    (got,) = outputs(lambda: fn.stack(*(source(x, device) for x in inputs), axis=axis), 2)
    assert_same(got, [np.stack(group, axis) for group in zip(*inputs, strict=True)])


def test_cat_passes_over_an_input_that_adds_nothing(device):
    nothing = np.zeros((0, 0, 0), np.uint8)
    assert_same(apply(lambda x: fn.cat(source([nothing], device), x), [IMAGE], device), [IMAGE])


@given(SEEDS, RANKS, st.integers(0, 3))
def test_erase_matches_numpy(device, seed, rank, count):
    rng = np.random.default_rng(seed)
    array = random_array(rng, random_shape(rng, rank, least=1), rng.choice(TYPES))
    layout = "".join(rng.permutation(list("CHWD"[:rank])))
    axes = rng.permutation(rank)[: rng.integers(1, rank + 1)]
    extents = np.array(array.shape)[axes]
    anchors, shapes = rng.integers(-2, extents + 1, (2, count, len(axes)))
    fill = rng.integers(0, 255, rng.choice([1, array.shape[layout.index("C")]]))
    colours = fill.reshape([-1 if letter == "C" else 1 for letter in layout])

    expected = array.copy()
    for anchor, shape in zip(anchors, shapes, strict=True):
        box = [slice(None)] * rank
        for axis, start, length in zip(axes, anchor, shape, strict=True):
            box[axis] = slice(max(start, 0), max(start + length, 0))
        expected[tuple(box)] = np.broadcast_to(colours, array.shape)[tuple(box)]

    def erase(x):
        boxes = {"anchor": source([anchors]), "shape": source([shapes])}
        return fn.erase(x, axes=axes, fill_value=fill, **boxes)

    assert_same(apply(erase, [array], device, layout), [expected])


@pytest.mark.parametrize(
    ("options", "rows", "columns"),
    [
        ({"anchor": [0.6, 1.5], "shape": [1.6, 1.5]}, (0, 2), (1, 3)),
        ({"anchor": [1, 2], "shape": [3, 1], "axis_names": "WH"}, (2, 3), (1, 4)),
        ({"anchor": [0.5, 0.7], "shape": [0.5, 0.1], "normalized": True}, (3, 6), (7, 8)),
        ({"anchor": [0.5, 0.2], "shape": [1, 3], "normalized_anchor": True}, (3, 4), (2, 5)),
        ({"anchor": [1, 2], "shape": [0.5, 0.5], "normalized_shape": True}, (1, 4), (2, 7)),
        ({"anchor": [4, 4], "shape": [3, 2], "centered_anchor": True}, (2, 5), (3, 5)),
    ],
)
def test_erase_places_its_box(device, options, rows, columns):
    expected = IMAGE.copy()
    expected[slice(*rows), slice(*columns)] = 7
    got = apply(lambda x: fn.erase(x, fill_value=7.7, **options), [IMAGE], device, "HWC")
    assert_same(got, [expected])


@pytest.mark.parametrize(
    ("operator", "layout"),
    [
        (fn.transpose, "CWH"),
        (lambda x: fn.transpose(x, transpose_layout=False), "HWC"),
        (lambda x: fn.transpose(x, output_layout="ABC"), "ABC"),
        (lambda x: fn.cat(IMAGE, x, axis_name="C"), "HWC"),
        (lambda x: fn.stack(x, x), ""),
        (lambda x: fn.stack(x, x, axis=1, axis_name="S"), "HSWC"),
        (lambda x: fn.per_frame(x, replace=True), "FWC"),
        (lambda x: fn.per_frame(IMAGE), "F**"),
    ],
)
def test_layouts(operator, layout):
    assert layout_of(lambda: operator(source([IMAGE], layout="HWC"))) == layout


@pytest.mark.parametrize(
    ("operator", "message"),
    [
        (lambda x: fn.transpose(x, perm=[0, 1]), "each of 3 axes"),
        (lambda x: fn.transpose(x, perm=[0, 1, 1]), "axis 1 twice"),
        (lambda x: fn.cat(x, x[1:], axis=1), "differ only on axis 1"),
        (lambda x: fn.cat(x, x[0]), "one type and rank"),
        (lambda x: fn.stack(x, x[1:]), "one shape"),
        (lambda x: fn.stack(IMAGE, axis_name="F"), "with a layout"),
        (fn.per_frame, "starts with F"),
        (lambda x: fn.erase(x, anchor=[1], shape=[1]), "2 values for each box"),
        (lambda x: fn.erase(x, anchor=[1, np.inf], shape=[1, -np.inf]), "expected numbers"),
        (lambda x: fn.erase(x, fill_value=[1, 2]), "one `fill_value`"),
    ],
)
def test_refusals(operator, message):
    with pytest.raises(FeedlineError, match=message):
        apply(operator, [IMAGE], layout="HWC")
