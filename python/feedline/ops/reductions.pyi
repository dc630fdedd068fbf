# Written by `make reference`. Change the operators, not this file.
# fmt: off
# ruff: noqa

import typing as _typing
from feedline import _argument_types as _t
from feedline._operator_classes import Operator as _Operator

class Max(_Operator):
    """The largest element along some axes, leaving out NaN. With no elements, the
    type's lowest value.

    `fn.reductions.max` describes the arguments.
    """
    def __init__(
        self, *, axes: _t.Ints | None = None, axis_names: _t.Str | None = None,
        keep_dims: _t.Bool | None = False, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, axes: _t.Ints | None = None, axis_names: _t.Str | None = None,
        keep_dims: _t.Bool | None = False, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class Mean(_Operator):
    """The mean along some axes.

    `fn.reductions.mean` describes the arguments.
    """
    def __init__(
        self, *, axes: _t.Ints | None = None, axis_names: _t.Str | None = None,
        keep_dims: _t.Bool | None = False, dtype: _t.DType | None = None,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, axes: _t.Ints | None = None, axis_names: _t.Str | None = None,
        keep_dims: _t.Bool | None = False, dtype: _t.DType | None = None,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class MeanSquare(_Operator):
    """The mean of the squares along some axes.

    `fn.reductions.mean_square` describes the arguments.
    """
    def __init__(
        self, *, axes: _t.Ints | None = None, axis_names: _t.Str | None = None,
        keep_dims: _t.Bool | None = False, dtype: _t.DType | None = None,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, axes: _t.Ints | None = None, axis_names: _t.Str | None = None,
        keep_dims: _t.Bool | None = False, dtype: _t.DType | None = None,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class Min(_Operator):
    """The smallest element along some axes, leaving out NaN. With no elements, the
    type's largest value.

    `fn.reductions.min` describes the arguments.
    """
    def __init__(
        self, *, axes: _t.Ints | None = None, axis_names: _t.Str | None = None,
        keep_dims: _t.Bool | None = False, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, axes: _t.Ints | None = None, axis_names: _t.Str | None = None,
        keep_dims: _t.Bool | None = False, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class RMS(_Operator):
    """The square root of the mean of the squares along some axes.

    `fn.reductions.rms` describes the arguments.
    """
    def __init__(
        self, *, axes: _t.Ints | None = None, axis_names: _t.Str | None = None,
        keep_dims: _t.Bool | None = False, dtype: _t.DType | None = None,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, axes: _t.Ints | None = None, axis_names: _t.Str | None = None,
        keep_dims: _t.Bool | None = False, dtype: _t.DType | None = None,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class StdDev(_Operator):
    """The square root of `variance`, which takes the same two inputs.

    `fn.reductions.std_dev` describes the arguments.
    """
    def __init__(
        self, *, axes: _t.Ints | None = None, axis_names: _t.Str | None = None,
        keep_dims: _t.Bool | None = False, ddof: _t.Int | None = 0, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, axes: _t.Ints | None = None, axis_names: _t.Str | None = None,
        keep_dims: _t.Bool | None = False, ddof: _t.Int | None = 0, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class Sum(_Operator):
    """Adds up the elements along some axes.

    `fn.reductions.sum` describes the arguments.
    """
    def __init__(
        self, *, axes: _t.Ints | None = None, axis_names: _t.Str | None = None,
        keep_dims: _t.Bool | None = False, dtype: _t.DType | None = None,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, axes: _t.Ints | None = None, axis_names: _t.Str | None = None,
        keep_dims: _t.Bool | None = False, dtype: _t.DType | None = None,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class Variance(_Operator):
    """The mean squared distance, along some axes, from the second input: one number,
    or one for each element of the output.

    `fn.reductions.variance` describes the arguments.
    """
    def __init__(
        self, *, axes: _t.Ints | None = None, axis_names: _t.Str | None = None,
        keep_dims: _t.Bool | None = False, ddof: _t.Int | None = 0, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, axes: _t.Ints | None = None, axis_names: _t.Str | None = None,
        keep_dims: _t.Bool | None = False, ddof: _t.Int | None = 0, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...
