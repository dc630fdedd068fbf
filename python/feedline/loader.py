"""Epochs of a pipeline, as a framework's tensors."""

from __future__ import annotations

import numbers
import types
from collections.abc import Iterator, Mapping
from typing import Any

from ._checkpoint import State
from ._frameworks import as_arrays, converter
from ._pipeline import Pipeline
from ._ranks import share_order
from .errors import ArgumentError, DataError
from .tensors import TensorList

__all__ = ["Loader"]

_LAST_BATCH = ("partial", "drop", "pad")  # In the order of LastBatch in pipeline.h.


class Loader:
    """Iterates over a pipeline, one epoch for each pass, and yields a tuple for each batch.

    An output is one tensor with the samples along its first axis, or a list of tensors if their
    shapes differ. The tensors share the pipeline's memory, and are the caller's to keep. Text is a
    list of str. If the pipeline's function returned a dict, each batch is a dict too.

    Args:
        pipe: Its epoch ends with its first reader's, or when a source raises StopIteration.
        framework: "torch", "jax" or "numpy". For NumPy, GPU outputs are copied to the CPU.
        last_batch: Where a reader's epoch does not fill its last batch, "partial" yields what there
            is, "drop" leaves it out, and "pad" fills it by repeating samples. All shards take the
            same number of steps.
        shard: "auto" takes the rank, the world size and the GPU from torch.distributed or JAX; or
            give (rank, world size). The ranks then deal out one order, and any rank's state resumes
            at any world size. The readers must not be sharded themselves.
    """

    def __init__(
        self,
        pipe: Pipeline,
        framework: str = "torch",
        last_batch: str = "partial",
        *,
        shard: str | tuple[int, int] | None = None,
    ) -> None:
        if not isinstance(pipe, Pipeline):
            hint = "; call it to make one" if callable(pipe) else ""
            raise ArgumentError(f"expected a Pipeline, got {type(pipe).__name__}{hint}")
        if last_batch not in _LAST_BATCH:
            raise ArgumentError(
                f"expected `last_batch` to be one of {_LAST_BATCH}, got {last_batch!r}"
            )
        self.pipe = pipe
        self._convert = converter(framework)
        self._last_batch = last_batch
        self._chosen_epoch: int | None = None
        #: The rank and the world size, or None.
        self.shard = None if shard is None else share_order(pipe, shard)
        engine = pipe._built()
        self._names = pipe.output_names
        self._steps = engine.epoch_steps(_LAST_BATCH.index(last_batch))
        if last_batch == "pad" and not engine.readers():
            raise ArgumentError('last_batch="pad" needs a reader, whose samples it can repeat')
        # Any batch of a source may be short, so only its end shows that one was the last.
        self._drops_short = (
            last_batch == "drop" and self._steps is None and pipe._feeder is not None
        )
        self._length = self._steps
        if pipe._feeder is not None and not engine.readers():
            self._length = pipe._feeder.epoch_steps(self._drops_short)

    def __len__(self) -> int:
        if self._length is None:
            raise TypeError("this Loader has no length, since its sources do not tell theirs")
        return self._length

    def __bool__(self) -> bool:
        return True

    def __iter__(self) -> Iterator[Any]:
        return _Epoch(self)

    def _begin_epoch(self) -> int:
        chosen, self._chosen_epoch = self._chosen_epoch, None
        if self.pipe._resumes_pass:
            self._check_last_batch(self.pipe._passes.last_batch)
        number = self.pipe._begin_epoch(_LAST_BATCH.index(self._last_batch), chosen)
        self.pipe._passes.last_batch = self._last_batch
        return number

    def set_epoch(self, epoch: int) -> None:
        """Makes the next pass give that epoch, counted from 0. Later ones go on from there.

        A pass that was not yet asked for a batch counts as the next. If a state from within that
        epoch was just loaded, the rest of the epoch comes.
        """
        if not isinstance(epoch, numbers.Integral) or not 0 <= epoch < 2**31:
            raise ArgumentError(f"expected an `epoch` from 0 to 2**31 - 1, got {epoch!r}")
        self._chosen_epoch = int(epoch)

    @property
    def sampler(self) -> Any:
        """Has only `set_epoch`, which Lightning and PyTorch's programs look for here."""
        return types.SimpleNamespace(set_epoch=self.set_epoch)

    def state_dict(self) -> dict[str, Any]:
        """Where the loader stands after the last batch handed out. It can be stored as JSON."""
        return self.pipe._state().to_dict()

    def load_state_dict(self, state: Mapping[str, Any]) -> None:
        """Makes the next `iter()` give the rest of the epoch in which `state` was taken.

        If that epoch's loop had ended, it gives the next one. A state of another graph, data set,
        shard or batch size is refused, though with `shard` the last two may differ. The seed is
        taken from the state.
        """
        stored = State.of(state)
        if stored.passes.is_open:
            self._check_last_batch(stored.passes.last_batch)
        self.pipe._restore(self.pipe._built(), stored)
        self._chosen_epoch = None

    def _check_last_batch(self, stored: str | None) -> None:
        if stored != self._last_batch:
            raise ArgumentError(
                f"cannot resume: the epoch began with last_batch={stored!r}, "
                f"and this Loader has {self._last_batch!r}"
            )

    def _batch(self, outputs: tuple[TensorList, ...]) -> Any:
        tensors = tuple(as_arrays(output, self._convert) for output in outputs)
        return dict(zip(self._names, tensors, strict=True)) if self._names else tensors


class _Epoch(Iterator[Any]):
    """Not a generator, which an error would end: the epoch goes on after a failed batch."""

    def __init__(self, loader: Loader) -> None:
        self._loader, self._is_fresh, self._ended = loader, True, False
        self._begin()

    def _begin(self) -> None:
        loader = self._loader
        self._number = loader._begin_epoch()
        self._passes = loader.pipe._passes
        from_start = loader.pipe._built().cursor() == (self._number, 0)
        self._is_lost = from_start and not loader.pipe._built().readers()
        self._last_failure = ""

    def __next__(self) -> Any:
        if self._ended:
            raise StopIteration
        if self._is_fresh:
            self._follow_set_epoch()
        try:
            outputs = self._next_outputs()
        except StopIteration:
            self._ended, self._passes.is_open = True, False
            self._check_not_lost()
            raise
        return self._loader._batch(outputs)

    def _follow_set_epoch(self) -> None:
        """Lightning calls it only after `iter`."""
        loader, self._is_fresh = self._loader, False
        if loader.pipe._passes is self._passes:
            if loader._chosen_epoch not in (None, self._number):
                self._begin()
            loader._chosen_epoch = None

    def _check_not_lost(self) -> None:
        """The engine sees where a reader's epoch ends, but not an external source's."""
        pipe = self._loader.pipe
        if self._is_lost and self._last_failure and pipe._engine_options.max_failure_share < 1:
            raise DataError(
                "expected an epoch with a good sample, but all of them failed; `max_failure_share` "
                f"sets the limit. The last failure:\n{self._last_failure}"
            ) from None

    def _next_outputs(self) -> tuple[TensorList, ...]:
        loader, pipe = self._loader, self._loader.pipe
        if pipe._passes is not self._passes:
            raise ArgumentError(
                "expected one pass over a pipeline at a time, but another began before this one "
                "ended; give each loop its own pipeline"
            )
        engine = pipe._built()
        epoch, before = engine.cursor()
        if epoch != self._number or loader._steps == 0:
            raise StopIteration
        outputs = pipe.run()
        self._is_lost = self._is_lost and len(outputs[0]) == 0
        if self._is_lost and pipe.skipped:
            self._last_failure = pipe.skipped[-1].reason
        if loader._drops_short:
            epoch, after = engine.cursor()
            if epoch == self._number and after - before < pipe.batch_size:
                pipe.schedule_run()
                if pipe.empty():
                    raise StopIteration
        return outputs
