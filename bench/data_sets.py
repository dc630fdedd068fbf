"""Derives the benchmarks' data sets from a folder of photos.

A set repeats its pictures, but as real copies, so that reading them costs what it would with
distinct files in the page cache.
"""

from __future__ import annotations

import random
import shutil
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw, ImageOps

MOST_BYTES = 4 << 30  # For one set, in case the photos are large.
CAMERA_BYTES = 3_500_000
TILE = (800, 600)


def find_photos(folder: Path) -> list[Path]:
    photos = sorted(p for p in folder.rglob("*") if p.suffix.lower() in (".jpg", ".jpeg"))
    if not photos:
        raise SystemExit(f"expected JPEG files under {folder}, got none")
    return photos


def _rgb(path: Path) -> Image.Image:
    with Image.open(path) as image:
        return image.convert("RGB")


def _mosaic(photos: Sequence[Path], size: tuple[int, int], seed: int) -> Image.Image:
    """A large picture with a photo's detail, which enlarging one photo would not have."""
    rng, canvas = random.Random(seed), Image.new("RGB", size)
    for top in range(0, size[1], TILE[1]):
        for left in range(0, size[0], TILE[0]):
            canvas.paste(ImageOps.fit(_rgb(rng.choice(photos)), TILE), (left, top))
    return canvas


class DataSets:
    """Each recipe is a method that lists the files to copy. `make` puts them in class folders."""

    def __init__(self, photos: Sequence[Path], scratch: Path, count: int, threads: int) -> None:
        self._photos = photos[:: max(1, len(photos) // count)][:count]
        self._scratch, self._threads = scratch, threads
        mean_bytes = sum(photo.stat().st_size for photo in self._photos) / len(self._photos)
        self._count = min(count, int(MOST_BYTES / mean_bytes))
        self._few = max(1, self._count // 5)

    def make(self, name: str) -> Path:
        root = self._scratch / name
        if not root.exists():
            files: list[Path] = getattr(self, name)()
            folders = [root / f"class{i:03d}" for i in range(min(100, len(files)))]
            for folder in folders:
                folder.mkdir(parents=True)
            self._each(
                len(files), lambda i: shutil.copyfile(files[i], folders[i % 100] / f"{i:07d}.JPEG")
            )
        return root

    def reference(self) -> list[Path]:
        return _repeat(self._photos, self._count)

    def progressive(self) -> list[Path]:
        def convert(i: int) -> Path:
            with Image.open(self._photos[i]) as image:
                # The same quantization, so that only the coding differs.
                quality = "keep" if image.format == "JPEG" else 90
                kept = image if image.format == "JPEG" else image.convert("RGB")
                return self._save(kept, f"progressive{i}", quality=quality, progressive=True)

        files = _repeat(self._photos, self._few)
        places = len(files[::10])
        files[::10] = _repeat(self._each(min(places, len(self._photos)), convert), places)
        return files

    def camera(self) -> list[Path]:
        return _repeat([plain for plain, _ in self._shots], max(1, self._count // 100))

    def restarts(self) -> list[Path]:
        return _repeat([marked for _, marked in self._shots], max(1, self._count // 100))

    def blank(self) -> list[Path]:
        """Pages at 150 dpi: white, or white below a heading."""
        page = Image.new("RGB", (1240, 1754), "white")
        empty = self._save(page, "empty", quality=90)
        ImageDraw.Draw(page).text((120, 120), "This page is left blank. " * 5, fill="black")
        return _repeat([empty, self._save(page, "heading", quality=90)], self._few)

    def flat(self) -> list[Path]:
        def fill(i: int) -> Path:
            colour = tuple(random.Random(i).randbytes(3))
            return self._save(Image.new("RGB", (500, 375), colour), f"flat{i}", quality=90)

        return _repeat(self._each(16, fill), self._few)

    def huge(self) -> list[Path]:
        files = _repeat(self._photos, self._few)
        huge = self._save(_mosaic(self._photos, (6000, 4000), 0), "huge", quality=92)
        files[::256] = [huge] * len(files[::256])
        return files

    @cached_property
    def _shots(self) -> list[tuple[Path, Path]]:
        """12-megapixel files of a camera's size, without and with a restart marker in each row."""

        def shoot(i: int) -> tuple[Path, Path]:
            image = _mosaic(self._photos, (4000, 3000), i)
            for quality in (96, 94, 92, 89, 85, 75, 60):
                plain = self._save(image, f"camera{i}", quality=quality)
                if plain.stat().st_size <= CAMERA_BYTES:
                    break
            return plain, self._save(image, f"restarts{i}", quality=quality, restart_marker_rows=1)

        return self._each(min(16, max(1, self._count // 100)), shoot)

    def _save(self, image: Image.Image, name: str, **options: Any) -> Path:
        image.save(path := self._scratch / f"{name}.jpg", **options)
        return path

    def _each(self, count: int, work: Callable[[int], Any]) -> list[Any]:
        with ThreadPoolExecutor(self._threads) as pool:
            return list(pool.map(work, range(count)))


def _repeat(files: Sequence[Path], count: int) -> list[Path]:
    return [files[i % len(files)] for i in range(count)]
