"""Makes a class in `ops` for each function of `fn`."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any, ClassVar

from . import _core
from ._arguments import wrong_argument
from ._old_names import OLD_NAMES
from ._operators import submodule
from .errors import ArgumentError

_SPELLINGS = {
    word.lower(): word
    for word in ("BBox", "COCO", "DL", "MFCC", "MXNet", "RMS", "ROI", "SSD", "TFRecord")
}
_BUILT_ON = {"shapes": "_shape", "ssd_random_crop": "random_bbox_crop"}
# The arguments that a constructor also takes by position.
_POSITIONAL = {
    "external_source": ("source", "num_outputs"),
    "python_function": ("function", "num_outputs", "device", "batch_processing"),
    "dl_tensor_python_function": (
        *("function", "num_outputs", "device"),
        *("synchronize_stream", "batch_processing"),
    ),
    "readers.parquet": ("paths",),
    "readers.tfrecord": ("path", "index_path", "features"),
}


class Operator:
    """Holds arguments. Each call adds the operator to the graph, with any further arguments."""

    schema_name: ClassVar[str]
    _name: ClassVar[str]
    _function: ClassVar[Callable[..., Any]]

    def __init__(self, *values: Any, **options: Any) -> None:
        names = _POSITIONAL.get(OLD_NAMES.get(self._name, self._name), ())
        if len(values) > len(names):
            raise wrong_argument(
                self._name,
                f"expected at most {len(names)} arguments without a name, got {len(values)}; "
                "pass inputs when calling the object",
            )
        self._options = dict(zip(names, values, strict=False))
        self._options = self._with(options)

    def _with(self, options: dict[str, Any]) -> dict[str, Any]:
        given = {key: value for key, value in options.items() if value is not None}
        for key in given:
            if self._options.get(key) is not None:
                raise wrong_argument(self._name, f"`{key}` was already given to the constructor")
        return self._options | given

    @property
    def device(self) -> str:
        """The constructor's `device`, or else "cpu"."""
        return str(self._options.get("device") or "cpu")

    @property
    def preserve(self) -> bool:
        """Whether the operator runs even if its results are unused."""
        return bool(self._options.get("preserve"))

    def __call__(self, *inputs: Any, **options: Any) -> Any:
        return type(self)._function(*inputs, **self._with(options))


def functions_of(module: ModuleType, prefix: str = "") -> Iterator[tuple[str, Callable[..., Any]]]:
    """With their dotted names."""
    for name, value in list(vars(module).items()):
        if name.startswith("_"):
            continue
        if isinstance(value, ModuleType):
            yield from functions_of(value, f"{prefix}{name}.")
        elif inspect.isfunction(value):
            yield prefix + name, value


def class_path(dotted: str) -> list[str]:
    *path, name = dotted.split(".")
    return [*path, "".join(_SPELLINGS.get(word, word.capitalize()) for word in name.split("_"))]


def devices_of(dotted: str) -> set[str]:
    try:
        schema = _core.find_schema((OLD_NAMES | _BUILT_ON).get(dotted, dotted))
    except ArgumentError:  # It is written in Python, from other operators.
        return {"cpu"} if "readers." in OLD_NAMES.get(dotted, dotted) else {"cpu", "gpu"}
    return {*["cpu"] * schema.on_cpu, *["mixed" if schema.is_mixed else "gpu"] * schema.on_gpu}


def publish_classes(functions: ModuleType, root: ModuleType) -> None:
    """Adds each class that `root` lacks."""
    for dotted, function in functions_of(functions):
        *path, name = class_path(dotted)
        module = submodule(root, path)
        if name not in vars(module):
            members = {
                "__doc__": function.__doc__,
                "__module__": module.__name__,
                "schema_name": "__".join([*path, name]),
                "_name": dotted,
                "_function": staticmethod(function),
            }
            vars(module)[name] = type(name, (Operator,), members)
