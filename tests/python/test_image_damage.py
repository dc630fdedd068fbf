"""Files that are cut short or claim too much."""

import struct

import numpy as np
import pytest
from PIL import Image, ImageFile

import feedline
from feedline import fn
from image_files import bmp, decode, opened, png, png_chunk, saved, tiff
from support import assert_same, picture, pillow, pipeline, samples, source, values

PIXELS = picture(48, 56)
IMAGE = Image.fromarray(PIXELS)
SALVAGED_AS_IN_PILLOW = {
    "jpeg": saved(IMAGE, "JPEG", quality=95),
    "jpeg with restarts": saved(IMAGE, "JPEG", quality=95, restart_marker_blocks=2),
    "cmyk jpeg": saved(IMAGE.convert("CMYK"), "JPEG"),
    "png": saved(IMAGE, "PNG"),
    "interlaced png": png(PIXELS, 8, interlaced=True),
    "palette png": saved(IMAGE.convert("P"), "PNG"),
    "bmp": saved(IMAGE, "BMP"),
    "gif": saved(IMAGE, "GIF"),
    "pnm": saved(IMAGE, "PPM"),
    "tiff": saved(IMAGE, "TIFF"),
    "tiff in strips": tiff(PIXELS, 2),
    "planar tiff": tiff(PIXELS, 2, planar=True),
}
FILES = SALVAGED_AS_IN_PILLOW | {
    "progressive jpeg": saved(IMAGE, "JPEG", progressive=True),
    "webp": saved(IMAGE, "WEBP", quality=99),
    "lossless webp": saved(IMAGE, "WEBP", lossless=True),
    "compressed tiff": saved(IMAGE, "TIFF", compression="tiff_lzw"),
}


def cuts(file):
    return [file[:size] for size in np.linspace(0.5 * len(file), len(file) - 200, 9, dtype=int)]


def survivors(files, device, **options):
    """For each file that decodes, by its place, the pixels."""

    def graph():
        data = source([np.frombuffer(file, np.uint8) for file in files])
        places = source([np.int32(i) for i in range(len(files))])
        return fn.decoders.image_crop(data, crop=(2, 2), device=device, **options), places

    images, places = pipeline(graph, len(files), on_error="skip").run()
    return dict(zip(values(places), samples(images), strict=True))


@pytest.mark.parametrize("kind", FILES)
def test_a_truncated_file_fails_for_any_window_and_prints_nothing(kind, decoder_device, capfd):
    with pytest.raises(feedline.DataError, match=r"truncated|valid TIFF"):
        decode(cuts(FILES[kind])[-1:], device=decoder_device)
    assert capfd.readouterr().err == ""
    assert list(survivors([FILES[kind], *cuts(FILES[kind])], decoder_device)) == [0]


@pytest.mark.parametrize("kind", SALVAGED_AS_IN_PILLOW)
def test_allow_truncated_gives_pillows_pixels(kind, decoder_device, monkeypatch):
    monkeypatch.setattr(ImageFile, "LOAD_TRUNCATED_IMAGES", True)
    files = [FILES[kind], *cuts(FILES[kind])]
    expected = [pillow(file) for file in files]
    options = {"device": decoder_device, "allow_truncated": True}
    assert_same(decode(files, **options), expected)
    window = decode(files, fn.decoders.image_slice, start=[9, 20], shape=[30, 25], **options)
    assert_same(window, [image[20:45, 9:39] for image in expected])


def test_a_truncated_progressive_jpeg_is_a_coarser_picture(decoder_device, monkeypatch):
    monkeypatch.setattr(ImageFile, "LOAD_TRUNCATED_IMAGES", True)
    files = [FILES["progressive jpeg"][:-cut] for cut in (2, 30, 60)]
    got = decode(files, device=decoder_device, allow_truncated=True)
    assert_same(got, [pillow(file) for file in files])


@pytest.mark.parametrize("options", [{"quality": 99}, {"lossless": True}])
def test_a_truncated_webp_gives_its_first_rows(options):
    file = saved(Image.fromarray(picture(200, 56)), "WEBP", **options)
    (got,) = decode([file[: len(file) * 3 // 4]], allow_truncated=True)
    np.testing.assert_array_equal(got[:90], pillow(file)[:90])
    assert not got[-10:].any()


def test_a_webp_that_ends_inside_its_alpha_is_blank():
    file = saved(Image.fromarray(np.dstack([PIXELS, PIXELS[..., 0]])), "WEBP")
    assert_same(decode([file[:300]], allow_truncated=True), [np.zeros_like(PIXELS)])


def test_png_verdicts_are_pillows():
    whole = png(PIXELS, 8)
    bad_comment = png(PIXELS, 8, chunks=png_chunk(b"tEXt", b"a\0b")[:-1] + b"?")
    files = [
        whole[:-12],
        whole[:-20],
        png(PIXELS, 8, rows=40),
        png(PIXELS, 8, rows=60),
        bad_comment,
    ]
    rng = np.random.default_rng(1)
    for place in rng.integers(41, len(whole) - 12, 40):
        files.append(whole[:place] + bytes([whole[place] ^ 0x10]) + whole[place + 1 :])

    def loads(file):
        try:
            return opened(file).load() is not None
        except (OSError, SyntaxError):
            return False

    good = [i for i, file in enumerate(files) if loads(file)]
    assert list(survivors(files, "cpu")) == good and 4 <= len(good) < 20
    assert_same(decode([files[i] for i in good]), [pillow(files[i]) for i in good])
    assert_same(decode([bad_comment], allow_truncated=True), [PIXELS])


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (png(PIXELS, 8, rows=2**30), "at most 178956970 pixels, got 56x1073741824"),
        (bmp(2**31 - 1, -(2**31) + 1, 24, b""), "at most 178956970 pixels"),
        (bmp(5, -(2**31), 24, b""), "valid size in the BMP file, got 5x2147483648"),
        (b"GIF89a\xff\xff\xff\xff" + FILES["gif"][10:], "got 65535x65535"),
        (b"P5 99999 99999 255 ", "got 99999x99999"),
        (b"P5 9 9 0 ", "maximum from 1 to 65535, got 0"),
        (tiff(PIXELS, 2, tags={256: [2**20], 257: [2**20], 278: [2**20]}), "got 1048576x1048576"),
        (tiff(PIXELS, 1, tags={256: [9999], 257: [999], 258: [8], 277: [999]}), "999 channels"),
        (tiff(PIXELS, 2, tile=16, tags={322: [2**15], 323: [2**15]}), "tiles .* got 32768x32768"),
        (tiff(PIXELS, 2, tags={259: [12345]}), "compression that libtiff has, got number 12345"),
        (struct.pack(">I4s4s", 24, b"ftyp", b"heic") + bytes(30), "got a HEIC image"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_claims_are_checked_before_memory_is_taken(file, cause):
    before = feedline.memory_stats()["peak_bytes_reserved"]
    with pytest.raises(feedline.DataError, match=cause):
        decode([file])
    assert feedline.memory_stats()["peak_bytes_reserved"] < before + 50e6
