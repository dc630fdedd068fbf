# Written by `make reference`. Change the operators, not this file.
# fmt: off
# ruff: noqa

import typing as _typing
from feedline import _argument_types as _t
from feedline import types as _types
from feedline.data_node import DataNode as _DataNode

def audio(
    input: _typing.Any, /, *, sample_rate: _t.Float | _DataNode | None = 0.0,
    downmix: _t.Bool | None = False, dtype: _t.DType | None = _types.FLOAT,
    quality: _t.Float | None = 50.0, antialias: _t.Bool | None = False,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Decodes sound files, and returns their samples and their rates in Hz.

    It reads WAV, FLAC, Ogg Vorbis, Opus, MP3, AIFF, AU, CAF and SPHERE. A truncated
    file is an error.

    Args:
        sample_rate: The rate to resample to, in Hz; 0 for none. May vary for each
            sample.
        downmix: Whether to give the channels' mean, with no axis for them. Otherwise
            the axes are time and channels.
        dtype: float32 for values from -1 to 1, or int16 or int32 for their whole range.
        quality: The length of the resampling filter: 0, 50 and 100 give it 3, 16 and 64
            lobes on each side.
        antialias: Whether lowering the rate removes the frequencies that the new rate
            cannot hold. Otherwise they fold back, as in DALI.
    """

def image(
    input: _typing.Any, /, *, output_type: _types.DALIImageType | None = _types.RGB,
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
) -> _typing.Any:
    """Decodes image files to HWC arrays, with Pillow's pixels.

    The format is told from the contents: JPEG, PNG, WebP, TIFF, BMP, GIF, PNM, JPEG
    2000 or AVIF. With `device="mixed"` the images are made on the GPU; the bytes
    are the same either way. A crop that follows is pushed into the decoder, which
    then computes only the pixels needed.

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
) -> _typing.Any:
    """`decoders.image` followed by `crop`.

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
) -> _typing.Any:
    """Decodes a window of random area, aspect ratio and place, drawn as
    `random_resized_crop` draws it.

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
) -> _typing.Any:
    """`decoders.image` followed by `slice`, of the height and the width.

    The window's start and shape may also be given as two more inputs.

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

def json(
    input: _typing.Any, /, *, field: _t.Str | None = '', dtype: _t.DType | None = None,
    default: _t.Str | _t.Float | _t.Floats | None = None, shape: _t.Ints | None = None,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Takes one field out of JSON.

    A string becomes text, as from `decoders.text`. A number, a bool or evenly
    nested lists of them become an array.

    Args:
        field: The value's path, such as "caption" or "faces[0].box"; empty for the
            whole document.
        dtype: The type of numbers, by default float32. With it, numbers in quotes are
            taken too.
        default: Stands in for a field that is missing or null.
        shape: The shape to give the numbers. One extent may be -1 for as many as there
            are, so that with [-1, 4] an empty list also has two axes.
    """

def numbers(
    input: _typing.Any, /, *, dtype: _t.DType | None = _types.INT32,
    shape: _t.Ints | None = None, device: _t.Str | None = None, name: _t.Str | None = None,
    preserve: _t.Bool | None = False, bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Turns numbers written as text, such as a .cls file, into a vector.

    White space, commas, semicolons and square brackets part them.

    Args:
        dtype: The output's type. A number that an integer type cannot hold is an error.
        shape: The shape to give the numbers. One extent may be -1 for as many as there
            are, so that with [-1, 4] an empty list also has two axes.
    """

def numpy(
    input: _typing.Any, /, *, dtype: _t.DType | None = None, key: _t.Str | None = None,
    device: _t.Str | None = None, name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Turns the bytes of a .npy or .npz file into its array.

    Args:
        dtype: The output's type, converted to as by `cast`; by default the file's.
        key: The array to take from .npz files that hold several.
    """

def text(
    input: _typing.Any, /, *, strip: _t.Bool | None = False, device: _t.Str | None = None,
    name: _t.Str | None = None, preserve: _t.Bool | None = False,
    bytes_per_sample_hint: object = None,
) -> _typing.Any:
    """Turns bytes, such as a caption's, into text, which `Loader` yields as str.

    They are UTF-8, or UTF-16 or UTF-32 with a byte order mark. The output is UTF-8
    with the layout "U".

    Args:
        strip: Whether to drop white space at both ends.
    """
