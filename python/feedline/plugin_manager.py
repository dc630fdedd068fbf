"""Operators compiled outside feedline."""

import os
import sys

from . import _core, fn
from ._operators import publish_operators


def load_library(library_path: str | os.PathLike[str], global_symbols: bool = False) -> None:
    """Loads a plugin, whose operators then appear in `fn`, `ops` and `eager`."""
    _core.load_plugin(os.fspath(library_path))
    publish_operators(fn)
    if ops := sys.modules.get("feedline.ops"):
        ops.Reload()
    if eager := sys.modules.get("feedline.eager"):
        eager._reload()
