"""Random choices, and reading tables with them."""

from __future__ import annotations

import itertools
import numbers
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ... import fn
from ..._arguments import plain_seed
from ..._constants import ConstantNode, constant_array
from ..._enums import DALIDataType, to_dali_type
from ..._node import DataNode, create_nodes
from ...errors import ArgumentError


def seeds_from(seed: int | None) -> Iterator[int | None]:
    """One for each draw, since operators that share a seed draw alike."""
    if (first := plain_seed(seed)) is None:
        return itertools.repeat(None)
    return ((first + step * 0x9E3779B97F4A7C15) % 2**63 for step in itertools.count())


def draw_below(count: int, seed: int | None, shape: Sequence[int] | None = None) -> DataNode:
    drawn: DataNode = fn.random.uniform(
        values=list(range(count)), dtype=DALIDataType.INT32, shape=shape, seed=seed
    )
    return drawn


def look_up(table: Any, index: DataNode | int, dtype: DALIDataType | None = None) -> DataNode:
    if not isinstance(index, DataNode):
        return ConstantNode("cpu", np.asarray(table)[index])
    rows = constant_array(table, dtype)
    arguments = {
        "data": rows.tobytes(),
        "dtype": int(to_dali_type(rows.dtype)),
        "shape": list(rows.shape),
    }
    return create_nodes("_table_row", [index], arguments, on_gpu=False)[0]


def check_whole(name: str, value: Any, least: int, below: int | None = None) -> int:
    if not isinstance(value, numbers.Integral) or not least <= int(value) < (below or np.inf):
        limits = f"of {least} or more" if below is None else f"from {least} to {below - 1}"
        raise ArgumentError(f"expected `{name}` to be an integer {limits}, got {value!r}")
    return int(value)
