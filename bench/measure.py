"""Timing a stream of batches."""

from __future__ import annotations

import os
import statistics
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

Result = dict[str, Any]


class Window(NamedTuple):
    steps: int
    seconds: float
    #: Of this process, summed over its threads.
    cpu_seconds: float


def run_for(step: Callable[[], Any], seconds: float, multiple: int = 1) -> Window:
    """Takes at least `seconds`, and a multiple of `multiple` steps."""
    steps, cpu, start = 0, time.process_time(), time.perf_counter()
    while True:
        for _ in range(multiple):
            step()
        steps += multiple
        if (elapsed := time.perf_counter() - start) >= seconds:
            return Window(steps, elapsed, time.process_time() - cpu)


def steady_windows(
    step: Callable[[], Any], seconds: float, repeats: int, ahead: int, burst: int
) -> list[Window]:
    """Times a producer that may have `ahead` batches ready, and finishes `burst` at a time.

    The warm-up takes all that was prefetched, and nothing pauses between it and the windows. So no
    finished batch is waiting when a clock starts, and as much is under way when it stops.
    """
    run_for(step, 0, ahead + 1)
    run_for(step, seconds / 5)
    return [run_for(step, seconds, burst) for _ in range(repeats)]


def children_cpu_seconds() -> float:
    """Of this process's living children."""
    ticks = 0
    for path in Path("/proc").glob("[0-9]*/stat"):
        try:
            fields = path.read_text().rpartition(")")[2].split()
        except OSError:
            continue
        if int(fields[1]) == os.getpid():
            ticks += int(fields[11]) + int(fields[12])
    return ticks / os.sysconf("SC_CLK_TCK")


def take_turns(
    pythons: Mapping[str, str | None], arguments: Sequence[Any], repeats: int
) -> dict[str, list[float]]:
    """Runs a script with `--worker=LIBRARY` under each interpreter, and reads its figure."""
    present = {library: python for library, python in pythons.items() if python}
    figures: dict[str, list[float]] = {library: [] for library in present}
    for library in list(present) * repeats:
        output = subprocess.check_output([present[library], *arguments, f"--worker={library}"])
        figures[library].append(float(output.split()[-1]))
    return figures


def summary(values: Sequence[float], unit: str) -> Result:
    return {
        "unit": unit,
        "median": statistics.median(values),
        "min": min(values),
        "max": max(values),
        "values": list(values),
    }
