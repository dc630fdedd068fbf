"""Many pictures as one."""

from __future__ import annotations

import itertools
import os
import struct
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from .. import _core
from ..eager._values import as_sample
from ..errors import ArgumentError
from ..tensors import _Tensor, _tensor_list, _TensorList
from ._pictures import Numbers, Pixels, Strip, image_layout, strips

_MARGIN = 2
#: Sequences take a row each, so fewer are shown than images.
_MOST_SEQUENCES = 8


def encode_png(pixels: Pixels) -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    height, width, _ = pixels.shape
    rows = pixels.reshape(height, -1)
    # Filter 2 stores each row's difference from the one above.
    filtered = np.full((height, 1 + 3 * width), 2, np.uint8)
    filtered[:, 1:] = rows
    filtered[1:, 1:] -= rows[:-1]
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
    data = chunk(b"IDAT", zlib.compress(filtered.tobytes(), 3))
    return b"\x89PNG\r\n\x1a\n" + header + data + chunk(b"IEND", b"")


@dataclass(eq=False)
class ContactSheet:
    """A grid of pictures, which Jupyter displays."""

    #: RGB, of shape (height, width, 3).
    pixels: Pixels
    #: How many samples it shows.
    count: int

    def png(self) -> bytes:
        """The bytes of a PNG file."""
        return encode_png(self.pixels)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a PNG file."""
        Path(path).write_bytes(self.png())

    _repr_png_ = png

    def __repr__(self) -> str:
        height, width, _ = self.pixels.shape
        return f"<ContactSheet of {self.count} samples, {width} x {height}>"


def grid(rows: Sequence[Sequence[Pixels]]) -> Pixels:
    """Each picture is centred in its cell, on white."""
    pitch = max((x.shape[1] for row in rows for x in row), default=0) + 2 * _MARGIN
    heights = [max((x.shape[0] for x in row), default=0) + 2 * _MARGIN for row in rows]
    sheet = np.full((sum(heights), pitch * max(1, *map(len, rows)), 3), 255, np.uint8)
    for row, height, bottom in zip(rows, heights, itertools.accumulate(heights), strict=True):
        for column, picture in enumerate(row):
            h, w, _ = picture.shape
            y, x = bottom - height + (height - h) // 2, column * pitch + (pitch - w) // 2
            sheet[y : y + h, x : x + w] = picture
    return sheet


def _tensor(value: Any, layout: str | None) -> _Tensor:
    batch = _core.Batch.wrap(as_sample(value), False, layout or "")
    return _tensor_list(batch)[0]  # type: ignore[no-any-return]


def first_samples(images: Any, layout: str | None, limit: int | None) -> tuple[list[_Tensor], int]:
    """Those that are to be shown, and the number of all."""
    if isinstance(images, _Tensor):
        if not layout and (
            images.layout()[:1] == "N" or (not images.layout() and images.ndim() > 3)
        ):
            images = _tensor_list(_core.Batch.wrap(images, True, ""))
        else:
            images = [images]
    elif not isinstance(images, (list, tuple, _TensorList)):
        rank = getattr(images, "ndim", 0)
        if rank <= (len(layout) if layout else 3):
            images = [images]
    if len(images) == 0:
        return [], 0
    if limit is None:
        first = _tensor(images[0], layout)
        axes = image_layout(first.shape(), first.layout()) or ""
        limit = _MOST_SEQUENCES if set(axes) - set("HWC") else 32
    return [_tensor(images[i], layout) for i in range(min(limit, len(images)))], len(images)


def arrange(shown: Sequence[Strip], columns: int) -> Pixels:
    if any(strip.is_sequence for strip in shown):
        return grid([strip.frames for strip in shown])
    cells = [strip.frames[0] if strip.frames else np.empty((0, 0, 3), np.uint8) for strip in shown]
    return grid([cells[start : start + columns] for start in range(0, len(cells), columns)])


def contact_sheet(
    images: Any,
    *,
    layout: str | None = None,
    columns: int = 8,
    size: int = 224,
    limit: int | None = None,
    mean: Numbers = None,
    std: Numbers = None,
) -> ContactSheet:
    """Draws images in a grid. A sequence or a volume gets a row of evenly spaced frames.

    Other types than uint8 are shown from 0 to 1 or from 0 to 255 if they fit that, and otherwise
    from their lowest value to their highest. Channels after the third are left out.

    Args:
        images: A `TensorList`, a list, an array whose first axis counts samples, or one image; of
            any array library, on either device.
        layout: That of one sample. By default it is the tensors' own, or guessed from the shape.
        columns: The most pictures in a row.
        size: The longest side of a picture; larger ones are shrunk.
        limit: The most samples to show; by default 32 images, or 8 sequences.
        mean, std: What the images were normalized with, for their true colours.
    """
    for name, value in {"columns": columns, "size": size, "limit": limit}.items():
        if value is not None and value < 1:
            raise ArgumentError(f"expected `{name}` of 1 or more, got {value}")
    samples, _ = first_samples(images, layout, limit)
    if not samples:
        raise ArgumentError("expected images, got an empty batch")
    shown, _ = strips(samples, columns, size, mean, std)
    return ContactSheet(arrange(shown, columns), len(shown))
