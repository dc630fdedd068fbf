"""What a Python function in a pipeline can ask about its call."""

from __future__ import annotations

import threading

from .errors import ArgumentError

__all__ = ["Stream", "current_dali_stream"]


class Stream(int):
    """The address of a CUDA stream."""

    @property
    def ptr(self) -> int:
        """The address as a plain integer, as in CuPy's streams."""
        return int(self)

    def __cuda_stream__(self) -> tuple[int, int]:
        return 0, int(self)


class _Running(threading.local):
    stream: int | None = None


_running = _Running()


def current_dali_stream() -> Stream:
    """The stream that will read the results of the function that is running on the GPU."""
    if _running.stream is None:
        raise ArgumentError('expected to be called inside a Python function with device="gpu"')
    return Stream(_running.stream)
