"""The enumerations of the API. Their numbers are those of types.h."""

import enum
from typing import Any

import numpy as np

from .errors import ArgumentError


class _Named(enum.IntEnum):
    def __str__(self) -> str:
        return f"{type(self).__name__}.{self.name}"

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __bool__(self) -> bool:
        # Or `if dtype:` would take UINT8 for a missing type.
        return True


class DALIDataType(_Named):
    """The type of a tensor's elements."""

    NO_TYPE = -1
    UINT8 = 0
    UINT16 = 1
    UINT32 = 2
    UINT64 = 3
    INT8 = 4
    INT16 = 5
    INT32 = 6
    INT64 = 7
    FLOAT16 = 8
    FLOAT = 9
    FLOAT64 = 10
    BOOL = 11
    BFLOAT16 = 32
    # Nodes hold the members of an enumeration as numbers.
    DATA_TYPE = IMAGE_TYPE = INTERP_TYPE = INT32


class DALIImageType(_Named):
    """The colour space of a decoded image."""

    RGB = 0
    BGR = 1
    GRAY = 2
    YCbCr = 3
    ANY_DATA = 4


class DALIInterpType(_Named):
    """A resampling filter."""

    INTERP_NN = 0
    INTERP_LINEAR = 1
    INTERP_CUBIC = 2
    INTERP_LANCZOS3 = 3
    INTERP_TRIANGULAR = 4
    INTERP_GAUSSIAN = 5


NUMPY_TYPES: tuple[np.dtype[Any], ...] = tuple(
    np.dtype(code)
    for code in ("u1", "u2", "u4", "u8", "i1", "i2", "i4", "i8", "f2", "f4", "f8", "?")
)


def to_numpy_type(dali_type: DALIDataType) -> type[np.generic]:
    """The NumPy scalar type that matches an element type."""
    if dali_type == DALIDataType.BFLOAT16:
        raise ArgumentError(
            "expected a type that NumPy has, got bfloat16, which it reads as float32"
        )
    if not 0 <= dali_type < len(NUMPY_TYPES):
        raise ArgumentError(f"expected an element type, got {dali_type}")
    return NUMPY_TYPES[dali_type].type


def to_dali_type(framework_type: Any) -> DALIDataType:
    """The element type that matches a type of NumPy, PyTorch, CuPy or JAX."""
    if isinstance(framework_type, DALIDataType):
        return framework_type
    name = str(framework_type)
    if "bfloat16" in name:
        return DALIDataType.BFLOAT16
    try:
        dtype = np.dtype(name.removeprefix("torch.") if "torch." in name else framework_type)
        return DALIDataType(NUMPY_TYPES.index(dtype.newbyteorder("=")))
    except (TypeError, ValueError):
        raise ArgumentError(
            f"expected a type of booleans, integers or IEEE floats, got {framework_type}"
        ) from None
