"""The GPU memory of the reference workload, by feedline's count and by the driver's."""

from __future__ import annotations

import ctypes
from dataclasses import replace

import feedline
from measure import Result, summary
from rows import Row
from workloads import image_pipeline

IMAGES = 1_000_000
READINGS = 10


class _Driver:
    """Makes the CUDA context at once, so that later readings can leave it out."""

    def __init__(self) -> None:
        self._library = ctypes.CDLL("libcuda.so.1")
        device, context = ctypes.c_int(), ctypes.c_void_p()
        self._call("cuInit", 0)
        self._call("cuDeviceGet", ctypes.byref(device), 0)
        self._call("cuDevicePrimaryCtxRetain", ctypes.byref(context), device)
        self._call("cuCtxSetCurrent", context)

    def bytes_in_use(self) -> int:
        """By all processes."""
        free, total = ctypes.c_size_t(), ctypes.c_size_t()
        self._call("cuMemGetInfo_v2", ctypes.byref(free), ctypes.byref(total))
        return total.value - free.value

    def _call(self, name: str, *arguments: object) -> None:
        if status := getattr(self._library, name)(*arguments):
            raise RuntimeError(f"{name} failed with CUDA error {status}")


def measure_memory(row: Row, root: str) -> Result:
    """Needs a process in which the GPU has not been used yet."""
    driver = _Driver()
    context = driver.bytes_in_use()
    pipe = image_pipeline(feedline, replace(row, workload="train"), root)
    by_pool, by_driver = [], []
    for _ in range(READINGS):
        for _ in range(0, IMAGES // READINGS, row.batch):
            pipe.run()
        by_pool.append(round(feedline.memory_stats("gpu")["bytes_reserved"] / 1e6))
        by_driver.append(round((driver.bytes_in_use() - context) / 1e6))
    return summary([feedline.memory_stats("gpu")["peak_bytes_reserved"] / 1e6], "MB") | {
        "pool_mb": by_pool,
        "driver_mb": by_driver,
        "cpu_fallbacks": pipe.stats().cpu_fallbacks,
    }
