# Written by `make reference`. Change the operators, not this file.
# fmt: off
# ruff: noqa

import typing as _typing
from feedline import _argument_types as _t

def max(
    input: _typing.Any, /, *, axes: _t.Ints | None = None, axis_names: _t.Str | None = None,
    keep_dims: _t.Bool | None = False, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """The largest element along some axes, leaving out NaN. With no elements, the
    type's lowest value.

    Args:
        axes: The axes to reduce; by default all. Negative ones count from the last.
        axis_names: The same by their letters in the layout, in place of `axes`.
        keep_dims: Whether reduced axes stay, with an extent of 1.
    """

def mean(
    input: _typing.Any, /, *, axes: _t.Ints | None = None, axis_names: _t.Str | None = None,
    keep_dims: _t.Bool | None = False, dtype: _t.DType | None = None,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """The mean along some axes.

    Args:
        axes: The axes to reduce; by default all. Negative ones count from the last.
        axis_names: The same by their letters in the layout, in place of `axes`.
        keep_dims: Whether reduced axes stay, with an extent of 1.
        dtype: The output's type; an integer drops the fraction. By default float32, or
            float64 for float64.
    """

def mean_square(
    input: _typing.Any, /, *, axes: _t.Ints | None = None, axis_names: _t.Str | None = None,
    keep_dims: _t.Bool | None = False, dtype: _t.DType | None = None,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """The mean of the squares along some axes.

    Args:
        axes: The axes to reduce; by default all. Negative ones count from the last.
        axis_names: The same by their letters in the layout, in place of `axes`.
        keep_dims: Whether reduced axes stay, with an extent of 1.
        dtype: The output's type; an integer drops the fraction. By default float32, or
            float64 for float64.
    """

def min(
    input: _typing.Any, /, *, axes: _t.Ints | None = None, axis_names: _t.Str | None = None,
    keep_dims: _t.Bool | None = False, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """The smallest element along some axes, leaving out NaN. With no elements, the
    type's largest value.

    Args:
        axes: The axes to reduce; by default all. Negative ones count from the last.
        axis_names: The same by their letters in the layout, in place of `axes`.
        keep_dims: Whether reduced axes stay, with an extent of 1.
    """

def rms(
    input: _typing.Any, /, *, axes: _t.Ints | None = None, axis_names: _t.Str | None = None,
    keep_dims: _t.Bool | None = False, dtype: _t.DType | None = None,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """The square root of the mean of the squares along some axes.

    Args:
        axes: The axes to reduce; by default all. Negative ones count from the last.
        axis_names: The same by their letters in the layout, in place of `axes`.
        keep_dims: Whether reduced axes stay, with an extent of 1.
        dtype: The output's type; an integer drops the fraction. By default float32, or
            float64 for float64.
    """

def std_dev(
    *inputs: _typing.Any, axes: _t.Ints | None = None, axis_names: _t.Str | None = None,
    keep_dims: _t.Bool | None = False, ddof: _t.Int | None = 0, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """The square root of `variance`, which takes the same two inputs.

    Args:
        axes: The axes to reduce; by default all. Negative ones count from the last.
        axis_names: The same by their letters in the layout, in place of `axes`.
        keep_dims: Whether reduced axes stay, with an extent of 1.
        ddof: The divisor is the number of elements less this.
    """

def sum(
    input: _typing.Any, /, *, axes: _t.Ints | None = None, axis_names: _t.Str | None = None,
    keep_dims: _t.Bool | None = False, dtype: _t.DType | None = None,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Adds up the elements along some axes.

    Args:
        axes: The axes to reduce; by default all. Negative ones count from the last.
        axis_names: The same by their letters in the layout, in place of `axes`.
        keep_dims: Whether reduced axes stay, with an extent of 1.
        dtype: The output's type, at which a sum of integers wraps around. By default an
            integer of 64 bits, float32, or float64 for float64.
    """

def variance(
    *inputs: _typing.Any, axes: _t.Ints | None = None, axis_names: _t.Str | None = None,
    keep_dims: _t.Bool | None = False, ddof: _t.Int | None = 0, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """The mean squared distance, along some axes, from the second input: one number,
    or one for each element of the output.

    Args:
        axes: The axes to reduce; by default all. Negative ones count from the last.
        axis_names: The same by their letters in the layout, in place of `axes`.
        keep_dims: Whether reduced axes stay, with an extent of 1.
        ddof: The divisor is the number of elements less this.
    """
