"""Runs a function of nodes as a pipeline of one iteration."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from .. import _core
from .._conditionals import call_converted
from .._constants import ScalarConstant
from .._external_source import external_source
from .._graph import scopes
from .._node import DataNode
from .._pipeline import Pipeline
from ..errors import ArgumentError
from ..tensors import _TensorList
from ._values import as_sample, as_samples, each, framework_of, is_sample, result


def apply(
    function: Callable[..., Any],
    /,
    *inputs: Any,
    batched: bool = False,
    batch_size: int | None = None,
    sample_layout: str | Sequence[str | None] | None = None,
    **arguments: Any,
) -> Any:
    """Runs a function of nodes at once on arrays. Its conditionals work for each sample.

    All operators of `eager` take these same inputs and arguments.

    Args:
        inputs: An array, bytes, a text, a `Path` (for its file's bytes) or a Pillow image is one
            sample. A list of them or a `TensorList` is a batch, and gives a batch. Beside a batch,
            one sample or number serves for all.
        batched: Whether the first axis of each input array counts samples. Results of one shape
            are then stacked too.
        batch_size: Asks for a batch where no input is one, as from a reader or a random generator.
        sample_layout: The layout of the first input's samples, such as "CHW"; or a list with one
            for each input.
        arguments: Those of the function. `each(values)` or a `TensorList` has one for each sample.
    """
    arguments |= {"batched": batched, "batch_size": batch_size, "sample_layout": sample_layout}
    return call(function, True, *inputs, **arguments)


class _Feed:
    """Data that is to become a node."""

    def __init__(self, data: Any, is_batch: bool, layout: str | None = None) -> None:
        if is_batch and isinstance(data, (list, tuple)) and not data:
            raise ArgumentError("expected a batch with at least one sample, got an empty list")
        if isinstance(data, _TensorList):
            data = data._batch
        elif not is_batch:
            data = as_sample(data)
        elif isinstance(data, (list, tuple)):
            data = as_samples(data)
        # The engine takes an object with `_batch` as one sample.
        self._batch, self.is_batch = _core.Batch.wrap(data, is_batch, layout or ""), is_batch

    def samples(self, size: int) -> Any:
        return self._batch if self.is_batch else [self] * size


def _refuse_nodes(value: Any) -> None:
    if isinstance(value, DataNode):
        raise ArgumentError(
            "expected an array, got a DataNode; in a pipeline, use `fn` for `eager`"
        )


def _input(value: Any, batched: bool, layout: str | None) -> Any:
    _refuse_nodes(value)
    if isinstance(value, ScalarConstant):
        return value
    is_list = isinstance(value, (list, tuple))
    if isinstance(value, (each, _TensorList)) or (
        is_list and (batched or not value or is_sample(value[0]))
    ):
        return _Feed(value, True, layout)
    if is_sample(value):
        is_stack = batched and getattr(value, "ndim", 0) != 0
        return _Feed(value, is_stack, layout)
    return value


def _argument(value: Any) -> Any:
    _refuse_nodes(value)
    return _Feed(value, True) if isinstance(value, (each, _TensorList)) else value


def _batch_size(feeds: Sequence[_Feed], asked: int | None) -> int | None:
    sizes = {len(feed._batch) for feed in feeds if feed.is_batch} | ({asked} - {None})
    if len(sizes) > 1:
        raise ArgumentError(
            f"expected batches of one size, got {' and '.join(sorted(map(str, sizes)))}"
        )
    if 0 in sizes:
        raise ArgumentError("expected a batch with at least one sample, got none")
    return next(iter(sizes), None)


def _map_nodes(convert: Callable[[DataNode], Any], value: Any) -> Any:
    if isinstance(value, DataNode):
        return convert(value)
    if isinstance(value, Mapping):
        return {key: _map_nodes(convert, item) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return tuple(_map_nodes(convert, item) for item in value)
    return value


def _has_own_source(pipe: Pipeline) -> bool:
    return any("readers." in made.op or made.source for made in pipe._created)


def call(
    function: Callable[..., Any],
    conditionals: bool,
    /,
    *inputs: Any,
    batched: bool = False,
    batch_size: int | None = None,
    sample_layout: str | Sequence[str | None] | None = None,
    **arguments: Any,
) -> Any:
    framework = framework_of(inputs) or "numpy"
    layouts = dict(
        enumerate([sample_layout] if isinstance(sample_layout, str) else sample_layout or [])
    )
    given = [_input(value, batched, layouts.get(i)) for i, value in enumerate(inputs)]
    arguments = {key: _argument(value) for key, value in arguments.items()}
    feeds = [value for value in (*given, *arguments.values()) if isinstance(value, _Feed)]
    size = _batch_size(feeds, batch_size)
    pipe = Pipeline(
        batch_size=size or 1,
        num_threads=min(size or 1, _core.usable_cores()),
        device_id=next((feed._batch.device_id for feed in feeds if feed._batch.on_gpu), None),
        prefetch_queue_depth=1,
        enable_conditionals=conditionals,
    )
    fed: dict[str, Any] = {}

    def node(value: Any) -> Any:
        if not isinstance(value, _Feed):
            return value
        fed[name := f"input {len(fed)}"] = value.samples(pipe.batch_size)
        device = "gpu" if value._batch.on_gpu else "cpu"
        return external_source(name=name, device=device, preserve=True)

    outputs: list[DataNode] = []
    outer_branch, scopes.branch = scopes.branch, None
    try:
        with pipe:
            given = [node(value) for value in given]
            returned = call_converted(
                function, *given, **{k: node(v) for k, v in arguments.items()}
            )
            _map_nodes(outputs.append, returned)
            if not outputs or not (fed or _has_own_source(pipe)):
                # With an input to wait for, the engine does not run a second iteration ahead.
                outputs.append(node(_Feed(np.zeros(0), False)))
            pipe.set_outputs(*outputs)
    finally:
        scopes.branch = outer_branch
    try:
        batches = iter(pipe.run(**fed))
    finally:
        if pipe._engine is not None:
            pipe._engine.close()
    is_batch = size is not None
    return _map_nodes(lambda _: result(next(batches), framework, is_batch, batched), returned)
