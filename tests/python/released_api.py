"""The API that a release promises to keep. Run this file to record that of a new version."""

import importlib
import inspect
import json
import pkgutil
import re
from pathlib import Path

import feedline

RELEASES = Path(__file__).parent / "data" / "api"
# The command line is no API, and these frameworks take too long to import; their plugins keep to
# the names of DALI's.
LEFT_OUT = ("cli", "jax", "tf")
REGISTRIES = ("feedline.fn", "feedline.ops")


def import_public_modules(package=feedline):
    for found in pkgutil.iter_modules(getattr(package, "__path__", [])):
        if not found.name.startswith("_") and found.name not in LEFT_OUT:
            import_public_modules(importlib.import_module(f"{package.__name__}.{found.name}"))


def parameters(thing):
    """In order; `*` comes before those that only a keyword gives, and `=` after an optional one."""
    try:
        found = inspect.signature(thing).parameters.values()
    except (TypeError, ValueError):
        return ""
    return " ".join(
        "*" * (p.kind == p.KEYWORD_ONLY) + p.name + "=" * (p.default is not p.empty)
        for p in found
        if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)
    )


def exported(module):
    def is_own(name, thing):
        if inspect.ismodule(thing):
            return thing.__name__ == f"{module.__name__}.{name}"
        home = getattr(thing, "__module__", None) or ""
        return home == module.__name__ or (module.__name__ in REGISTRIES and "feedline" in home)

    own = {name for name in dir(module) if name[0] != "_" and is_own(name, getattr(module, name))}
    return sorted(own | set(getattr(module, "__all__", [])))


def python_api(path="feedline", thing=feedline):
    """The parameters of every public name."""
    if inspect.ismodule(thing):
        parts = [python_api(f"{path}.{name}", getattr(thing, name)) for name in exported(thing)]
        return {name: found for part in parts for name, found in part.items()}
    is_listed = inspect.isclass(thing) and not path.startswith(REGISTRIES)
    bases = [base for base in thing.__mro__ if "feedline" in base.__module__] if is_listed else []
    members = [name for base in bases for name in vars(base)]
    return {
        path: parameters(thing),
        **{f"{path}.{n}": parameters(getattr(thing, n)) for n in members if n[0] != "_"},
    }


def breaks(before, now):
    """Why a call that suited the parameters `before` may not suit those of `now`."""
    before, now = before.split(), now.split()
    names = [parameter.strip("*=") for parameter in now]
    for place, parameter in enumerate(before):
        name = parameter.strip("*=")
        if name not in names:
            yield f"{name} is gone"
        elif parameter[0] != "*" and (names.index(name) != place or now[place][0] == "*"):
            yield f"{name} has lost its position"
    needed = {parameter.strip("*") for parameter in before if parameter[-1] != "="}
    for parameter in now:
        if parameter[-1] != "=" and parameter.strip("*") not in needed:
            yield f"{parameter.strip('*')} is newly required"


def c_api(root):
    headers = (root / "feedline/feedline.h").read_text() + (root / "dali/c_api.h").read_text()
    return sorted(set(re.findall(r"^\w[\w *]+\b(feedline_\w+|dali[A-Z]\w+)\(", headers, re.M)))


def record():
    import_public_modules()
    include = Path(__file__).resolve().parents[2] / "include"
    api = {"c": c_api(include), "python": python_api()}
    # What a release recorded is never rewritten.
    with open(RELEASES / f"{feedline.__version__}.json", "x") as file:
        json.dump(api, file, indent=0)


if __name__ == "__main__":
    record()
