"""`fn._conditional`: splitting and merging by hand, as in DALI."""

from __future__ import annotations

from typing import Any

from .._constants import as_node
from .._node import DataNode, create_nodes


def _select(input: Any, predicate: Any, value: bool, device: str | None) -> DataNode:
    on_gpu = None if device is None else device == "gpu"
    inputs = [as_node(input), as_node(predicate)]
    return create_nodes("_select", inputs, {"branch": value}, on_gpu=on_gpu)[0]


def split(input: Any, /, *, predicate: Any, device: str | None = None) -> list[DataNode]:
    """The samples whose `predicate` is true, and the others."""
    return [_select(input, predicate, value, device) for value in (True, False)]


def merge(if_true: Any, if_false: Any, /, *, predicate: Any, device: str | None = None) -> DataNode:
    """Each sample from the input that its `predicate` chooses."""
    predicate = as_node(predicate)
    parts = [_select(if_true, predicate, True, device), _select(if_false, predicate, False, device)]
    return create_nodes("_merge", parts, {"samples_of": predicate})[0]


def not_(input: Any, /) -> DataNode:
    """Whether each sample, which must be one number, is zero."""
    return merge(False, True, predicate=input)
