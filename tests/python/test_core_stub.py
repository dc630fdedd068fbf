"""_core.pyi is written by hand, and must declare just what the compiled module has."""

import ast
from pathlib import Path

import feedline
from feedline import _core


def compare(declarations, owner):
    declared = {
        node.target.id if isinstance(node, ast.AnnAssign) else node.name: node
        for node in declarations
        if isinstance(node, (ast.AnnAssign, ast.FunctionDef, ast.ClassDef))
    }
    present = {name for name in vars(owner) if not name.startswith("__") or name in declared}
    assert set(declared) == present, owner.__name__
    for name, node in declared.items():
        member = getattr(owner, name)
        if isinstance(node, ast.ClassDef):
            compare(node.body, member)
        elif isinstance(node, ast.FunctionDef) and not isinstance(member, property):
            ((signature, *_),) = member.__nb_signature__
            # Defaults appear there as \0, \1 and so on.
            (bound,) = ast.parse(signature.replace("\\", "") + ": ...").body
            assert shape_of(node) == shape_of(bound), f"{owner.__name__}.{name}"
        else:
            assert not callable(member), f"{owner.__name__}.{name}"


def shape_of(function):
    """How many arguments there are, and the names of those that can be named."""
    given = function.args
    named = [argument.arg for argument in given.args + given.kwonlyargs if argument.arg != "self"]
    return len(given.posonlyargs + given.args + given.kwonlyargs), named


def test_the_stub_matches_the_module():
    compare(ast.parse(Path(feedline.__file__).with_name("_core.pyi").read_text()).body, _core)
