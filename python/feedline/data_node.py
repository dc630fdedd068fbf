"""The names that programs import from DALI's module of this name."""

from ._node import DataNode
from ._subscripts import newaxis

__all__ = ["DataNode", "newaxis"]
