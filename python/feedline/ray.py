"""A pipeline as a stage of Ray Data. docs/distributed.md has an example."""

from __future__ import annotations

import copy
import zlib
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ._external_source import external_source
from ._pipeline import Pipeline
from .errors import ArgumentError
from .loader import Loader

__all__ = ["Stage"]

_ROWS = "feedline_rows"
_HASHED_BYTES = 4096


def _as_sample(cell: Any) -> Any:
    if cell is None:
        return None
    if isinstance(cell, str):
        cell = cell.encode(errors="surrogateescape")
    return np.frombuffer(cell, np.uint8) if isinstance(cell, bytes) else np.asarray(cell)


def _as_column(parts: Sequence[Any]) -> Any:
    """Ray takes one array, whose items are objects if their shapes differ."""
    parts = [part for part in parts if len(part)] or parts[:1]
    if all(isinstance(x, np.ndarray) and x.shape[1:] == parts[0].shape[1:] for x in parts):
        return parts[0] if len(parts) == 1 else np.concatenate(parts)
    return np.fromiter((sample for part in parts for sample in part), object)


class Stage:
    """For `map_batches(Stage, fn_constructor_args=[pipe])`, on batches of any size.

    Each `external_source` takes the column of its name, and the pipeline returns a dict of new
    columns. Columns that it does not take are kept. A sample that is skipped loses its whole row,
    and a null in an input's column is a sample that fails.
    """

    def __init__(self, pipe: Pipeline) -> None:
        if not isinstance(pipe, Pipeline):
            raise ArgumentError(f"expected a Pipeline, got {type(pipe).__name__}")
        self.pipe = pipe = copy.copy(pipe)
        if not pipe.output_names:
            raise ArgumentError("expected a pipeline that returns a dict, whose keys name columns")
        with pipe:
            outputs = dict(zip(pipe.output_names, pipe._outputs, strict=True))
            pipe.set_outputs(**outputs, **{_ROWS: external_source(name=_ROWS)})
        self._loader = Loader(pipe, "numpy")
        self._inputs = [name for name in pipe._built().input_names() if name != _ROWS]
        if pipe._built().readers() or pipe._feeder is not None or not self._inputs:
            raise ArgumentError(
                "expected a pipeline whose data all comes from Ray, by named external sources, "
                "got one with a reader, a `source` or no input"
            )

    def __call__(self, batch: Mapping[str, Any]) -> dict[str, Any]:
        if missing := [name for name in self._inputs if name not in batch]:
            raise ArgumentError(
                f"expected a column for each input of the pipeline, got {list(batch)} and none "
                f"for {missing}"
            )
        inputs = {name: [*map(_as_sample, batch[name])] for name in self._inputs}
        parts = self._run(inputs)
        made = {name: _as_column([part[name] for part in parts]) for name in self.pipe.output_names}
        rows = made.pop(_ROWS).astype(np.int64)
        return {name: np.asarray(batch[name])[rows] for name in batch if name not in inputs} | made

    def _run(self, inputs: dict[str, list[Any]]) -> list[dict[str, Any]]:
        pipe, engine = self.pipe, self.pipe._built()
        # Draws follow the data, so that actors differ and a task that is retried repeats itself.
        key = 0
        for samples in inputs.values():
            for sample in (sample for sample in samples if sample is not None):
                key = zlib.crc32(sample.ravel()[-_HASHED_BYTES:].tobytes(), key)
        count = len(inputs[self._inputs[0]])
        columns: dict[str, Any] = {**inputs, _ROWS: np.arange(count)}
        starts = range(0, max(count, 1), pipe.batch_size)
        engine.seek(key, 0)
        try:
            for start in starts:
                for name, column in columns.items():
                    self._feed(name, column[start : start + pipe.batch_size])
            return [self._loader._batch(pipe.run()) for _ in starts]
        finally:
            for name in engine.input_names():
                engine.clear_input(name)

    def _feed(self, name: str, samples: Any) -> None:
        reasons = [f'expected a value in "{name}", got null' * (x is None) for x in samples]
        if not any(reasons):
            return self.pipe.feed_input(name, samples)
        _, batch = self.pipe._accept(name, [sample for sample in samples if sample is not None])
        batch.insert_failures(reasons)
        return self.pipe._built().push(name, batch)
