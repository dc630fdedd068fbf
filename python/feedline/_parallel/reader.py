"""Reads a source through the workers, which are kept some batches ahead."""

from __future__ import annotations

import itertools
from collections import deque
from typing import TYPE_CHECKING, Any, NamedTuple

from .._sources import BatchInfo, SampleInfo, Samples, Source, SourceReader
from ..errors import WorkerError
from .worker import Task

if TYPE_CHECKING:
    from .pool import Worker, WorkerPool


class Done(NamedTuple):
    """A worker's `Reply`, as arrays and exceptions."""

    outputs: list[Any]
    failures: dict[int, Exception]
    position: int


class _Order(NamedTuple):
    """One batch that was asked for."""

    info: Any
    parts: list[tuple[Worker, int]]


def _following(info: Any, batch_size: int) -> Any:
    if isinstance(info, SampleInfo):
        return SampleInfo(info.idx_in_epoch + batch_size, 0, info.iteration + 1, info.epoch_idx)
    if isinstance(info, BatchInfo):
        return BatchInfo(info.iteration + 1, info.epoch_idx)
    return None if info is None else info + 1


class ParallelReader(SourceReader):
    def __init__(self, source: Source, pool: WorkerPool, batch_size: int) -> None:
        super().__init__(source)
        self._pool, self._batch_size = pool, batch_size
        self._index = pool.sources.index(source)
        workers = [self._index % pool.count] if source.is_iterable else range(pool.count)
        self._turns = itertools.cycle(workers)
        parts = 1 if source.is_batch else min(len(workers), batch_size)
        self._cuts = [batch_size * part // parts for part in range(parts + 1)]
        self._depth = max(source.queue_depth, len(workers) // parts)
        self._orders: deque[_Order] = deque()
        self._seek: int | None = None
        self._mishaps = pool.mishaps

    def _start_at(self, position: int) -> None:
        self._cancel()
        self._seek = self.position = position

    def read(self, info: Any) -> Any:
        source = self.source
        (done,) = self._collect(None if source.is_iterable else info)
        self.position = done.position
        if not done.failures:
            return done.outputs if source.num_outputs else done.outputs[0]
        if isinstance(done.failures[0], StopIteration) and source.cycle == "raise":
            self.rewind()
        raise done.failures[0]

    def read_samples(self, first: SampleInfo) -> Samples:
        """A full batch, unless the source ends."""
        samples = Samples([[] for _ in range(self.source.num_outputs or 1)], {})
        for begin, done in zip(self._cuts, self._collect(first), strict=False):
            for column, part in zip(samples.columns, done.outputs, strict=True):
                column += part
            for index, error in done.failures.items():
                if isinstance(error, StopIteration):
                    return samples
                samples.failures[begin + index] = error
        return samples

    def rewind(self) -> None:
        super().rewind()
        if not self.source.is_iterable:  # An iteration's number may mean another batch now.
            self._cancel()

    def _collect(self, info: Any) -> list[Done]:
        self._pool.claim()
        if self._mishaps != self._pool.mishaps:
            self._mishaps = self._pool.mishaps
            self._cancel()
            if self.source.is_iterable:
                self._seek = self.position
        try:
            return self._exchange(info)
        except WorkerError:
            raise
        except BaseException:
            self._pool.note_interruption()
            raise

    def _exchange(self, info: Any) -> list[Done]:
        orders = self._orders
        if orders and orders[0].info != info:
            self._cancel()
        while len(orders) <= self._depth:
            self._order(_following(orders[-1].info, self._batch_size) if orders else info)
        replies = [worker.wait(serial) for worker, serial in orders[0].parts]
        self._drop_order()
        return replies

    def _order(self, info: Any) -> None:
        tasks = [Task(self._index, info, seek=self._seek)]
        self._seek = None
        if isinstance(info, SampleInfo):
            first, rest = info.idx_in_epoch, (info.iteration, info.epoch_idx)
            tasks = [
                Task(self._index, SampleInfo(first + begin, begin, *rest), end - begin)
                for begin, end in itertools.pairwise(self._cuts)
            ]
        workers = self._pool.workers
        parts = [(worker := workers[next(self._turns)], worker.submit(task)) for task in tasks]
        self._orders.append(_Order(info, parts))

    def _drop_order(self) -> None:
        for worker, serial in self._orders.popleft().parts:
            worker.forget(serial)

    def _cancel(self) -> None:
        while self._orders:
            self._drop_order()
