# Written by `make reference`. Change the operators, not this file.
# fmt: off
# ruff: noqa

import typing as _typing
from feedline import _argument_types as _t
from feedline.data_node import DataNode as _DataNode

def combine(
    *inputs: _typing.Any, reverse_order: _t.Bool | None = False, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Joins affine transforms into one that applies them in order.

    Each is a matrix of shape (n, n + 1), or one for each frame.

    Args:
        reverse_order: Whether the maps apply from last to first, instead of the inputs'
            in order and then the operator's own.
    """

def crop(
    input: _typing.Any = None, /, *, reverse_order: _t.Bool | None = False,
    from_start: _t.Floats | _DataNode | None = [0.0],
    from_end: _t.Floats | _DataNode | None = [1.0],
    to_start: _t.Floats | _DataNode | None = [0.0],
    to_end: _t.Floats | _DataNode | None = [1.0], absolute: _t.Bool | None = False,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Makes a transform that maps one box onto another.

    The output is a float32 matrix of shape (n, n + 1), for `coord_transform` or
    `warp_affine`, with
    x
    first. An input is another such matrix, which applies first. If the input or an
    argument varies
    by
    frame, there is a matrix for each frame.

    Args:
        reverse_order: Whether the maps apply from last to first, instead of the inputs'
            in order and then the operator's own.
        from_start: A corner of the first box: one number, or one for each coordinate.
            May vary for each sample.
        from_end: Its opposite corner. May vary for each sample.
        to_start: Where `from_start` goes. May vary for each sample.
        to_end: Where `from_end` goes. May vary for each sample.
        absolute: Whether a start beyond its end swaps with it, so that nothing is
            mirrored.
    """

def rotation(
    input: _typing.Any = None, /, *, reverse_order: _t.Bool | None = False,
    angle: _t.Float | _DataNode, axis: _t.Floats | _DataNode | None = None,
    center: _t.Floats | _DataNode | None = None, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Makes a transform that rotates.

    The output is a float32 matrix of shape (n, n + 1), for `coord_transform` or
    `warp_affine`, with
    x
    first. An input is another such matrix, which applies first. If the input or an
    argument varies
    by
    frame, there is a matrix for each frame.

    Args:
        reverse_order: Whether the maps apply from last to first, instead of the inputs'
            in order and then the operator's own.
        angle: In degrees. In two dimensions it turns x towards y. May vary for each
            sample.
        axis: For three dimensions, the direction to turn about, by the right-hand rule.
            May vary for each sample.
        center: The point that stays in place; by default the origin. May vary for each
            sample.
    """

def scale(
    input: _typing.Any = None, /, *, reverse_order: _t.Bool | None = False,
    scale: _t.Floats | _DataNode, center: _t.Floats | _DataNode | None = None,
    ndim: _t.Int | None = None, device: _t.Str | None = None, name: _t.Str | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Makes a transform that scales.

    The output is a float32 matrix of shape (n, n + 1), for `coord_transform` or
    `warp_affine`, with
    x
    first. An input is another such matrix, which applies first. If the input or an
    argument varies
    by
    frame, there is a matrix for each frame.

    Args:
        reverse_order: Whether the maps apply from last to first, instead of the inputs'
            in order and then the operator's own.
        scale: One factor, or one for each coordinate. May vary for each sample.
        center: The point that stays in place; by default the origin. May vary for each
            sample.
        ndim: The number of coordinates, if there is one factor and no input.
    """

def shear(
    input: _typing.Any = None, /, *, reverse_order: _t.Bool | None = False,
    shear: _t.Floats | _DataNode | None = None, angles: _t.Floats | _DataNode | None = None,
    center: _t.Floats | _DataNode | None = None, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Makes a transform that shears.

    The output is a float32 matrix of shape (n, n + 1), for `coord_transform` or
    `warp_affine`, with
    x
    first. An input is another such matrix, which applies first. If the input or an
    argument varies
    by
    frame, there is a matrix for each frame.

    Args:
        reverse_order: Whether the maps apply from last to first, instead of the inputs'
            in order and then the operator's own.
        shear: How much of each other coordinate is added to one: (xy, yx), or (xy, xz,
            yx, yz, zx, zy). May vary for each sample.
        angles: The same as the angles, in degrees, whose tangents they are. May vary
            for each sample.
        center: The point that stays in place; by default the origin. May vary for each
            sample.
    """

def translation(
    input: _typing.Any = None, /, *, reverse_order: _t.Bool | None = False,
    offset: _t.Floats | _DataNode, device: _t.Str | None = None, name: _t.Str | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Makes a transform that shifts.

    The output is a float32 matrix of shape (n, n + 1), for `coord_transform` or
    `warp_affine`, with
    x
    first. An input is another such matrix, which applies first. If the input or an
    argument varies
    by
    frame, there is a matrix for each frame.

    Args:
        reverse_order: Whether the maps apply from last to first, instead of the inputs'
            in order and then the operator's own.
        offset: What is added to each coordinate. May vary for each sample.
    """
