"""A pipeline as plain values and the user's own objects, for `pickle` and `copy`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from . import _core
from ._graph import operations_of
from ._node import DataNode, add_operation
from .errors import DataError

if TYPE_CHECKING:
    from ._pipeline import Pipeline

_VERSION = 1
_OPTIONS = (
    *("batch_size", "num_threads", "device_id", "seed", "prefetch_depth"),
    *("optimize", "max_failure_share", "output_names", "on_error"),
)
#: What the graph stands for, and what belongs to one run.
_LEFT_OUT = {
    *("_engine_options", "_graph", "_created", "_outputs", "_input_names"),
    *("_engine", "_built_options", "_feeder", "_workers", "_scheduled"),
    *("_passes", "_resumes_pass", "skipped", "_skipped_count"),
}


def pickled_state(pipe: Pipeline) -> dict[str, Any]:
    nodes, outputs = pipe._assembled().describe()
    options = {name: getattr(pipe._engine_options, name) for name in _OPTIONS}
    operations = operations_of(pipe._outputs, pipe._created)
    return {
        "version": _VERSION,
        "nodes": nodes,
        "outputs": outputs,
        "code": {
            i: (x.functions, x.source) for i, x in enumerate(operations) if x.functions or x.source
        },
        "options": options | {"seed": pipe.seed},
        "attributes": {
            name: value
            for name, value in vars(pipe).items()
            if name not in _LEFT_OUT and not isinstance(value, DataNode)
        },
    }


def restore_state(pipe: Pipeline, state: dict[str, Any]) -> None:
    if state["version"] > _VERSION:
        raise DataError(
            f"expected a pickled pipeline of version {_VERSION}, got {state['version']}; "
            "upgrade feedline"
        )
    vars(pipe).update(state["attributes"])
    pipe._engine_options = _core.Options()
    for name, value in state["options"].items():
        setattr(pipe._engine_options, name, value)
    pipe._graph = pipe._built_options = None
    pipe._created, pipe._input_names = [], {}

    made: list[list[DataNode]] = []
    with pipe:
        for number, node in enumerate(state["nodes"]):
            op, inputs, arguments, varying, on_gpu, name, seed, preserve, origin = node
            functions, source = state["code"].get(number, ((), None))
            holes = [key for key, value in arguments.items() if value is None]
            arguments = arguments | dict(zip(holes, functions, strict=True))
            arguments |= {key: made[i][j] for key, (i, j) in varying.items()}
            common = {"on_gpu": on_gpu, "name": name, "seed": seed, "preserve": preserve}
            nodes = [made[i][j] for i, j in inputs]
            made.append(add_operation(None, op, nodes, arguments, origin=origin, **common))
            pipe._created[-1].source = source
    pipe._outputs = [made[i][j] for i, j in state["outputs"]]
