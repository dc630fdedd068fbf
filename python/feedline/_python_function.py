"""`fn.python_function`."""

from __future__ import annotations

import traceback
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from . import _core
from ._arguments import wrong_argument
from ._operators import call_operator
from .tensors import TensorListCPU

_OP = "python_function"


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


def _describe(error: BaseException) -> str:
    if isinstance(error, _WrongResult):
        return str(error)
    frames = error.__traceback__.tb_next if error.__traceback__ else None
    lines = traceback.format_exception(type(error), error, frames)
    return f"the function raised {lines[-1]}{''.join(lines[:-1])}".rstrip()


class _Caller:
    """Runs on the engine's threads. Gives each sample's results, or the text of its failure."""

    def __init__(self, function: Callable[..., Any], count: int, whole_batches: bool) -> None:
        self._function, self._count, self._whole_batches = function, count, whole_batches

    def __call__(self, batches: list[_core.Batch], size: int) -> list[Sequence[Any] | str]:
        # Copies, since other operators may read the same memory and the function may write to it.
        inputs = [[np.array(sample) for sample in TensorListCPU._of(batch)] for batch in batches]
        if self._whole_batches:
            return self._call_on_batch(inputs, size)
        results: list[Sequence[Any] | str] = []
        for index in range(size):
            try:
                result = self._function(*(samples[index] for samples in inputs))
                # A function may return the same buffer each time.
                results.append([np.array(x) for x in _as_outputs(result, self._count)])
            except BaseException as error:
                results.append(_describe(error))
        return results

    def _call_on_batch(self, inputs: list[list[Any]], size: int) -> list[Sequence[Any] | str]:
        try:
            outputs = _as_outputs(self._function(*inputs), self._count)
            for output in outputs:
                if len(output) != size:
                    raise _WrongResult(
                        f"expected {size} samples in each result, the iteration's batch size, "
                        f"got {len(output)}"
                    )
            return [[output[index] for output in outputs] for index in range(size)]
        except BaseException as error:
            return [_describe(error)] * size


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
    """Runs a Python function on NumPy arrays, on the CPU.

    It is called from the pipeline's threads, for one iteration after another. A pipeline that
    holds one cannot be serialized.

    Args:
        function: Takes one array for each input, and returns an array or a tuple of them. If it
            raises, that sample fails.
        num_outputs: How many arrays it returns. With 0 it runs for its effects alone.
        batch_processing: Whether it takes and returns lists of samples, once for each batch.
        output_layouts: One layout for all outputs, or a list with one for each.
    """
    if not callable(function):
        raise wrong_argument(_OP, f"expected a callable `function`, got {type(function).__name__}")
    count = 1 if num_outputs is None else num_outputs
    if isinstance(output_layouts, str):
        output_layouts = [output_layouts] * count
    options = {
        "function": _Caller(function, count, bool(batch_processing)),
        "num_outputs": count,
        "output_layouts": output_layouts,
        "device": device,
        "name": name,
        "preserve": preserve,
    }
    return call_operator(_core.find_schema(_OP), inputs, options)
