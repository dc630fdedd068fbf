"""Gives, for each thing that converted code calls, a version with per-sample conditionals."""

from __future__ import annotations

import functools
import inspect
import sys
import sysconfig
import weakref
from types import CellType, CodeType, FunctionType, MethodType, SimpleNamespace
from typing import Any

from .._graph import without_source
from . import KEPT, expressions, flow, rewrite
from .source import compile_like, find_definition

# None of these has a condition on a node, and they are large.
_PLAIN_PACKAGES = {"feedline", "numpy", "scipy", "torch", "torchvision", "jax", "cupy", "PIL"}
_STANDARD_LIBRARY = sysconfig.get_path("stdlib")

# By identity, since code in different files or classes can be equal.
_converted: dict[int, tuple[weakref.ref[CodeType], CodeType | None]] = {}


def _is_plain(function: FunctionType) -> bool:
    file = function.__code__.co_filename
    return (
        str(function.__globals__.get("__name__")).partition(".")[0] in _PLAIN_PACKAGES
        or (file.startswith(_STANDARD_LIBRARY) and "-packages" not in file)
        or rewrite.RUNTIME in function.__code__.co_freevars
        or inspect.iscoroutinefunction(function)
        or inspect.isasyncgenfunction(function)
    )


def _converted_code(function: FunctionType) -> CodeType | None:
    code = function.__code__
    if (key := id(code)) not in _converted:
        made = None
        if found := find_definition(function):
            rewrite.rewrite(found[0], "__class__" in code.co_freevars)
            made = compile_like(code, *found, rewrite.RUNTIME)
        else:
            without_source.add(code)
        _converted[key] = weakref.ref(code, functools.partial(_converted.pop, key)), made
    return _converted[key][1]


def _converted_function(function: FunctionType) -> FunctionType:
    if _is_plain(function) or (code := _converted_code(function)) is None:
        return function
    cells = dict(zip(function.__code__.co_freevars, function.__closure__ or (), strict=True))
    cells[rewrite.RUNTIME] = CellType(_RUNTIME)
    closure = tuple(cells[name] for name in code.co_freevars)
    made = FunctionType(code, function.__globals__, None, function.__defaults__, closure)
    made.__kwdefaults__ = function.__kwdefaults__
    return made


def _locals() -> dict[str, Any]:
    return {k: v for k, v in sys._getframe(1).f_locals.items() if not k.startswith("__feedline")}


def converted(callee: Any) -> Any:
    if inspect.getattr_static(callee, KEPT, False):
        return callee
    if isinstance(callee, FunctionType):
        return _converted_function(callee)
    if isinstance(callee, MethodType):
        is_kept = inspect.getattr_static(callee.__self__, KEPT, False)
        return callee if is_kept else MethodType(converted(callee.__func__), callee.__self__)
    if type(callee) is functools.partial:
        return functools.partial(converted(callee.func), *callee.args, **callee.keywords)
    if callee is map or callee is functools.reduce:
        return lambda function, *rest, **more: callee(converted(function), *rest, **more)
    if callee is locals:
        return _locals
    method = inspect.getattr_static(type(callee), "__call__", None)
    return MethodType(converted(method), callee) if isinstance(method, FunctionType) else callee


_RUNTIME = SimpleNamespace(**vars(expressions) | {"Call": flow.Call, "converted": converted})
