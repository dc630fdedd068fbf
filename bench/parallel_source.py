"""Measures `external_source(parallel=True)` with a callback that costs next to nothing.

python bench/parallel_source.py [feedline | nvidia.dali] [WORKERS]
"""

import importlib
import os
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np

BATCH_SIZE = 128
CASES = {"64 B": ((64,), 300), "224x224x3": ((224, 224, 3), 60)}


def cpu_seconds() -> float:
    """Of this process and its living children."""
    ticks = 0
    for path in Path("/proc").glob("[0-9]*/stat"):
        try:
            fields = path.read_text().rpartition(")")[2].split()
        except OSError:
            continue
        if int(fields[1]) == os.getpid():
            ticks += int(fields[11]) + int(fields[12])
    return time.process_time() + ticks / os.sysconf("SC_CLK_TCK")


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


if __name__ == "__main__":
    module = importlib.import_module(sys.argv[1] if len(sys.argv) > 1 else "feedline")
    for name, case in CASES.items():
        print(f"{name:10}", measure(module, int(sys.argv[2]) if len(sys.argv) > 2 else 2, *case))
