"""Declaring augmentations."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, overload

from ..._node import DataNode
from ...errors import ArgumentError
from ._augmentation import Augmentation, MagnitudeRange

__all__ = ["augmentation"]


@overload
def augmentation(function: Callable[..., DataNode], **options: Any) -> Augmentation: ...
@overload
def augmentation(**options: Any) -> Callable[[Callable[..., DataNode]], Augmentation]: ...
def augmentation(  # type: ignore[misc]
    function: Callable[..., DataNode] | None = None,
    *,
    mag_range: MagnitudeRange | None = None,
    randomly_negate: bool | None = None,
    mag_to_param: Callable[[float], Any] | None = None,
    param_device: str | None = None,
    name: str | None = None,
    augmentation_cls: type[Augmentation] | None = None,
) -> Any:
    """Makes `function(data, parameter, **extras)` an augmentation that policies can apply.

    Args:
        mag_range: A tuple (low, high) over which the bins are spread evenly, or an array with each
            bin's magnitude. Without it, the parameter is None.
        randomly_negate: Whether half of the samples get a negative magnitude.
        mag_to_param: From a magnitude to the parameter, a number or an array of one shape. It is
            called as the graph is written. By default the parameter is the magnitude.
        param_device: Where the parameter is put: "cpu", "gpu", or "auto" for where the data is.
        name: By default, the function's.
        augmentation_cls: A subclass of `Augmentation` to make instead.
    """

    def decorate(op: Callable[..., DataNode]) -> Augmentation:
        if isinstance(op, Augmentation):
            raise ArgumentError(
                f"expected a function, got the augmentation `{op.name}`; its `augmentation` method "
                "makes a changed copy"
            )
        if not callable(op):
            raise ArgumentError(f"expected a function, and options by keyword, got {op!r}")
        made = augmentation_cls or Augmentation
        return made(op, mag_range, randomly_negate, mag_to_param, param_device, name)

    return decorate if function is None else decorate(function)
