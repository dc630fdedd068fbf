#!/usr/bin/env python3
"""Measures operators one at a time, on a batch of your photos that stays in memory.

On the CPU it compares with DALI, if that is installed. On the GPU it gives the bytes that each
operator must read and write, per second, as a share of what a plain device-to-device copy moves.
The cases are in operators_cases.py.
"""

from __future__ import annotations

import argparse
import ctypes
import json
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PIL import Image

import feedline
from data_sets import find_photos
from measure import Result, run_for
from operators_cases import most_used, others
from operators_worker import Settings, Timer
from run import describe_machine, is_installed

Measure = Callable[[str], Result]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("photos", type=Path, help="a folder with JPEG files, at any depth")
    add("-k", default="", help="only the cases whose names hold one of these words, with commas")
    add("--device", choices=["cpu", "gpu"], default="gpu" if feedline.gpu_count() else "cpu")
    add("--dali-python", help="an interpreter that has DALI, if this one does not")
    add("--seconds", type=float, default=0.1, help="the least time for one measurement (0.1)")
    add("--repeats", type=int, default=3, help="measurements, of which the median counts (3)")
    add("--threads", type=int, default=min(16, len(os.sched_getaffinity(0))))
    add("--batch", type=int, help="32 on the CPU and 128 on the GPU")
    add(
        "--enlarge",
        type=int,
        help="scales the photos' sides: by 1 on the CPU, and by 3 on the GPU, where a batch must "
        "take longer than the host takes to queue it",
    )
    args = parser.parse_args()
    args.batch = args.batch or (128 if args.device == "gpu" else 32)
    args.enlarge = args.enlarge or (3 if args.device == "gpu" else 1)
    return args


def save_batch(args: argparse.Namespace, path: Path) -> None:
    files, photos = find_photos(args.photos), []
    for index in range(args.batch):
        with Image.open(files[index % len(files)]) as image:
            size = (image.width * args.enlarge, image.height * args.enlarge)
            photos.append(np.array(image.convert("RGB").resize(size, Image.Resampling.NEAREST)))
    np.savez(path, *photos)


def copy_bandwidth() -> float:
    """The bytes per second that the driver's device-to-device copy reads and writes."""
    driver = ctypes.CDLL("libcuda.so.1")

    def call(function: str, *arguments: object) -> None:
        if status := getattr(driver, function)(*arguments):
            raise SystemExit(f"expected {function} to succeed, got CUDA error {status}")

    context, size, copies = ctypes.c_void_p(), ctypes.c_size_t(1 << 29), 10
    blocks = [ctypes.c_uint64(), ctypes.c_uint64()]
    call("cuInit", 0)
    call("cuDevicePrimaryCtxRetain", ctypes.byref(context), 0)
    call("cuCtxSetCurrent", context)
    for block in blocks:
        call("cuMemAlloc_v2", ctypes.byref(block), size)

    def step() -> None:
        for _ in range(copies):
            call("cuMemcpyDtoD_v2", *blocks, size)
        call("cuCtxSynchronize")

    step()
    window = run_for(step, 0.1)
    for block in blocks:
        call("cuMemFree_v2", block)
    return 2 * size.value * copies * window.steps / window.seconds


@contextmanager
def dali_timer(python: str | None, settings: Settings) -> Iterator[Measure | None]:
    if settings.device == "gpu" or not (python or is_installed("nvidia.dali")):
        yield None
        return
    read_end, write_end = os.pipe()
    # -E keeps this interpreter's PYTHONPATH from the other one.
    command = [python, "-E"] if python else [sys.executable]
    command += [str(Path(__file__).with_name("operators_worker.py")), "nvidia.dali"]
    command += [settings.as_json(), str(write_end)]
    with (
        open(read_end) as results,
        subprocess.Popen(command, stdin=subprocess.PIPE, text=True, pass_fds=[write_end]) as worker,
    ):
        os.close(write_end)

        def measure(name: str) -> Result:
            print(name, file=worker.stdin, flush=True)
            if not (line := results.readline()):
                raise SystemExit(f"DALI's process ended with {worker.wait()} during {name}")
            return dict(json.loads(line))

        yield measure


def medians(name: str, timers: list[Measure], repeats: int) -> list[Result]:
    """The libraries take turns, so that a busy moment does not fall on one alone."""
    rounds = [[measure(name) for measure in timers] for _ in range(repeats)]
    return [
        next((result for result in own if "error" in result), {})
        or {key: statistics.median(result[key] for result in own) for key in own[0]}
        for own in zip(*rounds, strict=True)
    ]


def report(args: argparse.Namespace, names: list[str], timers: list[Measure]) -> bool:
    """Prints a line for each case, and tells whether all of them ran."""
    bandwidth = copy_bandwidth() if args.device == "gpu" else None
    if bandwidth:
        print(f"A device-to-device copy reads and writes {bandwidth / 1e9:,.0f} GB/s.")
    ratios, all_ran = [], True
    for name in names:
        ours, *peers = results = medians(name, timers, args.repeats)
        if errors := [result["error"] for result in results if "error" in result]:
            print(f"{name:<24}failed: {errors[0]}", flush=True)
            all_ran = False
            continue
        rate = ours["bytes"] / ours["seconds"]
        line = f"{name:<24}{args.batch / ours['seconds']:>10,.0f} images/s{rate / 1e9:>9,.1f} GB/s"
        if bandwidth:
            line += f"{rate / bandwidth:>6.0%} of a copy"
        for dali in peers:
            ratio = [dali[key] / ours[key] for key in ("seconds", "cpu_seconds")]
            line += f"{ratio[0]:>7.2f}x DALI ({ratio[1]:.2f}x in CPU time)"
            ratios += [ratio] * (name in most_used(feedline))
        print(line, flush=True)
    if ratios:
        wall, cpu = map(statistics.geometric_mean, zip(*ratios, strict=True))
        print(
            f"Geometric mean of {len(ratios)} most used: {wall:.2f}x DALI ({cpu:.2f}x in CPU time)"
        )
    return all_ran


def main() -> int:
    args = parse_arguments()
    known = list(most_used(feedline) | others(feedline))
    names = [name for name in known if any(word in name for word in args.k.split(","))]
    if not names:
        sys.exit(f"expected -k to match one of {known}, got {args.k!r}")
    print(f"{describe_machine()}, {args.threads} threads, batches of {args.batch}", flush=True)
    with tempfile.TemporaryDirectory(prefix="feedline-bench-") as scratch:
        save_batch(args, batch := Path(scratch, "batch.npz"))
        settings = Settings(str(batch), args.device, args.threads, args.seconds, args.enlarge)
        with dali_timer(args.dali_python, settings) as dali:
            timers = [Timer("feedline", settings).measure, *([dali] if dali else [])]
            return int(not report(args, names, timers))


if __name__ == "__main__":
    sys.exit(main())
