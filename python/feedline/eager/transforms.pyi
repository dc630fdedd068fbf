# Written by `make reference`. Change the operators, not this file.
# fmt: off
# ruff: noqa

import typing as _typing
from feedline import _argument_types as _t

def combine(
    *inputs: _typing.Any, reverse_order: _t.Bool | None = False, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Joins affine transforms into one that applies them in order.

    `fn.transforms.combine` describes the arguments.
    """

def crop(
    input: _typing.Any = None, /, *, reverse_order: _t.Bool | None = False,
    from_start: _t.Floats | _t.Each | None = [0.0],
    from_end: _t.Floats | _t.Each | None = [1.0], to_start: _t.Floats | _t.Each | None = [0.0],
    to_end: _t.Floats | _t.Each | None = [1.0], absolute: _t.Bool | None = False,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Makes a transform that maps one box onto another.

    `fn.transforms.crop` describes the arguments.
    """

def rotation(
    input: _typing.Any = None, /, *, reverse_order: _t.Bool | None = False,
    angle: _t.Float | _t.Each, axis: _t.Floats | _t.Each | None = None,
    center: _t.Floats | _t.Each | None = None, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Makes a transform that rotates.

    `fn.transforms.rotation` describes the arguments.
    """

def scale(
    input: _typing.Any = None, /, *, reverse_order: _t.Bool | None = False,
    scale: _t.Floats | _t.Each, center: _t.Floats | _t.Each | None = None,
    ndim: _t.Int | None = None, device: _t.Str | None = None, name: _t.Str | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Makes a transform that scales.

    `fn.transforms.scale` describes the arguments.
    """

def shear(
    input: _typing.Any = None, /, *, reverse_order: _t.Bool | None = False,
    shear: _t.Floats | _t.Each | None = None, angles: _t.Floats | _t.Each | None = None,
    center: _t.Floats | _t.Each | None = None, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Makes a transform that shears.

    `fn.transforms.shear` describes the arguments.
    """

def translation(
    input: _typing.Any = None, /, *, reverse_order: _t.Bool | None = False,
    offset: _t.Floats | _t.Each, device: _t.Str | None = None, name: _t.Str | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Makes a transform that shifts.

    `fn.transforms.translation` describes the arguments.
    """
