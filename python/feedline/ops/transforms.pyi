# Written by `make reference`. Change the operators, not this file.
# fmt: off
# ruff: noqa

import typing as _typing
from feedline import _argument_types as _t
from feedline._operator_classes import Operator as _Operator
from feedline.data_node import DataNode as _DataNode

class Combine(_Operator):
    """Joins affine transforms into one that applies them in order.

    `fn.transforms.combine` describes the arguments.
    """
    def __init__(
        self, *, reverse_order: _t.Bool | None = False, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, reverse_order: _t.Bool | None = False,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class Crop(_Operator):
    """Makes a transform that maps one box onto another.

    `fn.transforms.crop` describes the arguments.
    """
    def __init__(
        self, *, reverse_order: _t.Bool | None = False,
        from_start: _t.Floats | _DataNode | None = [0.0],
        from_end: _t.Floats | _DataNode | None = [1.0],
        to_start: _t.Floats | _DataNode | None = [0.0],
        to_end: _t.Floats | _DataNode | None = [1.0], absolute: _t.Bool | None = False,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, reverse_order: _t.Bool | None = False,
        from_start: _t.Floats | _DataNode | None = [0.0],
        from_end: _t.Floats | _DataNode | None = [1.0],
        to_start: _t.Floats | _DataNode | None = [0.0],
        to_end: _t.Floats | _DataNode | None = [1.0], absolute: _t.Bool | None = False,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class Rotation(_Operator):
    """Makes a transform that rotates.

    `fn.transforms.rotation` describes the arguments.
    """
    def __init__(
        self, *, reverse_order: _t.Bool | None = False, angle: _t.Float | _DataNode | None = ...,
        axis: _t.Floats | _DataNode | None = None, center: _t.Floats | _DataNode | None = None,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, reverse_order: _t.Bool | None = False,
        angle: _t.Float | _DataNode | None = ..., axis: _t.Floats | _DataNode | None = None,
        center: _t.Floats | _DataNode | None = None, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class Scale(_Operator):
    """Makes a transform that scales.

    `fn.transforms.scale` describes the arguments.
    """
    def __init__(
        self, *, reverse_order: _t.Bool | None = False, scale: _t.Floats | _DataNode | None = ...,
        center: _t.Floats | _DataNode | None = None, ndim: _t.Int | None = None,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, reverse_order: _t.Bool | None = False,
        scale: _t.Floats | _DataNode | None = ..., center: _t.Floats | _DataNode | None = None,
        ndim: _t.Int | None = None, device: _t.Str | None = None, name: _t.Str | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class Shear(_Operator):
    """Makes a transform that shears.

    `fn.transforms.shear` describes the arguments.
    """
    def __init__(
        self, *, reverse_order: _t.Bool | None = False, shear: _t.Floats | _DataNode | None = None,
        angles: _t.Floats | _DataNode | None = None, center: _t.Floats | _DataNode | None = None,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, reverse_order: _t.Bool | None = False,
        shear: _t.Floats | _DataNode | None = None, angles: _t.Floats | _DataNode | None = None,
        center: _t.Floats | _DataNode | None = None, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class Translation(_Operator):
    """Makes a transform that shifts.

    `fn.transforms.translation` describes the arguments.
    """
    def __init__(
        self, *, reverse_order: _t.Bool | None = False, offset: _t.Floats | _DataNode | None = ...,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, reverse_order: _t.Bool | None = False,
        offset: _t.Floats | _DataNode | None = ..., device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...
