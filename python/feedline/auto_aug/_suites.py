"""What the three recipes share."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..errors import ArgumentError
from . import augmentations as a
from ._annotations import Fill, Interp, Limit, Shape
from .core._augmentation import Augmentation


def translations(
    use_shape: bool, absolute: Limit, relative: Limit, usual_absolute: float, usual_relative: float
) -> list[Augmentation]:
    """Along x and along y: by shares of the image's shape if that is used, or else by pixels."""
    if use_shape and absolute is not None:
        raise ArgumentError("expected `max_translate_rel` with a `shape`, got `max_translate_abs`")
    if not use_shape and relative is not None:
        raise ArgumentError("expected a `shape` with `max_translate_rel`, got none")
    limit = relative if use_shape else absolute
    if limit is None:
        limit = usual_relative if use_shape else usual_absolute
    if np.shape(limit) not in ((), (2,)):
        raise ArgumentError(f"expected one or two limits of translation, got {limit!r}")
    down, across = np.broadcast_to(limit, 2).tolist()
    x, y = (
        (a.translate_x, a.translate_y)
        if use_shape
        else (a.translate_x_no_shape, a.translate_y_no_shape)
    )
    return [x.augmentation((0, across)), y.augmentation((0, down))]


def unsigned_enhancements() -> list[Augmentation]:
    """With factors that run from weakest to strongest, as in the AutoAugment paper."""
    factors = 0.1, 1.9
    return [
        *(each.augmentation(factors, False, None) for each in (a.brightness, a.contrast, a.color)),
        a.sharpness.augmentation(factors, False, a.sharpness_kernel_shifted),
    ]


def without(suite: list[Augmentation], excluded: Sequence[str] | None) -> list[Augmentation]:
    names = [each.name for each in suite]
    if unknown := [name for name in excluded or () if name not in names]:
        raise ArgumentError(f"expected `excluded` to name some of {names}, got {unknown}")
    return [each for each in suite if each.name not in (excluded or ())]


def geometry(
    suite: Sequence[Augmentation], shape: Shape | None, fill_value: Fill, interp_type: Interp
) -> dict[str, Any]:
    """The keyword arguments for those of a standard suite that move pixels."""
    names = {each.name for each in suite}
    moves = bool(names & {"translate_x", "translate_y"})
    warps = moves or bool(names & {"shear_x", "shear_y", "rotate"})
    kwargs: dict[str, Any] = {"fill_value": fill_value, "interp_type": interp_type} if warps else {}
    return kwargs | ({"shape": shape} if moves and shape is not None else {})
