"""RandAugment (Cubuk et al., 2019): a few random augmentations, all at one magnitude."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .._node import DataNode
from . import augmentations as a
from ._annotations import Fill, Interp, Limit, Shape
from ._suites import geometry, translations, unsigned_enhancements, without
from .core import select, signed_bin
from .core._args import forbid_unused
from .core._augmentation import Augmentation
from .core._draws import check_whole, draw_below, seeds_from

__all__ = [
    "apply_rand_augment",
    "get_rand_augment_non_monotonic_suite",
    "get_rand_augment_suite",
    "rand_augment",
]


def rand_augment(
    data: DataNode,
    n: int,
    m: int,
    num_magnitude_bins: int = 31,
    shape: Shape | None = None,
    fill_value: Fill = 128,
    interp_type: Interp = None,
    max_translate_abs: Limit = None,
    max_translate_rel: Limit = None,
    seed: int | None = None,
    monotonic_mag: bool = True,
    excluded: Sequence[str] | None = None,
) -> DataNode:
    """Applies `n` of the standard augmentations to each uint8 image, in magnitude bin `m`.

    Args:
        shape: Starts with the height and the width. If given, translations are shares of them.
        fill_value: For what warps uncover. None repeats the border.
        interp_type: INTERP_LINEAR by default, or INTERP_NN.
        max_translate_abs: Without `shape`: in pixels, 100 by default.
        max_translate_rel: With `shape`: 100 / 224 by default.
        seed: Two calls with one seed choose alike.
        monotonic_mag: Whether a higher bin is always stronger. False gives the paper's ranges.
        excluded: Names of augmentations to leave out.
    """
    get_suite = get_rand_augment_suite if monotonic_mag else get_rand_augment_non_monotonic_suite
    suite = without(get_suite(shape is not None, max_translate_abs, max_translate_rel), excluded)
    kwargs = geometry(suite, shape, fill_value, interp_type)
    return apply_rand_augment(suite, data, n, m, num_magnitude_bins, seed, **kwargs)


def apply_rand_augment(
    augmentations: Sequence[Augmentation],
    data: DataNode,
    n: int,
    m: int,
    num_magnitude_bins: int = 31,
    seed: int | None = None,
    **kwargs: Any,
) -> DataNode:
    """RandAugment with any augmentations. Each gets those of `kwargs` that it takes."""
    check_whole("m", m, 0, check_whole("num_magnitude_bins", num_magnitude_bins, 1))
    if check_whole("n", n, 0) > 0:
        check_whole("len(augmentations)", len(augmentations), 1)
        forbid_unused(augmentations, kwargs)
    seeds = seeds_from(seed)
    for _ in range(n):
        choice = draw_below(len(augmentations), next(seeds))
        bins = {
            "magnitude_bin": signed_bin(m, seed=next(seeds)),
            "num_magnitude_bins": num_magnitude_bins,
        }
        data = select(augmentations, choice, data, **bins, **kwargs)
    return data


def _suite(use_shape: bool, limits: tuple[Limit, Limit], tones: list[Any]) -> list[Augmentation]:
    moves = translations(use_shape, *limits, 100, 100 / 224)
    return [*moves, a.shear_x, a.shear_y, a.rotate, *tones, a.equalize, a.auto_contrast, a.identity]


def get_rand_augment_suite(
    use_shape: bool = False, max_translate_abs: Limit = None, max_translate_rel: Limit = None
) -> list[Augmentation]:
    """The 14 standard augmentations. Bin 0 is the mildest of each."""
    posterize = a.posterize.augmentation((8, 4))
    tones = [a.brightness, a.contrast, a.color, a.sharpness, posterize, a.solarize]
    return _suite(use_shape, (max_translate_abs, max_translate_rel), tones)


def get_rand_augment_non_monotonic_suite(
    use_shape: bool = False, max_translate_abs: Limit = None, max_translate_rel: Limit = None
) -> list[Augmentation]:
    """The 14 standard augmentations with the paper's ranges, in which bin 0 can be strong."""
    tones = [*unsigned_enhancements(), a.posterize, a.solarize.augmentation((0, 256))]
    return _suite(use_shape, (max_translate_abs, max_translate_rel), tones)
