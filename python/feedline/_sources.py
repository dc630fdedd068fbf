"""The user's callables and iterables, as suppliers of batches or samples."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from ._arguments import wrong_argument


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


class SourceReader:
    """One pipeline's position in a source."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self._iterator: Iterator[Any] | None = None

    def rewind(self) -> None:
        self._iterator = None

    def read(self, info: Any) -> Any:
        """The next batch or sample; raises StopIteration at the end."""
        source = self.source
        if not source.is_iterable:
            return source.supplier(info) if source.takes_argument else source.supplier()
        if self._iterator is not None:
            try:
                return next(self._iterator)
            except StopIteration:
                if source.cycle == "raise":
                    self.rewind()
                if source.cycle != "quiet":
                    raise
        self._iterator = iter(
            source.supplier() if source.is_generator_function else source.supplier
        )
        return next(self._iterator)
