# Written by `make reference`. Change the operators, not this file.
# fmt: off
# ruff: noqa

import typing as _typing
from feedline import _argument_types as _t

def autocontrast(
    input: _typing.Any, /, *, device: _t.Str | None = None, name: _t.Str | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Stretches each channel to 0..255, exactly as Pillow's `ImageOps.autocontrast`.

    `fn.enhance.autocontrast` describes the arguments.
    """

def brightness(
    input: _typing.Any, /, *, factor: _t.Float | _t.Each, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Blends with black, exactly as Pillow's `ImageEnhance.Brightness`.

    `fn.enhance.brightness` describes the arguments.
    """

def contrast(
    input: _typing.Any, /, *, factor: _t.Float | _t.Each, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Blends with the mean luma, exactly as Pillow's `ImageEnhance.Contrast`.

    `fn.enhance.contrast` describes the arguments.
    """

def equalize(
    input: _typing.Any, /, *, device: _t.Str | None = None, name: _t.Str | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Flattens each channel's histogram, exactly as Pillow's `ImageOps.equalize`.

    `fn.enhance.equalize` describes the arguments.
    """

def grayscale(
    input: _typing.Any, /, *, channels: _t.Int | None = 1, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Gives the luma, exactly as Pillow's mode L.

    `fn.enhance.grayscale` describes the arguments.
    """

def hue(
    input: _typing.Any, /, *, factor: _t.Float | _t.Each, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Turns the hue, exactly as torchvision's `adjust_hue` on a Pillow image.

    `fn.enhance.hue` describes the arguments.
    """

def invert(
    input: _typing.Any, /, *, device: _t.Str | None = None, name: _t.Str | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Subtracts each level from 255.

    `fn.enhance.invert` describes the arguments.
    """

def posterize(
    input: _typing.Any, /, *, bits: _t.Int | _t.Each, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Clears the low bits of each level.

    `fn.enhance.posterize` describes the arguments.
    """

def saturation(
    input: _typing.Any, /, *, factor: _t.Float | _t.Each, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Blends with the grey image, exactly as Pillow's `ImageEnhance.Color`.

    `fn.enhance.saturation` describes the arguments.
    """

def sharpness(
    input: _typing.Any, /, *, factor: _t.Float | _t.Each, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Blends with a smoothed image, exactly as Pillow's `ImageEnhance.Sharpness`.

    `fn.enhance.sharpness` describes the arguments.
    """

def solarize(
    input: _typing.Any, /, *, threshold: _t.Float | _t.Each, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Inverts the bright levels.

    `fn.enhance.solarize` describes the arguments.
    """

def solarize_add(
    input: _typing.Any, /, *, addend: _t.Int | _t.Each,
    threshold: _t.Float | _t.Each | None = 128.0, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Adds to the dark levels.

    `fn.enhance.solarize_add` describes the arguments.
    """
