# Written by `make reference`. Change the operators, not this file.
# fmt: off
# ruff: noqa

import typing as _typing
from feedline import _argument_types as _t
from feedline import types as _types
from feedline._operator_classes import Operator as _Operator
from feedline.data_node import DataNode as _DataNode
import feedline as _feedline
from . import decoders as decoders
from . import inputs as inputs
from . import readers as readers

AudioResample = _feedline.ops.AudioResample

class Debayer(_Operator):
    """Makes RGB images from the mosaics of Bayer sensors.

    `fn.experimental.debayer` describes the arguments.
    """
    def __init__(
        self, *, blue_position: _t.Ints | _DataNode | None = ...,
        algorithm: _t.Str | None = 'bilinear_ocv', device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, blue_position: _t.Ints | _DataNode | None = ...,
        algorithm: _t.Str | None = 'bilinear_ocv', device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class Equalize(_Operator):
    """Flattens the histogram of each channel of each uint8 frame.

    `fn.experimental.equalize` describes the arguments.
    """
    def __init__(
        self, *, device: _t.Str | None = None, name: _t.Str | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, device: _t.Str | None = None, name: _t.Str | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class Filter(_Operator):
    """Correlates the first input with the second, along each axis but F and C.

    `fn.experimental.filter` describes the arguments.
    """
    def __init__(
        self, *, anchor: _t.Ints | _DataNode | None = [-1], border: _t.Str | None = 'reflect_101',
        mode: _t.Str | None = 'same', dtype: _t.DType | None = None, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, anchor: _t.Ints | _DataNode | None = [-1],
        border: _t.Str | None = 'reflect_101', mode: _t.Str | None = 'same',
        dtype: _t.DType | None = None, device: _t.Str | None = None, name: _t.Str | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class PeekImageShape(_Operator):
    """The shape that `experimental.decoders.image` gives, from the header.

    `fn.experimental.peek_image_shape` describes the arguments.
    """
    def __init__(
        self, *, dtype: _t.DType | None = _types.INT64, adjust_orientation: _t.Bool | None = True,
        image_type: _types.DALIImageType | None = _types.RGB, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, dtype: _t.DType | None = _types.INT64,
        adjust_orientation: _t.Bool | None = True,
        image_type: _types.DALIImageType | None = _types.RGB, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class Remap(_Operator):
    """Takes each pixel from the position that two maps give.

    `fn.experimental.remap` describes the arguments.
    """
    def __init__(
        self, *, interp: _types.DALIInterpType | None = _types.INTERP_LINEAR,
        pixel_origin: _t.Str | None = 'corner', device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, interp: _types.DALIInterpType | None = _types.INTERP_LINEAR,
        pixel_origin: _t.Str | None = 'corner', device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class TensorResize(_Operator):
    """Resizes chosen axes of any array.

    `fn.experimental.tensor_resize` describes the arguments.
    """
    def __init__(
        self, *, interp_type: _types.DALIInterpType | _DataNode | None = _types.INTERP_LINEAR,
        min_filter: _types.DALIInterpType | _DataNode | None = _types.INTERP_LINEAR,
        mag_filter: _types.DALIInterpType | _DataNode | None = _types.INTERP_LINEAR,
        antialias: _t.Bool | None = True, dtype: _t.DType | None = None,
        sizes: _t.Floats | _DataNode | None = None, scales: _t.Floats | _DataNode | None = None,
        axes: _t.Ints | None = None, axis_names: _t.Str | None = None,
        alignment: _t.Floats | _DataNode | None = [0.5], size_rounding: _t.Str | None = 'round',
        mode: _t.Str | None = 'default', max_size: _t.Floats | None = None,
        subpixel_scale: _t.Bool | None = True, roi_start: _t.Floats | _DataNode | None = None,
        roi_end: _t.Floats | _DataNode | None = None, roi_relative: _t.Bool | None = False,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None, minibatch_size: object = None,
        temp_buffer_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any,
        interp_type: _types.DALIInterpType | _DataNode | None = _types.INTERP_LINEAR,
        min_filter: _types.DALIInterpType | _DataNode | None = _types.INTERP_LINEAR,
        mag_filter: _types.DALIInterpType | _DataNode | None = _types.INTERP_LINEAR,
        antialias: _t.Bool | None = True, dtype: _t.DType | None = None,
        sizes: _t.Floats | _DataNode | None = None, scales: _t.Floats | _DataNode | None = None,
        axes: _t.Ints | None = None, axis_names: _t.Str | None = None,
        alignment: _t.Floats | _DataNode | None = [0.5], size_rounding: _t.Str | None = 'round',
        mode: _t.Str | None = 'default', max_size: _t.Floats | None = None,
        subpixel_scale: _t.Bool | None = True, roi_start: _t.Floats | _DataNode | None = None,
        roi_end: _t.Floats | _DataNode | None = None, roi_relative: _t.Bool | None = False,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None, minibatch_size: object = None,
        temp_buffer_hint: object = None,
    ) -> _typing.Any: ...
