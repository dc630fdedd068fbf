"""Loads and preprocesses data for machine learning, on CPU threads and the GPU."""

from . import _core, backend, fn, pipeline, plugin_manager, sysconfig, tensors, types
from ._core import gpu_count
from .data_node import DataNode
from .errors import ArgumentError, DataError, DeviceError, FeedlineError, NothingFedError
from .loader import Loader
from .pipeline import Pipeline, pipeline_def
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
    "Pipeline",
    "backend",
    "fn",
    "gpu_count",
    "memory_stats",
    "pipeline",
    "pipeline_def",
    "plugin_manager",
    "release_unused_memory",
    "sysconfig",
    "tensors",
    "types",
]
