"""`fn.enhance` gives the bytes that Pillow does, called as torchvision calls it."""

import numpy as np
import pytest
from PIL import Image, ImageEnhance, ImageOps

import feedline
from feedline import fn
from support import apply, assert_same, picture, pipeline, source


def turn_hue(image, factor):
    if image.mode == "L":
        return image
    hue, *rest = image.convert("HSV").split()
    turned = hue.point(lambda level: (level + int(factor * 255)) % 256)
    return Image.merge("HSV", (turned, *rest)).convert("RGB")


def solarize_add(image, addend):
    return image.point(lambda level: min(max(level + addend, 0), 255) if level < 128 else level)


FACTORS = np.float32([0, 0.1, 0.5, 0.73, 1, 1.27, 1.9, 7, -0.4])
# For each operator: its argument, values for that, and the reference.
OPERATORS = {
    "brightness": ("factor", FACTORS, lambda x, f: ImageEnhance.Brightness(x).enhance(f)),
    "contrast": ("factor", FACTORS, lambda x, f: ImageEnhance.Contrast(x).enhance(f)),
    "saturation": ("factor", FACTORS, lambda x, f: ImageEnhance.Color(x).enhance(f)),
    "sharpness": ("factor", FACTORS, lambda x, f: ImageEnhance.Sharpness(x).enhance(f)),
    "hue": ("factor", np.float32([-0.5, -0.2, -0.003, 0, 0.1, 0.4, 0.5]), turn_hue),
    "posterize": ("bits", np.arange(9), ImageOps.posterize),
    "solarize": ("threshold", np.float32([-1, 0, 76.5, 128, 255, 256, 300]), ImageOps.solarize),
    "solarize_add": ("addend", np.int32([0, 30, 110, 200, -50, 999]), solarize_add),
    "invert": (None, FACTORS, lambda x, _: ImageOps.invert(x)),
    "autocontrast": (None, FACTORS, lambda x, _: ImageOps.autocontrast(x)),
    "equalize": (None, FACTORS, lambda x, _: ImageOps.equalize(x)),
    "grayscale": (None, FACTORS, lambda x, _: x.convert("L")),
}


def expected(name, pixels, value):
    image = Image.fromarray(pixels[..., 0] if pixels.shape[2] == 1 else pixels)
    return np.atleast_3d(OPERATORS[name][2](image, value.item()))


def run(name, batch, values, device, layout=None, value_layout=None):
    argument = OPERATORS[name][0]

    def operator(x):
        given = {argument: source(list(values), layout=value_layout)} if argument else {}
        return getattr(fn.enhance, name)(x, **given)

    return apply(operator, batch, device, layout)


def varied_pictures():
    sizes = [(1, 1), (2, 9), (9, 2), (3, 3), (5, 7), (16, 16), (31, 47), (64, 50), (151, 203)]
    pictures = [picture(*size, seed) for seed, size in enumerate(sizes)]
    dull = [pixels // (2 + i) + 9 * i for i, pixels in enumerate(pictures)]
    noise = np.random.default_rng(0).integers(0, 256, (40, 41, 3), np.uint8)
    return [*pictures, *dull, noise, noise & 128, np.full((20, 20, 3), 77, np.uint8)]


@pytest.mark.parametrize("name", OPERATORS)
def test_equals_pillow_in_a_batch_of_grey_and_rgb(name, device):
    batch = [x[..., :channels].copy() for x in varied_pictures() for channels in (3, 1, 3)]
    values = np.random.default_rng(1).choice(OPERATORS[name][1], len(batch))
    want = [expected(name, *pair) for pair in zip(batch, values, strict=True)]
    assert_same(run(name, batch, values, device), want)


@pytest.mark.parametrize("layout", ["FHWC", "FCHW", "CFHW"])
@pytest.mark.parametrize("name", OPERATORS)
def test_each_frame_is_an_image(name, layout, device):
    clip = np.stack([picture(23, 29, seed) // (1 + seed) for seed in range(3)])
    values = OPERATORS[name][1][1:4]
    want = np.stack([expected(name, *pair) for pair in zip(clip, values, strict=True)])
    order = ["FHWC".index(axis) for axis in layout]
    got = run(name, [clip.transpose(order).copy()], [values], device, layout, "F")
    assert_same(got, [want.transpose(order)])


def test_hue_of_every_colour(device):
    colours = np.arange(1 << 24, dtype="<u4").view(np.uint8).reshape(4096, 4096, 4)[..., :3].copy()
    got = apply(lambda x: fn.enhance.hue(x, factor=0.2), [colours], device, prefetch_queue_depth=1)
    assert np.array_equal(got[0], turn_hue(Image.fromarray(colours), 0.2))


def test_autocontrast_of_every_range(device):
    ranges = [(low, high) for low in range(0, 256, 5) for high in range(low, 256)]
    clip = np.stack([np.arange(256).clip(*ends) for ends in ranges]).astype(np.uint8)
    clip = clip.reshape(-1, 16, 16)
    want = np.stack([ImageOps.autocontrast(Image.fromarray(frame)) for frame in clip])
    assert_same(apply(fn.enhance.autocontrast, [clip], device, "FHW"), [want])


def test_grayscale_can_keep_three_channels(device):
    rgb = picture(20, 30)
    gray = np.array(Image.fromarray(rgb).convert("L"))
    for batch in [rgb], [gray], [gray[..., None]]:
        got = apply(lambda x: fn.enhance.grayscale(x, channels=3), batch, device)
        assert_same(got, [np.dstack([gray] * 3)])


@pytest.mark.parametrize("layout", ["", "HWC"])
@pytest.mark.parametrize("name", ["invert", "equalize"])
def test_the_layout_is_kept(name, layout):
    pipe = pipeline(lambda: getattr(fn.enhance, name)(source([picture(4, 4)], layout=layout)), 1)
    assert pipe.run()[0].layout() == layout


@pytest.mark.parametrize(
    ("operator", "pixels", "message"),
    [
        (fn.enhance.invert, np.zeros((2, 2, 3), np.float32), "expected uint8, got float32"),
        (fn.enhance.equalize, np.zeros((2, 2, 4), np.uint8), "1 or 3 channels, got 4"),
        (fn.enhance.invert, np.zeros(4, np.uint8), "2 to 5 axes"),
        (lambda x: fn.enhance.hue(x, factor=0.6), picture(2, 2), "-0.5 to 0.5, got 0.6"),
        (lambda x: fn.enhance.posterize(x, bits=9), picture(2, 2), "0 to 8, got 9"),
        (lambda x: fn.enhance.grayscale(x, channels=2), picture(2, 2), "1 or 3, got 2"),
    ],
)
def test_refusals(operator, pixels, message):
    with pytest.raises(feedline.ArgumentError, match=message):
        apply(operator, [pixels])
