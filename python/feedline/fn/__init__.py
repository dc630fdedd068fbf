"""The operators. Each takes nodes and arguments, and returns nodes."""

import sys as _sys
import typing as _typing

from .._conditionals import operators as _conditional  # noqa: F401
from .._constants import constant as constant
from .._external_source import external_source as external_source
from .._mix import mix as _mix
from .._mosaic import mosaic as mosaic
from .._old_names import publish_old_names as _publish_old_names
from .._old_names import shapes as shapes
from .._old_names import ssd_random_crop as ssd_random_crop
from .._operators import accept_by_position as _accept_by_position
from .._operators import publish_operators as _publish_operators
from .._python_function import dl_tensor_python_function as dl_tensor_python_function
from .._python_function import python_function as python_function

_publish_operators(_sys.modules[__name__])
vars(_sys.modules[f"{__name__}.readers"])["mix"] = _mix
_accept_by_position(_sys.modules[f"{__name__}.readers"], "parquet", "paths")
_publish_old_names(_sys.modules[__name__])

if _typing.TYPE_CHECKING:  # What the lines above make from the registry.
    from ._generated import *  # noqa: F403
