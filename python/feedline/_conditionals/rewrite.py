"""Edits one function's syntax tree. Nested functions are left for when they are called.

New nodes take the position of those that they replace, so tracebacks show the user's lines.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator
from typing import Any

#: The names by which the edited code reaches the `RUNTIME` of convert.py, and its `Call`.
RUNTIME, CALL = "__feedline__", "__feedline_call__"
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def _own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """Those whose names are this scope's."""
    for child in ast.iter_child_nodes(node):
        if isinstance(node, ast.comprehension) and child is node.target:
            continue
        yield child
        if not isinstance(child, (*_DEFINITIONS, ast.Lambda)):
            yield from _own_nodes(child)


def _bound_name(node: ast.AST) -> str | None:
    if isinstance(node, ast.Name):
        return None if isinstance(node.ctx, ast.Load) else node.id
    if isinstance(node, ast.alias):
        return node.asname or node.name.partition(".")[0]
    if isinstance(node, (*_DEFINITIONS, ast.ExceptHandler, ast.MatchAs, ast.MatchStar)):
        return node.name
    return node.rest if isinstance(node, ast.MatchMapping) else None


def _load(name: str) -> ast.Name:
    return ast.Name(name, ast.Load())


def _call(owner: str, name: str, *arguments: Any) -> ast.Call:
    given = [x if isinstance(x, ast.expr) else ast.Constant(x) for x in arguments]
    return ast.Call(ast.Attribute(_load(owner), name, ast.Load()), given, [])


def _lambda(body: ast.expr, *names: str) -> ast.Lambda:
    return ast.Lambda(ast.arguments([], [ast.arg(x) for x in names], None, [], [], None, []), body)


def _with(manager: ast.expr, body: list[ast.stmt], name: str | None = None) -> ast.With:
    return ast.With([ast.withitem(manager, ast.Name(name, ast.Store()) if name else None)], body)


def _mention(names: set[str]) -> ast.Lambda | None:
    return _lambda(ast.Tuple([*map(_load, sorted(names))], ast.Load())) if names else None


def _can_be_lazy(*operands: ast.expr) -> bool:
    """In a lambda these would bind to, or suspend, the lambda."""
    tied = (ast.NamedExpr, ast.Yield, ast.YieldFrom)
    return not any(isinstance(node, tied) for operand in operands for node in ast.walk(operand))


class _Rewriter(ast.NodeTransformer):
    def __init__(self, assigned: set[str], instance: str | None, has_call: bool) -> None:
        self._assigned, self._instance, self._has_call = assigned, instance, has_call
        self._count = 0

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, (*_DEFINITIONS, ast.Lambda, ast.pattern)):
            return node
        result = super().visit(node)
        for made in result if isinstance(result, list) else [result]:
            if not hasattr(made, "lineno"):
                _place(made, node)
        return result

    def statements(self, body: list[ast.stmt]) -> list[ast.stmt]:
        results = map(self.visit, body)
        return [x for result in results for x in (result if isinstance(result, list) else [result])]

    def _new_name(self) -> str:
        self._count += 1
        return f"__feedline_{self._count}__"

    def _condition(self, node: ast.expr) -> Any:
        if isinstance(node, ast.BoolOp) and _can_be_lazy(*node.values[1:]):
            name = "both" if isinstance(node.op, ast.And) else "either"
            return _place(_fold(name, [*map(self._condition, node.values)]), node)
        return self.visit(node)

    def visit_If(self, node: ast.If) -> ast.AST:
        name, runs = self._new_name(), self._new_name()
        condition = _call(CALL, "conditional", self._condition(node.test))
        sides: list[ast.stmt] = [
            _with(_call(name, "side", value), [ast.If(_load(runs), body or [ast.Pass()], [])], runs)
            for value, body in (
                (True, self.statements(node.body)),
                (False, self.statements(node.orelse)),
            )
        ]
        return _with(condition, sides, name)

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST | list[ast.stmt]:
        self.generic_visit(node)
        if not isinstance(node.target, ast.Name):
            return node
        unshared = _call(CALL, "unshared", _load(node.target.id))
        return [ast.Assign([ast.Name(node.target.id, ast.Store())], unshared), node]

    def visit_For(self, node: ast.For | ast.While) -> ast.AST:
        self.generic_visit(node)
        node.body = [_with(_call(CALL, "block", "continue"), node.body)]
        kind = "break while" if isinstance(node, ast.While) else "break"
        return _with(_call(CALL, "block", kind), [node])

    visit_While = visit_For

    def visit_Break(self, node: ast.Break | ast.Continue) -> list[ast.stmt]:
        return [ast.Expr(_call(CALL, "leave", type(node).__name__.lower())), node]

    visit_Continue = visit_Break

    def visit_Return(self, node: ast.Return) -> ast.AST:
        return ast.Return(_call(CALL, "leave", "return", node.value and self.visit(node.value)))

    def visit_Yield(self, node: ast.Yield | ast.YieldFrom) -> ast.AST:
        self.generic_visit(node)
        if self._has_call:
            node.value = _call(CALL, "suspend", node.value)
        return node

    visit_YieldFrom = visit_Yield

    def visit_IfExp(self, node: ast.IfExp) -> ast.AST:
        if not _can_be_lazy(node.body, node.orelse):
            return self.generic_visit(node)
        sides = (_lambda(self.visit(side)) for side in (node.body, node.orelse))
        return _call(RUNTIME, "choose", self._condition(node.test), *sides)

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.AST:
        is_lazy = _can_be_lazy(*node.values[1:])
        self.generic_visit(node)
        return (
            _fold("and_" if isinstance(node.op, ast.And) else "or_", node.values)
            if is_lazy
            else node
        )

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.AST:
        if isinstance(node.op, ast.Not):
            return _call(RUNTIME, "not_", self._condition(node.operand))
        return self.generic_visit(node)

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        is_chain = len(node.ops) > 1 and _can_be_lazy(*node.comparators[1:])
        self.generic_visit(node)
        return self._chain(node.left, node.ops, node.comparators) if is_chain else node

    def _chain(self, left: ast.expr, ops: list[ast.cmpop], others: list[ast.expr]) -> ast.expr:
        """`a < b < c` is `a < b and b < c`, with `b` computed once."""
        if len(ops) == 1:
            return ast.Compare(left, ops, others)
        first, second = self._new_name(), self._new_name()
        head = ast.Compare(_load(first), ops[:1], [_load(second)])
        body = _fold("and_", [head, self._chain(_load(second), ops[1:], others[1:])])
        return ast.Call(_lambda(body, first, second), [left, others[0]], [])

    def visit_Call(self, node: ast.Call) -> ast.AST:
        is_super = isinstance(node.func, ast.Name) and node.func.id == "super"
        if is_super and not node.args and self._instance:  # In a lambda it cannot find them itself.
            node.args = [_load("__class__"), _load(self._instance)]
        self.generic_visit(node)
        node.func = _call(RUNTIME, "converted", node.func)
        return node

    def visit_Name(self, node: ast.Name) -> ast.AST:
        is_checked = isinstance(node.ctx, ast.Load) and node.id in self._assigned
        return _call(RUNTIME, "usable", node) if is_checked else node

    def visit_Attribute(self, node: ast.Attribute | ast.Subscript) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.ctx, ast.Store) and self._has_call:
            node.value = _call(CALL, "watched", node.value)
        return node

    visit_Subscript = visit_Attribute


def _fold(name: str, operands: list[ast.expr]) -> ast.expr:
    first, *rest = operands
    return _call(RUNTIME, name, first, _lambda(_fold(name, rest))) if rest else first


def _place(made: Any, like: Any) -> Any:
    """A statement that holds others gets its first line only, as tracebacks would show all."""
    ast.copy_location(made, getattr(like, "test", like) if isinstance(like, ast.If) else like)
    return made


def rewrite(function: ast.FunctionDef | ast.Lambda, has_class: bool) -> None:
    nodes = list(_own_nodes(function))
    assigned = {name for node in nodes if (name := _bound_name(node))}
    declarations = [node for node in nodes if isinstance(node, (ast.Global, ast.Nonlocal))]
    shared = assigned & {name for node in declarations for name in node.names}
    positional = [*function.args.posonlyargs, *function.args.args]
    instance = positional[0].arg if has_class and positional else None
    if isinstance(function, ast.Lambda):
        function.body = _Rewriter(set(), instance, has_call=False).visit(function.body)
        return
    body = _Rewriter(assigned, instance, has_call=True).statements(function.body)
    call = _call(RUNTIME, "Call", _mention(assigned - shared), _mention(shared))
    result = _call(RUNTIME, "usable", ast.Attribute(_load(CALL), "result", ast.Load()))
    function.body = [_with(call, body, CALL), ast.Return(result)]
