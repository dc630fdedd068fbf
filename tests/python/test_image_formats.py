"""Every format and kind of pixel, against Pillow or the samples that were stored."""

import base64
import ctypes
import os
import shutil
import struct
import subprocess
import sys
from pathlib import Path

import numpy as np
import PIL
import pytest
from PIL import Image, features

import feedline
from feedline import fn, sysconfig, types
from image_files import bmp, bmp_rows, decode, opened, pixels_of, png, png_chunk, pnm, saved, tiff
from support import assert_same, picture, pillow, pipeline, source

HEIGHT, WIDTH = 37, 43
RNG = np.random.default_rng(0)
RGBA = np.dstack([picture(HEIGHT, WIDTH), picture(HEIGHT, WIDTH, 1)[..., 0]])
IMAGE = Image.fromarray(RGBA)
COLORS = RNG.bytes(1024)


def noise(bits, channels=1, size=(HEIGHT, WIDTH)):
    return RNG.integers(0, 1 << bits, (*size, channels), np.uint8 if bits <= 8 else np.uint16)


def in_modes(kind, modes, **options):
    def image(mode):
        return (IMAGE if "A" in mode else IMAGE.convert("RGB")).convert(mode)

    return [saved(image(mode), kind, **options) for mode in modes.split()]


def has_module(name):
    try:
        return bool(ctypes.CDLL(str(Path(sysconfig.get_lib_dir(), f"libfeedline_{name}.so"))))
    except OSError:
        return False


def pngs():
    files = [*in_modes("PNG", "1 L LA P RGB RGBA"), saved(IMAGE.convert("P"), "PNG")]
    for interlaced in (False, True):
        files += [png(noise(bits), bits, interlaced) for bits in (1, 2, 4, 8)]
        files += [png(noise(8, channels), 8, interlaced) for channels in (2, 3, 4)]
        files += [png(noise(16, channels), 16, interlaced) for channels in (3, 4)]
        palette = png_chunk(b"PLTE", COLORS[:39]) + png_chunk(b"tRNS", COLORS[:5])
        files += [png(noise(bits), bits, interlaced, palette, True) for bits in (1, 2, 4, 8)]
    for channels in (1, 3):
        key = png_chunk(b"tRNS", b"\0\1" * channels)
        files.append(png(noise(1, channels), 8, chunks=key))
    return files


def bmps():
    def with_masks(bits, masks, **options):
        rows, table = bmp_rows(noise(8, bits // 8), 8), struct.pack(f"<{len(masks)}I", *masks)
        return bmp(WIDTH, HEIGHT, bits, rows, 3, table, **options)

    runs8 = (b"\x26\x07\0\5abcde\0\0\0" + b"\x03\x09\0\2\5\0\x02\x01\0\0") * 19
    runs4 = b"\x25\x7a\0\6abc\0\0\0" * HEIGHT
    if PIL.__version__.startswith("12."):  # Later versions read odd literals as the format says.
        odd = b"\0\7abcd\x24\x12\0\0\0\5abc\0\x26\x34\0\0\x26\x12\0\5ab\0\0\0\0"
        runs4 = b"\x28\x12\0\x08abcd\0\0" + odd * 5 + runs4
    return [
        *in_modes("BMP", "1 L P RGB RGBA"),
        bmp(WIDTH, -HEIGHT, 24, bmp_rows(noise(8, 3), 8)),
        bmp(WIDTH, HEIGHT, 16, bmp_rows(noise(15), 16)),
        bmp(WIDTH, HEIGHT, 4, bmp_rows(noise(4), 4), table=COLORS[:64]),
        bmp(WIDTH, HEIGHT, 8, bmp_rows(noise(8), 8), table=COLORS[:768], header_size=12),
        bmp(WIDTH, HEIGHT, 8, runs8 + b"\0\1", 1, COLORS),
        bmp(WIDTH, HEIGHT, 4, runs4 + b"\0\1", 2, COLORS[:64]),
        with_masks(16, [0xF800, 0x7E0, 0x1F]),
        with_masks(32, [0xFF, 0xFF00, 0xFF0000, 0xFF000000], header_size=124),
    ]


def gifs():
    indexed = IMAGE.convert("RGB").convert("P")
    on_a_larger_screen = bytearray(saved(indexed, "GIF", transparency=3))
    on_a_larger_screen[6:10] = struct.pack("<HH", WIDTH + 5, HEIGHT + 2)
    return [
        *in_modes("GIF", "1 L P", interlace=False),
        *in_modes("GIF", "L P", optimize=False),
        bytes(on_a_larger_screen),
        saved(indexed, "GIF", save_all=True, append_images=[indexed.rotate(9)]),
        saved(Image.fromarray(noise(8, size=(150, 99))[..., 0]), "GIF"),
        saved(Image.new("P", (300, 200), 1), "GIF"),
    ]


def tiffs():
    files = in_modes("TIFF", "1 L LA P PA RGB RGBA CMYK")
    for compression in ("tiff_lzw", "tiff_adobe_deflate", "packbits", "jpeg"):
        files += in_modes("TIFF", "L RGB", compression=compression)
    return [
        *files,
        *in_modes("TIFF", "1", compression="group4"),
        *in_modes("TIFF", "YCbCr", compression="jpeg"),
        *in_modes("TIFF", "YCbCr", compression="tiff_lzw"),
        *in_modes("TIFF", "RGB", big_tiff=True),
        *(tiff(noise(bits), 0, bits) for bits in (1, 2, 4, 8)),
        tiff(noise(4), 3, 4, tags={320: noise(16).ravel()[:48].tolist()}),
        tiff(RGBA[..., :3], 2, tile=16),
        tiff(RGBA[..., :3], 2, planar=True),
        tiff(RGBA, 2, tags={338: [1]}),
        tiff(noise(16, 3), 2, order=">"),
    ]


def webps():
    return [
        *in_modes("WEBP", "RGB RGBA"),
        *in_modes("WEBP", "RGB RGBA", lossless=True),
        *in_modes("WEBP", "RGB RGBA", save_all=True, append_images=[IMAGE.rotate(9)]),
    ]


def pnms():
    return [
        *in_modes("PPM", "1 L RGB"),
        pnm(1, noise(1), 1),
        *(pnm(kind, noise(6), 70) for kind in (2, 5)),
        *(pnm(kind, noise(bits, 3), 2**bits - 1) for kind in (3, 6) for bits in (4, 10, 16)),
    ]


def jpegs():
    two = {"save_all": True, "append_images": [IMAGE.convert("RGB").rotate(9)]}
    return [*in_modes("JPEG", "L RGB CMYK"), *in_modes("MPO", "RGB", **two)]


def jpeg2000s():
    if not has_module("jpeg2000") or not features.check("jpg_2000"):
        pytest.skip("needs JPEG 2000 in feedline and Pillow")
    (grey,) = in_modes("JPEG2000", "L")
    start, end = grey.index(b"jp2h") - 4, grey.index(b"jp2c") - 4
    boxes = grey[start + 4 : end - 1] + b"\x10"  # In sRGB.
    boxes += struct.pack(">I4sH4B", 782, b"pclr", 256, 3, 7, 7, 7) + COLORS[:768]
    boxes += struct.pack(">I4s3I", 20, b"cmap", 256, 257, 258)
    return [
        grey[:start] + struct.pack(">I", 4 + len(boxes)) + boxes + grey[end:],
        *in_modes("JPEG2000", "L LA RGB RGBA CMYK"),
        *in_modes("JPEG2000", "RGB", no_jp2=True, tile_size=(16, 32)),
        *in_modes("JPEG2000", "L RGB", signed=True),
    ]


@pytest.fixture(scope="module", params=[pngs, bmps, gifs, tiffs, webps, pnms, jpegs, jpeg2000s])
def files(request):
    return request.param()


@pytest.mark.filterwarnings("ignore:Palette images")
def test_pixels_and_windows_are_pillows(files, decoder_device):
    expected = [pillow(file) for file in files]
    assert_same(decode(files, device=decoder_device), expected)
    for y, x, height, width in [(0, 0, 1, 1), (3, 5, 30, 11), (20, 33, 17, 10)]:
        window = {"start": [y, x], "shape": [height, width], "axes": [0, 1]}
        got = decode(files, fn.decoders.image_slice, device=decoder_device, **window)
        assert_same(got, [image[y : y + height, x : x + width] for image in expected])


@pytest.mark.filterwarnings("ignore:Palette images")
def test_output_types_and_alpha(files, decoder_device):
    def got(kind, **options):
        return decode(files, device=decoder_device, output_type=kind, **options)

    rgba = [pixels_of(opened(file).convert("RGBA")) for file in files]
    assert_same(got(types.RGB, alpha=True), rgba)
    assert_same(got(types.BGR, alpha=True), [image[..., [2, 1, 0, 3]] for image in rgba])
    assert_same(got(types.BGR), [image[..., 2::-1] for image in rgba])
    matrix = np.array([[65.481, -37.797, 112], [128.553, -74.203, -93.786], [24.966, 112, -18.214]])
    for ycbcr, image in zip(got(types.YCbCr), rgba, strict=True):
        assert np.abs(image[..., :3] @ matrix / 255 + [16, 128, 128] - ycbcr).max() < 0.51
    if opened(files[0]).format != "JPEG":  # Its grey is the stored luma.
        grey = [pixels_of(Image.fromarray(image).convert("LA")) for image in rgba]
        assert_same(got(types.GRAY, alpha=True), grey)
        assert_same(got(types.GRAY), [image[..., :1] for image in grey])


def test_any_data_keeps_the_stored_channels(files, decoder_device):
    got = decode(files, device=decoder_device, output_type=types.ANY_DATA)
    assert [s.tolist() for s in decode(files, fn.peek_image_shape)] == [list(g.shape) for g in got]
    for file, pixels in zip(files, got, strict=True):
        image = opened(file)
        mode = {"1": "L", "P": "RGB", "PA": "RGBA", "YCbCr": "RGB"}.get(image.mode, image.mode)
        expected = pixels_of(image.convert("RGBA") if image.mode == "P" else image.convert(mode))
        if image.format == "JPEG" and mode == "CMYK":
            expected = pillow(file)
        np.testing.assert_array_equal(pixels, expected[..., :3] if image.mode == "P" else expected)


def test_palette_indices_are_pillows(files, decoder_device):
    masks = [file for file in files if opened(file).mode in ("1", "L", "P")]
    for dtype, kind in [(types.UINT8, np.uint8), (types.INT64, np.int64)] * bool(masks):
        got = decode(masks, device=decoder_device, palette_indices=True, dtype=dtype)
        assert_same(got, [pixels_of(opened(file)).astype(kind) for file in masks])
    for file in [file for file in files if opened(file).mode == "RGB"][:1]:
        with pytest.raises(feedline.DataError, match=r"palette or grey image.*3 channels"):
            decode([file], palette_indices=True)


def test_labels_are_never_cut_to_fit():
    labels = noise(16)
    assert_same(
        decode([png(labels, 16)], palette_indices=True, dtype=types.INT32), [np.int32(labels)]
    )
    with pytest.raises(feedline.DataError, match="holds the image's uint16 values, got uint8"):
        decode([png(labels, 16)], palette_indices=True)
    for options in [{"alpha": True}, {"output_type": types.RGB}]:
        with pytest.raises(feedline.ArgumentError, match="one channel with `palette_indices`"):
            decode([png(labels, 16)], palette_indices=True, **options)


def test_png_filters_at_every_size():
    sizes = [(height, width) for height in (1, 8, 19) for width in (1, 2, 7, 10, 11, 12, 30)]
    kinds = [(bits, channels) for bits in (8, 16) for channels in (1, 2, 3, 4)]
    for bits, channels in kinds:
        # Few values make the ties that Paeth's predictor must break in the right order.
        images = [noise(bits, channels, s) & mask for s in sizes for mask in (3, 2**bits - 1)]
        dtype = types.UINT8 if bits == 8 else types.UINT16
        got = decode([png(i, bits) for i in images], output_type=types.ANY_DATA, dtype=dtype)
        assert_same(got, images)


@pytest.mark.parametrize("channels", [1, 3])
def test_sixteen_bits(channels, decoder_device):
    stored = noise(16, channels)
    files = [png(stored, 16, True), tiff(stored, 1 + channels // 3, order=">", tile=16)]
    files += [pnm(5 + channels // 3, stored, 65535), pnm(2 + channels // 3, stored, 65535)]
    if channels == 1 and has_module("jpeg2000") and features.check("jpg_2000"):
        files.append(saved(Image.fromarray(stored[..., 0]), "JPEG2000"))

    def got(kind, dtype, **options):
        return decode(files, device=decoder_device, output_type=kind, dtype=dtype, **options)

    rgb = np.broadcast_to(stored, (HEIGHT, WIDTH, 3))
    assert_same(got(types.ANY_DATA, types.UINT16), [stored] * len(files))
    opaque = np.dstack([rgb[..., ::-1], np.full_like(rgb[..., 0], 65535)])
    assert_same(got(types.BGR, types.UINT16, alpha=True), [opaque] * len(files))
    assert_same(got(types.RGB, types.UINT8)[:2], [np.uint8(rgb >> 8)] * 2)
    luma = rgb @ [0.299, 0.587, 0.114]
    for grey, ycbcr in zip(
        got(types.GRAY, types.FLOAT), got(types.YCbCr, types.UINT16), strict=True
    ):
        np.testing.assert_allclose(grey[..., 0], luma / 65535, atol=1e-5)
        np.testing.assert_allclose(ycbcr[..., 0], 16 * 257 + luma * 219 / 255, atol=0.51)


@pytest.mark.parametrize("name", ["uint16", "int8", "int16", "int32", "uint32", "float32"])
def test_eight_bits_fill_the_range_of_a_wider_type(name, decoder_device):
    files = [*in_modes("JPEG", "RGB L"), *in_modes("PNG", "RGBA")]
    dtype = types.FLOAT if name == "float32" else getattr(types, name.upper())
    white = 1 if name == "float32" else np.iinfo(name).max
    got = decode(files, device=decoder_device, dtype=dtype, alpha=True)
    for file, pixels in zip(files, got, strict=True):
        assert pixels.dtype == name
        expected = np.array(opened(file).convert("RGBA")) / 255 * white
        np.testing.assert_allclose(pixels, expected, rtol=2e-7, atol=0.5 * (white > 1))


@pytest.mark.parametrize("name", ["uint8", "int16", "int32", "float16", "float32", "float64"])
def test_scientific_tiffs_keep_their_bands_and_values(name, decoder_device):
    bands = (RNG.random((HEIGHT, WIDTH, 7)) * 255).astype(name)
    if name == "int32":
        bands -= 2**30
    files = [tiff(bands, 1), tiff(bands, 1, tile=16, planar=True, order=">")]
    dtype = types.FLOAT if name == "float32" else getattr(types, name.upper())

    def cropped(data, **options):
        return fn.crop(fn.decoders.image(data, **options), crop=(9, 9), crop_pos_x=0, crop_pos_y=1)

    options = {"device": decoder_device, "dtype": dtype}
    assert_same(decode(files, cropped, output_type=types.ANY_DATA, **options), [bands[-9:, :9]] * 2)
    assert_same(decode(files, **options), [bands[..., :3]] * 2)


def test_signed_and_floating_samples_are_scaled_from_their_white(decoder_device):
    floats, signed = np.float32([-1, 0, 0.2, 1, 7]), np.int16([-9, 0, 6553, 32767, 32767])
    files = [tiff(values.reshape(1, 5, 1), 1) for values in (floats, signed)]
    got = decode(files, device=decoder_device, output_type=types.GRAY)
    assert [image.ravel().tolist() for image in got] == [[0, 0, 51, 255, 255]] * 2


def test_odd_depths_are_stretched():
    stored = noise(12, 3)
    files = [tiff(stored, 2, 12), tiff(stored, 2, 12, planar=True), pnm(6, stored, 4095)]
    assert_same(decode(files, dtype=types.UINT16), [np.uint16(np.rint(stored / 4095 * 65535))] * 3)


def test_float_maps():
    depth = RNG.normal(0, 99, (HEIGHT, WIDTH, 3)).astype(np.float32)
    colour = f"PF\n{WIDTH} {HEIGHT}\n1.0\n".encode() + depth[::-1].astype(">f4").tobytes()
    files = [saved(Image.fromarray(depth[..., 0]), "PPM"), colour]
    assert_same(
        decode(files, output_type=types.ANY_DATA, dtype=types.FLOAT), [depth[..., :1], depth]
    )


def test_other_formats_count_as_fallbacks(decoder_device):
    files = [
        np.frombuffer(in_modes(k, "RGB")[0], np.uint8) for k in ("JPEG", "WEBP", "TIFF", "GIF")
    ]
    pipe = pipeline(lambda: fn.decoders.image(source(files), device=decoder_device))
    pipe.run()
    assert pipe.stats().cpu_fallbacks == (3 if decoder_device == "mixed" else 0)


# Lossless RGBA of 3x2 pixels that count up in tens, to be turned left and mirrored left to right.
AVIF = base64.b64decode(
    "AAAAIGZ0eXBhdmlmAAAAAGF2aWZtaWYxbWlhZk1BMUEAAAGhbWV0YQAAAAAAAAAoaGRscgAAAAAAAAAAcGljdAAAAAAA"
    "AAAAAAAAAGxpYmF2aWYAAAAADnBpdG0AAAAAAAEAAAAsaWxvYwAAAABEAAACAAEAAAABAAAB6AAAADwAAgAAAAEAAAHJ"
    "AAAAHwAAAEJpaW5mAAAAAAACAAAAGmluZmUCAAAAAAEAAGF2MDFDb2xvcgAAAAAaaW5mZQIAAAAAAgAAYXYwMUFscGhh"
    "AAAAABppcmVmAAAAAAAAAA5hdXhsAAIAAQABAAAA12lwcnAAAACvaXBjbwAAABRpc3BlAAAAAAAAAAMAAAACAAAAEHBp"
    "eGkAAAAAAwgICAAAAAxhdjFDgSAAAAAAABNjb2xybmNseAACAAIAAIAAAAAJaXJvdAEAAAAJaW1pcgEAAAAOcGl4aQAA"
    "AAABCAAAAAxhdjFDgQAcAAAAADhhdXhDAAAAAHVybjptcGVnOm1wZWdCOmNpY3A6c3lzdGVtczphdXhpbGlhcnk6YWxw"
    "aGEAAAAAIGlwbWEAAAAAAAAAAgABBgECgwSFhgACBAEHiAkAAABjbWRhdBIACgUYBC8qgDIUEACHC8349ohiJd4SYEmB"
    "KZHEOF4SAAoIOAQvKBAQBIAyLhAAAPzmMf62GoSL096eB3hTVmDqfkeEeCEA0q5V13UG/kuJDymi2IGD/dY1how="
)


@pytest.mark.skipif(not has_module("avif"), reason="needs the AVIF module")
def test_avif(decoder_device):
    stored = np.arange(0, 240, 10, np.uint8).reshape(2, 3, 4)
    assert_same(decode([AVIF], device=decoder_device), [stored[..., :3]])
    upright = decode([AVIF], device=decoder_device, alpha=True, adjust_orientation=True)
    assert_same(upright, [np.rot90(stored)[:, ::-1]])
    with pytest.raises(feedline.DataError, match="valid AVIF file"):
        decode([AVIF[:-9]])


def test_a_missing_module_or_library_says_what_to_install(tmp_path):
    shutil.copy(Path(sysconfig.get_lib_dir(), "libfeedline.so"), tmp_path)
    (tmp_path / "libfeedline_tiff.so").write_text("no library")
    files = [AVIF, b"II*\0"]
    program = f"""
from image_files import decode
for file in {files}:
    try:
        decode([file])
    except Exception as error:
        print(error)
"""
    of_a_wheel = Path(feedline.__file__).parent.with_suffix(".libs")
    environment = {
        "LD_LIBRARY_PATH": f"{of_a_wheel}:{os.environ.get('LD_LIBRARY_PATH', '')}",
        "LD_PRELOAD": str(tmp_path / "libfeedline.so"),
        "PYTHONPATH": os.pathsep.join([str(Path(__file__).parent), *sys.path]),
    }
    printed = subprocess.check_output(
        [sys.executable, "-c", program], env=os.environ | environment, text=True
    )
    assert "built without; install libavif" in printed and "apt install libavif-dev" in printed
    assert "decoding TIFF needs libtiff 4.5 or later, which cannot be loaded" in printed


@pytest.mark.skipif(not has_module("jpeg2000"), reason="needs the module")
def test_a_jpeg_2000_header_cannot_multiply_tiles_by_components():
    sizes = struct.pack(">HH8IH", 38 + 3 * 5, 0, 255, 255, 0, 0, 1, 1, 0, 0, 5)
    file = b"\xff\x4f\xff\x51" + sizes + b"\7\1\1" * 5
    with pytest.raises(feedline.DataError, match="got 65025 in each of 5"):
        decode([file])


def test_no_band_of_many_is_inverted(decoder_device):
    bands = picture(5, 7)
    assert_same(decode([tiff(bands, 0)], device=decoder_device), [bands])
