"""The half of `Pipeline` that holds its options and its graph, and knows nothing of running."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _core
from ._conditionals import call_converted
from ._constants import as_node
from ._graph import Operation, assemble, scopes
from ._node import DataNode
from ._options import WITHOUT_EFFECT, apply_options, queue_depths, worker_options
from .errors import ArgumentError, DataError

if TYPE_CHECKING:
    from typing_extensions import Self


class PipelineDefinition:
    def __init__(
        self,
        batch_size: int | None = None,
        num_threads: int | None = None,
        device_id: int | None = None,
        seed: int | None = None,
        exec_pipelined: bool | None = True,
        prefetch_queue_depth: int | Mapping[str, int] | None = None,
        exec_async: bool | None = True,
        bytes_per_sample: int | None = 0,
        set_affinity: bool | None = False,
        max_streams: int | None = None,
        default_cuda_stream_priority: int | None = None,
        *,
        enable_conditionals: bool | None = False,
        py_num_workers: int | None = 1,
        py_start_method: str | None = "fork",
        py_callback_pickler: Any = None,
        on_error: str | None = None,
        max_failure_share: float | None = None,
        optimize: bool | None = None,
        output_dtype: Any = None,
        output_ndim: Any = None,
        output_layout: Any = None,
        checkpoint: bytes | None = None,
        **without_effect: Any,
    ) -> None:
        for name in without_effect.keys() - WITHOUT_EFFECT.keys():
            raise ArgumentError(f"Pipeline has no argument `{name}`")
        self._checkpoint = checkpoint
        self._given = {
            "batch_size": batch_size,
            "num_threads": num_threads,
            "device_id": device_id,
            "seed": seed,
            "exec_pipelined": exec_pipelined,
            "prefetch_queue_depth": prefetch_queue_depth,
            "on_error": on_error,
            "max_failure_share": max_failure_share,
            "optimize": optimize,
        }
        self.enable_conditionals = bool(enable_conditionals)
        self.py_num_workers, self.py_start_method = worker_options(
            py_num_workers, py_start_method, py_callback_pickler
        )
        self.py_callback_pickler = py_callback_pickler
        # Programs written for DALI read these back.
        self.exec_async, self.exec_pipelined = exec_async, exec_pipelined
        self.exec_separated = isinstance(prefetch_queue_depth, Mapping)
        self.set_affinity, self.max_streams = set_affinity, max_streams
        self.default_cuda_stream_priority = default_cuda_stream_priority
        vars(self).update(WITHOUT_EFFECT | without_effect)
        self._engine_options = _core.Options()
        self._engine_options.batch_size = 0
        apply_options(self._engine_options, self._given)
        declared = {"dtype": output_dtype, "ndim": output_ndim, "layout": output_layout}
        self._declared = {f"output_{k}": v for k, v in declared.items() if v is not None}
        # As the engine completed them. They are not serialized: a seed left open stays open.
        self._built_options: _core.Options | None = None
        self._created: list[Operation] = []
        self._outputs: list[DataNode] = []
        self._graph: _core.Graph | None = None
        self._input_names: dict[Operation, str] = {}

    @property
    def max_batch_size(self) -> int:
        """The same as `batch_size`."""
        return self._engine_options.batch_size

    @property
    def batch_size(self) -> int:
        """The most samples that a batch has; 0 if none was given."""
        return self._engine_options.batch_size

    @property
    def num_threads(self) -> int:
        """0 for the default, until the pipeline is built."""
        return (self._built_options or self._engine_options).num_threads

    @property
    def device_id(self) -> int | None:
        """The GPU that was asked for, or that building chose; otherwise None."""
        return (self._built_options or self._engine_options).device_id

    @property
    def seed(self) -> int | None:
        """Once the pipeline is built, the seed that reproduces it, even if none was given."""
        return (self._built_options or self._engine_options).seed

    @property
    def prefetch_queue_depth(self) -> Any:
        """The argument of this name, or its default."""
        return self._given["prefetch_queue_depth"] or self._engine_options.prefetch_depth

    @property
    def cpu_queue_size(self) -> int:
        """DALI's CPU part of `prefetch_queue_depth`. There is one queue, of the larger part."""
        return queue_depths(self.prefetch_queue_depth)[0]

    @property
    def gpu_queue_size(self) -> int:
        """DALI's GPU part of `prefetch_queue_depth`. There is one queue, of the larger part."""
        return queue_depths(self.prefetch_queue_depth)[1]

    @property
    def num_outputs(self) -> int:
        """How many batches `run` returns; 0 until the outputs are set."""
        return self._graph.output_count if self._graph else len(self._outputs)

    @property
    def output_names(self) -> list[str]:
        """The keys, if the pipeline's function returned a dict; otherwise empty."""
        return self._engine_options.output_names

    def output_dtype(self) -> list[Any]:
        """What the argument of this name declares for each output, or None."""
        return self._declared_for_each("output_dtype")

    def output_ndim(self) -> list[Any]:
        """What the argument of this name declares for each output, or None."""
        return self._declared_for_each("output_ndim")

    def _declared_for_each(self, name: str) -> list[Any]:
        value, count = self._declared.get(name), self._assembled().output_count
        return list(value) if isinstance(value, (list, tuple)) else [value] * count

    @property
    def is_restored_from_checkpoint(self) -> bool:
        """Whether it was made with ``checkpoint=``."""
        return self._checkpoint is not None

    @staticmethod
    def current() -> Any:
        """The pipeline whose graph this thread is writing, or None."""
        return scopes.pipelines[-1] if scopes.pipelines else None

    @staticmethod
    def push_current(pipeline: PipelineDefinition) -> None:
        """Makes this thread write its operators into `pipeline`, as ``with pipeline`` does."""
        scopes.pipelines.append(pipeline)

    @staticmethod
    def pop_current() -> None:
        """Undoes the last `push_current`."""
        scopes.pipelines.pop()

    def __enter__(self) -> Self:
        self.push_current(self)
        return self

    def __exit__(self, *exception: object) -> None:
        self.pop_current()

    def set_outputs(self, /, *outputs: Any, **named: Any) -> None:
        """Sets what `run` returns: nodes, or constants. `Loader` yields named ones as a dict."""
        if outputs and named:
            raise ArgumentError("expected all outputs to have names, or none")
        outputs = outputs or tuple(named.values())
        if self._graph is not None:
            raise ArgumentError("cannot set the outputs of a pipeline that is already built")
        for index, output in enumerate(outputs):
            if isinstance(output, (list, tuple)) and any(isinstance(x, DataNode) for x in output):
                raise ArgumentError(
                    f"expected one node as output {index}, got {len(output)}; unpack them"
                )
        self._outputs = [as_node(output) for output in outputs]
        self._engine_options.output_names = list(named)

    def _set_returned(self, result: Any) -> None:
        if isinstance(result, Mapping):
            self.set_outputs(**{str(name): output for name, output in result.items()})
        elif result is not None:
            self.set_outputs(*(result if isinstance(result, (list, tuple)) else [result]))

    def define_graph(self) -> Any:
        """For subclasses: returns the outputs, in place of a call to `set_outputs`."""

    def _assembled(self, define_graph: Callable[[], Any] | None = None) -> _core.Graph:
        if self._graph is None:
            if not self._outputs:
                with self:
                    self._set_returned(call_converted(define_graph or self.define_graph))
            if not self._outputs:
                raise ArgumentError("expected a pipeline with outputs; return or set some")
            self._graph, self._input_names = assemble(self._outputs, self._created)
        return self._graph

    def serialize(
        self,
        define_graph: Callable[[], Any] | None = None,
        filename: str | os.PathLike[str] | None = None,
    ) -> bytes:
        """The graph and the options, for `deserialize` or for the C and C++ APIs.

        An external source's `source` is not stored: it comes back as an input to feed.
        """
        data = _core.serialize(self._assembled(define_graph), self._engine_options)
        if filename is not None:
            Path(filename).write_bytes(data)
        return data

    @classmethod
    def deserialize(
        cls,
        serialized_pipeline: bytes | None = None,
        filename: str | os.PathLike[str] | None = None,
        **options: Any,
    ) -> Self:
        """A pipeline from `serialize`, or from DALI's. `options` override the stored arguments."""
        if (serialized_pipeline is None) == (filename is None):
            raise ArgumentError("expected either `serialized_pipeline` or `filename`")
        pipe = cls(**options)
        if filename is None:
            pipe._load(serialized_pipeline or b"")
            return pipe
        try:
            pipe._load(Path(filename).read_bytes())
        except DataError as error:
            raise DataError(f'cannot load "{filename}": {error}') from None
        return pipe

    def _load(self, data: bytes) -> None:
        self._graph, self._engine_options = _core.deserialize(bytes(data))
        apply_options(self._engine_options, self._given)
