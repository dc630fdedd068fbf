# Written by `make reference`. Change the operators, not this file.
# fmt: off
# ruff: noqa

import typing as _typing
from feedline import _argument_types as _t
from feedline import types as _types
from feedline.data_node import DataNode as _DataNode
import feedline as _feedline
from . import decoders as decoders
from . import inputs as inputs
from . import readers as readers

audio_resample = _feedline.fn.audio_resample

def debayer(
    input: _typing.Any, /, *, blue_position: _t.Ints | _DataNode,
    algorithm: _t.Str | None = 'bilinear_ocv', device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Makes RGB images from the mosaics of Bayer sensors.

    The input is uint8 or uint16, with one channel and an even height and width: HW,
    HWC, FHW or
    FHWC.
    Every algorithm runs on both devices.

    Args:
        blue_position: Blue's row and column in the 2x2 tile that starts at the second
            row and column, as OpenCV counts. That is also red's place in the first tile.
            May vary for each sample.
        algorithm: "bilinear_ocv" averages neighbours. "edgeaware_ocv" and "default_npp"
            take green along the smoother axis, as judged by green or by the site's own
            colour. "vng_ocv" uses a variable number of gradients. "gray_ocv" gives the
            bilinear colours' luma.
    """

def equalize(
    input: _typing.Any, /, *, device: _t.Str | None = None, name: _t.Str | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Flattens the histogram of each channel of each uint8 frame.

    A level becomes 255 times the share of pixels that are no brighter, not counting
    those of the
    darkest
    level. A flat channel stays as it is. `enhance.equalize` gives Pillow's results
    instead.
    """

def filter(
    *inputs: _typing.Any, anchor: _t.Ints | _DataNode | None = [-1],
    border: _t.Str | None = 'reflect_101', mode: _t.Str | None = 'same',
    dtype: _t.DType | None = None, device: _t.Str | None = None, name: _t.Str | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Correlates the first input with the second, along each axis but F and C.

    The second input is a float32 kernel with an axis for each of those. It is not
    mirrored. A
    third
    input is the scalar for `border="constant"`, in the first input's type; by
    default it is zero.
    Both
    may be `per_frame`.

    Args:
        anchor: The kernel's index that lies over each output element; -1 is half its
            extent, rounded down. May vary for each sample.
        border: What lies before `abc`: `cb` for "reflect_101", `ba` for "reflect_1001",
            the far end for "wrap", `aa` for "clamp", or the fill value for "constant".
        mode: "same" keeps the shape. "valid" keeps the places where the kernel lies
            wholly inside, so `anchor` and `border` do not apply.
        dtype: The output's type; by default the input's.
    """

def peek_image_shape(
    input: _typing.Any, /, *, dtype: _t.DType | None = _types.INT64,
    adjust_orientation: _t.Bool | None = True,
    image_type: _types.DALIImageType | None = _types.RGB, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """The shape that `experimental.decoders.image` gives, from the header.

    Args:
        dtype: The type of the extents.
        adjust_orientation: Whether to give the size after turning the image upright.
        image_type: The `output_type` whose channels to count; ANY_DATA counts the
            file's.
    """

def remap(
    *inputs: _typing.Any, interp: _types.DALIInterpType | None = _types.INTERP_LINEAR,
    pixel_origin: _t.Str | None = 'corner', device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Takes each pixel from the position that two maps give.

    The inputs are the images, and float32 maps of x and of y, which set the
    output's size. A
    sequence
    has one pair of maps, or a pair for each frame. All that lies outside the image
    is 0.

    Args:
        interp: INTERP_NN or INTERP_LINEAR.
        pixel_origin: Which point of the first pixel is (0, 0): its outer "corner", or
            its "center", as in OpenCV.
    """

def tensor_resize(
    input: _typing.Any, /, *,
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
) -> _typing.Any:
    """Resizes chosen axes of any array.

    Give `sizes` or `scales`. They and the other lists have one value, or one for
    each chosen axis,
    and
    `mode` relates only those axes. The axes that change must lie within three
    neighbouring ones.
    Types
    and filters are those of `resize`.

    Args:
        interp_type: The filter. Triangular is another name for linear. May vary for
            each sample.
        min_filter: If given, the filter for the axes that shrink, instead of
            `interp_type`. May vary for each sample.
        mag_filter: If given, the filter for the other axes, instead of `interp_type`.
            May vary for each sample.
        antialias: Whether the filter widens along an axis that shrinks, so that every
            input pixel counts. It has no effect on nearest-neighbour resizing.
        dtype: The output's type: the input's, which is the default, or float32, which
            is neither rounded nor clamped.
        sizes: The output's extents. `mode` decides one of 0, and a negative one flips
            its axis. May vary for each sample.
        scales: The same as multiples of the input's extents. May vary for each sample.
        axes: The chosen axes; by default all of them.
        axis_names: The same axes as letters of the layout.
        alignment: The point of the region that stays in place when a size is rounded,
            from 0 (start) to 1 (end). May vary for each sample.
        size_rounding: How a fractional size becomes an extent: "round", "truncate" or
            "ceil".
        mode: How the size is met. "default" scales the axes without a size by the
            geometric mean of the others' scales, and "stretch" leaves them as they are.
            "not_larger" fits inside the size and "not_smaller" covers it; both keep the
            aspect ratio.
        max_size: A limit for the output's extents: one number, or one for each axis. It
            wins over the size, and modes that keep the aspect ratio still keep it.
        subpixel_scale: What happens when a fractional size is rounded. True keeps the
            exact scale and moves the edges of the region; False keeps the region, as Pillow
            does.
        roi_start: With `roi_end`, the part of the input to resize, in the order of the
            sizes. The filter sees the pixels around it, and the edge repeats beyond the
            input. May vary for each sample.
        roi_end: Where that part ends. An axis is flipped if it ends before it starts.
            May vary for each sample.
        roi_relative: Whether `roi_start` and `roi_end` are shares of the input's
            extents instead of pixels.
    """
