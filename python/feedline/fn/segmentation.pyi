# Written by `make reference`. Change the operators, not this file.
# fmt: off
# ruff: noqa

import typing as _typing
from feedline import _argument_types as _t
from feedline.data_node import DataNode as _DataNode

def random_mask_pixel(
    input: _typing.Any, /, *, foreground: _t.Int | _DataNode | None = 0,
    threshold: _t.Float | _DataNode | None = 0.0, value: _t.Int | _DataNode | None = None,
    device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Draws the coordinates of one element of a mask, as int64.

    With `foreground`, it draws among the elements that equal `value`, or else
    exceed `threshold`.
    If
    there are none, it draws among all.

    Args:
        foreground: If not 0, draws among the foreground's elements only. May vary for
            each sample.
        threshold: The foreground is what exceeds this. May vary for each sample.
        value: If given, the foreground is what equals this. May vary for each sample.
    """

def random_object_bbox(
    input: _typing.Any, /, *, classes: _t.Ints | _DataNode | None = None,
    class_weights: _t.Floats | _DataNode | None = None,
    background: _t.Int | _DataNode | None = 0,
    foreground_prob: _t.Float | _DataNode | None = 1.0,
    threshold: _t.Ints | _DataNode | None = None, k_largest: _t.Int | None = None,
    ignore_class: _t.Bool | None = False, format: _t.Str | None = 'anchor_shape',
    output_class: _t.Bool | None = False, device: _t.Str | None = None,
    name: _t.Str | None = None, seed: _t.Int | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, cache_objects: object = None,
) -> _typing.Any:
    """Picks an object in a label map, and gives its bounding box.

    An object is a set of equal labels that are joined by their faces, in any number
    of dimensions.
    A
    class is drawn among those with an object that is large enough, and then one of
    its objects.
    If
    there is none, or with a chance of 1 - `foreground_prob`, the box is the whole
    input. Outputs
    are
    int32, in the order of the input's axes.

    Args:
        classes: The labels that count as objects; by default all but `background`. May
            vary for each sample.
        class_weights: How often each of `classes` is drawn, relative to the others.
            Without `classes`, the labels count up from 0, leaving out `background`. May
            vary for each sample.
        background: The label of what is no object. If `classes` has 0, the default is
            one below their least. May vary for each sample.
        foreground_prob: The chance that an object is picked at all. May vary for each
            sample.
        threshold: The least extents of an object's box: one number, or one for each
            axis. May vary for each sample.
        k_largest: If given, only this many objects with the largest boxes are drawn
            from.
        ignore_class: Whether to draw among all objects, with no class first. Different
            labels still make different objects.
        format: "anchor_shape" and "start_end" give two outputs; "box" gives the start
            and the end in one.
        output_class: Whether a last output is the object's label, or the background's.
    """

def select_masks(
    *inputs: _typing.Any, reindex_masks: _t.Bool | None = False, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Keeps the polygons of chosen masks, and their vertices.

    The inputs are the ids of the masks to keep; polygons, as rows of (mask id,
    first vertex, end of
    the
    vertices); and vertices, as rows of coordinates. The outputs are polygons
    (int32) and vertices
    in
    the same form, in the order of the ids.

    Args:
        reindex_masks: Whether each mask's id becomes its place in the first input.
    """
