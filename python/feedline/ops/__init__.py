"""The operators as classes: `ops.Resize(size=224)(images)` is `fn.resize(images, size=224)`."""

import sys as _sys
import typing as _typing

from .. import _operator_classes
from .. import fn as _fn
from ..python_function_plugin import current_dali_stream as _current_stream


class Compose:
    """Chains operators: each gets all outputs of the one before, on the device that it needs."""

    def __init__(self, op_list: _typing.Iterable[_typing.Callable[..., _typing.Any]]) -> None:
        self._operators = list(op_list)

    def __call__(self, *inputs: _typing.Any, **options: _typing.Any) -> _typing.Any:
        """Keyword arguments go to the first operator."""
        result: _typing.Any = inputs[0] if len(inputs) == 1 else list(inputs)
        set_count = len(result) if len(inputs) == 1 and isinstance(result, (list, tuple)) else 0
        if set_count:
            return [self(node, **options) for node in result]
        for operator in self._operators:
            result, options = operator(*inputs, **options), {}
            inputs = tuple(result) if isinstance(result, (list, tuple)) else (result,)
        return result


def _names_on(device: str) -> set[str]:
    return {
        "__".join(_operator_classes.class_path(name))
        for name, _ in _operator_classes.functions_of(_fn)
        if device in _operator_classes.devices_of(name)
    }


def cpu_ops() -> set[str]:
    """The `schema_name` of each operator that takes `device="cpu"`."""
    return _names_on("cpu")


def gpu_ops() -> set[str]:
    """The `schema_name` of each operator that takes `device="gpu"`."""
    return _names_on("gpu")


def mixed_ops() -> set[str]:
    """The `schema_name` of each operator that takes `device="mixed"`."""
    return _names_on("mixed")


def Reload() -> None:
    """Adds classes for operators that are new in `fn`. Loading a plugin does this by itself."""
    _operator_classes.publish_classes(_fn, _sys.modules[__name__])


Reload()
for _name in ("PythonFunction", "DLTensorPythonFunction"):
    globals()[_name].current_stream = staticmethod(_current_stream)

if _typing.TYPE_CHECKING:  # What the lines above make from the registry.
    from ._generated import *  # noqa: F403
