"""Merges the Python values that several branches have for one thing."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from typing import Any, NoReturn

import numpy as np

from .._constants import ScalarConstant, as_node
from .._graph import Branch, users_line
from .._node import DataNode, add_operation
from ..errors import ArgumentError

#: What a variable, attribute or item holds before it is assigned.
MISSING: Any = object()

_NUMBERS = (bool, int, float)


class Unusable:
    """Stands for what could not be merged. That is an error only if it is used afterwards."""

    def __init__(self, message: str) -> None:
        self._message = message

    def fail(self, *arguments: object, **keywords: object) -> NoReturn:
        raise ArgumentError(f"{self._message}\n  used at: {users_line()}")

    def __repr__(self) -> str:
        return f"<{self._message}>"


_BINARY = "add sub mul truediv floordiv mod pow and or xor".split()  # noqa: SIM905
_OTHERS = "getattr getitem call bool iter len neg index float eq ne lt le gt ge".split()  # noqa: SIM905
for _name in (*_OTHERS, *_BINARY, *(f"r{name}" for name in _BINARY)):
    setattr(Unusable, f"__{_name}__", Unusable.fail)


class Mismatch(Exception):
    """Its text ends a sentence that begins with the thing's name."""


def has_nodes(value: Any) -> bool:
    if isinstance(value, (list, tuple, dict)):
        return any(map(has_nodes, value.values() if isinstance(value, dict) else value))
    return isinstance(value, DataNode)


def _rebuilt(like: Any, items: list[Any]) -> Any:
    if isinstance(like, dict):
        result = copy.copy(like)
        result.update(dict(zip(like, items, strict=True)))
        return result
    return type(like)(*items) if hasattr(like, "_fields") else type(like)(items)


def snapshot(value: Any) -> Any:
    """A copy of the lists, tuples and dicts of a value, but not of what they hold."""
    if not isinstance(value, (list, tuple, dict)):
        return value
    return _rebuilt(value, [*map(snapshot, value.values() if isinstance(value, dict) else value)])


def _is_array(value: Any) -> bool:
    if isinstance(value, (list, tuple)):
        return all(map(_is_array, value))
    if isinstance(value, (np.ndarray, np.generic)):
        return value.dtype.kind in "biuf"
    return isinstance(value, (*_NUMBERS, ScalarConstant)) or hasattr(type(value), "__dlpack__")


def _outline(value: Any) -> Any:
    if isinstance(value, dict):
        return dict, set(value)
    return (list, len(value)) if isinstance(value, (list, tuple)) else None


def _describe(value: Any) -> str:
    if isinstance(value, dict):
        return f"a dict with the keys {list(value)}"
    if isinstance(value, (list, tuple)):
        return f"a {type(value).__name__} of {len(value)}"
    return "a node" if isinstance(value, DataNode) else f"{value!r:.60}"


def merge_values(values: Sequence[Any], branches: Sequence[Branch | None], into: Any) -> Any:
    """One value for the branch `into`, from one for each of the `branches` that it is made of."""
    first = values[0]
    if all(value is first for value in values):
        return first
    if any(value is MISSING for value in values):
        raise Mismatch("is not defined in all branches")
    for value in values:
        if isinstance(value, Unusable):
            return value
    if all(
        type(x) is type(first) and isinstance(x, (*_NUMBERS, str)) and x == first for x in values
    ):
        return first
    if _outline(first) and all(_outline(value) == _outline(first) for value in values):
        keys = first if isinstance(first, dict) else range(len(first))
        merged = [merge_values([value[key] for value in values], branches, into) for key in keys]
        return _rebuilt(first, merged)
    if not all(isinstance(value, DataNode) or _is_array(value) for value in values):
        found = " and ".join(dict.fromkeys(map(_describe, values)))
        raise Mismatch(f"must be nodes or numbers, nested alike, but is {found} in the branches")
    if all(type(value) in _NUMBERS for value in values):
        widest = max(map(type, values), key=_NUMBERS.index)
        values = [widest(value) for value in values]
    try:
        parts = [as_node(x)._within(branch) for x, branch in zip(values, branches, strict=True)]
    except ArgumentError as error:
        raise Mismatch(f"cannot be merged ({str(error).splitlines()[0]})") from None
    return add_operation(into, "_merge", parts, {})[0]
