"""Element types, colour spaces, filters and constants."""

import enum as _enum

from ._constants import Constant, ConstantNode, ScalarConstant
from ._enums import DALIDataType, DALIImageType, DALIInterpType, to_dali_type, to_numpy_type
from ._sources import BatchInfo, SampleInfo

NO_TYPE = DALIDataType.NO_TYPE
UINT8 = DALIDataType.UINT8
UINT16 = DALIDataType.UINT16
UINT32 = DALIDataType.UINT32
UINT64 = DALIDataType.UINT64
INT8 = DALIDataType.INT8
INT16 = DALIDataType.INT16
INT32 = DALIDataType.INT32
INT64 = DALIDataType.INT64
FLOAT16 = DALIDataType.FLOAT16
BFLOAT16 = DALIDataType.BFLOAT16
FLOAT = DALIDataType.FLOAT
FLOAT64 = DALIDataType.FLOAT64
BOOL = DALIDataType.BOOL
DATA_TYPE = DALIDataType.DATA_TYPE
IMAGE_TYPE = DALIDataType.IMAGE_TYPE
INTERP_TYPE = DALIDataType.INTERP_TYPE

RGB = DALIImageType.RGB
BGR = DALIImageType.BGR
GRAY = DALIImageType.GRAY
YCbCr = DALIImageType.YCbCr
ANY_DATA = DALIImageType.ANY_DATA

INTERP_NN = DALIInterpType.INTERP_NN
INTERP_LINEAR = DALIInterpType.INTERP_LINEAR
INTERP_CUBIC = DALIInterpType.INTERP_CUBIC
INTERP_LANCZOS3 = DALIInterpType.INTERP_LANCZOS3
INTERP_TRIANGULAR = DALIInterpType.INTERP_TRIANGULAR
INTERP_GAUSSIAN = DALIInterpType.INTERP_GAUSSIAN

TensorLayout = str
NHWC = "HWC"
NCHW = "CHW"
NFHWC = "FHWC"
NFCHW = "FCHW"
SAME = ""

#: As a pipeline's ``device_id``, forbids GPU operators.
CPU_ONLY_DEVICE_ID = -99999

#: DALI's ways of running a pipeline, which may be mixed here.
PipelineAPIType = _enum.Enum("PipelineAPIType", "BASIC SCHEDULED ITERATOR")

__all__ = [
    "BatchInfo",
    "Constant",
    "ConstantNode",
    "DALIDataType",
    "DALIImageType",
    "DALIInterpType",
    "SampleInfo",
    "ScalarConstant",
    "to_dali_type",
    "to_numpy_type",
]
__all__ += [name for name in dir() if name[0].isupper() and name not in __all__]
