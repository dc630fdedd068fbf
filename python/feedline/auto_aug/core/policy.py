"""The tables that AutoAugment follows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from ...errors import ArgumentError
from ._augmentation import Augmentation
from ._draws import check_whole

__all__ = ["Policy"]

_Step = tuple[Augmentation, float, int | None]


class Policy:
    """Sub-policies, of which each sample gets one.

    A sub-policy is a sequence of steps: (augmentation, probability, magnitude bin). The bin is None
    for an augmentation that has no magnitudes.
    """

    def __init__(
        self, name: str, num_magnitude_bins: int, sub_policies: Sequence[Sequence[_Step]]
    ) -> None:
        self.name = name
        self.num_magnitude_bins = check_whole("num_magnitude_bins", num_magnitude_bins, 1)
        steps = [self._checked(step) for sub_policy in sub_policies for step in sub_policy]
        unique = {step[0]: step[0] for step in steps}
        if max(Counter(each.name for each in unique).values(), default=0) > 1:
            unique = {a: a.augmentation(name=f"{i}__{a.name}") for i, a in enumerate(unique)}
        self.sub_policies = tuple(
            tuple((unique[each], chance, size) for each, chance, size in sub_policy)
            for sub_policy in sub_policies
        )

    @property
    def augmentations(self) -> dict[str, Augmentation]:
        """By name. If different ones share a name, all have a number in front."""
        used = {step[0].name: step[0] for sub_policy in self.sub_policies for step in sub_policy}
        return dict(sorted(used.items()))

    def _checked(self, step: _Step) -> _Step:
        if not (
            isinstance(step, Sequence) and len(step) == 3 and isinstance(step[0], Augmentation)
        ):
            raise ArgumentError(
                f"expected (augmentation, probability, bin) in `{self.name}`, got {step!r}"
            )
        augmentation, probability, magnitude_bin = step
        if not 0 <= probability <= 1:
            raise ArgumentError(
                f"expected a probability from 0 to 1 for `{augmentation.name}`, got {probability}"
            )
        if augmentation.mag_range is not None or magnitude_bin is not None:
            check_whole(f"{augmentation.name}'s bin", magnitude_bin, 0, self.num_magnitude_bins)
        return step

    def __repr__(self) -> str:
        lines = "".join(
            f"\n    {[(each.name, *rest) for each, *rest in sub_policy]},"
            for sub_policy in self.sub_policies
        )
        return f"Policy({self.name!r}, {self.num_magnitude_bins}, [{lines}\n])"
