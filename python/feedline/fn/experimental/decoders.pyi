# Written by `make reference`. Change the operators, not this file.
# fmt: off
# ruff: noqa

import typing as _typing
from feedline import _argument_types as _t
from feedline import types as _types
from feedline.data_node import DataNode as _DataNode

def image(
    input: _typing.Any, /, *, output_type: _types.DALIImageType | None = _types.RGB,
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
) -> _typing.Any:
    """`decoders.image`, with `adjust_orientation` on by default.

    Args:
        output_type: The colour space to decode to; ANY_DATA keeps the file's channels.
        dtype: The type of the samples. White is an integer type's largest value, or
            1.0.
        alpha: Whether to end each pixel with alpha, which is opaque if the file has
            none.
        palette_indices: For masks: gives one channel with a palette image's indices, or
            a grey image's values, not scaled to `dtype`.
        allow_truncated: Whether to decode what there is of a file that is cut short.
        max_pixels: Larger images are refused before any memory is taken for them. By
            default the process's limit, which starts at 178,956,970.
        adjust_orientation: Whether to turn the image upright, as its EXIF data says. A
            crop then refers to the upright image.
    """

def image_crop(
    input: _typing.Any, /, *, output_type: _types.DALIImageType | None = _types.RGB,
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
) -> _typing.Any:
    """`decoders.image_crop`, with `adjust_orientation` on by default.

    Args:
        output_type: The colour space to decode to; ANY_DATA keeps the file's channels.
        dtype: The type of the samples. White is an integer type's largest value, or
            1.0.
        alpha: Whether to end each pixel with alpha, which is opaque if the file has
            none.
        palette_indices: For masks: gives one channel with a palette image's indices, or
            a grey image's values, not scaled to `dtype`.
        allow_truncated: Whether to decode what there is of a file that is cut short.
        max_pixels: Larger images are refused before any memory is taken for them. By
            default the process's limit, which starts at 178,956,970.
        adjust_orientation: Whether to turn the image upright, as its EXIF data says. A
            crop then refers to the upright image.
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
    """

def image_random_crop(
    input: _typing.Any, /, *, output_type: _types.DALIImageType | None = _types.RGB,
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
) -> _typing.Any:
    """`decoders.image_random_crop`, with `adjust_orientation` on by default.

    Args:
        output_type: The colour space to decode to; ANY_DATA keeps the file's channels.
        dtype: The type of the samples. White is an integer type's largest value, or
            1.0.
        alpha: Whether to end each pixel with alpha, which is opaque if the file has
            none.
        palette_indices: For masks: gives one channel with a palette image's indices, or
            a grey image's values, not scaled to `dtype`.
        allow_truncated: Whether to decode what there is of a file that is cut short.
        max_pixels: Larger images are refused before any memory is taken for them. By
            default the process's limit, which starts at 178,956,970.
        adjust_orientation: Whether to turn the image upright, as its EXIF data says. A
            crop then refers to the upright image.
        random_area: The range of the crop's area, as a share of the image's; drawn
            uniformly.
        random_aspect_ratio: The range of the crop's width over its height; its
            logarithm is drawn uniformly.
        num_attempts: How many draws may fail to fit before the largest central crop
            with an allowed aspect ratio is taken.
    """

def image_slice(
    *inputs: _typing.Any, output_type: _types.DALIImageType | None = _types.RGB,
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
) -> _typing.Any:
    """`decoders.image_slice`, with `adjust_orientation` on by default.

    Args:
        output_type: The colour space to decode to; ANY_DATA keeps the file's channels.
        dtype: The type of the samples. White is an integer type's largest value, or
            1.0.
        alpha: Whether to end each pixel with alpha, which is opaque if the file has
            none.
        palette_indices: For masks: gives one channel with a palette image's indices, or
            a grey image's values, not scaled to `dtype`.
        allow_truncated: Whether to decode what there is of a file that is cut short.
        max_pixels: Larger images are refused before any memory is taken for them. By
            default the process's limit, which starts at 178,956,970.
        adjust_orientation: Whether to turn the image upright, as its EXIF data says. A
            crop then refers to the upright image.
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
    """

def video(
    input: _typing.Any, /, *, frames: _t.Ints | _DataNode | None = None,
    start_frame: _t.Int | _DataNode | None = 0, end_frame: _t.Int | _DataNode | None = None,
    sequence_length: _t.Int | _DataNode | None = None, stride: _t.Int | _DataNode | None = 1,
    pad_mode: _t.Str | None = 'constant', fill_value: _t.Ints | None = [0],
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None, affine: object = None, build_index: object = None,
) -> _typing.Any:
    """Decodes video files in memory to upright RGB frames, in the layout FHWC.

    It takes all frames, or those in `frames`, or a range of them. Only what those
    depend on is decoded.

    Args:
        frames: The numbers of the frames to take, in any order and perhaps repeated.
            May vary for each sample.
        start_frame: The first frame to take. May vary for each sample.
        end_frame: The frame to stop before; by default, the video's end. May vary for
            each sample.
        sequence_length: How many frames to take. May vary for each sample.
        stride: The distance between the frames that are taken. May vary for each
            sample.
        pad_mode: What follows the frames ABC when more are needed: "none"; "constant",
            frames of `fill_value`; "edge" or "repeat", CCC; "symmetric" or "reflect_1001",
            CBA; "reflect" or "reflect_101", BAB.
        fill_value: The colour of constant padding, from 0 to 255: one value or three.
    """
