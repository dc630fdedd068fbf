"""Calls a pipeline's sources ahead of it, on the thread that runs it."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Mapping
from typing import Any

from . import _core
from ._graph import Operation
from ._sources import BatchInfo, SampleInfo, Source, SourceReader
from .errors import ArgumentError, NothingFedError
from .tensors import _TensorList


def accept(
    engine: _core.Engine, name: str, data: Any, layout: str = "", stream: int | None = None
) -> _core.AcceptedBatch:
    return engine.accept(
        name, data._batch if isinstance(data, _TensorList) else data, layout, stream
    )


class _Group(SourceReader):
    """A source, and the inputs that its outputs feed."""

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.names: dict[int, str] = {}

    def read_outputs(self, info: Any) -> Any:
        data = self.read(info)
        count = self.source.num_outputs
        if count is None:
            return (data,)
        if not hasattr(data, "__len__") or len(data) != count:
            found = len(data) if hasattr(data, "__len__") else type(data).__name__
            raise ArgumentError(
                f"[external_source] expected {count} values from the source, as `num_outputs` "
                f"says, got {found}"
            )
        return data


class Feeder:
    """Keeps `depth` iterations fed. What a source raises belongs to its iteration, and waits."""

    def __init__(
        self,
        engine: _core.Engine,
        input_names: Mapping[Operation, str],
        batch_size: int,
        depth: int,
    ) -> None:
        self._engine = engine
        self._batch_size = batch_size
        self._depth = depth
        groups: dict[Source, _Group] = {}
        used = set(engine.input_names())
        for operation, name in input_names.items():
            if operation.source is not None and name in used:
                source, index = operation.source
                groups.setdefault(source, _Group(source)).names[index] = name
        self._by_batch = [group for group in groups.values() if group.source.is_batch]
        self._by_sample = [group for group in groups.values() if not group.source.is_batch]
        self.names = {name for group in groups.values() for name in group.names.values()}
        # One entry for each iteration ahead: None if it was fed, or else why not.
        self._ahead: deque[Exception | None] = deque()
        self._ended = False
        self._epoch = self._iteration = self._samples = 0

    @property
    def is_empty(self) -> bool:
        return not self._ahead

    def fill(self, iter_setup: Callable[[], None]) -> None:
        ahead = self._ahead
        while len(ahead) < self._depth and not self._ended and not (ahead and ahead[-1]):
            try:
                iter_setup()
                self._feed_iteration()
            except StopIteration:
                self._ended = True
            except Exception as error:
                ahead.append(error)
            else:
                ahead.append(None)

    def run(self) -> tuple[list[_core.Batch], list[tuple[str, str]]]:
        if not self._ahead:
            raise StopIteration
        if (error := self._ahead.popleft()) is not None:
            raise error
        try:
            return self._engine.run()
        except BaseException as interruption:
            if isinstance(interruption, NothingFedError) or not isinstance(interruption, Exception):
                self._ahead.appendleft(None)  # The iteration has not happened.
            raise

    def reset(self) -> None:
        """Lets sources that have ended begin their next epoch."""
        if self._ended:
            self._rewind(self._epoch + 1)

    def restart(self, epoch: int, names: set[str]) -> None:
        """Drops what was fed ahead to the named inputs, and begins an epoch."""
        if self._ahead:
            self._ahead.clear()
            for name in names:
                self._engine.clear_input(name)
        self._rewind(epoch)

    def _rewind(self, epoch: int) -> None:
        self._ended = False
        self._epoch, self._iteration, self._samples = epoch, 0, 0
        for group in self._by_batch + self._by_sample:
            group.rewind()

    def _feed_iteration(self) -> None:
        iteration = self._iteration
        self._iteration += 1
        # Nothing is queued until all is well, or the inputs would fall out of step.
        accepted: list[tuple[str, _core.AcceptedBatch]] = []
        for group in self._by_batch:
            info = BatchInfo(iteration, self._epoch) if group.source.batch_info else iteration
            accepted += self._accept(group, group.read_outputs(info))
        if self._by_sample:
            rows = self._read_samples(iteration, len(accepted[0][1]) if accepted else None)
            for place, group in enumerate(self._by_sample):
                columns = {index: [row[place][index] for row in rows] for index in group.names}
                accepted += self._accept(group, columns)
        for name, batch in accepted:
            self._engine.push(name, batch)

    def _accept(self, group: _Group, outputs: Any) -> list[tuple[str, _core.AcceptedBatch]]:
        return [
            (name, accept(self._engine, name, outputs[index], stream=group.source.stream))
            for index, name in group.names.items()
        ]

    def _read_samples(self, iteration: int, count: int | None) -> list[list[Any]]:
        rows: list[list[Any]] = []
        try:
            for index in range(self._batch_size if count is None else count):
                info = SampleInfo(self._samples, index, iteration, self._epoch)
                self._samples += 1
                rows.append([group.read_outputs(info) for group in self._by_sample])
        except StopIteration:
            if not rows:
                raise
            self._ended = True  # After this last, short batch.
        return rows
