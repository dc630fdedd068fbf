"""Turns what users pass to an operator into the few plain forms that the engine takes."""

from __future__ import annotations

import enum
import numbers
import os
import warnings
from collections.abc import Iterable, Sized
from typing import Any

import numpy as np

from . import _core
from ._constants import ScalarConstant, as_node
from ._enums import DALIDataType, to_dali_type
from ._graph import scopes, users_line
from ._node import DataNode
from .errors import ArgumentError

_LISTS_OF_PAIRS = ("bucket_shapes", "sample_sizes")
_INT64 = range(-(2**63), 2**63)


def wrong_argument(op: str, message: str) -> ArgumentError:
    return ArgumentError(f"[{op}] {message}\n  written at: {users_line()}")


def _plain_scalar(value: Any) -> Any:
    """None for anything that is not one number or one text."""
    if isinstance(value, ScalarConstant):
        value = value.value
    if isinstance(value, (str, bytes, os.PathLike)):
        return os.fsdecode(value)
    if isinstance(value, (bool, np.bool_)):
        return bool(value)
    if isinstance(value, numbers.Integral):
        return int(value) if int(value) in _INT64 else float(value)
    if isinstance(value, numbers.Real):
        return float(value)
    if getattr(value, "shape", None) == ():
        return _plain_scalar(value.item())
    return None


def _plain_list(values: list[Any]) -> list[Any] | None:
    # Checked first, since a list of files can have millions of entries.
    kinds = set(map(type, values))
    if kinds in ({str}, {float}):
        return values
    if kinds == {int} and min(values) in _INT64 and max(values) in _INT64:
        return values
    items = [_plain_scalar(value) for value in values]
    kinds = set(map(type, items))
    if kinds == {str}:
        return items
    if not kinds <= {bool, int, float}:
        return None
    return [float(item) if float in kinds else int(item) for item in items]


def plain_argument(op: str, name: str, value: Any, info: _core.ArgumentInfo | None) -> Any:
    """None stands for an argument that is to keep its default."""
    if isinstance(value, DataNode) or value is None:
        return value
    if info is None:  # Unknown or without effect: the engine needs only its name.
        return 0
    if info.type == "object":
        return value
    if isinstance(value, enum.Enum) and info.type.startswith("DALI"):
        if type(value).__name__ != info.type:
            raise wrong_argument(op, f"expected `{name}` to be {info.type}, got {value}")
        return None if value is DALIDataType.NO_TYPE else int(value.value)
    if info.type == "DALIDataType" and not isinstance(value, numbers.Integral):
        try:
            return int(to_dali_type(value))
        except ArgumentError as error:
            raise wrong_argument(op, f"`{name}`: {error}") from None
    if (scalar := _plain_scalar(value)) is not None:
        return scalar
    if isinstance(value, Iterable) and not isinstance(value, (dict, set, frozenset)):
        items = value.tolist() if hasattr(value, "tolist") else list(value)
        if name in _LISTS_OF_PAIRS and all(isinstance(x, Sized) and len(x) == 2 for x in items):
            items = [number for pair in items for number in pair]
        if (plain := _plain_list(items)) is not None:
            return plain
        if info.per_sample and not any(isinstance(item, (DataNode, str)) for item in items):
            return as_node(value)
    raise wrong_argument(op, f"expected `{name}` to be {info.type}, got {value!r:.200}")


def choose_gpu(schema: _core.Schema, device: str | None) -> bool | None:
    """Whether the operator is to run on the GPU; None leaves that to its inputs."""
    if device == "support":
        warnings.warn('device="support" is deprecated; use "cpu"', DeprecationWarning, stacklevel=4)
        device = "cpu"
    if device == "auto":
        device_id = scopes.pipelines[-1].device_id if scopes.pipelines else None
        return schema.on_gpu and (device_id or 0) >= 0 and _core.gpu_count() > 0
    if device is None:
        return None
    if device in ("cpu", "gpu") or (device == "mixed" and schema.is_mixed):
        return device != "cpu"
    gpu = "mixed" if schema.is_mixed else "gpu"
    known = ["cpu"] * schema.on_cpu + [gpu, "auto"] * schema.on_gpu
    raise wrong_argument(schema.name, f"expected `device` to be one of {known}, got {device!r}")


def plain_seed(seed: Any) -> int | None:
    """A negative seed, like none, asks for an unpredictable one."""
    value = _plain_scalar(seed) if not isinstance(seed, int) else seed
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if seed is not None and not isinstance(value, int):
        raise ArgumentError(f"expected `seed` to be an integer, got {seed!r}")
    return None if value is None or value < 0 else value % 2**64
