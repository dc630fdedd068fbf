#!/usr/bin/env python3
"""Loads shuffled, augmented clips for action recognition, as (N, C, F, H, W) floats.

The folder holds a folder of videos for each class.
"""

import argparse
import sys
import time
from pathlib import Path
from typing import Any

import feedline
from feedline import fn


@feedline.pipeline_def(on_error="skip")
def training_input(folder: Path, frames: int, stride: int, size: int) -> Any:
    clips, labels = fn.readers.video(
        file_root=folder,
        sequence_length=frames,
        stride=stride,
        random_shuffle=True,
        device="gpu" if feedline.gpu_count() else "cpu",
    )
    # Each draw is made once for a clip, so its frames stay aligned.
    clips = fn.random_resized_crop(clips, size=size, random_area=[0.3, 1.0])
    clips = fn.crop_mirror_normalize(
        clips, mean=114.75, std=57.375, mirror=fn.random.coin_flip(), output_layout="CFHW"
    )
    return clips, labels


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--frames", type=int, default=16, help="the frames in a clip")
    parser.add_argument("--stride", type=int, default=2, help="the distance between them")
    parser.add_argument("--size", type=int, default=224)
    parser.add_argument("--batch-size", type=int, default=8)
    parser.add_argument("--framework", default="torch", choices=["torch", "numpy", "jax"])
    args = parser.parse_args()

    pipe = training_input(
        args.folder, args.frames, args.stride, args.size, batch_size=args.batch_size
    )
    count, start = 0, time.perf_counter()
    for clips, labels in feedline.Loader(pipe, framework=args.framework):
        if count == 0:
            print("shapes:", tuple(clips.shape), tuple(labels.shape))
        count += len(clips)
    print(f"{count} clips, {count / (time.perf_counter() - start):.0f} a second")
    print(pipe.stats())
    for item in pipe.skipped:
        print(f"skipped a clip of {item.source}", file=sys.stderr)


if __name__ == "__main__":
    main()
