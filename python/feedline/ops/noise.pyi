# Written by `make reference`. Change the operators, not this file.
# fmt: off
# ruff: noqa

import typing as _typing
from feedline import _argument_types as _t
from feedline._operator_classes import Operator as _Operator
from feedline.data_node import DataNode as _DataNode

class Gaussian(_Operator):
    """Adds a draw from a normal distribution to each element. Integers are rounded,
    and stay within their type.

    `fn.noise.gaussian` describes the arguments.
    """
    def __init__(
        self, *, mean: _t.Float | _DataNode | None = 0.0,
        stddev: _t.Float | _DataNode | None = 1.0, device: _t.Str | None = None,
        name: _t.Str | None = None, seed: _t.Int | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, mean: _t.Float | _DataNode | None = 0.0,
        stddev: _t.Float | _DataNode | None = 1.0, device: _t.Str | None = None,
        name: _t.Str | None = None, seed: _t.Int | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class SaltAndPepper(_Operator):
    """Replaces random pixels with one of two values.

    `fn.noise.salt_and_pepper` describes the arguments.
    """
    def __init__(
        self, *, prob: _t.Float | _DataNode | None = 0.05,
        salt_vs_pepper: _t.Float | _DataNode | None = 0.5,
        salt_val: _t.Float | _DataNode | None = None,
        pepper_val: _t.Float | _DataNode | None = None, per_channel: _t.Bool | None = False,
        device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, prob: _t.Float | _DataNode | None = 0.05,
        salt_vs_pepper: _t.Float | _DataNode | None = 0.5,
        salt_val: _t.Float | _DataNode | None = None,
        pepper_val: _t.Float | _DataNode | None = None, per_channel: _t.Bool | None = False,
        device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class Shot(_Operator):
    """Imitates a sensor that counts photons.

    `fn.noise.shot` describes the arguments.
    """
    def __init__(
        self, *, factor: _t.Float | _DataNode | None = 12.0, device: _t.Str | None = None,
        name: _t.Str | None = None, seed: _t.Int | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, factor: _t.Float | _DataNode | None = 12.0,
        device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...
