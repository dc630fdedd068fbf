# Written by `make reference`. Change the operators, not this file.
# fmt: off
# ruff: noqa

import typing as _typing
from feedline import _argument_types as _t
from feedline import types as _types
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

audio_decoder = _feedline.eager.decoders.audio

def audio_resample(
    input: _typing.Any, /, *, in_rate: _t.Float | _t.Each | None = None,
    out_rate: _t.Float | _t.Each | None = None, scale: _t.Float | _t.Each | None = None,
    out_length: _t.Int | _t.Each | None = None, dtype: _t.DType | None = None,
    quality: _t.Float | None = 50.0, antialias: _t.Bool | None = False,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Changes a sound's rate, with a sinc filter under a Hann window.

    `fn.audio_resample` describes the arguments.
    """

def batch_permutation(
    *, allow_repetitions: _t.Bool | None = False, no_fixed_points: _t.Bool | None = False,
    device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """A random index into the batch for each sample, to give to `permute_batch`. All
    allowed results are equally likely.

    `fn.batch_permutation` describes the arguments.
    """

def bb_flip(
    input: _typing.Any, /, *, ltrb: _t.Bool | None = False,
    horizontal: _t.Int | _t.Each | None = 1, vertical: _t.Int | _t.Each | None = 0,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Mirrors boxes, given in shares of the image, to match `flip`.

    `fn.bb_flip` describes the arguments.
    """

def bbox_paste(
    input: _typing.Any, /, *, ltrb: _t.Bool | None = False, ratio: _t.Float | _t.Each,
    paste_x: _t.Float | _t.Each | None = 0.5, paste_y: _t.Float | _t.Each | None = 0.5,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Moves boxes, given in shares of the image, to match `paste`.

    `fn.bbox_paste` describes the arguments.
    """

def bbox_rotate(
    *inputs: _typing.Any, angle: _t.Float | _t.Each, input_shape: _t.Ints | _t.Each,
    shape_layout: _t.Str | None = 'HW', keep_size: _t.Bool | None = False,
    size: _t.Floats | _t.Each | None = None, bbox_layout: _t.Str | None = 'xyXY',
    bbox_normalized: _t.Bool | None = True, mode: _t.Str | None = 'expand',
    remove_threshold: _t.Float | None = 0.1, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Moves boxes to match `rotate` with the same arguments.

    `fn.bbox_rotate` describes the arguments.
    """

def box_encoder(
    *inputs: _typing.Any, anchors: _t.Floats, criteria: _t.Float | None = 0.5,
    offset: _t.Bool | None = False, scale: _t.Float | None = 1.0,
    means: _t.Floats | None = [0.0, 0.0, 0.0, 0.0],
    stds: _t.Floats | None = [1.0, 1.0, 1.0, 1.0], device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Makes SSD's targets: a box and a label for each anchor.

    `fn.box_encoder` describes the arguments.
    """

def brightness(
    input: _typing.Any, /, *, dtype: _t.DType | None = None,
    brightness: _t.Float | _t.Each | None = 1.0,
    brightness_shift: _t.Float | _t.Each | None = 0.0, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Scales and shifts the levels of images.

    `fn.brightness` describes the arguments.
    """

def brightness_contrast(
    input: _typing.Any, /, *, dtype: _t.DType | None = None,
    brightness: _t.Float | _t.Each | None = 1.0,
    brightness_shift: _t.Float | _t.Each | None = 0.0,
    contrast: _t.Float | _t.Each | None = 1.0,
    contrast_center: _t.Float | _t.Each | None = None, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Applies `contrast` and then `brightness`, rounding once.

    `fn.brightness_contrast` describes the arguments.
    """

caffe2_reader = _feedline.eager.readers.caffe2

caffe_reader = _feedline.eager.readers.caffe

def cast(
    input: _typing.Any, /, *, dtype: _t.DType, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Converts elements to another type.

    `fn.cast` describes the arguments.
    """

def cast_like(
    *inputs: _typing.Any, device: _t.Str | None = None, name: _t.Str | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Converts the first input to the second's type, as `cast`.

    `fn.cast_like` describes the arguments.
    """

def cat(
    *inputs: _typing.Any, axis: _t.Int | None = 0, axis_name: _t.Str | None = None,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Joins arrays of one type along an axis that they have.

    `fn.cat` describes the arguments.
    """

coco_reader = _feedline.eager.readers.coco

coin_flip = _feedline.eager.random.coin_flip

def color_jitter(
    input: _typing.Any, /, *, brightness: _t.Floats | None = [0.0],
    contrast: _t.Floats | None = [0.0], saturation: _t.Floats | None = [0.0],
    hue: _t.Floats | None = [0.0], probability: _t.Float | _t.Each | None = 1.0,
    device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Changes brightness, contrast, saturation and hue at random.

    `fn.color_jitter` describes the arguments.
    """

def color_space_conversion(
    input: _typing.Any, /, *, image_type: _types.DALIImageType,
    output_type: _types.DALIImageType, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Converts uint8 images between RGB, BGR, grey and YCbCr.

    `fn.color_space_conversion` describes the arguments.
    """

def color_twist(
    input: _typing.Any, /, *, dtype: _t.DType | None = None,
    hue: _t.Float | _t.Each | None = 0.0, saturation: _t.Float | _t.Each | None = 1.0,
    contrast: _t.Float | _t.Each | None = 1.0, brightness: _t.Float | _t.Each | None = 1.0,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, image_type: object = None, batched: bool = False,
    batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Changes the hue, saturation, contrast and brightness of RGB images.

    `fn.color_twist` describes the arguments.
    """

def constant(
    *, fdata: _typing.Any = None, idata: _typing.Any = None, shape: _typing.Any = None,
    dtype: _typing.Any = None, layout: _typing.Any = None, device: _typing.Any = None,
    name: _typing.Any = None, preserve: _typing.Any = False,
    bytes_per_sample_hint: _typing.Any = None, seed: _typing.Any = None, batched: bool = False,
    batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """A node whose every sample holds the floats `fdata` or the integers `idata`.

    `fn.constant` describes the arguments.
    """

def contrast(
    input: _typing.Any, /, *, dtype: _t.DType | None = None,
    contrast: _t.Float | _t.Each | None = 1.0,
    contrast_center: _t.Float | _t.Each | None = None, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Spreads the levels of images around a centre.

    `fn.contrast` describes the arguments.
    """

def coord_flip(
    input: _typing.Any, /, *, flip_x: _t.Int | _t.Each | None = 1,
    flip_y: _t.Int | _t.Each | None = 0, flip_z: _t.Int | _t.Each | None = 0,
    center_x: _t.Float | _t.Each | None = 0.5, center_y: _t.Float | _t.Each | None = 0.5,
    center_z: _t.Float | _t.Each | None = 0.5, layout: _t.Str | None = '',
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Mirrors points, whose coordinates lie on the last axis, and gives float32.

    `fn.coord_flip` describes the arguments.
    """

def coord_transform(
    input: _typing.Any, /, *, M: _t.Floats | _t.Each | None = None,
    T: _t.Floats | _t.Each | None = None, MT: _t.Floats | _t.Each | None = None,
    dtype: _t.DType | None = _types.FLOAT, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Maps each point `p` to `M p + T`, computed in float32.

    `fn.coord_transform` describes the arguments.
    """

def copy(
    input: _typing.Any, /, *, device: _t.Str | None = None, name: _t.Str | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Copies its input into new memory.

    `fn.copy` describes the arguments.
    """

def crop(
    input: _typing.Any, /, *, crop: _t.Floats | _t.Each | None = None,
    crop_d: _t.Float | _t.Each | None = 0.0, crop_h: _t.Float | _t.Each | None = 0.0,
    crop_w: _t.Float | _t.Each | None = 0.0, crop_pos_x: _t.Float | _t.Each | None = 0.5,
    crop_pos_y: _t.Float | _t.Each | None = 0.5, crop_pos_z: _t.Float | _t.Each | None = 0.5,
    rounding: _t.Str | None = 'round', out_of_bounds_policy: _t.Str | None = 'error',
    fill_values: _t.Floats | None = [0.0], dtype: _t.DType | None = None,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, image_type: object = None, batched: bool = False,
    batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Cuts a window of a given size out of images, sequences or volumes.

    `fn.crop` describes the arguments.
    """

def crop_mirror_normalize(
    input: _typing.Any, /, *, crop: _t.Floats | _t.Each | None = None,
    crop_d: _t.Float | _t.Each | None = 0.0, crop_h: _t.Float | _t.Each | None = 0.0,
    crop_w: _t.Float | _t.Each | None = 0.0, crop_pos_x: _t.Float | _t.Each | None = 0.5,
    crop_pos_y: _t.Float | _t.Each | None = 0.5, crop_pos_z: _t.Float | _t.Each | None = 0.5,
    rounding: _t.Str | None = 'round', out_of_bounds_policy: _t.Str | None = 'error',
    fill_values: _t.Floats | None = [0.0], mirror: _t.Int | _t.Each | None = 0,
    mean: _t.Floats | _t.Each | None = [0.0], std: _t.Floats | _t.Each | None = [1.0],
    scale: _t.Float | None = 1.0, shift: _t.Float | None = 0.0,
    dtype: _t.DType | None = _types.FLOAT, output_layout: _t.Str | None = 'CHW',
    pad_output: _t.Bool | None = False, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, image_type: object = None, batched: bool = False,
    batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Crops, mirrors, normalizes and reorders images in one pass.

    `fn.crop_mirror_normalize` describes the arguments.
    """

def cutmix(
    *inputs: _typing.Any, num_classes: _t.Int, probability: _t.Float | None = 1.0,
    label_smoothing: _t.Float | None = 0.0, per_batch: _t.Bool | None = False,
    alpha: _t.Float | None = 1.0, device: _t.Str | None = None, name: _t.Str | None = None,
    seed: _t.Int | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Replaces a rectangle of each image with another image's, and mixes their labels
    by area.

    `fn.cutmix` describes the arguments.
    """

def dl_tensor_python_function(
    *inputs: _typing.Any, function: _typing.Any, num_outputs: _typing.Any = 1,
    batch_processing: _typing.Any = True, output_layouts: _typing.Any = None,
    synchronize_stream: _typing.Any = True, device: _typing.Any = None,
    name: _typing.Any = None, preserve: _typing.Any = False,
    bytes_per_sample_hint: _typing.Any = None, seed: _typing.Any = None, batched: bool = False,
    batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Runs a Python function on DLPack capsules that share the pipeline's memory.

    `fn.dl_tensor_python_function` describes the arguments.
    """

def dump_image(
    input: _typing.Any, /, *, suffix: _t.Str | None = '', input_layout: _t.Str | None = 'HWC',
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Saves images for debugging, and passes them on unchanged.

    `fn.dump_image` describes the arguments.
    """

def element_extract(
    input: _typing.Any, /, *, element_map: _t.Ints, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Gives frames of a sequence as separate outputs, with no copy.

    `fn.element_extract` describes the arguments.
    """

def erase(
    input: _typing.Any, /, *, anchor: _t.Floats | _t.Each | None = [],
    shape: _t.Floats | _t.Each | None = [], axes: _t.Ints | None = None,
    axis_names: _t.Str | None = None, fill_value: _t.Floats | _t.Each | None = [0.0],
    normalized: _t.Bool | None = False, normalized_anchor: _t.Bool | None = False,
    normalized_shape: _t.Bool | None = False, centered_anchor: _t.Bool | None = False,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Fills boxes of an array with a value.

    `fn.erase` describes the arguments.
    """

def expand_dims(
    input: _typing.Any, /, *, axes: _t.Ints | _t.Each, new_axis_names: _t.Str | None = '',
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Inserts axes of extent 1, with no copy.

    `fn.expand_dims` describes the arguments.
    """

def external_source(
    source: _typing.Any = None, num_outputs: _typing.Any = None, *, cycle: _typing.Any = None,
    name: _typing.Any = None, device: _typing.Any = 'cpu', layout: _typing.Any = None,
    dtype: _typing.Any = None, ndim: _typing.Any = None, cuda_stream: _typing.Any = None,
    blocking: _typing.Any = None, batch: _typing.Any = True, batch_info: _typing.Any = None,
    repeat_last: _typing.Any = False, no_copy: _typing.Any = None,
    preserve: _typing.Any = None, parallel: _typing.Any = None,
    use_copy_kernel: _typing.Any = None, prefetch_queue_depth: _typing.Any = None,
    bytes_per_sample_hint: _typing.Any = None, seed: _typing.Any = None, batched: bool = False,
    batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Brings the user's own data into the pipeline.

    `fn.external_source` describes the arguments.
    """

fast_resize_crop_mirror = _feedline.eager.resize_crop_mirror

file_reader = _feedline.eager.readers.file

def flip(
    input: _typing.Any, /, *, horizontal: _t.Int | _t.Each | None = 1,
    vertical: _t.Int | _t.Each | None = 0, depthwise: _t.Int | _t.Each | None = 0,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Mirrors images, sequences or volumes.

    `fn.flip` describes the arguments.
    """

def full(
    input: _typing.Any, /, *, shape: _t.Ints | _t.Each | None = None,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Broadcasts its input to a shape.

    `fn.full` describes the arguments.
    """

def full_like(
    *inputs: _typing.Any, device: _t.Str | None = None, name: _t.Str | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Broadcasts its second input to the shape and type of its first, which it does
    not read.

    `fn.full_like` describes the arguments.
    """

def gaussian_blur(
    input: _typing.Any, /, *, dtype: _t.DType | None = None,
    sigma: _t.Floats | _t.Each | None = [0.0], window_size: _t.Ints | _t.Each | None = [0],
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Blurs with a Gaussian window along each axis but F and C.

    `fn.gaussian_blur` describes the arguments.
    """

def get_property(
    input: _typing.Any, /, *, key: _t.Str, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """A fact about each sample, without reading its data.

    `fn.get_property` describes the arguments.
    """

def grid_mask(
    input: _typing.Any, /, *, tile: _t.Int | _t.Each | None = 100,
    ratio: _t.Float | _t.Each | None = 0.5, angle: _t.Float | _t.Each | None = 0.0,
    shift_x: _t.Float | _t.Each | None = 0.0, shift_y: _t.Float | _t.Each | None = 0.0,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Sets the squares of a grid to zero, as in the GridMask augmentation.

    `fn.grid_mask` describes the arguments.
    """

def hsv(
    input: _typing.Any, /, *, hue: _t.Float | _t.Each | None = 0.0,
    saturation: _t.Float | _t.Each | None = 1.0, value: _t.Float | _t.Each | None = 1.0,
    dtype: _t.DType | None = _types.UINT8, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Changes the hue, saturation and value of RGB images.

    `fn.hsv` describes the arguments.
    """

def hue(
    input: _typing.Any, /, *, dtype: _t.DType | None = None,
    hue: _t.Float | _t.Each | None = 0.0, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, image_type: object = None, batched: bool = False,
    batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Turns the hue of RGB images, as a rotation in YIQ.

    `fn.hue` describes the arguments.
    """

image_decoder = _feedline.eager.decoders.image

image_decoder_crop = _feedline.eager.decoders.image_crop

image_decoder_random_crop = _feedline.eager.decoders.image_random_crop

image_decoder_slice = _feedline.eager.decoders.image_slice

def jitter(
    input: _typing.Any, /, *, mask: _t.Int | _t.Each | None = 1,
    fill_value: _t.Float | None = 0.0,
    interp_type: _types.DALIInterpType | None = _types.INTERP_NN, nDegree: _t.Int | None = 2,
    device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Replaces each pixel with a random neighbour.

    `fn.jitter` describes the arguments.
    """

def jpeg_compression_distortion(
    input: _typing.Any, /, *, quality: _t.Int | _t.Each | None = 50,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Gives uint8 RGB images the artefacts of JPEG compression.

    `fn.jpeg_compression_distortion` describes the arguments.
    """

def laplacian(
    input: _typing.Any, /, *, dtype: _t.DType | None = None,
    window_size: _t.Ints | _t.Each | None = [3],
    smoothing_size: _t.Ints | _t.Each | None = None, scale: _t.Floats | _t.Each | None = [1.0],
    normalized_kernel: _t.Bool | None = False, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Sums the second derivatives along each axis but F and C.

    `fn.laplacian` describes the arguments.
    """

def lookup_table(
    input: _typing.Any, /, *, keys: _t.Ints | None = [], values: _t.Floats | None = [],
    default_value: _t.Float | None = 0.0, dtype: _t.DType | None = _types.FLOAT,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Replaces each integer with its value in a table.

    `fn.lookup_table` describes the arguments.
    """

def mel_filter_bank(
    input: _typing.Any, /, *, nfilter: _t.Int | None = 128,
    sample_rate: _t.Float | None = 44100.0, freq_low: _t.Float | None = 0.0,
    freq_high: _t.Float | None = 0.0, normalize: _t.Bool | None = True,
    mel_formula: _t.Str | None = 'slaney', device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Sums a spectrogram's bins under triangular filters, evenly spaced in mels.

    `fn.mel_filter_bank` describes the arguments.
    """

def mfcc(
    input: _typing.Any, /, *, n_mfcc: _t.Int | None = 20, dct_type: _t.Int | None = 2,
    normalize: _t.Bool | None = False, axis: _t.Int | None = 0, lifter: _t.Float | None = 0.0,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Gives the cepstral coefficients of a log-mel spectrogram.

    `fn.mfcc` describes the arguments.
    """

def mixup(
    *inputs: _typing.Any, num_classes: _t.Int, probability: _t.Float | None = 1.0,
    label_smoothing: _t.Float | None = 0.0, per_batch: _t.Bool | None = False,
    alpha: _t.Float | None = 1.0, device: _t.Str | None = None, name: _t.Str | None = None,
    seed: _t.Int | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Blends each image and its label with another's.

    `fn.mixup` describes the arguments.
    """

def mixup_or_cutmix(
    *inputs: _typing.Any, num_classes: _t.Int, probability: _t.Float | None = 1.0,
    label_smoothing: _t.Float | None = 0.0, per_batch: _t.Bool | None = False,
    mixup_alpha: _t.Float | None = 0.8, cutmix_alpha: _t.Float | None = 1.0,
    cutmix_probability: _t.Float | None = 0.5, device: _t.Str | None = None,
    name: _t.Str | None = None, seed: _t.Int | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Applies `mixup` or `cutmix`, at random.

    `fn.mixup_or_cutmix` describes the arguments.
    """

def mosaic(
    images: _typing.Any, boxes: _typing.Any, labels: _typing.Any, *, size: _typing.Any,
    center_range: _typing.Any = (0.25, 0.75), fill_value: _typing.Any = 114,
    min_visible: _typing.Any = 0.1, normalized: _typing.Any = True, seed: _typing.Any = None,
    batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Joins each image with three others of its batch, and returns images, boxes and labels.

    `fn.mosaic` describes the arguments.
    """

def multi_paste(
    *inputs: _typing.Any, in_ids: _t.Ints | _t.Each | None = None,
    output_size: _t.Ints | _t.Each | None = None, in_anchors: _t.Ints | _t.Each | None = None,
    in_anchors_rel: _t.Floats | _t.Each | None = None, shapes: _t.Ints | _t.Each | None = None,
    shapes_rel: _t.Floats | _t.Each | None = None,
    out_anchors: _t.Ints | _t.Each | None = None,
    out_anchors_rel: _t.Floats | _t.Each | None = None, dtype: _t.DType | None = None,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Pastes rectangles of several images onto a black canvas.

    `fn.multi_paste` describes the arguments.
    """

mxnet_reader = _feedline.eager.readers.mxnet

nemo_asr_reader = _feedline.eager.readers.nemo_asr

def nonsilent_region(
    input: _typing.Any, /, *, cutoff_db: _t.Float | None = -60.0,
    reference_power: _t.Float | None = 0.0, window_length: _t.Int | None = 2048,
    reset_interval: _t.Int | None = 8192, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Finds a signal's start and length without the silence at its ends.

    `fn.nonsilent_region` describes the arguments.
    """

normal_distribution = _feedline.eager.random.normal

def normalize(
    input: _typing.Any, /, *, axes: _t.Ints | None = None, axis_names: _t.Str | None = None,
    batch: _t.Bool | None = False, mean: _t.Floats | _t.Each | None = None,
    stddev: _t.Floats | _t.Each | None = None, ddof: _t.Int | None = 0,
    epsilon: _t.Float | None = 0.0, scale: _t.Float | None = 1.0, shift: _t.Float | None = 0.0,
    dtype: _t.DType | None = _types.FLOAT, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Computes ``scale * (input - mean) / stddev + shift``.

    `fn.normalize` describes the arguments.
    """

numpy_reader = _feedline.eager.readers.numpy

def one_hot(
    input: _typing.Any, /, *, num_classes: _t.Int | None = 0, axis: _t.Int | None = -1,
    axis_name: _t.Str | None = None, on_value: _t.Float | None = 1.0,
    off_value: _t.Float | None = 0.0, dtype: _t.DType | None = _types.FLOAT,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Turns each class number into a vector along a new axis.

    `fn.one_hot` describes the arguments.
    """

def ones(
    *, shape: _t.Ints | _t.Each | None = None, dtype: _t.DType | None = _types.INT32,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Makes arrays of ones.

    `fn.ones` describes the arguments.
    """

def ones_like(
    input: _typing.Any, /, *, dtype: _t.DType | None = None, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Makes ones in the shape of its input, which it does not read.

    `fn.ones_like` describes the arguments.
    """

def pad(
    input: _typing.Any, /, *, axes: _t.Ints | _t.Each | None = None,
    axis_names: _t.Str | None = None, shape: _t.Ints | _t.Each | None = None,
    align: _t.Ints | _t.Each | None = None, fill_value: _t.Float | _t.Each | None = 0.0,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Pads the ends of axes, by default to the batch's largest extents.

    `fn.pad` describes the arguments.
    """

def paste(
    input: _typing.Any, /, *, ratio: _t.Float | _t.Each,
    paste_x: _t.Float | _t.Each | None = 0.5, paste_y: _t.Float | _t.Each | None = 0.5,
    fill_value: _t.Floats, min_canvas_size: _t.Float | _t.Each | None = 0.0,
    n_channels: _t.Int | None = 3, device: _t.Str | None = None, name: _t.Str | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Puts each image on a larger canvas of one colour.

    `fn.paste` describes the arguments.
    """

def peek_image_shape(
    input: _typing.Any, /, *, dtype: _t.DType | None = _types.INT64,
    adjust_orientation: _t.Bool | None = False,
    image_type: _types.DALIImageType | None = _types.ANY_DATA, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """The height, width and channels of an encoded image, from its header.

    `fn.peek_image_shape` describes the arguments.
    """

def per_frame(
    input: _typing.Any, /, *, replace: _t.Bool | None = False, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Marks the first axis as frames, with no copy.

    `fn.per_frame` describes the arguments.
    """

def permute_batch(
    input: _typing.Any, /, *, indices: _t.Ints | _t.Each, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Reorders the samples of a batch, without copying them.

    `fn.permute_batch` describes the arguments.
    """

def power_spectrum(
    input: _typing.Any, /, *, nfft: _t.Int | None = None, axis: _t.Int | None = -1,
    power: _t.Int | None = 2, device: _t.Str | None = None, name: _t.Str | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Replaces one axis by its spectrum, in `nfft // 2 + 1` bins.

    `fn.power_spectrum` describes the arguments.
    """

def preemphasis_filter(
    input: _typing.Any, /, *, preemph_coeff: _t.Float | _t.Each | None = 0.97,
    border: _t.Str | None = 'clamp', dtype: _t.DType | None = _types.FLOAT,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Boosts high frequencies: `y[t] = x[t] - preemph_coeff * x[t - 1]`.

    `fn.preemphasis_filter` describes the arguments.
    """

def python_function(
    *inputs: _typing.Any, function: _typing.Any, num_outputs: _typing.Any = 1,
    batch_processing: _typing.Any = False, output_layouts: _typing.Any = None,
    device: _typing.Any = None, name: _typing.Any = None, preserve: _typing.Any = False,
    bytes_per_sample_hint: _typing.Any = None, seed: _typing.Any = None, batched: bool = False,
    batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Runs a Python function on arrays.

    `fn.python_function` describes the arguments.
    """

def random_bbox_crop(
    *inputs: _typing.Any, scaling: _t.Floats | None = [1.0, 1.0],
    aspect_ratio: _t.Floats | None = [1.0, 1.0], crop_shape: _t.Ints | _t.Each | None = None,
    input_shape: _t.Ints | _t.Each | None = None, shape_layout: _t.Str | None = None,
    thresholds: _t.Floats | None = [0.0], threshold_type: _t.Str | None = 'iou',
    all_boxes_above_threshold: _t.Bool | None = True, allow_no_crop: _t.Bool | None = True,
    num_attempts: _t.Int | None = 1, total_num_attempts: _t.Int | None = -1,
    bbox_prune_threshold: _t.Float | None = None, bbox_layout: _t.Str | None = None,
    ltrb: _t.Bool | None = True, output_bbox_indices: _t.Bool | None = False,
    device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Draws a crop that overlaps a sample's boxes enough, as SSD does.

    `fn.random_bbox_crop` describes the arguments.
    """

def random_crop_generator(
    input: _typing.Any, /, *, random_area: _t.Floats | None = [0.08, 1.0],
    random_aspect_ratio: _t.Floats | None = [0.75, 1.333333], num_attempts: _t.Int | None = 10,
    device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Draws the window of `random_resized_crop` for an image's shape.

    `fn.random_crop_generator` describes the arguments.
    """

def random_erasing(
    input: _typing.Any, /, *, probability: _t.Float | _t.Each | None = 0.5,
    scale: _t.Floats | None = [0.02, 0.33], ratio: _t.Floats | None = [0.3, 3.3],
    fill_value: _t.Floats | None = [0.0], noise: _t.Bool | None = False,
    device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Erases a random rectangle of each image.

    `fn.random_erasing` describes the arguments.
    """

def random_resized_crop(
    input: _typing.Any, /, *,
    interp_type: _types.DALIInterpType | _t.Each | None = _types.INTERP_LINEAR,
    min_filter: _types.DALIInterpType | _t.Each | None = _types.INTERP_LINEAR,
    mag_filter: _types.DALIInterpType | _t.Each | None = _types.INTERP_LINEAR,
    antialias: _t.Bool | None = True, dtype: _t.DType | None = None, size: _t.Ints,
    random_area: _t.Floats | None = [0.08, 1.0],
    random_aspect_ratio: _t.Floats | None = [0.75, 1.333333], num_attempts: _t.Int | None = 10,
    device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    minibatch_size: object = None, temp_buffer_hint: object = None, batched: bool = False,
    batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Resizes a random part of each image to one size.

    `fn.random_resized_crop` describes the arguments.
    """

def reinterpret(
    *inputs: _typing.Any, shape: _t.Ints | _t.Each | None = None,
    rel_shape: _t.Floats | _t.Each | None = None, src_dims: _t.Ints | _t.Each | None = None,
    layout: _t.Str | None = None, dtype: _t.DType | None = None, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Reads the same bytes as another type, shape or layout.

    `fn.reinterpret` describes the arguments.
    """

def reshape(
    *inputs: _typing.Any, shape: _t.Ints | _t.Each | None = None,
    rel_shape: _t.Floats | _t.Each | None = None, src_dims: _t.Ints | _t.Each | None = None,
    layout: _t.Str | None = None, device: _t.Str | None = None, name: _t.Str | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Gives the same elements a new shape or layout, with no copy.

    `fn.reshape` describes the arguments.
    """

def resize(
    input: _typing.Any, /, *,
    interp_type: _types.DALIInterpType | _t.Each | None = _types.INTERP_LINEAR,
    min_filter: _types.DALIInterpType | _t.Each | None = _types.INTERP_LINEAR,
    mag_filter: _types.DALIInterpType | _t.Each | None = _types.INTERP_LINEAR,
    antialias: _t.Bool | None = True, dtype: _t.DType | None = None,
    size: _t.Floats | _t.Each | None = None, resize_x: _t.Float | _t.Each | None = 0.0,
    resize_y: _t.Float | _t.Each | None = 0.0, resize_z: _t.Float | _t.Each | None = 0.0,
    resize_shorter: _t.Float | _t.Each | None = 0.0,
    resize_longer: _t.Float | _t.Each | None = 0.0, mode: _t.Str | None = 'default',
    max_size: _t.Floats | None = None, subpixel_scale: _t.Bool | None = True,
    roi_start: _t.Floats | _t.Each | None = None, roi_end: _t.Floats | _t.Each | None = None,
    roi_relative: _t.Bool | None = False, save_attrs: _t.Bool | None = False,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, image_type: object = None,
    minibatch_size: object = None, temp_buffer_hint: object = None, batched: bool = False,
    batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Resizes images, volumes and sequences of them.

    `fn.resize` describes the arguments.
    """

def resize_crop_mirror(
    input: _typing.Any, /, *,
    interp_type: _types.DALIInterpType | _t.Each | None = _types.INTERP_LINEAR,
    min_filter: _types.DALIInterpType | _t.Each | None = _types.INTERP_LINEAR,
    mag_filter: _types.DALIInterpType | _t.Each | None = _types.INTERP_LINEAR,
    antialias: _t.Bool | None = True, dtype: _t.DType | None = None,
    size: _t.Floats | _t.Each | None = None, resize_x: _t.Float | _t.Each | None = 0.0,
    resize_y: _t.Float | _t.Each | None = 0.0, resize_z: _t.Float | _t.Each | None = 0.0,
    resize_shorter: _t.Float | _t.Each | None = 0.0,
    resize_longer: _t.Float | _t.Each | None = 0.0, mode: _t.Str | None = 'default',
    max_size: _t.Floats | None = None, subpixel_scale: _t.Bool | None = True,
    roi_start: _t.Floats | _t.Each | None = None, roi_end: _t.Floats | _t.Each | None = None,
    roi_relative: _t.Bool | None = False, crop: _t.Floats | _t.Each | None = None,
    crop_d: _t.Float | _t.Each | None = 0.0, crop_h: _t.Float | _t.Each | None = 0.0,
    crop_w: _t.Float | _t.Each | None = 0.0, crop_pos_x: _t.Float | _t.Each | None = 0.5,
    crop_pos_y: _t.Float | _t.Each | None = 0.5, crop_pos_z: _t.Float | _t.Each | None = 0.5,
    rounding: _t.Str | None = 'round', mirror: _t.Int | _t.Each | None = 0,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, image_type: object = None,
    minibatch_size: object = None, temp_buffer_hint: object = None, batched: bool = False,
    batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Resizes, crops and flips in one pass.

    `fn.resize_crop_mirror` describes the arguments.
    """

def roi_random_crop(
    input: _typing.Any = None, /, *, crop_shape: _t.Ints | _t.Each,
    roi_start: _t.Ints | _t.Each, roi_end: _t.Ints | _t.Each | None = None,
    roi_shape: _t.Ints | _t.Each | None = None, in_shape: _t.Ints | _t.Each | None = None,
    device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Draws the start of a window that shows as much of a region as it can.

    `fn.roi_random_crop` describes the arguments.
    """

def rotate(
    input: _typing.Any, /, *, size: _t.Floats | _t.Each | None = [],
    fill_value: _t.Float | None = None,
    interp_type: _types.DALIInterpType | None = _types.INTERP_LINEAR,
    dtype: _t.DType | None = None, angle: _t.Float | _t.Each,
    axis: _t.Floats | _t.Each | None = None, keep_size: _t.Bool | None = False,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Turns images or volumes about their centres.

    `fn.rotate` describes the arguments.
    """

def saturation(
    input: _typing.Any, /, *, dtype: _t.DType | None = None,
    saturation: _t.Float | _t.Each | None = 1.0, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, image_type: object = None, batched: bool = False,
    batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Scales the saturation of RGB images, in YIQ.

    `fn.saturation` describes the arguments.
    """

sequence_reader = _feedline.eager.readers.sequence

def sequence_rearrange(
    input: _typing.Any, /, *, new_order: _t.Ints | _t.Each, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Reorders the frames of a sequence.

    `fn.sequence_rearrange` describes the arguments.
    """

def shapes(
    input: _typing.Any, /, *, dtype: _typing.Any = None, type: _typing.Any = None,
    device: _typing.Any = None, name: _typing.Any = None, preserve: _typing.Any = False,
    bytes_per_sample_hint: _typing.Any = None, seed: _typing.Any = None, batched: bool = False,
    batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """An old name for `input.shape()`, except that the result is on the input's device.

    `fn.shapes` describes the arguments.
    """

def slice(
    *inputs: _typing.Any, axes: _t.Ints | _t.Each | None = [1, 0],
    axis_names: _t.Str | None = 'WH', start: _t.Ints | _t.Each | None = None,
    rel_start: _t.Floats | _t.Each | None = None, end: _t.Ints | _t.Each | None = None,
    rel_end: _t.Floats | _t.Each | None = None, shape: _t.Ints | _t.Each | None = None,
    rel_shape: _t.Floats | _t.Each | None = None, normalized_anchor: _t.Bool | None = True,
    normalized_shape: _t.Bool | None = True, out_of_bounds_policy: _t.Str | None = 'error',
    fill_values: _t.Floats | None = [0.0], dtype: _t.DType | None = None,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, image_type: object = None, batched: bool = False,
    batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Cuts a box out of an array, along chosen axes.

    `fn.slice` describes the arguments.
    """

def spec_augment(
    input: _typing.Any, /, *, freq_masks: _t.Int | _t.Each | None = 2,
    freq_width: _t.Int | _t.Each | None = 27, time_masks: _t.Int | _t.Each | None = 2,
    time_width: _t.Int | _t.Each | None = 100, time_ratio: _t.Float | None = 1.0,
    time_warp: _t.Int | _t.Each | None = 0, fill_value: _t.Float | _t.Each | None = 0.0,
    length: _t.Int | _t.Each | None = None, layout: _t.Str | None = None,
    device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Warps a spectrogram in time and fills random bands of it, as SpecAugment (Park
    et al., 2019) does.

    `fn.spec_augment` describes the arguments.
    """

def spectrogram(
    input: _typing.Any, /, *, nfft: _t.Int | None = None, window_length: _t.Int | None = 512,
    window_step: _t.Int | None = 256, window_fn: _t.Floats | None = None,
    power: _t.Int | None = 2, center_windows: _t.Bool | None = True,
    reflect_padding: _t.Bool | None = True, layout: _t.Str | None = 'ft',
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Gives the spectrum of each frame of a signal, in `nfft // 2 + 1` bins.

    `fn.spectrogram` describes the arguments.
    """

def sphere(
    input: _typing.Any, /, *, mask: _t.Int | _t.Each | None = 1,
    fill_value: _t.Float | None = 0.0,
    interp_type: _types.DALIInterpType | None = _types.INTERP_NN, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Makes the middle of each image bulge.

    `fn.sphere` describes the arguments.
    """

def squeeze(
    input: _typing.Any, /, *, axes: _t.Ints | _t.Each | None = None,
    axis_names: _t.Str | None = None, device: _t.Str | None = None, name: _t.Str | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Removes axes of extent 1, with no copy.

    `fn.squeeze` describes the arguments.
    """

def ssd_random_crop(
    images: _typing.Any, boxes: _typing.Any, labels: _typing.Any, /, *,
    num_attempts: _typing.Any = 1, device: _typing.Any = None, name: _typing.Any = None,
    seed: _typing.Any = None, preserve: _typing.Any = False,
    bytes_per_sample_hint: _typing.Any = None, batched: bool = False,
    batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """An old name for `random_bbox_crop` with SSD's settings, followed by `slice`.

    `fn.ssd_random_crop` describes the arguments.
    """

def stack(
    *inputs: _typing.Any, axis: _t.Int | None = 0, axis_name: _t.Str | None = None,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Joins arrays of one type and shape along a new axis.

    `fn.stack` describes the arguments.
    """

tfrecord_reader = _feedline.eager.readers.tfrecord

def to_decibels(
    input: _typing.Any, /, *, multiplier: _t.Float | None = 10.0,
    reference: _t.Float | None = 0.0, cutoff_db: _t.Float | None = -200.0,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Gives `multiplier * log10(x / reference)`, but at least `cutoff_db`.

    `fn.to_decibels` describes the arguments.
    """

transform_translation = _feedline.eager.transforms.translation

def transpose(
    input: _typing.Any, /, *, perm: _t.Ints | None = None,
    transpose_layout: _t.Bool | None = True, output_layout: _t.Str | None = '',
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Reorders axes: `perm=[2, 0, 1]` turns HWC into CHW.

    `fn.transpose` describes the arguments.
    """

uniform = _feedline.eager.random.uniform

video_reader = _feedline.eager.readers.video

video_reader_resize = _feedline.eager.readers.video_resize

def warp_affine(
    *inputs: _typing.Any, size: _t.Floats | _t.Each | None = [],
    fill_value: _t.Float | None = None,
    interp_type: _types.DALIInterpType | None = _types.INTERP_LINEAR,
    dtype: _t.DType | None = None, matrix: _t.Floats | _t.Each | None = [],
    inverse_map: _t.Bool | None = True, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Applies an affine transform to images or volumes.

    `fn.warp_affine` describes the arguments.
    """

def water(
    input: _typing.Any, /, *, mask: _t.Int | _t.Each | None = 1,
    fill_value: _t.Float | None = 0.0,
    interp_type: _types.DALIInterpType | None = _types.INTERP_NN,
    ampl_x: _t.Float | None = 10.0, ampl_y: _t.Float | None = 10.0,
    freq_x: _t.Float | None = 0.04908739, freq_y: _t.Float | None = 0.04908739,
    phase_x: _t.Float | None = 0.0, phase_y: _t.Float | None = 0.0,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Ripples images, as if they were seen through water.

    `fn.water` describes the arguments.
    """

def zeros(
    *, shape: _t.Ints | _t.Each | None = None, dtype: _t.DType | None = _types.INT32,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Makes arrays of zeros.

    `fn.zeros` describes the arguments.
    """

def zeros_like(
    input: _typing.Any, /, *, dtype: _t.DType | None = None, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, batched: bool = False, batch_size: int | None = None,
    sample_layout: str | _typing.Sequence[str | None] | None = None,
) -> _typing.Any:
    """Makes zeros in the shape of its input, which it does not read.

    `fn.zeros_like` describes the arguments.
    """
