"""The symbolic values that operators take and return while a graph is written."""

from __future__ import annotations

import sys
import weakref
from collections.abc import Mapping, Sequence
from typing import Any, NoReturn

from . import _core
from ._arithmetic import ArithmeticMixin
from ._enums import DALIDataType, to_dali_type
from ._graph import Branch, Operation, lineage, scopes, users_line, without_source
from .errors import ArgumentError


class DataNode(ArithmeticMixin):
    """One output of an operator. It holds no data: a pipeline computes a batch for it."""

    def __init__(self, operation: Operation, index: int, device: str) -> None:
        self._operation = operation
        self._index = index
        self._moved: DataNode | None = None
        #: "cpu" or "gpu".
        self.device = device

    @property
    def name(self) -> str:
        return self._operation.name or f"{self._operation.op}_{self._operation.order}"

    def gpu(self) -> DataNode:
        """The same data on the GPU."""
        return self._on("gpu")

    def cpu(self) -> DataNode:
        """The same data on the CPU."""
        return self._on("cpu")

    def _on(self, device: str) -> DataNode:
        if self.device == device:
            return self
        # A copy made in a branch has only its samples, so it is remembered on the branch's view.
        view = self._within(scopes.branch)
        if view._moved is None:
            (view._moved,) = create_nodes(f"_to_{device}", [view], {})
        return view._moved

    def _within(self, branch: Branch | None) -> DataNode:
        """A view with only the samples of a branch."""
        covered = self._operation.covers
        if covered not in lineage(branch):
            raise ArgumentError(
                f"expected a node with all the samples needed here, got {self.name}, which has "
                "only those of a conditional branch; assign it to a variable in both branches"
                f"\n  written at: {users_line()}"
            )
        if branch is None or covered is branch:
            return self
        key = self._operation, self._index
        if key not in branch.views:
            # The predicate lacks what the branches around it lack, so one view is enough.
            inputs = [self, branch.predicate]
            (branch.views[key],) = add_operation(branch, "_select", inputs, branch.test)
        return branch.views[key]

    def shape(self, *, dtype: DALIDataType | None = None, device: str = "cpu") -> DataNode:
        """Each sample's shape, as a vector. It costs nothing, and does not hinder fusion."""
        if device not in ("cpu", "gpu"):
            raise ArgumentError(f'[shape] expected device="cpu" or "gpu", got {device!r}')
        arguments = {} if dtype is None else {"dtype": int(to_dali_type(dtype))}
        return create_nodes("_shape", [self], arguments)[0]._on(device)

    def source_info(self, *, device: str = "cpu") -> DataNode:
        """The name of each sample's file or record, as bytes."""
        return self.property("source_info", device=device)

    def property(self, key: str, *, device: str = "cpu") -> DataNode:
        """Each sample's "source_info" or "layout", as bytes."""
        return create_nodes("get_property", [self], {"key": key})[0]._on(device)

    def __getitem__(self, key: Any) -> DataNode:
        """Indexes each sample as NumPy does. Indices and the parts of slices may be nodes."""
        from ._subscripts import subscript

        return subscript(self, key)

    # Or Python would iterate for ever, through `__getitem__`.
    __iter__ = None

    def __bool__(self) -> NoReturn:
        caller = sys._getframe(1).f_code
        if not scopes.pipelines or not scopes.pipelines[-1].enable_conditionals:
            advice = "for a condition on each sample, pass `enable_conditionals=True`"
        elif caller in without_source:
            advice = (
                f"the conditionals of `{caller.co_name}` cannot be converted, since its source is "
                "unavailable or has changed; define it in a file"
            )
        else:
            advice = (
                "only `if`, `and`, `or` and `not` work for each sample, and not in constructors, "
                "properties, or functions that a library calls or `do_not_convert` marks"
            )
        raise ArgumentError(
            "a DataNode has no truth value, since its data exists only once the pipeline runs: "
            f"{advice}\n  written at: {users_line()}"
        )

    def __repr__(self) -> str:
        return f'DataNode(name="{self.name}", device="{self.device}")'


def create_nodes(
    op: str, inputs: Sequence[DataNode], arguments: Mapping[str, Any], **options: Any
) -> list[DataNode]:
    """Adds one use of an operator, on the samples of the current branch."""
    branch = scopes.branch
    inputs = [node._within(branch) for node in inputs]
    arguments = {
        key: value._within(branch) if isinstance(value, DataNode) else value
        for key, value in arguments.items()
    }
    return add_operation(branch, op, inputs, arguments, **options)


def add_operation(
    branch: Branch | None,
    op: str,
    inputs: Sequence[DataNode],
    arguments: Mapping[str, Any],
    *,
    on_gpu: bool | None = None,
    name: str | None = None,
    seed: int | None = None,
    preserve: bool = False,
    origin: str | None = None,
) -> list[DataNode]:
    """Checks one use of an operator, whose arguments are nodes or in the engine's plain forms."""
    varying = {key: value for key, value in arguments.items() if isinstance(value, DataNode)}
    constant = {key: value for key, value in arguments.items() if key not in varying}
    # The collector cannot see the engine's references, so a function that refers to its own
    # pipeline would keep it for ever. The operation holds the function instead.
    functions = {key: value for key, value in constant.items() if callable(value)}
    constant |= {key: weakref.proxy(value) for key, value in functions.items()}
    node = _core.Node(op, constant, list(varying), on_gpu, seed, preserve, origin or users_line())
    count, result_on_gpu = node.check([input.device == "gpu" for input in inputs])
    operation = Operation(op, node, name or "", inputs, varying, list(functions.values()), branch)
    if scopes.pipelines:
        scopes.pipelines[-1]._created.append(operation)
    return [DataNode(operation, i, "gpu" if result_on_gpu else "cpu") for i in range(count)]
