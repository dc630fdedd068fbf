# Written by `make reference`. Change the operators, not this file.
# fmt: off
# ruff: noqa

import typing as _typing
from feedline import _argument_types as _t
from feedline.data_node import DataNode as _DataNode

def autocontrast(
    input: _typing.Any, /, *, device: _t.Str | None = None, name: _t.Str | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Stretches each channel to 0..255, exactly as Pillow's `ImageOps.autocontrast`.

    Takes uint8 images that are grey or RGB. Each frame is stretched on its own.
    """

def brightness(
    input: _typing.Any, /, *, factor: _t.Float | _DataNode, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Blends with black, exactly as Pillow's `ImageEnhance.Brightness`.

    Takes uint8 images that are grey or RGB.

    Args:
        factor: 0 gives black, and 1 changes nothing. May vary for each sample.
    """

def contrast(
    input: _typing.Any, /, *, factor: _t.Float | _DataNode, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Blends with the mean luma, exactly as Pillow's `ImageEnhance.Contrast`.

    Takes uint8 images that are grey or RGB. Each frame has its own mean.

    Args:
        factor: 0 gives flat grey, and 1 changes nothing. May vary for each sample.
    """

def equalize(
    input: _typing.Any, /, *, device: _t.Str | None = None, name: _t.Str | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Flattens each channel's histogram, exactly as Pillow's `ImageOps.equalize`.

    Takes uint8 images that are grey or RGB. Each frame has its own histograms.
    """

def grayscale(
    input: _typing.Any, /, *, channels: _t.Int | None = 1, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Gives the luma, exactly as Pillow's mode L.

    Takes uint8 images that are grey or RGB.

    Args:
        channels: The output's channels: 1, or 3 that are equal.
    """

def hue(
    input: _typing.Any, /, *, factor: _t.Float | _DataNode, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Turns the hue, exactly as torchvision's `adjust_hue` on a Pillow image.

    Takes uint8 images that are grey or RGB.

    Args:
        factor: The share of a turn, from -0.5 to 0.5. May vary for each sample.
    """

def invert(
    input: _typing.Any, /, *, device: _t.Str | None = None, name: _t.Str | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Subtracts each level from 255.

    Takes uint8 images that are grey or RGB.
    """

def posterize(
    input: _typing.Any, /, *, bits: _t.Int | _DataNode, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Clears the low bits of each level.

    Takes uint8 images that are grey or RGB.

    Args:
        bits: How many of the high bits to keep, from 0 to 8. May vary for each sample.
    """

def saturation(
    input: _typing.Any, /, *, factor: _t.Float | _DataNode, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Blends with the grey image, exactly as Pillow's `ImageEnhance.Color`.

    Takes uint8 images that are grey or RGB.

    Args:
        factor: 0 gives grey, and 1 changes nothing. May vary for each sample.
    """

def sharpness(
    input: _typing.Any, /, *, factor: _t.Float | _DataNode, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Blends with a smoothed image, exactly as Pillow's `ImageEnhance.Sharpness`.

    Takes uint8 images that are grey or RGB. Each slice of a volume is an image.

    Args:
        factor: 0 smooths, 1 changes nothing, 2 sharpens. May vary for each sample.
    """

def solarize(
    input: _typing.Any, /, *, threshold: _t.Float | _DataNode, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Inverts the bright levels.

    Takes uint8 images that are grey or RGB.

    Args:
        threshold: Levels from this up are inverted. May vary for each sample.
    """

def solarize_add(
    input: _typing.Any, /, *, addend: _t.Int | _DataNode,
    threshold: _t.Float | _DataNode | None = 128.0, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Adds to the dark levels.

    Takes uint8 images that are grey or RGB.

    Args:
        addend: What to add. Sums are kept within 0..255. May vary for each sample.
        threshold: Levels from this up stay as they are. May vary for each sample.
    """
