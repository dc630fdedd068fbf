# Written by `make reference`. Change the operators, not this file.
# fmt: off
# ruff: noqa

import typing as _typing
from feedline import _argument_types as _t
from feedline import types as _types
from feedline._operator_classes import Operator as _Operator
from feedline.data_node import DataNode as _DataNode

class Audio(_Operator):
    """Decodes sound files, and returns their samples and their rates in Hz.

    `fn.decoders.audio` describes the arguments.
    """
    def __init__(
        self, *, sample_rate: _t.Float | _DataNode | None = 0.0, downmix: _t.Bool | None = False,
        dtype: _t.DType | None = _types.FLOAT, quality: _t.Float | None = 50.0,
        antialias: _t.Bool | None = False, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, sample_rate: _t.Float | _DataNode | None = 0.0,
        downmix: _t.Bool | None = False, dtype: _t.DType | None = _types.FLOAT,
        quality: _t.Float | None = 50.0, antialias: _t.Bool | None = False,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class Image(_Operator):
    """Decodes image files to HWC arrays, with Pillow's pixels.

    `fn.decoders.image` describes the arguments.
    """
    def __init__(
        self, *, output_type: _types.DALIImageType | None = _types.RGB,
        dtype: _t.DType | None = _types.UINT8, alpha: _t.Bool | None = False,
        palette_indices: _t.Bool | None = False, allow_truncated: _t.Bool | None = False,
        max_pixels: _t.Int | None = None, adjust_orientation: _t.Bool | None = False,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None, affine: object = None,
        cache_batch_copy: object = None, cache_debug: object = None, cache_size: object = None,
        cache_threshold: object = None, cache_type: object = None,
        device_memory_padding: object = None, device_memory_padding_jpeg2k: object = None,
        host_memory_padding: object = None, host_memory_padding_jpeg2k: object = None,
        hw_decoder_load: object = None, hybrid_huffman_threshold: object = None,
        jpeg_fancy_upsampling: object = None, memory_stats: object = None,
        preallocate_height_hint: object = None, preallocate_width_hint: object = None,
        split_stages: object = None, use_chunk_allocator: object = None,
        use_fast_idct: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, output_type: _types.DALIImageType | None = _types.RGB,
        dtype: _t.DType | None = _types.UINT8, alpha: _t.Bool | None = False,
        palette_indices: _t.Bool | None = False, allow_truncated: _t.Bool | None = False,
        max_pixels: _t.Int | None = None, adjust_orientation: _t.Bool | None = False,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None, affine: object = None,
        cache_batch_copy: object = None, cache_debug: object = None, cache_size: object = None,
        cache_threshold: object = None, cache_type: object = None,
        device_memory_padding: object = None, device_memory_padding_jpeg2k: object = None,
        host_memory_padding: object = None, host_memory_padding_jpeg2k: object = None,
        hw_decoder_load: object = None, hybrid_huffman_threshold: object = None,
        jpeg_fancy_upsampling: object = None, memory_stats: object = None,
        preallocate_height_hint: object = None, preallocate_width_hint: object = None,
        split_stages: object = None, use_chunk_allocator: object = None,
        use_fast_idct: object = None,
    ) -> _typing.Any: ...

class ImageCrop(_Operator):
    """`decoders.image` followed by `crop`.

    `fn.decoders.image_crop` describes the arguments.
    """
    def __init__(
        self, *, output_type: _types.DALIImageType | None = _types.RGB,
        dtype: _t.DType | None = _types.UINT8, alpha: _t.Bool | None = False,
        palette_indices: _t.Bool | None = False, allow_truncated: _t.Bool | None = False,
        max_pixels: _t.Int | None = None, adjust_orientation: _t.Bool | None = False,
        crop: _t.Floats | _DataNode | None = None, crop_d: _t.Float | _DataNode | None = 0.0,
        crop_h: _t.Float | _DataNode | None = 0.0, crop_w: _t.Float | _DataNode | None = 0.0,
        crop_pos_x: _t.Float | _DataNode | None = 0.5,
        crop_pos_y: _t.Float | _DataNode | None = 0.5,
        crop_pos_z: _t.Float | _DataNode | None = 0.5, rounding: _t.Str | None = 'round',
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None, affine: object = None,
        cache_batch_copy: object = None, cache_debug: object = None, cache_size: object = None,
        cache_threshold: object = None, cache_type: object = None,
        device_memory_padding: object = None, device_memory_padding_jpeg2k: object = None,
        host_memory_padding: object = None, host_memory_padding_jpeg2k: object = None,
        hw_decoder_load: object = None, hybrid_huffman_threshold: object = None,
        jpeg_fancy_upsampling: object = None, memory_stats: object = None,
        preallocate_height_hint: object = None, preallocate_width_hint: object = None,
        split_stages: object = None, use_chunk_allocator: object = None,
        use_fast_idct: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, output_type: _types.DALIImageType | None = _types.RGB,
        dtype: _t.DType | None = _types.UINT8, alpha: _t.Bool | None = False,
        palette_indices: _t.Bool | None = False, allow_truncated: _t.Bool | None = False,
        max_pixels: _t.Int | None = None, adjust_orientation: _t.Bool | None = False,
        crop: _t.Floats | _DataNode | None = None, crop_d: _t.Float | _DataNode | None = 0.0,
        crop_h: _t.Float | _DataNode | None = 0.0, crop_w: _t.Float | _DataNode | None = 0.0,
        crop_pos_x: _t.Float | _DataNode | None = 0.5,
        crop_pos_y: _t.Float | _DataNode | None = 0.5,
        crop_pos_z: _t.Float | _DataNode | None = 0.5, rounding: _t.Str | None = 'round',
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None, affine: object = None,
        cache_batch_copy: object = None, cache_debug: object = None, cache_size: object = None,
        cache_threshold: object = None, cache_type: object = None,
        device_memory_padding: object = None, device_memory_padding_jpeg2k: object = None,
        host_memory_padding: object = None, host_memory_padding_jpeg2k: object = None,
        hw_decoder_load: object = None, hybrid_huffman_threshold: object = None,
        jpeg_fancy_upsampling: object = None, memory_stats: object = None,
        preallocate_height_hint: object = None, preallocate_width_hint: object = None,
        split_stages: object = None, use_chunk_allocator: object = None,
        use_fast_idct: object = None,
    ) -> _typing.Any: ...

class ImageRandomCrop(_Operator):
    """Decodes a window of random area, aspect ratio and place, drawn as
    `random_resized_crop` draws it.

    `fn.decoders.image_random_crop` describes the arguments.
    """
    def __init__(
        self, *, output_type: _types.DALIImageType | None = _types.RGB,
        dtype: _t.DType | None = _types.UINT8, alpha: _t.Bool | None = False,
        palette_indices: _t.Bool | None = False, allow_truncated: _t.Bool | None = False,
        max_pixels: _t.Int | None = None, adjust_orientation: _t.Bool | None = False,
        random_area: _t.Floats | None = [0.08, 1.0],
        random_aspect_ratio: _t.Floats | None = [0.75, 1.333333], num_attempts: _t.Int | None = 10,
        device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
        affine: object = None, cache_batch_copy: object = None, cache_debug: object = None,
        cache_size: object = None, cache_threshold: object = None, cache_type: object = None,
        device_memory_padding: object = None, device_memory_padding_jpeg2k: object = None,
        host_memory_padding: object = None, host_memory_padding_jpeg2k: object = None,
        hw_decoder_load: object = None, hybrid_huffman_threshold: object = None,
        jpeg_fancy_upsampling: object = None, memory_stats: object = None,
        preallocate_height_hint: object = None, preallocate_width_hint: object = None,
        split_stages: object = None, use_chunk_allocator: object = None,
        use_fast_idct: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, output_type: _types.DALIImageType | None = _types.RGB,
        dtype: _t.DType | None = _types.UINT8, alpha: _t.Bool | None = False,
        palette_indices: _t.Bool | None = False, allow_truncated: _t.Bool | None = False,
        max_pixels: _t.Int | None = None, adjust_orientation: _t.Bool | None = False,
        random_area: _t.Floats | None = [0.08, 1.0],
        random_aspect_ratio: _t.Floats | None = [0.75, 1.333333], num_attempts: _t.Int | None = 10,
        device: _t.Str | None = None, name: _t.Str | None = None, seed: _t.Int | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
        affine: object = None, cache_batch_copy: object = None, cache_debug: object = None,
        cache_size: object = None, cache_threshold: object = None, cache_type: object = None,
        device_memory_padding: object = None, device_memory_padding_jpeg2k: object = None,
        host_memory_padding: object = None, host_memory_padding_jpeg2k: object = None,
        hw_decoder_load: object = None, hybrid_huffman_threshold: object = None,
        jpeg_fancy_upsampling: object = None, memory_stats: object = None,
        preallocate_height_hint: object = None, preallocate_width_hint: object = None,
        split_stages: object = None, use_chunk_allocator: object = None,
        use_fast_idct: object = None,
    ) -> _typing.Any: ...

class ImageSlice(_Operator):
    """`decoders.image` followed by `slice`, of the height and the width.

    `fn.decoders.image_slice` describes the arguments.
    """
    def __init__(
        self, *, output_type: _types.DALIImageType | None = _types.RGB,
        dtype: _t.DType | None = _types.UINT8, alpha: _t.Bool | None = False,
        palette_indices: _t.Bool | None = False, allow_truncated: _t.Bool | None = False,
        max_pixels: _t.Int | None = None, adjust_orientation: _t.Bool | None = False,
        axes: _t.Ints | _DataNode | None = [1, 0], axis_names: _t.Str | None = 'WH',
        start: _t.Ints | _DataNode | None = None, rel_start: _t.Floats | _DataNode | None = None,
        end: _t.Ints | _DataNode | None = None, rel_end: _t.Floats | _DataNode | None = None,
        shape: _t.Ints | _DataNode | None = None, rel_shape: _t.Floats | _DataNode | None = None,
        normalized_anchor: _t.Bool | None = True, normalized_shape: _t.Bool | None = True,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None, affine: object = None,
        cache_batch_copy: object = None, cache_debug: object = None, cache_size: object = None,
        cache_threshold: object = None, cache_type: object = None,
        device_memory_padding: object = None, device_memory_padding_jpeg2k: object = None,
        host_memory_padding: object = None, host_memory_padding_jpeg2k: object = None,
        hw_decoder_load: object = None, hybrid_huffman_threshold: object = None,
        jpeg_fancy_upsampling: object = None, memory_stats: object = None,
        preallocate_height_hint: object = None, preallocate_width_hint: object = None,
        split_stages: object = None, use_chunk_allocator: object = None,
        use_fast_idct: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, output_type: _types.DALIImageType | None = _types.RGB,
        dtype: _t.DType | None = _types.UINT8, alpha: _t.Bool | None = False,
        palette_indices: _t.Bool | None = False, allow_truncated: _t.Bool | None = False,
        max_pixels: _t.Int | None = None, adjust_orientation: _t.Bool | None = False,
        axes: _t.Ints | _DataNode | None = [1, 0], axis_names: _t.Str | None = 'WH',
        start: _t.Ints | _DataNode | None = None, rel_start: _t.Floats | _DataNode | None = None,
        end: _t.Ints | _DataNode | None = None, rel_end: _t.Floats | _DataNode | None = None,
        shape: _t.Ints | _DataNode | None = None, rel_shape: _t.Floats | _DataNode | None = None,
        normalized_anchor: _t.Bool | None = True, normalized_shape: _t.Bool | None = True,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None, affine: object = None,
        cache_batch_copy: object = None, cache_debug: object = None, cache_size: object = None,
        cache_threshold: object = None, cache_type: object = None,
        device_memory_padding: object = None, device_memory_padding_jpeg2k: object = None,
        host_memory_padding: object = None, host_memory_padding_jpeg2k: object = None,
        hw_decoder_load: object = None, hybrid_huffman_threshold: object = None,
        jpeg_fancy_upsampling: object = None, memory_stats: object = None,
        preallocate_height_hint: object = None, preallocate_width_hint: object = None,
        split_stages: object = None, use_chunk_allocator: object = None,
        use_fast_idct: object = None,
    ) -> _typing.Any: ...

class Json(_Operator):
    """Takes one field out of JSON.

    `fn.decoders.json` describes the arguments.
    """
    def __init__(
        self, *, field: _t.Str | None = '', dtype: _t.DType | None = None,
        default: _t.Str | _t.Float | _t.Floats | None = None, shape: _t.Ints | None = None,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, field: _t.Str | None = '', dtype: _t.DType | None = None,
        default: _t.Str | _t.Float | _t.Floats | None = None, shape: _t.Ints | None = None,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class Numbers(_Operator):
    """Turns numbers written as text, such as a .cls file, into a vector.

    `fn.decoders.numbers` describes the arguments.
    """
    def __init__(
        self, *, dtype: _t.DType | None = _types.INT32, shape: _t.Ints | None = None,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, dtype: _t.DType | None = _types.INT32,
        shape: _t.Ints | None = None, device: _t.Str | None = None, name: _t.Str | None = None,
        preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class Numpy(_Operator):
    """Turns the bytes of a .npy or .npz file into its array.

    `fn.decoders.numpy` describes the arguments.
    """
    def __init__(
        self, *, dtype: _t.DType | None = None, key: _t.Str | None = None,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, dtype: _t.DType | None = None, key: _t.Str | None = None,
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...

class Text(_Operator):
    """Turns bytes, such as a caption's, into text, which `Loader` yields as str.

    `fn.decoders.text` describes the arguments.
    """
    def __init__(
        self, *, strip: _t.Bool | None = False, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, strip: _t.Bool | None = False, device: _t.Str | None = None,
        name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None,
    ) -> _typing.Any: ...
