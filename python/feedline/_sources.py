"""The user's callables and iterables, as suppliers of batches or samples."""

from __future__ import annotations

import inspect
import itertools
from collections.abc import Callable, Iterator, Sequence, Sized
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ._arguments import wrong_argument
from .errors import ArgumentError


@dataclass(unsafe_hash=True)
class SampleInfo:
    """Which sample a source with ``batch=False`` is asked for."""

    idx_in_epoch: int
    idx_in_batch: int
    iteration: int
    epoch_idx: int


@dataclass(unsafe_hash=True)
class BatchInfo:
    """Which batch a source with ``batch_info=True`` is asked for."""

    iteration: int
    epoch_idx: int


class Samples(NamedTuple):
    """What a source with ``batch=False`` gave for one batch."""

    #: For each output, the samples that did not fail.
    columns: list[list[Any]]
    #: By place in the batch.
    failures: dict[int, Exception]

    @property
    def size(self) -> int:
        return len(self.columns[0]) + len(self.failures)


def _takes_argument(function: Callable[..., Any]) -> bool:
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):  # Some built-in callables have no signature.
        return False
    positional = [p for p in parameters if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD)]
    if sum(p.default is p.empty for p in positional) > 1:
        raise wrong_argument(
            "external_source",
            f"expected a `source` that takes at most one argument, got {len(positional)}",
        )
    return bool(positional)


@dataclass(eq=False)
class Source:
    """What was passed to one `external_source`. It holds no position, so graphs can share it."""

    supplier: Any
    cycle: Any
    num_outputs: int | None
    is_batch: bool
    batch_info: bool
    stream: int | None
    is_parallel: bool
    #: How many batches the workers make ahead.
    queue_depth: int

    def __post_init__(self) -> None:
        cycles = {None: "no", False: "no", True: "quiet"} | {x: x for x in ("no", "quiet", "raise")}
        if self.cycle not in cycles:
            raise wrong_argument(
                "external_source",
                f'expected `cycle` to be a bool, "no", "quiet" or "raise", got {self.cycle!r}',
            )
        self.cycle = cycles[self.cycle]
        supplier = self.supplier
        self.is_generator_function = any(
            map(inspect.isgeneratorfunction, (supplier, type(supplier).__call__))
        )
        self.is_iterable = self.is_generator_function or any(
            hasattr(type(supplier), method) for method in ("__iter__", "__getitem__")
        )
        fault = None
        if not self.is_iterable and not callable(supplier):
            fault = f"expected a callable or iterable `source`, got {type(supplier).__name__}"
        elif self.cycle != "no" and not self.is_iterable:
            fault = "expected an iterable or a generator function with `cycle`, got a callable"
        elif self.cycle != "no" and inspect.isgenerator(supplier):
            fault = "cannot `cycle` through a generator; pass the function that makes it"
        if fault:
            raise wrong_argument("external_source", fault)
        self.takes_argument = not self.is_iterable and _takes_argument(supplier)
        if self.is_parallel:
            self._check_parallel()

    def _check_parallel(self) -> None:
        if self.is_iterable and not self.is_batch:
            fault = "expected a callable, or an iterable of whole batches with `batch=True`"
        elif not self.is_iterable and not self.takes_argument:
            fault = "expected a callable whose argument tells it which sample or batch to give"
        elif self.queue_depth < 1:
            fault = f"expected `prefetch_queue_depth` of 1 or more, got {self.queue_depth}"
        else:
            return
        raise wrong_argument("external_source", f"with `parallel=True`, {fault}")

    @property
    def is_indexable(self) -> bool:
        """Whether it has a length, and iterating over it is the same as indexing it."""
        kind = type(self.supplier)
        plain = [None, *(x.__iter__ for x in (list, tuple, range, np.ndarray, Sequence))]
        has_index = hasattr(kind, "__getitem__") and hasattr(kind, "__len__")
        return has_index and getattr(kind, "__iter__", None) in plain

    @property
    def is_one_shot(self) -> bool:
        """Whether it cannot start again, like a generator or a callable with no argument."""
        if not self.is_iterable:
            return not self.takes_argument
        kind = type(self.supplier)
        return hasattr(kind, "__next__") and not inspect.isfunction(getattr(kind, "__iter__", None))

    @property
    def spans_epochs(self) -> bool:
        """Whether a new epoch goes on where it was, instead of starting it again."""
        return self.cycle == "quiet" or self.is_one_shot

    @property
    def ends_at_error(self) -> bool:
        """Whether a generator gives its items, which has no more once it has raised."""
        if self.is_generator_function or inspect.isgenerator(self.supplier):
            return True
        method = getattr(type(self.supplier), "__iter__", None)
        return inspect.isgeneratorfunction(method) and not self.is_indexable

    def outputs_in(self, data: Any) -> Any:
        if self.num_outputs is None:
            return (data,)
        found = len(data) if hasattr(data, "__len__") else type(data).__name__
        if found != self.num_outputs:
            raise ArgumentError(
                f"[external_source] expected {self.num_outputs} values from the source, as "
                f"`num_outputs` says, got {found}"
            )
        return data


class SourceReader:
    """One pipeline's position in a source."""

    def __init__(self, source: Source) -> None:
        self.source = source
        #: The items read since the source last started. It stays 0 where an argument tells.
        self.position = 0
        self._iterator: Iterator[Any] | None = None

    def rewind(self) -> None:
        if self.source.is_iterable and not self.source.is_one_shot:
            self._start_at(0)

    def seek(self, position: int) -> None:
        """Goes to where a reader of a source like this one was."""
        if not self.source.is_one_shot:
            return self._start_at(position) if self.source.is_iterable else None
        if position < self.position:
            raise ArgumentError(
                f"cannot go back to item {position} of a `source` that has given {self.position} "
                "and cannot start again; resume in a new pipeline, or use a generator function "
                "or a callable that takes a SampleInfo or BatchInfo"
            )
        return self._pass_over(position)

    def _start_at(self, position: int) -> None:
        self._iterator, self.position = None, 0
        if position > 0:
            self._begin(position if self.source.is_indexable else 0)
            self._pass_over(position)

    def _begin(self, index: int = 0) -> None:
        supplier = self.source.supplier
        if self.source.is_indexable:
            # Unlike Python's own iterator, this one gets past an item that raises.
            self._iterator = map(supplier.__getitem__, _indices(supplier, index))
            self.position = min(index, len(supplier))
        else:
            self._iterator = iter(supplier() if self.source.is_generator_function else supplier)
            if not self.source.is_one_shot:
                self.position = 0

    def _pass_over(self, position: int) -> None:
        while (before := self.position) < position:
            try:
                self.read(None)
            except Exception as error:  # An item that fails has failed before.
                if self.position <= before and not isinstance(error, StopIteration):
                    raise
            if self.position <= before:
                raise ArgumentError(
                    f"expected a `source` of at least {position} items, as when the state was "
                    f"saved, got {before}"
                )

    def read(self, info: Any) -> Any:
        """The next batch or sample; raises StopIteration at the end."""
        source = self.source
        if source.takes_argument:
            return source.supplier(info)
        if not source.is_iterable:
            self.position += 1
            return source.supplier()
        if self._iterator is not None:
            try:
                return self._next()
            except StopIteration:
                if source.cycle == "raise":
                    self.rewind()
                if source.cycle != "quiet":
                    raise
        self._begin()
        return self._next()

    def read_samples(self, first: SampleInfo) -> Samples | None:
        """A batch at once, if the reader has it ready. Otherwise `read` gives each sample."""
        return None

    def _next(self) -> Any:
        self.position += 1
        try:
            return next(self._iterator)  # type: ignore[arg-type]
        except StopIteration:
            self.position -= 1
            raise


def _indices(supplier: Sized, first: int) -> Iterator[int]:
    """Asks for the length each time, since a list may grow while it is read."""
    return itertools.takewhile(lambda index: index < len(supplier), itertools.count(first))
