# Written by `make reference`. Change the operators, not this file.
# fmt: off
# ruff: noqa

import typing as _typing
from feedline import _argument_types as _t
from feedline import types as _types
from feedline._operator_classes import Operator as _Operator
from feedline.data_node import DataNode as _DataNode

class Beta(_Operator):
    """Draws numbers from a beta distribution.

    `fn.random.beta` describes the arguments.
    """
    def __init__(
        self, *, shape: _t.Ints | _DataNode | None = None, dtype: _t.DType | None = _types.FLOAT,
        alpha: _t.Float | _DataNode | None = 1.0, beta: _t.Float | _DataNode | None = 1.0,
        device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, shape: _t.Ints | _DataNode | None = None,
        dtype: _t.DType | None = _types.FLOAT, alpha: _t.Float | _DataNode | None = 1.0,
        beta: _t.Float | _DataNode | None = 1.0, device: _t.Str | None = None,
        name: _t.Str | None = None, seed: _t.Int | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class Choice(_Operator):
    """Draws items of the first input, with replacement.

    `fn.random.choice` describes the arguments.
    """
    def __init__(
        self, *, p: _t.Floats | _DataNode | None = None, shape: _t.Ints | _DataNode | None = None,
        device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, p: _t.Floats | _DataNode | None = None,
        shape: _t.Ints | _DataNode | None = None, device: _t.Str | None = None,
        name: _t.Str | None = None, seed: _t.Int | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class CoinFlip(_Operator):
    """Draws ones and zeros.

    `fn.random.coin_flip` describes the arguments.
    """
    def __init__(
        self, *, shape: _t.Ints | _DataNode | None = None, dtype: _t.DType | None = _types.INT32,
        probability: _t.Float | _DataNode | None = 0.5, device: _t.Str | None = None,
        name: _t.Str | None = None, seed: _t.Int | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, shape: _t.Ints | _DataNode | None = None,
        dtype: _t.DType | None = _types.INT32, probability: _t.Float | _DataNode | None = 0.5,
        device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class Normal(_Operator):
    """Draws numbers from a normal distribution.

    `fn.random.normal` describes the arguments.
    """
    def __init__(
        self, *, shape: _t.Ints | _DataNode | None = None, dtype: _t.DType | None = _types.FLOAT,
        mean: _t.Float | _DataNode | None = 0.0, stddev: _t.Float | _DataNode | None = 1.0,
        device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, shape: _t.Ints | _DataNode | None = None,
        dtype: _t.DType | None = _types.FLOAT, mean: _t.Float | _DataNode | None = 0.0,
        stddev: _t.Float | _DataNode | None = 1.0, device: _t.Str | None = None,
        name: _t.Str | None = None, seed: _t.Int | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class Uniform(_Operator):
    """Draws numbers evenly from an interval, or from a list.

    `fn.random.uniform` describes the arguments.
    """
    def __init__(
        self, *, shape: _t.Ints | _DataNode | None = None, dtype: _t.DType | None = _types.FLOAT,
        range: _t.Floats | _DataNode | None = [-1.0, 1.0],
        values: _t.Floats | _DataNode | None = None, device: _t.Str | None = None,
        name: _t.Str | None = None, seed: _t.Int | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, shape: _t.Ints | _DataNode | None = None,
        dtype: _t.DType | None = _types.FLOAT, range: _t.Floats | _DataNode | None = [-1.0, 1.0],
        values: _t.Floats | _DataNode | None = None, device: _t.Str | None = None,
        name: _t.Str | None = None, seed: _t.Int | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...
