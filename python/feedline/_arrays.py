"""Reduces the many ways of passing arrays and streams to the few that the engine reads."""

import ctypes
from typing import Any

import numpy as np

from . import _core
from ._enums import to_dali_type
from .errors import ArgumentError

_DLPACK_GPUS = (2, 13)  # CUDA, and CUDA's managed memory
_LEGACY_STREAM = 1


def adapt(array: Any, stream: int) -> Any:
    """A DLPack capsule, the fields of a CUDA array, a batch of one, or a plain NumPy array."""
    if isinstance(own := getattr(array, "_batch", None), _core.Batch):
        return own
    if type(array).__name__ == "PyCapsule":
        return array
    if hasattr(array, "__dlpack_device__") and not isinstance(array, np.ndarray):
        if getattr(array, "requires_grad", False):
            array = array.detach()
        is_on_gpu = array.__dlpack_device__()[0] in _DLPACK_GPUS
        options = {"stream": stream or _LEGACY_STREAM} if is_on_gpu else {}
        try:
            return array.__dlpack__(**options)
        except BufferError:  # Only DLPack 1 can say that an array is read-only.
            return array.__dlpack__(max_version=(1, 0), **options)
    if (cuda := getattr(array, "__cuda_array_interface__", None)) is not None:
        dtype = to_dali_type(cuda["typestr"])
        return cuda["data"][0], dtype, cuda["shape"], cuda.get("strides"), array, cuda.get("stream")
    plain = np.asarray(array)
    if plain.dtype.name == "bfloat16":  # That of ml_dtypes, which no protocol of NumPy describes.
        bits = _core.Batch.wrap(np.array(plain.view(np.uint16), order="C"), False, "")
        return bits.described(to_dali_type(plain.dtype), [plain.shape], "")
    if plain.dtype.kind not in "biuf":
        found = plain.dtype if isinstance(array, np.ndarray) else type(array).__name__
        raise ArgumentError(f"expected an array of booleans, integers or floats, got {found}")
    to_dali_type(plain.dtype)
    return np.array(plain, plain.dtype.newbyteorder("="), order="C")


def stream_handle(stream: Any) -> int | None:
    """The address of a stream of PyTorch, CuPy, Numba or CUDA Python."""
    if stream is None or isinstance(stream, int):
        return stream
    if hasattr(stream, "__cuda_stream__"):
        protocol = stream.__cuda_stream__
        return int((protocol() if callable(protocol) else protocol)[1])
    if isinstance(stream, ctypes.c_void_p):
        return stream.value or 0
    for attribute in ("cuda_stream", "ptr", "handle"):
        if hasattr(stream, attribute):
            return stream_handle(getattr(stream, attribute))
    raise ArgumentError(f"expected a CUDA stream or its address, got {type(stream).__name__}")


def address_of(pointer: int | ctypes.c_void_p) -> int:
    return pointer if isinstance(pointer, int) else pointer.value or 0
