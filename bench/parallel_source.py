#!/usr/bin/env python3
"""Measures `external_source(parallel=True)` with a callback that costs next to nothing."""

import argparse
import importlib
import time
from typing import Any

import numpy as np

from measure import children_cpu_seconds

BATCH_SIZE = 128
CASES = {"64 B": ((64,), 300), "224x224x3": ((224, 224, 3), 60)}


def cpu_seconds() -> float:
    return time.process_time() + children_cpu_seconds()


def measure(library: Any, workers: int, shape: tuple[int, ...], steps: int) -> str:
    sample = np.ones(shape, np.uint8)

    def graph() -> Any:
        nodes = library.fn.external_source(
            lambda info: (sample, np.array([info.idx_in_epoch])),
            num_outputs=2,
            batch=False,
            parallel=True,
            prefetch_queue_depth=2,
        )
        return tuple(nodes)

    options = {"num_threads": 2, "device_id": None, "py_num_workers": workers}
    pipe = library.pipeline_def(graph, batch_size=BATCH_SIZE, **options)()
    for _ in range(15):
        pipe.run()
    cpu, start = cpu_seconds(), time.perf_counter()
    for _ in range(steps):
        pipe.run()
    wall, count = time.perf_counter() - start, steps * BATCH_SIZE
    return (
        f"{count / wall:9.0f} samples/s {(cpu_seconds() - cpu) / count * 1e6:7.1f} us of CPU each"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--library", choices=["feedline", "nvidia.dali"], default="feedline")
    parser.add_argument("--workers", type=int, default=2, help="worker processes (2)")
    args = parser.parse_args()
    library = importlib.import_module(args.library)
    for name, case in CASES.items():
        print(f"{name:10}", measure(library, args.workers, *case))


if __name__ == "__main__":
    main()
