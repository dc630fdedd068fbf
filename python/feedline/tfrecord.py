"""Describes the features that `fn.readers.tfrecord` is to return."""

from __future__ import annotations

import numbers
import operator
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from .errors import ArgumentError

__all__ = ["Feature", "FixedLenFeature", "VarLenFeature", "float32", "int64", "string"]

int64, string, float32 = 0, 1, 2
_NAMES = {int64: "int64", string: "string", float32: "float32"}


@dataclass(frozen=True)
class Feature:
    """A type with a shape, and a default, in the engine's words."""

    type: str
    default: str


def _default(dtype: int, value: Any) -> str:
    if value is None:
        return ""
    if dtype == string and isinstance(value, (str, bytes)):
        return os.fsdecode(value)
    if dtype == float32 and isinstance(value, numbers.Real):
        return repr(float(value))
    if dtype == int64 and isinstance(value, numbers.Real) and float(value).is_integer():
        return str(int(value))  # type: ignore[call-overload]
    raise ArgumentError(f"expected one {_NAMES[dtype]} as `default_value`, got {value!r}")


def _feature(leading: list[str], shape: Any, dtype: int, default_value: Any) -> Feature:
    if type(dtype) is not int or dtype not in _NAMES:
        raise ArgumentError(f"expected tfrecord.string, int64 or float32, got {dtype!r}")
    try:
        extents = [operator.index(n) for n in (shape if isinstance(shape, Iterable) else [shape])]
    except TypeError:
        raise ArgumentError(f"expected a shape of integers, got {shape!r}") from None
    words = ",".join([*leading, *map(str, extents)])
    return Feature(f"{_NAMES[dtype]}[{words}]", _default(dtype, default_value))


def FixedLenFeature(shape: Iterable[int], dtype: int, default_value: Any = None) -> Feature:
    """Numbers of one shape, or one string. `default_value` stands in for what a record lacks."""
    return _feature([], shape, dtype, default_value)


def VarLenFeature(
    *values: Any,
    partial_shape: Iterable[int] = (),
    dtype: int | None = None,
    default_value: Any = None,
) -> Feature:
    """`VarLenFeature([partial_shape,] dtype, default_value)`: any number of rows of numbers.

    A record that lacks the feature has no rows.
    """
    rest = list(values)
    if rest and isinstance(rest[0], Iterable):
        partial_shape = rest.pop(0)
    if dtype is None and rest:
        dtype = rest.pop(0)
    if dtype is None or len(rest) > 1:
        raise ArgumentError(f"expected [partial_shape,] dtype and default_value, got {values}")
    return _feature(["*"], partial_shape, dtype, rest[0] if rest else default_value)


def _as_arguments(features: Mapping[str, Feature]) -> dict[str, list[str]]:
    """The operator's arguments, which are plain so that a pipeline can be serialized."""
    for name, feature in features.items():
        if not isinstance(name, str) or not isinstance(feature, Feature):
            raise ArgumentError(
                "expected `features` to map names to FixedLenFeature or VarLenFeature, "
                f"got {name!r}: {feature!r}"
            )
    return {
        "features": [f"{name}={feature.type}" for name, feature in features.items()],
        "feature_defaults": [feature.default for feature in features.values()],
    }
