"""Reads one iteration's data from the user's sources, and hands it to the engine."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Sequence, Sized
from typing import Any

from . import _core
from ._sources import BatchInfo, SampleInfo, Samples, SourceReader
from .errors import ArgumentError, FeedlineError, WorkerError
from .tensors import _TensorList


def accept(
    engine: _core.Engine, name: str, data: Any, layout: str = "", stream: int | None = None
) -> _core.AcceptedBatch:
    """Checks and copies a batch, without queuing it."""
    if isinstance(data, _TensorList):
        data = data._batch
    elif isinstance(data, deque):
        data = list(data)
    try:
        return engine.accept(name, data, layout, stream)
    except FeedlineError as error:  # The engine names the input, but not while importing arrays.
        if str(error).startswith("[") or name not in engine.input_names():
            raise
        raise type(error)(f'[external_source] input "{name}": {error}') from None


class SourceGroup:
    """A source, and the inputs that its outputs feed."""

    def __init__(self, reader: SourceReader) -> None:
        self.reader, self.source = reader, reader.source
        self.names: dict[int, str] = {}

    def steps(self, batch_size: int, drops_short: bool) -> int | None:
        supplier = self.source.supplier
        if not self.source.is_iterable or not isinstance(supplier, Sized):
            return None
        if self.source.is_batch:
            return None if drops_short else len(supplier)
        return len(supplier) // batch_size if drops_short else -(-len(supplier) // batch_size)

    def read_outputs(self, info: Any) -> Any:
        return self.source.outputs_in(self.reader.read(info))


class Reading:
    """What the sources gave for one iteration. Only StopIteration and interruptions escape."""

    def __init__(self, engine: _core.Engine, iteration: int, epoch: int, skips: bool) -> None:
        self._engine, self._iteration, self._epoch, self._skips = engine, iteration, epoch, skips
        self._accepted: dict[str, _core.AcceptedBatch] = {}
        self.error: Exception | None = None

    def size(self, fallback: int) -> int:
        return next(map(len, self._accepted.values()), fallback)

    def read_batch(self, group: SourceGroup) -> None:
        wants_info = group.source.batch_info
        info = BatchInfo(self._iteration, self._epoch) if wants_info else self._iteration
        try:
            self._accept(group, group.read_outputs(info))
        except StopIteration:
            raise
        except Exception as error:
            self.error = self.error or error

    def read_samples(self, groups: Sequence[SourceGroup], first: int, wanted: int) -> int:
        """Returns how many samples there were."""
        start = SampleInfo(first, 0, self._iteration, self._epoch)
        try:
            read = {g: ahead for g in groups if (ahead := g.reader.read_samples(start))}
        except WorkerError as error:
            self.error = error
            return wanted
        count = min([wanted, *(samples.size for samples in read.values())])
        if local := [group for group in groups if group not in read]:
            count = self._read_here(local, first, count, read)
        if count == 0 < wanted:
            raise StopIteration
        for group, (columns, failures) in read.items():
            reasons = [""] * count
            for index, failure in failures.items():
                if index < count:
                    reasons[index] = f"the source raised {failure!r} for sample {first + index}"
                    if not self._skips or isinstance(failure, ArgumentError):
                        self.error = self.error or failure
            try:
                self._accept(group, [column[: reasons.count("")] for column in columns], reasons)
            except Exception as error:
                self.error = self.error or error
        return count

    def _read_here(
        self, groups: list[SourceGroup], first: int, wanted: int, read: dict[SourceGroup, Samples]
    ) -> int:
        """Takes one sample from each source in turn, since they may share state."""
        read |= {g: Samples([[] for _ in range(g.source.num_outputs or 1)], {}) for g in groups}
        for index in range(wanted):
            info = SampleInfo(first + index, index, self._iteration, self._epoch)
            for group in groups:
                columns, failures = read[group]
                try:
                    outputs = group.read_outputs(info)
                    values = [outputs[number] for number in range(len(columns))]
                except StopIteration:
                    return index
                except Exception as error:
                    failures[index] = error
                else:
                    for column, value in zip(columns, values, strict=True):
                        column.append(value)
        return wanted

    def _accept(self, group: SourceGroup, outputs: Any, reasons: Sequence[str] = ()) -> None:
        for index, name in group.names.items():
            batch = accept(self._engine, name, outputs[index], stream=group.source.stream)
            if any(reasons):
                batch.insert_failures(list(reasons))
            self._accepted[name] = batch

    def push(self, names: Iterable[str], batch_size: int) -> None:
        """After an error the samples are failures, which still use up readers' and others' data."""
        size = self.size(batch_size)
        for name in names:
            if self.error is not None:
                self._accepted[name] = _core.AcceptedBatch()
                self._accepted[name].insert_failures(["the source failed"] * size)
            self._engine.push(name, self._accepted[name])
