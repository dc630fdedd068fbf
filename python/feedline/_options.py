"""The arguments of `Pipeline`, checked and in the engine's form."""

from __future__ import annotations

import enum
import numbers
from collections.abc import Mapping, Sequence
from typing import Any

from . import _core
from ._arguments import plain_seed
from ._enums import to_dali_type
from .errors import ArgumentError
from .tensors import TensorList

#: Accepted for programs written for DALI, whose internals they tune; with their defaults.
WITHOUT_EFFECT: dict[str, Any] = {
    "concurrency": None,
    "enable_checkpointing": False,
    "enable_memory_stats": False,
    "exec_dynamic": True,
    "experimental_exec_dynamic": None,
    "stream_policy": None,
}

StreamPolicy = enum.Enum("StreamPolicy", "SINGLE PER_BACKEND PER_OPERATOR UNSPECIFIED")
OperatorConcurrency = enum.Enum("OperatorConcurrency", "NONE BACKEND FULL UNSPECIFIED")

_ON_ERROR = ("raise", "skip", "replace")  # In the order of OnError in pipeline.h.


def _integer(name: str, value: Any) -> int:
    if not isinstance(value, numbers.Real) or not abs(float(value)) < 2**31 or value % 1:
        raise ArgumentError(f"expected `{name}` to be an integer, got {value!r}")
    return int(float(value))


def queue_depths(depth: int | Mapping[str, int]) -> tuple[int, int]:
    """DALI's separate depths for the CPU and the GPU."""
    if not isinstance(depth, Mapping):
        return (_integer("prefetch_queue_depth", depth),) * 2
    if set(depth) != {"cpu_size", "gpu_size"}:
        raise ArgumentError(
            f'expected the keys "cpu_size" and "gpu_size" in `prefetch_queue_depth`, got {depth}'
        )
    return _integer("cpu_size", depth["cpu_size"]), _integer("gpu_size", depth["gpu_size"])


def apply_options(options: _core.Options, given: Mapping[str, Any]) -> None:
    """Overrides `options` with those in `given` that are not None."""
    for name in ("batch_size", "num_threads"):
        # DALI once spelled "not given" as -1.
        if given[name] is not None and (value := _integer(name, given[name])) != -1:
            if value < 1:
                raise ArgumentError(f"expected `{name}` of 1 or more, got {value}")
            setattr(options, name, value)
    if given["device_id"] is not None and given["device_id"] != -1:
        options.device_id = _integer("device_id", given["device_id"])
    if (seed := plain_seed(given["seed"])) is not None:
        options.seed = seed
    if given["prefetch_queue_depth"] is not None:
        options.prefetch_depth = max(queue_depths(given["prefetch_queue_depth"]))
    if given["exec_pipelined"] is not None and not given["exec_pipelined"]:
        options.prefetch_depth = 1
    if given["optimize"] is not None:
        options.optimize = bool(given["optimize"])
    if (on_error := given["on_error"]) is not None:
        if on_error not in _ON_ERROR:
            raise ArgumentError(f"expected `on_error` to be one of {_ON_ERROR}, got {on_error!r}")
        options.on_error = _ON_ERROR.index(on_error)
    if (share := given["max_failure_share"]) is not None:
        if not isinstance(share, numbers.Real):
            raise ArgumentError(f"expected `max_failure_share` from 0 to 1, got {share!r}")
        options.max_failure_share = float(share)


def worker_options(count: int | None, method: str | None, pickler: Any) -> tuple[int, str]:
    if method not in (None, "fork", "spawn"):
        raise ArgumentError(f'expected `py_start_method` to be "fork" or "spawn", got {method!r}')
    if pickler is not None and method != "spawn":
        raise ArgumentError('expected py_start_method="spawn" with `py_callback_pickler`')
    return 1 if count is None else _integer("py_num_workers", count), method or "fork"


def check_outputs(outputs: Sequence[TensorList], declared: Mapping[str, Any]) -> None:
    """Compares outputs with `output_dtype`, `output_ndim` and `output_layout`."""
    for name, value in declared.items():
        wanted = value if isinstance(value, (list, tuple)) else [value] * len(outputs)
        if len(wanted) != len(outputs):
            raise ArgumentError(f"expected {len(outputs)} values in `{name}`, got {len(wanted)}")
        for index, (output, want) in enumerate(zip(outputs, wanted, strict=True)):
            if want is None or len(output) == 0:
                continue
            found: Any = output.ndim() if name == "output_ndim" else output.layout()
            if name == "output_dtype":
                want, found = to_dali_type(want), output.dtype
            if found != want:
                raise ArgumentError(f"expected {want} in output {index} by `{name}`, got {found}")
