"""Cuts the endless streams of pipelines into epochs, exactly where DALI's iterators do."""

from __future__ import annotations

import dataclasses
import enum
import json
import logging
import warnings
import weakref
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from .._checkpoint import fields_of
from .._pipeline import Pipeline
from ..errors import ArgumentError, DataError
from ..tensors import TensorList
from ._shards import Shards, divide_up, shared_reader_meta

if TYPE_CHECKING:
    from typing_extensions import Self

__all__ = ["LastBatchPolicy", "_DaliBaseIterator"]


_log = logging.getLogger("feedline")
_AUTO_RESET = {False: "no", None: "no", "no": "no", True: "yes", "yes": "yes"}
#: Only the first iterator on a restored pipeline continues from its checkpoint.
_resumed: weakref.WeakSet[Pipeline] = weakref.WeakSet()


class LastBatchPolicy(enum.Enum):
    """What becomes of a last batch that reaches beyond its epoch."""

    #: It is whole: with the next epoch's first samples, or with the reader's padding.
    FILL = 0
    DROP = 1
    #: It is cut where the epoch ends.
    PARTIAL = 2


def _pipeline_list(pipelines: Any) -> list[Pipeline]:
    pipes = list(pipelines) if isinstance(pipelines, (list, tuple)) else [pipelines]
    if not pipes or not all(isinstance(pipe, Pipeline) for pipe in pipes):
        raise ArgumentError(f"expected a Pipeline or a list of them, got {pipelines!r:.200}")
    if len(sizes := {pipe.max_batch_size for pipe in pipes}) > 1:
        raise ArgumentError(f"expected one batch size in all pipelines, got {sorted(sizes)}")
    return pipes


def _policy(policy: Any, fill_last_batch: bool | None) -> LastBatchPolicy:
    if fill_last_batch is not None:
        message = "`fill_last_batch` is an old argument; use `last_batch_policy`"
        warnings.warn(message, DeprecationWarning, stacklevel=4)
        return LastBatchPolicy.FILL if fill_last_batch else LastBatchPolicy.PARTIAL
    if not isinstance(policy, LastBatchPolicy):
        raise ArgumentError(f"expected a LastBatchPolicy as `last_batch_policy`, got {policy!r}")
    return policy


class _DaliBaseIterator:
    """The base of the frameworks' iterators. Programs subclass it, and use its private names.

    Args:
        pipelines: One, or a list with one for each device. They need the same batch size.
        size: The samples of an epoch, in all the pipelines together. With neither this nor
            `reader_name`, an epoch lasts until a source raises StopIteration.
        reader_name: The reader whose length, shards and padding decide the epochs.
        auto_reset: Whether the end of an epoch calls `reset`. A new `for` loop does so anyway.
        fill_last_batch: An old spelling of `last_batch_policy`: FILL if true, PARTIAL if false.
        last_batch_padded: With `size`: whether the data is padded to whole batches, so that the
            last batch takes nothing from the next epoch.
        last_batch_policy: See `LastBatchPolicy`.
        prepare_first_batch: Whether the constructor already fetches the first batch.
    """

    def __init__(
        self,
        pipelines: Pipeline | Sequence[Pipeline],
        size: int = -1,
        reader_name: str | None = None,
        auto_reset: bool | str | None = False,
        fill_last_batch: bool | None = None,
        last_batch_padded: bool = False,
        last_batch_policy: LastBatchPolicy = LastBatchPolicy.FILL,
        prepare_first_batch: bool = True,
    ) -> None:
        self._pipes = _pipeline_list(pipelines)
        self._num_gpus = len(self._pipes)
        self.batch_size = self._pipes[0].max_batch_size
        if auto_reset not in _AUTO_RESET:
            raise ArgumentError(
                f'expected a bool, "yes" or "no" as `auto_reset`, got {auto_reset!r}'
            )
        self._auto_reset = _AUTO_RESET[auto_reset]
        self._size, self._reader_name = int(size), reader_name
        self._last_batch_policy = _policy(last_batch_policy, fill_last_batch)
        self._last_batch_padded = last_batch_padded
        self._prepare_first_batch = prepare_first_batch
        #: How far the epoch has come: in one shard with a reader, and otherwise in all pipelines.
        self._counter = 0
        self._ever_scheduled = self._ever_consumed = self._is_in_epoch = False
        self._first_batch: Any = None
        self._shards: Shards | None = None
        if reader_name:
            self._follow_reader(reader_name)
        else:
            self._check_size()
        for pipe in self._pipes:
            pipe.build()
            if pipe._feeder is not None:
                pipe._feeder.drops_short_end = True
        self._is_resumed = self._resume()
        self._initial_checkpoints = self._current_checkpoints()

    def _check_size(self) -> None:
        if self._size == 0:
            raise ArgumentError("expected a positive `size`, or -1, got 0")
        if self._size < 0:
            if self._num_gpus > 1:
                raise ArgumentError("expected `size` or `reader_name` with several pipelines")
            self._last_batch_policy, self._last_batch_padded = LastBatchPolicy.FILL, False

    def _follow_reader(self, name: str) -> None:
        if self._size >= 0 or self._last_batch_padded:
            raise ArgumentError("expected no `size` or `last_batch_padded` beside `reader_name`")
        meta, own = shared_reader_meta(self._pipes, name)
        self._size_no_pad: int = meta["epoch_size"]
        self._shards_num: int = meta["number_of_shards"]
        self._last_batch_padded = meta["pad_last_batch"]
        self._is_stick_to_shard: bool = meta["stick_to_shard"]
        self._shards = Shards.of(
            self._size_no_pad, self._shards_num, own, not self._is_stick_to_shard
        )
        if self._last_batch_policy is LastBatchPolicy.DROP:
            self._size = min(self._shards.sizes)
        elif self._last_batch_padded:
            self._size = max(self._shards.sizes)
        else:
            self._size = self._in_whole_batches(max(self._shards.sizes))

    def _in_whole_batches(self, count: int) -> int:
        return divide_up(count, self.batch_size) * self.batch_size

    @property
    def _shards_id(self) -> list[int]:
        return self._shards.own if self._shards else []

    @property
    def _stride(self) -> int:
        return self.batch_size * (1 if self._shards else self._num_gpus)

    @property
    def size(self) -> int:
        """The samples of this epoch: in one shard with `reader_name`, and otherwise `size`."""
        return self._size

    def __len__(self) -> int:
        if self._last_batch_policy is LastBatchPolicy.DROP:
            return self.size // self._stride
        # With no size this is 0, as in DALI, since `list` and progress bars ask for it.
        return max(divide_up(self.size, self._stride), 0)

    def __iter__(self) -> Self:
        if self._ever_consumed and self._counter != 0:
            self.reset()
        return self

    def __next__(self) -> Any:
        raise NotImplementedError("a subclass turns the pipelines' outputs into its batches")

    def next(self) -> Any:
        """The next batch."""
        self._ever_consumed = True
        return self.__next__()

    def reset(self) -> None:
        """Begins the next epoch, if this one has ended."""
        if self._counter < self._size and self._overruns(self._counter + self._stride):
            self._get_outputs()  # The batch to drop.
            self._schedule_runs()
            self._counter += self._stride
        if self._counter < self._size:
            if self._is_in_epoch:
                _log.warning("the iterator goes on with its epoch, which must end before a reset")
            return
        self._begin_next_epoch()
        for pipe in self._pipes:
            pipe.reset()
            if pipe.empty():
                pipe.schedule_run()

    def _begin_next_epoch(self) -> None:
        position, self._counter, self._is_in_epoch = self._counter, 0, False
        if self._shards:
            self._shards.move_on()
        if self._last_batch_policy is not LastBatchPolicy.FILL or self._last_batch_padded:
            return
        if self._shards:
            left = self._in_whole_batches(self._shards.carry_over(position))
            self._size = left or self._in_whole_batches(self._shards.skip_epoch())
            self._counter = min(self._shards.leads)
        elif self._size > 0:
            self._counter = position % self._size

    def _overruns(self, position: int) -> bool:
        """Whether the batch that ends there is one to drop."""
        limit = min(self._shards.sizes) if self._shards else self._size
        return self._last_batch_policy is LastBatchPolicy.DROP and position > limit

    def _end_iteration(self) -> None:
        if self._auto_reset == "yes":
            self.reset()
        raise StopIteration

    def _schedule_runs(self, release_outputs: bool = True) -> None:
        self._ever_scheduled = True
        for pipe in self._pipes:
            pipe.schedule_run()

    def _get_outputs(self) -> list[tuple[TensorList, ...]]:
        """The next outputs of each pipeline."""
        if not self._ever_scheduled:
            for pipe in self._pipes:
                if not self._is_resumed and pipe.empty():
                    pipe.reset()  # An earlier iterator may have run its sources to their end.
            self._schedule_runs()
        if 0 < self._size <= self._counter:
            self._end_iteration()
        outputs = self._take_in_step()
        for pipe, (first, *_) in zip(self._pipes, outputs, strict=True):
            if self._size > 0 and len(first) != self.batch_size and not pipe._engine_options.skips:
                raise ArgumentError(
                    f"expected batches of {self.batch_size} with `size` or `reader_name`, got one "
                    f"of {len(first)}; `feedline.Loader` takes batches of any size"
                )
        return outputs

    def _take_in_step(self) -> list[tuple[TensorList, ...]]:
        """An error takes its step of the epoch in all pipelines, so that the loop can go on."""
        outputs, errors = [], []
        for pipe in self._pipes:
            try:
                outputs.append(pipe.share_outputs())
            except StopIteration:
                if self._size < 0:
                    self._end_iteration()
                raise
            except Exception as error:
                errors.append(error)
        if errors:
            self._schedule_runs()
            self._counter += self._stride
            raise errors[0]
        return outputs

    def _advance_and_check_drop_last(self) -> None:
        self._counter += self._stride
        self._is_in_epoch = True
        if self._overruns(self._counter):
            self._end_iteration()

    def _counts_in_epoch(self) -> list[int]:
        """How many samples of its latest batch each pipeline gives; the last ones may give none."""
        size = self.batch_size
        if self._last_batch_policy is not LastBatchPolicy.PARTIAL:
            return [size] * self._num_gpus
        start = self._counter - self._stride
        if self._shards:
            return [min(self._shards.sizes[shard] - start, size) for shard in self._shards.own]
        ends = range(self._size - start, 0, -size)
        return [min(left, size) for left in ends[: self._num_gpus]]

    def _remove_padded(self) -> tuple[list[bool], list[int]]:
        counts = self._counts_in_epoch()
        return [count < self.batch_size for count in counts], counts

    def _report_no_data_in_pipeline(self) -> None:
        if not self._is_resumed:  # A checkpoint may be at the end of an epoch.
            raise DataError(
                "expected a first batch, but there is no data in the pipeline; with "
                "LastBatchPolicy.DROP, each shard must fill at least one batch"
            ) from None

    def checkpoints(self) -> list[bytes]:
        """For each pipeline, its `checkpoint=` that goes on after the last batch handed out."""
        return self._current_checkpoints() if self._ever_consumed else self._initial_checkpoints

    def _current_checkpoints(self) -> list[bytes]:
        shards = self._shards and dataclasses.asdict(self._shards)
        own = {"iterator": {"counter": self._counter, "size": self._size, "shards": shards}}
        return [json.dumps(pipe._state().to_dict() | own).encode() for pipe in self._pipes]

    def _resume(self) -> bool:
        stored = [None if pipe in _resumed else pipe._checkpoint for pipe in self._pipes]
        _resumed.update(self._pipes)
        if not any(stored):
            return False
        states = [checkpoint and fields_of(checkpoint).get("iterator") for checkpoint in stored]
        state = states[0]
        if not state or any(other != state for other in states):
            _log.warning(
                "the iterator counts its epoch from the start, since the pipelines' checkpoints "
                "are not all from one call to `checkpoints`"
            )
        elif bool(state["shards"]) != bool(self._shards):
            raise ArgumentError("cannot resume: only one of the two iterators has a `reader_name`")
        else:
            self._counter, self._size = state["counter"], state["size"]
            self._shards = state["shards"] and Shards(**state["shards"])
        return True
