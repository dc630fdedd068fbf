"""Runs seeded trials in a child process, so that a crash or a hang can name its trial.

A module of trials has `run_job(job, seed, device, trials)`, and works in an empty folder.
FEEDLINE_TEST_SEEDS, such as "7" or "100-199", chooses the seeds; each takes as long as the default.
"""

import collections
import contextlib
import ctypes
import importlib
import json
import os
import resource
import signal
import subprocess
import sys
import tempfile
import traceback
from pathlib import Path

import numpy as np

from feedline import _core
from feedline.errors import ArgumentError, DataError, OutOfMemoryError

SPARE_BYTES = {"cpu": 1536 << 20, "gpu": 8 << 30}
CPU_SECONDS, WALL_SECONDS = 10, 120  # For one trial.
LARGEST_SAMPLE, LARGEST_COMPARED = 1 << 25, 1 << 22
M_PERTURB = -6


def chosen_seeds():
    first, _, last = os.environ.get("FEEDLINE_TEST_SEEDS", "0").partition("-")
    return range(int(first), int(last or first) + 1)


def is_clear(error):
    """Whether an error is feedline's, and was raised on purpose."""
    if isinstance(error, OutOfMemoryError):
        return "bytes" in str(error)  # Or some table grew until nothing was left.
    return isinstance(error, (ArgumentError, DataError))


def dirty_memory(byte):
    """Makes new memory hold this byte, so that two runs differ in whatever they leave unwritten."""
    _core.release_unused_memory()
    ctypes.CDLL(None).mallopt(M_PERTURB, byte)


def contents(batch):
    """A batch in a form that `==` compares. All NaNs count as one."""
    shapes = [tuple(shape) for shape in batch.shape()]
    described = {"dtype": batch.dtype, "layout": batch.layout(), "shapes": shapes}
    if sum(np.prod(shape) for shape in shapes) > LARGEST_COMPARED:
        return described
    arrays = [np.array(sample) for sample in batch.as_cpu()]
    arrays = [np.where(np.isnan(a), np.nan, a) if a.dtype.kind == "f" else a for a in arrays]
    return described | {"bytes": [array.tobytes() for array in arrays]}


def assert_same_contents(first, second):
    assert len(first) == len(second)
    for index, (a, b) in enumerate(zip(first, second, strict=True)):
        for key in a:
            shown = "" if key == "bytes" else f": {a[key]} and {b[key]}"
            assert a[key] == b[key], f"two runs differ in the {key} of result {index}{shown}"


@contextlib.contextmanager
def capped_memory(device):
    # CUDA reserves far more addresses than it uses, so there only writable memory is capped.
    limit, field = (resource.RLIMIT_AS, 0) if device == "cpu" else (resource.RLIMIT_DATA, 5)
    used = int(Path("/proc/self/statm").read_text().split()[field]) * resource.getpagesize()
    soft, hard = resource.getrlimit(limit)
    if soft == resource.RLIM_INFINITY and "asan" not in os.environ.get("LD_PRELOAD", ""):
        resource.setrlimit(limit, (used + SPARE_BYTES[device], hard))
    try:
        yield
    finally:
        resource.setrlimit(limit, (soft, hard))


class Trials:
    """The child's side: it logs each trial before running it."""

    def __init__(self, device):
        self.device = device

    def write(self, kind, value):
        print(json.dumps([kind, value]), flush=True)

    def count(self, name):
        self.write("count", name)

    @contextlib.contextmanager
    def trial(self, description):
        self.write("trial", description)
        signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
        signal.alarm(WALL_SECONDS)
        try:
            with capped_memory(self.device):
                yield
        except Exception:
            self.write("fault", traceback.format_exc(-2))
        signal.setitimer(signal.ITIMER_PROF, 0)


def run_jobs(module, device, *jobs):
    run_job = importlib.import_module(module).run_job
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    trials = Trials(device)
    for job in jobs:
        trials.write("job", job)
        name, seed = job.rsplit(":", 1)
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            run_job(name, int(seed), device, trials)
            os.chdir("..")


def describe_end(child):
    causes = {-signal.SIGPROF: "took too long", -signal.SIGALRM: "hung"}
    cause = causes.get(child.returncode, f"ended with status {child.returncode}")
    return f"The process {cause}.\n{child.stderr[-3000:]}"


def run_isolated(module, names, seed, device, folder):
    """Fails with every trial that went wrong. Returns how often each name was counted."""
    jobs = [f"{name}:{seed}" for name in names]
    counts, faults = collections.Counter(), []
    command = [sys.executable, __file__, module, device]
    environment = os.environ | {
        "TMPDIR": str(folder),
        "XDG_CACHE_HOME": str(folder),
        "FEEDLINE_MAX_SAMPLE_BYTES": str(LARGEST_SAMPLE),
        # Arenas, threads and Arrow's own pool all take address space.
        "MALLOC_ARENA_MAX": "1",
        "OMP_NUM_THREADS": "1",
        "ARROW_DEFAULT_MEMORY_POOL": "system",
    }
    while jobs:
        child = subprocess.run(
            [*command, *jobs],
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=550,
        )
        events = [json.loads(line) for line in child.stdout.splitlines()]
        assert events, describe_end(child)
        if child.returncode != 0:
            events.append(["fault", describe_end(child)])
        for kind, value in events:
            if kind == "job":
                job, trial = value, ""
            elif kind == "trial":
                trial = value
            elif kind == "count":
                counts[value] += 1
            else:
                faults.append(f"{trial}\n{value}\nTo repeat: {' '.join(command)} {job}")
        jobs = jobs[jobs.index(job) + 1 :]
    if faults:
        raise AssertionError(f"{len(faults)} trials failed\n\n" + "\n\n".join(faults[:20]))
    return counts


if __name__ == "__main__":
    run_jobs(*sys.argv[1:])
