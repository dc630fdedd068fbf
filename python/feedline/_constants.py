"""Values that are the same for every sample."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._enums import NUMPY_TYPES, DALIDataType, to_dali_type, to_numpy_type
from ._node import DataNode, create_nodes
from .errors import ArgumentError


class ScalarConstant:
    """A number with a stated element type."""

    def __init__(self, value: Any, dtype: DALIDataType | None = None) -> None:
        array, self.dtype = _typed_array(value, dtype)
        self.value: bool | int | float = array.item()

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        own = np.float32 if self.dtype == DALIDataType.BFLOAT16 else to_numpy_type(self.dtype)
        return np.array(self.value, dtype or own)

    def __bool__(self) -> bool:
        return bool(self.value)

    def __int__(self) -> int:
        return int(self.value)

    def __float__(self) -> float:
        return float(self.value)

    def __getattr__(self, name: str) -> Callable[[], ScalarConstant]:
        """``uint8()``, ``float32()`` and so on give the constant in that type."""
        if name not in ("bfloat16", *(dtype.name for dtype in NUMPY_TYPES)):
            raise AttributeError(f"ScalarConstant has no attribute {name!r}")
        return lambda: ScalarConstant(self.value, to_dali_type(name))

    def __repr__(self) -> str:
        return f"{self.value}:{self.dtype}"


def _convert(array: NDArray[Any], dtype: np.dtype[Any]) -> NDArray[Any]:
    """Rounds and saturates, as `fn.cast` does."""
    if dtype.kind not in "iu":
        return array.astype(dtype)
    if array.dtype.kind == "f":
        array = np.nan_to_num(np.trunc(array + np.copysign(0.5, array, dtype=np.float64)))
    limits = np.iinfo(dtype)
    items = [min(max(int(item), limits.min), limits.max) for item in array.ravel().tolist()]
    return np.array(items, dtype).reshape(array.shape)


def constant_array(value: Any, dtype: DALIDataType | None) -> NDArray[Any]:
    if hasattr(value, "detach"):
        value = value.detach().cpu()
    try:
        array = np.asarray(value)
    except ValueError as error:
        raise ArgumentError(f"expected a constant of one shape: {error}") from None
    if array.dtype.kind not in "biuf":
        raise ArgumentError(f"expected a DataNode or a numeric constant, got {value!r:.200}")
    if dtype is not None:
        return _convert(array, np.dtype(to_numpy_type(to_dali_type(dtype))))
    if array.itemsize < 8 or isinstance(value, ScalarConstant):
        return array.astype(array.dtype.newbyteorder("="))
    # Like DALI, take 32 bits unless told otherwise; but never change an integer's value.
    narrow = array.astype(f"{array.dtype.kind}4")
    return narrow if array.dtype.kind == "f" or np.array_equal(narrow, array) else array


def _typed_array(value: Any, dtype: DALIDataType | None) -> tuple[NDArray[Any], DALIDataType]:
    """The values and their type. NumPy has no bfloat16, so that is held as float32."""
    is_bfloat16 = "bfloat16" in str(getattr(value, "dtype", "")).lower()
    if is_bfloat16:
        value = value.float() if hasattr(value, "detach") else np.asarray(value, np.float32)
    if not (is_bfloat16 if dtype is None else to_dali_type(dtype) == DALIDataType.BFLOAT16):
        array = constant_array(value, dtype)
        return array, to_dali_type(array.dtype)
    array = constant_array(value, DALIDataType.FLOAT)
    bits = np.where(np.isnan(array), np.float32("nan"), array).ravel().view(np.uint32)
    rounded = (bits + 0x7FFF + (bits >> 16 & 1)) >> 16 << 16
    return rounded.view(np.float32).reshape(array.shape), DALIDataType.BFLOAT16


def ConstantNode(
    device: str | None,
    value: Any,
    dtype: DALIDataType | None = None,
    shape: Sequence[int] | int | None = None,
    layout: str | None = None,
    name: str | None = None,
    preserve: bool = False,
    bytes_per_sample_hint: Any = None,
) -> DataNode:
    """A node whose every sample is `value`. With `shape`, one value fills it."""
    if device not in (None, "cpu", "gpu"):
        raise ArgumentError(f'[constant] expected device="cpu" or "gpu", got {device!r}')
    array, dtype = _typed_array(value, dtype)
    if shape is not None:
        extents = tuple(int(extent) for extent in np.ravel(shape))
        if min(extents, default=0) < 0 or array.size not in (1, np.prod(extents)):
            raise ArgumentError(
                f"[constant] expected one value, or as many as the shape {extents} holds, "
                f"got {array.size}"
            )
        array = np.full(extents, array.ravel()[0]) if array.size == 1 else array.reshape(extents)
    stored = array.ravel().view(np.uint16)[1::2] if dtype == DALIDataType.BFLOAT16 else array
    arguments = {
        "data": stored.tobytes(),
        "dtype": int(dtype),
        "shape": list(array.shape),
        "layout": layout or "",
    }
    return create_nodes("_constant", [], arguments, on_gpu=device == "gpu", name=name)[0]


def Constant(
    value: Any,
    dtype: DALIDataType | None = None,
    shape: Sequence[int] | int | None = None,
    layout: str | None = None,
    device: str | None = None,
    **options: Any,
) -> Any:
    """A `ScalarConstant` for a plain number, and a node for anything else.

    Without `dtype`, 64-bit floats become 32-bit ones, and so do integers that fit.
    """
    is_number = isinstance(value, (bool, int, float, np.generic, ScalarConstant))
    if is_number and not options and all(x is None for x in (shape, layout, device)):
        return ScalarConstant(value, dtype)
    return ConstantNode(device, value, dtype, shape, layout, **options)


def constant(
    *,
    fdata: Sequence[float] | float | None = None,
    idata: Sequence[int] | int | None = None,
    shape: Sequence[int] | int | None = None,
    dtype: DALIDataType | None = None,
    layout: str | None = None,
    device: str | None = None,
    name: str | None = None,
    preserve: bool = False,
    bytes_per_sample_hint: Any = None,
    seed: int | None = None,
) -> DataNode:
    """A node whose every sample holds the floats `fdata` or the integers `idata`.

    It is a vector unless `shape` is given. `types.Constant` takes any array.
    """
    if (fdata is None) == (idata is None):
        raise ArgumentError("[constant] expected either `fdata` or `idata`")
    values = np.asarray(fdata, np.float64) if idata is None else np.asarray(idata, np.int64)
    return ConstantNode(device, values.ravel(), dtype, shape, layout, name)


def as_node(value: Any) -> DataNode:
    return value if isinstance(value, DataNode) else ConstantNode("cpu", value)
