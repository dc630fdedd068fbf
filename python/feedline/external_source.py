"""The names that programs import from DALI's module of this name."""

from . import ops as _ops
from ._external_source import external_source

ExternalSource = _ops.ExternalSource

__all__ = ["ExternalSource", "external_source"]
