#!/usr/bin/env python3
"""Makes DINO's two large and eight small views of each image, which is decoded only once."""

import argparse
import time
from pathlib import Path
from typing import Any

import feedline
from feedline import DataNode, fn

MEAN = [123.675, 116.28, 103.53]
STD = [58.395, 57.12, 57.375]


def view(image: DataNode, size: int, area: list[float], blur: float, solarize: float = 0) -> Any:
    image = fn.random_resized_crop(
        image, size=size, random_area=area, interp_type=feedline.types.INTERP_CUBIC
    )
    image = fn.color_jitter(
        image, brightness=0.4, contrast=0.4, saturation=0.2, hue=0.1, probability=0.8
    )
    if fn.random.coin_flip(probability=0.2):
        image = fn.enhance.grayscale(image, channels=3)
    if fn.random.coin_flip(probability=blur):
        image = fn.gaussian_blur(image, sigma=fn.random.uniform(range=[0.1, 2]))
    if solarize and fn.random.coin_flip(probability=solarize):
        image = fn.enhance.solarize(image, threshold=128)
    return fn.crop_mirror_normalize(image, mean=MEAN, std=STD, mirror=fn.random.coin_flip())


@feedline.pipeline_def(enable_conditionals=True, on_error="skip")
def views(root: Path, large: int, small: int) -> Any:
    files, _ = fn.readers.file(file_root=root, random_shuffle=True)
    image = fn.decoders.image(files, device="auto")
    return (
        view(image, large, [0.4, 1], blur=1),
        view(image, large, [0.4, 1], blur=0.1, solarize=0.2),
        *[view(image, small, [0.05, 0.4], blur=0.5) for _ in range(8)],
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with subfolders of images")
    parser.add_argument("--epochs", type=int, default=3)
    parser.add_argument("--batch-size", type=int, default=128)
    parser.add_argument("--sizes", type=int, nargs=2, default=[224, 96])
    args = parser.parse_args()

    loader = feedline.Loader(views(args.data, *args.sizes, batch_size=args.batch_size))
    for epoch in range(1, args.epochs + 1):
        count, start = 0, time.perf_counter()
        for batch in loader:
            # A teacher would get batch[:2] here, and its student all ten.
            count += len(batch[0])
        rate = count / (time.perf_counter() - start)
        sides = [tensor.shape[-1] for tensor in batch]
        print(f"epoch {epoch}: {count} images in views of {sides}, {rate:,.0f} images/s")


if __name__ == "__main__":
    main()
