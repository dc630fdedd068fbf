#!/usr/bin/env python3
"""Measures feedline on your photos, beside DALI and PyTorch's DataLoader where installed.

Prints each result as it comes, then a table of medians and ranges, and saves all of it as JSON,
which chart.py can draw. The data sets, about 3 GB, are made in the temporary folder (TMPDIR).
"""

from __future__ import annotations

import argparse
import dataclasses
import importlib.util
import json
import os
import platform
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import feedline
import report
from data_sets import DataSets, find_photos
from measure import Result
from rows import GROUPS, PEERS, Row, all_rows


def parse_arguments() -> argparse.Namespace:
    def names(text: str) -> list[str]:
        return [name for name in text.split(",") if name not in ("", "none")]

    def positive(text: str) -> int:
        if (value := int(text)) < 1:
            raise argparse.ArgumentTypeError(f"expected 1 or more, got {value}")
        return value

    rows = ", ".join(row.name for row in all_rows("gpu", 256, 16))
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("photos", type=Path, help="a folder with JPEG files, at any depth")
    add("--only", type=names, help=f"with commas: groups ({', '.join(GROUPS)}) or rows ({rows})")
    add("--peers", type=names, help="with commas: dali, torch, or none (default: those installed)")
    add("--dali-python", help="an interpreter that has DALI, if this one does not")
    add("--seconds", type=float, default=3, help="the least time for one measurement (3)")
    add("--repeats", type=positive, default=5, help="measurements for each result (5)")
    add("--threads", type=positive, default=min(16, len(os.sched_getaffinity(0))))
    add("--batch", type=positive, default=256)
    add("--files", type=positive, default=12800, help="the size of the reference set (12800)")
    add("--timeout", type=float, default=300, help="seconds after which a row counts as failed")
    add("--json", type=Path, default=Path("benchmarks.json"), help="where to save the results")
    return parser.parse_args()


def is_installed(module: str) -> bool:
    try:
        return importlib.util.find_spec(module) is not None
    except ModuleNotFoundError:
        return False


def has_torchvision() -> bool:
    """In a build that can use the GPU, if there is one. Importing torch would take seconds."""
    torch = importlib.util.find_spec("torch")
    if torch is None or not is_installed("torchvision"):
        return False
    version = Path(str(torch.origin)).with_name("version.py").read_text()
    return not (feedline.gpu_count() and re.search(r"^cuda\b.*= None", version, re.MULTILINE))


def choose_peers(args: argparse.Namespace) -> list[str]:
    present = {
        "dali": bool(args.dali_python) or is_installed("nvidia.dali"),
        "torch": has_torchvision(),
    }
    installed = [peer for peer in PEERS if present[peer]]
    if missing := set(args.peers or []) - set(installed):
        sys.exit(f"expected peers that are installed {installed}, got {sorted(missing)}")
    return installed if args.peers is None else list(args.peers)


def choose_rows(args: argparse.Namespace) -> list[Row]:
    rows = all_rows("gpu" if feedline.gpu_count() else "cpu", args.batch, args.threads)
    if not has_torchvision():
        rows = [row for row in rows if row.group != "models"]
    if args.only is None:
        return rows
    known = sorted({name for row in rows for name in (row.name, row.group)})
    if unknown := set(args.only) - set(known):
        sys.exit(f"expected rows or groups that this machine allows {known}, got {sorted(unknown)}")
    return [row for row in rows if row.name in args.only or row.group in args.only]


def describe_machine() -> dict[str, object]:
    cpu = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    gpu = None
    if feedline.gpu_count():
        query = ["nvidia-smi", "--query-gpu=name", "--format=csv,noheader"]
        try:
            gpu = subprocess.check_output(query, text=True).partition("\n")[0]
        except (OSError, subprocess.CalledProcessError):
            gpu = "unnamed GPU"
    cores = len(os.sched_getaffinity(0))
    return {"cpu": cpu[1] if cpu else platform.machine(), "cores": cores, "gpu": gpu}


def measure(
    args: argparse.Namespace, library: str, rows: list[Row], roots: dict[str | None, str]
) -> Iterator[Result]:
    """Runs the rows in one process. If it dies, that row has failed and another takes the rest."""
    # -E keeps this interpreter's PYTHONPATH from the other one.
    python = (
        [args.dali_python, "-E"] if library == "dali" and args.dali_python else [sys.executable]
    )
    pending = list(rows)

    def finish_row(results: list[Result]) -> list[Result]:
        row = pending.pop(0)
        about = {"row": row.name, "title": row.title, "library": library, "device": row.device}
        return [about | {"batch": row.batch, "threads": row.threads} | r for r in results]

    while pending:
        read_end, write_end = os.pipe()
        job = {key: vars(args)[key] for key in ("seconds", "repeats", "timeout")}
        job |= {"library": library, "fd": write_end}
        job["rows"] = [(dataclasses.asdict(row), roots[row.data]) for row in pending]
        command = [*python, str(Path(__file__).with_name("worker.py")), json.dumps(job)]
        with open(read_end) as lines:
            try:
                worker = subprocess.Popen(command, pass_fds=[write_end])
            except OSError as error:
                yield from finish_row([{"error": str(error)}])
                continue
            finally:
                os.close(write_end)
            with worker:
                for line in lines:
                    yield from finish_row(json.loads(line))
        if pending:
            yield from finish_row([{"error": f"its process ended with {worker.returncode}"}])


def main() -> int:
    args = parse_arguments()
    rows, peers, photos = choose_rows(args), choose_peers(args), find_photos(args.photos)
    results: list[Result] = []
    settings = {key: vars(args)[key] for key in ("seconds", "repeats", "files")}
    saved = {"machine": describe_machine(), "settings": settings, "results": results}
    print(f"{saved['machine']}, {len(photos)} photos", flush=True)
    start = time.perf_counter()

    with tempfile.TemporaryDirectory(prefix="feedline-bench-") as scratch:
        sets = DataSets(photos, Path(scratch), args.files, args.threads)
        roots = {row.data: str(sets.make(row.data)) if row.data else "" for row in rows}
        for group in GROUPS:
            for library in ("feedline", *peers):
                own = [r for r in rows if r.group == group and library in ("feedline", *r.peers)]
                for result in measure(args, library, own, roots):
                    results.append(result)
                    print(
                        f"{time.perf_counter() - start:4.0f} s  {report.line(result)}", flush=True
                    )
                    args.json.write_text(json.dumps(saved, indent=1) + "\n")

    print(f"\n{report.table(results)}\n\nSaved to {args.json}")
    return int(any("error" in result for result in results))


if __name__ == "__main__":
    sys.exit(main())
