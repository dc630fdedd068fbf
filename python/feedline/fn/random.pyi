# Written by `make reference`. Change the operators, not this file.
# fmt: off
# ruff: noqa

import typing as _typing
from feedline import _argument_types as _t
from feedline import types as _types
from feedline.data_node import DataNode as _DataNode

def beta(
    input: _typing.Any = None, /, *, shape: _t.Ints | _DataNode | None = None,
    dtype: _t.DType | None = _types.FLOAT, alpha: _t.Float | _DataNode | None = 1.0,
    beta: _t.Float | _DataNode | None = 1.0, device: _t.Str | None = None,
    name: _t.Str | None = None, seed: _t.Int | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Draws numbers from a beta distribution.

    A sample is one number, unless `shape` is given or an input lends its shape.

    Args:
        shape: The shape of each sample. May vary for each sample.
        dtype: The output's type.
        alpha: Positive; a larger one moves the draws toward 1. May vary for each
            sample.
        beta: Positive; a larger one moves them toward 0. May vary for each sample.
    """

def choice(
    *inputs: _typing.Any, p: _t.Floats | _DataNode | None = None,
    shape: _t.Ints | _DataNode | None = None, device: _t.Str | None = None,
    name: _t.Str | None = None, seed: _t.Int | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Draws items of the first input, with replacement.

    Its items lie along its first axis; a single integer n stands for 0 to n - 1.
    There is one
    draw,
    unless `shape` is given or a second input lends its shape.

    Args:
        p: Each item's chance; by default they are all alike. May vary for each sample.
        shape: How many draws, along each axis. May vary for each sample.
    """

def coin_flip(
    input: _typing.Any = None, /, *, shape: _t.Ints | _DataNode | None = None,
    dtype: _t.DType | None = _types.INT32, probability: _t.Float | _DataNode | None = 0.5,
    device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Draws ones and zeros.

    A sample is one number, unless `shape` is given or an input lends its shape.

    Args:
        shape: The shape of each sample. May vary for each sample.
        dtype: The output's type.
        probability: The chance of a 1: never at 0 or less, always at 1 or more. May
            vary for each sample.
    """

def normal(
    input: _typing.Any = None, /, *, shape: _t.Ints | _DataNode | None = None,
    dtype: _t.DType | None = _types.FLOAT, mean: _t.Float | _DataNode | None = 0.0,
    stddev: _t.Float | _DataNode | None = 1.0, device: _t.Str | None = None,
    name: _t.Str | None = None, seed: _t.Int | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Draws numbers from a normal distribution.

    A sample is one number, unless `shape` is given or an input lends its shape.

    Args:
        shape: The shape of each sample. May vary for each sample.
        dtype: The output's type.
        mean: The distribution's mean. May vary for each sample.
        stddev: Its standard deviation. May vary for each sample.
    """

def uniform(
    input: _typing.Any = None, /, *, shape: _t.Ints | _DataNode | None = None,
    dtype: _t.DType | None = _types.FLOAT, range: _t.Floats | _DataNode | None = [-1.0, 1.0],
    values: _t.Floats | _DataNode | None = None, device: _t.Str | None = None,
    name: _t.Str | None = None, seed: _t.Int | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Draws numbers evenly from an interval, or from a list.

    For an integer type the interval's ends lose their fractions and each draw is
    rounded, so both
    ends
    occur, half as often as the numbers between them. Use `values` to draw integers
    evenly.

    A sample is one number, unless `shape` is given or an input lends its shape.

    Args:
        shape: The shape of each sample. May vary for each sample.
        dtype: The output's type.
        range: The interval [low, high). A floating type never gives `high`. May vary
            for each sample.
        values: The numbers to choose from, in place of `range`. May vary for each
            sample.
    """
