"""The operators. Each takes nodes and arguments, and returns nodes."""

import sys as _sys
import typing as _typing

from ._constants import constant as constant
from ._external_source import external_source as external_source
from ._operators import publish_operators as _publish_operators
from ._python_function import python_function as python_function

_publish_operators(_sys.modules[__name__])

if _typing.TYPE_CHECKING:  # Most operators are made at import, from the engine's registry.

    def __getattr__(name: str) -> _typing.Any: ...
