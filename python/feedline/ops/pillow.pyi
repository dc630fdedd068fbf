# Written by `make reference`. Change the operators, not this file.
# fmt: off
# ruff: noqa

import typing as _typing
from feedline import _argument_types as _t
from feedline import types as _types
from feedline._operator_classes import Operator as _Operator
from feedline.data_node import DataNode as _DataNode

class Affine(_Operator):
    """Gives the bytes of Pillow's `Image.transform` with AFFINE.

    `fn.pillow.affine` describes the arguments.
    """
    def __init__(
        self, *, interp_type: _types.DALIInterpType | None = _types.INTERP_NN,
        fill_value: _t.Ints | None = [0], matrix: _t.Floats | _DataNode | None = ...,
        inverse_map: _t.Bool | None = True, size: _t.Floats | _DataNode | None = None,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, interp_type: _types.DALIInterpType | None = _types.INTERP_NN,
        fill_value: _t.Ints | None = [0], matrix: _t.Floats | _DataNode | None = ...,
        inverse_map: _t.Bool | None = True, size: _t.Floats | _DataNode | None = None,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class Rotate(_Operator):
    """Gives the bytes of Pillow's `Image.rotate`.

    `fn.pillow.rotate` describes the arguments.
    """
    def __init__(
        self, *, interp_type: _types.DALIInterpType | None = _types.INTERP_NN,
        fill_value: _t.Ints | None = [0], angle: _t.Float | _DataNode | None = ...,
        expand: _t.Bool | None = False, center: _t.Floats | _DataNode | None = None,
        translate: _t.Floats | _DataNode | None = None, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, interp_type: _types.DALIInterpType | None = _types.INTERP_NN,
        fill_value: _t.Ints | None = [0], angle: _t.Float | _DataNode | None = ...,
        expand: _t.Bool | None = False, center: _t.Floats | _DataNode | None = None,
        translate: _t.Floats | _DataNode | None = None, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...
