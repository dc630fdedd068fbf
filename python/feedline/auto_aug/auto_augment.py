"""AutoAugment (Cubuk et al., 2018): each image gets one of a policy's short sequences of steps."""

from __future__ import annotations

from typing import Any

from .. import fn
from .._node import DataNode
from ..errors import ArgumentError
from . import _policies
from . import augmentations as a
from ._annotations import Fill, Interp, Limit, Shape
from ._suites import geometry, translations, unsigned_enhancements
from .core import Policy, select, signed_bin
from .core._args import forbid_unused
from .core._draws import check_whole, draw_below, look_up, seeds_from

__all__ = [
    "apply_auto_augment",
    "auto_augment",
    "auto_augment_image_net",
    "get_image_net_policy",
    "get_reduced_cifar10_policy",
    "get_reduced_image_net_policy",
    "get_svhn_policy",
]


def auto_augment(
    data: DataNode,
    policy_name: str = "image_net",
    shape: Shape | None = None,
    fill_value: Fill = 128,
    interp_type: Interp = None,
    max_translate_abs: Limit = None,
    max_translate_rel: Limit = None,
    seed: int | None = None,
) -> DataNode:
    """Applies "image_net", "reduced_image_net", "svhn" or "reduced_cifar10" to uint8 images.

    Other arguments are as in `rand_augment`. Translations reach 250 pixels, or all of `shape`.
    """
    getters = {
        "image_net": get_image_net_policy,
        "svhn": get_svhn_policy,
        "reduced_cifar10": get_reduced_cifar10_policy,
    }
    if policy_name == "reduced_image_net":
        if any(x is not None for x in (shape, max_translate_abs, max_translate_rel)):
            raise ArgumentError(
                'expected no `shape` or `max_translate_*`: "reduced_image_net" never translates'
            )
        policy = get_reduced_image_net_policy()
    elif policy_name in getters:
        policy = getters[policy_name](shape is not None, max_translate_abs, max_translate_rel)
    else:
        names = [*getters, "reduced_image_net"]
        raise ArgumentError(f"expected `policy_name` to be one of {names}, got {policy_name!r}")
    kwargs = geometry(list(policy.augmentations.values()), shape, fill_value, interp_type)
    return apply_auto_augment(policy, data, seed, **kwargs)


def auto_augment_image_net(
    data: DataNode,
    shape: Shape | None = None,
    fill_value: Fill = 128,
    interp_type: Interp = None,
    max_translate_abs: Limit = None,
    max_translate_rel: Limit = None,
    seed: int | None = None,
) -> DataNode:
    """`auto_augment` with the policy "image_net"."""
    limits = max_translate_abs, max_translate_rel
    return auto_augment(data, "image_net", shape, fill_value, interp_type, *limits, seed)


def apply_auto_augment(
    policy: Policy, data: DataNode, seed: int | None = None, **kwargs: Any
) -> DataNode:
    """AutoAugment with any policy. Each augmentation gets those of `kwargs` that it takes."""
    sub_policies = policy.sub_policies
    check_whole("len(policy.sub_policies)", len(sub_policies), 1)
    forbid_unused(policy.augmentations.values(), kwargs)
    seeds = seeds_from(seed)
    row = draw_below(len(sub_policies), next(seeds))
    for stage in range(max(map(len, sub_policies))):
        steps = [s[stage] if stage < len(s) else (a.identity, 0, None) for s in sub_policies]
        # Number 0 is for the samples that skip their step.
        choices = list(dict.fromkeys([a.identity, *(step[0] for step in steps)]))
        chance = look_up([float(step[1]) for step in steps], row)
        is_taken = fn.random.coin_flip(probability=chance, seed=next(seeds))
        choice = look_up([choices.index(step[0]) for step in steps], row) * is_taken
        size = signed_bin(look_up([step[2] or 0 for step in steps], row), seed=next(seeds))
        bins = {"magnitude_bin": size, "num_magnitude_bins": policy.num_magnitude_bins}
        data = select(choices, choice, data, **bins, **kwargs)
    return data


def _policy(name: str, table: _policies.Table, use_shape: bool, *limits: Limit) -> Policy:
    absolute, relative = limits
    suite = [
        *translations(use_shape, absolute, relative, 250, 1.0),
        *unsigned_enhancements(),
        *(a.shear_x, a.shear_y, a.rotate, a.invert, a.equalize, a.auto_contrast),
        *(a.posterize, a.solarize.augmentation((0, 256)), a.solarize_add),
    ]
    named = {each.name: each for each in suite}
    steps = [[(named[op], chance, size) for op, chance, size in row] for row in table]
    return Policy(name, _policies.BINS, steps)


def get_image_net_policy(
    use_shape: bool = False, max_translate_abs: Limit = None, max_translate_rel: Limit = None
) -> Policy:
    """The policy that EfficientNet was trained with, also known as v0."""
    limits = max_translate_abs, max_translate_rel
    return _policy("ImageNetPolicy", _policies.IMAGE_NET, use_shape, *limits)


def get_reduced_cifar10_policy(
    use_shape: bool = False, max_translate_abs: Limit = None, max_translate_rel: Limit = None
) -> Policy:
    """The paper's policy for CIFAR-10."""
    limits = max_translate_abs, max_translate_rel
    return _policy("ReducedCifar10Policy", _policies.REDUCED_CIFAR10, use_shape, *limits)


def get_svhn_policy(
    use_shape: bool = False, max_translate_abs: Limit = None, max_translate_rel: Limit = None
) -> Policy:
    """The paper's policy for street house numbers."""
    return _policy("SvhnPolicy", _policies.SVHN, use_shape, max_translate_abs, max_translate_rel)


def get_reduced_image_net_policy() -> Policy:
    """The paper's policy for ImageNet."""
    return _policy("ReducedImageNetPolicy", _policies.REDUCED_IMAGE_NET, False, None, None)
