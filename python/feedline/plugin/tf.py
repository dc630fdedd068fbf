"""A pipeline as a `tf.data` data set. Batches reach TensorFlow through host memory."""

from __future__ import annotations

import copy
import itertools
import math
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np
import tensorflow as tf
from numpy.typing import NDArray

from .._operators import submodule
from .._options import apply_options
from .._pipeline import Pipeline
from ..errors import ArgumentError
from ..tensors import TensorList
from ..types import CPU_ONLY_DEVICE_ID
from ._named_outputs import stacked

__all__ = ["DALIDataset", "DALIIterator", "dataset_options", "experimental", "serialize_pipeline"]


def _fitted(array: NDArray[Any], spec: Any, index: int) -> NDArray[Any]:
    """Axes of extent 1 may come and go, as long as the result is not in doubt."""
    if spec.shape.is_compatible_with(array.shape):
        return array
    wanted = spec.shape.as_list()
    known = math.prod(extent for extent in wanted if extent is not None)
    shapes = [(len(array), *(extent for extent in array.shape[1:] if extent != 1))]
    if wanted.count(None) <= 1 and known:
        shapes.append(tuple(array.size // known if n is None else n for n in wanted))
    for shape in shapes:
        is_same = [n for n in shape if n != 1] == [n for n in array.shape if n != 1]
        if is_same and spec.shape.is_compatible_with(shape):
            return array.reshape(shape)
    raise ArgumentError(f"expected the shape {spec.shape} in output {index}, got {array.shape}")


def _arrays(outputs: Sequence[TensorList], specs: Sequence[Any]) -> tuple[NDArray[Any], ...]:
    arrays = []
    for index, (batch, spec) in enumerate(zip(outputs, specs, strict=True)):
        array = np.asarray(stacked(str(index), batch.as_cpu()))
        name = "bfloat16" if batch.dtype.name == "BFLOAT16" else array.dtype.name
        if name != spec.dtype.name:
            raise ArgumentError(f"expected {spec.dtype.name} in output {index}, got {name}")
        arrays.append(_fitted(array, spec, index).astype(spec.dtype.as_numpy_dtype, copy=False))
    return tuple(arrays)


def _specs(pipe: Pipeline, dtypes: Any, shapes: Any) -> tuple[Any, ...]:
    if isinstance(dtypes, tf.DType):
        dtypes, shapes = [dtypes], [shapes]
    count = pipe._assembled().output_count
    if not isinstance(dtypes, (tuple, list)) or len(dtypes) != count:
        raise ArgumentError(f"expected a type for each of {count} outputs, got {dtypes!r}")
    shapes = shapes or [None] * count
    if len(shapes) != count:
        raise ArgumentError(f"expected a shape for each of {count} outputs, got {shapes!r}")
    return tuple(map(tf.TensorSpec, shapes, dtypes))


def _restarted(pipeline: Pipeline, **options: Any) -> Pipeline:
    pipe = copy.copy(pipeline)
    apply_options(pipe._engine_options, Pipeline(**options)._given)
    return pipe


@dataclass
class _Input:
    """A data set that feeds an external source: with samples, or with whole batches."""

    dataset: Any
    _: KW_ONLY
    layout: str | None = None
    batch: bool | None = False

    def _batches(self, size: int) -> Iterator[Any]:
        items = self.dataset.as_numpy_iterator()
        if self.batch is None or self.batch:
            yield from items
            return
        while len(samples := list(itertools.islice(items, size))) == size:
            yield samples


class DALIDataset(tf.data.Dataset):  # type: ignore[misc]
    """Yields a tuple of tensors for each batch, until a source ends. Readers never do.

    Each pass runs a new copy of the pipeline from its start, with the `batch_size`, `num_threads`,
    `device_id` and depth of queue that are given here.

    Args:
        output_dtypes: The type of each output, as a tuple or one type. `dtypes` is its old name.
        output_shapes: The shape of each output, with the batch's axis. `shapes` is its old name.
        fail_on_device_mismatch, exec_dynamic: Have no effect.
        input_datasets: For the external sources that have no `source`: by name, a data set of
            samples, or an `experimental.Input`.
    """

    def __init__(
        self,
        pipeline: Pipeline,
        output_dtypes: Any = None,
        output_shapes: Any = None,
        fail_on_device_mismatch: bool = True,
        *,
        input_datasets: Mapping[str, Any] | None = None,
        batch_size: int = 1,
        num_threads: int = 4,
        device_id: int | None = 0,
        exec_separated: bool = False,
        exec_dynamic: bool = False,
        prefetch_queue_depth: int = 2,
        cpu_prefetch_queue_depth: int = 2,
        gpu_prefetch_queue_depth: int = 2,
        dtypes: Any = None,
        shapes: Any = None,
    ) -> None:
        specs = _specs(
            pipeline, output_dtypes or dtypes, shapes if output_shapes is None else output_shapes
        )
        if exec_separated:
            prefetch_queue_depth = max(cpu_prefetch_queue_depth, gpu_prefetch_queue_depth)
        inputs = {
            name: given if isinstance(given, _Input) else _Input(given)
            for name, given in (input_datasets or {}).items()
        }

        def batches() -> Iterator[tuple[NDArray[Any], ...]]:
            pipe = _restarted(
                pipeline,
                batch_size=batch_size,
                num_threads=num_threads,
                device_id=CPU_ONLY_DEVICE_ID if device_id is None else device_id,
                prefetch_queue_depth=prefetch_queue_depth,
            )
            feeds = {name: given._batches(batch_size) for name, given in inputs.items()}
            while True:
                try:
                    for name, feed in feeds.items():
                        pipe.feed_input(name, next(feed), inputs[name].layout)
                    outputs = pipe.run()
                except StopIteration:
                    return
                yield _arrays(outputs, specs)

        with tf.device("/cpu:0"):  # Programs make this on the GPU, where no Python can run.
            self._generated = tf.data.Dataset.from_generator(batches, output_signature=specs)
            super().__init__(self._generated._variant_tensor)

    @property
    def element_spec(self) -> Any:
        """The type and shape of each output."""
        return self._generated.element_spec

    def _inputs(self) -> list[Any]:
        return [self._generated]


def _next_tensors(
    pipeline: Pipeline | None = None,
    serialized_pipeline: bytes | None = None,
    sparse: Sequence[bool] = (),
    shapes: Sequence[Any] = (),
    dtypes: Sequence[Any] = (),
    **options: Any,
) -> list[Any]:
    if any(sparse):
        raise ArgumentError("expected no `sparse` outputs; give them one shape with `fn.pad`")
    source = pipeline or Pipeline.deserialize(serialized_pipeline)
    specs = _specs(source, dtypes, [shape or None for shape in shapes])
    pipe = _restarted(source, **options)
    with tf.device("/cpu:0"):
        tensors = tf.numpy_function(lambda: _arrays(pipe.run(), specs), [], list(dtypes))
    tensors = tf.nest.flatten(tensors)
    return [tf.ensure_shape(x, spec.shape) for x, spec in zip(tensors, specs, strict=True)]


def DALIIterator() -> Any:
    """For graphs of TensorFlow 1: a function that makes tensors which take the next batch.

    It takes `pipeline` or `serialized_pipeline`, `shapes`, `dtypes` and arguments of `Pipeline`.
    """
    return _next_tensors


def serialize_pipeline(pipeline: Pipeline) -> bytes:
    """The bytes of `Pipeline.serialize`."""
    return pipeline.serialize()


def dataset_options() -> Any:
    """Options for `with_options`. The data set needs none, so they are the defaults."""
    return tf.data.Options()


experimental = submodule(sys.modules[__name__], ["experimental"])
vars(experimental).update(DALIDatasetWithInputs=DALIDataset, Input=_Input)
