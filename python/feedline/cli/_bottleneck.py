"""Says in words what limits a pipeline that ran with nothing else to wait for."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

from ..stats import PipelineStats

_PYTHON_OPERATORS = ("python_function", "dl_tensor_python_function")


@dataclass(frozen=True)
class Measurement:
    stats: PipelineStats
    seconds: float
    #: What the whole process computed for, which leaves out all waiting.
    processor_seconds: float
    threads: int
    cores: int
    has_python_source: bool


def _limit(run: Measurement) -> str:
    stats = run.stats
    times: Counter[str] = Counter()
    for operator in stats.operators:
        times[operator.name] += operator.host_seconds  # type: ignore[assignment]
    total = max(sum(times.values()), 1e-9)
    name, most = times.most_common(1)[0]
    each = f"{1e6 * most / max(stats.samples, 1):,.1f} µs a sample"
    slowest = f"{name} takes {most / total:.0%} of the operators' time, {each}"
    busy = min(total / (run.seconds * run.threads), 1)
    in_caller = 1 - stats.consumer_wait_seconds / run.seconds

    if run.has_python_source and in_caller > 0.5 and busy < 0.5:
        return (
            f"The bottleneck is the Python source: getting its data takes {in_caller:.0%} of the "
            "time. Use parallel=True and more py_num_workers, or let it give encoded bytes and "
            "leave the work to operators."
        )
    if name in _PYTHON_OPERATORS and most > run.seconds / 2:
        return (
            f"The bottleneck is Python: {slowest}, and only one call runs at a time. Replace it "
            "with built-in operators, or move it into a parallel source."
        )
    if name.startswith(("readers.", "io.")) and most > total / 2:
        if run.processor_seconds < total / 2:
            return (
                f"The bottleneck is storage: {slowest}, mostly waiting. Use a local disk, or a few "
                "large containers in place of many small files."
            )
        if busy >= 0.5:
            return f"The bottleneck is reading: {slowest}. More threads or smaller files help."
    if stats.gpu_wait_seconds > run.seconds / 2 and busy < 0.7:
        return (
            f"The bottleneck is the GPU: the threads are busy only {busy:.0%} of the time. Check "
            "in pipe.explain() that decoding, resizing and normalizing are fused."
        )
    if busy < 0.5:
        return (
            f"The bottleneck is handing batches over: the threads are busy only {busy:.0%} of the "
            "time. A larger batch_size or prefetch_queue_depth gives them more to do."
        )
    if run.threads < run.cores:
        advice = f"Raise num_threads: there are {run.cores} cores."
    elif any(operator.device == "gpu" for operator in stats.operators):
        advice = "More cores help, or more operators on the GPU."
    else:
        advice = 'More cores help, or a GPU: give the decoder device="auto".'
    return (
        f"The bottleneck is the CPU: the threads are busy {busy:.0%} of the time, and "
        f"{slowest}. {advice}"
    )


def diagnose(run: Measurement) -> list[str]:
    """The bottleneck, and then whatever else deserves a look."""
    stats, findings = run.stats, [_limit(run)]
    samples = max(stats.samples + stats.skipped, 1)
    if stats.cpu_fallbacks > samples / 100:
        findings.append(
            f"The GPU left {stats.cpu_fallbacks / samples:.0%} of the samples to the CPU. It "
            "decodes baseline JPEG files itself, and the videos that NVDEC takes."
        )
    if stats.skipped:
        findings.append(
            f"{stats.skipped / samples:.1%} of the samples failed and were skipped. "
            "`feedline check` lists bad files."
        )
    return findings
