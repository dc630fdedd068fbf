"""Epochs of a pipeline, as a framework's tensors."""

from __future__ import annotations

import importlib
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from ._pipeline import Pipeline
from .errors import ArgumentError
from .tensors import TensorList

_LAST_BATCH = ("partial", "drop", "pad")  # In the order of LastBatch in pipeline.h.
_DLPACK_MODULES = {"torch": "torch", "jax": "jax.dlpack"}


def _converter(framework: str) -> Callable[[Any], Any]:
    if framework == "numpy":
        return np.asarray
    if framework not in _DLPACK_MODULES:
        raise ArgumentError(
            f'expected `framework` to be "torch", "numpy" or "jax", got {framework!r}'
        )
    try:
        return importlib.import_module(_DLPACK_MODULES[framework]).from_dlpack  # type: ignore[no-any-return]
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f'Loader needs {framework} for its tensors; install it, or pass framework="numpy"'
        ) from error


class Loader:
    """Iterates over a pipeline, one epoch for each pass, and yields a tuple for each batch.

    An output is one tensor with the samples along its first axis, or a list of tensors if their
    shapes differ. The tensors share the pipeline's memory, and are the caller's to keep.

    Args:
        pipe: Its epoch ends with its first reader's, or when a source raises StopIteration.
        framework: "torch", "jax" or "numpy". For NumPy, GPU outputs are copied to the CPU.
        last_batch: Where a reader's epoch does not fill its last batch, "partial" yields what there
            is, "drop" leaves it out, and "pad" fills it by repeating samples. All shards take the
            same number of steps.
    """

    def __init__(
        self, pipe: Pipeline, framework: str = "torch", last_batch: str = "partial"
    ) -> None:
        if not isinstance(pipe, Pipeline):
            hint = "; call it to make one" if callable(pipe) else ""
            raise ArgumentError(f"expected a Pipeline, got {type(pipe).__name__}{hint}")
        if last_batch not in _LAST_BATCH:
            raise ArgumentError(
                f"expected `last_batch` to be one of {_LAST_BATCH}, got {last_batch!r}"
            )
        self.pipe = pipe
        self._framework = framework
        self._convert = _converter(framework)
        self._last_batch = _LAST_BATCH.index(last_batch)
        engine = pipe._built()
        self._steps = engine.epoch_steps(self._last_batch)
        if last_batch == "pad" and not engine.readers():
            raise ArgumentError('last_batch="pad" needs a reader, whose samples it can repeat')
        # Any batch of a source may be short, so only its end shows that one was the last.
        self._drops_short = last_batch == "drop" and self._steps is None
        self._length = self._steps
        if pipe._feeder is not None and not engine.readers():
            self._length = pipe._feeder.epoch_steps(self._drops_short)

    def __len__(self) -> int:
        if self._length is None:
            raise TypeError("this Loader has no length, since its sources do not tell theirs")
        return self._length

    def __bool__(self) -> bool:
        return True

    def __iter__(self) -> Iterator[tuple[Any, ...]]:
        return _Epoch(self, self.pipe._begin_epoch(self._last_batch))

    def _tensors(self, batch: TensorList) -> Any:
        if self._framework == "numpy":
            batch = batch.as_cpu()
        if batch._batch.is_uniform:
            return self._convert(batch.as_tensor())
        return [self._convert(sample) for sample in batch]


class _Epoch(Iterator[tuple[Any, ...]]):
    """Not a generator, which an error would end: the epoch goes on after a failed batch."""

    def __init__(self, loader: Loader, number: int) -> None:
        self._loader, self._number, self._ended = loader, number, False

    def __next__(self) -> tuple[Any, ...]:
        if self._ended:
            raise StopIteration
        try:
            return self._next_batch()
        except StopIteration:
            self._ended = True
            raise

    def _next_batch(self) -> tuple[Any, ...]:
        loader, pipe = self._loader, self._loader.pipe
        if pipe._next_epoch != self._number + 1:
            raise ArgumentError(
                "expected one pass over a pipeline at a time, but another began before this one "
                "ended; give each loop its own pipeline"
            )
        engine = pipe._built()
        epoch, before = engine.cursor()
        if epoch != self._number or loader._steps == 0:
            raise StopIteration
        outputs = pipe.run()
        if loader._drops_short and pipe._feeder is not None:
            epoch, after = engine.cursor()
            if epoch == self._number and after - before < pipe.batch_size:
                pipe.schedule_run()
                if pipe.empty():
                    raise StopIteration
        return tuple(map(loader._tensors, outputs))
