"""`feedline check`."""

from __future__ import annotations

import argparse
import itertools
import os
import re
import sys
import tarfile
import time
import zlib
from collections import deque
from collections.abc import Iterator
from typing import Any

import numpy as np

from .. import fn
from .._pipeline import Pipeline
from .._text import printable
from ..errors import ArgumentError, DataError
from ..loader import Loader
from ._files import Found, find_files, tar_images
from ._progress import Progress, counted
from ._target import positive

SUMMARY = "find the image files that cannot be decoded"
DETAILS = """\
Decodes the images at any depth, and those in tars, and prints a line for each bad one.
Hidden files and folders are left out, as they are by the readers.

The exit status is 0 if all are good, 1 if some are bad, and 2 if nothing was checked."""

_BATCH_SIZE = 128
_BATCH_BYTES = 64 << 20


class _Checker(Pipeline):
    """Its outputs are the numbers of the good samples, and a pixel of each."""

    def __init__(self, options: argparse.Namespace) -> None:
        super().__init__(_BATCH_SIZE, options.threads, on_error="skip", max_failure_share=1)
        self._device = options.device

    def decode(self, numbers: Any, files: Any) -> None:
        # A file's verdict does not depend on the window, and a small one spares most of the work.
        images = fn.decoders.image(files, device=self._device)
        self.set_outputs(numbers, fn.crop(images, crop=(1, 1), crop_pos_x=1, crop_pos_y=1))

    def _note_skipped(self, skipped: list[tuple[str, str]]) -> None:
        self.reasons = [reason for _, reason in skipped]

    def verdicts(self, batches: deque[list[str]]) -> Iterator[tuple[int, list[tuple[str, str]]]]:
        """For each of the named batches, its size, and its bad files with the reasons."""
        self.reasons, first = [], 0
        for numbers, _ in Loader(self, "numpy"):
            names, good = batches.popleft(), set(np.ravel(numbers).tolist())
            bad = [name for number, name in enumerate(names, first) if number not in good]
            yield len(names), list(zip(bad, self.reasons, strict=True))
            self.reasons, first = [], first + len(names)


class _Report:
    def __init__(self, found: Found, progress: Progress, names_only: bool) -> None:
        self.images = self.bad = self.tars = 0
        self._found, self._progress, self._names_only = found, progress, names_only
        self._start = time.perf_counter()

    @property
    def rate(self) -> str:
        return f"{self.images / (time.perf_counter() - self._start):,.0f} images/s"

    def add_bad(self, name: str, reason: str) -> None:
        self.bad += 1
        self._progress.clear()
        if self._names_only:
            sys.stdout.buffer.write(os.fsencode(name) + b"\0")
        else:
            reason = re.split(r"\n  (?:sample|written at): ", reason)[0]
            print(printable(f"{name}: " + re.sub(r"^\[[\w.]+\] ", "", reason)))
        sys.stdout.flush()

    def follow(self, checker: _Checker, batches: deque[list[str]]) -> None:
        loose, tars = len(self._found.images), len(self._found.tars)
        for size, bad in checker.verdicts(batches):
            self.images += size
            for name, reason in bad:
                self.add_bad(name, reason)
            share = self.images / loose if self.images <= loose else self.tars / tars
            self._progress.show(share, f"{self.images:,} checked, {self.bad:,} bad, {self.rate}")


def _check_loose(paths: list[str], options: argparse.Namespace, report: _Report) -> None:
    with _Checker(options) as checker:
        files, numbers = fn.readers.file(files=paths)
        checker.decode(numbers, files)
    starts = range(0, len(paths), _BATCH_SIZE)
    report.follow(checker, deque(paths[start : start + _BATCH_SIZE] for start in starts))


def _check_tars(paths: list[str], options: argparse.Namespace, report: _Report) -> None:
    def members() -> Iterator[tuple[str, bytes]]:
        for path in paths:
            try:
                for name, data in tar_images(path, options.all):
                    yield f"{path}:{name}", data
            except (
                DataError,
                EOFError,
                OSError,
                ValueError,
                tarfile.TarError,
                zlib.error,
            ) as error:
                report.add_bad(path, f"cannot read the tar to its end: {error}")
            report.tars += 1

    def batches() -> Iterator[tuple[Any, Any]]:
        waiting, first = members(), 0
        while True:
            batch, size = [], 0
            for name, data in itertools.islice(waiting, _BATCH_SIZE):
                batch.append((name, np.frombuffer(data, np.uint8)))
                if (size := size + len(data)) > _BATCH_BYTES:
                    break
            if not batch:
                return
            names.append([name for name, _ in batch])
            yield np.arange(first, first := first + len(batch)), [data for _, data in batch]

    names: deque[list[str]] = deque()
    with _Checker(options) as checker:
        checker.decode(*fn.external_source(batches(), 2, no_copy=True))
    report.follow(checker, names)


def main(parser: argparse.ArgumentParser, arguments: list[str]) -> int:
    add = parser.add_argument
    add("paths", nargs="+", metavar="FOLDER", help="a folder, an image or a tar")
    add("--all", action="store_true", help="take every file for an image, whatever its suffix")
    add("-0", "--null", action="store_true", help="print only the names, for `xargs -0`")
    add("--device", choices=["auto", "cpu", "gpu"], default="auto", help="where to decode")
    add("--threads", type=positive, metavar="N", help="by default, one for each core")
    options = parser.parse_intermixed_args(arguments)

    found = find_files(options.paths, options.all)
    with Progress() as progress:
        report = _Report(found, progress, options.null)
        for name, reason in found.unreadable:
            report.add_bad(name, reason)
        if found.images:
            _check_loose(found.images, options, report)
        if found.tars:
            _check_tars(found.tars, options, report)
    if report.images + report.bad == 0:
        hint = "; --all tries the files with other suffixes" * bool(found.others or found.tars)
        raise ArgumentError(f"expected images in {', '.join(options.paths)}, got none{hint}")
    where = f" and {counted(len(found.tars), 'tar')}" * bool(found.tars)
    others = f" Left out {counted(found.others, 'other file')}." * bool(found.others)
    verdict = f"{report.bad:,} bad" if report.bad else "all good"
    checked = counted(report.images, "image") + where
    print(f"Checked {checked} at {report.rate}: {verdict}.{others}", file=sys.stderr)
    return 1 if report.bad else 0
