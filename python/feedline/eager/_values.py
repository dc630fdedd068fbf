"""What eager operators take, as batches to feed; and their results, as the caller's arrays."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from .._constants import constant_array
from .._frameworks import as_text, converter, is_text
from ..tensors import TensorList, _Data, _Tensor

_FILES = (bytes, bytearray, memoryview, os.PathLike)
_PROTOCOLS = ("__dlpack__", "__array_interface__", "__cuda_array_interface__", "__array__")
_FRAMEWORKS = {"torch": "torch", "jax": "jax", "jaxlib": "jax"}


class each(list[Any]):
    """One value for each sample of a batch, as in ``eager.rotate(images, angle=each([5, 90]))``.

    Operators return their batches as such lists, so a result can be another's argument.
    """


def is_array(value: Any) -> bool:
    # Looking at the type first spares Pillow from making its pixels' description.
    has_protocol = any(hasattr(type(value), name) or hasattr(value, name) for name in _PROTOCOLS)
    return has_protocol and not isinstance(value, (np.generic, type))


def is_sample(value: Any) -> bool:
    return isinstance(value, (*_FILES, str)) or is_array(value)


def as_sample(value: Any) -> Any:
    if isinstance(value, os.PathLike):
        value = Path(value).read_bytes()
    if isinstance(value, str):
        value = os.fsencode(value)
    if isinstance(value, (bytes, bytearray)):
        return np.frombuffer(value, np.uint8)
    if hasattr(value, "getbands") and len(value.getbands()) == 1:  # Pillow leaves that axis out.
        return np.asarray(value.convert("RGB")) if value.mode == "P" else np.array(value)[..., None]
    return value


def as_samples(values: Iterable[Any]) -> list[Any]:
    values = list(values)
    if all(is_sample(value) or isinstance(value, np.generic) for value in values):
        return [as_sample(value) for value in values]
    # Python's numbers get one type for the whole batch, of 32 bits like other constants.
    arrays = [constant_array(value, None) for value in values]
    has_floats = any(array.dtype.kind == "f" for array in arrays)
    dtype = np.float32 if has_floats else np.result_type(*{array.dtype for array in arrays})
    return [array.astype(dtype) for array in arrays]


def framework_of(values: Iterable[Any]) -> str | None:
    """The library of the first array among the values or in their lists."""
    for value in values:
        first = value[0] if isinstance(value, (list, tuple)) and value else value
        if isinstance(first, _Data):
            return "feedline"
        if is_array(first):
            packages = (kind.__module__.partition(".")[0] for kind in type(first).__mro__)
            return next((_FRAMEWORKS[name] for name in packages if name in _FRAMEWORKS), "numpy")
    return None


def _array(tensor: _Tensor, framework: str) -> Any:
    if is_text(tensor):
        return as_text(tensor)
    if framework != "numpy":
        return converter(framework)(tensor)
    array = np.asarray(tensor.as_cpu())
    return array if array.ndim else array[()]


def result(batch: TensorList, framework: str, is_batch: bool, stacks: bool) -> Any:
    if framework == "feedline":
        return batch if is_batch else batch[0]
    if not is_batch:
        return _array(batch[0], framework)
    if stacks and batch._batch.is_uniform and not is_text(batch):
        return _array(batch.as_tensor(), framework)
    return each(_array(sample, framework) for sample in batch)
