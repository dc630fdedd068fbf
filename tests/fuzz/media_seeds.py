"""Small images and sounds of every kind, for the fuzzers to start from."""

import itertools
import struct

import numpy as np
from PIL import Image

from image_files import bmp, bmp_rows, png, png_chunk, pnm, saved, tiff
from sounds import bits, flac, packed

XMP = b'<rdf:Description tiff:Orientation="3"/><tiff:Orientation>8</tiff:Orientation>'


def samples(channels, depth=8, height=9, width=11):
    rng = np.random.default_rng(channels + depth)
    return rng.integers(0, 2**depth, (height, width, channels), "u1" if depth <= 8 else "u2")


def picture(mode="RGB", width=35, height=21):
    ramp = np.add.outer(np.arange(height) * 3, np.arange(width) * 2)[..., None] * [1, 2, 3]
    return Image.fromarray((ramp + samples(3, 4, height, width)).astype("u1")).convert(mode)


def exif(endian="<"):
    tags = Image.Exif()
    tags.endian, tags[274] = endian, 6
    return tags.tobytes()


def jpegs(progressive=(False, True)):
    for subsampling, is_progressive in itertools.product((0, 1, 2), progressive):
        options = {"subsampling": subsampling, "progressive": is_progressive}
        yield saved(picture(), "JPEG", optimize=True, quality=40 + 25 * subsampling, **options)
        yield saved(picture("L", 17, 9), "JPEG", quality=5 + 40 * subsampling, **options)
    for blocks in (1, 4):
        yield saved(picture(), "JPEG", restart_marker_blocks=blocks, optimize=True)
    yield saved(picture(), "JPEG", keep_rgb=True, subsampling=0)
    yield saved(picture(width=96, height=80), "JPEG", quality=95)
    for is_progressive in progressive:
        yield saved(Image.new("RGB", (200, 120), "teal"), "JPEG", progressive=is_progressive)
    # Pillow writes no other factors; with these the same data still decodes.
    plain = saved(picture(width=16, height=16), "JPEG", subsampling=1)
    yield plain.replace(b"\x03\x01\x21\x00", b"\x03\x01\x12\x00")
    plain = saved(picture(width=32, height=32), "JPEG", subsampling=2)
    yield plain.replace(b"\x03\x01\x22\x00", b"\x03\x01\x41\x00")


def jpeg_gpu_seeds():
    yield from jpegs(progressive=[False])
    for blocks in (0, 50):  # Longer than a tile of the first stage.
        yield saved(
            picture(width=128, height=120), "JPEG", quality=100, restart_marker_blocks=blocks
        )


def jpeg_seeds():
    yield from jpegs()
    yield saved(picture("CMYK"), "JPEG")
    yield saved(picture(), "JPEG", xmp=XMP, comment="text")
    for endian in "<>":
        yield saved(picture("L", 8, 8), "JPEG", exif=exif(endian))


def png_seeds():
    palette = png_chunk(b"PLTE", bytes(range(48))) + png_chunk(b"tRNS", bytes(range(5)))
    for interlaced, depth in itertools.product((False, True), (1, 2, 4, 8, 16)):
        for channels in (1, 2, 3, 4) if depth >= 8 else (1,):
            key = png_chunk(b"tRNS", bytes(2 * channels)) * interlaced
            yield png(samples(channels, depth), depth, interlaced, key)
        if depth <= 8:
            yield png(samples(1, depth), depth, interlaced, palette, indexed=True)
    for mode in ("L", "RGB", "RGBA", "P"):  # Stored, so that mutations reach the filters.
        yield saved(picture(mode, 19, 5), "PNG", compress_level=0, exif=exif())
    yield png(samples(1), 8, chunks=png_chunk(b"iTXt", b"XML:com.adobe.xmp" + bytes(5) + XMP))


def bmp_seeds():
    for mode in ("1", "L", "P", "RGB", "RGBA"):
        yield saved(picture(mode, 7, 5), "BMP")
    palette, runs = bytes(range(64)), bytes([3, 1, 0, 3, 1, 2, 3, 0, 0, 0, 0, 2, 1, 1, 2, 9, 0, 1])
    yield bmp(11, 9, 4, bmp_rows(samples(1, 4), 4), table=palette[:48], header_size=12)
    yield bmp(11, -9, 16, bmp_rows(samples(1, 16), 16))
    yield bmp(6, 3, 8, runs, 1, palette * 16)
    yield bmp(6, 3, 4, runs, 2, palette)
    yield bmp(11, 9, 16, bmp_rows(samples(1, 16), 16), 3, struct.pack("<3I", 0xF800, 0x7E0, 0x1F))
    masks = struct.pack("<4I", 0xFF0000, 0xFF00, 0xFF, 0xFF000000)
    yield bmp(11, 9, 32, bmp_rows(samples(4), 8), 3, masks, 124)


def gif_seeds():
    for mode, interlace in itertools.product(("1", "L", "P"), (False, True)):
        yield saved(picture(mode, 17, 19), "GIF", interlace=interlace)
    frame = picture().quantize(4)
    yield saved(frame, "GIF", transparency=1, comment="text", include_color_table=True)
    yield saved(frame, "GIF", save_all=True, append_images=[frame.rotate(90)], loop=0)
    yield saved(Image.fromarray(samples(1, 8, 70, 70)[..., 0]), "GIF")  # It fills the code table.


def pnm_seeds():
    yield pnm(1, samples(1, 1), 1)
    for (kind, channels), depth in itertools.product([(2, 1), (3, 3), (5, 1), (6, 3)], (4, 8, 10)):
        yield pnm(kind, samples(channels, depth, 3, 4), 2**depth - 1)
    for mode in ("1", "F", "I"):
        yield saved(picture(mode, 9, 3), "PPM")
    yield b"PF\n1 2\n1.0\n" + bytes(range(24))


def library_image_seeds():
    for mode, compression in zip(
        ("1", "L", "P", "LA", "RGB", "RGBA", "CMYK", "YCbCr", "F", "I"),
        itertools.cycle(("raw", "tiff_lzw", "packbits")),
        strict=False,
    ):
        yield saved(picture(mode, 9, 7), "TIFF", compression=compression)
    yield saved(picture(), "TIFF", compression="jpeg")
    yield tiff(samples(3, 16), 2, tile=16, planar=True, order=">", tags={274: [6]})
    yield tiff(samples(4), 2, tags={338: [1]})
    yield tiff(samples(1, 12), 0, bits=12)
    for mode in ("L", "RGB", "RGBA", "I;16"):
        yield saved(picture("L", 9, 7).convert(mode), "JPEG2000", no_jp2=mode == "L")
    yield saved(picture("YCbCr", 9, 7), "JPEG2000")
    gray = saved(picture("L", 9, 7), "JPEG2000")
    palette = struct.pack(">I4sH4B12x", 26, b"pclr", 4, 3, 7, 7, 7)
    yield gray[: (at := gray.index(b"jp2c") - 4)] + palette + gray[at:]
    yield saved(picture("RGBA", 9, 7), "WEBP", exif=exif(), xmp=XMP)
    yield saved(picture("RGB", 9, 7), "WEBP", lossless=True)
    yield saved(picture("RGB", 9, 7), "WEBP", save_all=True, append_images=[picture("L", 9, 7)])


def flac_seeds():
    wave = (np.sin(np.arange(240) / 5) * 100).astype(int)
    for channels, depth, order, rice in [(1, 8, 1, 4), (2, 16, 8, 6), (3, 24, 12, None)]:
        yield flac(wave[: 48 * channels].reshape(-1, channels), depth, order=order, rice=rice)
    yield flac(wave[:, None] << 20, 32, order=32, rice=28)
    constant, verbatim = bits(0, 8) + bits(5, 16), bits(3, 8) + "1" + bits(77, 15) * 16
    start = flac(wave[:32].reshape(-1, 2))[:42]
    for stereo, order in zip((1, 8, 9, 10, 1), range(5), strict=True):
        depth = 16 + (stereo > 1)
        fixed = bits(8 + order, 7) + "0" + bits(3, depth) * order + bits(1, 6)
        fixed += bits(1, 4) + "011" * (8 - order) + bits(1, 4) + "10" * 8
        body = fixed + constant if stereo == 9 else verbatim + fixed
        head = packed(bits(0xFFF860, 24) + bits(stereo, 4) + bits(0, 12) + bits(15, 8), 8, 7)
        frame = packed(head + body, 16, 0x8005)
        yield start + int(frame, 2).to_bytes(len(frame) // 8, "big")


def sound_framing_seeds():
    def wave(tag, data, magic=b"RIFF", extra=b""):
        head = magic + b"\xff\xff\xff\xffWAVE" + extra + struct.pack("<4sIH14x", b"fmt ", 16, tag)
        return head + b"data" + struct.pack("<I", len(data)) + data

    def page(flags, number):  # The target fills in the checksum.
        return struct.pack("<4sxB8xII4xBB3s", b"OggS", flags, 1, number, 1, 3, b"abc")

    frame = b"\xff\xfb\x10\xc0".ljust(104, b"\0")
    counted = (frame[:21] + struct.pack(">4sIII", b"Xing", 3, 3, 416)).ljust(104, b"\0")
    tag = b"ID3\3\0\0\0\0\0\4text"
    yield from (wave(1, bytes(8)), wave(0x55, frame * 3), b"fLaC", page(2, 0) + page(4, 1))
    yield wave(1, bytes(8), b"RF64", struct.pack("<4sI8xQ", b"ds64", 16, 8))
    yield from (tag + frame * 4 + b"TAG".ljust(128), counted + frame * 3 + b"APETAGEX")
    yield b"\xff\xf3\x10\xc0".ljust(26, b"\0") * 5 + tag + b"\xff\xff\x10\xc0".ljust(32, b"\0") * 4
    yield b"riff".ljust(40) + b"data".ljust(16) + struct.pack("<Q8x", 32)
    yield struct.pack(">4s4x4s4sI8x", b"FORM", b"AIFF", b"SSND", 8)
    yield struct.pack(">4s4x4sQ8x", b"caff", b"data", 8)
    yield struct.pack(">4sII20x", b".snd", 24, 8)
    yield b"NIST_1A\n 80\nsample_count -i 4\nchannel_count -i 1\nsample_n_bytes -i 2\n".ljust(88)


SEEDS = {
    "bmp": bmp_seeds,
    "flac": flac_seeds,
    "gif": gif_seeds,
    "jpeg": jpeg_seeds,
    "jpeg_cpu": jpegs,
    "jpeg_gpu": jpeg_gpu_seeds,
    "library_images": library_image_seeds,
    "png": png_seeds,
    "pnm": pnm_seeds,
    "sound_framing": sound_framing_seeds,
}
