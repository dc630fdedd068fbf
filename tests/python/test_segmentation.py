from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage

from arrays import outputs
from feedline import FeedlineError, fn
from support import assert_same, source

SEEDS = st.integers(0, 2**32)
# Class 1 has three objects, of lengths 1, 2 and 4, and class 2 has one, of length 3.
LINE = np.int32([1, 0, 1, 1, 2, 2, 2, 1, 1, 1, 1, 0])
POLYGONS = np.int32([[0, 0, 2], [5, 2, 3], [2, 3, 4], [5, 4, 6]])
VERTICES = np.arange(12, dtype=np.float32).reshape(6, 2)


def drawn(operator, mask, count, **options):
    """How often each result comes, as a tuple of all outputs' numbers."""

    def graph():
        result = operator(source([mask] * count), **options)
        return tuple(result) if isinstance(result, list) else result

    results = zip(*outputs(graph, count), strict=True)
    return Counter(tuple(np.hstack(result).tolist()) for result in results)


@given(SEEDS, st.integers(1, 4))
def test_objects_match_scipy(seed, rank):
    rng = np.random.default_rng(seed)
    dtype = rng.choice([np.uint8, np.int16, np.int32, np.int64, bool])
    mask = rng.integers(0, rng.integers(2, 4), rng.integers(1, [30, 8, 5, 4][rank - 1], rank))
    mask = np.repeat(mask, rng.choice([1, 3, 37]), -1).astype(dtype)
    expected = {
        (*(axis.start for axis in box), *(axis.stop for axis in box))
        for label in np.unique(mask[mask != 0])
        for box in ndimage.find_objects(ndimage.label(mask == label)[0])
    } or {(0,) * rank + mask.shape}
    options = {"format": "box", "ignore_class": True}
    got = drawn(fn.segmentation.random_object_bbox, mask, 20 * len(expected), **options)
    assert set(got) == expected


@pytest.mark.parametrize(
    ("options", "chances"),
    [
        ({}, {(0, 1, 1): 1 / 6, (2, 2, 1): 1 / 6, (7, 4, 1): 1 / 6, (4, 3, 2): 1 / 2}),
        ({"k_largest": 1}, {(7, 4, 1): 1 / 2, (4, 3, 2): 1 / 2}),
        ({"threshold": 4}, {(7, 4, 1): 1}),
        ({"threshold": 5, "background": 9}, {(0, 12, 9): 1}),
        ({"class_weights": [1, 3, 50], "threshold": [3]}, {(7, 4, 1): 1 / 4, (4, 3, 2): 3 / 4}),
        ({"classes": [2, 1], "class_weights": [1, 0]}, {(4, 3, 2): 1}),
        (
            {"classes": [0], "foreground_prob": 0.5},
            {(1, 1, 0): 1 / 4, (11, 1, 0): 1 / 4, (0, 12, -1): 1 / 2},
        ),
        ({"classes": [2], "format": "start_end", "cache_objects": True}, {(4, 7, 2): 1}),
        (
            {"ignore_class": True, "k_largest": 3, "output_class": False},
            {(2, 2): 1 / 3, (4, 3): 1 / 3, (7, 4): 1 / 3},
        ),
    ],
)
def test_objects_come_with_the_right_chances(options, chances):
    got = drawn(fn.segmentation.random_object_bbox, LINE, 1000, **{"output_class": True} | options)
    assert {key: count / 1000 for key, count in got.items()} == pytest.approx(chances, abs=0.05)


@pytest.mark.parametrize("dtype", [np.uint8, np.int16, np.uint64, np.float16, np.float32])
@pytest.mark.parametrize(
    ("options", "least", "most"),
    [({}, 1, 3), ({"threshold": 1}, 2, 3), ({"threshold": 2.5}, 3, 3), ({"value": 2}, 2, 2)],
)
def test_mask_pixels_come_from_the_foreground(dtype, options, least, most):
    mask = np.zeros((7, 40, 33), dtype)
    mask.flat[[0, 4095, 4096, 5001, 8191, mask.size - 1]] = [3, 1, 2, 2, 1, 3]
    got = drawn(fn.segmentation.random_mask_pixel, mask, 100, foreground=1, **options)
    assert set(got) == set(map(tuple, np.argwhere((mask >= least) & (mask <= most)).tolist()))


@pytest.mark.parametrize(
    "options", [{}, {"foreground": 1, "value": 258}, {"foreground": 1, "threshold": 300}]
)
def test_mask_pixels_otherwise_come_from_anywhere(options):
    got = drawn(fn.segmentation.random_mask_pixel, np.uint8([[0, 2], [255, 0]]), 800, **options)
    assert got == pytest.approx(dict.fromkeys(np.ndindex(2, 2), 200), abs=50)


@pytest.mark.parametrize(("reindex", "ids"), [(False, [5, 5, 0]), (True, [0, 0, 1])])
def test_select_masks(reindex, ids):
    (polygons,), (vertices,) = outputs(
        lambda: tuple(
            fn.segmentation.select_masks([5, 0], POLYGONS, VERTICES, reindex_masks=reindex)
        )
    )
    expected = np.column_stack([ids, [0, 1, 3], [1, 3, 5]]).astype(np.int32)
    assert_same([polygons, vertices], [expected, VERTICES[[2, 4, 5, 0, 1]]])


@pytest.mark.parametrize(
    ("graph", "message"),
    [
        (lambda s: s.random_object_bbox(VERTICES)[0], "integer labels, got float32"),
        (lambda s: s.random_object_bbox(LINE, classes=[1], background=1)[0], "not one of"),
        (lambda s: s.random_object_bbox(LINE, classes=[1], class_weights=[1, 2])[0], "each of 1"),
        (lambda s: s.random_object_bbox(LINE, class_weights=[-1])[0], "0 or more"),
        (lambda s: s.random_object_bbox(LINE, ignore_class=True, classes=[1])[0], "ignore_class"),
        (lambda s: s.random_mask_pixel(LINE[:0]), "mask with elements"),
        (lambda s: s.select_masks([7], POLYGONS, VERTICES)[0], "mask 7, got none"),
        (lambda s: s.select_masks([0, 0], POLYGONS, VERTICES)[0], "got 0 twice"),
        (lambda s: s.select_masks([5], POLYGONS, VERTICES[:5])[0], "within 5 vertices"),
    ],
)
def test_refusals(graph, message):
    with pytest.raises(FeedlineError, match=message):
        outputs(lambda: graph(fn.segmentation))
