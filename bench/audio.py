#!/usr/bin/env python3
"""Measures the CPU time of turning your FLAC files into log-mel features, in feedline and DALI.

The libraries take turns, each on one thread and in a process of its own.
"""

from __future__ import annotations

import argparse
import importlib
import statistics
import sys
from pathlib import Path
from typing import Any

from measure import steady_windows, take_turns

MODULES = {"feedline": "feedline", "dali": "nvidia.dali"}
BATCH = 20
RATE = 16000


def log_mel(fn: Any, sound: Any, nfft: int) -> Any:
    powers = fn.spectrogram(sound, nfft=nfft, window_length=400, window_step=160)
    mels = fn.mel_filter_bank(powers, nfilter=80, sample_rate=float(RATE))
    return fn.to_decibels(mels, cutoff_db=-80.0)


WORKLOADS: dict[str, Any] = {
    "log-mel": lambda fn, sound: log_mel(fn, sound, 512),
    "log-mel-400": lambda fn, sound: log_mel(fn, sound, 400),
    "decode": lambda fn, sound: sound,
    "resample": lambda fn, sound: fn.audio_resample(sound, scale=1.1),
}


def cpu_microseconds(library: str, workload: str, files: list[Path], seconds: float) -> float:
    """For 16,000 samples."""
    lib = importlib.import_module(MODULES[library])
    names = [str(files[i % len(files)]) for i in range(BATCH)]

    def graph() -> Any:
        sound, _ = lib.fn.decoders.audio(lib.fn.readers.file(files=names)[0], downmix=True)
        return WORKLOADS[workload](lib.fn, sound), sound.shape()

    pipe = lib.pipeline_def(graph, batch_size=BATCH, num_threads=1, device_id=None)()
    samples = int(pipe.run()[1].as_array().sum())
    (window,) = steady_windows(pipe.run, seconds, 1, ahead=2, burst=1)
    return 1e6 * window.cpu_seconds * RATE / (window.steps * samples)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("folder", type=Path, help=f"a folder with FLAC files at any depth; {BATCH} are used")
    add("--dali-python", help="an interpreter that has DALI; without it DALI is left out")
    add("--workloads", nargs="+", choices=WORKLOADS, default=list(WORKLOADS))
    add("--seconds", type=float, default=2, help="the least time for one measurement (2)")
    add("--repeats", type=int, default=3, help="measurements for each library (3)")
    add("--worker", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if not (files := sorted(args.folder.rglob("*.flac"))):
        sys.exit(f"expected FLAC files under {args.folder}, got none")
    if args.worker:
        print(cpu_microseconds(args.worker, args.workloads[0], files, args.seconds))
        return

    pythons = {"feedline": sys.executable, "dali": args.dali_python}
    print("µs of CPU time for a second of sound at 16 kHz: the median, and the range")
    for workload in args.workloads:
        options = [f"--workloads={workload}", f"--seconds={args.seconds}"]
        times = take_turns(pythons, [__file__, args.folder, *options], args.repeats)
        for library, values in times.items():
            spread = f"{min(values):.0f} to {max(values):.0f}"
            print(f"{workload:13}{library:9}{statistics.median(values):7.0f} ({spread})")


if __name__ == "__main__":
    main()
