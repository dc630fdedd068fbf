"""DALI's iterators for PyTorch. `feedline.Loader` is the simpler way for new programs."""

from ..._pipeline import Pipeline
from ...tensors import TensorCPU, TensorGPU, TensorListCPU, TensorListGPU
from ..base_iterator import LastBatchPolicy, _DaliBaseIterator
from . import fn
from ._iterators import DALIClassificationIterator, DALIGenericIterator, DALIRaggedIterator
from .fn import TorchPythonFunction
from .torch_utils import feed_ndarray, to_torch_type

__all__ = [
    "DALIClassificationIterator",
    "DALIGenericIterator",
    "DALIRaggedIterator",
    "LastBatchPolicy",
    "Pipeline",
    "TensorCPU",
    "TensorGPU",
    "TensorListCPU",
    "TensorListGPU",
    "TorchPythonFunction",
    "_DaliBaseIterator",
    "feed_ndarray",
    "fn",
    "to_torch_type",
]
