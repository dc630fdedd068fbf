"""Sends sources to workers that start with `py_start_method="spawn"`.

Unlike `pickle` alone, this handles lambdas, local functions, and functions typed into a notebook.
"""

from __future__ import annotations

import copy
import dis
import functools
import importlib
import io
import marshal
import pickle
import sys
from collections.abc import Callable, Iterator, Sequence
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

from .._sources import Source
from ..errors import ArgumentError
from ..pickling import _BY_VALUE

_FUNCTION_FIELDS = ("__defaults__", "__kwdefaults__", "__qualname__", "__module__", "__dict__")


def _is_importable(function: FunctionType) -> bool:
    found: Any = sys.modules.get(function.__module__)
    if function.__module__ == "__main__" and not hasattr(found, "__file__"):
        return False
    for part in function.__qualname__.split("."):
        found = getattr(found, part, None)
    return found is function and not hasattr(function, _BY_VALUE)


def _global_names(code: CodeType) -> Iterator[str]:
    for step in dis.get_instructions(code):
        if step.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            yield step.argval
        elif isinstance(step.argval, CodeType):
            yield from _global_names(step.argval)


# Functions and cells are made empty and filled afterwards, since they may refer to themselves.
def _make_function(code: bytes, namespace: dict[str, Any], closure: Any) -> FunctionType:
    return FunctionType(marshal.loads(code), namespace, closure=closure)


def _fill_function(function: FunctionType, state: tuple[Any, Any, Any]) -> None:
    used, contents, fields = state
    function.__globals__.update(used)
    for index, value in contents.items():
        (function.__closure__ or ())[index].cell_contents = value
    for name, value in zip(_FUNCTION_FIELDS, fields, strict=True):
        setattr(function, name, value)


def _make_cell() -> CellType:
    return CellType()


class _Pickler(pickle.Pickler):
    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        self._namespaces: dict[int, dict[str, Any]] = {}

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, ModuleType):
            return importlib.import_module, (value.__name__,)
        if isinstance(value, CellType):
            return _make_cell, ()
        if not isinstance(value, FunctionType) or _is_importable(value):
            return NotImplemented
        scope, cells = value.__globals__, value.__closure__
        namespace = self._namespaces.setdefault(id(scope), {"__name__": value.__module__})
        used = {name: scope[name] for name in _global_names(value.__code__) if name in scope}
        contents = {i: x.cell_contents for i, x in enumerate(cells or ()) if _is_filled(x)}
        state = used, contents, [getattr(value, name) for name in _FUNCTION_FIELDS]
        arguments = marshal.dumps(value.__code__), namespace, cells
        return _make_function, arguments, state, None, None, _fill_function


def _is_filled(cell: CellType) -> bool:
    try:
        cell.cell_contents  # noqa: B018
    except ValueError:
        return False
    return True


def _dumps(value: Any) -> bytes:
    _Pickler(file := io.BytesIO()).dump(value)
    return file.getvalue()


def _unpack(sources: list[Source], loads: Callable[[bytes], Any], data: bytes) -> list[Source]:
    for source, supplier in zip(sources, loads(data), strict=True):
        source.supplier = supplier
    return sources


def pack_sources(sources: Sequence[Source], pickler: Any) -> Callable[[], list[Source]]:
    """A function that makes the sources again, and that `pickle` can send."""
    dumps: Callable[[Any], bytes] = _dumps
    loads: Callable[[bytes], Any] = pickle.loads
    if pickler is not None:
        library, *options = pickler if isinstance(pickler, (tuple, list)) else [pickler]
        to_dump, to_load, *_ = *options, None, None
        dumps = functools.partial(library.dumps, **to_dump or {})
        loads = functools.partial(library.loads, **to_load or {})
    try:
        data = dumps([source.supplier for source in sources])
    except Exception as error:
        raise ArgumentError(
            f'[external_source] cannot pickle a `source` for py_start_method="spawn": {error}; '
            "define its classes at the top of a module, or pass `py_callback_pickler=cloudpickle`"
        ) from error
    bare = [copy.copy(source) for source in sources]
    for source in bare:
        source.supplier = None
    return functools.partial(_unpack, bare, loads, data)
