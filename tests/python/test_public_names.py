"""A module's `__all__` is its API, and all else that it defines has an underscore."""

import ast
from pathlib import Path

import pytest

import feedline

PACKAGE = Path(feedline.__file__).parent
#: The first three are filled from the registry, and the last holds only modules.
WITHOUT_LIST = {f"{name}/__init__.py" for name in ("fn", "ops", "eager", "plugin")}


def public_modules(folder):
    for path in sorted(folder.iterdir()):
        if path.name.startswith("_") and path.name != "__init__.py":
            continue
        if path.is_dir():
            yield from public_modules(path)
        elif path.suffix == ".py" and path.exists():
            yield path.relative_to(PACKAGE).as_posix()


@pytest.mark.parametrize("module", sorted({*public_modules(PACKAGE)} - WITHOUT_LIST))
def test_a_public_module_lists_what_it_defines(module):
    # Read and not imported, since some of them load a framework.
    defined, listed = set(), None
    for node in ast.parse((PACKAGE / module).read_text()).body:
        if isinstance(node, (ast.FunctionDef, ast.ClassDef)):
            defined.add(node.name)
        elif isinstance(node, ast.Assign):
            names = {target.id for target in node.targets if isinstance(target, ast.Name)}
            listed = ast.literal_eval(node.value) if "__all__" in names else listed
            defined |= names
    assert listed is not None
    if module == "types.py":  # It adds its constants as it is imported.
        listed = feedline.types.__all__
    assert {name for name in defined if not name.startswith("_")} <= set(listed)
