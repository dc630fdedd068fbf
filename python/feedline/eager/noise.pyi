# Written by `make reference`. Change the operators, not this file.
# fmt: off
# ruff: noqa

import typing as _typing
from feedline import _argument_types as _t

def gaussian(
    input: _typing.Any, /, *, mean: _t.Float | _t.Each | None = 0.0,
    stddev: _t.Float | _t.Each | None = 1.0, device: _t.Str | None = None,
    name: _t.Str | None = None, seed: _t.Int | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Adds a draw from a normal distribution to each element. Integers are rounded,
    and stay within their type.

    `fn.noise.gaussian` describes the arguments.
    """

def salt_and_pepper(
    input: _typing.Any, /, *, prob: _t.Float | _t.Each | None = 0.05,
    salt_vs_pepper: _t.Float | _t.Each | None = 0.5,
    salt_val: _t.Float | _t.Each | None = None, pepper_val: _t.Float | _t.Each | None = None,
    per_channel: _t.Bool | None = False, device: _t.Str | None = None,
    name: _t.Str | None = None, seed: _t.Int | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Replaces random pixels with one of two values.

    `fn.noise.salt_and_pepper` describes the arguments.
    """

def shot(
    input: _typing.Any, /, *, factor: _t.Float | _t.Each | None = 12.0,
    device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Imitates a sensor that counts photons.

    `fn.noise.shot` describes the arguments.
    """
