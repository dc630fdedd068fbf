"""Python's operators on nodes."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from ._graph import users_line
from .errors import ArgumentError

if TYPE_CHECKING:
    from ._node import DataNode

_INTEGER_TYPES = [(np.iinfo(name), name) for name in ("int32", "int64", "uint64")]


def _scalar_word(value: Any) -> str | None:
    """A number as the engine reads it, with its type; None for anything else."""
    from ._constants import ScalarConstant

    if isinstance(value, ScalarConstant):
        name = value.dtype.name.lower()
        return f"{'float32' if name == 'float' else name}:{+value.value!r}"
    if isinstance(value, bool):
        return f"bool:{int(value)}"
    if isinstance(value, int):
        for limits, name in _INTEGER_TYPES:
            if limits.min <= value <= limits.max:
                return f"{name}:{int(value)}"
        raise ArgumentError(f"expected an integer that fits 64 bits, got {value}")
    if isinstance(value, float):
        return f"float32:{float(value)!r}"
    if isinstance(value, (np.generic, np.ndarray)) and value.ndim == 0:
        is_number = value.dtype.kind in "biuf" and value.itemsize <= 8
        return f"{value.dtype.name}:{+value.item()!r}" if is_number else None
    return None


def evaluate(functions: str, *operands: Any, op: str = "_arithmetic") -> DataNode:
    """A node for the postfix expression of `operands` followed by `functions`."""
    # Both modules need this one first.
    from ._constants import ConstantNode
    from ._node import DataNode, create_nodes

    on_gpu = any(isinstance(x, DataNode) and x.device == "gpu" for x in operands)
    inputs: list[DataNode] = []
    words = []
    try:
        for operand in operands:
            if (word := _scalar_word(operand)) is None:
                if not isinstance(operand, DataNode):
                    operand = ConstantNode("gpu" if on_gpu else "cpu", operand)
                word = f"${len(inputs)}"
                inputs.append(operand)
            words.append(word)
    except ArgumentError as error:
        raise ArgumentError(f"[{op[1:]}] {error}\n  written at: {users_line()}") from None
    return create_nodes(op, inputs, {"expression": " ".join([*words, functions])})[0]


def _is_operand(value: Any) -> bool:
    kinds = (int, float, list, tuple, range, ArithmeticMixin)
    return isinstance(value, kinds) or hasattr(value, "__array__")


def _binary(function: str, op: str = "_arithmetic") -> Callable[[Any, Any], DataNode]:
    def method(self: Any, other: Any) -> Any:
        return evaluate(function, self, other, op=op) if _is_operand(other) else NotImplemented

    return method


def _reflected(function: str, op: str = "_arithmetic") -> Callable[[Any, Any], DataNode]:
    def method(self: Any, other: Any) -> Any:
        if isinstance(other, np.generic):  # In DALI, one on the left arrives as a Python number.
            other = other.item()
        return evaluate(function, other, self, op=op) if _is_operand(other) else NotImplemented

    return method


class ArithmeticMixin:
    """Operators that work on each element; see docs/math.md.

    Since ``==`` gives a node, compare nodes themselves with ``is``. They hash by identity, so sets
    and dictionaries of them work, but ``in`` on a list does not.
    """

    #: Makes NumPy leave ``array + node`` to the node.
    __array_ufunc__ = None
    __hash__ = object.__hash__

    __add__, __radd__ = _binary("+"), _reflected("+")
    __sub__, __rsub__ = _binary("-"), _reflected("-")
    __mul__, __rmul__ = _binary("*"), _reflected("*")
    __truediv__, __rtruediv__ = _binary("/"), _reflected("/")
    __floordiv__, __rfloordiv__ = _binary("//"), _reflected("//")
    __pow__, __rpow__ = _binary("pow", "_math"), _reflected("pow", "_math")
    __and__, __rand__ = _binary("&"), _reflected("&")
    __or__, __ror__ = _binary("|"), _reflected("|")
    __xor__, __rxor__ = _binary("^"), _reflected("^")
    __eq__, __ne__ = _binary("=="), _binary("!=")  # type: ignore[assignment]
    __lt__, __le__ = _binary("<"), _binary("<=")
    __gt__, __ge__ = _binary(">"), _binary(">=")

    def __neg__(self) -> DataNode:
        return evaluate("-x", self)

    def __pos__(self) -> Any:
        return self

    def __abs__(self) -> DataNode:
        return evaluate("abs", self)
