"""Loads and preprocesses data for machine learning, on CPU threads and the GPU."""

import importlib as _importlib
import typing as _typing

from . import (
    _core,
    backend,
    fn,
    math,
    pipeline,
    plugin_manager,
    sysconfig,
    tensors,
    tfrecord,
    types,
)
from ._alias import alias_dali
from ._core import gpu_count
from ._limits import limits, set_limits
from ._subscripts import newaxis
from .data_node import DataNode
from .errors import (
    ArgumentError,
    DataError,
    DeviceError,
    FeedlineError,
    NothingFedError,
    OutOfMemoryError,
    WorkerError,
)
from .loader import Loader
from .pipeline import OperatorConcurrency, Pipeline, StreamPolicy, pipeline_def
from .stats import memory_stats, release_unused_memory

__version__: str = _core.version

__all__ = [
    "ArgumentError",
    "DataError",
    "DataNode",
    "DeviceError",
    "FeedlineError",
    "Loader",
    "NothingFedError",
    "OperatorConcurrency",
    "OutOfMemoryError",
    "Pipeline",
    "StreamPolicy",
    "WorkerError",
    "alias_dali",
    "backend",
    "fn",
    "gpu_count",
    "limits",
    "math",
    "memory_stats",
    "newaxis",
    "pipeline",
    "pipeline_def",
    "plugin_manager",
    "release_unused_memory",
    "set_limits",
    "sysconfig",
    "tensors",
    "tfrecord",
    "types",
]

# Few programs use these, so they are imported on first use.
_LAZY_MODULES = (
    "audio",
    "auto_aug",
    "display",
    "eager",
    "external_source",
    "ops",
    "pickling",
    "plugin",
    "python_function_plugin",
    "ray",
    "torch",
)

if _typing.TYPE_CHECKING:  # Not those that would make every checker read a framework.
    from . import audio as audio
    from . import auto_aug as auto_aug
    from . import eager as eager
    from . import ops as ops


def __getattr__(name: str) -> _typing.Any:
    if name not in _LAZY_MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return _importlib.import_module(f".{name}", __name__)
