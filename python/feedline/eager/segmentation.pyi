# Written by `make reference`. Change the operators, not this file.
# fmt: off
# ruff: noqa

import typing as _typing
from feedline import _argument_types as _t

def random_mask_pixel(
    input: _typing.Any, /, *, foreground: _t.Int | _t.Each | None = 0,
    threshold: _t.Float | _t.Each | None = 0.0, value: _t.Int | _t.Each | None = None,
    device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Draws the coordinates of one element of a mask, as int64.

    `fn.segmentation.random_mask_pixel` describes the arguments.
    """

def random_object_bbox(
    input: _typing.Any, /, *, classes: _t.Ints | _t.Each | None = None,
    class_weights: _t.Floats | _t.Each | None = None, background: _t.Int | _t.Each | None = 0,
    foreground_prob: _t.Float | _t.Each | None = 1.0,
    threshold: _t.Ints | _t.Each | None = None, k_largest: _t.Int | None = None,
    ignore_class: _t.Bool | None = False, format: _t.Str | None = 'anchor_shape',
    output_class: _t.Bool | None = False, device: _t.Str | None = None,
    name: _t.Str | None = None, seed: _t.Int | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, cache_objects: object = None, batched: bool = False,
    batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Picks an object in a label map, and gives its bounding box.

    `fn.segmentation.random_object_bbox` describes the arguments.
    """

def select_masks(
    *inputs: _typing.Any, reindex_masks: _t.Bool | None = False, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Keeps the polygons of chosen masks, and their vertices.

    `fn.segmentation.select_masks` describes the arguments.
    """
