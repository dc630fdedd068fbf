"""Python functions of PyTorch's tensors, as operators."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import torch

from ..._operator_classes import Operator
from ..._python_function import python_function
from ...python_function_plugin import _running

__all__ = ["TorchPythonFunction", "torch_python_function"]


def torch_python_function(*inputs: Any, function: Callable[..., Any], **options: Any) -> Any:
    """`fn.python_function`, for a `function` that takes and returns PyTorch's tensors."""

    def tensors(value: Any) -> Any:
        return (
            [*map(torch.from_dlpack, value)]
            if isinstance(value, list)
            else torch.from_dlpack(value)
        )

    def call(*values: Any) -> Any:
        stream = _running.stream
        if stream is None:
            return function(*map(tensors, values))
        with torch.cuda.stream(torch.cuda.ExternalStream(stream)):
            result = function(*map(tensors, values))
            torch.cuda.current_stream().synchronize()
        return result

    return python_function(*inputs, function=call, **options)


class TorchPythonFunction(Operator):
    """The class form of `torch_python_function`."""

    schema_name = "TorchPythonFunction"
    _name = "python_function"
    _function = staticmethod(torch_python_function)
