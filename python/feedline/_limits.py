"""The process's limits on what files and graphs may ask for."""

from __future__ import annotations

import numbers

from . import _core
from .errors import ArgumentError


def limits() -> dict[str, int]:
    """The value of each limit, such as "max_pixels" and "max_record_bytes"."""
    return {name: _core.get_limit(name) for name in _core.limit_names()}


def set_limits(**values: float) -> None:
    """Changes limits for all pipelines of this process: all of those given, or else none.

    Their first values come from the environment's variables, such as FEEDLINE_MAX_PIXELS.
    """
    before = limits()
    try:
        for name, value in values.items():
            if not isinstance(value, numbers.Real) or not abs(value) < 2**63 or value % 1:
                raise ArgumentError(f"expected `{name}` to be a 64-bit integer, got {value!r}")
            _core.set_limit(name, int(value))
    except ArgumentError:
        for name, value in before.items():
            _core.set_limit(name, value)
        raise
