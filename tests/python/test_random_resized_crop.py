import numpy as np
import pytest
from PIL import Image

from feedline import ArgumentError, DataError, fn, types
from support import apply, assert_same, picture


def crop(batch, device, layout="HWC", **arguments):
    return apply(lambda x: fn.random_resized_crop(x, **arguments), batch, device, layout)


def drawn_boxes(shapes, device, **arguments):
    """The (left, top, right, bottom) of each crop, read from images of coordinates."""
    grids = [np.indices(shape, np.uint8) for shape in shapes]
    side = max(map(max, shapes))
    crops = crop(grids, device, "CHW", size=side, interp_type=types.INTERP_NN, **arguments)
    return [(int(x.min()), int(y.min()), int(x.max()) + 1, int(y.max()) + 1) for y, x in crops]


@pytest.mark.parametrize(
    ("interp_type", "resample"),
    [
        (types.INTERP_NN, Image.NEAREST),
        (types.INTERP_LINEAR, Image.BILINEAR),
        (types.INTERP_CUBIC, Image.BICUBIC),
        (types.INTERP_LANCZOS3, Image.LANCZOS),
    ],
)
def test_crops_and_then_resizes_as_pillow_does(device, interp_type, resample):
    shapes = [(200, 250), (90, 60), (1, 1), (240, 7), (33, 200), (64, 64)]
    images = [picture(*shape, seed) for seed, shape in enumerate(shapes)]
    expected = [
        np.array(Image.fromarray(image).crop(box).resize((56, 48), resample))
        for image, box in zip(images, drawn_boxes(shapes, device, seed=3), strict=True)
    ]
    assert_same(crop(images, device, size=[48, 56], interp_type=interp_type, seed=3), expected)


def test_float_output_sees_nothing_outside_the_crop(device):
    images = [picture(40, 50, seed)[..., 0].copy() for seed in range(6)]
    got = crop(images, device, "HW", size=[9, 60], dtype=types.FLOAT, seed=4)
    boxes = drawn_boxes([(40, 50)] * 6, device, seed=4)
    for sample, image, box in zip(got, images, boxes, strict=True):
        expected = Image.fromarray(image).convert("F").crop(box).resize((60, 9), Image.BILINEAR)
        np.testing.assert_allclose(sample, expected, atol=1e-3)


@pytest.mark.parametrize("dtype", [np.uint8, np.float32])
@pytest.mark.parametrize("layout", ["FHWC", "FCHW", "CFHW"])
def test_frames_share_one_crop(device, layout, dtype):
    frames = np.stack([picture(30, 40, seed) for seed in range(3)]).astype(dtype)
    order = ["FHWC".index(letter) for letter in layout]
    expected = np.stack([crop([frame], device, size=12, seed=5)[0] for frame in frames])
    got = crop([frames.transpose(order).copy()], device, layout, size=12, seed=5)
    assert_same(got, [expected.transpose(order)])


@pytest.mark.parametrize(
    ("shape", "area", "ratio"),
    [
        ((48, 64), (0.08, 1), (3 / 4, 4 / 3)),
        ((64, 30), (0.5, 0.9), (0.5, 3)),
        ((8, 64), (0.9, 1), (3 / 4, 4 / 3)),  # No draw fits, which leaves the central crop.
    ],
)
def test_draws_from_torchvisions_distribution(device, shape, area, ratio):
    torch = pytest.importorskip("torch")
    draw = pytest.importorskip("torchvision.transforms").RandomResizedCrop.get_params
    count = 2000
    torch.manual_seed(0)
    image = torch.empty(1, *shape)
    expected = np.array([draw(image, area, ratio) for _ in range(count)])
    left, top, right, bottom = np.transpose(
        drawn_boxes([shape] * count, device, random_area=area, random_aspect_ratio=ratio)
    )
    for ours, theirs in zip([top, left, bottom - top, right - left], expected.T, strict=True):
        below = [(values[:, None] <= np.arange(65)).mean(axis=0) for values in (ours, theirs)]
        # The Kolmogorov-Smirnov bound for two samples, at a level of 0.001.
        assert np.abs(below[0] - below[1]).max() < 1.95 * np.sqrt(2 / count)


def test_the_seed_decides_the_crops_on_every_device(device):
    shapes = [(50, 60)] * 8
    boxes = drawn_boxes(shapes, device, seed=1)
    assert len(set(boxes)) == len(shapes)
    assert boxes == drawn_boxes(shapes, "cpu", seed=1)
    assert boxes != drawn_boxes(shapes, device, seed=2)


@pytest.mark.parametrize(
    ("shape", "layout", "arguments", "message"),
    [
        ((8, 8, 3), "HWC", {"size": [1, 2, 3]}, "`size` to have 1 or 2 values, got 3"),
        ((8, 8, 3), "HWC", {"size": -4}, "`size` from 0.* got -4"),
        ((8, 8, 3), "HWC", {"size": 4, "random_area": [0.9, 0.1]}, "`random_area`"),
        ((2, 8, 8, 3), "DHWC", {"size": 4}, 'got layout "DHWC"'),
        ((0, 8, 3), "HWC", {"size": 4}, r"an image with pixels, got shape \(0, 8, 3\)"),
    ],
)
def test_faults_are_named(device, shape, layout, arguments, message):
    with pytest.raises((ArgumentError, DataError), match=message):
        crop([np.zeros(shape, np.uint8)], device, layout, **arguments)
