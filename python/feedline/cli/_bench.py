"""`feedline bench`."""

from __future__ import annotations

import argparse
import dataclasses
import math
import textwrap
import time
from typing import Any

from .. import _core, fn
from .._pipeline import Pipeline
from ..errors import ArgumentError
from ..stats import PipelineStats
from . import _target
from ._bottleneck import Measurement, diagnose
from ._progress import Progress

SUMMARY = "measure a pipeline's throughput, and name its bottleneck"
DETAILS = f"""\
{_target.DETAILS.format("as ImageNet's training input")}

  feedline bench train.py:training_input root=data/train num_threads=8"""


def _training_input(files: Any) -> Any:
    images = fn.random_resized_crop(fn.decoders.image(files, device="auto"), size=224)
    return fn.crop_mirror_normalize(images, mean=114, std=58, mirror=fn.random.coin_flip())


def _step(pipe: Pipeline) -> None:
    for _ in range(2):
        try:
            pipe.run()
            return
        except StopIteration:
            pipe.reset()
    raise ArgumentError(
        "expected a source that lasts, but it ended; give it `cycle`, or lower --seconds"
    )


def _run_for(pipe: Pipeline, seconds: float, batches: int, title: str) -> float:
    """Runs for at least that long and that often, and returns how long it took."""
    start, count = time.perf_counter(), 0
    with Progress() as progress:
        while (elapsed := time.perf_counter() - start) < seconds or count < batches:
            progress.show(min(elapsed / seconds, count / batches), title)
            _step(pipe)
            count += 1
    return elapsed


def _since(now: Any, before: Any) -> Any:
    """The difference of two sets of totals."""
    numbers = {
        k: v - getattr(before, k) for k, v in vars(now).items() if isinstance(v, (int, float))
    }
    if isinstance(now, PipelineStats):
        numbers["operators"] = tuple(map(_since, now.operators, before.operators))
    return dataclasses.replace(now, **numbers)


def _measure(pipe: Pipeline, seconds: float) -> Measurement:
    _run_for(pipe, min(seconds / 4, 1), pipe._engine_options.prefetch_depth + 1, "warming up")
    before, processor = pipe.stats(), time.process_time()
    elapsed = _run_for(pipe, seconds, 1, "measuring")
    return Measurement(
        stats=_since(pipe.stats(), before),
        seconds=elapsed,
        processor_seconds=time.process_time() - processor,
        threads=pipe.num_threads,
        cores=_core.usable_cores(),
        has_python_source=pipe._feeder is not None,
    )


def main(parser: argparse.ArgumentParser, arguments: list[str]) -> int:
    _target.add_arguments(parser)
    parser.add_argument("--seconds", type=float, default=5, help="how long to measure (5)")
    options = parser.parse_intermixed_args(arguments)
    if not 0 < options.seconds < math.inf:
        parser.error(f"expected --seconds above 0, got {options.seconds}")

    with _target.users_errors():
        pipe = _target.load(options, _training_input)
        measured = _measure(pipe, options.seconds)
    stats, seconds = measured.stats, measured.seconds
    print(
        f"{stats.samples / seconds:,.0f} samples/s: a batch of {pipe.batch_size} every "
        f"{1e3 * seconds / max(stats.batches, 1):,.2f} ms, with num_threads={pipe.num_threads}\n"
    )
    for finding in diagnose(measured):
        print(textwrap.fill(finding, 80, break_on_hyphens=False), end="\n\n")
    print(stats)
    return 0
