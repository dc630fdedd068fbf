# Written by `make reference`. Change the operators, not this file.
# fmt: off
# ruff: noqa

import typing as _typing
from feedline import _argument_types as _t
from feedline import types as _types

def beta(
    input: _typing.Any = None, /, *, shape: _t.Ints | _t.Each | None = None,
    dtype: _t.DType | None = _types.FLOAT, alpha: _t.Float | _t.Each | None = 1.0,
    beta: _t.Float | _t.Each | None = 1.0, device: _t.Str | None = None,
    name: _t.Str | None = None, seed: _t.Int | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Draws numbers from a beta distribution.

    `fn.random.beta` describes the arguments.
    """

def choice(
    *inputs: _typing.Any, p: _t.Floats | _t.Each | None = None,
    shape: _t.Ints | _t.Each | None = None, device: _t.Str | None = None,
    name: _t.Str | None = None, seed: _t.Int | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Draws items of the first input, with replacement.

    `fn.random.choice` describes the arguments.
    """

def coin_flip(
    input: _typing.Any = None, /, *, shape: _t.Ints | _t.Each | None = None,
    dtype: _t.DType | None = _types.INT32, probability: _t.Float | _t.Each | None = 0.5,
    device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Draws ones and zeros.

    `fn.random.coin_flip` describes the arguments.
    """

def normal(
    input: _typing.Any = None, /, *, shape: _t.Ints | _t.Each | None = None,
    dtype: _t.DType | None = _types.FLOAT, mean: _t.Float | _t.Each | None = 0.0,
    stddev: _t.Float | _t.Each | None = 1.0, device: _t.Str | None = None,
    name: _t.Str | None = None, seed: _t.Int | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Draws numbers from a normal distribution.

    `fn.random.normal` describes the arguments.
    """

def uniform(
    input: _typing.Any = None, /, *, shape: _t.Ints | _t.Each | None = None,
    dtype: _t.DType | None = _types.FLOAT, range: _t.Floats | _t.Each | None = [-1.0, 1.0],
    values: _t.Floats | _t.Each | None = None, device: _t.Str | None = None,
    name: _t.Str | None = None, seed: _t.Int | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Draws numbers evenly from an interval, or from a list.

    `fn.random.uniform` describes the arguments.
    """
