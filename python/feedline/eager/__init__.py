"""The operators of `fn`, run at once on arrays: ``eager.resize(image, size=224)``.

An array, the bytes of a file, a `Path` or a Pillow image is one sample, and a list of them is a
batch. Results are of the first array's library. `apply` describes the rest.
"""

import functools as _functools
import sys as _sys
import types as _types
import typing as _typing

from .. import fn as _fn
from .._operators import submodule as _submodule
from ._call import apply as apply
from ._call import call as _call
from ._values import each as each

_NOTE = "Runs at once on arrays; see `eager.apply` for batches and further arguments.\n\n"


def _at_once(function: _typing.Any, module: str) -> _typing.Any:
    @_functools.wraps(function)
    def operator(*inputs: _typing.Any, **arguments: _typing.Any) -> _typing.Any:
        return _call(function, False, *inputs, **arguments)

    operator.__module__, operator.__doc__ = module, _NOTE + (function.__doc__ or "")
    return operator


def _mirror(source: _types.ModuleType, target: _types.ModuleType) -> None:
    for name, value in vars(source).items():
        if name.startswith("_"):
            continue
        if isinstance(value, _types.ModuleType):
            _mirror(value, _submodule(target, [name]))
        elif callable(value) and name not in vars(target):
            vars(target)[name] = _at_once(value, target.__name__)


def _reload() -> None:
    _mirror(_fn, _sys.modules[__name__])


_reload()

if _typing.TYPE_CHECKING:  # What the lines above make from the registry.
    from ._generated import *  # noqa: F403
