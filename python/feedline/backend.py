"""The names that programs import from DALI's module of this name."""

from . import _core, tfrecord, types
from .plugin_manager import load_library as LoadLibrary
from .stats import release_unused_memory as ReleaseUnusedMemory
from .tensors import TensorCPU, TensorGPU, TensorListCPU, TensorListGPU

GetCUDADeviceCount = _core.gpu_count


def _tune_pools(*values: float, **options: float) -> None:
    """Has no effect: the pools grow and shrink by themselves."""


PreallocateDeviceMemory = PreallocatePinnedMemory = _tune_pools
SetBufferGrowthFactor = SetDeviceBufferGrowthFactor = SetHostBufferGrowthFactor = _tune_pools
SetHostBufferShrinkThreshold = _tune_pools

__all__ = [
    "GetCUDADeviceCount",
    "LoadLibrary",
    "PreallocateDeviceMemory",
    "PreallocatePinnedMemory",
    "ReleaseUnusedMemory",
    "SetBufferGrowthFactor",
    "SetDeviceBufferGrowthFactor",
    "SetHostBufferGrowthFactor",
    "SetHostBufferShrinkThreshold",
    "TensorCPU",
    "TensorGPU",
    "TensorListCPU",
    "TensorListGPU",
    "tfrecord",
    "types",
]
