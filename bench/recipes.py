#!/usr/bin/env python3
"""Measures whole augmentation recipes on your photos, from files to normalized batches.

They run on the GPU if there is one. The data set is made in the temporary folder (TMPDIR).
"""

from __future__ import annotations

import argparse
import os
import statistics
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import feedline
from data_sets import DataSets, find_photos
from feedline import fn, types
from feedline.auto_aug import auto_augment, rand_augment, trivial_augment
from measure import steady_windows
from run import describe_machine
from workloads import MEAN, SIZE, STD

MOST_EXTRA_ITERATIONS = 6


def crop_and_flip(images: Any) -> Any:
    return fn.flip(fn.random_resized_crop(images, size=SIZE), horizontal=fn.random.coin_flip())


def normalize(images: Any, **options: Any) -> Any:
    dtype = types.FLOAT16 if images.device == "gpu" else types.FLOAT
    return fn.crop_mirror_normalize(images, mean=MEAN, std=STD, dtype=dtype, **options)


def classification(augment: Callable[[Any], Any]) -> Callable[[Any, Any], Any]:
    return lambda images, labels: (normalize(augment(crop_and_flip(images))), labels)


def vit(images: Any, labels: Any) -> Any:
    images = normalize(rand_augment.rand_augment(crop_and_flip(images), n=2, m=9))
    images = fn.random_erasing(images, probability=0.25, noise=True)
    return fn.mixup_or_cutmix(images, labels, num_classes=1000, label_smoothing=0.1)


def multi_crop(augment: Callable[[Any], Any]) -> Callable[[Any, Any], Any]:
    def view(images: Any, size: int, area: list[float]) -> Any:
        images = augment(fn.random_resized_crop(images, size=size, random_area=area))
        return normalize(images, mirror=fn.random.coin_flip())

    views = [(224, [0.4, 1.0])] * 2 + [(96, [0.05, 0.4])] * 8
    return lambda images, _: tuple(view(images, *each) for each in views)


def jitter(images: Any) -> Any:
    return fn.color_jitter(images, brightness=0.4, contrast=0.4, saturation=0.2, hue=0.1)


def mosaic(images: Any, labels: Any) -> Any:
    images, boxes, labels = fn.mosaic(
        images, types.Constant([[0.2, 0.2, 0.8, 0.8]]), labels, size=640
    )
    return normalize(images), boxes, labels


RECIPES = {
    "plain": classification(lambda images: images),
    "vit": vit,
    "auto_augment": classification(auto_augment.auto_augment),
    "trivial_augment": classification(trivial_augment.trivial_augment_wide),
    "color_jitter": classification(jitter),
    "multi_crop": multi_crop(lambda images: images),
    "multi_crop_jitter": multi_crop(jitter),
    "mosaic": mosaic,
}


@feedline.pipeline_def(seed=1)
def recipe_pipeline(name: str, root: Path) -> Any:
    files, labels = fn.readers.file(file_root=root, random_shuffle=True)
    return RECIPES[name](fn.decoders.image(files, device="auto"), labels)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("photos", type=Path, help="a folder with JPEG files, at any depth")
    add("--only", nargs="+", choices=RECIPES, default=list(RECIPES))
    add("--seconds", type=float, default=3, help="the least time for one measurement (3)")
    add("--repeats", type=int, default=5, help="measurements for each result (5)")
    add("--threads", type=int, default=min(16, len(os.sched_getaffinity(0))))
    add("--batch", type=int, default=256)
    add("--prefetch", type=int, default=2, help="the pipelines' prefetch_queue_depth (2)")
    add("--files", type=int, default=12800, help="the size of the data set (12800)")
    add("--stats", action="store_true", help="also print each pipeline's stats()")
    args = parser.parse_args()

    options = {"batch_size": args.batch, "num_threads": args.threads}
    ahead = args.prefetch + MOST_EXTRA_ITERATIONS
    print(describe_machine())
    with tempfile.TemporaryDirectory(prefix="feedline-bench-") as scratch:
        sets = DataSets(find_photos(args.photos), Path(scratch), args.files, args.threads)
        root = sets.make("reference")
        for name in args.only:
            pipe = recipe_pipeline(name, root, prefetch_queue_depth=args.prefetch, **options)
            windows = steady_windows(pipe.run, args.seconds, args.repeats, ahead, 1)
            rates = [window.steps * args.batch / window.seconds for window in windows]
            cores = statistics.median(window.cpu_seconds / window.seconds for window in windows)
            print(
                f"{name:<18}{statistics.median(rates):>9,.0f} images/s "
                f"({min(rates):,.0f} to {max(rates):,.0f}), {cores:.1f} cores busy",
                flush=True,
            )
            if args.stats:
                print(pipe.stats())
            del pipe  # Or it would go on prefetching beside the next.


if __name__ == "__main__":
    main()
