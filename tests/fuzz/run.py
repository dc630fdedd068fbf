"""Runs fuzz targets, from generated seeds. docs/testing.md describes them."""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import data_seeds
import media_seeds
import numpy as np
import pipeline_seeds

from container_files import damaged

SEEDS = data_seeds.SEEDS | media_seeds.SEEDS | pipeline_seeds.SEEDS
#: Each target's inputs in the short run, which take about a second.
RUNS = 1000
#: Their coverage depends on the timing of threads, so the short run cannot let it guide them.
THREADED = {"checkpoint", "records"}
#: Leaks are looked for once, at the end. Nothing else here depends on the clock.
OPTIONS = ["-reload=0", "-purge_allocator_interval=-1", "-detect_leaks=0"]


def write_inputs(folder, inputs):
    """Returns their names."""
    names = [f"seed-{number:04}" for number in range(len(inputs))]
    for name, data in zip(names, inputs, strict=True):
        Path(folder, name).write_bytes(data)
    return names


def fuzz(program, target, seeds, options, timeout):
    """Returns whether nothing was found. An input that fails is saved beside the program."""
    findings = f"-artifact_prefix={program.parent}/{target}-"
    with tempfile.TemporaryDirectory() as folder:
        # A folder of them would be read in the file system's order.
        listed = "-seed_inputs=" + ",".join(write_inputs(folder, seeds))
        result = subprocess.run(
            [program, f"--target={target}", *OPTIONS, findings, listed, *options],
            cwd=folder,
            env=os.environ | {"TMPDIR": folder},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=timeout,
            check=False,
        )
    done = re.search(r"#(\d+)\s+DONE\s+cov: (\d+)", result.stderr)
    if result.returncode == 0 and done:
        print(f"{target}: {done[1]} inputs reached {done[2]} edges", flush=True)
        return True
    print(f"{result.stderr[-8000:]}\n{target}: FAILED", flush=True)
    return False


def run_briefly(program, target, seeds):
    runs = RUNS
    if target in THREADED:
        rng = np.random.default_rng(1)
        seeds, runs = seeds + [damaged(seeds[i % len(seeds)], rng) for i in range(runs)], 0
    # The sanitizers compare addresses, which would get into the inputs and differ between runs.
    return fuzz(program, target, seeds, ["-seed=1", f"-runs={runs}", "-use_cmp=0"], 600)


def run_at_length(program, target, seeds, seconds):
    corpus = program.parent / "corpus" / target
    corpus.mkdir(parents=True, exist_ok=True)
    options = [f"-max_total_time={seconds}", "-timeout=60", corpus]
    return fuzz(program, target, seeds, options, seconds + 3600)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=lambda path: Path(path).resolve())
    parser.add_argument("targets", nargs="*", default=sorted(SEEDS))
    parser.add_argument("--seconds", type=int, help="for each; otherwise a short run that repeats")
    parser.add_argument("--jobs", type=int, default=1)
    given = parser.parse_intermixed_args()
    listing = subprocess.run([given.program], capture_output=True, text=True, timeout=600)
    if (names := listing.stdout.split()) != sorted(SEEDS):
        parser.error(f"expected seeds for each of {names}, got some for {sorted(SEEDS)}")
    if unknown := set(given.targets) - set(names):
        parser.error(f"expected targets among {', '.join(names)}, got {', '.join(unknown)}")
    seeds = {target: list(SEEDS[target]()) for target in given.targets}

    def run(target):
        if given.seconds is None:
            return run_briefly(given.program, target, seeds[target])
        return run_at_length(given.program, target, seeds[target], given.seconds)

    with ThreadPoolExecutor(given.jobs) as pool:
        return list(pool.map(run, given.targets)).count(False)


if __name__ == "__main__":
    sys.exit(main())
