"""For sources that go to workers with `py_start_method="spawn"`."""

from typing import TypeVar

__all__ = ["pickle_by_value"]

_F = TypeVar("_F")
_BY_VALUE = "_feedline_by_value"


def pickle_by_value(function: _F) -> _F:
    """Marks a function whose code is to be sent, because workers cannot import it."""
    setattr(function, _BY_VALUE, True)
    return function
