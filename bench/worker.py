"""Measures some rows with one library. run.py starts it, possibly with another interpreter."""

from __future__ import annotations

import faulthandler
import gc
import importlib
import json
import os
import statistics
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import workloads
from measure import Result, Window, steady_windows, summary
from rows import Row

MODULES = {"feedline": "feedline", "dali": "nvidia.dali", "torch": "torch"}
#: The most batches that each library has made, or is making, ahead of its consumer.
AHEAD = {"feedline": 8, "dali": 3}
DALI_SYNCHRONOUS = {"exec_async": False, "exec_pipelined": False, "exec_dynamic": False}


def _one_thread_of_each_core_first(cpus: set[int]) -> list[int]:
    def is_sibling(cpu: int) -> bool:
        path = Path(f"/sys/devices/system/cpu/cpu{cpu}/topology/thread_siblings_list")
        return path.exists() and int(path.read_text().replace("-", ",").split(",")[0]) != cpu

    return sorted(cpus, key=lambda cpu: (is_sibling(cpu), cpu))


@contextmanager
def _limited_to(cores: int | None) -> Iterator[None]:
    def allow(cpus: set[int]) -> None:
        for thread in os.listdir("/proc/self/task"):
            with suppress(ProcessLookupError):
                os.sched_setaffinity(int(thread), cpus)

    if cores is None:
        yield
        return
    allowed = os.sched_getaffinity(0)
    allow(set(_one_thread_of_each_core_first(allowed)[:cores]))
    try:
        yield
    finally:
        allow(allowed)


def _images_per_second(row: Row, windows: list[Window]) -> Result:
    return summary([row.batch * w.steps / w.seconds for w in windows], "images/s")


@dataclass
class Worker:
    library: str
    seconds: float
    repeats: int

    def measure(self, row: Row, root: str) -> list[Result]:
        if self.library == "torch":
            return [self._data_loader(row, root)]
        if row.group == "latency":
            return [self._latency(row)]
        if row.group == "memory":
            from gpu_memory import measure_memory

            return [measure_memory(row, root)]
        if row.group == "models":
            from models import measure_model

            return measure_model(row, root, self.seconds, self.repeats, AHEAD["feedline"] + 1)
        return [self._images(row, root)]

    @property
    def module(self) -> Any:
        return importlib.import_module(MODULES[self.library])

    def _windows(self, step: Callable[[], Any], seconds: float, repeats: int) -> list[Window]:
        # feedline's iterations overlap, so they may finish together.
        ahead = AHEAD[self.library]
        burst = ahead if self.library == "feedline" else 1
        return steady_windows(step, seconds, repeats, ahead, burst)

    def _fastest(
        self,
        make: Callable[..., Any],
        step_of: Callable[[Any], Callable[[], Any]],
        choices: list[dict[str, Any]],
    ) -> tuple[Any, dict[str, Any]]:
        """What `make` makes of the settings that win a short trial, and those settings."""
        if len(choices) == 1:
            return make(**choices[0]), choices[0]
        best_rate, best = 0.0, (None, choices[0])
        for settings in choices:
            made = make(**settings)
            (trial,) = self._windows(step_of(made), self.seconds / 3, 1)
            if (rate := trial.steps / trial.seconds) > best_rate:
                best_rate, best = rate, (made, settings)
            del made
            gc.collect()
        return best

    def _images(self, row: Row, root: str) -> Result:
        choices: list[dict[str, Any]] = [{}]
        if self.library == "dali" and row.device == "gpu":
            # Without these hints, DALI's hardware decoder keeps reallocating.
            width, height = (4096, 3072) if row.workload == "shrink" else (2560, 2560)
            hints = {"preallocate_width_hint": width, "preallocate_height_hint": height}
            choices = [{"hw_decoder_load": load, **hints} for load in row.hw_loads]
        pipe, settings = self._fastest(
            lambda **decoder: workloads.image_pipeline(self.module, row, root, **decoder),
            lambda pipe: pipe.run,
            choices,
        )
        windows = self._windows(pipe.run, self.seconds, self.repeats)
        workloads.check_images(row, pipe.run()[0].as_cpu().as_array())
        cpu = statistics.median(1e6 * w.cpu_seconds / (w.steps * row.batch) for w in windows)
        result = _images_per_second(row, windows) | {"cpu_us_per_image": cpu, "settings": settings}
        if self.library == "feedline":
            stats = pipe.stats()
            result |= {"cpu_fallbacks": stats.cpu_fallbacks, "images": stats.samples}
        return result

    def _latency(self, row: Row) -> Result:
        make = workloads.feed_step if row.workload == "feed" else workloads.trivial_step
        step, settings = self._fastest(
            lambda **options: make(self.module, row, **options),
            lambda step: step,
            [{}, DALI_SYNCHRONOUS] if self.library == "dali" else [{}],
        )
        rates = [w.steps / w.seconds for w in self._windows(step, self.seconds, self.repeats)]
        if row.workload == "feed":
            return summary([1e6 / rate for rate in rates], "µs") | {"settings": settings}
        return summary(rates, "batches/s") | {"settings": settings}

    def _data_loader(self, row: Row, root: str) -> Result:
        step = workloads.data_loader_step(row, root)
        # Each worker process is two batches ahead, and they all deliver at about the same time.
        windows = steady_windows(step, self.seconds, self.repeats, 2 * row.threads, row.threads)
        workloads.check_images(row, step().cpu().numpy())
        return _images_per_second(row, windows)


def main() -> None:
    """Writes a line for each row to the given file descriptor, where libraries do not print."""
    job = json.loads(sys.argv[1])
    worker = Worker(job["library"], job["seconds"], job["repeats"])
    faulthandler.enable()
    with open(job["fd"], "w", buffering=1) as results:
        for fields, root in job["rows"]:
            row = Row(**fields)
            faulthandler.dump_traceback_later(job["timeout"], exit=True)
            try:
                with _limited_to(row.cores):
                    version = {"version": worker.module.__version__}
                    found = [version | result for result in worker.measure(row, root)]
            except Exception as error:
                traceback.print_exc()
                found = [{"error": f"{type(error).__name__}: {error}"}]
            gc.collect()
            print(json.dumps(found), file=results)


if __name__ == "__main__":
    main()
