# Written by `make reference`. Change the operators, not this file.
# fmt: off
# ruff: noqa

import typing as _typing
from feedline import _argument_types as _t
from feedline import types as _types

def affine(
    input: _typing.Any, /, *, interp_type: _types.DALIInterpType | None = _types.INTERP_NN,
    fill_value: _t.Ints | None = [0], matrix: _t.Floats | _t.Each,
    inverse_map: _t.Bool | None = True, size: _t.Floats | _t.Each | None = None,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Gives the bytes of Pillow's `Image.transform` with AFFINE.

    `fn.pillow.affine` describes the arguments.
    """

def rotate(
    input: _typing.Any, /, *, interp_type: _types.DALIInterpType | None = _types.INTERP_NN,
    fill_value: _t.Ints | None = [0], angle: _t.Float | _t.Each,
    expand: _t.Bool | None = False, center: _t.Floats | _t.Each | None = None,
    translate: _t.Floats | _t.Each | None = None, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Gives the bytes of Pillow's `Image.rotate`.

    `fn.pillow.rotate` describes the arguments.
    """
