"""Calls a pipeline's sources ahead of it, on the thread that runs it."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _core
from ._graph import Operation
from ._source_group import Item, Reading, SourceGroup
from ._sources import Source, SourceReader
from .errors import ArgumentError, FeedlineError, NothingFedError

if TYPE_CHECKING:
    from ._parallel.pool import WorkerPool


class _Ahead(NamedTuple):
    """An iteration that the sources were asked for."""

    error: Exception | None
    in_engine: bool
    state_before: dict[str, Any]
    size: int = 0
    #: What the next epoch gets if this iteration is dropped.
    items: Mapping[SourceGroup, list[Item]] = {}


class Feeder:
    """Keeps some iterations fed. What a source raises belongs to its iteration, and waits."""

    #: Whether to leave out the samples that do not fill a last batch, as DALI's iterators expect.
    drops_short_end = False

    def __init__(
        self,
        engine: _core.Engine,
        input_names: Mapping[Operation, str],
        options: _core.Options,
        pool: WorkerPool | None,
    ) -> None:
        self._engine = engine
        self._options = options
        groups: dict[Source, SourceGroup] = {}
        used = set(engine.input_names())
        for operation, name in input_names.items():
            if operation.source is not None and name in used:
                source, index = operation.source
                if source not in groups:
                    reader = (
                        pool.reader(source, options.batch_size)
                        if pool and source.is_parallel
                        else SourceReader(source)
                    )
                    groups[source] = SourceGroup(reader)
                groups[source].names[index] = name
        self._groups = list(groups.values())
        self.names = {name for group in self._groups for name in group.names.values()}
        self._ahead: deque[_Ahead] = deque()
        self._ended = self._resets_at_end = False
        self._epoch = self._iteration = self._samples = 0
        self._has_readers = bool(engine.readers())
        #: Those of the next iteration's samples that were handed out before a state was taken.
        self._used = 0
        #: The state before the iteration that is being read, for a signal's handler.
        self._reading_from: dict[str, Any] | None = None

    @property
    def is_empty(self) -> bool:
        return not self._ahead

    def epoch_steps(self, drops_short: bool) -> int | None:
        """The batches in an epoch, if the sources' lengths tell."""
        steps = [
            group.steps(self._options.batch_size, drops_short)
            for group in self._groups
            if group.source.cycle != "quiet"
        ]
        known = [count for count in steps if count is not None]
        return min(known) if known and len(known) == len(steps) else None

    def fill(self, iter_setup: Callable[[], None]) -> None:
        ahead = self._ahead
        while len(ahead) < self._options.prefetch_depth and not self._ended:
            if ahead and ahead[-1].error:  # The user may want to stop before the next call.
                return
            resets_at_end, self._resets_at_end = self._resets_at_end, False
            self._reading_from = before = self._current_state()
            try:
                iter_setup()
                ahead.append(self._feed_iteration(before))
            except StopIteration:
                self._ended = True
                if resets_at_end:
                    self.reset()
            except Exception as error:
                ahead.append(_Ahead(error, in_engine=False, state_before=before))
            finally:
                self._reading_from = None

    def run(self) -> tuple[list[_core.Batch], list[tuple[str, str]]]:
        if not self._ahead:
            # The end of a reader's epoch may have cut a batch of `iter_setup` in two.
            if self._engine.prefetch():
                return self._engine.run()
            raise StopIteration
        # The entry stays while the engine waits, since that may be interrupted.
        entry = self._ahead[0]
        if not entry.in_engine:
            self._ahead.popleft()
            raise entry.error  # type: ignore[misc]
        try:
            outputs = self._engine.run()
        except NothingFedError:
            raise  # The iteration has not happened.
        except FeedlineError:
            self._note_handed_out(entry)
            if entry.error is None:
                raise
        else:
            self._note_handed_out(entry)
            if entry.error is None:
                return outputs
        raise entry.error

    def _note_handed_out(self, entry: _Ahead) -> None:
        """A reader's epoch may have had room for only a part of the entry."""
        if not self._ahead or self._ahead[0] is not entry:  # Another thread began a new epoch.
            return
        taken = self._engine.last_size() if self._has_readers else 0
        used = entry.state_before["used"] + taken
        if taken > 0 and used < entry.size:
            self._ahead[0] = entry._replace(state_before=entry.state_before | {"used": used})
        else:
            self._ahead.popleft()

    def reset(self) -> None:
        """Lets sources that have ended, or are just about to, begin their next epoch."""
        if self._ended:
            self._begin_epoch(self._epoch + 1)
        else:
            self._resets_at_end = self.is_empty and self._iteration > 0

    def restart(self, epoch: int, names: set[str]) -> None:
        """Drops what was fed ahead to the named inputs, and begins an epoch from the start.

        A source that does not start again loses nothing, but for the rest of a batch that was cut.
        """
        if self._used:
            self.fill(lambda: None)
        for entry in reversed(self._ahead):
            used = entry.state_before["used"]
            for group, items in entry.items.items():
                group.put_back(items[used:])
        if self._iteration > 0:
            self._drop_ahead(names)
        for group in self._groups:
            group.restart()
        self._begin_epoch(epoch)

    def state(self) -> dict[str, Any]:
        """Where the sources are, as of the last batch handed out. It is safe for JSON."""
        if self._ahead:
            return self._ahead[0].state_before
        return self._reading_from or self._current_state()

    def _current_state(self) -> dict[str, Any]:
        return {
            "epoch": self._epoch,
            "iteration": self._iteration,
            "samples": self._samples,
            "ended": self._ended,
            "used": self._used,
            "positions": [group.position for group in self._groups],
        }

    def restore(self, state: Mapping[str, Any], names: set[str]) -> None:
        """Drops what was fed ahead to the named inputs, and goes on from a `state`."""
        if len(state["positions"]) != len(self._groups):
            raise ArgumentError(
                f"expected the state of {len(self._groups)} sources, got {len(state['positions'])}"
            )
        for group, position in zip(self._groups, state["positions"], strict=True):
            group.seek(position)
        self._drop_ahead(names)
        self._begin_epoch(state["epoch"])
        self._iteration, self._samples = state["iteration"], state["samples"]
        self._ended, self._used = state["ended"], state["used"]

    def _drop_ahead(self, names: set[str]) -> None:
        self._ahead.clear()
        for name in names:
            self._engine.clear_input(name)

    def _begin_epoch(self, epoch: int) -> None:
        self._ended = self._resets_at_end = False
        self._epoch, self._iteration, self._samples, self._used = epoch, 0, 0, 0

    def _feed_iteration(self, before: dict[str, Any]) -> _Ahead:
        """Asks and feeds every source even if one fails, or they would fall out of step."""
        reading = Reading(self._engine, self._iteration, self._epoch, self._options.skips)
        try:
            self._read(reading)
        except BaseException as stop:
            for group, items in reading.items.items():
                if group.spans_epochs or not isinstance(stop, StopIteration):
                    group.put_back(items)
            raise
        self._iteration += 1
        size = reading.push(self.names, self._options.batch_size, self._used)
        self._used = 0
        kept = {group: items for group, items in reading.items.items() if group.spans_epochs}
        return _Ahead(reading.error, True, before, size if self.names else 0, kept)

    def _read(self, reading: Reading) -> None:
        for group in self._groups:
            if group.source.is_batch:
                reading.read_batch(group)
        if by_sample := [group for group in self._groups if not group.source.is_batch]:
            wanted = reading.size(self._options.batch_size)
            count = reading.read_samples(by_sample, self._samples, wanted)
            if count < wanted and self.drops_short_end:
                raise StopIteration
            self._samples += count
            self._ended = count < wanted  # After this last, short batch.
