"""What the expressions of a converted function call. Lazy operands come as lambdas."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .._node import DataNode
from .flow import Call
from .values import Unusable

Lazy = Callable[[], Any]


def usable(value: Any) -> Any:
    return value.fail() if type(value) is Unusable else value


def choose(condition: Any, if_true: Lazy, if_false: Lazy) -> Any:
    if not isinstance(condition, DataNode):
        return if_true() if condition else if_false()
    with Call(None, None) as call, call.conditional(condition) as conditional:
        for value, compute in ((True, if_true), (False, if_false)):
            with conditional.side(value):
                call.leave("return", compute())
    return usable(call.result)


def not_(value: Any) -> Any:
    return choose(value, lambda: False, lambda: True)


def and_(left: Any, right: Lazy) -> Any:
    return choose(left, right, lambda: left)


def or_(left: Any, right: Lazy) -> Any:
    return choose(left, lambda: left, right)


# In a condition only the truth matters, so the operands may differ in type and shape.
def both(left: Any, right: Lazy) -> Any:
    return choose(left, lambda: _truth(right()), lambda: False)


def either(left: Any, right: Lazy) -> Any:
    return choose(left, lambda: True, lambda: _truth(right()))


def _truth(value: Any) -> Any:
    return choose(value, lambda: True, lambda: False)
