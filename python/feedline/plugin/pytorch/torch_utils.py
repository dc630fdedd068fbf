"""From the pipeline's tensors to PyTorch's."""

from __future__ import annotations

from typing import Any

import torch

from ..._enums import NUMPY_TYPES, DALIDataType
from ...errors import ArgumentError
from ...tensors import TensorList

__all__ = ["feed_ndarray", "to_torch_tensor", "to_torch_type"]


#: Older versions of PyTorch lack the wider unsigned types.
to_torch_type = {
    DALIDataType(code): getattr(torch, dtype.name)
    for code, dtype in enumerate(NUMPY_TYPES)
    if hasattr(torch, dtype.name)
} | {DALIDataType.BFLOAT16: torch.bfloat16}


def feed_ndarray(dali_tensor: Any, arr: Any, cuda_stream: Any = None) -> Any:
    """Copies a tensor, or a batch of one shape, into `arr`, which has its shape and type.

    With `cuda_stream`, a copy between GPU tensors is queued there. Otherwise it is complete on
    return. Returns `arr`.
    """
    tensor: Any = dali_tensor.as_tensor() if isinstance(dali_tensor, TensorList) else dali_tensor
    wanted, found = (tensor.shape(), to_torch_type[tensor.dtype]), (list(arr.shape), arr.dtype)
    if found != wanted:
        raise ArgumentError(f"expected `arr` to have the shape and type {wanted}, got {found}")
    if arr.is_contiguous() and arr.is_cuda == tensor._on_gpu:
        is_queued = cuda_stream is not None
        if arr.is_cuda and not is_queued:  # Earlier work there may still use the memory of `arr`.
            cuda_stream = torch.cuda.current_stream(arr.device)
        tensor.copy_to_external(arr.data_ptr(), cuda_stream, non_blocking=is_queued)
    else:
        arr.detach().copy_(torch.from_dlpack(tensor))
        if arr.is_cuda:
            torch.cuda.current_stream(arr.device).synchronize()
    return arr


def to_torch_tensor(dali_tensor: Any, copy: bool) -> Any:
    """A tensor that shares the memory, unless `copy` is true."""
    tensor = torch.from_dlpack(dali_tensor)
    return tensor.clone() if copy else tensor
