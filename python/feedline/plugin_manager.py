"""Operators compiled outside feedline."""

import ctypes
import os
import sys

from . import _core, fn
from ._operators import publish_operators

__all__ = ["load_library"]


def load_library(library_path: str | os.PathLike[str], global_symbols: bool = False) -> None:
    """Loads a plugin, whose operators then appear in `fn`, `ops` and `eager`.

    With `global_symbols`, libraries that are loaded later can use the plugin's symbols.
    """
    _core.load_plugin(path := os.fspath(library_path))
    if global_symbols:
        ctypes.CDLL(os.path.abspath(path) if os.path.exists(path) else path, os.RTLD_GLOBAL)
    publish_operators(fn)
    if ops := sys.modules.get("feedline.ops"):
        ops.Reload()
    if eager := sys.modules.get("feedline.eager"):
        eager._reload()
