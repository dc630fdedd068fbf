"""A progress bar, for terminals only."""

from __future__ import annotations

import shutil
import sys
import time

_WIDTH = 24
_SECONDS_BETWEEN = 0.1


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


class Progress:
    def __init__(self) -> None:
        self._is_on, self._due = sys.stderr.isatty(), 0.0

    def show(self, share: float, text: str) -> None:
        if not self._is_on or time.monotonic() < self._due:
            return
        self._due = time.monotonic() + _SECONDS_BETWEEN
        share = min(share, 1)
        line = f"[{'#' * int(share * _WIDTH):<{_WIDTH}}] {share:4.0%}  {text}"
        # A line that wraps cannot be written over.
        self._write(line[: shutil.get_terminal_size().columns - 1])

    def clear(self) -> None:
        if self._is_on:
            self._write("")

    def _write(self, line: str) -> None:
        print(f"\r\x1b[K{line}", end="", file=sys.stderr, flush=True)

    def __enter__(self) -> Progress:
        return self

    def __exit__(self, *exception: object) -> None:
        self.clear()
