#!/usr/bin/env python3
"""Loads patches of volumes for 3D segmentation, of which a chosen share must show an object.

The folder holds pairs NAME_x.npy (float32) and NAME_y.npy (integer labels), each of shape
(channels, depth, height, width).
"""

import argparse
import time
from pathlib import Path
from typing import Any

import feedline
from feedline import fn, types


@feedline.pipeline_def(on_error="skip")
def training_input(folder: Path, patch: int, foreground: float) -> Any:
    def read(files: list[Path]) -> Any:
        # Readers with one seed shuffle alike, which keeps each volume with its labels.
        array = fn.readers.numpy(files=files, random_shuffle=True, seed=1)
        array = fn.reshape(array, layout="CDHW")
        return fn.pad(array, axis_names="DHW", shape=patch)

    names = sorted(path.name.removesuffix("_x.npy") for path in folder.glob("*_x.npy"))
    volume, labels = (read([folder / f"{name}_{part}.npy" for name in names]) for part in "xy")

    # The box of one of the two largest objects of a class, or else of the whole volume.
    start, end = fn.segmentation.random_object_bbox(
        labels, format="start_end", foreground_prob=foreground, k_largest=2
    )
    anchor = fn.roi_random_crop(labels, roi_start=start, roi_end=end, crop_shape=[1, *[patch] * 3])
    flips = {
        axis: fn.random.coin_flip(probability=1 / 3)
        for axis in ("horizontal", "vertical", "depthwise")
    }

    def cut(array: Any) -> Any:
        array = fn.slice(array, start=anchor[1:], shape=[patch] * 3, axis_names="DHW")
        return fn.flip(array.gpu() if feedline.gpu_count() else array, **flips)

    volume = cut(volume) * fn.random.uniform(range=[0.7, 1.3])
    return fn.noise.gaussian(volume, stddev=0.1), fn.cast(cut(labels), dtype=types.UINT8)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--patch", type=int, default=128, help="the side of a patch")
    parser.add_argument("--foreground", type=float, default=0.4, help="the chosen share")
    parser.add_argument("--batch-size", type=int, default=2)
    parser.add_argument("--framework", default="torch", choices=["torch", "numpy", "jax"])
    args = parser.parse_args()

    pipe = training_input(args.folder, args.patch, args.foreground, batch_size=args.batch_size)
    count, with_object, start = 0, 0, time.perf_counter()
    for volumes, labels in feedline.Loader(pipe, framework=args.framework):
        if count == 0:
            print("shapes:", tuple(volumes.shape), tuple(labels.shape))
        count += len(volumes)
        with_object += sum(bool(patch.any()) for patch in labels)
    rate = count / (time.perf_counter() - start)
    print(f"{count} patches, {with_object} with an object, {rate:,.1f} patches/s")


if __name__ == "__main__":
    main()
