"""`fn.python_function` and `fn.dl_tensor_python_function`."""

from __future__ import annotations

import contextlib
import functools
import importlib
import traceback
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from . import _core
from ._arguments import wrong_argument
from ._exhaustion import is_exhaustion
from ._graph import scopes
from ._operators import call_operator
from .python_function_plugin import Stream, _running
from .tensors import _tensor_list

#: A sample's arrays, the text of its failure, or what must not be skipped.
_Result = Sequence[Any] | str | MemoryError


class _WrongResult(Exception):
    pass


def _as_outputs(result: Any, count: int) -> Sequence[Any]:
    if count == 0:
        return ()
    if count == 1 and not isinstance(result, tuple):
        return (result,)
    if not isinstance(result, (tuple, list)) or len(result) != count:
        found = len(result) if isinstance(result, (tuple, list)) else type(result).__name__
        raise _WrongResult(f"expected {count} results, as `num_outputs` says, got {found}")
    return result


def _describe(error: BaseException) -> str | MemoryError:
    if isinstance(error, _WrongResult):
        return str(error)
    frames = error.__traceback__.tb_next if error.__traceback__ else None
    lines = traceback.format_exception(type(error), error, frames)
    text = f"the function raised {lines[-1]}{''.join(lines[:-1])}".rstrip()
    return MemoryError(text) if is_exhaustion(error) else text


@functools.cache
def _cupy() -> Any:
    try:
        return importlib.import_module("cupy")
    except ImportError:
        return None


def _cupy_stream(stream: int) -> Any:
    cuda = _cupy().cuda
    # CuPy 14 replaced the second with the first.
    return getattr(cuda.Stream, "from_external", cuda.ExternalStream)(Stream(stream))


def _aligned_samples(batch: _core.Batch) -> list[Any]:
    """JAX refuses GPU memory that does not start at a multiple of 16, so those are copied."""
    return [
        x._of(x._batch.copied(True)) if batch.on_gpu and x._batch.address % 16 else x
        for x in _tensor_list(batch)
    ]


def _arrays(batch: _core.Batch) -> list[Any]:
    """Copies, since other operators may read the same memory and the function may write to it."""
    if not batch.on_gpu:
        return [np.array(sample) for sample in _tensor_list(batch)]
    samples = _aligned_samples(batch.copied(True))
    return [*map(_cupy().asarray, samples)] if _cupy() else samples


def _capsules(batch: _core.Batch) -> list[Any]:
    return [sample.__dlpack__() for sample in _aligned_samples(batch)]


@contextlib.contextmanager
def _on_stream(stream: int | None) -> Iterator[None]:
    outer, _running.stream = _running.stream, stream
    try:
        with contextlib.nullcontext() if stream is None or not _cupy() else _cupy_stream(stream):
            yield
    finally:
        _running.stream = outer


@dataclass
class _Caller:
    """Runs on the engine's threads."""

    function: Callable[..., Any]
    count: int
    whole_batches: bool
    present: Callable[[_core.Batch], list[Any]]

    def __call__(
        self, batches: list[_core.Batch], size: int, stream: int | None
    ) -> Iterator[list[_Result]]:
        """The results of each call, which the engine copies before the next can reuse them."""
        with _on_stream(stream):
            inputs = [self.present(batch) for batch in batches]
            if self.whole_batches:
                yield self._call_on_batch(inputs, size)
            else:
                for index in range(size):
                    yield [self._call_on_sample([samples[index] for samples in inputs])]

    def _call_on_sample(self, inputs: list[Any]) -> _Result:
        try:
            return _as_outputs(self.function(*inputs), self.count)
        except BaseException as error:
            return _describe(error)

    def _call_on_batch(self, inputs: list[list[Any]], size: int) -> list[_Result]:
        try:
            outputs = _as_outputs(self.function(*inputs), self.count)
            for output in outputs:
                if len(output) != size:
                    raise _WrongResult(
                        f"expected {size} samples in each result, the iteration's batch size, "
                        f"got {len(output)}"
                    )
            return [[output[index] for output in outputs] for index in range(size)]
        except BaseException as error:
            return [_describe(error)] * size


def _add(op: str, inputs: Sequence[Any], caller: _Caller, layouts: Any, **options: Any) -> Any:
    if not callable(caller.function):
        found = type(caller.function).__name__
        raise wrong_argument(op, f"expected a callable `function`, got {found}")
    options |= {"function": caller, "num_outputs": caller.count, "preserve": True}
    options["output_layouts"] = [layouts] * caller.count if isinstance(layouts, str) else layouts
    if scopes.branch is not None and not inputs:
        options["samples_of"] = scopes.branch.predicate
    return call_operator(_core.find_schema(op), inputs, options)


def python_function(
    *inputs: Any,
    function: Callable[..., Any],
    num_outputs: int | None = 1,
    batch_processing: bool | None = False,
    output_layouts: str | Sequence[str] | None = None,
    device: str | None = None,
    name: str | None = None,
    preserve: bool | None = False,
    bytes_per_sample_hint: Any = None,
    seed: int | None = None,
) -> Any:
    """Runs a Python function on arrays.

    On the CPU they are NumPy's. On the GPU they are CuPy's if that is installed, and otherwise
    `TensorGPU`s, for `from_dlpack` of PyTorch or JAX; results may be of any of these libraries.

    It is called from the pipeline's threads, for one iteration after another, even if its results
    are unused. A pipeline that holds one cannot be serialized.

    Args:
        function: Takes one array for each input, and returns an array or a tuple of them. If it
            raises, that sample fails.
        num_outputs: How many arrays it returns. With 0 it runs for its effects alone.
        batch_processing: Whether it takes and returns lists of samples, once for each batch.
        output_layouts: One layout for all outputs, or a list with one for each.
    """
    count = 1 if num_outputs is None else num_outputs
    caller = _Caller(function, count, bool(batch_processing), _arrays)
    return _add("python_function", inputs, caller, output_layouts, device=device, name=name)


def dl_tensor_python_function(
    *inputs: Any,
    function: Callable[..., Any],
    num_outputs: int | None = 1,
    batch_processing: bool | None = True,
    output_layouts: str | Sequence[str] | None = None,
    synchronize_stream: bool | None = True,
    device: str | None = None,
    name: str | None = None,
    preserve: bool | None = False,
    bytes_per_sample_hint: Any = None,
    seed: int | None = None,
) -> Any:
    """Runs a Python function on DLPack capsules that share the pipeline's memory.

    It must not change its inputs, and returns capsules or arrays. See `python_function`.

    Args:
        batch_processing: Whether it takes and returns lists of samples, once for each batch.
        synchronize_stream: Whether returned capsules may come from work on CUDA's default stream.
            If not, that work must be complete or on `current_dali_stream()`. Inputs are always
            complete.
    """
    count = 1 if num_outputs is None else num_outputs
    caller = _Caller(function, count, batch_processing is None or batch_processing, _capsules)
    options = {"device": device, "name": name, "synchronize_stream": synchronize_stream}
    return _add("dl_tensor_python_function", inputs, caller, output_layouts, **options)
