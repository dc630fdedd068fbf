"""Makes the functions of `fn` from the engine's registry."""

from __future__ import annotations

import functools
import inspect
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from types import ModuleType
from typing import Any

from . import _core, _enums, tfrecord
from ._arguments import choose_gpu, plain_argument, plain_seed, wrong_argument
from ._constants import as_node
from ._file_lists import FILE_READERS, with_compact_lists
from ._node import DataNode, create_nodes
from .errors import ArgumentError

# textwrap would double the time that importing feedline takes.
_LINE = re.compile(r"\S.{,79}(?= |$)|\S+")


def _is_node_list(value: Any) -> bool:
    return isinstance(value, (list, tuple)) and any(isinstance(x, DataNode) for x in value)


def call_operator(schema: _core.Schema, inputs: Sequence[Any], options: dict[str, Any]) -> Any:
    """One node, a list of them or None; and a list of such results for lists of inputs."""
    if schema.name == "readers.tfrecord" and isinstance(options.get("features"), Mapping):
        features = options["features"]
        nodes = call_operator(schema, inputs, options | tfrecord._as_arguments(features))
        return dict(zip(features, nodes if len(features) > 1 else [nodes], strict=True))
    name = options.pop("name", None)
    common = {
        "on_gpu": choose_gpu(schema, options.pop("device", None)),
        "seed": plain_seed(options.pop("seed", None)),
        "preserve": bool(options.pop("preserve", False)),
    }
    if schema.name in FILE_READERS:
        options = with_compact_lists(schema.name, options)
    known = {info.name: info for info in schema.arguments}
    arguments = {}
    for key, value in options.items():
        info = known.get(_core.current_argument_name(schema.name, key))
        if (plain := plain_argument(schema.name, key, value, info)) is not None:
            arguments[key] = plain

    def call(given: Sequence[Any], name: str | None, is_first: bool = True) -> Any:
        # Sets of inputs, such as images and their masks, get the same draws.
        own = arguments if is_first or not schema.is_random else arguments | {"_draws_like": 1}
        try:
            nodes = [as_node(value) for value in given]
        except ArgumentError as error:
            raise wrong_argument(schema.name, str(error)) from None
        outputs = create_nodes(schema.name, nodes, own, name=name, **common)
        return outputs[0] if len(outputs) == 1 else outputs or None

    inputs = list(inputs)
    while len(inputs) > schema.min_inputs and inputs[-1] is None:
        inputs.pop()
    lengths = {len(value) for value in inputs if _is_node_list(value)}
    if not lengths:
        return call(inputs, name)
    if len(lengths) > 1:
        raise wrong_argument(schema.name, f"expected lists of inputs of one length, got {lengths}")
    results = [
        call([x[i] if _is_node_list(x) else x for x in inputs], name and f"{name}[{i}]", i == 0)
        for i in range(lengths.pop())
    ]
    return results[0] if len(results) == 1 else results


def default_of(info: _core.ArgumentInfo) -> Any:
    if info.required:
        return inspect.Parameter.empty
    if info.type.startswith("DALI") and info.default is not None:
        return getattr(_enums, info.type)(info.default)
    if info.type in ("float", "list[float]") and info.default is not None:
        # The engine holds most of these in single precision, which prints badly as a double.
        shorten = "{:.7g}".format
        if info.type == "float":
            return float(shorten(info.default))
        return [float(shorten(value)) for value in info.default]
    return info.default


def _signature(schema: _core.Schema) -> inspect.Signature:
    def keyword(name: str, annotation: str, default: Any = None) -> inspect.Parameter:
        return inspect.Parameter(
            name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation
        )

    parameters = []
    if schema.max_inputs == 1:
        default = None if schema.min_inputs == 0 else inspect.Parameter.empty
        parameters.append(
            inspect.Parameter("input", inspect.Parameter.POSITIONAL_ONLY, default=default)
        )
    elif schema.max_inputs > 1:
        parameters.append(inspect.Parameter("inputs", inspect.Parameter.VAR_POSITIONAL))
    for info in schema.arguments:
        annotation = f"{info.type} | DataNode" if info.per_sample else info.type
        parameters.append(keyword(info.name, annotation, default_of(info)))
    parameters += [keyword("device", "str"), keyword("name", "str")]
    parameters += [keyword("seed", "int")] * schema.is_random
    parameters.append(keyword("preserve", "bool", False))
    parameters += [keyword(name, "object") for name in schema.ignored_arguments]
    return inspect.Signature(parameters)


def _docstring(schema: _core.Schema) -> str:
    lines = ["\n".join(_LINE.findall(part)) + "\n" for part in schema.doc.split("\n\n")]
    lines += ["Args:"] * bool(schema.arguments)
    for info in schema.arguments:
        text = f"{info.name}: {info.doc}" + " May vary for each sample." * info.per_sample
        lines.append("    " + "\n        ".join(_LINE.findall(text)))
    return "\n".join(lines).rstrip()


def _function(schema: _core.Schema, module: str, name: str) -> Callable[..., Any]:
    def operator(*inputs: Any, **options: Any) -> Any:
        return call_operator(schema, inputs, options)

    operator.__name__ = operator.__qualname__ = name
    operator.__module__ = module
    operator.__doc__ = _docstring(schema)
    operator.__signature__ = _signature(schema)  # type: ignore[attr-defined]
    return operator


def accept_by_position(module: ModuleType, name: str, argument: str) -> None:
    """Lets an operator with no inputs take one argument without its name."""
    function = getattr(module, name)

    @functools.wraps(function)
    def operator(*values: Any, **options: Any) -> Any:
        return function(*values[1:], **dict(zip([argument], values, strict=False)), **options)

    others = dict((signature := inspect.signature(function)).parameters)
    first = others.pop(argument).replace(kind=inspect.Parameter.POSITIONAL_OR_KEYWORD)
    operator.__signature__ = signature.replace(parameters=[first, *others.values()])  # type: ignore[attr-defined]
    setattr(module, name, operator)


def submodule(module: ModuleType, path: Sequence[str]) -> ModuleType:
    """Makes those along the path that do not exist yet."""
    for part in path:
        if part not in vars(module):
            child = ModuleType(f"{module.__name__}.{part}")
            vars(module)[part] = sys.modules[child.__name__] = child
        module = vars(module)[part]
    return module


def publish_operators(root: ModuleType) -> None:
    """Adds each operator that `root` lacks, making submodules for dotted names."""
    for schema in _core.all_schemas():
        if schema.is_internal:
            continue
        *path, name = schema.name.split(".")
        module = submodule(root, path)
        if name not in vars(module):
            vars(module)[name] = _function(schema, module.__name__, name)
