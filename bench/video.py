#!/usr/bin/env python3
"""Measures the CPU time of sampling random clips from your videos, in feedline and torchcodec.

Both decode the same clips to RGB, on one thread and in a process of their own, and take turns.
torchcodec keeps its decoder open, which is its best case.
"""

from __future__ import annotations

import argparse
import random
import sys
import tempfile
import time
import timeit
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from measure import take_turns


def random_starts(frames: int, args: argparse.Namespace) -> list[int]:
    span = (args.length - 1) * args.stride + 1
    return random.Random(0).choices(range(frames - span + 1), k=args.clips)


def torchcodec_pass(args: argparse.Namespace) -> Callable[[], Any]:
    import torch
    from torchcodec.decoders import VideoDecoder

    torch.set_num_threads(1)
    decoder = VideoDecoder(args.videos, dimension_order="NHWC", num_ffmpeg_threads=1)
    starts = random_starts(len(decoder), args)

    def step() -> None:
        for start in starts:
            decoder.get_frames_at([start + i * args.stride for i in range(args.length)])

    return step


def feedline_pass(args: argparse.Namespace) -> Callable[[], Any]:
    import feedline
    from feedline import fn

    def build(**options: Any) -> Any:
        def graph() -> Any:
            # An input that is fed for each run keeps the pipeline from working ahead of the clock.
            outputs = fn.readers.video(name="reader", **options)
            return *outputs, fn.external_source(name="go")

        pipe = feedline.pipeline_def(graph, batch_size=1, num_threads=1)()
        pipe.build()
        return pipe

    path = args.videos.resolve()
    frames = build(filenames=[path], labels=[], sequence_length=1).epoch_size("reader")
    with tempfile.NamedTemporaryFile("w") as listed:
        listed.writelines(f"{path}\t0 {start}\n" for start in random_starts(frames, args))
        listed.flush()
        cutting = {"sequence_length": args.length, "stride": args.stride, "step": frames}
        pipe = build(file_list=listed.name, file_list_frame_num=True, **cutting)

    def step() -> None:
        for _ in range(args.clips):
            pipe.run(go=np.zeros(1))

    return step


def cpu_milliseconds(args: argparse.Namespace) -> float:
    step = {"feedline": feedline_pass, "torchcodec": torchcodec_pass}[args.worker](args)
    seconds = timeit.repeat(step, timer=time.process_time, number=1, repeat=1 + args.passes)
    return float(1e3 * min(seconds[1:]) / args.clips)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("videos", type=Path, help="a folder of videos, or one")
    add(
        "--torchcodec-python", help="an interpreter that has torchcodec; without it, it is left out"
    )
    add("--length", type=int, default=8, help="the frames in a clip (8)")
    add("--stride", type=int, default=2, help="the distance between them (2)")
    add("--clips", type=int, default=16, help="the clips to take from each video (16)")
    add("--repeats", type=int, default=3, help="turns for each library (3)")
    add("--passes", type=int, default=3, help="timed passes over the clips in a turn (3)")
    add("--worker", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.worker:
        print(cpu_milliseconds(args))
        return

    pythons = {"feedline": sys.executable, "torchcodec": args.torchcodec_python}
    options = [f"--{name}={vars(args)[name]}" for name in ("length", "stride", "clips", "passes")]
    print("Milliseconds of CPU time for a clip, in the fastest pass")
    for video in sorted(args.videos.iterdir()) if args.videos.is_dir() else [args.videos]:
        times = take_turns(pythons, [__file__, video, *options], args.repeats)
        fastest = (f"{name} {min(values):6.1f}" for name, values in times.items())
        print(f"{video.name:48}", *fastest, sep="  ")


if __name__ == "__main__":
    main()
