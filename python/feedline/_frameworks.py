"""The pipeline's tensors as a framework's arrays, or as text."""

from __future__ import annotations

import importlib
from collections.abc import Callable
from typing import Any

import numpy as np

from ._enums import DALIDataType
from .errors import ArgumentError
from .tensors import TensorCPU, TensorList, _Data, _Tensor

_DLPACK_MODULES = {"torch": "torch", "jax": "jax.dlpack"}


def converter(framework: str) -> Callable[[Any], Any]:
    if framework == "numpy":
        return np.asarray
    if framework not in _DLPACK_MODULES:
        raise ArgumentError(
            f'expected `framework` to be "torch", "numpy" or "jax", got {framework!r}'
        )
    try:
        return importlib.import_module(_DLPACK_MODULES[framework]).from_dlpack  # type: ignore[no-any-return]
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f'Loader needs {framework} for its tensors; install it, or pass framework="numpy"'
        ) from error


def is_text(data: _Data) -> bool:
    return data.layout() == "U" and data.dtype == DALIDataType.UINT8


def as_text(tensor: _Tensor) -> str:
    return bytes(tensor.as_cpu()._numpy()).decode(errors="surrogateescape")


def as_arrays(batch: TensorList, convert: Callable[[Any], Any]) -> Any:
    """One array, or a list if the shapes differ or the samples are text."""
    if is_text(batch):
        return [*map(as_text, batch.as_cpu())]
    if convert is np.asarray:
        batch, convert = batch.as_cpu(), TensorCPU._numpy
    return convert(batch.as_tensor()) if batch._batch.is_uniform else [*map(convert, batch)]
