#!/usr/bin/env python3
"""Writes the type stubs of `fn`, `ops` and `eager`, whose members are made from the registry."""

import enum
import inspect
import re
import textwrap
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from generated_files import update

from feedline import _operators, fn
from feedline._old_names import OLD_NAMES
from feedline._operator_classes import _POSITIONAL, class_path, functions_of

PACKAGE = Path(__file__).resolve().parents[1] / "python/feedline"
HEADER = """\
# Written by `make reference`. Change the operators, not this file.
# fmt: off
# ruff: noqa
"""
#: The registry's names for types, and those of _argument_types.pyi for all that may be passed.
TYPES = {
    "bool": "_t.Bool",
    "int": "_t.Int",
    "float": "_t.Float",
    "str": "_t.Str",
    "list[int]": "_t.Ints",
    "list[float]": "_t.Floats",
    "list[str]": "_t.Strs",
    "DALIDataType": "_t.DType",
    "DALIImageType": "_types.DALIImageType",
    "DALIInterpType": "_types.DALIInterpType",
    "object": "object",
}
#: Arguments that Python converts before the engine sees them.
CONVERTED = {("readers.tfrecord", "features"): "_typing.Mapping[str, object] | _t.Strs"}
IMPORTS = {
    "_typing.": "import typing as _typing",
    "_t.": "from feedline import _argument_types as _t",
    "_types.": "from feedline import types as _types",
    "_Operator": "from feedline._operator_classes import Operator as _Operator",
    "_DataNode": "from feedline.data_node import DataNode as _DataNode",
}
ANY = "_typing.Any"
EAGER_OPTIONS = {
    "batched": "bool = False",
    "batch_size": "int | None = None",
    "sample_layout": "str | _typing.Sequence[str | None] | None = None",
}
Parameter = inspect.Parameter


class Function:
    """A function of `fn`, and its declaration in each of the three modules."""

    def __init__(self, dotted: str, function: Any) -> None:
        self.dotted, self.name = dotted, dotted.rpartition(".")[2]
        self.source = inspect.unwrap(function)
        self.is_generated = self.source.__globals__ is vars(_operators)
        self.parameters = list(inspect.signature(function).parameters.values())
        self.doc = inspect.cleandoc(function.__doc__)
        self.summary = f"{self.doc.split(chr(10) * 2)[0]}\n\n`fn.{dotted}` describes the arguments."

    def declare(self, parameter: Parameter, per_sample: str, optional: bool = False) -> str:
        if parameter.kind is Parameter.VAR_POSITIONAL:
            return f"*{parameter.name}: {ANY}"
        kind = ANY
        if self.is_generated and parameter.annotation is not Parameter.empty:
            names = TYPES | {"DataNode": per_sample}
            kind = " | ".join(names[part] for part in parameter.annotation.split(" | "))
            kind = CONVERTED.get((self.dotted, parameter.name), kind)
        if parameter.default is Parameter.empty and not optional:
            return f"{parameter.name}: {kind}"
        kind += "" if kind in (ANY, "object") else " | None"
        return f"{parameter.name}: {kind} = {default_text(parameter.default)}"

    def signature(self, per_sample: str) -> list[str]:
        parts: dict[Any, list[str]] = defaultdict(list)
        for parameter in self.parameters:
            parts[parameter.kind].append(self.declare(parameter, per_sample))
        first = parts[Parameter.POSITIONAL_ONLY]
        return [
            *first,
            *["/"] * bool(first),
            *parts[Parameter.POSITIONAL_OR_KEYWORD],
            *(parts[Parameter.VAR_POSITIONAL] or ["*"]),
            *parts[Parameter.KEYWORD_ONLY],
        ]

    def in_fn(self) -> str:
        if self.is_generated:
            return definition(self.name, self.signature("_DataNode"), self.doc)
        if "." not in self.dotted:  # fn/__init__.py imports it.
            return ""
        return f"from {self.source.__module__} import {self.name} as {self.name}"

    def in_eager(self) -> str:
        own = {parameter.name for parameter in self.parameters}
        options = [f"{name}: {rest}" for name, rest in EAGER_OPTIONS.items() if name not in own]
        return definition(self.name, self.signature("_t.Each") + options, self.summary)

    def in_ops(self) -> str:
        by_position = _POSITIONAL.get(self.dotted, ())
        # Any argument may be left to the constructor or to the call.
        arguments = {
            parameter.name: self.declare(parameter, "_DataNode", optional=True)
            for parameter in self.parameters
            if parameter.kind is Parameter.KEYWORD_ONLY or parameter.name in by_position
        }
        named = [text for name, text in arguments.items() if name not in by_position]
        constructor = ["self", *(arguments[name] for name in by_position), "*", *named]
        call = ["self", f"*inputs: {ANY}", *arguments.values()]
        body = [
            docstring(self.summary),
            definition("__init__", constructor, result="None"),
            definition("__call__", call),
        ]
        if self.name.endswith("python_function"):
            body.append(f"@staticmethod\ndef current_stream() -> {ANY}: ...")
        return f"class {class_path(self.name)[0]}(_Operator):\n" + indent("\n".join(body))


def indent(text: str) -> str:
    return textwrap.indent(text, " " * 4)


def default_text(value: Any) -> str:
    if isinstance(value, enum.Enum):
        return f"_types.{value.name}"
    return "..." if value is Parameter.empty else re.sub(r"-?\binf\b|\bnan\b", "...", repr(value))


def docstring(text: str) -> str:
    text = text.replace("\\", "\\\\").replace('"""', r"\"\"\"")
    return f'"""{text}\n"""'


def definition(name: str, parameters: Iterable[str], doc: str = "", result: str = ANY) -> str:
    lines = [""]
    for parameter in parameters:
        if len(lines[-1]) + len(parameter) > 90:
            lines.append("")
        lines[-1] += f" {parameter},"
    listed = indent("\n".join(line.strip() for line in lines if line))
    return f"def {name}(\n{listed}\n) -> {result}:" + (
        f"\n{indent(docstring(doc))}" if doc else " ..."
    )


def stubs_of(root: str, functions: list[Function]) -> dict[Path, str]:
    def path_of(dotted: str) -> list[str]:
        return class_path(dotted) if root == "ops" else dotted.split(".")

    modules: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for function in functions:
        *module, name = path_of(function.dotted)
        if function.dotted in OLD_NAMES:
            text = f"{name} = _feedline.{root}.{'.'.join(path_of(OLD_NAMES[function.dotted]))}"
        else:
            text = getattr(function, f"in_{root}")()
        modules[tuple(module)] += [text] * bool(text)
    packages = {module[:depth] for module in modules for depth in range(len(module))}

    stubs = {}
    for module in {*modules, *packages}:
        body = "\n\n".join(modules.get(module, []))
        children = {other[-1] for other in {*modules, *packages} if other and other[:-1] == module}
        needs = IMPORTS | {"_feedline.": "import feedline as _feedline"}
        lines = [line for mark, line in needs.items() if re.search(rf"\b{re.escape(mark)}", body)]
        lines += [f"from . import {child} as {child}" for child in sorted(children)]
        parts = [*module, "__init__"] if children else module
        path = PACKAGE.joinpath(root, *(parts if module else ["_generated"])).with_suffix(".pyi")
        stubs[path] = "\n".join([HEADER, *lines, *["", body] * bool(body), ""])
    return stubs


def main() -> None:
    functions = [Function(dotted, function) for dotted, function in sorted(functions_of(fn))]
    roots = ("fn", "ops", "eager")
    wanted = {path: text for root in roots for path, text in stubs_of(root, functions).items()}
    update(wanted, [path for root in roots for path in PACKAGE.glob(f"{root}/**/*.pyi")])


if __name__ == "__main__":
    main()
