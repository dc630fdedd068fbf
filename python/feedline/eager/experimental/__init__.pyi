# Written by `make reference`. Change the operators, not this file.
# fmt: off
# ruff: noqa

import typing as _typing
from feedline import _argument_types as _t
from feedline import types as _types
import feedline as _feedline
from . import decoders as decoders
from . import inputs as inputs
from . import readers as readers

audio_resample = _feedline.eager.audio_resample

def debayer(
    input: _typing.Any, /, *, blue_position: _t.Ints | _t.Each,
    algorithm: _t.Str | None = 'bilinear_ocv', device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Makes RGB images from the mosaics of Bayer sensors.

    `fn.experimental.debayer` describes the arguments.
    """

def equalize(
    input: _typing.Any, /, *, device: _t.Str | None = None, name: _t.Str | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Flattens the histogram of each channel of each uint8 frame.

    `fn.experimental.equalize` describes the arguments.
    """

def filter(
    *inputs: _typing.Any, anchor: _t.Ints | _t.Each | None = [-1],
    border: _t.Str | None = 'reflect_101', mode: _t.Str | None = 'same',
    dtype: _t.DType | None = None, device: _t.Str | None = None, name: _t.Str | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Correlates the first input with the second, along each axis but F and C.

    `fn.experimental.filter` describes the arguments.
    """

def peek_image_shape(
    input: _typing.Any, /, *, dtype: _t.DType | None = _types.INT64,
    adjust_orientation: _t.Bool | None = True,
    image_type: _types.DALIImageType | None = _types.RGB, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """The shape that `experimental.decoders.image` gives, from the header.

    `fn.experimental.peek_image_shape` describes the arguments.
    """

def remap(
    *inputs: _typing.Any, interp: _types.DALIInterpType | None = _types.INTERP_LINEAR,
    pixel_origin: _t.Str | None = 'corner', device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Takes each pixel from the position that two maps give.

    `fn.experimental.remap` describes the arguments.
    """

def tensor_resize(
    input: _typing.Any, /, *,
    interp_type: _types.DALIInterpType | _t.Each | None = _types.INTERP_LINEAR,
    min_filter: _types.DALIInterpType | _t.Each | None = _types.INTERP_LINEAR,
    mag_filter: _types.DALIInterpType | _t.Each | None = _types.INTERP_LINEAR,
    antialias: _t.Bool | None = True, dtype: _t.DType | None = None,
    sizes: _t.Floats | _t.Each | None = None, scales: _t.Floats | _t.Each | None = None,
    axes: _t.Ints | None = None, axis_names: _t.Str | None = None,
    alignment: _t.Floats | _t.Each | None = [0.5], size_rounding: _t.Str | None = 'round',
    mode: _t.Str | None = 'default', max_size: _t.Floats | None = None,
    subpixel_scale: _t.Bool | None = True, roi_start: _t.Floats | _t.Each | None = None,
    roi_end: _t.Floats | _t.Each | None = None, roi_relative: _t.Bool | None = False,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, minibatch_size: object = None,
    temp_buffer_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Resizes chosen axes of any array.

    `fn.experimental.tensor_resize` describes the arguments.
    """
