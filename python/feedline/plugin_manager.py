"""Operators compiled outside feedline."""

import os

from . import _core, fn
from ._operators import publish_operators


def load_library(library_path: str | os.PathLike[str], global_symbols: bool = False) -> None:
    """Loads a plugin, whose operators then appear in `fn`."""
    _core.load_plugin(os.fspath(library_path))
    publish_operators(fn)
