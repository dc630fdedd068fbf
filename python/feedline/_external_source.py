"""`fn.external_source`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from . import _core
from ._arguments import wrong_argument
from ._arrays import stream_handle
from ._enums import DALIDataType
from ._operators import call_operator
from ._sources import Source

_OP = "external_source"


def _for_each_output(name: str, value: Any, count: int) -> Sequence[Any]:
    if not isinstance(value, (list, tuple)):
        return [value] * count
    if len(value) > count:
        raise wrong_argument(_OP, f"expected a `{name}` for each of {count} outputs, got {value}")
    return [*value, *[None] * (count - len(value))]


def external_source(
    source: Any = None,
    num_outputs: int | None = None,
    *,
    cycle: bool | str | None = None,
    name: str | None = None,
    device: str | None = "cpu",
    layout: str | Sequence[str] | None = None,
    dtype: DALIDataType | Sequence[DALIDataType] | None = None,
    ndim: int | Sequence[int] | None = None,
    cuda_stream: Any = None,
    blocking: bool | None = None,
    batch: bool | None = True,
    batch_info: bool | None = None,
    repeat_last: bool | None = False,
    no_copy: bool | None = None,
    preserve: bool | None = None,
    parallel: bool | None = None,
    use_copy_kernel: bool | None = None,
    prefetch_queue_depth: int | None = None,
    bytes_per_sample_hint: Any = None,
    seed: int | None = None,
) -> Any:
    """Brings the user's own data into the pipeline.

    A batch is a list of samples, or an array whose first axis counts them. Arrays may come from
    NumPy, PyTorch, CuPy or JAX, or speak DLPack or `__cuda_array_interface__`; they may be strided,
    and on either device. The size of the batch sets the size of the iteration.

    Args:
        source: A callable, an iterable or a generator function that supplies the data, and is
            called on the thread that runs the pipeline. StopIteration ends an epoch. A callable may
            take the iteration's number. Without a source, use `Pipeline.feed_input`.
        num_outputs: If given, the source supplies this many values at a time, and a list of nodes
            is returned. `layout`, `dtype` and `ndim` may then be lists.
        cycle: What happens at the end of an iterable: "quiet" or True starts it again. Otherwise
            `run` raises StopIteration; with "raise", it starts again after `Pipeline.reset`.
        name: The name to feed it by.
        device: Where the output is.
        layout: The layout of each sample.
        dtype: The type that the data must have.
        ndim: The number of axes that each sample must have.
        cuda_stream: The stream that produces the source's GPU arrays. With it, taking a batch does
            not wait for the GPU.
        blocking: Whether running waits for another thread to feed a batch, instead of failing.
        batch: If false, the source supplies one sample at a time, and may take a `SampleInfo`.
        batch_info: Whether a callable takes a `BatchInfo` instead of the iteration's number.
        repeat_last: Whether to use the last batch again when none has been fed.
        no_copy: Whether to use the fed memory itself where it is dense and on the right device. It
            must then stay unchanged for as long as anything made from it is in use.
        parallel: Whether the pipeline's `py_num_workers` processes call the source. It must then be
            a callable whose result depends only on its argument, or an iterable of batches.
        prefetch_queue_depth: How many batches the workers make ahead; 2 by default.
    """
    if source is None and (num_outputs is not None or cycle or parallel):
        raise wrong_argument(_OP, "expected a `source` with `num_outputs`, `cycle` or `parallel`")
    if num_outputs is not None and num_outputs < 1:
        raise wrong_argument(_OP, f"expected `num_outputs` of 1 or more, got {num_outputs}")

    supplier = None
    if source is not None:
        is_batch = batch is None or bool(batch)
        stream = stream_handle(cuda_stream)
        depth = 2 if prefetch_queue_depth is None else int(prefetch_queue_depth)
        supplier = Source(
            source, cycle, num_outputs, is_batch, bool(batch_info), stream, bool(parallel), depth
        )

    common = {"device": device, "blocking": blocking, "repeat_last": repeat_last}
    common |= {"no_copy": parallel if no_copy is None else no_copy, "preserve": preserve}
    each = {"layout": layout, "dtype": dtype, "ndim": ndim}
    each = {key: _for_each_output(key, value, num_outputs or 1) for key, value in each.items()}
    nodes = []
    for index in range(num_outputs or 1):
        own: dict[str, Any] = {key: values[index] for key, values in each.items()}  # type: ignore[index]
        own["name"] = f"{name}[{index}]" if name and num_outputs else name
        nodes.append(call_operator(_core.find_schema(_OP), [], common | own))
        nodes[-1]._operation.source = supplier and (supplier, index)
    return nodes if num_outputs else nodes[0]
