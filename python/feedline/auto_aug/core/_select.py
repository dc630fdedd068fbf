"""A different function for each sample."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ..._branches import branch, merge, narrow
from ..._conditionals import call_converted
from ..._constants import ScalarConstant
from ..._node import DataNode
from ...errors import ArgumentError
from ._draws import check_whole, look_up


def select(
    ops: Sequence[Callable[..., Any]],
    selected_op_idx: DataNode | int,
    *op_args: Any,
    **op_kwargs: Any,
) -> Any:
    """Gives each sample `ops[selected_op_idx](*op_args, **op_kwargs)`.

    Each function sees only its own samples. All return one node, or equally many.
    """
    if not ops:
        raise ArgumentError("expected functions to select from, got none")
    if not isinstance(selected_op_idx, DataNode):
        is_typed = isinstance(selected_op_idx, ScalarConstant)
        number = int(selected_op_idx) if is_typed else selected_op_idx
        op = ops[check_whole("selected_op_idx", number, 0, len(ops))]
        return call_converted(op, *op_args, **op_kwargs)

    # The table refuses an index that no branch would take.
    choice = look_up(range(len(ops)), selected_op_idx)
    results = []
    for number, op in enumerate(ops):
        with branch(choice, case=number):
            result = call_converted(op, *op_args, **op_kwargs)
            is_several = isinstance(result, (tuple, list))
            results.append([narrow(node) for node in (result if is_several else [result])])
    if len(counts := {len(nodes) for nodes in results}) > 1:
        raise ArgumentError(f"expected equally many results from each function, got {counts}")
    merged = tuple(merge(*nodes) for nodes in zip(*results, strict=True))
    return merged if is_several else merged[0]
