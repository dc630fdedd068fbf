# Written by `make reference`. Change the operators, not this file.
# fmt: off
# ruff: noqa

import typing as _typing
from feedline import _argument_types as _t
from feedline import types as _types
from feedline._operator_classes import Operator as _Operator
from feedline.data_node import DataNode as _DataNode

class Image(_Operator):
    """`decoders.image`, with `adjust_orientation` on by default.

    `fn.experimental.decoders.image` describes the arguments.
    """
    def __init__(
        self, *, output_type: _types.DALIImageType | None = _types.RGB,
        dtype: _t.DType | None = _types.UINT8, alpha: _t.Bool | None = False,
        palette_indices: _t.Bool | None = False, allow_truncated: _t.Bool | None = False,
        max_pixels: _t.Int | None = None, adjust_orientation: _t.Bool | None = True,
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
        max_pixels: _t.Int | None = None, adjust_orientation: _t.Bool | None = True,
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
    """`decoders.image_crop`, with `adjust_orientation` on by default.

    `fn.experimental.decoders.image_crop` describes the arguments.
    """
    def __init__(
        self, *, output_type: _types.DALIImageType | None = _types.RGB,
        dtype: _t.DType | None = _types.UINT8, alpha: _t.Bool | None = False,
        palette_indices: _t.Bool | None = False, allow_truncated: _t.Bool | None = False,
        max_pixels: _t.Int | None = None, adjust_orientation: _t.Bool | None = True,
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
        max_pixels: _t.Int | None = None, adjust_orientation: _t.Bool | None = True,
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
    """`decoders.image_random_crop`, with `adjust_orientation` on by default.

    `fn.experimental.decoders.image_random_crop` describes the arguments.
    """
    def __init__(
        self, *, output_type: _types.DALIImageType | None = _types.RGB,
        dtype: _t.DType | None = _types.UINT8, alpha: _t.Bool | None = False,
        palette_indices: _t.Bool | None = False, allow_truncated: _t.Bool | None = False,
        max_pixels: _t.Int | None = None, adjust_orientation: _t.Bool | None = True,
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
        max_pixels: _t.Int | None = None, adjust_orientation: _t.Bool | None = True,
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
    """`decoders.image_slice`, with `adjust_orientation` on by default.

    `fn.experimental.decoders.image_slice` describes the arguments.
    """
    def __init__(
        self, *, output_type: _types.DALIImageType | None = _types.RGB,
        dtype: _t.DType | None = _types.UINT8, alpha: _t.Bool | None = False,
        palette_indices: _t.Bool | None = False, allow_truncated: _t.Bool | None = False,
        max_pixels: _t.Int | None = None, adjust_orientation: _t.Bool | None = True,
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
        max_pixels: _t.Int | None = None, adjust_orientation: _t.Bool | None = True,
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

class Video(_Operator):
    """Decodes video files in memory to upright RGB frames, in the layout FHWC.

    `fn.experimental.decoders.video` describes the arguments.
    """
    def __init__(
        self, *, frames: _t.Ints | _DataNode | None = None,
        start_frame: _t.Int | _DataNode | None = 0, end_frame: _t.Int | _DataNode | None = None,
        sequence_length: _t.Int | _DataNode | None = None, stride: _t.Int | _DataNode | None = 1,
        pad_mode: _t.Str | None = 'constant', fill_value: _t.Ints | None = [0],
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None, affine: object = None, build_index: object = None,
    ) -> None: ...
    def __call__(
        self, *inputs: _typing.Any, frames: _t.Ints | _DataNode | None = None,
        start_frame: _t.Int | _DataNode | None = 0, end_frame: _t.Int | _DataNode | None = None,
        sequence_length: _t.Int | _DataNode | None = None, stride: _t.Int | _DataNode | None = 1,
        pad_mode: _t.Str | None = 'constant', fill_value: _t.Ints | None = [0],
        device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
        bytes_per_sample_hint: object = None, affine: object = None, build_index: object = None,
    ) -> _typing.Any: ...
