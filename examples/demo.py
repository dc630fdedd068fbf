#!/usr/bin/env python3
"""Runs the ImageNet training input pipeline, reports its speed and saves a contact sheet."""

import argparse
import random
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw

import feedline
from feedline import fn
from feedline.display import contact_sheet

MEAN = [123.675, 116.28, 103.53]
STD = [58.395, 57.12, 57.375]


@feedline.pipeline_def(batch_size=256, on_error="skip")
def training_input(paths: list[Path]) -> Any:
    files, labels = fn.readers.file(files=paths, random_shuffle=True)
    images = fn.decoders.image(files, device="auto")
    images = fn.random_resized_crop(images, size=224)
    images = fn.crop_mirror_normalize(images, mean=MEAN, std=STD, mirror=fn.random.coin_flip())
    return images, labels


def generate_pictures(folder: Path, count: int = 48) -> None:
    """Shapes on a gradient, with enough grain to weigh as much as ImageNet's files."""
    rng, size = random.Random(0), (500, 375)
    grain = Image.effect_noise(size, 64).convert("RGB")
    for index in range(count):
        picture = Image.frombytes("RGB", (3, 2), rng.randbytes(18)).resize(size)
        draw = ImageDraw.Draw(picture)
        for _ in range(12):
            circle = (rng.randrange(size[0]), rng.randrange(size[1]), rng.randrange(15, 70))
            colour = tuple(rng.randbytes(3))
            draw.regular_polygon(circle, rng.choice([3, 4, 6, 64]), rng.randrange(360), colour)
        Image.blend(picture, grain, 0.15).save(folder / f"{index}.jpg", quality=95)


def run_with_progress(pipe: feedline.Pipeline, seconds: float) -> float:
    """Returns images per second."""
    count, shown, start = 0, 0.0, time.perf_counter()
    while True:
        count += len(pipe.run()[0])
        elapsed = time.perf_counter() - start
        is_last = elapsed >= seconds
        if is_last or (sys.stdout.isatty() and elapsed > shown + 0.1):
            bar, shown = "#" * (40 if is_last else int(40 * elapsed / seconds)), elapsed
            print(f"\r[{bar:<40}] {count:,} images", end="\n" if is_last else "", flush=True)
        if is_last:
            return count / elapsed


def demo(folder: Path, seconds: float, sheet: Path) -> None:
    paths = sorted(p for p in folder.rglob("*") if p.suffix.lower() in (".jpg", ".jpeg", ".png"))
    if not paths:
        sys.exit(f"expected JPEG or PNG files under {folder}, got none")
    pipe = training_input(paths)
    first = pipe.run()[0]
    if len(first) == 0:
        sys.exit(f"expected images under {folder}, got only files that cannot be decoded")
    contact_sheet(first, mean=MEAN, std=STD).save(sheet)
    for _ in range(8):  # What was prefetched meanwhile must not count.
        pipe.run()

    print(f"{len(paths):,} files: decode, random crop, resize to 224, flip, normalize")
    rate = run_with_progress(pipe, seconds)
    device = "the GPU" if feedline.gpu_count() else "the CPU"
    print(f"{rate:,.0f} images/s on {device}, with {pipe.num_threads} threads")
    if bad := {sample.source for sample in pipe.skipped}:
        print(f"Files skipped because they cannot be decoded: {len(bad)}")
    print(f"Contact sheet: {sheet}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, help="photos; by default some are generated")
    parser.add_argument("--seconds", type=float, default=5)
    parser.add_argument("--sheet", type=Path, default=Path("contact_sheet.png"))
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if args.data is None:
            generate_pictures(Path(scratch))
        demo(args.data or Path(scratch), args.seconds, args.sheet)


if __name__ == "__main__":
    main()
