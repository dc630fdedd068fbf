# Written by `make reference`. Change the operators, not this file.
# fmt: off
# ruff: noqa

import typing as _typing
from feedline import _argument_types as _t
from feedline import types as _types
from feedline.data_node import DataNode as _DataNode

def affine(
    input: _typing.Any, /, *, interp_type: _types.DALIInterpType | None = _types.INTERP_NN,
    fill_value: _t.Ints | None = [0], matrix: _t.Floats | _DataNode,
    inverse_map: _t.Bool | None = True, size: _t.Floats | _DataNode | None = None,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Gives the bytes of Pillow's `Image.transform` with AFFINE.

    Unlike `warp_affine` it takes only uint8 images, rounds down, and does not blend
    the border with
    the
    fill. An alpha channel is treated like any other.

    Args:
        interp_type: INTERP_NN, or INTERP_LINEAR for Pillow's BILINEAR.
        fill_value: The colour of all that lies outside the input: one value, or one for
            each of up to 4 channels. With [], the border is repeated.
        matrix: 2 by 3 values, row by row, which multiply (x, y, 1). May vary for each
            sample.
        inverse_map: Whether the matrix takes output positions to input positions, as
            Pillow's does. If not, it is inverted first.
        size: The output's (height, width). By default, the input's. May vary for each
            sample.
    """

def rotate(
    input: _typing.Any, /, *, interp_type: _types.DALIInterpType | None = _types.INTERP_NN,
    fill_value: _t.Ints | None = [0], angle: _t.Float | _DataNode,
    expand: _t.Bool | None = False, center: _t.Floats | _DataNode | None = None,
    translate: _t.Floats | _DataNode | None = None, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Gives the bytes of Pillow's `Image.rotate`.

    See `pillow.affine` for how that differs from `rotate`.

    Args:
        interp_type: INTERP_NN, or INTERP_LINEAR for Pillow's BILINEAR.
        fill_value: The colour of all that lies outside the input: one value, or one for
            each of up to 4 channels. With [], the border is repeated.
        angle: In degrees, anticlockwise. May vary for each sample.
        expand: Whether the output grows to hold the whole image.
        center: The (x, y) to turn about. By default, the middle. May vary for each
            sample.
        translate: An (x, y) to move by afterwards. May vary for each sample.
    """
