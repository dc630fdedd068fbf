"""Reads one iteration's data from the user's sources, and hands it to the engine."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Sequence, Sized
from typing import Any

from . import _core
from ._exhaustion import is_exhaustion
from ._sources import BatchInfo, SampleInfo, Samples, SourceReader
from .errors import ArgumentError, FeedlineError, WorkerError
from .tensors import _TensorList

#: A source's position, and what it gave there: outputs, or else an exception.
Item = tuple[int, Any, Exception | None]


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
        self.spans_epochs = self.source.spans_epochs
        #: Items that were read ahead and not used. They come before the reader's.
        self._unread: deque[Item] = deque()
        self._interrupted_at: int | None = None

    @property
    def position(self) -> int:
        if self._unread:
            return self._unread[0][0]
        return self.reader.position if self._interrupted_at is None else self._interrupted_at

    def seek(self, position: int) -> None:
        self.reader.seek(position)
        self._unread.clear()
        self._interrupted_at = None

    def restart(self) -> None:
        if not self.spans_epochs:
            self.reader.rewind()
            self._unread.clear()
            self._interrupted_at = None

    def put_back(self, items: Sequence[Item]) -> None:
        self._unread.extendleft(reversed(items))

    def steps(self, batch_size: int, drops_short: bool) -> int | None:
        supplier = self.source.supplier
        if not self.source.is_iterable or not isinstance(supplier, Sized):
            return None
        if self.source.is_batch:
            return None if drops_short else len(supplier)
        return len(supplier) // batch_size if drops_short else -(-len(supplier) // batch_size)

    def read(self, info: Any, convert: Callable[[Any], Any]) -> Item:
        """The next batch or sample; raises StopIteration at the end."""
        if self._unread:
            return self._unread.popleft()
        position = self.position
        try:
            if self._interrupted_at is not None:
                self.seek(position)
            return position, convert(self.source.outputs_in(self.reader.read(info))), None
        except StopIteration:
            raise
        except Exception as error:
            return position, None, error
        except BaseException:
            # Going back may take long, and the program may only want to save its state and end.
            if self.reader.position != position and not self.source.is_one_shot:
                self._interrupted_at = position
            raise


class Reading:
    """What the sources gave for one iteration. Only StopIteration and interruptions escape."""

    def __init__(self, engine: _core.Engine, iteration: int, epoch: int, skips: bool) -> None:
        self._engine, self._iteration, self._epoch, self._skips = engine, iteration, epoch, skips
        self._accepted: dict[str, _core.AcceptedBatch] = {}
        self.error: Exception | None = None
        #: Of the sources that cannot be asked for the same again.
        self.items: dict[SourceGroup, list[Item]] = {}

    def size(self, fallback: int) -> int:
        return next(map(len, self._accepted.values()), fallback)

    def _items_of(self, group: SourceGroup) -> list[Item]:
        return [] if group.source.takes_argument else self.items.setdefault(group, [])

    def read_batch(self, group: SourceGroup) -> None:
        wants_info = group.source.batch_info
        info = BatchInfo(self._iteration, self._epoch) if wants_info else self._iteration
        _, accepted, error = item = group.read(info, lambda outputs: self._accept(group, outputs))
        self._items_of(group).append(item)
        self._accepted |= accepted or {}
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
        for group in local:
            if group.spans_epochs:  # Another source may have ended after this one gave a sample.
                items = self._items_of(group)
                group.put_back(items[count:])
                del items[count:]
        if count == 0 < wanted:
            raise StopIteration
        for group, (columns, failures) in read.items():
            reasons = [""] * count
            for index, failure in failures.items():
                if index < count:
                    reasons[index] = f"the source raised {failure!r} for sample {first + index}"
                    is_fatal = isinstance(failure, ArgumentError) or group.source.ends_at_error
                    if is_fatal or is_exhaustion(failure) or not self._skips:
                        self.error = self.error or failure
            try:
                good = [column[: reasons.count("")] for column in columns]
                self._accepted |= self._accept(group, good, reasons)
            except Exception as error:
                self.error = self.error or error
        return count

    def _read_here(
        self, groups: list[SourceGroup], first: int, wanted: int, read: dict[SourceGroup, Samples]
    ) -> int:
        """Takes one sample from each source in turn, since they may share state."""
        read |= {g: Samples([[] for _ in range(g.source.num_outputs or 1)], {}) for g in groups}
        parts = [(group, *read[group], self._items_of(group), _picker(group)) for group in groups]
        for index in range(wanted):
            info = SampleInfo(first + index, index, self._iteration, self._epoch)
            for group, columns, failures, items, pick in parts:
                try:
                    _, values, error = item = group.read(info, pick)
                except StopIteration:
                    return index
                items.append(item)
                if error is not None:
                    failures[index] = error
                    continue
                for column, value in zip(columns, values, strict=True):
                    column.append(value)
        return wanted

    def _accept(
        self, group: SourceGroup, outputs: Any, reasons: Sequence[str] = ()
    ) -> dict[str, _core.AcceptedBatch]:
        accepted = {}
        for index, name in group.names.items():
            accepted[name] = accept(self._engine, name, outputs[index], stream=group.source.stream)
            if any(reasons):
                accepted[name].insert_failures(list(reasons))
        return accepted

    def push(self, names: Iterable[str], batch_size: int, used: int) -> int:
        """Feeds all but the first `used` samples, and returns how many there are with those.

        After an error the samples are failures, which still use up readers' and others' data.
        """
        size = self.size(batch_size)
        for name in names:
            if self.error is not None:
                self._accepted[name] = _core.AcceptedBatch()
                self._accepted[name].insert_failures(["the source failed"] * size)
            self._engine.push(name, self._accepted[name].without_first(used))
        return size


def _picker(group: SourceGroup) -> Callable[[Any], Any]:
    """A source may return one list again and again, so its items are taken out at once."""
    if group.source.num_outputs is None:
        return tuple
    numbers = range(group.source.num_outputs)
    return lambda outputs: [outputs[number] for number in numbers]
