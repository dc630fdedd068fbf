"""Where a pipeline's time and memory go."""

from __future__ import annotations

from dataclasses import dataclass

from . import _core
from .errors import ArgumentError

__all__ = ["OperatorStats", "PipelineStats", "memory_stats", "release_unused_memory"]


@dataclass(frozen=True)
class OperatorStats:
    """One operator's totals in `PipelineStats`."""

    name: str
    device: str
    #: Summed over threads. For a GPU operator, the time to plan and queue its work.
    host_seconds: float
    output_bytes: int
    #: Samples that a GPU operator left to the CPU.
    cpu_fallbacks: int


@dataclass(frozen=True)
class PipelineStats:
    """Totals over the batches that were handed out. Printing it gives a table."""

    batches: int
    samples: int
    skipped: int
    #: Time that the consumer spent waiting for a batch. Near zero, the pipeline is fast enough.
    consumer_wait_seconds: float
    #: Time that iterations, which overlap, spent waiting for their GPU work.
    gpu_wait_seconds: float
    operators: tuple[OperatorStats, ...]

    @property
    def cpu_fallbacks(self) -> int:
        """The samples that GPU operators left to the CPU."""
        return sum(operator.cpu_fallbacks for operator in self.operators)

    @classmethod
    def _of(cls, raw: _core.Stats) -> PipelineStats:
        operators = tuple(
            OperatorStats(
                op.name.lstrip("_"),
                "gpu" if op.on_gpu else "cpu",
                op.host_seconds,
                op.output_bytes,
                op.cpu_fallbacks,
            )
            for op in raw.operators
        )
        waits = raw.consumer_wait_seconds, raw.gpu_wait_seconds
        return cls(raw.batches, raw.samples, raw.skipped, *waits, operators)

    def __str__(self) -> str:
        samples, batches = max(self.samples, 1), max(self.batches, 1)
        lines = [
            f"{self.batches} batches, {self.samples} samples, {self.skipped} skipped, "
            f"{self.cpu_fallbacks} left to the CPU",
            f"waits for a batch: consumer {1e3 * self.consumer_wait_seconds / batches:.2f} ms, "
            f"GPU {1e3 * self.gpu_wait_seconds / batches:.2f} ms",
            f"{'for a sample':<40}{'device':>7}{'host µs':>10}{'bytes':>12}",
        ]
        lines += (
            f"{op.name:<40}{op.device:>7}{1e6 * op.host_seconds / samples:>10.1f}"
            f"{op.output_bytes // samples:>12}"
            for op in self.operators
        )
        return "\n".join(lines)


def memory_stats(kind: str = "host", device_id: int = 0) -> dict[str, int]:
    """The state of the "host", "pinned" or "gpu" memory pool, which all pipelines share."""
    kinds = ("host", "pinned", "gpu")
    if kind not in kinds:
        raise ArgumentError(f"expected `kind` to be one of {kinds}, got {kind!r}")
    return _core.memory_stats(kinds.index(kind), device_id)


def release_unused_memory() -> None:
    """Gives the memory that the pools keep for reuse back to the system."""
    _core.release_unused_memory()
