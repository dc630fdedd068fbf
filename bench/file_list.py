#!/usr/bin/env python3
"""Measures the time and memory that it takes to open a long list of files."""

from __future__ import annotations

import argparse
import re
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from feedline import fn, pipeline_def


def resident_bytes(field: str) -> int:
    match = re.search(rf"{field}:\s+(\d+) kB", Path("/proc/self/status").read_text())
    assert match, field
    return int(match[1]) * 1024


def entries(count: int) -> Iterator[tuple[str, int]]:
    """Names like ImageNet-21k's, in 21,841 classes."""
    per_class = -(-count // 21841)
    for number in range(count):
        label, member = divmod(number, per_class)
        yield f"n{label:08}/n{label:08}_{member}.JPEG", label


def write_list(path: Path, count: int, form: str) -> int:
    """Returns the bytes of all names."""
    delimiter, name_bytes = "," if form == "csv" else " ", 0
    with path.open("w") as file:
        file.write("path,label\n" * (form == "csv"))
        for name, label in entries(count):
            file.write(f"{name}{delimiter}{label}\n")
            name_bytes += len(name)
    return name_bytes


def measure(arguments: dict[str, Any], count: int, name_bytes: int) -> str:
    before = resident_bytes("VmRSS")
    start, cpu_start = time.perf_counter(), time.process_time()
    pipe = pipeline_def(lambda: fn.readers.file(**arguments, name="R"), batch_size=1)()
    pipe.build()
    seconds, cpu_seconds = time.perf_counter() - start, time.process_time() - cpu_start
    assert pipe.epoch_size("R") == count
    kept, peak = ((resident_bytes(f) - before - name_bytes) / count for f in ("VmRSS", "VmHWM"))
    return (
        f"{count:,} entries: {seconds:.2f} s ({cpu_seconds:.2f} s of CPU); beyond names of "
        f"{name_bytes / count:.1f} bytes, {kept:.1f} bytes an entry stay, {peak:.1f} at the peak"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=14_000_000)
    parser.add_argument("--form", choices=["plain", "csv", "python"], default="plain")
    options = parser.parse_args()
    if options.form == "python":
        files = [name for name, _ in entries(options.entries)]
        print(measure({"files": files}, options.entries, sum(map(len, files))))
        return
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "list.txt"
        name_bytes = write_list(path, options.entries, options.form)
        print(measure({"file_list": path}, options.entries, name_bytes))


if __name__ == "__main__":
    main()
