"""Where the engine's library and headers are, for building plugins and programs against them."""

import os
from pathlib import Path

from . import _core
from .errors import FeedlineError

__all__ = [
    "get_cmake_dir",
    "get_compile_flags",
    "get_include_dir",
    "get_include_flags",
    "get_lib_dir",
    "get_link_flags",
]


def get_include_dir() -> str:
    """The folder that holds `feedline/*.h`."""
    return str(Path(_core.__file__).with_name("include"))


def get_lib_dir() -> str:
    """The folder of the `libfeedline.so` that this process has loaded."""
    # A plugin linked to any other copy could register its operators where Python never looks.
    for mapping in Path("/proc/self/maps").read_bytes().splitlines():
        if mapping.removesuffix(b" (deleted)").endswith(b"/libfeedline.so"):
            return os.fsdecode(mapping[mapping.index(b"/") : mapping.rindex(b"/")])
    raise FeedlineError("expected libfeedline.so among the libraries that this process has loaded")


def get_cmake_dir() -> str:
    """The value of `feedline_DIR` with which `find_package(feedline)` finds that library."""
    return os.path.join(get_lib_dir(), "cmake", "feedline")


def get_include_flags() -> list[str]:
    """The flags for compiling a C file that includes the headers."""
    return [f"-I{get_include_dir()}"]


def get_compile_flags() -> list[str]:
    """The flags for compiling a C++ file that includes the headers."""
    return [*get_include_flags(), "-std=c++20"]


def get_link_flags() -> list[str]:
    """The flags for linking to the library, and for finding it again at run time."""
    folder = get_lib_dir()
    return [f"-L{folder}", f"-Wl,-rpath,{folder}", "-lfeedline"]
