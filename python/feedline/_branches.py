"""Running operators on some samples of a batch only.

    with branch(is_dark):
        brighter = fn.brightness(images, brightness=2)
    images = merge(brighter, images)

Nothing is copied: a branch works on views that lack the other samples.
"""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from typing import Any

from ._constants import as_node
from ._graph import Branch, lineage, scopes
from ._node import DataNode, add_operation


@contextlib.contextmanager
def branch(predicate: Any, value: bool = True, *, case: int | None = None) -> Iterator[None]:
    """Operators written inside see only the samples whose `predicate` has the truth `value`.

    With `case`, they see those whose `predicate` is that integer. Their inputs and per-sample
    arguments may come from outside. Branches nest.
    """
    outer = scopes.branch
    test = {"branch": value} if case is None else {"case": case}
    scopes.branch = Branch(outer, narrow(predicate), test)
    try:
        yield
    finally:
        scopes.branch = outer


def narrow(value: Any) -> DataNode:
    """A node or a constant, with only the samples of the current branch.

    A branch whose result may be a node from outside it passes that through here before `merge`.
    """
    return as_node(value)._within(scopes.branch)


def merge(*parts: Any) -> DataNode:
    """Takes each sample from the first part that has it.

    The parts are results of branches inside the current one. The last may be a node from outside
    them, or a constant, for the samples that are left.
    """
    here = scopes.branch
    nodes = []
    for node in map(as_node, parts):
        home = node._operation.branch
        nodes.append(node._within(home if here in lineage(home) else here))
    return add_operation(here, "_merge", nodes, {})[0] if len(nodes) > 1 else nodes[0]
