#!/usr/bin/env python3
"""Loads COCO for training SSD300: crops that respect the boxes, and a target for each anchor."""

import argparse
import itertools
import math
import time
from pathlib import Path
from typing import Any

import feedline
from feedline import fn

SIZE = 300
MEAN = [123.675, 116.28, 103.53]
STD = [58.395, 57.12, 57.375]


def default_boxes() -> list[float]:
    """SSD300's 8,732 anchors, as left, top, right and bottom in shares of the image."""
    sides = [21, 45, 99, 153, 207, 261, 315]
    levels = [(38, 8, 1), (19, 16, 2), (10, 32, 2), (5, 64, 2), (3, 100, 1), (1, 300, 1)]
    boxes: list[float] = []
    for level, (cells, step, ratio_count) in enumerate(levels):
        side, between = sides[level], math.sqrt(sides[level] * sides[level + 1])
        shapes = [(side, side), (between, between)]
        for root in (math.sqrt(2), math.sqrt(3))[:ratio_count]:
            shapes += [(side * root, side / root), (side / root, side * root)]
        centres = [(cell + 0.5) * step for cell in range(cells)]
        for (width, height), y, x in itertools.product(shapes, centres, centres):
            boxes += [x - width / 2, y - height / 2, x + width / 2, y + height / 2]
    return [value / SIZE for value in boxes]


@feedline.pipeline_def(on_error="skip")
def training_input(images: Path, annotations: Path) -> Any:
    files, boxes, labels = fn.readers.coco(
        file_root=images,
        annotations_file=annotations,
        ratio=True,
        ltrb=True,
        skip_empty=True,
        random_shuffle=True,
    )
    anchor, shape, boxes, labels = fn.random_bbox_crop(
        boxes,
        labels,
        scaling=[0.3, 1.0],
        aspect_ratio=[0.5, 2.0],
        thresholds=[0, 0.1, 0.3, 0.5, 0.7, 0.9],
        num_attempts=50,
    )
    pixels = fn.decoders.image_slice(files, anchor, shape, device="auto")  # Only the window.
    pixels = fn.resize(pixels, size=SIZE)
    pixels = fn.color_twist(
        pixels,
        brightness=fn.random.uniform(range=[0.875, 1.125]),
        contrast=fn.random.uniform(range=[0.5, 1.5]),
        saturation=fn.random.uniform(range=[0.5, 1.5]),
        hue=fn.random.uniform(range=[-18, 18]),
    )
    mirror = fn.random.coin_flip()  # One draw for the image and its boxes.
    pixels = fn.crop_mirror_normalize(pixels, mean=MEAN, std=STD, mirror=mirror)
    boxes = fn.bb_flip(boxes, ltrb=True, horizontal=mirror)
    offsets, classes = fn.box_encoder(
        boxes,
        labels,
        anchors=default_boxes(),
        offset=True,
        stds=[0.1, 0.1, 0.2, 0.2],
        device="auto",
    )
    return pixels, offsets, classes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("images", type=Path, help="such as coco/train2017")
    parser.add_argument("annotations", type=Path, help="such as instances_train2017.json")
    parser.add_argument("--batch-size", type=int, default=64)
    parser.add_argument("--framework", default="torch", choices=["torch", "numpy", "jax"])
    args = parser.parse_args()

    pipe = training_input(args.images, args.annotations, batch_size=args.batch_size)
    count, matched, start = 0, 0, time.perf_counter()
    for pixels, offsets, classes in feedline.Loader(pipe, framework=args.framework):
        # A model takes `pixels`, and learns `classes`, and `offsets` where the class is not 0.
        if count == 0:
            print("shapes:", *(tuple(batch.shape) for batch in (pixels, offsets, classes)))
        count += len(pixels)
        matched += (classes > 0).sum()
    rate = count / (time.perf_counter() - start)
    print(f"{count} images, {int(matched)} matched anchors, {rate:,.0f} images/s")


if __name__ == "__main__":
    main()
