#!/usr/bin/env python3
"""Writes the operator reference in docs/, from the engine's registry and the functions of `fn`."""

import enum
import inspect
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType
from typing import Any

from generated_files import update

from feedline import _core, _operators, fn
from feedline._old_names import OLD_NAMES

DOCS = Path(__file__).resolve().parents[1] / "docs"
NOTICE = "<!-- Written by `make reference`. Change the operators, not this page. -->"
COMMON = ("device", "name", "preserve", "seed", "bytes_per_sample_hint")
#: Arguments that the readers' page lists once, by one of them: the heading, and the guide.
SHARED = {
    "random_shuffle": ("Sampling arguments", "../epochs.md"),
    "s3_endpoint": ("Arguments for remote files", "../files.md#remote-files"),
}
INTRODUCTION = """\
# Operators

These are the functions of `fn`. `help(fn.resize)` shows the same text, and
[`eager`](tools.md#eager-operators) runs each of them at once on arrays. Inputs go by position, and
arguments by name. An argument marked *per sample* also takes a node.

| Argument of all operators | Meaning |
|---|---|
| `device` | `"cpu"`, `"gpu"` (`"mixed"` for decoders) or `"auto"`. By default, where the input is |
| `name` | The node's name, as in `pipe.explain()` and `pipe.reader_meta()` |
| `preserve` | Whether it runs even if its results are unused |
| `seed` | For a random operator, replaces the pipeline's. Two operators with one seed agree |"""


@dataclass
class Operator:
    name: str
    doc: str
    facts: list[str]
    #: Name, type, default and meaning.
    arguments: list[tuple[str, str, str, str]]
    ignored: list[str]
    #: Headings of the shared arguments that it also takes.
    shared: list[str] = field(default_factory=list)

    @property
    def family(self) -> str:
        return f"fn.{self.name.partition('.')[0]}" if "." in self.name else "fn"

    @property
    def link(self) -> str:
        anchor = self.name.replace(".", "")
        return f"[`{self.name}`]({page_of(self.family)}#{anchor})"


def page_of(family: str) -> str:
    return f"operators/{family.removeprefix('fn.')}.md"


def prose(text: str) -> str:
    """One line of Markdown, in which nothing outside backticks is taken for markup."""
    parts = re.split(r"(`+[^`]+`+)", " ".join(text.split()))
    parts[::2] = [re.sub(r"([\\*<$~]|(?<!\w)_|\](?=\())", r"\\\1", part) for part in parts[::2]]
    return "".join(parts)


def table(heading: list[str], rows: list[Any]) -> str:
    lines = (" | ".join(cell.replace("|", "\\|") for cell in row) for row in [heading, *rows])
    first, *rest = (f"| {line} |" for line in lines)
    return "\n".join([first, "|---" * len(heading) + "|", *rest])


def default_text(value: Any) -> str:
    if value is inspect.Parameter.empty:
        return "required"
    if isinstance(value, enum.Enum):
        return f"`{value.name}`"
    if value is None or value in ([], ""):
        return ""
    return "`{}`".format(repr(value).replace("'", '"'))


def inputs_text(least: int, most: int) -> str:
    if least == most:
        return {0: "No inputs", 1: "1 input"}.get(most, f"{most} inputs")
    return f"{least} or more inputs" if most > 64 else f"{least} to {most} inputs"


def from_schema(schema: _core.Schema) -> Operator:
    devices = ["CPU"] * schema.on_cpu + ["mixed" if schema.is_mixed else "GPU"] * schema.on_gpu
    facts = [" or ".join(devices), inputs_text(schema.min_inputs, schema.max_inputs)]
    arguments = [
        (
            info.name,
            f"`{info.type}`" + ", *per sample*" * info.per_sample,
            default_text(_operators.default_of(info)),
            info.doc,
        )
        for info in schema.arguments
    ]
    facts += ["Takes a `seed`"] * schema.is_random
    return Operator(schema.name, schema.doc, facts, arguments, sorted(schema.ignored_arguments))


def from_function(name: str, function: Any) -> Operator:
    doc, _, listed = (inspect.getdoc(function) or "").partition("\nArgs:\n")
    meanings: dict[str, str] = {}
    for keys, text in re.findall(r"^    (\w[\w, ]*): (.*(?:\n {8}.*)*)", listed, re.MULTILINE):
        meanings |= dict.fromkeys(keys.split(", "), text)
    arguments = [
        (
            "*" * (p.kind is p.VAR_POSITIONAL) + key,
            "" if p.annotation in ("Any", p.empty) else f"`{p.annotation.removesuffix(' | None')}`",
            "" if p.kind is p.VAR_POSITIONAL else default_text(p.default),
            meanings.get(key, ""),
        )
        for key, p in inspect.signature(function).parameters.items()
        if p.kind is not p.VAR_KEYWORD and (key in meanings or key not in COMMON)
    ]
    return Operator(name, doc, [], arguments, [])


def functions(module: ModuleType, prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in vars(module).items():
        if name.startswith("_"):
            continue
        if isinstance(value, ModuleType):
            yield from functions(value, f"{prefix}{name}.")
        elif callable(value):
            yield prefix + name, value


def describe(name: str, function: Any) -> Operator:
    schemas = {schema.name: schema for schema in _core.all_schemas()}
    is_generated = inspect.unwrap(function).__globals__ is vars(_operators)
    if name in schemas and (is_generated or "\nArgs:\n" not in (inspect.getdoc(function) or "")):
        return from_schema(schemas[name])
    return from_function(name, function)


def arguments_table(arguments: list[tuple[str, str, str, str]]) -> str:
    rows = [(f"`{key}`", *middle, prose(doc)) for key, *middle, doc in arguments]
    return table(["Argument", "Type", "Default", "Meaning"], rows)


def take_shared(members: list[Operator]) -> Iterator[str]:
    """Moves the arguments that go with one of SHARED from the operators to their own section."""
    for key, (heading, guide) in SHARED.items():
        takers = [x for x in members if any(row[0] == key for row in x.arguments)]
        others = [x for x in members if x not in takers]
        rows = [
            row
            for row in takers[0].arguments
            if all(row in x.arguments for x in takers)
            and all(row not in x.arguments for x in others)
        ]
        for operator in takers:
            operator.arguments = [row for row in operator.arguments if row not in rows]
            operator.shared.append(heading)
        yield f"## {heading}\n\n[The guide]({guide}) explains these.\n\n{arguments_table(rows)}"


def section(operator: Operator) -> str:
    parts = [f"## {operator.name}", *map(prose, operator.doc.strip().split("\n\n"))]
    if operator.facts:
        parts.append(". ".join(operator.facts) + ".")
    if operator.arguments:
        parts.append(arguments_table(operator.arguments))
    if links := [f"[{x.lower()}](#{x.lower().replace(' ', '-')})" for x in operator.shared]:
        parts.append(f"It also takes the {' and the '.join(links)}.")
    if ignored := [f"`{key}`" for key in operator.ignored if key not in COMMON]:
        parts.append(f"Accepted without effect: {', '.join(ignored)}.")
    return "\n\n".join(parts)


def summary(operator: Operator) -> str:
    return re.split(r"(?<=\.) (?=[A-Z`])", prose(operator.doc.strip().split("\n\n")[0]))[0]


def pages() -> dict[Path, str]:
    found = dict(sorted(functions(fn)))
    operators = {name: describe(name, f) for name, f in found.items() if name not in OLD_NAMES}
    families = defaultdict(list)
    for operator in operators.values():
        families[operator.family].append(operator)

    index, texts = [INTRODUCTION], {}
    for family, members in sorted(families.items()):
        rows = [(operator.link, summary(operator)) for operator in members]
        index += [f"## {family}", table(["Operator", "What it does"], rows)]
        back = "[All operators](../operators.md), and the arguments that they share."
        shared = list(take_shared(members)) if family == "fn.readers" else []
        texts[page_of(family)] = [f"# {family}", back, *map(section, members), *shared]
    renamed = [(f"`{old}`", operators[new].link) for old, new in OLD_NAMES.items() if old in found]
    texts["operators.md"] = [*index, "## Old names", table(["Old name", "Operator"], renamed)]
    return {DOCS / name: "\n\n".join([NOTICE, *parts]) + "\n" for name, parts in texts.items()}


def main() -> None:
    update(pages(), [*DOCS.glob("operators.md"), *DOCS.glob("operators/*.md")])


if __name__ == "__main__":
    main()
