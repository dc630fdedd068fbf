"""Functions of each element. They take nodes and constants, and broadcast as operators do.

Those that give reals compute in float32 for integers, and otherwise in their operands' type.
"""

from __future__ import annotations

from typing import Any

from ._arithmetic import evaluate as _evaluate
from ._node import DataNode

__all__ = [
    "abs",
    "acos",
    "acosh",
    "asin",
    "asinh",
    "atan",
    "atan2",
    "atanh",
    "cbrt",
    "ceil",
    "clamp",
    "cos",
    "cosh",
    "exp",
    "fabs",
    "floor",
    "fpow",
    "log",
    "log2",
    "log10",
    "max",
    "min",
    "pow",
    "rsqrt",
    "sin",
    "sinh",
    "sqrt",
    "tan",
    "tanh",
]


def abs(input: Any) -> DataNode:
    """The magnitude, in the input's type."""
    return _evaluate("abs", input)


def fabs(input: Any) -> DataNode:
    """The magnitude, as a real."""
    return _evaluate("fabs", input)


def floor(input: Any) -> DataNode:
    """The nearest whole number that is not larger, as a real."""
    return _evaluate("floor", input)


def ceil(input: Any) -> DataNode:
    """The nearest whole number that is not smaller, as a real."""
    return _evaluate("ceil", input)


def min(left: Any, right: Any) -> DataNode:
    """The smaller of the two, or `right` if either is NaN."""
    return _evaluate("min", left, right)


def max(left: Any, right: Any) -> DataNode:
    """The larger of the two, or `right` if either is NaN."""
    return _evaluate("max", left, right)


def clamp(value: Any, lo: Any, hi: Any) -> DataNode:
    """`value`, raised to `lo` and then lowered to `hi`. NaN stays NaN."""
    return _evaluate("max min", hi, lo, value)


def pow(base: Any, exponent: Any) -> DataNode:
    """``base ** exponent``. Integers give an integer, which is 0 for a negative exponent."""
    return _evaluate("pow", base, exponent, op="_math")


def fpow(base: Any, exponent: Any) -> DataNode:
    """``base ** exponent``, as a real."""
    return _evaluate("fpow", base, exponent, op="_math")


def sqrt(input: Any) -> DataNode:
    """The square root."""
    return _evaluate("sqrt", input)


def rsqrt(input: Any) -> DataNode:
    """One over the square root."""
    return _evaluate("rsqrt", input)


def cbrt(input: Any) -> DataNode:
    """The cube root."""
    return _evaluate("cbrt", input, op="_math")


def exp(input: Any) -> DataNode:
    """e to the power of the input."""
    return _evaluate("exp", input, op="_math")


def log(input: Any) -> DataNode:
    """The natural logarithm."""
    return _evaluate("log", input, op="_math")


def log2(input: Any) -> DataNode:
    """The logarithm to base 2."""
    return _evaluate("log2", input, op="_math")


def log10(input: Any) -> DataNode:
    """The logarithm to base 10."""
    return _evaluate("log10", input, op="_math")


def sin(input: Any) -> DataNode:
    """The sine of an angle in radians."""
    return _evaluate("sin", input, op="_math")


def cos(input: Any) -> DataNode:
    """The cosine of an angle in radians."""
    return _evaluate("cos", input, op="_math")


def tan(input: Any) -> DataNode:
    """The tangent of an angle in radians."""
    return _evaluate("tan", input, op="_math")


def asin(input: Any) -> DataNode:
    """The angle with this sine, from -pi/2 to pi/2."""
    return _evaluate("asin", input, op="_math")


def acos(input: Any) -> DataNode:
    """The angle with this cosine, from 0 to pi."""
    return _evaluate("acos", input, op="_math")


def atan(input: Any) -> DataNode:
    """The angle with this tangent, from -pi/2 to pi/2."""
    return _evaluate("atan", input, op="_math")


def atan2(x: Any, y: Any) -> DataNode:
    """The angle with the tangent ``x / y``, from -pi to pi: `x` is the ordinate."""
    return _evaluate("atan2", x, y, op="_math")


def sinh(input: Any) -> DataNode:
    """The hyperbolic sine."""
    return _evaluate("sinh", input, op="_math")


def cosh(input: Any) -> DataNode:
    """The hyperbolic cosine."""
    return _evaluate("cosh", input, op="_math")


def tanh(input: Any) -> DataNode:
    """The hyperbolic tangent."""
    return _evaluate("tanh", input, op="_math")


def asinh(input: Any) -> DataNode:
    """The inverse of `sinh`."""
    return _evaluate("asinh", input, op="_math")


def acosh(input: Any) -> DataNode:
    """The inverse of `cosh`."""
    return _evaluate("acosh", input, op="_math")


def atanh(input: Any) -> DataNode:
    """The inverse of `tanh`."""
    return _evaluate("atanh", input, op="_math")
