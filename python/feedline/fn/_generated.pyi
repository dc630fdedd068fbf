# Written by `make reference`. Change the operators, not this file.
# fmt: off
# ruff: noqa

import typing as _typing
from feedline import _argument_types as _t
from feedline import types as _types
from feedline.data_node import DataNode as _DataNode
import feedline as _feedline
from . import decoders as decoders
from . import enhance as enhance
from . import experimental as experimental
from . import io as io
from . import noise as noise
from . import pillow as pillow
from . import random as random
from . import readers as readers
from . import reductions as reductions
from . import segmentation as segmentation
from . import transforms as transforms

audio_decoder = _feedline.fn.decoders.audio

def audio_resample(
    input: _typing.Any, /, *, in_rate: _t.Float | _DataNode | None = None,
    out_rate: _t.Float | _DataNode | None = None, scale: _t.Float | _DataNode | None = None,
    out_length: _t.Int | _DataNode | None = None, dtype: _t.DType | None = None,
    quality: _t.Float | None = 50.0, antialias: _t.Bool | None = False,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Changes a sound's rate, with a sinc filter under a Hann window.

    Time is the first axis, and channels may be a second.

    Args:
        in_rate: The input's rate, in the unit of `out_rate`. May vary for each sample.
        out_rate: The output's rate. May vary for each sample.
        scale: The output's rate over the input's. May vary for each sample.
        out_length: The output's length, in samples. May vary for each sample.
        dtype: The output's type; by default, the input's. An integer type's whole range
            stands for -1 to 1.
        quality: The length of the resampling filter: 0, 50 and 100 give it 3, 16 and 64
            lobes on each side.
        antialias: Whether lowering the rate removes the frequencies that the new rate
            cannot hold. Otherwise they fold back, as in DALI.
    """

def batch_permutation(
    *, allow_repetitions: _t.Bool | None = False, no_fixed_points: _t.Bool | None = False,
    device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """A random index into the batch for each sample, to give to `permute_batch`. All
    allowed results are equally likely.

    Args:
        allow_repetitions: Whether an index may come up more than once.
        no_fixed_points: Whether no sample may get its own index, in batches of two or
            more.
    """

def bb_flip(
    input: _typing.Any, /, *, ltrb: _t.Bool | None = False,
    horizontal: _t.Int | _DataNode | None = 1, vertical: _t.Int | _DataNode | None = 0,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Mirrors boxes, given in shares of the image, to match `flip`.

    Args:
        ltrb: Whether a box is (left, top, right, bottom) instead of (left, top, width,
            height).
        horizontal: If not 0, swaps left and right. May vary for each sample.
        vertical: If not 0, swaps top and bottom. May vary for each sample.
    """

def bbox_paste(
    input: _typing.Any, /, *, ltrb: _t.Bool | None = False, ratio: _t.Float | _DataNode,
    paste_x: _t.Float | _DataNode | None = 0.5, paste_y: _t.Float | _DataNode | None = 0.5,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Moves boxes, given in shares of the image, to match `paste`.

    Args:
        ltrb: Whether a box is (left, top, right, bottom) instead of (left, top, width,
            height).
        ratio: How many times longer the canvas's sides are; at least 1. May vary for
            each sample.
        paste_x: Where the image lies, from 0 (left) to 1 (right). May vary for each
            sample.
        paste_y: Where the image lies, from 0 (top) to 1 (bottom). May vary for each
            sample.
    """

def bbox_rotate(
    *inputs: _typing.Any, angle: _t.Float | _DataNode, input_shape: _t.Ints | _DataNode,
    shape_layout: _t.Str | None = 'HW', keep_size: _t.Bool | None = False,
    size: _t.Floats | _DataNode | None = None, bbox_layout: _t.Str | None = 'xyXY',
    bbox_normalized: _t.Bool | None = True, mode: _t.Str | None = 'expand',
    remove_threshold: _t.Float | None = 0.1, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Moves boxes to match `rotate` with the same arguments.

    The boxes stay upright, and are clipped to the canvas. Those that lose too much
    are dropped.
    An
    optional second input has a label for each box, and a second output has those of
    the boxes kept.

    Args:
        angle: In degrees, anticlockwise. May vary for each sample.
        input_shape: The image's shape before it is rotated. May vary for each sample.
        shape_layout: The first axes of `input_shape`.
        keep_size: Whether the canvas keeps the image's size.
        size: The canvas's (height, width); by default enough for the whole image. May
            vary for each sample.
        bbox_layout: A box's numbers: "xyXY" for two corners, or "xyWH" for a corner and
            a size.
        bbox_normalized: Whether boxes are in shares of the image instead of pixels.
        mode: A box's new size: "expand" encloses the turned box, "fixed" keeps its
            sides, swapped at the nearest quarter turn, and "halfway" is their mean.
        remove_threshold: The share of a box's area that must lie on the canvas. A box
            with no area is always dropped.
    """

def box_encoder(
    *inputs: _typing.Any, anchors: _t.Floats, criteria: _t.Float | None = 0.5,
    offset: _t.Bool | None = False, scale: _t.Float | None = 1.0,
    means: _t.Floats | None = [0.0, 0.0, 0.0, 0.0],
    stds: _t.Floats | None = [1.0, 1.0, 1.0, 1.0], device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Makes SSD's targets: a box and a label for each anchor.

    The inputs are float32 boxes (left, top, right, bottom) and their labels. An
    anchor takes the
    box
    with which it has the largest intersection over union, if that is above
    `criteria`, and each
    box
    claims its best anchor in any case. The outputs are (centre x, centre y, width,
    height) and
    int32
    labels. An anchor with no box has the label 0, and its own place, or offsets of
    0.

    Args:
        anchors: Left, top, right and bottom of each anchor, in one list.
        criteria: The intersection over union that a match must exceed.
        offset: Whether to give each box relative to its anchor: the centre's shift over
            the anchor's size, and the logarithm of the ratio of their sizes.
        scale: Multiplies boxes and anchors before offsets are taken.
        means: What is subtracted from the offsets.
        stds: What they are then divided by.
    """

def brightness(
    input: _typing.Any, /, *, dtype: _t.DType | None = None,
    brightness: _t.Float | _DataNode | None = 1.0,
    brightness_shift: _t.Float | _DataNode | None = 0.0, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Scales and shifts the levels of images.

    A level v becomes `brightness * v + brightness_shift * white`, where white is
    the largest value
    of
    an integer output, or 1.

    Args:
        dtype: The output's type; by default the input's.
        brightness: Multiplies the levels. May vary for each sample.
        brightness_shift: Added last, as a share of the output type's largest value (of
            1, for floats). May vary for each sample.
    """

def brightness_contrast(
    input: _typing.Any, /, *, dtype: _t.DType | None = None,
    brightness: _t.Float | _DataNode | None = 1.0,
    brightness_shift: _t.Float | _DataNode | None = 0.0,
    contrast: _t.Float | _DataNode | None = 1.0,
    contrast_center: _t.Float | _DataNode | None = None, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Applies `contrast` and then `brightness`, rounding once.

    Args:
        dtype: The output's type; by default the input's.
        brightness: Multiplies the levels. May vary for each sample.
        brightness_shift: Added last, as a share of the output type's largest value (of
            1, for floats). May vary for each sample.
        contrast: Multiplies distances from the centre; 0 gives flat grey. May vary for
            each sample.
        contrast_center: The level that contrast leaves alone. By default the middle of
            the input type's positive range: 128 for uint8, and 0.5 for floats. May vary for
            each sample.
    """

caffe2_reader = _feedline.fn.readers.caffe2

caffe_reader = _feedline.fn.readers.caffe

def cast(
    input: _typing.Any, /, *, dtype: _t.DType, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Converts elements to another type.

    A number goes to the nearest integer that the type can hold, with halves rounded
    away from zero,
    and
    NaN goes to 0. It is a true bool unless it rounds to zero. Floating types round
    to nearest even.

    Args:
        dtype: The output's type.
    """

def cast_like(
    *inputs: _typing.Any, device: _t.Str | None = None, name: _t.Str | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Converts the first input to the second's type, as `cast`.
    """

def cat(
    *inputs: _typing.Any, axis: _t.Int | None = 0, axis_name: _t.Str | None = None,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Joins arrays of one type along an axis that they have.

    Their other extents must agree, except in inputs that add nothing along the
    axis.

    Args:
        axis: The axis to join along; a negative one counts from the last.
        axis_name: The same axis as a letter of the layout.
    """

coco_reader = _feedline.fn.readers.coco

coin_flip = _feedline.fn.random.coin_flip

def color_jitter(
    input: _typing.Any, /, *, brightness: _t.Floats | None = [0.0],
    contrast: _t.Floats | None = [0.0], saturation: _t.Floats | None = [0.0],
    hue: _t.Floats | None = [0.0], probability: _t.Float | _DataNode | None = 1.0,
    device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Changes brightness, contrast, saturation and hue at random.

    Amounts and their order are drawn as torchvision's ColorJitter draws them, and
    all frames of
    a
    sequence share them. Images are grey or RGB. For uint8 the results are exactly
    torchvision's on
    Pillow
    images; floats run from 0 to 1.

    Args:
        brightness: The factor's [low, high], or how far from 1 it may be.
        contrast: Given like `brightness`.
        saturation: Given like `brightness`.
        hue: The turn's [low, high] within [-0.5, 0.5], or how far from 0 it may be.
        probability: That a sample is changed at all. May vary for each sample.
    """

def color_space_conversion(
    input: _typing.Any, /, *, image_type: _types.DALIImageType,
    output_type: _types.DALIImageType, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Converts uint8 images between RGB, BGR, grey and YCbCr.

    Grey is Pillow's luma. YCbCr is BT.601 with luma in 16..235.

    Args:
        image_type: The input's colour space.
        output_type: The output's colour space.
    """

def color_twist(
    input: _typing.Any, /, *, dtype: _t.DType | None = None,
    hue: _t.Float | _DataNode | None = 0.0, saturation: _t.Float | _DataNode | None = 1.0,
    contrast: _t.Float | _DataNode | None = 1.0, brightness: _t.Float | _DataNode | None = 1.0,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, image_type: object = None,
) -> _typing.Any:
    """Changes the hue, saturation, contrast and brightness of RGB images.

    The four changes are made in that order, as one matrix. Hue and saturation act
    in YIQ.

    Args:
        dtype: The output's type; by default the input's.
        hue: The turn of the hue, in degrees. May vary for each sample.
        saturation: Multiplies the saturation; 0 gives grey. May vary for each sample.
        contrast: Multiplies distances from 128, or from 0.5 for floats. May vary for
            each sample.
        brightness: Multiplies the result. May vary for each sample.
    """

def contrast(
    input: _typing.Any, /, *, dtype: _t.DType | None = None,
    contrast: _t.Float | _DataNode | None = 1.0,
    contrast_center: _t.Float | _DataNode | None = None, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Spreads the levels of images around a centre.

    A level v becomes `contrast_center + contrast * (v - contrast_center)`.

    Args:
        dtype: The output's type; by default the input's.
        contrast: Multiplies distances from the centre; 0 gives flat grey. May vary for
            each sample.
        contrast_center: The level that contrast leaves alone. By default the middle of
            the input type's positive range: 128 for uint8, and 0.5 for floats. May vary for
            each sample.
    """

def coord_flip(
    input: _typing.Any, /, *, flip_x: _t.Int | _DataNode | None = 1,
    flip_y: _t.Int | _DataNode | None = 0, flip_z: _t.Int | _DataNode | None = 0,
    center_x: _t.Float | _DataNode | None = 0.5, center_y: _t.Float | _DataNode | None = 0.5,
    center_z: _t.Float | _DataNode | None = 0.5, layout: _t.Str | None = '',
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Mirrors points, whose coordinates lie on the last axis, and gives float32.

    Args:
        flip_x: If not 0, mirrors x. May vary for each sample.
        flip_y: If not 0, mirrors y. May vary for each sample.
        flip_z: If not 0, mirrors z. May vary for each sample.
        center_x: The x that stays in place. May vary for each sample.
        center_y: The y that stays in place. May vary for each sample.
        center_z: The z that stays in place. May vary for each sample.
        layout: The order of a point's coordinates; by default "x", "xy" or "xyz".
    """

def coord_transform(
    input: _typing.Any, /, *, M: _t.Floats | _DataNode | None = None,
    T: _t.Floats | _DataNode | None = None, MT: _t.Floats | _DataNode | None = None,
    dtype: _t.DType | None = _types.FLOAT, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Maps each point `p` to `M p + T`, computed in float32.

    Coordinates lie on the last axis, so colours are points too. `M` has a row for
    each coordinate
    of
    the output. For a sequence, whose layout starts with F, the arguments may vary
    by frame.

    Args:
        M: The matrix, row by row, or one number to multiply by; by default 1. May vary
            for each sample.
        T: What is added: one number, or one for each coordinate of the output. May vary
            for each sample.
        MT: `M` with `T` as one more column, as `transforms` make it. May vary for each
            sample.
        dtype: The output's type, converted to as by `cast`.
    """

def copy(
    input: _typing.Any, /, *, device: _t.Str | None = None, name: _t.Str | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Copies its input into new memory.
    """

def crop(
    input: _typing.Any, /, *, crop: _t.Floats | _DataNode | None = None,
    crop_d: _t.Float | _DataNode | None = 0.0, crop_h: _t.Float | _DataNode | None = 0.0,
    crop_w: _t.Float | _DataNode | None = 0.0, crop_pos_x: _t.Float | _DataNode | None = 0.5,
    crop_pos_y: _t.Float | _DataNode | None = 0.5,
    crop_pos_z: _t.Float | _DataNode | None = 0.5, rounding: _t.Str | None = 'round',
    out_of_bounds_policy: _t.Str | None = 'error', fill_values: _t.Floats | None = [0.0],
    dtype: _t.DType | None = None, device: _t.Str | None = None, name: _t.Str | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    image_type: object = None,
) -> _typing.Any:
    """Cuts a window of a given size out of images, sequences or volumes.

    On each axis the window starts at `position * (input extent - window extent)`.
    An input with
    no
    layout is taken as HW, HWC, DHWC or FDHWC.

    Args:
        crop: The window's size: (height, width), or (depth, height, width) for a
            volume. May vary for each sample.
        crop_d: The window's depth, or its number of frames; 0 keeps the input's. May
            vary for each sample.
        crop_h: The window's height, in place of `crop`; 0 keeps the input's. May vary
            for each sample.
        crop_w: The window's width, in place of `crop`; 0 keeps the input's. May vary
            for each sample.
        crop_pos_x: Where the window lies, from 0 (left) to 1 (right). May vary for each
            sample.
        crop_pos_y: Where the window lies, from 0 (top) to 1 (bottom). May vary for each
            sample.
        crop_pos_z: Where the window lies, from 0 (front) to 1 (back). May vary for each
            sample.
        rounding: How the window's start becomes a whole number: "round" (halves away
            from zero) or "truncate" (towards zero).
        out_of_bounds_policy: What to do when the window reaches outside the input:
            "error", "pad" with `fill_values`, or "trim_to_shape" to keep the part inside.
        fill_values: The output's value in the padding: one number, or one for each
            channel. An integer type drops the fraction.
        dtype: The output's type; by default the input's. An integer type drops
            fractions, and saturates.
    """

def crop_mirror_normalize(
    input: _typing.Any, /, *, crop: _t.Floats | _DataNode | None = None,
    crop_d: _t.Float | _DataNode | None = 0.0, crop_h: _t.Float | _DataNode | None = 0.0,
    crop_w: _t.Float | _DataNode | None = 0.0, crop_pos_x: _t.Float | _DataNode | None = 0.5,
    crop_pos_y: _t.Float | _DataNode | None = 0.5,
    crop_pos_z: _t.Float | _DataNode | None = 0.5, rounding: _t.Str | None = 'round',
    out_of_bounds_policy: _t.Str | None = 'error', fill_values: _t.Floats | None = [0.0],
    mirror: _t.Int | _DataNode | None = 0, mean: _t.Floats | _DataNode | None = [0.0],
    std: _t.Floats | _DataNode | None = [1.0], scale: _t.Float | None = 1.0,
    shift: _t.Float | None = 0.0, dtype: _t.DType | None = _types.FLOAT,
    output_layout: _t.Str | None = 'CHW', pad_output: _t.Bool | None = False,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, image_type: object = None,
) -> _typing.Any:
    """Crops, mirrors, normalizes and reorders images in one pass.

    Each value becomes `(value - mean) * (scale / std) + shift`, computed in float32
    and converted
    to
    `dtype` as `cast` does. With no crop arguments the whole input is kept.
    Sequences and volumes
    need
    an `output_layout` with all of their axes. An input with no layout is taken as
    HW, HWC, DHWC
    or
    FDHWC.

    Args:
        crop: The window's size: (height, width), or (depth, height, width) for a
            volume. May vary for each sample.
        crop_d: The window's depth, or its number of frames; 0 keeps the input's. May
            vary for each sample.
        crop_h: The window's height, in place of `crop`; 0 keeps the input's. May vary
            for each sample.
        crop_w: The window's width, in place of `crop`; 0 keeps the input's. May vary
            for each sample.
        crop_pos_x: Where the window lies, from 0 (left) to 1 (right). May vary for each
            sample.
        crop_pos_y: Where the window lies, from 0 (top) to 1 (bottom). May vary for each
            sample.
        crop_pos_z: Where the window lies, from 0 (front) to 1 (back). May vary for each
            sample.
        rounding: How the window's start becomes a whole number: "round" (halves away
            from zero) or "truncate" (towards zero).
        out_of_bounds_policy: What to do when the window reaches outside the input:
            "error", "pad" with `fill_values`, or "trim_to_shape" to keep the part inside.
        fill_values: The output's value in the padding: one number, or one for each
            channel. An integer type drops the fraction.
        mirror: If not 0, swaps left and right after cropping. May vary for each sample.
        mean: What to subtract: one number, or one for each channel. May vary for each
            sample.
        std: What to divide by: one number, or one for each channel. May vary for each
            sample.
        scale: Multiplies the normalized values.
        shift: Is added last.
        dtype: The output's type.
        output_layout: The order of the output's axes; empty keeps the input's.
        pad_output: Whether to add channels up to the next power of two. They hold
            zeros, or `fill_values` if the policy is "pad".
    """

def cutmix(
    *inputs: _typing.Any, num_classes: _t.Int, probability: _t.Float | None = 1.0,
    label_smoothing: _t.Float | None = 0.0, per_batch: _t.Bool | None = False,
    alpha: _t.Float | None = 1.0, device: _t.Str | None = None, name: _t.Str | None = None,
    seed: _t.Int | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Replaces a rectangle of each image with another image's, and mixes their labels
    by area.

    The inputs are images of one shape, and labels: class numbers, or a weight for
    each class.
    The
    outputs are the mixed images and float32 labels of length `num_classes`, on the
    images' device.
    A
    sample's partner is the one before it in the batch, leaving out any that were
    skipped.

    Args:
        num_classes: The length of the soft labels.
        probability: That a sample is mixed at all.
        label_smoothing: The share of each label that is spread evenly over all classes.
        per_batch: Whether all samples of a batch share one draw, as in torchvision.
        alpha: A sample's own share is drawn from Beta(alpha, alpha).
    """

def dump_image(
    input: _typing.Any, /, *, suffix: _t.Str | None = '', input_layout: _t.Str | None = 'HWC',
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Saves images for debugging, and passes them on unchanged.

    Sample `i` of each batch replaces the binary PPM or PGM file `i-SUFFIX-0.ppm` in
    the working
    folder.
    Images are HWC and uint8, with 1 or 3 channels.

    Args:
        suffix: Goes into the files' names.
        input_layout: The images' layout, which must be HWC.
    """

def element_extract(
    input: _typing.Any, /, *, element_map: _t.Ints, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Gives frames of a sequence as separate outputs, with no copy.

    Args:
        element_map: The frame that each output is.
    """

def erase(
    input: _typing.Any, /, *, anchor: _t.Floats | _DataNode | None = [],
    shape: _t.Floats | _DataNode | None = [], axes: _t.Ints | None = None,
    axis_names: _t.Str | None = None, fill_value: _t.Floats | _DataNode | None = [0.0],
    normalized: _t.Bool | None = False, normalized_anchor: _t.Bool | None = False,
    normalized_shape: _t.Bool | None = False, centered_anchor: _t.Bool | None = False,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Fills boxes of an array with a value.

    `anchor` and `shape` list the boxes one after another, each with a number for
    every chosen axis.
    By
    default those are all axes but C, in order, or the first two of an input with no
    layout. A box
    takes
    all of the other axes. Both of its ends are rounded down, and it may reach
    outside the input.

    Args:
        anchor: Where each box starts. May vary for each sample.
        shape: Each box's extents. May vary for each sample.
        axes: The axes that the boxes are given on, in that order.
        axis_names: The same axes as letters of the layout. It wins over `axes`.
        fill_value: One number, or one for each channel. An integer type drops the
            fraction. May vary for each sample.
        normalized: Sets both `normalized_anchor` and `normalized_shape`.
        normalized_anchor: Whether `anchor` is in shares of the input's extents.
        normalized_shape: Whether `shape` is in shares of the input's extents.
        centered_anchor: Whether `anchor` is a box's centre.
    """

def expand_dims(
    input: _typing.Any, /, *, axes: _t.Ints | _DataNode, new_axis_names: _t.Str | None = '',
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Inserts axes of extent 1, with no copy.

    Args:
        axes: Where the new axes stand in the output; negative ones count from its last
            axis. May vary for each sample.
        new_axis_names: A letter for each new axis, in the order of `axes`. Without them
            the output has no layout.
    """

fast_resize_crop_mirror = _feedline.fn.resize_crop_mirror

file_reader = _feedline.fn.readers.file

def flip(
    input: _typing.Any, /, *, horizontal: _t.Int | _DataNode | None = 1,
    vertical: _t.Int | _DataNode | None = 0, depthwise: _t.Int | _DataNode | None = 0,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Mirrors images, sequences or volumes.

    The layout says which axes are the width (W), height (H) and depth (D). An input
    with no layout
    is
    taken as HW, HWC, FHWC or FDHWC.

    Args:
        horizontal: If not 0, swaps left and right. May vary for each sample.
        vertical: If not 0, swaps top and bottom. May vary for each sample.
        depthwise: If not 0, swaps a volume's front and back. May vary for each sample.
    """

def full(
    input: _typing.Any, /, *, shape: _t.Ints | _DataNode | None = None,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Broadcasts its input to a shape.

    Args:
        shape: The shape of each sample; by default the input's. May vary for each
            sample.
    """

def full_like(
    *inputs: _typing.Any, device: _t.Str | None = None, name: _t.Str | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Broadcasts its second input to the shape and type of its first, which it does
    not read.
    """

def gaussian_blur(
    input: _typing.Any, /, *, dtype: _t.DType | None = None,
    sigma: _t.Floats | _DataNode | None = [0.0], window_size: _t.Ints | _DataNode | None = [0],
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Blurs with a Gaussian window along each axis but F and C.

    Give `sigma`, `window_size` or both, as one value or as one for each such axis,
    outermost
    first.
    The input is reflected at its edges, without repeating them.

    Args:
        dtype: The output's type; by default the input's.
        sigma: The standard deviation. For 0, it is `0.3 * (radius - 1) + 0.8`. May vary
            for each sample.
        window_size: The window's odd length. For 0, its radius is `ceil(3 * sigma)`.
            May vary for each sample.
    """

def get_property(
    input: _typing.Any, /, *, key: _t.Str, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """A fact about each sample, without reading its data.

    Args:
        key: "source_info" for the bytes of the name of the sample's file, "layout" for
            those of its layout, or "index" for its number in the data set.
    """

def grid_mask(
    input: _typing.Any, /, *, tile: _t.Int | _DataNode | None = 100,
    ratio: _t.Float | _DataNode | None = 0.5, angle: _t.Float | _DataNode | None = 0.0,
    shift_x: _t.Float | _DataNode | None = 0.0, shift_y: _t.Float | _DataNode | None = 0.0,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Sets the squares of a grid to zero, as in the GridMask augmentation.

    Each slice of a volume gets the same grid.

    Args:
        tile: The grid's period, in pixels. May vary for each sample.
        ratio: A square's side, as a share of `tile`. May vary for each sample.
        angle: The grid's turn about the top left corner, in radians. May vary for each
            sample.
        shift_x: Moves the grid along its rows, in pixels. May vary for each sample.
        shift_y: Moves the grid along its columns, in pixels. May vary for each sample.
    """

def hsv(
    input: _typing.Any, /, *, hue: _t.Float | _DataNode | None = 0.0,
    saturation: _t.Float | _DataNode | None = 1.0, value: _t.Float | _DataNode | None = 1.0,
    dtype: _t.DType | None = _types.UINT8, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Changes the hue, saturation and value of RGB images.

    This is one matrix, which turns and scales the chroma of YIQ, and not a round
    trip through HSV.

    Args:
        hue: The turn of the hue, in degrees. May vary for each sample.
        saturation: Multiplies the saturation; 0 gives grey. May vary for each sample.
        value: Multiplies the result. May vary for each sample.
        dtype: The output's type.
    """

def hue(
    input: _typing.Any, /, *, dtype: _t.DType | None = None,
    hue: _t.Float | _DataNode | None = 0.0, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, image_type: object = None,
) -> _typing.Any:
    """Turns the hue of RGB images, as a rotation in YIQ.

    `enhance.hue` gives torchvision's results instead.

    Args:
        dtype: The output's type; by default the input's.
        hue: The turn of the hue, in degrees. May vary for each sample.
    """

image_decoder = _feedline.fn.decoders.image

image_decoder_crop = _feedline.fn.decoders.image_crop

image_decoder_random_crop = _feedline.fn.decoders.image_random_crop

image_decoder_slice = _feedline.fn.decoders.image_slice

def jitter(
    input: _typing.Any, /, *, mask: _t.Int | _DataNode | None = 1,
    fill_value: _t.Float | None = 0.0,
    interp_type: _types.DALIInterpType | None = _types.INTERP_NN, nDegree: _t.Int | None = 2,
    device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Replaces each pixel with a random neighbour.

    All channels and frames of a sample share the draws.

    Args:
        mask: 0 leaves the sample as it is. May vary for each sample.
        fill_value: The value of all that lies outside the input.
        interp_type: INTERP_NN or INTERP_LINEAR.
        nDegree: How many offsets there are along each axis. The lowest is -(nDegree //
            2).
    """

def jpeg_compression_distortion(
    input: _typing.Any, /, *, quality: _t.Int | _DataNode | None = 50,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Gives uint8 RGB images the artefacts of JPEG compression.

    The result is exactly what Pillow loads after saving each frame with that
    quality.

    Args:
        quality: From 1, the worst, to 100. Others are clamped. May vary for each
            sample.
    """

def laplacian(
    input: _typing.Any, /, *, dtype: _t.DType | None = None,
    window_size: _t.Ints | _DataNode | None = [3],
    smoothing_size: _t.Ints | _DataNode | None = None,
    scale: _t.Floats | _DataNode | None = [1.0], normalized_kernel: _t.Bool | None = False,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Sums the second derivatives along each axis but F and C.

    Each derivative is a Sobel filter: a difference along its own axis, and binomial
    smoothing along
    the
    others. Arguments have one value, or one for each axis, outermost first. The
    input is reflected
    at
    its edges, without repeating them. An unsigned output loses the negative sums;
    see `dtype`.

    Args:
        dtype: The output's type; by default the input's.
        window_size: The length of the differences: odd, from 3 to 23. May vary for each
            sample.
        smoothing_size: The length of the smoothing: odd, from 1 (none) to 23. By
            default each derivative is smoothed with its own `window_size`. May vary for
            each sample.
        scale: Multiplies each derivative. May vary for each sample.
        normalized_kernel: Whether to scale each derivative so that it does not grow
            with the windows' sizes.
    """

def lookup_table(
    input: _typing.Any, /, *, keys: _t.Ints | None = [], values: _t.Floats | None = [],
    default_value: _t.Float | None = 0.0, dtype: _t.DType | None = _types.FLOAT,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Replaces each integer with its value in a table.

    Args:
        keys: Integers from 0 to 65535. Of equal ones, the last counts.
        values: One for each key.
        default_value: The value of every other integer.
        dtype: The output's type, as in `cast`.
    """

def mel_filter_bank(
    input: _typing.Any, /, *, nfilter: _t.Int | None = 128,
    sample_rate: _t.Float | None = 44100.0, freq_low: _t.Float | None = 0.0,
    freq_high: _t.Float | None = 0.0, normalize: _t.Bool | None = True,
    mel_formula: _t.Str | None = 'slaney', device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Sums a spectrogram's bins under triangular filters, evenly spaced in mels.

    Frequency is the layout's "f", or else the last axis but one. Its last bin is
    taken to be at half of `sample_rate`.

    Args:
        nfilter: The number of filters.
        sample_rate: The signal's rate, in Hz.
        freq_low: Where the first filter starts, in Hz.
        freq_high: Where the last ends; 0 for half of `sample_rate`.
        normalize: Whether each filter has an area of 1, instead of a peak of 1.
        mel_formula: The scale: "slaney", as in librosa, or "htk".
    """

def mfcc(
    input: _typing.Any, /, *, n_mfcc: _t.Int | None = 20, dct_type: _t.Int | None = 2,
    normalize: _t.Bool | None = False, axis: _t.Int | None = 0, lifter: _t.Float | None = 0.0,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Gives the cepstral coefficients of a log-mel spectrogram.

    Args:
        n_mfcc: The coefficients to keep, if the axis has that many.
        dct_type: The type of the cosine transform, from 1 to 4.
        normalize: Whether the transform is orthonormal. If not, it gives half of
            SciPy's.
        axis: The axis of mels.
        lifter: Unless 0, scales coefficient k by `1 + lifter / 2 * sin(pi * (k + 1) /
            lifter)`.
    """

def mixup(
    *inputs: _typing.Any, num_classes: _t.Int, probability: _t.Float | None = 1.0,
    label_smoothing: _t.Float | None = 0.0, per_batch: _t.Bool | None = False,
    alpha: _t.Float | None = 1.0, device: _t.Str | None = None, name: _t.Str | None = None,
    seed: _t.Int | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Blends each image and its label with another's.

    The inputs are images of one shape, and labels: class numbers, or a weight for
    each class.
    The
    outputs are the mixed images and float32 labels of length `num_classes`, on the
    images' device.
    A
    sample's partner is the one before it in the batch, leaving out any that were
    skipped.

    Args:
        num_classes: The length of the soft labels.
        probability: That a sample is mixed at all.
        label_smoothing: The share of each label that is spread evenly over all classes.
        per_batch: Whether all samples of a batch share one draw, as in torchvision.
        alpha: A sample's own share is drawn from Beta(alpha, alpha).
    """

def mixup_or_cutmix(
    *inputs: _typing.Any, num_classes: _t.Int, probability: _t.Float | None = 1.0,
    label_smoothing: _t.Float | None = 0.0, per_batch: _t.Bool | None = False,
    mixup_alpha: _t.Float | None = 0.8, cutmix_alpha: _t.Float | None = 1.0,
    cutmix_probability: _t.Float | None = 0.5, device: _t.Str | None = None,
    name: _t.Str | None = None, seed: _t.Int | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Applies `mixup` or `cutmix`, at random.

    The inputs are images of one shape, and labels: class numbers, or a weight for
    each class.
    The
    outputs are the mixed images and float32 labels of length `num_classes`, on the
    images' device.
    A
    sample's partner is the one before it in the batch, leaving out any that were
    skipped.

    Args:
        num_classes: The length of the soft labels.
        probability: That a sample is mixed at all.
        label_smoothing: The share of each label that is spread evenly over all classes.
        per_batch: Whether all samples of a batch share one draw, as in torchvision.
        mixup_alpha: The `alpha` of `mixup`.
        cutmix_alpha: The `alpha` of `cutmix`.
        cutmix_probability: That a sample which is mixed gets `cutmix`.
    """

def multi_paste(
    *inputs: _typing.Any, in_ids: _t.Ints | _DataNode | None = None,
    output_size: _t.Ints | _DataNode | None = None,
    in_anchors: _t.Ints | _DataNode | None = None,
    in_anchors_rel: _t.Floats | _DataNode | None = None,
    shapes: _t.Ints | _DataNode | None = None, shapes_rel: _t.Floats | _DataNode | None = None,
    out_anchors: _t.Ints | _DataNode | None = None,
    out_anchors_rel: _t.Floats | _DataNode | None = None, dtype: _t.DType | None = None,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Pastes rectangles of several images onto a black canvas.

    The images are one from each input, or the samples of one input that `in_ids`
    lists. Anchors
    and
    shapes hold a (y, x) pair for each paste, and may vary by frame. Later pastes
    cover earlier
    ones.
    Each rectangle must lie inside its image and the canvas. Inputs are HWC or FHWC.

    Args:
        in_ids: The samples of the batch to paste, in order. May vary for each sample.
        output_size: The canvas's (height, width). By default that of the images, which
            must agree. May vary for each sample.
        in_anchors: Each rectangle's corner in its image; by default (0, 0). May vary
            for each sample.
        in_anchors_rel: The same in shares of the image's extents, rounded down. May
            vary for each sample.
        shapes: Each rectangle's extents; by default the rest of its image. May vary for
            each sample.
        shapes_rel: The same in shares of the image's extents, rounded up. May vary for
            each sample.
        out_anchors: Each rectangle's corner on the canvas; by default (0, 0). May vary
            for each sample.
        out_anchors_rel: The same in shares of the canvas's extents, rounded down. May
            vary for each sample.
        dtype: The output's type, converted to as by `cast`; by default the first
            input's.
    """

mxnet_reader = _feedline.fn.readers.mxnet

nemo_asr_reader = _feedline.fn.readers.nemo_asr

def nonsilent_region(
    input: _typing.Any, /, *, cutoff_db: _t.Float | None = -60.0,
    reference_power: _t.Float | None = 0.0, window_length: _t.Int | None = 2048,
    reset_interval: _t.Int | None = 8192, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Finds a signal's start and length without the silence at its ends.

    The region runs from the first window that is not silent to the last. If there
    is none, its length is 0.

    Args:
        cutoff_db: A window whose power is below this is silent.
        reference_power: The power of 0 dB; by default, that of the loudest window.
        window_length: The samples whose squares are averaged.
        reset_interval: The samples after which the moving sum, a double, starts afresh
            to shed its rounding errors. -1 leaves the choice open.
    """

normal_distribution = _feedline.fn.random.normal

def normalize(
    input: _typing.Any, /, *, axes: _t.Ints | None = None, axis_names: _t.Str | None = None,
    batch: _t.Bool | None = False, mean: _t.Floats | _DataNode | None = None,
    stddev: _t.Floats | _DataNode | None = None, ddof: _t.Int | None = 0,
    epsilon: _t.Float | None = 0.0, scale: _t.Float | None = 1.0, shift: _t.Float | None = 0.0,
    dtype: _t.DType | None = _types.FLOAT, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Computes ``scale * (input - mean) / stddev + shift``.

    A mean or deviation that is not given is measured along the reduced axes. One
    that is given is
    a
    number, or an array with an extent of 1 along those axes, which need not be
    named then. Where
    the
    deviation is zero, the result is `shift`.

    Args:
        axes: The axes to reduce; by default all. Negative ones count from the last.
        axis_names: The same by their letters in the layout, in place of `axes`.
        batch: Whether to measure over all samples of a batch together.
        mean: What to subtract; by default it is measured. May vary for each sample.
        stddev: What to divide by; by default it is measured about the mean. May vary
            for each sample.
        ddof: A measured variance divides by the count less this.
        epsilon: Is added to the variance.
        scale: The deviation that the output is to have.
        shift: The mean that the output is to have.
        dtype: The output's type, as in `cast`.
    """

numpy_reader = _feedline.fn.readers.numpy

def one_hot(
    input: _typing.Any, /, *, num_classes: _t.Int | None = 0, axis: _t.Int | None = -1,
    axis_name: _t.Str | None = None, on_value: _t.Float | None = 1.0,
    off_value: _t.Float | None = 0.0, dtype: _t.DType | None = _types.FLOAT,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Turns each class number into a vector along a new axis.

    The vector has `on_value` at that index, if there is one, and `off_value`
    elsewhere. Fractions
    are
    dropped. Without `axis`, a batch whose samples all hold one number gives plain
    vectors.

    Args:
        num_classes: The extent of the new axis.
        axis: The new axis's place in the output.
        axis_name: Its letter. Without one, the output has no layout.
        on_value: The value at the class's index.
        off_value: The value at the other indices.
        dtype: The output's type.
    """

def ones(
    *, shape: _t.Ints | _DataNode | None = None, dtype: _t.DType | None = _types.INT32,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Makes arrays of ones.

    Args:
        shape: The shape of each sample; by default a scalar. May vary for each sample.
        dtype: The output's type.
    """

def ones_like(
    input: _typing.Any, /, *, dtype: _t.DType | None = None, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Makes ones in the shape of its input, which it does not read.

    Args:
        dtype: The output's type; by default the input's.
    """

def pad(
    input: _typing.Any, /, *, axes: _t.Ints | _DataNode | None = None,
    axis_names: _t.Str | None = None, shape: _t.Ints | _DataNode | None = None,
    align: _t.Ints | _DataNode | None = None, fill_value: _t.Float | _DataNode | None = 0.0,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Pads the ends of axes, by default to the batch's largest extents.

    On each chosen axis the output has the extent in `shape`, or the input's if that
    is larger,
    rounded
    up to a multiple of `align`. All axes are chosen by default.

    Args:
        axes: The axes to pad; negative ones count from the last. May vary for each
            sample.
        axis_names: The same axes as letters of the layout.
        shape: The least extent: one for all chosen axes, or one for each. -1 stands for
            the batch's largest, and 1 leaves only the alignment. May vary for each sample.
        align: What extents become multiples of: one number, or one for each chosen
            axis. May vary for each sample.
        fill_value: The padding's value. An integer type drops the fraction. May vary
            for each sample.
    """

def paste(
    input: _typing.Any, /, *, ratio: _t.Float | _DataNode,
    paste_x: _t.Float | _DataNode | None = 0.5, paste_y: _t.Float | _DataNode | None = 0.5,
    fill_value: _t.Floats, min_canvas_size: _t.Float | _DataNode | None = 0.0,
    n_channels: _t.Int | None = 3, device: _t.Str | None = None, name: _t.Str | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Puts each image on a larger canvas of one colour.

    The canvas's extents and the image's corner are rounded down. `bbox_paste` moves
    boxes to match.
    An
    input with no layout is taken as HW, HWC, FHWC or FDHWC.

    Args:
        ratio: How many times longer the canvas's sides are; at least 1. May vary for
            each sample.
        paste_x: Where the image lies, from 0 (left) to 1 (right). May vary for each
            sample.
        paste_y: Where the image lies, from 0 (top) to 1 (bottom). May vary for each
            sample.
        fill_value: The canvas's colour: one number, or one for each channel.
        min_canvas_size: The least height and width of the canvas. May vary for each
            sample.
        n_channels: If given, the number of channels that images must have.
    """

def peek_image_shape(
    input: _typing.Any, /, *, dtype: _t.DType | None = _types.INT64,
    adjust_orientation: _t.Bool | None = False,
    image_type: _types.DALIImageType | None = _types.ANY_DATA, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """The height, width and channels of an encoded image, from its header.

    Args:
        dtype: The type of the extents.
        adjust_orientation: Whether to give the size after turning the image upright.
        image_type: The `output_type` whose channels to count; ANY_DATA counts the
            file's.
    """

def per_frame(
    input: _typing.Any, /, *, replace: _t.Bool | None = False, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Marks the first axis as frames, with no copy.

    An argument marked in this way has a value for each frame of a sequence. An
    input with no
    layout
    gets F followed by stars.

    Args:
        replace: Whether a first letter other than F is replaced instead of refused.
    """

def permute_batch(
    input: _typing.Any, /, *, indices: _t.Ints | _DataNode, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Reorders the samples of a batch, without copying them.

    Args:
        indices: The input sample that each output sample is: a list as long as the
            batch, or one number for each sample. Samples may be repeated or left out. May
            vary for each sample.
    """

def power_spectrum(
    input: _typing.Any, /, *, nfft: _t.Int | None = None, axis: _t.Int | None = -1,
    power: _t.Int | None = 2, device: _t.Str | None = None, name: _t.Str | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Replaces one axis by its spectrum, in `nfft // 2 + 1` bins.

    Args:
        nfft: The size of the transform, to which the axis is cut or padded with zeros;
            by default, its extent.
        axis: The axis of time.
        power: 1 for magnitudes, or 2 for their squares.
    """

def preemphasis_filter(
    input: _typing.Any, /, *, preemph_coeff: _t.Float | _DataNode | None = 0.97,
    border: _t.Str | None = 'clamp', dtype: _t.DType | None = _types.FLOAT,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Boosts high frequencies: `y[t] = x[t] - preemph_coeff * x[t - 1]`.

    The elements count as one signal, whatever the shape.

    Args:
        preemph_coeff: The share of the previous sample. May vary for each sample.
        border: What comes before the first sample: "zero", itself ("clamp") or the
            second ("reflect").
        dtype: The output's type. Values are not rescaled.
    """

def random_bbox_crop(
    *inputs: _typing.Any, scaling: _t.Floats | None = [1.0, 1.0],
    aspect_ratio: _t.Floats | None = [1.0, 1.0], crop_shape: _t.Ints | _DataNode | None = None,
    input_shape: _t.Ints | _DataNode | None = None, shape_layout: _t.Str | None = None,
    thresholds: _t.Floats | None = [0.0], threshold_type: _t.Str | None = 'iou',
    all_boxes_above_threshold: _t.Bool | None = True, allow_no_crop: _t.Bool | None = True,
    num_attempts: _t.Int | None = 1, total_num_attempts: _t.Int | None = -1,
    bbox_prune_threshold: _t.Float | None = None, bbox_layout: _t.Str | None = None,
    ltrb: _t.Bool | None = True, output_bbox_indices: _t.Bool | None = False,
    device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Draws a crop that overlaps a sample's boxes enough, as SSD does.

    The inputs are boxes in shares of the image, and optionally their labels. The
    outputs are
    the
    window's anchor and shape (x first, for `slice`), the boxes that it keeps, in
    shares of the
    window
    and clipped to it, their labels if there are any, and their indices if those are
    asked for.

    A threshold is drawn, and then up to `num_attempts` windows. This repeats until
    a window meets
    its
    threshold and keeps a box; a sample with no boxes takes any window. When the
    attempts run out,
    the
    best window so far is taken, or the whole image if none had an allowed aspect
    ratio.

    Args:
        scaling: The range of each of the window's extents, as a share of the image's;
            drawn uniformly.
        aspect_ratio: The allowed range of width over height. Three dimensions may have
            three ranges: x/y, x/z and y/z. A range of one value is imposed, keeping the
            longest side. Ratios are of pixels if `input_shape` is given, and else of
            shares.
        crop_shape: A fixed size in pixels, in place of `scaling` and `aspect_ratio`. It
            needs `input_shape`, turns `allow_no_crop` off, and puts the first two outputs
            in pixels. May vary for each sample.
        input_shape: The image's extents. May vary for each sample.
        shape_layout: The order of `crop_shape` and `input_shape`; by default "WH" or
            "WHD".
        thresholds: The least overlaps to draw from.
        threshold_type: What a box's overlap is: "iou" for intersection over union, or
            "overlap" for the share of the box that is in the window.
        all_boxes_above_threshold: Whether every box must meet the threshold, instead of
            any.
        allow_no_crop: Whether keeping the whole image is one more choice beside the
            thresholds.
        num_attempts: How many windows are tried before another threshold is drawn.
        total_num_attempts: How many windows are tried in all; 100,000 unless this is
            positive.
        bbox_prune_threshold: If given, a box is kept when at least this share of it,
            and more than none, is in the window. Otherwise it is kept when its centre is.
        bbox_layout: A box's numbers: x, y and z are starts, X, Y and Z ends, and W, H
            and D extents. By default "xyXY" or "xyzXYZ".
        ltrb: The older way to choose: False means "xyWH".
        output_bbox_indices: Whether a last output lists the boxes that were kept.
    """

def random_crop_generator(
    input: _typing.Any, /, *, random_area: _t.Floats | None = [0.08, 1.0],
    random_aspect_ratio: _t.Floats | None = [0.75, 1.333333], num_attempts: _t.Int | None = 10,
    device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Draws the window of `random_resized_crop` for an image's shape.

    The input holds (height, width), and perhaps channels. The outputs are the
    window's (y, x) and
    its
    (height, width), as int32, for `slice` or `decoders.image_slice` with `axes=[0,
    1]`.

    Args:
        random_area: The range of the crop's area, as a share of the image's; drawn
            uniformly.
        random_aspect_ratio: The range of the crop's width over its height; its
            logarithm is drawn uniformly.
        num_attempts: How many draws may fail to fit before the largest central crop
            with an allowed aspect ratio is taken.
    """

def random_erasing(
    input: _typing.Any, /, *, probability: _t.Float | _DataNode | None = 0.5,
    scale: _t.Floats | None = [0.02, 0.33], ratio: _t.Floats | None = [0.3, 3.3],
    fill_value: _t.Floats | None = [0.0], noise: _t.Bool | None = False,
    device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Erases a random rectangle of each image.

    The rectangle is drawn as torchvision's RandomErasing draws it. All frames of a
    sequence share it.

    Args:
        probability: That a sample has a part erased. May vary for each sample.
        scale: The range of the part's area, as a share of the image's.
        ratio: The range of its height over its width; the logarithm is drawn uniformly.
        fill_value: One value, or one for each channel.
        noise: Whether to fill with random values: standard normal for floats, and
            uniform for uint8.
    """

def random_resized_crop(
    input: _typing.Any, /, *,
    interp_type: _types.DALIInterpType | _DataNode | None = _types.INTERP_LINEAR,
    min_filter: _types.DALIInterpType | _DataNode | None = _types.INTERP_LINEAR,
    mag_filter: _types.DALIInterpType | _DataNode | None = _types.INTERP_LINEAR,
    antialias: _t.Bool | None = True, dtype: _t.DType | None = None, size: _t.Ints,
    random_area: _t.Floats | None = [0.08, 1.0],
    random_aspect_ratio: _t.Floats | None = [0.75, 1.333333], num_attempts: _t.Int | None = 10,
    device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    minibatch_size: object = None, temp_buffer_hint: object = None,
) -> _typing.Any:
    """Resizes a random part of each image to one size.

    The crop is drawn as torchvision's RandomResizedCrop draws it, and is cut out
    first, so no
    pixel
    outside it has any effect. All frames of a sequence share one crop. Layouts,
    types and pixels
    are
    those of `resize`, except that volumes are refused.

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
        size: The output's (height, width), or one number for both.
        random_area: The range of the crop's area, as a share of the image's; drawn
            uniformly.
        random_aspect_ratio: The range of the crop's width over its height; its
            logarithm is drawn uniformly.
        num_attempts: How many draws may fail to fit before the largest central crop
            with an allowed aspect ratio is taken.
    """

def reinterpret(
    *inputs: _typing.Any, shape: _t.Ints | _DataNode | None = None,
    rel_shape: _t.Floats | _DataNode | None = None,
    src_dims: _t.Ints | _DataNode | None = None, layout: _t.Str | None = None,
    dtype: _t.DType | None = None, device: _t.Str | None = None, name: _t.Str | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Reads the same bytes as another type, shape or layout.

    Unless a shape is given, as an argument or a second input, the last axis grows
    or shrinks to
    suit
    the new type.

    Args:
        shape: The new shape. One extent may be negative, to take what is left. May vary
            for each sample.
        rel_shape: The new shape as multiples of the input's extents, or of those that
            `src_dims` picks. One may be negative, to take what is left. May vary for each
            sample.
        src_dims: For each new axis, the input axis whose extent it takes; -1 gives an
            extent of 1. The elements keep their order. May vary for each sample.
        layout: The new layout. By default the input's is kept if the number of axes is.
        dtype: The new type; by default the input's.
    """

def reshape(
    *inputs: _typing.Any, shape: _t.Ints | _DataNode | None = None,
    rel_shape: _t.Floats | _DataNode | None = None,
    src_dims: _t.Ints | _DataNode | None = None, layout: _t.Str | None = None,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Gives the same elements a new shape or layout, with no copy.

    The shape may also come as a second input.

    Args:
        shape: The new shape. One extent may be negative, to take what is left. May vary
            for each sample.
        rel_shape: The new shape as multiples of the input's extents, or of those that
            `src_dims` picks. One may be negative, to take what is left. May vary for each
            sample.
        src_dims: For each new axis, the input axis whose extent it takes; -1 gives an
            extent of 1. The elements keep their order. May vary for each sample.
        layout: The new layout. By default the input's is kept if the number of axes is.
    """

def resize(
    input: _typing.Any, /, *,
    interp_type: _types.DALIInterpType | _DataNode | None = _types.INTERP_LINEAR,
    min_filter: _types.DALIInterpType | _DataNode | None = _types.INTERP_LINEAR,
    mag_filter: _types.DALIInterpType | _DataNode | None = _types.INTERP_LINEAR,
    antialias: _t.Bool | None = True, dtype: _t.DType | None = None,
    size: _t.Floats | _DataNode | None = None, resize_x: _t.Float | _DataNode | None = 0.0,
    resize_y: _t.Float | _DataNode | None = 0.0, resize_z: _t.Float | _DataNode | None = 0.0,
    resize_shorter: _t.Float | _DataNode | None = 0.0,
    resize_longer: _t.Float | _DataNode | None = 0.0, mode: _t.Str | None = 'default',
    max_size: _t.Floats | None = None, subpixel_scale: _t.Bool | None = True,
    roi_start: _t.Floats | _DataNode | None = None,
    roi_end: _t.Floats | _DataNode | None = None, roi_relative: _t.Bool | None = False,
    save_attrs: _t.Bool | None = False, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, image_type: object = None,
    minibatch_size: object = None, temp_buffer_hint: object = None,
) -> _typing.Any:
    """Resizes images, volumes and sequences of them.

    Give the size in one way: `size`, `resize_shorter`, `resize_longer`, or any of
    `resize_x`,
    `resize_y` and `resize_z`. The layout has HW or DHW, after any F or C and before
    any C. Without
    a
    layout, 2 to 5 axes mean HW, HWC, FHWC and FDHWC. An empty axis stays empty.

    For uint8 images that are planar or have up to four channels, the nearest,
    linear, cubic
    and
    Lanczos filters give Pillow's bytes; an alpha channel is resized like any other.
    Everything else
    is
    computed in float32. The CPU and the GPU always agree exactly.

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
        size: The output's (height, width) or (depth, height, width), or one number for
            all. `mode` decides an extent of 0, and a negative extent flips its axis. May
            vary for each sample.
        resize_x: The output's width, as in `size`. May vary for each sample.
        resize_y: The output's height, as in `size`. May vary for each sample.
        resize_z: A volume's output depth, as in `size`. May vary for each sample.
        resize_shorter: The output's shortest extent. The aspect ratio is kept. May vary
            for each sample.
        resize_longer: The output's longest extent. The aspect ratio is kept. May vary
            for each sample.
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
        save_attrs: Whether to add a second output: the input's spatial extents, as
            int32.
    """

def resize_crop_mirror(
    input: _typing.Any, /, *,
    interp_type: _types.DALIInterpType | _DataNode | None = _types.INTERP_LINEAR,
    min_filter: _types.DALIInterpType | _DataNode | None = _types.INTERP_LINEAR,
    mag_filter: _types.DALIInterpType | _DataNode | None = _types.INTERP_LINEAR,
    antialias: _t.Bool | None = True, dtype: _t.DType | None = None,
    size: _t.Floats | _DataNode | None = None, resize_x: _t.Float | _DataNode | None = 0.0,
    resize_y: _t.Float | _DataNode | None = 0.0, resize_z: _t.Float | _DataNode | None = 0.0,
    resize_shorter: _t.Float | _DataNode | None = 0.0,
    resize_longer: _t.Float | _DataNode | None = 0.0, mode: _t.Str | None = 'default',
    max_size: _t.Floats | None = None, subpixel_scale: _t.Bool | None = True,
    roi_start: _t.Floats | _DataNode | None = None,
    roi_end: _t.Floats | _DataNode | None = None, roi_relative: _t.Bool | None = False,
    crop: _t.Floats | _DataNode | None = None, crop_d: _t.Float | _DataNode | None = 0.0,
    crop_h: _t.Float | _DataNode | None = 0.0, crop_w: _t.Float | _DataNode | None = 0.0,
    crop_pos_x: _t.Float | _DataNode | None = 0.5,
    crop_pos_y: _t.Float | _DataNode | None = 0.5,
    crop_pos_z: _t.Float | _DataNode | None = 0.5, rounding: _t.Str | None = 'round',
    mirror: _t.Int | _DataNode | None = 0, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, image_type: object = None,
    minibatch_size: object = None, temp_buffer_hint: object = None,
) -> _typing.Any:
    """Resizes, crops and flips in one pass.

    The pixels are those of `resize`, `crop` and `flip` in turn, but only the window
    is computed.
    Where
    the window reaches beyond the resized image, it shows more of the input, and
    then repeats its edge.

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
        size: The output's (height, width) or (depth, height, width), or one number for
            all. `mode` decides an extent of 0, and a negative extent flips its axis. May
            vary for each sample.
        resize_x: The output's width, as in `size`. May vary for each sample.
        resize_y: The output's height, as in `size`. May vary for each sample.
        resize_z: A volume's output depth, as in `size`. May vary for each sample.
        resize_shorter: The output's shortest extent. The aspect ratio is kept. May vary
            for each sample.
        resize_longer: The output's longest extent. The aspect ratio is kept. May vary
            for each sample.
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
        crop: The window's size: (height, width), or (depth, height, width) for a
            volume. May vary for each sample.
        crop_d: The window's depth, or its number of frames; 0 keeps the input's. May
            vary for each sample.
        crop_h: The window's height, in place of `crop`; 0 keeps the input's. May vary
            for each sample.
        crop_w: The window's width, in place of `crop`; 0 keeps the input's. May vary
            for each sample.
        crop_pos_x: Where the window lies, from 0 (left) to 1 (right). May vary for each
            sample.
        crop_pos_y: Where the window lies, from 0 (top) to 1 (bottom). May vary for each
            sample.
        crop_pos_z: Where the window lies, from 0 (front) to 1 (back). May vary for each
            sample.
        rounding: How the window's start becomes a whole number: "round" (halves away
            from zero) or "truncate" (towards zero).
        mirror: The sum of 1 to swap left and right, 2 for top and bottom, and 4 for
            front and back. May vary for each sample.
    """

def roi_random_crop(
    input: _typing.Any = None, /, *, crop_shape: _t.Ints | _DataNode,
    roi_start: _t.Ints | _DataNode, roi_end: _t.Ints | _DataNode | None = None,
    roi_shape: _t.Ints | _DataNode | None = None, in_shape: _t.Ints | _DataNode | None = None,
    device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Draws the start of a window that shows as much of a region as it can.

    On each axis the window holds all of the region, or lies inside it. Given an
    input or `in_shape`,
    it
    also lies inside that shape. The output is int64.

    Args:
        crop_shape: The window's extents. May vary for each sample.
        roi_start: Where the region starts. May vary for each sample.
        roi_end: Where the region ends. May vary for each sample.
        roi_shape: The region's extents, in place of `roi_end`. May vary for each
            sample.
        in_shape: The shape that is to be cropped, in place of an input. May vary for
            each sample.
    """

def rotate(
    input: _typing.Any, /, *, size: _t.Floats | _DataNode | None = [],
    fill_value: _t.Float | None = None,
    interp_type: _types.DALIInterpType | None = _types.INTERP_LINEAR,
    dtype: _t.DType | None = None, angle: _t.Float | _DataNode,
    axis: _t.Floats | _DataNode | None = None, keep_size: _t.Bool | None = False,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Turns images or volumes about their centres.

    Args:
        size: The output's (height, width) or (depth, height, width), rounded to whole
            pixels. May vary for each sample.
        fill_value: The value of all that lies outside the input. By default its border
            is repeated.
        interp_type: INTERP_NN or INTERP_LINEAR.
        dtype: The output's type. By default, the input's.
        angle: In degrees: anticlockwise for images, and by the right-hand rule for
            volumes. May vary for each frame. May vary for each sample.
        axis: For volumes only: the (x, y, z) to turn about, of any length. May vary for
            each frame. May vary for each sample.
        keep_size: Whether the output has the input's size, instead of one that holds
            all of it. `size` overrides both.
    """

def saturation(
    input: _typing.Any, /, *, dtype: _t.DType | None = None,
    saturation: _t.Float | _DataNode | None = 1.0, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, image_type: object = None,
) -> _typing.Any:
    """Scales the saturation of RGB images, in YIQ.

    `enhance.saturation` gives torchvision's results instead.

    Args:
        dtype: The output's type; by default the input's.
        saturation: Multiplies the saturation; 0 gives grey. May vary for each sample.
    """

sequence_reader = _feedline.fn.readers.sequence

def sequence_rearrange(
    input: _typing.Any, /, *, new_order: _t.Ints | _DataNode, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Reorders the frames of a sequence.

    Args:
        new_order: The input frame that each output frame is. Frames may be repeated or
            left out. May vary for each sample.
    """

def slice(
    *inputs: _typing.Any, axes: _t.Ints | _DataNode | None = [1, 0],
    axis_names: _t.Str | None = 'WH', start: _t.Ints | _DataNode | None = None,
    rel_start: _t.Floats | _DataNode | None = None, end: _t.Ints | _DataNode | None = None,
    rel_end: _t.Floats | _DataNode | None = None, shape: _t.Ints | _DataNode | None = None,
    rel_shape: _t.Floats | _DataNode | None = None, normalized_anchor: _t.Bool | None = True,
    normalized_shape: _t.Bool | None = True, out_of_bounds_policy: _t.Str | None = 'error',
    fill_values: _t.Floats | None = [0.0], dtype: _t.DType | None = None,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, image_type: object = None,
) -> _typing.Any:
    """Cuts a box out of an array, along chosen axes.

    Give the box as a start (`start` or `rel_start`) with an end or a size (`end`,
    `rel_end`, `shape`
    or
    `rel_shape`); what is left out reaches to the input's edge. Or give its start
    and its size as
    the
    second and third inputs. Both ends are rounded to the nearest index. Coordinates
    are in the
    order
    width, height, unless `axes` or `axis_names` says otherwise.

    Args:
        axes: The axes that the coordinates refer to, in their order; negative ones
            count from the last. An empty list means all axes. May vary for each sample.
        axis_names: The same axes as letters of the layout.
        start: The first index on each axis. May vary for each sample.
        rel_start: `start` as a share of the input's extent. May vary for each sample.
        end: One past the last index on each axis. May vary for each sample.
        rel_end: `end` as a share of the input's extent. May vary for each sample.
        shape: The window's extent on each axis. May vary for each sample.
        rel_shape: `shape` as a share of the input's extent. May vary for each sample.
        normalized_anchor: Whether a floating-point second input, the start, holds
            shares of the input's extents. Integers are always indices.
        normalized_shape: The same for the third input, the shape.
        out_of_bounds_policy: What to do when the window reaches outside the input:
            "error", "pad" with `fill_values`, or "trim_to_shape" to keep the part inside.
        fill_values: The output's value in the padding: one number, or one for each
            channel. An integer type drops the fraction.
        dtype: The output's type; by default the input's. An integer type drops
            fractions, and saturates.
    """

def spec_augment(
    input: _typing.Any, /, *, freq_masks: _t.Int | _DataNode | None = 2,
    freq_width: _t.Int | _DataNode | None = 27, time_masks: _t.Int | _DataNode | None = 2,
    time_width: _t.Int | _DataNode | None = 100, time_ratio: _t.Float | None = 1.0,
    time_warp: _t.Int | _DataNode | None = 0, fill_value: _t.Float | _DataNode | None = 0.0,
    length: _t.Int | _DataNode | None = None, layout: _t.Str | None = None,
    device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Warps a spectrogram in time and fills random bands of it, as SpecAugment (Park
    et al., 2019) does.

    Any outer axes share the draws.

    Args:
        freq_masks: The number of bands of frequency to fill. May vary for each sample.
        freq_width: The most bins in one of them. May vary for each sample.
        time_masks: The number of spans of time to fill. May vary for each sample.
        time_width: The most frames in one of them. May vary for each sample.
        time_ratio: The same limit, as a share of the length.
        time_warp: The most that one random frame moves, stretching the rest with it.
            Clips of up to `2 * time_warp + 2` frames are not warped. May vary for each
            sample.
        fill_value: What masks are filled with. May vary for each sample.
        length: The frames before the padding, which is left alone; by default, all. May
            vary for each sample.
        layout: The last two axes, "ft" or "tf"; by default the input's, or "ft".
    """

def spectrogram(
    input: _typing.Any, /, *, nfft: _t.Int | None = None, window_length: _t.Int | None = 512,
    window_step: _t.Int | None = 256, window_fn: _t.Floats | None = None,
    power: _t.Int | None = 2, center_windows: _t.Bool | None = True,
    reflect_padding: _t.Bool | None = True, layout: _t.Str | None = 'ft',
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Gives the spectrum of each frame of a signal, in `nfft // 2 + 1` bins.

    Args:
        nfft: The size of each transform; by default, `window_length`.
        window_length: The samples in a frame.
        window_step: The samples from one frame's start to the next's.
        window_fn: A weight for each sample of a frame. By default it is a Hann window
            that is taken at the middles of the samples, half a sample on from librosa's.
        power: 1 for magnitudes, or 2 for their squares.
        center_windows: Whether frames have their middles at multiples of `window_step`,
            and so reach past the signal's ends.
        reflect_padding: Whether the signal is mirrored at its ends, instead of followed
            by zeros.
        layout: "ft" for frequency first, or "tf" for time.
    """

def sphere(
    input: _typing.Any, /, *, mask: _t.Int | _DataNode | None = 1,
    fill_value: _t.Float | None = 0.0,
    interp_type: _types.DALIInterpType | None = _types.INTERP_NN, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Makes the middle of each image bulge.

    A pixel at distance r from the centre comes from distance r * r / R, where R is
    half the longer
    side,
    rounded down.

    Args:
        mask: 0 leaves the sample as it is. May vary for each sample.
        fill_value: The value of all that lies outside the input.
        interp_type: INTERP_NN or INTERP_LINEAR.
    """

def squeeze(
    input: _typing.Any, /, *, axes: _t.Ints | _DataNode | None = None,
    axis_names: _t.Str | None = None, device: _t.Str | None = None, name: _t.Str | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Removes axes of extent 1, with no copy.

    An empty sample may lose any axis, as long as it stays empty.

    Args:
        axes: The axes to remove; negative ones count from the last. May vary for each
            sample.
        axis_names: The same axes as letters of the layout.
    """

def stack(
    *inputs: _typing.Any, axis: _t.Int | None = 0, axis_name: _t.Str | None = None,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Joins arrays of one type and shape along a new axis.

    Args:
        axis: Where the new axis stands in the output; a negative one counts from its
            last.
        axis_name: A letter for the new axis. Without it the output has no layout.
    """

tfrecord_reader = _feedline.fn.readers.tfrecord

def to_decibels(
    input: _typing.Any, /, *, multiplier: _t.Float | None = 10.0,
    reference: _t.Float | None = 0.0, cutoff_db: _t.Float | None = -200.0,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Gives `multiplier * log10(x / reference)`, but at least `cutoff_db`.

    Args:
        multiplier: 10 for powers, or 20 for amplitudes.
        reference: The value that becomes 0 dB; by default, each sample's largest.
        cutoff_db: The least result.
    """

transform_translation = _feedline.fn.transforms.translation

def transpose(
    input: _typing.Any, /, *, perm: _t.Ints | None = None,
    transpose_layout: _t.Bool | None = True, output_layout: _t.Str | None = '',
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Reorders axes: `perm=[2, 0, 1]` turns HWC into CHW.

    Args:
        perm: The input axis that each output axis is. By default the order is reversed.
        transpose_layout: Whether the layout's letters move with their axes.
        output_layout: If not empty, the output's layout.
    """

uniform = _feedline.fn.random.uniform

video_reader = _feedline.fn.readers.video

video_reader_resize = _feedline.fn.readers.video_resize

def warp_affine(
    *inputs: _typing.Any, size: _t.Floats | _DataNode | None = [],
    fill_value: _t.Float | None = None,
    interp_type: _types.DALIInterpType | None = _types.INTERP_LINEAR,
    dtype: _t.DType | None = None, matrix: _t.Floats | _DataNode | None = [],
    inverse_map: _t.Bool | None = True, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Applies an affine transform to images or volumes.

    The matrix multiplies (x, y, 1) or (x, y, z, 1), where (0, 0) is the outer
    corner of the first
    pixel.
    It is given as `matrix` or as a second input. A position that is NaN counts as
    outside the input.

    Args:
        size: The output's (height, width) or (depth, height, width), rounded to whole
            pixels. May vary for each sample.
        fill_value: The value of all that lies outside the input. By default its border
            is repeated.
        interp_type: INTERP_NN or INTERP_LINEAR.
        dtype: The output's type. By default, the input's.
        matrix: 2 by 3 values for images, or 3 by 4 for volumes, row by row. May vary
            for each frame. May vary for each sample.
        inverse_map: Whether the matrix takes output positions to input positions. If
            not, it is inverted first.
    """

def water(
    input: _typing.Any, /, *, mask: _t.Int | _DataNode | None = 1,
    fill_value: _t.Float | None = 0.0,
    interp_type: _types.DALIInterpType | None = _types.INTERP_NN,
    ampl_x: _t.Float | None = 10.0, ampl_y: _t.Float | None = 10.0,
    freq_x: _t.Float | None = 0.04908739, freq_y: _t.Float | None = 0.04908739,
    phase_x: _t.Float | None = 0.0, phase_y: _t.Float | None = 0.0,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Ripples images, as if they were seen through water.

    Pixel (x, y) comes from x + ampl_x sin(freq_x y + phase_x), y + ampl_y
    cos(freq_y x + phase_y).

    Args:
        mask: 0 leaves the sample as it is. May vary for each sample.
        fill_value: The value of all that lies outside the input.
        interp_type: INTERP_NN or INTERP_LINEAR.
        ampl_x: How far rows move sideways, in pixels.
        ampl_y: How far columns move up and down, in pixels.
        freq_x: Of the sideways wave, in radians for each row.
        freq_y: Of the other wave, in radians for each column.
        phase_x: Of the sideways wave, in radians.
        phase_y: Of the other wave, in radians.
    """

def zeros(
    *, shape: _t.Ints | _DataNode | None = None, dtype: _t.DType | None = _types.INT32,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Makes arrays of zeros.

    Args:
        shape: The shape of each sample; by default a scalar. May vary for each sample.
        dtype: The output's type.
    """

def zeros_like(
    input: _typing.Any, /, *, dtype: _t.DType | None = None, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Makes zeros in the shape of its input, which it does not read.

    Args:
        dtype: The output's type; by default the input's.
    """
