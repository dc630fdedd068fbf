"""`feedline check`."""

from __future__ import annotations

import argparse
import os
import re
import sys
import tarfile
import time
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator

from .._text import printable
from ..errors import ArgumentError, DataError
from ._files import SUFFIXES, find_files, tar_members
from ._progress import Progress, counted
from ._target import positive
from ._verdicts import Checker, Member, Verdicts

SUMMARY = "find the images, sounds and videos that cannot be decoded"
DETAILS = """\
Decodes the files at any depth, and those in tars, and prints a line for each bad one.
Hidden files and folders are left out, as they are by the readers.

The exit status is 0 if all are good, 1 if some are bad, and 2 if nothing was checked."""

_TAR_DAMAGE = (DataError, EOFError, OSError, ValueError, tarfile.TarError, zlib.error)


class _Report:
    def __init__(self, loose: int, tars: int, progress: Progress, names_only: bool) -> None:
        self.checked: Counter[str] = Counter()
        self.bad = self.tars_read = 0
        self._loose, self._tars = loose, tars
        self._progress, self._names_only = progress, names_only
        self._start = time.perf_counter()

    @property
    def rate(self) -> str:
        noun = next(iter(self.checked)) if len(self.checked) == 1 else "file"
        return f"{self.checked.total() / (time.perf_counter() - self._start):,.0f} {noun}s/s"

    def add_bad(self, name: str, reason: str) -> None:
        self.bad += 1
        self._progress.clear()
        if self._names_only:
            sys.stdout.buffer.write(os.fsencode(name) + b"\0")
        else:
            reason = re.split(r"\n  (?:sample|written at): ", reason)[0]
            print(printable(f"{name}: " + re.sub(r"^\[[\w.]+\] ", "", reason)))
        sys.stdout.flush()

    def follow(self, kind: str, verdicts: Iterable[Verdicts]) -> None:
        for count, bad in verdicts:
            self.checked[kind] += count
            for name, reason in bad:
                self.add_bad(name, reason)
            total = self.checked.total()
            share = total / self._loose if total <= self._loose else self.tars_read / self._tars
            self._progress.show(share, f"{total:,} checked, {self.bad:,} bad, {self.rate}")

    def summary(self, others: int) -> str:
        parts = [counted(count, kind) for kind, count in self.checked.items()]
        parts += [counted(self._tars, "tar")] * bool(self._tars)
        *first, last = parts or ["0 files"]
        checked = f"{', '.join(first)} and {last}" if first else last
        verdict = f"{self.bad:,} bad" if self.bad else "all good"
        left_out = f" Left out {counted(others, 'other file')}." * bool(others)
        return f"Checked {checked} at {self.rate}: {verdict}.{left_out}"


def _check_tars(paths: list[str], checkers: list[Checker], other: str, report: _Report) -> None:
    """A pass for each kind. The first finds any damage, and which tars the later ones need."""
    kinds_in: dict[str, set[str]] = {}

    def members(wanted: str) -> Iterator[Member]:
        for path in paths:
            is_first = path not in kinds_in
            if wanted not in (kinds := kinds_in.setdefault(path, {wanted})):
                continue
            try:
                for name, kind, read in tar_members(path, other):
                    kinds.add(kind)
                    if kind == wanted:
                        yield f"{path}:{name}", read()
            except _TAR_DAMAGE as error:
                if is_first:
                    report.add_bad(path, f"cannot read the tar to its end: {error}")
            report.tars_read += is_first

    for checker in checkers:
        report.follow(checker.kind, checker.check_members(members(checker.kind)))


def main(parser: argparse.ArgumentParser, arguments: list[str]) -> int:
    add = parser.add_argument
    add("paths", nargs="+", metavar="FOLDER", help="a folder, a file or a tar")
    add("--only", choices=SUFFIXES, help="leave out the other kinds")
    add("--all", action="store_true", help="take unknown suffixes for images, or the --only kind")
    add("-0", "--null", action="store_true", help="print only the names, for `xargs -0`")
    add("--device", choices=["auto", "cpu", "gpu"], default="auto", help="where to decode images")
    add("--threads", type=positive, metavar="N", help="by default, one for each core")
    options = parser.parse_intermixed_args(arguments)

    kinds = [options.only] if options.only else list(SUFFIXES)
    found = find_files(options.paths, kinds, options.all)
    checkers = [Checker(kind, options.device, options.threads) for kind in kinds]
    with Progress() as progress:
        report = _Report(
            sum(map(len, found.files.values())), len(found.tars), progress, options.null
        )
        for name, reason in found.unreadable:
            report.add_bad(name, reason)
        for checker in checkers:
            if paths := found.files[checker.kind]:
                report.follow(checker.kind, checker.check_files(paths))
        if found.tars:
            _check_tars(found.tars, checkers, kinds[0] if options.all else "", report)
    if not report.checked and not report.bad:
        hint = "; --all tries the files with other suffixes" * bool(found.others or found.tars)
        wanted = f"{options.only}s" if options.only else "images, sounds or videos"
        raise ArgumentError(f"expected {wanted} in {', '.join(options.paths)}, got none{hint}")
    print(report.summary(found.others), file=sys.stderr)
    return 1 if report.bad else 0
