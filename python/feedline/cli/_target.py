"""The pipeline that a command line names: a function in a script, a stored one, or a folder."""

from __future__ import annotations

import argparse
import ast
import contextlib
import importlib.machinery
import importlib.util
import inspect
import os
import sys
import traceback
from collections.abc import Callable, Iterator
from typing import Any

from .. import alias_dali, fn
from .._graph import PACKAGE_FOLDER
from .._pipeline import Pipeline
from ..errors import ArgumentError, FeedlineError
from ._files import find_files

DETAILS = """\
PIPELINE is one of
  script.py:name   a function that returns a pipeline, or a pipeline, in a script
  a file           a serialized pipeline
  a folder         its images, at any depth, {}

NAME=VALUE gives an argument to the function or the pipeline, such as batch_size=64."""

_DEFAULT_BATCH_SIZE = 64


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number of 1 or more, got {text!r}")
    return int(text)


def _setting(text: str) -> tuple[str, Any]:
    name, equals, value = text.partition("=")
    if not equals or not name.isidentifier():
        raise argparse.ArgumentTypeError(f"expected NAME=VALUE, got {text!r}")
    try:
        return name, ast.literal_eval(value)
    except (SyntaxError, TypeError, ValueError):
        return name, value


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("target", metavar="PIPELINE", help="script.py:name, a file or a folder")
    parser.add_argument(
        "settings",
        nargs="*",
        default=[],
        type=_setting,
        metavar="NAME=VALUE",
        help="a Python literal, or text",
    )


@contextlib.contextmanager
def users_errors() -> Iterator[None]:
    """Turns an exception from the user's script into a message with its line."""
    try:
        yield
    except FeedlineError:
        raise
    except SyntaxError as error:
        raise ArgumentError(f"{error.filename}:{error.lineno}: SyntaxError: {error.msg}") from None
    except Exception as error:
        libraries = (PACKAGE_FOLDER, os.path.dirname(os.__file__) + os.sep, "<")
        frames = traceback.extract_tb(error.__traceback__)
        theirs = [frame for frame in frames if not frame.filename.startswith(libraries)]
        if not theirs:
            raise
        where = f"{theirs[-1].filename}:{theirs[-1].lineno}"
        raise ArgumentError(f"{where}: {type(error).__name__}: {error}") from None


def _import_script(path: str) -> dict[str, Any]:
    """Under its own name, so that its `__main__` part does not run and workers can import it."""
    alias_dali()
    sys.path.insert(0, os.path.dirname(os.path.realpath(path)))
    sys.argv = [path]
    name = os.path.splitext(os.path.basename(path))[0]
    name = f"_{name}_script" if name in sys.modules else name
    loader = importlib.machinery.SourceFileLoader(name, os.path.abspath(path))
    spec = importlib.machinery.ModuleSpec(name, loader, origin=loader.path)
    spec.has_location = True
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    loader.exec_module(module)
    return vars(module)


def _call(name: str, function: Callable[..., Any], settings: dict[str, Any]) -> Any:
    named = inspect.signature(function).parameters
    required = [
        key
        for key, p in named.items()
        if p.default is p.empty and p.kind not in (p.VAR_KEYWORD, p.VAR_POSITIONAL)
    ]
    if "batch_size" in required:
        settings.setdefault("batch_size", _DEFAULT_BATCH_SIZE)
    if missing := [f"{key}=VALUE" for key in required if key not in settings]:
        raise ArgumentError(f"expected the arguments of `{name}`; add {' '.join(missing)}")
    try:
        return function(**settings)
    except TypeError as error:
        if "unexpected keyword argument" not in str(error):
            raise
        raise ArgumentError(str(error)) from None


def _from_script(path: str, name: str, settings: dict[str, Any]) -> Pipeline:
    names = _import_script(path)
    if name not in names:
        likely = [
            key
            for key, value in names.items()
            if isinstance(value, Pipeline)
            or (callable(value) and getattr(value, "__module__", None) == names["__name__"])
        ]
        raise ArgumentError(f"expected {path}:NAME, with one of {likely}, got {name!r}")
    made = names[name]
    if callable(made):
        made = _call(name, made, settings)
    elif settings:
        raise ArgumentError(f"expected no NAME=VALUE, since `{name}` is not a function")
    if not isinstance(pipe := getattr(made, "pipe", made), Pipeline):
        raise ArgumentError(
            f"expected a pipeline from `{name}`, got {type(made).__name__}; a function that "
            "returns nodes needs `@pipeline_def`"
        )
    return pipe


def _from_folder(folder: str, settings: dict[str, Any], process: Callable[[Any], Any]) -> Pipeline:
    if not (paths := find_files([folder], ["image"]).files["image"]):
        raise ArgumentError(f"expected images under {folder}, got none")
    settings.setdefault("on_error", "skip")
    with Pipeline(**settings) as pipe:
        pipe.set_outputs(process(fn.readers.file(files=paths, random_shuffle=True)[0]))
    return pipe


def load(options: argparse.Namespace, process: Callable[[Any], Any]) -> Pipeline:
    """A built pipeline. For a folder, `process` makes the output from the files' bytes."""
    target, settings = options.target, dict(options.settings)
    path, _, name = (target, "", "") if os.path.exists(target) else target.rpartition(":")
    if os.path.isdir(target):
        pipe = _from_folder(target, settings, process)
    elif os.path.isfile(target) and not target.endswith(".py"):
        pipe = Pipeline.deserialize(filename=target, **settings)
    elif os.path.isfile(path):
        pipe = _from_script(path, name, settings)
    else:
        raise ArgumentError(
            f'expected script.py:name, a serialized pipeline or a folder, but "{path or target}" '
            "does not exist"
        )
    if pipe.batch_size == 0:
        pipe._engine_options.batch_size = _DEFAULT_BATCH_SIZE
    pipe.build()
    return pipe
