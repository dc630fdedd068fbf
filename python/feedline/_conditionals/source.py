"""Finds a function's syntax tree, and compiles a tree in the function's own surroundings."""

from __future__ import annotations
import __future__

import ast
import copy
import dis
import functools
import linecache
import warnings
from collections import defaultdict
from types import CodeType, FunctionType
from typing import Any

Definition = ast.FunctionDef | ast.Lambda

_NAMING_OPCODES = {*dis.hasconst, *dis.hasname, *dis.haslocal, *dis.hasfree, *dis.hascompare}


@functools.lru_cache(maxsize=32)
def _definitions(source: str) -> dict[int, list[tuple[Definition, str]]]:
    """By first line, each with the name of the class around it, which private names depend on."""
    found = defaultdict(list)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # They were shown when the file was imported.
        waiting: list[tuple[ast.AST, str]] = [(ast.parse(source), "")]
    while waiting:
        node, owner = waiting.pop()
        if isinstance(node, Definition):
            line = min(x.lineno for x in (node, *getattr(node, "decorator_list", ())))
            found[line].append((node, owner))
        inner = node.name if isinstance(node, ast.ClassDef) else owner
        waiting += ((child, inner) for child in ast.iter_child_nodes(node))
    return found


def _bare(definition: Definition) -> Definition:
    """A copy without what was evaluated when the function was defined."""
    definition = copy.deepcopy(definition)
    parameters = definition.args
    parameters.defaults, parameters.kw_defaults = [], [None] * len(parameters.kwonlyargs)
    for node in ast.walk(parameters):
        if isinstance(node, ast.arg):
            node.annotation = None
    if isinstance(definition, ast.FunctionDef):
        # Under its own name, a recursive function would take itself for a variable of its wrapper.
        definition.name = "__feedline_function__"
        vars(definition).update(decorator_list=[], returns=None, type_params=[])
    return definition


def compile_like(code: CodeType, definition: Definition, owner: str, *extra: str) -> CodeType:
    """The code of a definition whose free variables are those of `code`, and the `extra` ones."""
    free = ", ".join([*code.co_freevars, *extra])
    # Underscores keep the class from hiding its namesake, and do not affect private names.
    wrappers = [f"def wrapper({free}):", *[f"class ___{owner.lstrip('_')}:"] * bool(owner)]
    module = ast.parse("\n ".join(wrappers) + " pass")
    innermost: Any = module
    for _ in wrappers:
        innermost = innermost.body[0]
    innermost.body = [ast.Expr(definition) if isinstance(definition, ast.Lambda) else definition]
    flags = code.co_flags & __future__.annotations.compiler_flag
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        made = compile(ast.fix_missing_locations(module), code.co_filename, "exec", flags, True)
    for _ in (*wrappers, definition):
        made = next(value for value in made.co_consts if isinstance(value, CodeType))
    names = {x: getattr(code, x) for x in ("co_name", "co_qualname") if hasattr(code, x)}
    return made.replace(**names)  # type: ignore[no-any-return]


def _mentions(code: CodeType) -> list[Any]:
    """The names, constants and operations in some code: what does not depend on its file."""
    found: list[Any] = [code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]]
    for step in dis.get_instructions(code):
        if isinstance(step.argval, CodeType):
            found.append(_mentions(step.argval))
        elif isinstance(step.argval, str) and "<locals>" in step.argval:
            continue
        elif step.opcode in _NAMING_OPCODES or step.opname.startswith("BINARY_"):
            found.append((step.opname.startswith("BINARY_") and step.opname, step.argval))
    return found


def find_definition(function: FunctionType) -> tuple[Definition, str] | None:
    """A tree of one's own, and the class around it; None if the source is gone or has changed."""
    code = function.__code__
    linecache.checkcache(code.co_filename)
    try:
        by_line = _definitions("".join(linecache.getlines(code.co_filename, function.__globals__)))
    except (SyntaxError, ValueError):
        return None
    for original, owner in by_line.get(code.co_firstlineno, ()):
        definition = _bare(original)
        # pytest compiles its own version of functions with assertions.
        is_named = getattr(original, "name", None) == code.co_name
        if is_named and "@pytest_ar" in function.__globals__:
            return definition, owner
        try:
            if _mentions(compile_like(code, definition, owner)) == _mentions(code):
                return definition, owner
        except SyntaxError:
            continue
    return None
