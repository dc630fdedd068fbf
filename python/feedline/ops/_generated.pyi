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

AudioDecoder = _feedline.ops.decoders.Audio

class AudioResample(_Operator):
    """Changes a sound's rate, with a sinc filter under a Hann window.

    `fn.audio_resample` describes the arguments.
    """
    def __init__(
        self, *, in_rate: _t.Float | _DataNode | None = None,
        out_rate: _t.Float | _DataNode | None = None, scale: _t.Float | _DataNode | None = None,
        out_length: _t.Int | _DataNode | None = None, dtype: _t.DType | None = None,
        quality: _t.Float | None = 50.0, antialias: _t.Bool | None = False,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, in_rate: _t.Float | _DataNode | None = None,
        out_rate: _t.Float | _DataNode | None = None, scale: _t.Float | _DataNode | None = None,
        out_length: _t.Int | _DataNode | None = None, dtype: _t.DType | None = None,
        quality: _t.Float | None = 50.0, antialias: _t.Bool | None = False,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class BatchPermutation(_Operator):
    """A random index into the batch for each sample, to give to `permute_batch`. All
    allowed results are equally likely.

    `fn.batch_permutation` describes the arguments.
    """
    def __init__(
        self, *, allow_repetitions: _t.Bool | None = False,
        no_fixed_points: _t.Bool | None = False, device: _t.Str | None = None,
        name: _t.Str | None = None, seed: _t.Int | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, allow_repetitions: _t.Bool | None = False,
        no_fixed_points: _t.Bool | None = False, device: _t.Str | None = None,
        name: _t.Str | None = None, seed: _t.Int | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class BbFlip(_Operator):
    """Mirrors boxes, given in shares of the image, to match `flip`.

    `fn.bb_flip` describes the arguments.
    """
    def __init__(
        self, *, ltrb: _t.Bool | None = False, horizontal: _t.Int | _DataNode | None = 1,
        vertical: _t.Int | _DataNode | None = 0, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, ltrb: _t.Bool | None = False,
        horizontal: _t.Int | _DataNode | None = 1, vertical: _t.Int | _DataNode | None = 0,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class BBoxPaste(_Operator):
    """Moves boxes, given in shares of the image, to match `paste`.

    `fn.bbox_paste` describes the arguments.
    """
    def __init__(
        self, *, ltrb: _t.Bool | None = False, ratio: _t.Float | _DataNode | None = ...,
        paste_x: _t.Float | _DataNode | None = 0.5, paste_y: _t.Float | _DataNode | None = 0.5,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, ltrb: _t.Bool | None = False,
        ratio: _t.Float | _DataNode | None = ..., paste_x: _t.Float | _DataNode | None = 0.5,
        paste_y: _t.Float | _DataNode | None = 0.5, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class BBoxRotate(_Operator):
    """Moves boxes to match `rotate` with the same arguments.

    `fn.bbox_rotate` describes the arguments.
    """
    def __init__(
        self, *, angle: _t.Float | _DataNode | None = ...,
        input_shape: _t.Ints | _DataNode | None = ..., shape_layout: _t.Str | None = 'HW',
        keep_size: _t.Bool | None = False, size: _t.Floats | _DataNode | None = None,
        bbox_layout: _t.Str | None = 'xyXY', bbox_normalized: _t.Bool | None = True,
        mode: _t.Str | None = 'expand', remove_threshold: _t.Float | None = 0.1,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, angle: _t.Float | _DataNode | None = ...,
        input_shape: _t.Ints | _DataNode | None = ..., shape_layout: _t.Str | None = 'HW',
        keep_size: _t.Bool | None = False, size: _t.Floats | _DataNode | None = None,
        bbox_layout: _t.Str | None = 'xyXY', bbox_normalized: _t.Bool | None = True,
        mode: _t.Str | None = 'expand', remove_threshold: _t.Float | None = 0.1,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class BoxEncoder(_Operator):
    """Makes SSD's targets: a box and a label for each anchor.

    `fn.box_encoder` describes the arguments.
    """
    def __init__(
        self, *, anchors: _t.Floats | None = ..., criteria: _t.Float | None = 0.5,
        offset: _t.Bool | None = False, scale: _t.Float | None = 1.0,
        means: _t.Floats | None = [0.0, 0.0, 0.0, 0.0],
        stds: _t.Floats | None = [1.0, 1.0, 1.0, 1.0], device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, anchors: _t.Floats | None = ...,
        criteria: _t.Float | None = 0.5, offset: _t.Bool | None = False,
        scale: _t.Float | None = 1.0, means: _t.Floats | None = [0.0, 0.0, 0.0, 0.0],
        stds: _t.Floats | None = [1.0, 1.0, 1.0, 1.0], device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class Brightness(_Operator):
    """Scales and shifts the levels of images.

    `fn.brightness` describes the arguments.
    """
    def __init__(
        self, *, dtype: _t.DType | None = None, brightness: _t.Float | _DataNode | None = 1.0,
        brightness_shift: _t.Float | _DataNode | None = 0.0, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, dtype: _t.DType | None = None,
        brightness: _t.Float | _DataNode | None = 1.0,
        brightness_shift: _t.Float | _DataNode | None = 0.0, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class BrightnessContrast(_Operator):
    """Applies `contrast` and then `brightness`, rounding once.

    `fn.brightness_contrast` describes the arguments.
    """
    def __init__(
        self, *, dtype: _t.DType | None = None, brightness: _t.Float | _DataNode | None = 1.0,
        brightness_shift: _t.Float | _DataNode | None = 0.0,
        contrast: _t.Float | _DataNode | None = 1.0,
        contrast_center: _t.Float | _DataNode | None = None, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, dtype: _t.DType | None = None,
        brightness: _t.Float | _DataNode | None = 1.0,
        brightness_shift: _t.Float | _DataNode | None = 0.0,
        contrast: _t.Float | _DataNode | None = 1.0,
        contrast_center: _t.Float | _DataNode | None = None, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

Caffe2Reader = _feedline.ops.readers.Caffe2

CaffeReader = _feedline.ops.readers.Caffe

class Cast(_Operator):
    """Converts elements to another type.

    `fn.cast` describes the arguments.
    """
    def __init__(
        self, *, dtype: _t.DType | None = ..., device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, dtype: _t.DType | None = ..., device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class CastLike(_Operator):
    """Converts the first input to the second's type, as `cast`.

    `fn.cast_like` describes the arguments.
    """
    def __init__(
        self, *, device: _t.Str | None = None, name: _t.Str | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, device: _t.Str | None = None, name: _t.Str | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class Cat(_Operator):
    """Joins arrays of one type along an axis that they have.

    `fn.cat` describes the arguments.
    """
    def __init__(
        self, *, axis: _t.Int | None = 0, axis_name: _t.Str | None = None,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, axis: _t.Int | None = 0, axis_name: _t.Str | None = None,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

COCOReader = _feedline.ops.readers.COCO

CoinFlip = _feedline.ops.random.CoinFlip

class ColorJitter(_Operator):
    """Changes brightness, contrast, saturation and hue at random.

    `fn.color_jitter` describes the arguments.
    """
    def __init__(
        self, *, brightness: _t.Floats | None = [0.0], contrast: _t.Floats | None = [0.0],
        saturation: _t.Floats | None = [0.0], hue: _t.Floats | None = [0.0],
        probability: _t.Float | _DataNode | None = 1.0, device: _t.Str | None = None,
        name: _t.Str | None = None, seed: _t.Int | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, brightness: _t.Floats | None = [0.0],
        contrast: _t.Floats | None = [0.0], saturation: _t.Floats | None = [0.0],
        hue: _t.Floats | None = [0.0], probability: _t.Float | _DataNode | None = 1.0,
        device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class ColorSpaceConversion(_Operator):
    """Converts uint8 images between RGB, BGR, grey and YCbCr.

    `fn.color_space_conversion` describes the arguments.
    """
    def __init__(
        self, *, image_type: _types.DALIImageType | None = ...,
        output_type: _types.DALIImageType | None = ..., device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, image_type: _types.DALIImageType | None = ...,
        output_type: _types.DALIImageType | None = ..., device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class ColorTwist(_Operator):
    """Changes the hue, saturation, contrast and brightness of RGB images.

    `fn.color_twist` describes the arguments.
    """
    def __init__(
        self, *, dtype: _t.DType | None = None, hue: _t.Float | _DataNode | None = 0.0,
        saturation: _t.Float | _DataNode | None = 1.0, contrast: _t.Float | _DataNode | None = 1.0,
        brightness: _t.Float | _DataNode | None = 1.0, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None, image_type: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, dtype: _t.DType | None = None,
        hue: _t.Float | _DataNode | None = 0.0, saturation: _t.Float | _DataNode | None = 1.0,
        contrast: _t.Float | _DataNode | None = 1.0, brightness: _t.Float | _DataNode | None = 1.0,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None, image_type: object = None,
    ) -> _typing.Any: ...

class Constant(_Operator):
    """A node whose every sample holds the floats `fdata` or the integers `idata`.

    `fn.constant` describes the arguments.
    """
    def __init__(
        self, *, fdata: _typing.Any = None, idata: _typing.Any = None, shape: _typing.Any = None,
        dtype: _typing.Any = None, layout: _typing.Any = None, device: _typing.Any = None,
        name: _typing.Any = None, preserve: _typing.Any = False,
        bytes_per_sample_hint: _typing.Any = None, seed: _typing.Any = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, fdata: _typing.Any = None, idata: _typing.Any = None,
        shape: _typing.Any = None, dtype: _typing.Any = None, layout: _typing.Any = None,
        device: _typing.Any = None, name: _typing.Any = None, preserve: _typing.Any = False,
        bytes_per_sample_hint: _typing.Any = None, seed: _typing.Any = None,
    ) -> _typing.Any: ...

class Contrast(_Operator):
    """Spreads the levels of images around a centre.

    `fn.contrast` describes the arguments.
    """
    def __init__(
        self, *, dtype: _t.DType | None = None, contrast: _t.Float | _DataNode | None = 1.0,
        contrast_center: _t.Float | _DataNode | None = None, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, dtype: _t.DType | None = None,
        contrast: _t.Float | _DataNode | None = 1.0,
        contrast_center: _t.Float | _DataNode | None = None, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class CoordFlip(_Operator):
    """Mirrors points, whose coordinates lie on the last axis, and gives float32.

    `fn.coord_flip` describes the arguments.
    """
    def __init__(
        self, *, flip_x: _t.Int | _DataNode | None = 1, flip_y: _t.Int | _DataNode | None = 0,
        flip_z: _t.Int | _DataNode | None = 0, center_x: _t.Float | _DataNode | None = 0.5,
        center_y: _t.Float | _DataNode | None = 0.5, center_z: _t.Float | _DataNode | None = 0.5,
        layout: _t.Str | None = '', device: _t.Str | None = None, name: _t.Str | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, flip_x: _t.Int | _DataNode | None = 1,
        flip_y: _t.Int | _DataNode | None = 0, flip_z: _t.Int | _DataNode | None = 0,
        center_x: _t.Float | _DataNode | None = 0.5, center_y: _t.Float | _DataNode | None = 0.5,
        center_z: _t.Float | _DataNode | None = 0.5, layout: _t.Str | None = '',
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class CoordTransform(_Operator):
    """Maps each point `p` to `M p + T`, computed in float32.

    `fn.coord_transform` describes the arguments.
    """
    def __init__(
        self, *, M: _t.Floats | _DataNode | None = None, T: _t.Floats | _DataNode | None = None,
        MT: _t.Floats | _DataNode | None = None, dtype: _t.DType | None = _types.FLOAT,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, M: _t.Floats | _DataNode | None = None,
        T: _t.Floats | _DataNode | None = None, MT: _t.Floats | _DataNode | None = None,
        dtype: _t.DType | None = _types.FLOAT, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class Copy(_Operator):
    """Copies its input into new memory.

    `fn.copy` describes the arguments.
    """
    def __init__(
        self, *, device: _t.Str | None = None, name: _t.Str | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, device: _t.Str | None = None, name: _t.Str | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class Crop(_Operator):
    """Cuts a window of a given size out of images, sequences or volumes.

    `fn.crop` describes the arguments.
    """
    def __init__(
        self, *, crop: _t.Floats | _DataNode | None = None,
        crop_d: _t.Float | _DataNode | None = 0.0, crop_h: _t.Float | _DataNode | None = 0.0,
        crop_w: _t.Float | _DataNode | None = 0.0, crop_pos_x: _t.Float | _DataNode | None = 0.5,
        crop_pos_y: _t.Float | _DataNode | None = 0.5,
        crop_pos_z: _t.Float | _DataNode | None = 0.5, rounding: _t.Str | None = 'round',
        out_of_bounds_policy: _t.Str | None = 'error', fill_values: _t.Floats | None = [0.0],
        dtype: _t.DType | None = None, device: _t.Str | None = None, name: _t.Str | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
        image_type: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, crop: _t.Floats | _DataNode | None = None,
        crop_d: _t.Float | _DataNode | None = 0.0, crop_h: _t.Float | _DataNode | None = 0.0,
        crop_w: _t.Float | _DataNode | None = 0.0, crop_pos_x: _t.Float | _DataNode | None = 0.5,
        crop_pos_y: _t.Float | _DataNode | None = 0.5,
        crop_pos_z: _t.Float | _DataNode | None = 0.5, rounding: _t.Str | None = 'round',
        out_of_bounds_policy: _t.Str | None = 'error', fill_values: _t.Floats | None = [0.0],
        dtype: _t.DType | None = None, device: _t.Str | None = None, name: _t.Str | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
        image_type: object = None,
    ) -> _typing.Any: ...

class CropMirrorNormalize(_Operator):
    """Crops, mirrors, normalizes and reorders images in one pass.

    `fn.crop_mirror_normalize` describes the arguments.
    """
    def __init__(
        self, *, crop: _t.Floats | _DataNode | None = None,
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
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, crop: _t.Floats | _DataNode | None = None,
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
    ) -> _typing.Any: ...

class Cutmix(_Operator):
    """Replaces a rectangle of each image with another image's, and mixes their labels
    by area.

    `fn.cutmix` describes the arguments.
    """
    def __init__(
        self, *, num_classes: _t.Int | None = ..., probability: _t.Float | None = 1.0,
        label_smoothing: _t.Float | None = 0.0, per_batch: _t.Bool | None = False,
        alpha: _t.Float | None = 1.0, device: _t.Str | None = None, name: _t.Str | None = None,
        seed: _t.Int | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, num_classes: _t.Int | None = ...,
        probability: _t.Float | None = 1.0, label_smoothing: _t.Float | None = 0.0,
        per_batch: _t.Bool | None = False, alpha: _t.Float | None = 1.0,
        device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class DLTensorPythonFunction(_Operator):
    """Runs a Python function on DLPack capsules that share the pipeline's memory.

    `fn.dl_tensor_python_function` describes the arguments.
    """
    def __init__(
        self, function: _typing.Any = ..., num_outputs: _typing.Any = 1,
        device: _typing.Any = None, synchronize_stream: _typing.Any = True,
        batch_processing: _typing.Any = True, *, output_layouts: _typing.Any = None,
        name: _typing.Any = None, preserve: _typing.Any = False,
        bytes_per_sample_hint: _typing.Any = None, seed: _typing.Any = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, function: _typing.Any = ..., num_outputs: _typing.Any = 1,
        batch_processing: _typing.Any = True, output_layouts: _typing.Any = None,
        synchronize_stream: _typing.Any = True, device: _typing.Any = None,
        name: _typing.Any = None, preserve: _typing.Any = False,
        bytes_per_sample_hint: _typing.Any = None, seed: _typing.Any = None,
    ) -> _typing.Any: ...
    @staticmethod
    def current_stream() -> _typing.Any: ...

class DumpImage(_Operator):
    """Saves images for debugging, and passes them on unchanged.

    `fn.dump_image` describes the arguments.
    """
    def __init__(
        self, *, suffix: _t.Str | None = '', input_layout: _t.Str | None = 'HWC',
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, suffix: _t.Str | None = '',
        input_layout: _t.Str | None = 'HWC', device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class ElementExtract(_Operator):
    """Gives frames of a sequence as separate outputs, with no copy.

    `fn.element_extract` describes the arguments.
    """
    def __init__(
        self, *, element_map: _t.Ints | None = ..., device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, element_map: _t.Ints | None = ...,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class Erase(_Operator):
    """Fills boxes of an array with a value.

    `fn.erase` describes the arguments.
    """
    def __init__(
        self, *, anchor: _t.Floats | _DataNode | None = [],
        shape: _t.Floats | _DataNode | None = [], axes: _t.Ints | None = None,
        axis_names: _t.Str | None = None, fill_value: _t.Floats | _DataNode | None = [0.0],
        normalized: _t.Bool | None = False, normalized_anchor: _t.Bool | None = False,
        normalized_shape: _t.Bool | None = False, centered_anchor: _t.Bool | None = False,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, anchor: _t.Floats | _DataNode | None = [],
        shape: _t.Floats | _DataNode | None = [], axes: _t.Ints | None = None,
        axis_names: _t.Str | None = None, fill_value: _t.Floats | _DataNode | None = [0.0],
        normalized: _t.Bool | None = False, normalized_anchor: _t.Bool | None = False,
        normalized_shape: _t.Bool | None = False, centered_anchor: _t.Bool | None = False,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class ExpandDims(_Operator):
    """Inserts axes of extent 1, with no copy.

    `fn.expand_dims` describes the arguments.
    """
    def __init__(
        self, *, axes: _t.Ints | _DataNode | None = ..., new_axis_names: _t.Str | None = '',
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, axes: _t.Ints | _DataNode | None = ...,
        new_axis_names: _t.Str | None = '', device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class ExternalSource(_Operator):
    """Brings the user's own data into the pipeline.

    `fn.external_source` describes the arguments.
    """
    def __init__(
        self, source: _typing.Any = None, num_outputs: _typing.Any = None, *,
        cycle: _typing.Any = None, name: _typing.Any = None, device: _typing.Any = 'cpu',
        layout: _typing.Any = None, dtype: _typing.Any = None, ndim: _typing.Any = None,
        cuda_stream: _typing.Any = None, blocking: _typing.Any = None, batch: _typing.Any = True,
        batch_info: _typing.Any = None, repeat_last: _typing.Any = False,
        no_copy: _typing.Any = None, preserve: _typing.Any = None, parallel: _typing.Any = None,
        use_copy_kernel: _typing.Any = None, prefetch_queue_depth: _typing.Any = None,
        bytes_per_sample_hint: _typing.Any = None, seed: _typing.Any = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, source: _typing.Any = None, num_outputs: _typing.Any = None,
        cycle: _typing.Any = None, name: _typing.Any = None, device: _typing.Any = 'cpu',
        layout: _typing.Any = None, dtype: _typing.Any = None, ndim: _typing.Any = None,
        cuda_stream: _typing.Any = None, blocking: _typing.Any = None, batch: _typing.Any = True,
        batch_info: _typing.Any = None, repeat_last: _typing.Any = False,
        no_copy: _typing.Any = None, preserve: _typing.Any = None, parallel: _typing.Any = None,
        use_copy_kernel: _typing.Any = None, prefetch_queue_depth: _typing.Any = None,
        bytes_per_sample_hint: _typing.Any = None, seed: _typing.Any = None,
    ) -> _typing.Any: ...

FastResizeCropMirror = _feedline.ops.ResizeCropMirror

FileReader = _feedline.ops.readers.File

class Flip(_Operator):
    """Mirrors images, sequences or volumes.

    `fn.flip` describes the arguments.
    """
    def __init__(
        self, *, horizontal: _t.Int | _DataNode | None = 1,
        vertical: _t.Int | _DataNode | None = 0, depthwise: _t.Int | _DataNode | None = 0,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, horizontal: _t.Int | _DataNode | None = 1,
        vertical: _t.Int | _DataNode | None = 0, depthwise: _t.Int | _DataNode | None = 0,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class Full(_Operator):
    """Broadcasts its input to a shape.

    `fn.full` describes the arguments.
    """
    def __init__(
        self, *, shape: _t.Ints | _DataNode | None = None, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, shape: _t.Ints | _DataNode | None = None,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class FullLike(_Operator):
    """Broadcasts its second input to the shape and type of its first, which it does
    not read.

    `fn.full_like` describes the arguments.
    """
    def __init__(
        self, *, device: _t.Str | None = None, name: _t.Str | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, device: _t.Str | None = None, name: _t.Str | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class GaussianBlur(_Operator):
    """Blurs with a Gaussian window along each axis but F and C.

    `fn.gaussian_blur` describes the arguments.
    """
    def __init__(
        self, *, dtype: _t.DType | None = None, sigma: _t.Floats | _DataNode | None = [0.0],
        window_size: _t.Ints | _DataNode | None = [0], device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, dtype: _t.DType | None = None,
        sigma: _t.Floats | _DataNode | None = [0.0], window_size: _t.Ints | _DataNode | None = [0],
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class GetProperty(_Operator):
    """A fact about each sample, without reading its data.

    `fn.get_property` describes the arguments.
    """
    def __init__(
        self, *, key: _t.Str | None = ..., device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, key: _t.Str | None = ..., device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class GridMask(_Operator):
    """Sets the squares of a grid to zero, as in the GridMask augmentation.

    `fn.grid_mask` describes the arguments.
    """
    def __init__(
        self, *, tile: _t.Int | _DataNode | None = 100, ratio: _t.Float | _DataNode | None = 0.5,
        angle: _t.Float | _DataNode | None = 0.0, shift_x: _t.Float | _DataNode | None = 0.0,
        shift_y: _t.Float | _DataNode | None = 0.0, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, tile: _t.Int | _DataNode | None = 100,
        ratio: _t.Float | _DataNode | None = 0.5, angle: _t.Float | _DataNode | None = 0.0,
        shift_x: _t.Float | _DataNode | None = 0.0, shift_y: _t.Float | _DataNode | None = 0.0,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class Hsv(_Operator):
    """Changes the hue, saturation and value of RGB images.

    `fn.hsv` describes the arguments.
    """
    def __init__(
        self, *, hue: _t.Float | _DataNode | None = 0.0,
        saturation: _t.Float | _DataNode | None = 1.0, value: _t.Float | _DataNode | None = 1.0,
        dtype: _t.DType | None = _types.UINT8, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, hue: _t.Float | _DataNode | None = 0.0,
        saturation: _t.Float | _DataNode | None = 1.0, value: _t.Float | _DataNode | None = 1.0,
        dtype: _t.DType | None = _types.UINT8, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class Hue(_Operator):
    """Turns the hue of RGB images, as a rotation in YIQ.

    `fn.hue` describes the arguments.
    """
    def __init__(
        self, *, dtype: _t.DType | None = None, hue: _t.Float | _DataNode | None = 0.0,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None, image_type: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, dtype: _t.DType | None = None,
        hue: _t.Float | _DataNode | None = 0.0, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None, image_type: object = None,
    ) -> _typing.Any: ...

ImageDecoder = _feedline.ops.decoders.Image

ImageDecoderCrop = _feedline.ops.decoders.ImageCrop

ImageDecoderRandomCrop = _feedline.ops.decoders.ImageRandomCrop

ImageDecoderSlice = _feedline.ops.decoders.ImageSlice

class Jitter(_Operator):
    """Replaces each pixel with a random neighbour.

    `fn.jitter` describes the arguments.
    """
    def __init__(
        self, *, mask: _t.Int | _DataNode | None = 1, fill_value: _t.Float | None = 0.0,
        interp_type: _types.DALIInterpType | None = _types.INTERP_NN, nDegree: _t.Int | None = 2,
        device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, mask: _t.Int | _DataNode | None = 1,
        fill_value: _t.Float | None = 0.0,
        interp_type: _types.DALIInterpType | None = _types.INTERP_NN, nDegree: _t.Int | None = 2,
        device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class JpegCompressionDistortion(_Operator):
    """Gives uint8 RGB images the artefacts of JPEG compression.

    `fn.jpeg_compression_distortion` describes the arguments.
    """
    def __init__(
        self, *, quality: _t.Int | _DataNode | None = 50, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, quality: _t.Int | _DataNode | None = 50,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class Laplacian(_Operator):
    """Sums the second derivatives along each axis but F and C.

    `fn.laplacian` describes the arguments.
    """
    def __init__(
        self, *, dtype: _t.DType | None = None, window_size: _t.Ints | _DataNode | None = [3],
        smoothing_size: _t.Ints | _DataNode | None = None,
        scale: _t.Floats | _DataNode | None = [1.0], normalized_kernel: _t.Bool | None = False,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, dtype: _t.DType | None = None,
        window_size: _t.Ints | _DataNode | None = [3],
        smoothing_size: _t.Ints | _DataNode | None = None,
        scale: _t.Floats | _DataNode | None = [1.0], normalized_kernel: _t.Bool | None = False,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class LookupTable(_Operator):
    """Replaces each integer with its value in a table.

    `fn.lookup_table` describes the arguments.
    """
    def __init__(
        self, *, keys: _t.Ints | None = [], values: _t.Floats | None = [],
        default_value: _t.Float | None = 0.0, dtype: _t.DType | None = _types.FLOAT,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, keys: _t.Ints | None = [], values: _t.Floats | None = [],
        default_value: _t.Float | None = 0.0, dtype: _t.DType | None = _types.FLOAT,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class MelFilterBank(_Operator):
    """Sums a spectrogram's bins under triangular filters, evenly spaced in mels.

    `fn.mel_filter_bank` describes the arguments.
    """
    def __init__(
        self, *, nfilter: _t.Int | None = 128, sample_rate: _t.Float | None = 44100.0,
        freq_low: _t.Float | None = 0.0, freq_high: _t.Float | None = 0.0,
        normalize: _t.Bool | None = True, mel_formula: _t.Str | None = 'slaney',
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, nfilter: _t.Int | None = 128,
        sample_rate: _t.Float | None = 44100.0, freq_low: _t.Float | None = 0.0,
        freq_high: _t.Float | None = 0.0, normalize: _t.Bool | None = True,
        mel_formula: _t.Str | None = 'slaney', device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class MFCC(_Operator):
    """Gives the cepstral coefficients of a log-mel spectrogram.

    `fn.mfcc` describes the arguments.
    """
    def __init__(
        self, *, n_mfcc: _t.Int | None = 20, dct_type: _t.Int | None = 2,
        normalize: _t.Bool | None = False, axis: _t.Int | None = 0, lifter: _t.Float | None = 0.0,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, n_mfcc: _t.Int | None = 20, dct_type: _t.Int | None = 2,
        normalize: _t.Bool | None = False, axis: _t.Int | None = 0, lifter: _t.Float | None = 0.0,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class Mixup(_Operator):
    """Blends each image and its label with another's.

    `fn.mixup` describes the arguments.
    """
    def __init__(
        self, *, num_classes: _t.Int | None = ..., probability: _t.Float | None = 1.0,
        label_smoothing: _t.Float | None = 0.0, per_batch: _t.Bool | None = False,
        alpha: _t.Float | None = 1.0, device: _t.Str | None = None, name: _t.Str | None = None,
        seed: _t.Int | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, num_classes: _t.Int | None = ...,
        probability: _t.Float | None = 1.0, label_smoothing: _t.Float | None = 0.0,
        per_batch: _t.Bool | None = False, alpha: _t.Float | None = 1.0,
        device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class MixupOrCutmix(_Operator):
    """Applies `mixup` or `cutmix`, at random.

    `fn.mixup_or_cutmix` describes the arguments.
    """
    def __init__(
        self, *, num_classes: _t.Int | None = ..., probability: _t.Float | None = 1.0,
        label_smoothing: _t.Float | None = 0.0, per_batch: _t.Bool | None = False,
        mixup_alpha: _t.Float | None = 0.8, cutmix_alpha: _t.Float | None = 1.0,
        cutmix_probability: _t.Float | None = 0.5, device: _t.Str | None = None,
        name: _t.Str | None = None, seed: _t.Int | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, num_classes: _t.Int | None = ...,
        probability: _t.Float | None = 1.0, label_smoothing: _t.Float | None = 0.0,
        per_batch: _t.Bool | None = False, mixup_alpha: _t.Float | None = 0.8,
        cutmix_alpha: _t.Float | None = 1.0, cutmix_probability: _t.Float | None = 0.5,
        device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class Mosaic(_Operator):
    """Joins each image with three others of its batch, and returns images, boxes and labels.

    `fn.mosaic` describes the arguments.
    """
    def __init__(
        self, *, size: _typing.Any = ..., center_range: _typing.Any = (0.25, 0.75),
        fill_value: _typing.Any = 114, min_visible: _typing.Any = 0.1,
        normalized: _typing.Any = True, seed: _typing.Any = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, size: _typing.Any = ...,
        center_range: _typing.Any = (0.25, 0.75), fill_value: _typing.Any = 114,
        min_visible: _typing.Any = 0.1, normalized: _typing.Any = True, seed: _typing.Any = None,
    ) -> _typing.Any: ...

class MultiPaste(_Operator):
    """Pastes rectangles of several images onto a black canvas.

    `fn.multi_paste` describes the arguments.
    """
    def __init__(
        self, *, in_ids: _t.Ints | _DataNode | None = None,
        output_size: _t.Ints | _DataNode | None = None,
        in_anchors: _t.Ints | _DataNode | None = None,
        in_anchors_rel: _t.Floats | _DataNode | None = None,
        shapes: _t.Ints | _DataNode | None = None, shapes_rel: _t.Floats | _DataNode | None = None,
        out_anchors: _t.Ints | _DataNode | None = None,
        out_anchors_rel: _t.Floats | _DataNode | None = None, dtype: _t.DType | None = None,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, in_ids: _t.Ints | _DataNode | None = None,
        output_size: _t.Ints | _DataNode | None = None,
        in_anchors: _t.Ints | _DataNode | None = None,
        in_anchors_rel: _t.Floats | _DataNode | None = None,
        shapes: _t.Ints | _DataNode | None = None, shapes_rel: _t.Floats | _DataNode | None = None,
        out_anchors: _t.Ints | _DataNode | None = None,
        out_anchors_rel: _t.Floats | _DataNode | None = None, dtype: _t.DType | None = None,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

MXNetReader = _feedline.ops.readers.MXNet

NemoAsrReader = _feedline.ops.readers.NemoAsr

class NonsilentRegion(_Operator):
    """Finds a signal's start and length without the silence at its ends.

    `fn.nonsilent_region` describes the arguments.
    """
    def __init__(
        self, *, cutoff_db: _t.Float | None = -60.0, reference_power: _t.Float | None = 0.0,
        window_length: _t.Int | None = 2048, reset_interval: _t.Int | None = 8192,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, cutoff_db: _t.Float | None = -60.0,
        reference_power: _t.Float | None = 0.0, window_length: _t.Int | None = 2048,
        reset_interval: _t.Int | None = 8192, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

NormalDistribution = _feedline.ops.random.Normal

class Normalize(_Operator):
    """Computes ``scale * (input - mean) / stddev + shift``.

    `fn.normalize` describes the arguments.
    """
    def __init__(
        self, *, axes: _t.Ints | None = None, axis_names: _t.Str | None = None,
        batch: _t.Bool | None = False, mean: _t.Floats | _DataNode | None = None,
        stddev: _t.Floats | _DataNode | None = None, ddof: _t.Int | None = 0,
        epsilon: _t.Float | None = 0.0, scale: _t.Float | None = 1.0, shift: _t.Float | None = 0.0,
        dtype: _t.DType | None = _types.FLOAT, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, axes: _t.Ints | None = None, axis_names: _t.Str | None = None,
        batch: _t.Bool | None = False, mean: _t.Floats | _DataNode | None = None,
        stddev: _t.Floats | _DataNode | None = None, ddof: _t.Int | None = 0,
        epsilon: _t.Float | None = 0.0, scale: _t.Float | None = 1.0, shift: _t.Float | None = 0.0,
        dtype: _t.DType | None = _types.FLOAT, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

NumpyReader = _feedline.ops.readers.Numpy

class OneHot(_Operator):
    """Turns each class number into a vector along a new axis.

    `fn.one_hot` describes the arguments.
    """
    def __init__(
        self, *, num_classes: _t.Int | None = 0, axis: _t.Int | None = -1,
        axis_name: _t.Str | None = None, on_value: _t.Float | None = 1.0,
        off_value: _t.Float | None = 0.0, dtype: _t.DType | None = _types.FLOAT,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, num_classes: _t.Int | None = 0, axis: _t.Int | None = -1,
        axis_name: _t.Str | None = None, on_value: _t.Float | None = 1.0,
        off_value: _t.Float | None = 0.0, dtype: _t.DType | None = _types.FLOAT,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class Ones(_Operator):
    """Makes arrays of ones.

    `fn.ones` describes the arguments.
    """
    def __init__(
        self, *, shape: _t.Ints | _DataNode | None = None, dtype: _t.DType | None = _types.INT32,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, shape: _t.Ints | _DataNode | None = None,
        dtype: _t.DType | None = _types.INT32, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class OnesLike(_Operator):
    """Makes ones in the shape of its input, which it does not read.

    `fn.ones_like` describes the arguments.
    """
    def __init__(
        self, *, dtype: _t.DType | None = None, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, dtype: _t.DType | None = None, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class Pad(_Operator):
    """Pads the ends of axes, by default to the batch's largest extents.

    `fn.pad` describes the arguments.
    """
    def __init__(
        self, *, axes: _t.Ints | _DataNode | None = None, axis_names: _t.Str | None = None,
        shape: _t.Ints | _DataNode | None = None, align: _t.Ints | _DataNode | None = None,
        fill_value: _t.Float | _DataNode | None = 0.0, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, axes: _t.Ints | _DataNode | None = None,
        axis_names: _t.Str | None = None, shape: _t.Ints | _DataNode | None = None,
        align: _t.Ints | _DataNode | None = None, fill_value: _t.Float | _DataNode | None = 0.0,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class Paste(_Operator):
    """Puts each image on a larger canvas of one colour.

    `fn.paste` describes the arguments.
    """
    def __init__(
        self, *, ratio: _t.Float | _DataNode | None = ...,
        paste_x: _t.Float | _DataNode | None = 0.5, paste_y: _t.Float | _DataNode | None = 0.5,
        fill_value: _t.Floats | None = ..., min_canvas_size: _t.Float | _DataNode | None = 0.0,
        n_channels: _t.Int | None = 3, device: _t.Str | None = None, name: _t.Str | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, ratio: _t.Float | _DataNode | None = ...,
        paste_x: _t.Float | _DataNode | None = 0.5, paste_y: _t.Float | _DataNode | None = 0.5,
        fill_value: _t.Floats | None = ..., min_canvas_size: _t.Float | _DataNode | None = 0.0,
        n_channels: _t.Int | None = 3, device: _t.Str | None = None, name: _t.Str | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class PeekImageShape(_Operator):
    """The height, width and channels of an encoded image, from its header.

    `fn.peek_image_shape` describes the arguments.
    """
    def __init__(
        self, *, dtype: _t.DType | None = _types.INT64, adjust_orientation: _t.Bool | None = False,
        image_type: _types.DALIImageType | None = _types.ANY_DATA, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, dtype: _t.DType | None = _types.INT64,
        adjust_orientation: _t.Bool | None = False,
        image_type: _types.DALIImageType | None = _types.ANY_DATA, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class PerFrame(_Operator):
    """Marks the first axis as frames, with no copy.

    `fn.per_frame` describes the arguments.
    """
    def __init__(
        self, *, replace: _t.Bool | None = False, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, replace: _t.Bool | None = False, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class PermuteBatch(_Operator):
    """Reorders the samples of a batch, without copying them.

    `fn.permute_batch` describes the arguments.
    """
    def __init__(
        self, *, indices: _t.Ints | _DataNode | None = ..., device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, indices: _t.Ints | _DataNode | None = ...,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class PowerSpectrum(_Operator):
    """Replaces one axis by its spectrum, in `nfft // 2 + 1` bins.

    `fn.power_spectrum` describes the arguments.
    """
    def __init__(
        self, *, nfft: _t.Int | None = None, axis: _t.Int | None = -1, power: _t.Int | None = 2,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, nfft: _t.Int | None = None, axis: _t.Int | None = -1,
        power: _t.Int | None = 2, device: _t.Str | None = None, name: _t.Str | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class PreemphasisFilter(_Operator):
    """Boosts high frequencies: `y[t] = x[t] - preemph_coeff * x[t - 1]`.

    `fn.preemphasis_filter` describes the arguments.
    """
    def __init__(
        self, *, preemph_coeff: _t.Float | _DataNode | None = 0.97,
        border: _t.Str | None = 'clamp', dtype: _t.DType | None = _types.FLOAT,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, preemph_coeff: _t.Float | _DataNode | None = 0.97,
        border: _t.Str | None = 'clamp', dtype: _t.DType | None = _types.FLOAT,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class PythonFunction(_Operator):
    """Runs a Python function on arrays.

    `fn.python_function` describes the arguments.
    """
    def __init__(
        self, function: _typing.Any = ..., num_outputs: _typing.Any = 1,
        device: _typing.Any = None, batch_processing: _typing.Any = False, *,
        output_layouts: _typing.Any = None, name: _typing.Any = None,
        preserve: _typing.Any = False, bytes_per_sample_hint: _typing.Any = None,
        seed: _typing.Any = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, function: _typing.Any = ..., num_outputs: _typing.Any = 1,
        batch_processing: _typing.Any = False, output_layouts: _typing.Any = None,
        device: _typing.Any = None, name: _typing.Any = None, preserve: _typing.Any = False,
        bytes_per_sample_hint: _typing.Any = None, seed: _typing.Any = None,
    ) -> _typing.Any: ...
    @staticmethod
    def current_stream() -> _typing.Any: ...

class RandomBBoxCrop(_Operator):
    """Draws a crop that overlaps a sample's boxes enough, as SSD does.

    `fn.random_bbox_crop` describes the arguments.
    """
    def __init__(
        self, *, scaling: _t.Floats | None = [1.0, 1.0],
        aspect_ratio: _t.Floats | None = [1.0, 1.0], crop_shape: _t.Ints | _DataNode | None = None,
        input_shape: _t.Ints | _DataNode | None = None, shape_layout: _t.Str | None = None,
        thresholds: _t.Floats | None = [0.0], threshold_type: _t.Str | None = 'iou',
        all_boxes_above_threshold: _t.Bool | None = True, allow_no_crop: _t.Bool | None = True,
        num_attempts: _t.Int | None = 1, total_num_attempts: _t.Int | None = -1,
        bbox_prune_threshold: _t.Float | None = None, bbox_layout: _t.Str | None = None,
        ltrb: _t.Bool | None = True, output_bbox_indices: _t.Bool | None = False,
        device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, scaling: _t.Floats | None = [1.0, 1.0],
        aspect_ratio: _t.Floats | None = [1.0, 1.0], crop_shape: _t.Ints | _DataNode | None = None,
        input_shape: _t.Ints | _DataNode | None = None, shape_layout: _t.Str | None = None,
        thresholds: _t.Floats | None = [0.0], threshold_type: _t.Str | None = 'iou',
        all_boxes_above_threshold: _t.Bool | None = True, allow_no_crop: _t.Bool | None = True,
        num_attempts: _t.Int | None = 1, total_num_attempts: _t.Int | None = -1,
        bbox_prune_threshold: _t.Float | None = None, bbox_layout: _t.Str | None = None,
        ltrb: _t.Bool | None = True, output_bbox_indices: _t.Bool | None = False,
        device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class RandomCropGenerator(_Operator):
    """Draws the window of `random_resized_crop` for an image's shape.

    `fn.random_crop_generator` describes the arguments.
    """
    def __init__(
        self, *, random_area: _t.Floats | None = [0.08, 1.0],
        random_aspect_ratio: _t.Floats | None = [0.75, 1.333333], num_attempts: _t.Int | None = 10,
        device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, random_area: _t.Floats | None = [0.08, 1.0],
        random_aspect_ratio: _t.Floats | None = [0.75, 1.333333], num_attempts: _t.Int | None = 10,
        device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class RandomErasing(_Operator):
    """Erases a random rectangle of each image.

    `fn.random_erasing` describes the arguments.
    """
    def __init__(
        self, *, probability: _t.Float | _DataNode | None = 0.5,
        scale: _t.Floats | None = [0.02, 0.33], ratio: _t.Floats | None = [0.3, 3.3],
        fill_value: _t.Floats | None = [0.0], noise: _t.Bool | None = False,
        device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, probability: _t.Float | _DataNode | None = 0.5,
        scale: _t.Floats | None = [0.02, 0.33], ratio: _t.Floats | None = [0.3, 3.3],
        fill_value: _t.Floats | None = [0.0], noise: _t.Bool | None = False,
        device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class RandomResizedCrop(_Operator):
    """Resizes a random part of each image to one size.

    `fn.random_resized_crop` describes the arguments.
    """
    def __init__(
        self, *, interp_type: _types.DALIInterpType | _DataNode | None = _types.INTERP_LINEAR,
        min_filter: _types.DALIInterpType | _DataNode | None = _types.INTERP_LINEAR,
        mag_filter: _types.DALIInterpType | _DataNode | None = _types.INTERP_LINEAR,
        antialias: _t.Bool | None = True, dtype: _t.DType | None = None,
        size: _t.Ints | None = ..., random_area: _t.Floats | None = [0.08, 1.0],
        random_aspect_ratio: _t.Floats | None = [0.75, 1.333333], num_attempts: _t.Int | None = 10,
        device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
        minibatch_size: object = None, temp_buffer_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any,
        interp_type: _types.DALIInterpType | _DataNode | None = _types.INTERP_LINEAR,
        min_filter: _types.DALIInterpType | _DataNode | None = _types.INTERP_LINEAR,
        mag_filter: _types.DALIInterpType | _DataNode | None = _types.INTERP_LINEAR,
        antialias: _t.Bool | None = True, dtype: _t.DType | None = None,
        size: _t.Ints | None = ..., random_area: _t.Floats | None = [0.08, 1.0],
        random_aspect_ratio: _t.Floats | None = [0.75, 1.333333], num_attempts: _t.Int | None = 10,
        device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
        minibatch_size: object = None, temp_buffer_hint: object = None,
    ) -> _typing.Any: ...

class Reinterpret(_Operator):
    """Reads the same bytes as another type, shape or layout.

    `fn.reinterpret` describes the arguments.
    """
    def __init__(
        self, *, shape: _t.Ints | _DataNode | None = None,
        rel_shape: _t.Floats | _DataNode | None = None,
        src_dims: _t.Ints | _DataNode | None = None, layout: _t.Str | None = None,
        dtype: _t.DType | None = None, device: _t.Str | None = None, name: _t.Str | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, shape: _t.Ints | _DataNode | None = None,
        rel_shape: _t.Floats | _DataNode | None = None,
        src_dims: _t.Ints | _DataNode | None = None, layout: _t.Str | None = None,
        dtype: _t.DType | None = None, device: _t.Str | None = None, name: _t.Str | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class Reshape(_Operator):
    """Gives the same elements a new shape or layout, with no copy.

    `fn.reshape` describes the arguments.
    """
    def __init__(
        self, *, shape: _t.Ints | _DataNode | None = None,
        rel_shape: _t.Floats | _DataNode | None = None,
        src_dims: _t.Ints | _DataNode | None = None, layout: _t.Str | None = None,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, shape: _t.Ints | _DataNode | None = None,
        rel_shape: _t.Floats | _DataNode | None = None,
        src_dims: _t.Ints | _DataNode | None = None, layout: _t.Str | None = None,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class Resize(_Operator):
    """Resizes images, volumes and sequences of them.

    `fn.resize` describes the arguments.
    """
    def __init__(
        self, *, interp_type: _types.DALIInterpType | _DataNode | None = _types.INTERP_LINEAR,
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
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any,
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
    ) -> _typing.Any: ...

class ResizeCropMirror(_Operator):
    """Resizes, crops and flips in one pass.

    `fn.resize_crop_mirror` describes the arguments.
    """
    def __init__(
        self, *, interp_type: _types.DALIInterpType | _DataNode | None = _types.INTERP_LINEAR,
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
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any,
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
    ) -> _typing.Any: ...

class ROIRandomCrop(_Operator):
    """Draws the start of a window that shows as much of a region as it can.

    `fn.roi_random_crop` describes the arguments.
    """
    def __init__(
        self, *, crop_shape: _t.Ints | _DataNode | None = ...,
        roi_start: _t.Ints | _DataNode | None = ..., roi_end: _t.Ints | _DataNode | None = None,
        roi_shape: _t.Ints | _DataNode | None = None, in_shape: _t.Ints | _DataNode | None = None,
        device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, crop_shape: _t.Ints | _DataNode | None = ...,
        roi_start: _t.Ints | _DataNode | None = ..., roi_end: _t.Ints | _DataNode | None = None,
        roi_shape: _t.Ints | _DataNode | None = None, in_shape: _t.Ints | _DataNode | None = None,
        device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class Rotate(_Operator):
    """Turns images or volumes about their centres.

    `fn.rotate` describes the arguments.
    """
    def __init__(
        self, *, size: _t.Floats | _DataNode | None = [], fill_value: _t.Float | None = None,
        interp_type: _types.DALIInterpType | None = _types.INTERP_LINEAR,
        dtype: _t.DType | None = None, angle: _t.Float | _DataNode | None = ...,
        axis: _t.Floats | _DataNode | None = None, keep_size: _t.Bool | None = False,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, size: _t.Floats | _DataNode | None = [],
        fill_value: _t.Float | None = None,
        interp_type: _types.DALIInterpType | None = _types.INTERP_LINEAR,
        dtype: _t.DType | None = None, angle: _t.Float | _DataNode | None = ...,
        axis: _t.Floats | _DataNode | None = None, keep_size: _t.Bool | None = False,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class Saturation(_Operator):
    """Scales the saturation of RGB images, in YIQ.

    `fn.saturation` describes the arguments.
    """
    def __init__(
        self, *, dtype: _t.DType | None = None, saturation: _t.Float | _DataNode | None = 1.0,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None, image_type: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, dtype: _t.DType | None = None,
        saturation: _t.Float | _DataNode | None = 1.0, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None, image_type: object = None,
    ) -> _typing.Any: ...

SequenceReader = _feedline.ops.readers.Sequence

class SequenceRearrange(_Operator):
    """Reorders the frames of a sequence.

    `fn.sequence_rearrange` describes the arguments.
    """
    def __init__(
        self, *, new_order: _t.Ints | _DataNode | None = ..., device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, new_order: _t.Ints | _DataNode | None = ...,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class Shapes(_Operator):
    """An old name for `input.shape()`, except that the result is on the input's device.

    `fn.shapes` describes the arguments.
    """
    def __init__(
        self, *, dtype: _typing.Any = None, type: _typing.Any = None, device: _typing.Any = None,
        name: _typing.Any = None, preserve: _typing.Any = False,
        bytes_per_sample_hint: _typing.Any = None, seed: _typing.Any = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, dtype: _typing.Any = None, type: _typing.Any = None,
        device: _typing.Any = None, name: _typing.Any = None, preserve: _typing.Any = False,
        bytes_per_sample_hint: _typing.Any = None, seed: _typing.Any = None,
    ) -> _typing.Any: ...

class Slice(_Operator):
    """Cuts a box out of an array, along chosen axes.

    `fn.slice` describes the arguments.
    """
    def __init__(
        self, *, axes: _t.Ints | _DataNode | None = [1, 0], axis_names: _t.Str | None = 'WH',
        start: _t.Ints | _DataNode | None = None, rel_start: _t.Floats | _DataNode | None = None,
        end: _t.Ints | _DataNode | None = None, rel_end: _t.Floats | _DataNode | None = None,
        shape: _t.Ints | _DataNode | None = None, rel_shape: _t.Floats | _DataNode | None = None,
        normalized_anchor: _t.Bool | None = True, normalized_shape: _t.Bool | None = True,
        out_of_bounds_policy: _t.Str | None = 'error', fill_values: _t.Floats | None = [0.0],
        dtype: _t.DType | None = None, device: _t.Str | None = None, name: _t.Str | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
        image_type: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, axes: _t.Ints | _DataNode | None = [1, 0],
        axis_names: _t.Str | None = 'WH', start: _t.Ints | _DataNode | None = None,
        rel_start: _t.Floats | _DataNode | None = None, end: _t.Ints | _DataNode | None = None,
        rel_end: _t.Floats | _DataNode | None = None, shape: _t.Ints | _DataNode | None = None,
        rel_shape: _t.Floats | _DataNode | None = None, normalized_anchor: _t.Bool | None = True,
        normalized_shape: _t.Bool | None = True, out_of_bounds_policy: _t.Str | None = 'error',
        fill_values: _t.Floats | None = [0.0], dtype: _t.DType | None = None,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None, image_type: object = None,
    ) -> _typing.Any: ...

class SpecAugment(_Operator):
    """Warps a spectrogram in time and fills random bands of it, as SpecAugment (Park
    et al., 2019) does.

    `fn.spec_augment` describes the arguments.
    """
    def __init__(
        self, *, freq_masks: _t.Int | _DataNode | None = 2,
        freq_width: _t.Int | _DataNode | None = 27, time_masks: _t.Int | _DataNode | None = 2,
        time_width: _t.Int | _DataNode | None = 100, time_ratio: _t.Float | None = 1.0,
        time_warp: _t.Int | _DataNode | None = 0, fill_value: _t.Float | _DataNode | None = 0.0,
        length: _t.Int | _DataNode | None = None, layout: _t.Str | None = None,
        device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, freq_masks: _t.Int | _DataNode | None = 2,
        freq_width: _t.Int | _DataNode | None = 27, time_masks: _t.Int | _DataNode | None = 2,
        time_width: _t.Int | _DataNode | None = 100, time_ratio: _t.Float | None = 1.0,
        time_warp: _t.Int | _DataNode | None = 0, fill_value: _t.Float | _DataNode | None = 0.0,
        length: _t.Int | _DataNode | None = None, layout: _t.Str | None = None,
        device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class Spectrogram(_Operator):
    """Gives the spectrum of each frame of a signal, in `nfft // 2 + 1` bins.

    `fn.spectrogram` describes the arguments.
    """
    def __init__(
        self, *, nfft: _t.Int | None = None, window_length: _t.Int | None = 512,
        window_step: _t.Int | None = 256, window_fn: _t.Floats | None = None,
        power: _t.Int | None = 2, center_windows: _t.Bool | None = True,
        reflect_padding: _t.Bool | None = True, layout: _t.Str | None = 'ft',
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, nfft: _t.Int | None = None, window_length: _t.Int | None = 512,
        window_step: _t.Int | None = 256, window_fn: _t.Floats | None = None,
        power: _t.Int | None = 2, center_windows: _t.Bool | None = True,
        reflect_padding: _t.Bool | None = True, layout: _t.Str | None = 'ft',
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class Sphere(_Operator):
    """Makes the middle of each image bulge.

    `fn.sphere` describes the arguments.
    """
    def __init__(
        self, *, mask: _t.Int | _DataNode | None = 1, fill_value: _t.Float | None = 0.0,
        interp_type: _types.DALIInterpType | None = _types.INTERP_NN, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, mask: _t.Int | _DataNode | None = 1,
        fill_value: _t.Float | None = 0.0,
        interp_type: _types.DALIInterpType | None = _types.INTERP_NN, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class Squeeze(_Operator):
    """Removes axes of extent 1, with no copy.

    `fn.squeeze` describes the arguments.
    """
    def __init__(
        self, *, axes: _t.Ints | _DataNode | None = None, axis_names: _t.Str | None = None,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, axes: _t.Ints | _DataNode | None = None,
        axis_names: _t.Str | None = None, device: _t.Str | None = None, name: _t.Str | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class SSDRandomCrop(_Operator):
    """An old name for `random_bbox_crop` with SSD's settings, followed by `slice`.

    `fn.ssd_random_crop` describes the arguments.
    """
    def __init__(
        self, *, num_attempts: _typing.Any = 1, device: _typing.Any = None,
        name: _typing.Any = None, seed: _typing.Any = None, preserve: _typing.Any = False,
        bytes_per_sample_hint: _typing.Any = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, num_attempts: _typing.Any = 1, device: _typing.Any = None,
        name: _typing.Any = None, seed: _typing.Any = None, preserve: _typing.Any = False,
        bytes_per_sample_hint: _typing.Any = None,
    ) -> _typing.Any: ...

class Stack(_Operator):
    """Joins arrays of one type and shape along a new axis.

    `fn.stack` describes the arguments.
    """
    def __init__(
        self, *, axis: _t.Int | None = 0, axis_name: _t.Str | None = None,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, axis: _t.Int | None = 0, axis_name: _t.Str | None = None,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

TFRecordReader = _feedline.ops.readers.TFRecord

class ToDecibels(_Operator):
    """Gives `multiplier * log10(x / reference)`, but at least `cutoff_db`.

    `fn.to_decibels` describes the arguments.
    """
    def __init__(
        self, *, multiplier: _t.Float | None = 10.0, reference: _t.Float | None = 0.0,
        cutoff_db: _t.Float | None = -200.0, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, multiplier: _t.Float | None = 10.0,
        reference: _t.Float | None = 0.0, cutoff_db: _t.Float | None = -200.0,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

TransformTranslation = _feedline.ops.transforms.Translation

class Transpose(_Operator):
    """Reorders axes: `perm=[2, 0, 1]` turns HWC into CHW.

    `fn.transpose` describes the arguments.
    """
    def __init__(
        self, *, perm: _t.Ints | None = None, transpose_layout: _t.Bool | None = True,
        output_layout: _t.Str | None = '', device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, perm: _t.Ints | None = None,
        transpose_layout: _t.Bool | None = True, output_layout: _t.Str | None = '',
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

Uniform = _feedline.ops.random.Uniform

VideoReader = _feedline.ops.readers.Video

VideoReaderResize = _feedline.ops.readers.VideoResize

class WarpAffine(_Operator):
    """Applies an affine transform to images or volumes.

    `fn.warp_affine` describes the arguments.
    """
    def __init__(
        self, *, size: _t.Floats | _DataNode | None = [], fill_value: _t.Float | None = None,
        interp_type: _types.DALIInterpType | None = _types.INTERP_LINEAR,
        dtype: _t.DType | None = None, matrix: _t.Floats | _DataNode | None = [],
        inverse_map: _t.Bool | None = True, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, size: _t.Floats | _DataNode | None = [],
        fill_value: _t.Float | None = None,
        interp_type: _types.DALIInterpType | None = _types.INTERP_LINEAR,
        dtype: _t.DType | None = None, matrix: _t.Floats | _DataNode | None = [],
        inverse_map: _t.Bool | None = True, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class Water(_Operator):
    """Ripples images, as if they were seen through water.

    `fn.water` describes the arguments.
    """
    def __init__(
        self, *, mask: _t.Int | _DataNode | None = 1, fill_value: _t.Float | None = 0.0,
        interp_type: _types.DALIInterpType | None = _types.INTERP_NN,
        ampl_x: _t.Float | None = 10.0, ampl_y: _t.Float | None = 10.0,
        freq_x: _t.Float | None = 0.04908739, freq_y: _t.Float | None = 0.04908739,
        phase_x: _t.Float | None = 0.0, phase_y: _t.Float | None = 0.0,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, mask: _t.Int | _DataNode | None = 1,
        fill_value: _t.Float | None = 0.0,
        interp_type: _types.DALIInterpType | None = _types.INTERP_NN,
        ampl_x: _t.Float | None = 10.0, ampl_y: _t.Float | None = 10.0,
        freq_x: _t.Float | None = 0.04908739, freq_y: _t.Float | None = 0.04908739,
        phase_x: _t.Float | None = 0.0, phase_y: _t.Float | None = 0.0,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class Zeros(_Operator):
    """Makes arrays of zeros.

    `fn.zeros` describes the arguments.
    """
    def __init__(
        self, *, shape: _t.Ints | _DataNode | None = None, dtype: _t.DType | None = _types.INT32,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, shape: _t.Ints | _DataNode | None = None,
        dtype: _t.DType | None = _types.INT32, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class ZerosLike(_Operator):
    """Makes zeros in the shape of its input, which it does not read.

    `fn.zeros_like` describes the arguments.
    """
    def __init__(
        self, *, dtype: _t.DType | None = None, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, dtype: _t.DType | None = None, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...
