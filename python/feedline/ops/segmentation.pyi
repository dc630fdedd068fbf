# Written by `make reference`. Change the operators, not this file.
# fmt: off
# ruff: noqa

import typing as _typing
from feedline import _argument_types as _t
from feedline._operator_classes import Operator as _Operator
from feedline.data_node import DataNode as _DataNode

class RandomMaskPixel(_Operator):
    """Draws the coordinates of one element of a mask, as int64.

    `fn.segmentation.random_mask_pixel` describes the arguments.
    """
    def __init__(
        self, *, foreground: _t.Int | _DataNode | None = 0,
        threshold: _t.Float | _DataNode | None = 0.0, value: _t.Int | _DataNode | None = None,
        device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, foreground: _t.Int | _DataNode | None = 0,
        threshold: _t.Float | _DataNode | None = 0.0, value: _t.Int | _DataNode | None = None,
        device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class RandomObjectBBox(_Operator):
    """Picks an object in a label map, and gives its bounding box.

    `fn.segmentation.random_object_bbox` describes the arguments.
    """
    def __init__(
        self, *, classes: _t.Ints | _DataNode | None = None,
        class_weights: _t.Floats | _DataNode | None = None,
        background: _t.Int | _DataNode | None = 0,
        foreground_prob: _t.Float | _DataNode | None = 1.0,
        threshold: _t.Ints | _DataNode | None = None, k_largest: _t.Int | None = None,
        ignore_class: _t.Bool | None = False, format: _t.Str | None = 'anchor_shape',
        output_class: _t.Bool | None = False, device: _t.Str | None = None,
        name: _t.Str | None = None, seed: _t.Int | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None, cache_objects: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, classes: _t.Ints | _DataNode | None = None,
        class_weights: _t.Floats | _DataNode | None = None,
        background: _t.Int | _DataNode | None = 0,
        foreground_prob: _t.Float | _DataNode | None = 1.0,
        threshold: _t.Ints | _DataNode | None = None, k_largest: _t.Int | None = None,
        ignore_class: _t.Bool | None = False, format: _t.Str | None = 'anchor_shape',
        output_class: _t.Bool | None = False, device: _t.Str | None = None,
        name: _t.Str | None = None, seed: _t.Int | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None, cache_objects: object = None,
    ) -> _typing.Any: ...

class SelectMasks(_Operator):
    """Keeps the polygons of chosen masks, and their vertices.

    `fn.segmentation.select_masks` describes the arguments.
    """
    def __init__(
        self, *, reindex_masks: _t.Bool | None = False, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, reindex_masks: _t.Bool | None = False,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...
