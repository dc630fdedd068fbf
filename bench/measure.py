"""Timing a stream of batches."""

from __future__ import annotations

import statistics
import time
from collections.abc import Callable, Sequence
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


def summary(values: Sequence[float], unit: str) -> Result:
    return {
        "unit": unit,
        "median": statistics.median(values),
        "min": min(values),
        "max": max(values),
        "values": list(values),
    }
