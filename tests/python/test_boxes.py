"""Operators that move, match and crop boxes, and those that draw windows."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arrays import outputs
from feedline import FeedlineError, fn
from support import assert_same, picture, source

SEEDS = st.integers(0, 2**32)
BOXES = np.float32([[0.1, 0.2, 0.3, 0.5], [0.5, 0.4, 0.9, 0.8]])
LABELS = np.int32([7, 9])


def random_boxes(rng, count, dimensions=2):
    """On a grid of sixteenths, where overlaps often tie, and are exact in float32."""
    starts = rng.integers(0, 9, (count, dimensions))
    return np.hstack([starts, starts + rng.integers(1, 9, starts.shape)]).astype(np.float32) / 16


def volume(boxes):
    starts, ends = np.split(boxes, 2, -1)
    return (ends - starts).clip(0).prod(-1)


def clipped(boxes, window):
    return boxes.clip(*(np.tile(corner, 2) for corner in np.split(window, 2, -1)))


def iou(a, b):
    shared = volume(clipped(a, b))
    return shared / (volume(a) + volume(b) - shared)


def with_sizes(boxes):
    starts, ends = np.split(boxes, 2, -1)
    return np.hstack([starts, ends - starts])


def lit_box(image):
    """The bright pixels' box, in shares of the image."""
    ys, xs = np.nonzero(image[..., 0] > 127)
    return np.array([xs.min(), ys.min(), xs.max() + 1, ys.max() + 1]) / (image.shape[1::-1] * 2)


@pytest.mark.parametrize("ltrb", [True, False])
@pytest.mark.parametrize(
    ("on_image", "on_boxes", "options"),
    [
        (fn.flip, fn.bb_flip, {}),
        (fn.flip, fn.bb_flip, {"horizontal": 0, "vertical": 1}),
        (
            lambda x, **options: fn.paste(x, fill_value=0, **options),
            fn.bbox_paste,
            {"ratio": 2.5, "paste_x": 0.2, "paste_y": 1},
        ),
    ],
)
def test_boxes_follow_their_image(device, on_image, on_boxes, options, ltrb):
    image = np.zeros((20, 40, 1), np.uint8)
    image[4:10, 4:12] = 255
    form = (lambda boxes: boxes) if ltrb else with_sizes

    def graph():
        boxes = source([form(BOXES[:1])], device)
        return on_image(image, **options), on_boxes(boxes, ltrb=ltrb, **options)

    (moved,), (boxes,) = outputs(graph)
    np.testing.assert_allclose(boxes, form(lit_box(moved)[None]), atol=1e-6)


@pytest.mark.parametrize("angle", [0, 20, 45, 90, -130, 200])
@pytest.mark.parametrize("options", [{}, {"keep_size": True}, {"size": [300, 260]}])
def test_bbox_rotate_follows_rotate(angle, options):
    image = np.zeros((201, 240, 1), np.uint8)
    image[60:120, 50:130] = 255

    def graph():
        in_pixels = {"bbox_normalized": False, "input_shape": image.shape}
        boxes = fn.bbox_rotate(
            np.float32([[50, 60, 130, 120]]), angle=angle, **in_pixels, **options
        )
        shares = np.float32([lit_box(image)])
        shares = fn.bbox_rotate(shares, angle=angle, input_shape=image.shape, **options)
        return fn.rotate(image, angle=angle, fill_value=0, **options), boxes, shares

    (turned,), (boxes,), (shares,) = outputs(graph)
    sides = np.array(turned.shape[1::-1] * 2)
    np.testing.assert_allclose(boxes[0], lit_box(turned) * sides, atol=1.2)
    np.testing.assert_allclose(shares * sides, boxes, atol=1e-3)


@pytest.mark.parametrize(
    ("mode", "angle", "sides"),
    [("fixed", 30, [20, 30]), ("fixed", 80, [30, 20]), ("halfway", 30, [26.160254, 32.990381])],
)
def test_bbox_rotate_modes(mode, angle, sides):
    options = {"bbox_layout": "xyWH", "bbox_normalized": False, "shape_layout": "CWH"}
    boxes = np.float32([[50, 35, 20, 30]])
    ((got,),) = outputs(
        lambda: fn.bbox_rotate(
            boxes, angle=angle, mode=mode, input_shape=[3, 120, 100], keep_size=True, **options
        )
    )
    np.testing.assert_allclose(got[0], [60 - sides[0] / 2, 50 - sides[1] / 2, *sides], atol=1e-4)


@pytest.mark.parametrize(("threshold", "kept"), [(0, [7, 9]), (0.2, [7, 9]), (0.3, [9]), (1, [9])])
def test_bbox_rotate_drops_boxes_with_their_labels(threshold, kept):
    boxes = np.float32([[-0.3, 0, 0.1, 0.5], BOXES[1]])
    options = {"angle": 0, "input_shape": [9, 9], "remove_threshold": threshold}
    (got,), (labels,) = outputs(lambda: tuple(fn.bbox_rotate(boxes, LABELS, **options)))
    assert labels.tolist() == kept
    np.testing.assert_allclose(got, boxes.clip(0, 1)[-len(kept) :], atol=1e-6)


def encoded(boxes, labels, anchors, criteria):
    """For each anchor: whether it has a box, its centre and size, and its label."""

    def last_best(values, axis):
        return values.shape[axis] - 1 - np.flip(values, axis).argmax(axis)

    matched, chosen, classes = np.zeros(len(anchors), bool), anchors, np.zeros(len(anchors))
    if len(boxes):
        overlaps = iou(boxes[:, None], anchors[None])
        overlaps[np.arange(len(boxes)), last_best(overlaps, 1)] = 2
        matched, best = overlaps.max(0) > criteria, last_best(overlaps, 0)
        chosen, classes = np.where(matched[:, None], boxes[best], anchors), matched * labels[best]
    centred = np.hstack([(chosen[:, :2] + chosen[:, 2:]) / 2, chosen[:, 2:] - chosen[:, :2]])
    return matched, centred, classes.astype(np.int32)


@given(SEEDS, st.sampled_from([1, 5, 600]), st.sampled_from([0, 0.25, 0.5]))
def test_box_encoder_matches_numpy(device, seed, count, criteria):
    rng = np.random.default_rng(seed)
    anchors = random_boxes(rng, count)
    boxes = [random_boxes(rng, n) for n in (rng.integers(1, 40), 0, 1)]
    labels = [rng.integers(1, 99, len(each)) for each in boxes]
    means, stds = np.array([1, 2, 3, 4]), np.array([0.1, 0.1, 0.2, 0.2])

    def graph():
        inputs = source(boxes, device), source(labels, device)
        options = {"anchors": anchors.ravel(), "criteria": criteria}
        relative = {"offset": True, "scale": 300, "means": means, "stds": stds}
        return *fn.box_encoder(*inputs, **options), fn.box_encoder(*inputs, **options, **relative)[
            0
        ]

    own = encoded(anchors[:0], None, anchors, 0)[1]
    for got, classes, offsets, *sample in zip(*outputs(graph, 3), boxes, labels, strict=True):
        matched, expected, expected_classes = encoded(*sample, anchors, criteria)
        assert_same([got, classes], [expected, expected_classes])
        shifts = np.hstack([(expected - own)[:, :2] / own[:, 2:], np.log(expected / own)[:, 2:]])
        np.testing.assert_allclose(offsets, matched[:, None] * (shifts - means) / stds, atol=1e-4)


@given(SEEDS, st.sampled_from([2, 3]), st.sampled_from([None, 0, 0.4]), st.booleans())
def test_random_bbox_crop_keeps_its_promises(seed, dimensions, prune, by_iou):
    rng = np.random.default_rng(seed)
    boxes = random_boxes(rng, rng.integers(1, 4), dimensions)
    labels, needs_all = np.arange(len(boxes)) + 10, not by_iou
    threshold = volume(boxes).max() * 0.9 if by_iou else 0.3
    options = {
        "scaling": [0.3, 1],
        "aspect_ratio": [0.5, 2],
        "thresholds": [threshold],
        "threshold_type": "iou" if by_iou else "overlap",
        "all_boxes_above_threshold": needs_all,
        "bbox_prune_threshold": prune,
        "allow_no_crop": False,
        "output_bbox_indices": True,
        "ltrb": False,
    }
    got = outputs(
        lambda: tuple(fn.random_bbox_crop(with_sizes(boxes), labels, **options)), 8, seed=seed
    )
    for anchor, shape, seen, kept_labels, indices in zip(*got, strict=True):
        window = np.concatenate([anchor, anchor + shape])
        assert (window >= 0).all() and (window <= 1 + 1e-6).all() and (shape >= 0.3).all()
        assert shape.max() / shape.min() <= 2.001
        inside = volume(clipped(boxes, window)) / volume(boxes)
        overlap = iou(boxes, window).max() if by_iou else inside.min()
        assert overlap >= threshold - 1e-6
        centres = (boxes[:, :dimensions] + boxes[:, dimensions:]) / 2
        kept = ((centres >= anchor) & (centres < anchor + shape)).all(1)
        kept = kept if prune is None else (inside > 0) & (inside >= prune)
        assert kept.any() and indices.tolist() == np.flatnonzero(kept).tolist()
        assert kept_labels.tolist() == labels[kept].tolist()
        expected = (clipped(boxes[kept], window) - np.tile(anchor, 2)) / np.tile(shape, 2)
        np.testing.assert_allclose(seen, with_sizes(expected), atol=1e-5)


def crops(boxes, count=300, **options):
    got = outputs(lambda: tuple(fn.random_bbox_crop(boxes, **options)), count)
    return np.array(got[0]), np.array(got[1]), got[2]


def test_no_crop_is_one_choice_among_the_thresholds():
    _, shapes, _ = crops(BOXES[:0], 900, scaling=[0.3, 0.5], thresholds=[0.1, 0.9])
    assert (shapes == 1).all(1).mean() == pytest.approx(1 / 3, abs=0.05)


def test_a_fixed_aspect_ratio_is_one_of_pixels():
    options = {"input_shape": [100, 200], "shape_layout": "HW", "allow_no_crop": False}
    _, shapes, _ = crops(BOXES, scaling=[0.3, 0.5], aspect_ratio=[4, 4], **options)
    np.testing.assert_allclose(shapes[:, 0] * 200, 4 * shapes[:, 1] * 100, rtol=1e-5)
    assert 0.3 <= shapes[:, 0].min() < 0.32 and 0.48 < shapes[:, 0].max() <= 0.5


def test_a_fixed_crop_is_in_pixels_and_may_be_larger_than_the_image():
    anchors, shapes, boxes = crops(BOXES[1:], crop_shape=[8, 13], input_shape=[10, 10])
    assert (shapes == [8, 13]).all()
    assert set(anchors[:, 0]) == {0, 1, 2} and set(anchors[:, 1]) == {-3, -2, -1, 0}
    expected = (BOXES[1] * 10 - np.tile(anchors, 2)) / [8, 13, 8, 13]
    np.testing.assert_allclose(np.concatenate(boxes), expected.clip(0, 1), atol=1e-6)


def test_an_unreachable_threshold_gives_the_best_window():
    options = {"scaling": [0.5, 0.5], "thresholds": [0.9], "allow_no_crop": False}
    anchors, shapes, _ = crops(BOXES[:1], 2, **options)
    for window in np.hstack([anchors, anchors + shapes]):
        assert iou(BOXES[0], window) == pytest.approx(0.06 / 0.25)


def test_random_crop_generator_draws_the_decoders_window():
    image = picture(30, 50)

    def graph():
        anchor, shape = fn.random_crop_generator(source([np.array(image.shape)] * 8), seed=4)
        cut = fn.slice(image, start=anchor, shape=shape, axes=[0, 1])
        return anchor, shape, fn.resize(cut, size=9), fn.random_resized_crop(image, size=9, seed=4)

    anchors, shapes, resized, expected = outputs(graph, 8)
    assert anchors[0].dtype == np.int32 and len({tuple(shape) for shape in shapes}) > 4
    assert_same(resized, expected)


@pytest.mark.parametrize(
    ("options", "starts"),
    [
        ({"roi_shape": [2]}, {-1, 0, 1}),
        ({"roi_shape": [2], "in_shape": [9]}, {0, 1}),
        ({"roi_end": [3], "in_shape": [4]}, {0}),
        ({"roi_end": [7]}, {1, 2, 3}),
    ],
)
def test_roi_random_crop_draws_every_allowed_start(options, starts):
    (got,) = outputs(lambda: fn.roi_random_crop(crop_shape=[4], roi_start=[1], **options), 60)
    assert got[0].dtype == np.int64 and set(np.ravel(got)) == starts


@pytest.mark.parametrize(
    ("graph", "message"),
    [
        (lambda: fn.bb_flip(BOXES[:, :2]), "boxes of 4 numbers"),
        (lambda: fn.bbox_paste(BOXES, ratio=2, paste_x=2), "`paste_x` between 0 and 1"),
        (
            lambda: fn.bbox_rotate(BOXES, LABELS[:1], angle=0, input_shape=[5, 5])[0],
            "each of 2 boxes",
        ),
        (lambda: fn.bbox_rotate(BOXES, angle=0, input_shape=[5]), "positive extents"),
        (lambda: fn.box_encoder(BOXES, LABELS[:1], anchors=[0, 0, 1, 1])[0], "each of 2 boxes"),
        (lambda: fn.box_encoder(BOXES, LABELS, anchors=[0, 0, 1])[0], "4 finite numbers"),
        (lambda: fn.random_bbox_crop(BOXES * 100)[0], "between 0 and 1, got box 0"),
        (lambda: fn.random_bbox_crop(BOXES, bbox_layout="xyXH")[0], "letters of xyXY"),
        (lambda: fn.random_bbox_crop(BOXES, crop_shape=[2, 2])[0], "`input_shape` with"),
        (
            lambda: fn.random_bbox_crop(BOXES, aspect_ratio=[2, 3], allow_no_crop=False)[0],
            "none in 100000 attempts",
        ),
        (lambda: fn.random_crop_generator([5])[0], "a height and a width"),
        (lambda: fn.roi_random_crop(BOXES[0], crop_shape=5, roi_start=0, roi_end=1), "fit shape"),
        (lambda: fn.roi_random_crop(crop_shape=[5, 5], roi_start=0, roi_end=1), "2 axes"),
    ],
)
def test_refusals(graph, message):
    with pytest.raises(FeedlineError, match=message):
        outputs(graph)
