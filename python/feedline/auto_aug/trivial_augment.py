"""TrivialAugment (Müller and Hutter, 2021): one random augmentation, at a random magnitude."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .._node import DataNode
from . import augmentations as a
from ._annotations import Fill, Interp, Limit, Shape
from ._suites import geometry, translations, without
from .core import select, signed_bin
from .core._args import forbid_unused
from .core._augmentation import Augmentation
from .core._draws import check_whole, draw_below, seeds_from

__all__ = ["apply_trivial_augment", "get_trivial_augment_wide_suite", "trivial_augment_wide"]


def trivial_augment_wide(
    data: DataNode,
    num_magnitude_bins: int = 31,
    shape: Shape | None = None,
    fill_value: Fill = 128,
    interp_type: Interp = None,
    max_translate_abs: Limit = None,
    max_translate_rel: Limit = None,
    seed: int | None = None,
    excluded: Sequence[str] | None = None,
) -> DataNode:
    """Applies one augmentation of the wide suite to each uint8 image.

    The arguments are those of `rand_augment`. Translations reach 32 pixels, or all of `shape`.
    """
    suite = get_trivial_augment_wide_suite(shape is not None, max_translate_abs, max_translate_rel)
    suite = without(suite, excluded)
    kwargs = geometry(suite, shape, fill_value, interp_type)
    return apply_trivial_augment(suite, data, num_magnitude_bins, seed, **kwargs)


def apply_trivial_augment(
    augmentations: Sequence[Augmentation],
    data: DataNode,
    num_magnitude_bins: int = 31,
    seed: int | None = None,
    **kwargs: Any,
) -> DataNode:
    """TrivialAugment with any augmentations. Each gets those of `kwargs` that it takes."""
    check_whole("num_magnitude_bins", num_magnitude_bins, 1)
    check_whole("len(augmentations)", len(augmentations), 1)
    forbid_unused(augmentations, kwargs)
    seeds = seeds_from(seed)
    choice = draw_below(len(augmentations), next(seeds))
    size = signed_bin(draw_below(num_magnitude_bins, next(seeds)), seed=next(seeds))
    bins = {"magnitude_bin": size, "num_magnitude_bins": num_magnitude_bins}
    result: DataNode = select(augmentations, choice, data, **bins, **kwargs)
    return result


def get_trivial_augment_wide_suite(
    use_shape: bool = False, max_translate_abs: Limit = None, max_translate_rel: Limit = None
) -> list[Augmentation]:
    """The 14 standard augmentations, with wide ranges."""
    enhancements = a.brightness, a.contrast, a.color, a.sharpness
    return [
        *translations(use_shape, max_translate_abs, max_translate_rel, 32, 1.0),
        a.shear_x.augmentation((0, 0.99)),
        a.shear_y.augmentation((0, 0.99)),
        a.rotate.augmentation((0, 135)),
        *(each.augmentation((0.01, 0.99)) for each in enhancements),
        a.posterize.augmentation((8, 2)),
        a.solarize,
        a.equalize,
        a.auto_contrast,
        a.identity,
    ]
