"""What `plain_argument` accepts for each type of the registry, for the generated stubs."""

import os
from collections.abc import Iterable
from typing import Any, Protocol, TypeAlias

import numpy as np

from ._constants import ScalarConstant
from ._enums import DALIDataType
from .eager._values import each
from .tensors import _TensorList

class _Array(Protocol):
    def tolist(self) -> Any: ...

class _TorchType(Protocol):
    @property
    def is_floating_point(self) -> bool: ...

Float: TypeAlias = float | ScalarConstant | _Array
#: A whole float is an integer too.
Int: TypeAlias = Float
Bool: TypeAlias = int | ScalarConstant | _Array
Str: TypeAlias = str | bytes | os.PathLike[str]
Floats: TypeAlias = Float | Iterable[Float | Iterable[Float]]
Ints: TypeAlias = Floats
Strs: TypeAlias = Str | Iterable[Str]
DType: TypeAlias = DALIDataType | np.dtype[Any] | type | str | _TorchType
#: A value for each sample of an eager call.
Each: TypeAlias = each | _TensorList
