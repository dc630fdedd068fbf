"""Operators as the user's code creates them, before any pipeline is built."""

from __future__ import annotations

import itertools
import os
import sys
import threading
import weakref
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from types import CodeType
from typing import TYPE_CHECKING, Any

from . import _core

if TYPE_CHECKING:
    from ._node import DataNode
    from ._sources import Source

PACKAGE_FOLDER = os.path.dirname(__file__) + os.sep
_creation_order = itertools.count()


@dataclass(eq=False)
class Branch:
    """Those samples of `parent`, or of the whole batch, whose `predicate` passes a `test`."""

    parent: Branch | None
    predicate: DataNode
    #: The arguments of `_select`.
    test: dict[str, Any]
    #: The views made so far of outputs from outside.
    views: dict[tuple[Operation, int], DataNode] = field(default_factory=dict)


def lineage(branch: Branch | None) -> list[Branch | None]:
    """A branch and those around it, ending with None for the whole batch."""
    found = [branch]
    while branch is not None:
        found.append(branch := branch.parent)
    return found


@dataclass(eq=False)
class Operation:
    """One use of an operator."""

    op: str
    node: _core.Node
    name: str
    inputs: Sequence[DataNode]
    argument_inputs: dict[str, DataNode]
    functions: Sequence[object]
    #: The branch that it was written in.
    branch: Branch | None
    #: For an external source that calls the user's code: that, and which of its outputs this is.
    source: tuple[Source, int] | None = None
    order: int = field(default_factory=lambda: next(_creation_order))

    @property
    def covers(self) -> Branch | None:
        """The samples that its outputs have. With no input to narrow, that is all of them."""
        return self.branch if self.inputs or self.argument_inputs else None


class _Scopes(threading.local):
    def __init__(self) -> None:
        self.pipelines: list[Any] = []
        self.branch: Branch | None = None


scopes = _Scopes()
#: Functions whose conditionals could not be converted.
without_source: weakref.WeakSet[CodeType] = weakref.WeakSet()


def users_line() -> str:
    """The innermost line outside this package."""
    frame = sys._getframe(1)
    while frame.f_back and frame.f_code.co_filename.startswith(PACKAGE_FOLDER):
        frame = frame.f_back
    return f"{frame.f_code.co_filename}:{frame.f_lineno}"


def _ancestry(roots: Iterable[Operation]) -> set[Operation]:
    found: set[Operation] = set()
    waiting = list(roots)
    while waiting:
        if (operation := waiting.pop()) not in found:
            found.add(operation)
            used = (*operation.inputs, *operation.argument_inputs.values())
            waiting += (node._operation for node in used)
    return found


def operations_of(outputs: Sequence[DataNode], created: Iterable[Operation]) -> list[Operation]:
    """In the order of the graph's nodes."""
    found = _ancestry([*created, *(output._operation for output in outputs)])
    return sorted(found, key=lambda operation: operation.order)


def assemble(
    outputs: Sequence[DataNode], created: Iterable[Operation]
) -> tuple[_core.Graph, dict[Operation, str]]:
    """The graph, and the names of its external sources.

    It includes what was `created` and never used, since an operator's random numbers depend on how
    many came before it, and must not change when an output is added.
    """
    graph = _core.Graph()
    places: dict[Operation, int] = {}
    input_names: dict[Operation, str] = {}

    def reference(node: DataNode) -> tuple[int, int]:
        return places[node._operation], node._index

    for operation in operations_of(outputs, created):
        name = operation.name
        if operation.op in ("external_source", "experimental.inputs.video"):
            name = input_names[operation] = name or f"external_source_{len(input_names)}"
        arguments = {key: reference(node) for key, node in operation.argument_inputs.items()}
        graph.add(operation.node, [reference(node) for node in operation.inputs], arguments, name)
        places[operation] = len(places)
    graph.set_outputs([reference(output) for output in outputs])
    return graph, input_names
