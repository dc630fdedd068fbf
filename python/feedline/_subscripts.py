"""`x[...]` on nodes."""

from __future__ import annotations

import operator
from dataclasses import dataclass
from typing import Any

from ._arguments import wrong_argument
from ._constants import ScalarConstant
from ._node import DataNode, create_nodes

_LEFT_OUT, _CONSTANT = -1, 0
_FARTHEST = 2**62


@dataclass(frozen=True)
class NewAxis:
    """In a subscript, adds an axis of extent 1. ``newaxis("C")`` also names it in the layout."""

    name: str | None = None

    def __call__(self, name: str | None = None) -> NewAxis:
        if name is not None and not (isinstance(name, str) and len(name) == 1):
            raise wrong_argument("newaxis", f"expected one letter, got {name!r}")
        return NewAxis(name)


newaxis = NewAxis()


def _integer(bound: Any) -> int:
    value: Any = bound.value if isinstance(bound, ScalarConstant) else bound
    if not isinstance(value, bool):
        try:
            return max(-_FARTHEST, min(operator.index(value), _FARTHEST))
        except TypeError:
            pass
    raise wrong_argument(
        "subscript", f"expected an integer, a node, a slice, newaxis or ..., got {bound!r:.200}"
    )


def _places(items: list[Any]) -> list[tuple[int, Any]]:
    """Pairs each item with its axis; those after the ellipsis count from the last."""
    split = next((i for i, item in enumerate(items) if item is Ellipsis), len(items))
    return [*enumerate(items[:split]), *enumerate(items[split + 1 :], split + 1 - len(items))]


def _is_index(item: Any) -> bool:
    return item is not Ellipsis and not isinstance(item, (slice, NewAxis))


def _select(node: DataNode, places: list[tuple[int, Any]]) -> DataNode:
    inputs, sources, values = [node], [], []
    for _, item in places:
        for bound in (item, None, None) if _is_index(item) else (item.start, item.stop, item.step):
            if isinstance(bound, DataNode):
                sources.append(len(inputs))
                inputs.append(bound)
            else:
                sources.append(_LEFT_OUT if bound is None else _CONSTANT)
            values.append(_integer(bound) if sources[-1] == _CONSTANT else 0)
    arguments = {
        "kinds": "".join("i" if _is_index(item) else "s" for _, item in places),
        "leading": sum(axis >= 0 for axis, _ in places),
        "sources": sources,
        "values": values,
    }
    (node,) = create_nodes("_subscript", inputs, arguments)
    indexed = [axis for axis, item in places if _is_index(item)]
    return create_nodes("squeeze", [node], {"axes": indexed})[0] if indexed else node


def _add_axes(node: DataNode, added: dict[int, NewAxis]) -> DataNode:
    names = "".join(axis.name or "" for axis in added.values())
    if 0 < len(names) < len(added):
        raise wrong_argument(
            "subscript", f"expected names for all {len(added)} new axes or none, got {names!r}"
        )
    return create_nodes("expand_dims", [node], {"axes": list(added), "new_axis_names": names})[0]


def subscript(node: DataNode, key: Any) -> DataNode:
    """NumPy's basic indexing of each sample. Indices and the parts of slices may be nodes."""
    items = [newaxis if x is None else x for x in (key if isinstance(key, tuple) else (key,))]
    if (ellipses := sum(item is Ellipsis for item in items)) > 1:
        raise wrong_argument("subscript", f"expected at most one ellipsis, got {ellipses}")
    if selected := _places([item for item in items if not isinstance(item, NewAxis)]):
        node = _select(node, selected)
    kept = _places([item for item in items if not _is_index(item)])
    added = {axis: item for axis, item in kept if isinstance(item, NewAxis)}
    return _add_axes(node, added) if added else node
