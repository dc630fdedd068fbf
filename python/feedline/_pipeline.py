"""Building and running a pipeline."""

from __future__ import annotations

import atexit
import contextlib
import dataclasses
import functools
import logging
import os
import threading
import weakref
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _core
from ._arrays import stream_handle
from ._checkpoint import Passes, State
from ._definition import PipelineDefinition
from ._explanation import Explanation
from ._feeder import Feeder
from ._options import check_outputs
from ._pickled_pipeline import pickled_state, restore_state
from ._source_group import accept
from .data_node import DataNode
from .errors import ArgumentError
from .stats import PipelineStats
from .tensors import TensorList, _tensor_list

if TYPE_CHECKING:
    from ._parallel.pool import WorkerPool

_log = logging.getLogger("feedline")
_build_lock = threading.RLock()
_alive: weakref.WeakSet[Pipeline] = weakref.WeakSet()


def _log_engine_warnings() -> None:
    for warning in _core.take_warnings():
        _log.warning("%s", warning)


def _renew_build_lock() -> None:
    global _build_lock
    _build_lock = threading.RLock()  # The thread that holds it may have stayed in the parent.


os.register_at_fork(after_in_child=_renew_build_lock)


@atexit.register
def _close_all() -> None:
    # Threads that may call Python or CUDA must stop while both still work.
    for pipe in list(_alive):
        pipe._built().close()
    _core.await_closing()  # Those whose callbacks are slow to return.


class SkippedSample(NamedTuple):
    """A sample that failed in a pipeline with ``on_error="skip"`` or ``"replace"``."""

    source: str
    reason: str


class Pipeline(PipelineDefinition):
    """A graph of operators, run ahead of its consumer. `pipeline_def` is the usual way to one.

    Args:
        batch_size: The size of a batch; sources that supply batches may supply smaller ones.
        num_threads: By default, one for each core that the process may use.
        device_id: The GPU, by default the current one when the pipeline is built.
        seed: Decides all random draws. By default it is unpredictable.
        prefetch_queue_depth: How many finished batches may wait for the consumer; 2 by default.
        on_error: With "skip", a sample that fails leaves all outputs of its batch, and is listed
            in `skipped`. "replace" also repeats a good sample in its place. With "raise", the
            default, its iteration raises.
        max_failure_share: The run stops once a larger share of recent samples has failed, judged
            after 100, or a whole epoch has. 0.5 by default; 1 for no limit.
        checkpoint: What `checkpoint()` returned, to go on from there.
        enable_conditionals: Whether `if`, `and`, `or` and `not` on nodes work for each sample.
        py_num_workers: How many processes call the sources that are `parallel`; 1 by default.
        py_start_method: How they start: "fork", the default, or "spawn".
        py_callback_pickler: For "spawn": a module with `dumps` and `loads`, such as cloudpickle; or
            a tuple of it and the keyword arguments of each.
        optimize: False runs each operator by itself. The results are the same.
        output_dtype, output_ndim, output_layout: What the outputs must be, one value or a list.
    """

    _engine: _core.Engine | None = None
    _feeder: Feeder | None = None
    _workers: WorkerPool | None = None
    _scheduled: int | None = None
    #: The rank and the world size, if ranks share the order.
    _share: tuple[int, int] | None = None
    _resumes_pass = False
    _skipped_count = 0

    def build(self) -> None:
        """Checks and optimizes the graph and opens its readers. Running does this if need be."""
        with _build_lock:
            if self._engine is not None:
                return
            if self._engine_options.batch_size == 0:
                raise ArgumentError("expected a `batch_size` for the pipeline, got none")
            self.start_py_workers()  # Forking is safest before there are threads.
            engine = _core.Engine(self._assembled(), self._engine_options)
            self._built_options = engine.options()
            if self._share is not None:
                engine.share_order(*self._share)
            feeder = Feeder(engine, self._input_names, self._built_options, self._workers)
            if feeder.names or self._has_iter_setup():
                self._feeder = feeder
            if self._checkpoint is not None:
                self._restore(engine, State.of(self._checkpoint))
            self._engine = engine
            _alive.add(self)
        _log_engine_warnings()

    def __getstate__(self) -> dict[str, Any]:
        """A copy has the graph, the sources and the seed, and is not built."""
        return pickled_state(self)

    def __setstate__(self, state: dict[str, Any]) -> None:
        restore_state(self, state)

    def deserialize_and_build(self, serialized_pipeline: bytes) -> None:
        """Takes its graph from the bytes of `serialize`, and builds it."""
        self._load(serialized_pipeline)
        self.build()

    def _built(self) -> _core.Engine:
        if self._engine is None:
            self.build()
        return self._engine  # type: ignore[return-value]

    def feed_input(
        self,
        data_node: DataNode | str,
        data: Any,
        layout: str | None = None,
        cuda_stream: Any = None,
        use_copy_kernel: bool = False,
    ) -> None:
        """Queues a batch for an external source, given as its node or its name.

        Any thread may feed any number of batches ahead; it never waits for the pipeline.
        `cuda_stream` is the stream that produces GPU data; with it, the GPU is not awaited either.
        """
        self._built().push(*self._accept(data_node, data, layout, cuda_stream))

    def _accept(
        self, name: DataNode | str, data: Any, layout: str | None = None, cuda_stream: Any = None
    ) -> tuple[str, _core.AcceptedBatch]:
        engine = self._built()
        if not isinstance(name, str):
            if not isinstance(name, DataNode) or name._operation not in self._input_names:
                raise ArgumentError(f"expected an external source of this pipeline, got {name!r}")
            name = self._input_names[name._operation]
        if self._feeder is not None and name in self._feeder.names:
            raise ArgumentError(f'cannot feed the input "{name}", which has its own `source`')
        return name, accept(engine, name, data, layout or "", stream_handle(cuda_stream))

    def iter_setup(self) -> None:
        """For subclasses: feeds the inputs of one iteration, or raises StopIteration."""

    def _has_iter_setup(self) -> bool:
        return getattr(self.iter_setup, "__func__", None) is not Pipeline.iter_setup

    def run(self, cuda_stream: Any = None, /, **inputs: Any) -> tuple[TensorList, ...]:
        """The next batch of each output. Keyword arguments feed the inputs of those names first.

        The batches are complete, and the caller's for as long as it holds them. An error belongs
        to its iteration: the next call goes on with the next one.
        """
        engine = self._built()
        # All or none, so that the inputs stay in step.
        for name, batch in [self._accept(*item) for item in inputs.items()]:
            engine.push(name, batch)
        if self._feeder is not None:
            self._feeder.fill(self.iter_setup)
        return self._take(cuda_stream)

    def schedule_run(self) -> None:
        """Starts the iterations for which there is input, without waiting for them."""
        engine = self._built()
        if self._feeder is not None:
            self._feeder.fill(self.iter_setup)
        engine.prefetch()
        self._scheduled = (
            self._engine_options.prefetch_depth if self._scheduled is None else self._scheduled + 1
        )

    def share_outputs(self, cuda_stream: Any = None) -> tuple[TensorList, ...]:
        """The results of the oldest iteration that `schedule_run` started."""
        self._built()
        if self._feeder is not None and self._feeder.is_empty:
            self._feeder.fill(self.iter_setup)
        if self._scheduled:
            self._scheduled -= 1
        return self._take(cuda_stream)

    outputs = share_outputs

    def release_outputs(self) -> None:
        """Has nothing to do: an output's memory is reused once nothing refers to it."""

    def empty(self) -> bool:
        """Whether all that `schedule_run` started has been taken."""
        if self._feeder is not None:
            return self._feeder.is_empty
        return not self._scheduled or not self._built().prefetch()

    def start_py_workers(self) -> None:
        """Starts the processes of `parallel` sources now. Building does this if need be."""
        self._assembled()
        sources = dict.fromkeys(op.source[0] for op in self._input_names if op.source)
        parallel = [source for source in sources if source.is_parallel]
        if self._workers is not None or not parallel:
            return
        if (count := self.py_num_workers) < 1:
            raise ArgumentError(
                f"expected `py_num_workers` of 1 or more for `parallel`, got {count}"
            )
        from ._parallel.pool import WorkerPool  # Most programs never need multiprocessing.

        self._workers = WorkerPool(parallel, count, self.py_start_method, self.py_callback_pickler)

    def enable_api_check(self, enable: bool) -> None:
        """Has nothing to do: `run` and `schedule_run` may be mixed."""

    def _check_api_type_scope(self, api_type: Any) -> contextlib.nullcontext[None]:
        """Iterators that were copied from DALI's run the pipeline inside this."""
        return contextlib.nullcontext()

    def input_feed_count(self, input_name: str) -> int:
        """How many batches of an input fill the queue. Running also works with fewer."""
        if input_name not in (names := self._built().input_names()):
            raise ArgumentError(f"expected the name of an input {names}, got {input_name!r}")
        return self._engine_options.prefetch_depth

    def _take(self, cuda_stream: Any) -> tuple[TensorList, ...]:
        try:
            batches, skipped = (self._feeder or self._built()).run()
        finally:
            _log_engine_warnings()
        if skipped:
            self._note_skipped(skipped)
        if cuda_stream is not None:
            for batch in batches:
                batch.note_use(stream_handle(cuda_stream) or 0)
        outputs = tuple(map(_tensor_list, batches))
        if self._declared:
            check_outputs(outputs, self._declared)
        return outputs

    def reset(self) -> None:
        """Lets sources that have raised StopIteration begin their next epoch."""
        if self._feeder is not None:
            self._feeder.reset()

    @functools.cached_property
    def skipped(self) -> list[SkippedSample]:
        """The latest samples left out of batches, up to `max_listed_skips`. It may be cleared."""
        return []

    def _note_skipped(self, skipped: list[tuple[str, str]]) -> None:
        for source, reason in skipped:
            self.skipped.append(SkippedSample(source, reason))
            self._skipped_count = count = self._skipped_count + 1
            # The first ten, and then ever fewer.
            if count <= 10 or count.bit_count() == 1:
                _log.warning("skipped a sample (%d so far): %s", count, reason)
        del self.skipped[: -_core.get_limit("max_listed_skips")]

    def reader_meta(self, name: str | None = None) -> dict[str, Any]:
        """The size and sharding of the named reader; or, by name, of all readers.

        The size of a stream is -1, unless it has `samples_per_epoch`.
        """
        readers = {}
        for number, reader in enumerate(self._built().readers()):
            count, shards = reader.record_count, reader.num_shards
            padded = reader.pad_last_batch and count > 0
            readers[reader.name or f"reader_{number}"] = {
                "epoch_size": count,
                "epoch_size_padded": count + (-count % shards if padded else 0),
                "number_of_shards": shards,
                "shard_id": reader.shard_id,
                "pad_last_batch": reader.pad_last_batch,
                "stick_to_shard": reader.keeps_shard,
            }
        if name is not None and name not in readers:
            raise ArgumentError(f"expected the name of a reader {list(readers)}, got {name!r}")
        return readers if name is None else readers[name]

    def epoch_size(self, name: str | None = None) -> Any:
        """The number of samples in all shards of the named reader; or of each, by name."""
        if name is not None:
            return self.reader_meta(name)["epoch_size_padded"]
        return {key: meta["epoch_size_padded"] for key, meta in self.reader_meta().items()}

    def explain(self) -> str:
        """The graph as it runs, after copies between devices are added and operators fused.

        It is a text, which Jupyter shows as a drawing.
        """
        return Explanation(self._built().explain())

    def stats(self) -> PipelineStats:
        """Time, bytes and waits, for finding the bottleneck."""
        return PipelineStats._of(self._built().stats())

    def checkpoint(self, filename: str | os.PathLike[str] | None = None) -> bytes:
        """Where the pipeline stands after the last batch handed out, for ``checkpoint=``."""
        data = self._state().to_bytes()
        if filename is not None:
            Path(filename).write_bytes(data)
        return data

    @functools.cached_property
    def _passes(self) -> Passes:
        return Passes()

    def _state(self) -> State:
        position = self._built().checkpoint()
        sources = None if self._feeder is None else self._feeder.state()
        return State(position, dataclasses.replace(self._passes), sources)

    def _restore(self, engine: _core.Engine, state: State) -> None:
        engine.restore(state.engine)
        self._built_options = engine.options()
        if self._feeder is not None and state.sources is not None:
            self._feeder.restore(state.sources, self._fed_ahead(engine, self._feeder))
        self._passes = state.passes
        self._resumes_pass = state.passes.is_open

    def _fed_ahead(self, engine: _core.Engine, feeder: Feeder) -> set[str]:
        return set(engine.input_names()) if self._has_iter_setup() else feeder.names

    def _begin_epoch(self, last_batch: int, chosen: int | None) -> int:
        """Moves to the start of the next or the chosen epoch, and returns its number."""
        engine, passes = self._built(), self._passes
        resumes, self._resumes_pass = self._resumes_pass, False
        if resumes and chosen in (None, passes.next_epoch - 1):
            return passes.next_epoch - 1
        engine.use_epochs(last_batch)
        epoch, offset = engine.cursor()
        epoch = max(passes.next_epoch, epoch + (offset > 0)) if chosen is None else chosen
        self._passes = Passes(epoch + 1, is_open=True)
        if self._feeder is not None:
            self._feeder.restart(epoch, self._fed_ahead(engine, self._feeder))
        engine.seek(epoch, 0)
        return epoch
