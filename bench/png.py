#!/usr/bin/env python3
"""Measures the CPU time of decoding your photos saved as PNG, in feedline, DALI and Pillow.

The libraries take turns, each on one thread and in a process of its own.
"""

from __future__ import annotations

import argparse
import importlib
import statistics
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from data_sets import find_photos
from measure import steady_windows, take_turns

MODULES = {"feedline": "feedline", "dali": "nvidia.dali"}


def decoding_step(library: str, files: list[Path]) -> Callable[[], Any]:
    """Decodes all the files."""
    if library == "pillow":
        return lambda: [Image.open(file).convert("RGB") for file in files]
    lib = importlib.import_module(MODULES[library])

    def graph() -> Any:
        return lib.fn.decoders.image(lib.fn.readers.file(files=list(map(str, files)))[0])

    pipe = lib.pipeline_def(
        graph, batch_size=len(files), num_threads=1, device_id=None, prefetch_queue_depth=1
    )()
    for image, file in zip(pipe.run()[0], files, strict=True):
        np.testing.assert_array_equal(np.array(image), np.array(Image.open(file)))
    step: Callable[[], Any] = pipe.run
    return step


def cpu_microseconds(library: str, folder: Path, seconds: float) -> float:
    files = sorted(folder.iterdir())
    (window,) = steady_windows(decoding_step(library, files), seconds, 1, ahead=1, burst=1)
    return 1e6 * window.cpu_seconds / (window.steps * len(files))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("photos", type=Path, help="a folder with JPEG files, at any depth")
    add("--dali-python", help="an interpreter that has DALI; without it DALI is left out")
    add("--files", type=int, default=160, help="the most photos to use (160)")
    add("--seconds", type=float, default=2, help="the least time for one measurement (2)")
    add("--repeats", type=int, default=3, help="measurements for each library (3)")
    add("--worker", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.worker:
        print(cpu_microseconds(args.worker, args.photos, args.seconds))
        return

    pythons = {"feedline": sys.executable, "dali": args.dali_python, "pillow": sys.executable}
    with tempfile.TemporaryDirectory() as folder:
        for number, photo in enumerate(find_photos(args.photos)[: args.files]):
            Image.open(photo).convert("RGB").save(Path(folder, f"{number}.png"), icc_profile=None)
        times = take_turns(pythons, [__file__, folder, f"--seconds={args.seconds}"], args.repeats)
    for library, values in times.items():
        spread = f"{min(values):.0f} to {max(values):.0f}"
        print(f"{library:9}{statistics.median(values):7.0f} µs of CPU time an image ({spread})")


if __name__ == "__main__":
    main()
