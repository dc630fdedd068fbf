# Written by `make reference`. Change the operators, not this file.
# fmt: off
# ruff: noqa

import typing as _typing
from feedline import _argument_types as _t
from feedline._operator_classes import Operator as _Operator
from feedline.data_node import DataNode as _DataNode

class Autocontrast(_Operator):
    """Stretches each channel to 0..255, exactly as Pillow's `ImageOps.autocontrast`.

    `fn.enhance.autocontrast` describes the arguments.
    """
    def __init__(
        self, *, device: _t.Str | None = None, name: _t.Str | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, device: _t.Str | None = None, name: _t.Str | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class Brightness(_Operator):
    """Blends with black, exactly as Pillow's `ImageEnhance.Brightness`.

    `fn.enhance.brightness` describes the arguments.
    """
    def __init__(
        self, *, factor: _t.Float | _DataNode | None = ..., device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, factor: _t.Float | _DataNode | None = ...,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class Contrast(_Operator):
    """Blends with the mean luma, exactly as Pillow's `ImageEnhance.Contrast`.

    `fn.enhance.contrast` describes the arguments.
    """
    def __init__(
        self, *, factor: _t.Float | _DataNode | None = ..., device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, factor: _t.Float | _DataNode | None = ...,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class Equalize(_Operator):
    """Flattens each channel's histogram, exactly as Pillow's `ImageOps.equalize`.

    `fn.enhance.equalize` describes the arguments.
    """
    def __init__(
        self, *, device: _t.Str | None = None, name: _t.Str | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, device: _t.Str | None = None, name: _t.Str | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class Grayscale(_Operator):
    """Gives the luma, exactly as Pillow's mode L.

    `fn.enhance.grayscale` describes the arguments.
    """
    def __init__(
        self, *, channels: _t.Int | None = 1, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, channels: _t.Int | None = 1, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class Hue(_Operator):
    """Turns the hue, exactly as torchvision's `adjust_hue` on a Pillow image.

    `fn.enhance.hue` describes the arguments.
    """
    def __init__(
        self, *, factor: _t.Float | _DataNode | None = ..., device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, factor: _t.Float | _DataNode | None = ...,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class Invert(_Operator):
    """Subtracts each level from 255.

    `fn.enhance.invert` describes the arguments.
    """
    def __init__(
        self, *, device: _t.Str | None = None, name: _t.Str | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, device: _t.Str | None = None, name: _t.Str | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class Posterize(_Operator):
    """Clears the low bits of each level.

    `fn.enhance.posterize` describes the arguments.
    """
    def __init__(
        self, *, bits: _t.Int | _DataNode | None = ..., device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, bits: _t.Int | _DataNode | None = ...,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class Saturation(_Operator):
    """Blends with the grey image, exactly as Pillow's `ImageEnhance.Color`.

    `fn.enhance.saturation` describes the arguments.
    """
    def __init__(
        self, *, factor: _t.Float | _DataNode | None = ..., device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, factor: _t.Float | _DataNode | None = ...,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class Sharpness(_Operator):
    """Blends with a smoothed image, exactly as Pillow's `ImageEnhance.Sharpness`.

    `fn.enhance.sharpness` describes the arguments.
    """
    def __init__(
        self, *, factor: _t.Float | _DataNode | None = ..., device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, factor: _t.Float | _DataNode | None = ...,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class Solarize(_Operator):
    """Inverts the bright levels.

    `fn.enhance.solarize` describes the arguments.
    """
    def __init__(
        self, *, threshold: _t.Float | _DataNode | None = ..., device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, threshold: _t.Float | _DataNode | None = ...,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class SolarizeAdd(_Operator):
    """Adds to the dark levels.

    `fn.enhance.solarize_add` describes the arguments.
    """
    def __init__(
        self, *, addend: _t.Int | _DataNode | None = ...,
        threshold: _t.Float | _DataNode | None = 128.0, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, addend: _t.Int | _DataNode | None = ...,
        threshold: _t.Float | _DataNode | None = 128.0, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...
