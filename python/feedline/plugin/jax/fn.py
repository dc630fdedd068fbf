"""Functions of JAX's arrays, as operators."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from typing import Any

import jax
import jax.dlpack

from ..._python_function import python_function
from ...errors import ArgumentError

__all__ = ["jax_function"]


def jax_function(
    function: Callable[..., Any] | None = None,
    num_outputs: int = 1,
    output_layouts: str | Sequence[str] | None = None,
    sharding: Any = None,
    device: str | None = None,
    preserve: bool = True,
) -> Any:
    """Turns a function of whole batches, as JAX's arrays, into one of nodes.

    The samples of an input need one shape. Without `output_layouts`, the outputs have none.
    """
    if sharding is not None:
        raise ArgumentError("expected no `sharding`: the function sees one pipeline's batch")
    if function is None:
        return lambda given: jax_function(given, num_outputs, output_layouts, device=device)

    def call(*inputs: list[Any]) -> Any:
        batches = [jax.numpy.stack([*map(jax.dlpack.from_dlpack, samples)]) for samples in inputs]
        return jax.block_until_ready(function(*batches))

    @functools.wraps(function)
    def operator(*inputs: Any) -> Any:
        return python_function(
            *inputs,
            function=call,
            num_outputs=num_outputs,
            batch_processing=True,
            output_layouts=output_layouts,
            device=device,
        )

    return operator
