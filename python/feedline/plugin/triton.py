"""For model definitions that were written for Triton's DALI backend."""

from collections.abc import Callable

from .._pipeline import Pipeline
from ..errors import ArgumentError

__all__ = ["autoserialize"]


def autoserialize(dali_pipeline: Callable[..., Pipeline]) -> Callable[..., Pipeline]:
    """Marks a `pipeline_def` as the one that its file offers to a server."""
    if not hasattr(dali_pipeline, "__wrapped__"):
        raise ArgumentError(f"expected a function made by `pipeline_def`, got {dali_pipeline!r}")
    vars(dali_pipeline)["_is_autoserialize"] = True
    return dali_pipeline
