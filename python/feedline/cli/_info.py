"""`feedline info`."""

from __future__ import annotations

import argparse
import ctypes
import importlib.metadata
import platform
from collections.abc import Iterator
from pathlib import Path

from .. import _core, eager, sysconfig
from .._text import printable
from ..errors import FeedlineError

SUMMARY = "show versions, codecs and GPUs"
DETAILS = "Include this in a report of a fault."

_BUILT_IN = "JPEG, PNG, WebP, BMP, GIF, PNM, FLAC"
_MODULES = {
    "avif": "AVIF images",
    "ffmpeg": "video",
    "jpeg2000": "JPEG 2000 images",
    "remote": "s3:// and https:// paths",
    "sndfile": "other audio",
    "tiff": "TIFF images",
}
_PACKAGES = ("numpy", "torch", "torchvision", "jax", "tensorflow", "pyarrow", "ray")
_CAPABILITY = (75, 76)  # The driver's numbers for the attributes that hold its two parts.


def _versions() -> Iterator[str]:
    for package in _PACKAGES:
        try:
            yield f"{package} {importlib.metadata.version(package)}"
        except importlib.metadata.PackageNotFoundError:
            continue


def module_state(folder: Path, name: str) -> str:
    """FFmpeg has a module for each release, of which the newest that loads is used."""
    state = "not built"
    for path in sorted(folder.glob(f"libfeedline_{name}*.so"), reverse=True):
        try:
            ctypes.CDLL(str(path))
        except OSError as error:
            state = f"cannot be loaded: {error}"
            continue
        release = path.stem.removeprefix(f"libfeedline_{name}")
        return "available" + f", release {release}" * bool(release)
    return state


def _gpus() -> Iterator[tuple[str, str]]:
    if _core.gpu_count() == 0:
        try:
            eager.constant(idata=0, device="gpu")
        except FeedlineError as error:
            yield "GPU", "none: " + str(error).split("\n")[0].rpartition(", but ")[2]
        return
    driver, number = ctypes.CDLL("libcuda.so.1"), ctypes.c_int()
    driver.cuDriverGetVersion(ctypes.byref(number))
    yield "Driver", f"for CUDA {number.value // 1000}.{number.value % 1000 // 10}"
    driver.cuInit(0)
    for index in range(_core.gpu_count()):
        device, name, memory = ctypes.c_int(), ctypes.create_string_buffer(256), ctypes.c_size_t()
        driver.cuDeviceGet(ctypes.byref(device), index)
        driver.cuDeviceGetName(name, len(name), device)
        driver.cuDeviceTotalMem_v2(ctypes.byref(memory), device)
        capability = "sm_"
        for attribute in _CAPABILITY:
            driver.cuDeviceGetAttribute(ctypes.byref(number), attribute, device)
            capability += str(number.value)
        yield f"GPU {index}", f"{name.value.decode()}, {memory.value / 2**30:.0f} GiB, {capability}"


def _facts() -> Iterator[tuple[str, str]]:
    yield "feedline", f"{_core.version}, in {Path(_core.__file__).parent}"
    yield "Python", f"{platform.python_version()}; {', '.join(_versions())}"
    yield "System", f"{platform.platform()}, {_core.usable_cores()} usable cores"
    yield from _gpus()
    yield "Operators", str(sum(not schema.is_internal for schema in _core.all_schemas()))
    yield "Codecs", _BUILT_IN
    for name, purpose in _MODULES.items():
        yield f"Module {name}", f"{purpose}: {module_state(Path(sysconfig.get_lib_dir()), name)}"


def main(parser: argparse.ArgumentParser, arguments: list[str]) -> int:
    parser.parse_args(arguments)
    for name, value in _facts():
        print(f"{name:<17}{printable(value)}")
    return 0
