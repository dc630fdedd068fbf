"""Image files of the kinds that Pillow reads but does not write, and decoding them."""

import io
import struct
import zlib

import numpy as np
from PIL import Image

from feedline import fn
from support import apply


def decode(files, operator=None, **options):
    batch = [np.frombuffer(bytes(file), np.uint8) for file in files]
    return apply(lambda data: (operator or fn.decoders.image)(data, **options), batch)


def opened(file):
    return Image.open(io.BytesIO(bytes(file)))


def saved(image, kind, **options):
    image.save(buffer := io.BytesIO(), kind, **options)
    return buffer.getvalue()


def pixels_of(image):
    """With an axis for the channels."""
    return np.atleast_3d(np.array(image))


def packed(rows, bits, order=">"):
    """The bytes of each row of samples."""
    rows = rows.reshape(len(rows), -1)
    if bits == 8 * rows.itemsize:
        return rows.astype(rows.dtype.newbyteorder(order)).view(np.uint8)
    digits = rows[..., None] >> np.arange(bits)[::-1] & 1
    return np.packbits(digits.reshape(len(rows), -1), axis=1)


def png_chunk(name, body):
    return struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))


def _filtered(rows, step, rng):
    padded = np.pad(rows.astype(int), ((1, 0), (step, 0)))
    left, up, corner = padded[1:, :-step], padded[:-1, step:], padded[:-1, :-step]
    near = np.stack([left, up, corner])
    paeth = np.choose(np.abs(left + up - corner - near).argmin(0), near)
    filters = rng.integers(0, 5, (len(rows), 1))
    guess = np.choose(filters, [0, left, up, (left + up) // 2, paeth])
    return np.hstack([filters, rows - guess]).astype(np.uint8).tobytes()


def png(samples, bits, interlaced=False, chunks=b"", indexed=False, rows=None):
    """With a random filter for each row, and many small chunks. `rows` replaces the height."""
    height, width, channels = samples.shape
    passes = [(0, 0, 8, 8), (0, 4, 8, 8), (4, 0, 8, 4), (0, 2, 4, 4), (2, 0, 4, 2), (0, 1, 2, 2)]
    passes = [*passes, (1, 0, 2, 1)] if interlaced else [(0, 0, 1, 1)]
    parts = [samples[y::down, x::across] for y, x, down, across in passes]
    rng, step = np.random.default_rng(width), max(1, bits * channels // 8)
    data = zlib.compress(b"".join(_filtered(packed(p, bits), step, rng) for p in parts if p.size))
    kind = 3 if indexed else {1: 0, 2: 4, 3: 2, 4: 6}[channels]
    header = struct.pack(">IIBBBBB", width, rows or height, bits, kind, 0, 0, interlaced)
    body = b"".join(png_chunk(b"IDAT", data[i : i + 500]) for i in range(0, len(data), 500))
    start = b"\x89PNG\r\n\x1a\n" + png_chunk(b"IHDR", header)
    return start + chunks + body + png_chunk(b"IEND", b"")


def bmp(width, height, bits, data, compression=0, table=b"", header_size=40):
    """`table` holds the palette, or the masks, which a long header takes in."""
    if header_size == 12:
        header = struct.pack("<IHHHH", 12, width, height, 1, bits) + table
    else:
        fields = struct.pack("<IiiHHI20x", header_size, width, height, 1, bits, compression)
        header = (fields + table).ljust(header_size, b"\0")
    return struct.pack("<2s8xI", b"BM", 14 + len(header)) + header + data


def bmp_rows(samples, bits):
    rows = packed(samples, bits, "<")
    return np.pad(rows, ((0, 0), (0, -rows.shape[1] % 4))).tobytes()


def tiff(samples, photometric, bits=None, tile=None, planar=False, order="<", tags=None):
    """Uncompressed, in strips of five rows or in square tiles, with the pixels last."""
    height, width, channels = samples.shape
    bits = bits or 8 * samples.itemsize
    down, across = (tile, tile) if tile else (5, width)
    if tile:
        samples = np.pad(samples, ((0, -height % tile), (0, -width % tile), (0, 0)))
    blocks = [
        packed(plane[y : y + down, x : x + across], bits, order).tobytes()
        for plane in (np.moveaxis(samples, 2, 0) if planar else [samples])
        for y in range(0, height, down)
        for x in range(0, width, across)
    ]
    sizes = [len(block) for block in blocks]
    offsets = (4096 + np.cumsum([0, *sizes[:-1]])).tolist()
    fields = {256: [width], 257: [height], 258: [bits] * channels, 259: [1], 262: [photometric]}
    fields |= {277: [channels], 284: [1 + planar], 339: [" uif".index(samples.dtype.kind)]}
    if tile:
        fields |= {322: [tile], 323: [tile], 324: offsets, 325: sizes}
    else:
        fields |= {273: offsets, 278: [down], 279: sizes}
    entries, arrays = b"", b""
    for tag, values in sorted((fields | (tags or {})).items()):
        kind, code = (4, "I") if max(values) > 65535 else (3, "H")
        data = struct.pack(f"{order}{len(values)}{code}", *values)
        if len(data) > 4:
            data, arrays = struct.pack(f"{order}I", 512 + len(arrays)), arrays + data
        entries += struct.pack(f"{order}HHI4s", tag, kind, len(values), data)
    start = (b"II" if order == "<" else b"MM") + struct.pack(
        f"{order}HIH", 42, 8, len(entries) // 12
    )
    return ((start + entries).ljust(512, b"\0") + arrays).ljust(4096, b"\0") + b"".join(blocks)


def pnm(kind, samples, largest):
    height, width, _ = samples.shape
    header = f"P{kind}\n# A comment.\n{width} {height}\n" + f"{largest}\n" * (kind != 1)
    if kind > 3:
        return header.encode() + samples.astype(">u2" if largest > 255 else "u1").tobytes()
    return (header + ("" if kind == 1 else " ").join(map(str, samples.ravel())) + "\n").encode()
