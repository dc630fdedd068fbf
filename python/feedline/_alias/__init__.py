"""Makes `nvidia.dali` mean feedline.

The folder `site` goes on the search path. It holds the records that version checks look for, and
the module through which child processes, which inherit that path, get the alias too. The records
are .egg-info files, since a wheel's builder drops .dist-info folders.
"""

from __future__ import annotations

import importlib
import importlib.util
import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType

from ..errors import FeedlineError

_DALI, _OURS = "nvidia.dali", "feedline"
_SITE = os.path.join(os.path.dirname(__file__), "site")
_VERSIONS = {"__version__": "1.53.0", "__cuda_version__": 13088, "__git_sha__": ""}
_RENAMED = {".backend_impl": ".backend"}


def _our_name(name: str) -> str:
    rest = name.removeprefix(_DALI)
    return _OURS + _RENAMED.get(rest, rest)


def _nvidia_spec() -> ModuleSpec:
    """The package that PyTorch's CUDA libraries are in, or else an empty one."""
    ending = os.path.join(_OURS, "_alias", "site")
    elsewhere = [entry for entry in sys.path if not str(entry).endswith(ending)]
    found = PathFinder.find_spec("nvidia", elsewhere)
    return found or ModuleSpec("nvidia", None, is_package=True)


class _Importer:
    """Submodules are feedline's own. Only the top one is separate, since its version differs."""

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name == "nvidia":
            return _nvidia_spec()
        if name != _DALI and not name.startswith(f"{_DALI}."):
            return None
        if _our_name(name) not in sys.modules and not importlib.util.find_spec(_our_name(name)):
            return None
        return ModuleSpec(name, self, origin=_OURS, is_package=True)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        name = module.__name__
        ours = importlib.import_module(_our_name(name))
        if name == _DALI:
            vars(module).update(_VERSIONS, __file__=ours.__file__, __all__=ours.__all__)
            vars(module).update(
                __getattr__=lambda key: getattr(ours, key), __dir__=lambda: [*dir(ours), *_VERSIONS]
            )
            return
        sys.modules[name] = ours
        # Modules such as `fn.readers` have no file, so an import finds them only if listed.
        for child, value in list(sys.modules.items()):
            if child.startswith(f"{ours.__name__}.") and getattr(value, "__spec__", True) is None:
                sys.modules[name + child.removeprefix(ours.__name__)] = value


_importer = _Importer()


def alias_dali() -> None:
    """Makes `import nvidia.dali`, and any of its submodules, give feedline, as DALI 1.53.0.

    Call it before DALI is imported. It holds for this process and for those that it starts, whether
    or not DALI is installed. Other `nvidia` packages are not affected.
    """
    if _importer in sys.meta_path:
        return
    if _DALI in sys.modules:
        raise FeedlineError(
            "expected `alias_dali` to be called before nvidia.dali is imported, but DALI is "
            "already loaded; call it first, or start the program with `feedline run`"
        )
    sys.meta_path.insert(0, _importer)
    if _SITE not in sys.path:
        sys.path.insert(1, _SITE)  # The first entry is the script's folder.
    inherited = [entry for entry in os.environ.get("PYTHONPATH", "").split(os.pathsep) if entry]
    os.environ["PYTHONPATH"] = os.pathsep.join(dict.fromkeys([_SITE, *inherited]))
    if resources := sys.modules.get("pkg_resources"):  # It reads the path once, when imported.
        for distribution in resources.find_distributions(_SITE):
            resources.working_set.add(distribution, insert=False, replace=True)
