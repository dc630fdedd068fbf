"""AutoAugment, RandAugment, TrivialAugmentWide and AugMix.

Magnitudes and policies are read from the transform itself. Each becomes a table of equally likely
moves, of which a sample draws one.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from .. import fn
from .._branches import branch, merge
from .._constants import as_node
from .._enums import DALIDataType
from ..auto_aug.core._draws import draw_below, look_up
from ..math import floor
from ._image import CannotCompile, Image, coin, compiles, fill_of, filter_of, is_v2

_BY_FACTOR = {
    "Brightness": "brightness",
    "Color": "saturation",
    "Contrast": "contrast",
    "Sharpness": "sharpness",
}
_PLAIN = {"AutoContrast": "autocontrast", "Equalize": "equalize", "Invert": "invert"}
_AFFINE = ("ShearX", "ShearY", "TranslateX", "TranslateY")
#: The bins of AutoAugment's policies and of AugMix's severity.
_FIXED_BINS = 10


class Move(NamedTuple):
    name: str
    magnitude: float = 0.0
    #: Whether the magnitude is a share of the image's side, which is not known beforehand.
    is_share: bool = False


class Space:
    """A transform's operations and magnitudes."""

    def __init__(self, step: Any, image: Image, bins: int) -> None:
        self._step, self._bins = step, bins
        self._table = self._read(image.size or (1, 1))
        self._wider = self._table if image.size else self._read((2, 2))
        self.names = list(self._table)

    def _read(self, size: tuple[int, int]) -> dict[str, tuple[list[float], bool]]:
        step = self._step
        if is_v2(step):
            is_whole = getattr(step, "all_ops", True)
            space = step._AUGMENTATION_SPACE if is_whole else step._PARTIAL_AUGMENTATION_SPACE
            table = {key: (make(self._bins, *size), sign) for key, (make, sign) in space.items()}
        elif type(step).__name__ == "TrivialAugmentWide":
            table = step._augmentation_space(self._bins)
        else:
            table = step._augmentation_space(self._bins, size)
        return {
            name: (values.tolist() if values is not None and values.ndim else [], is_signed)
            for name, (values, is_signed) in table.items()
        }

    def moves(self, name: str, place: int | None) -> list[Move]:
        """With each of the two signs."""
        values, is_signed = self._table[name]
        value = values[place] if values and place is not None else 0.0
        if name == "Solarize" and is_v2(self._step):
            value *= 255
        is_share = values != self._wider[name][0]
        return [Move(name, value, is_share), Move(name, -value if is_signed else value, is_share)]

    def all_moves(self, places: Sequence[int]) -> list[Move]:
        return [move for name in self.names for i in places for move in self.moves(name, i)]


def _matrices(moves: Sequence[Move], row: Any, image: Image) -> Any:
    fixed = np.tile(np.eye(2, 3), (len(moves), 1, 1))
    shares = np.zeros_like(fixed)
    for number, (name, magnitude, is_share) in enumerate(moves):
        axis = int(name.endswith("Y"))
        if name.startswith("Shear"):
            fixed[number, axis, 1 - axis] = math.tan(
                math.radians(math.degrees(math.atan(magnitude)))
            )
        elif is_share:
            shares[number, axis, 2] = -magnitude
        elif name.startswith("Translate"):
            fixed[number, axis, 2] = -int(magnitude)
    if not shares.any():
        return _row(fixed, row)
    # The margin keeps a whole number of pixels whole, though its share was rounded.
    pixels = floor(_row(abs(shares) * (1 + 1e-7), row) * image.sides()[::-1, None])
    return _row(fixed, row) + pixels * _row(np.sign(shares), row)


def _row(table: Any, row: Any) -> Any:
    return look_up(np.asarray(table, np.float64), row, DALIDataType.FLOAT64)


def _operate(kind: str, moves: Sequence[Move], row: Any, step: Any, image: Image) -> Any:
    node, magnitudes = image.levels(), np.array([move.magnitude for move in moves])
    if kind in _PLAIN:
        return getattr(fn.enhance, _PLAIN[kind])(node)
    if kind in _BY_FACTOR:
        return getattr(fn.enhance, _BY_FACTOR[kind])(node, factor=_row(1 + magnitudes, row))
    if kind == "Posterize":
        return fn.enhance.posterize(node, bits=look_up(magnitudes.astype(np.int32), row))
    if kind == "Solarize":
        return fn.enhance.solarize(node, threshold=_row(magnitudes, row))
    sampling: dict[str, Any] = {
        "fill_value": fill_of(step, image),
        "interp_type": filter_of(step, warps=True),
    }
    if kind == "Rotate":
        return fn.pillow.rotate(node, angle=_row(magnitudes, row), **sampling)
    if kind == "affine":
        return fn.pillow.affine(node, matrix=_matrices(moves, row, image), **sampling)
    raise CannotCompile(f"has the unknown operation {kind}")


def _apply(moves: Sequence[Move], row: Any, step: Any, image: Image) -> Image:
    """Makes, for each sample, the move of its `row`."""
    kind_of = ["affine" if move.name in _AFFINE else move.name for move in moves]
    kinds = list(dict.fromkeys(kind_of))
    choice = look_up([kinds.index(kind) for kind in kind_of], row)
    results = []
    for number, kind in enumerate(kinds):
        if kind != "Identity":
            with branch(choice, case=number):
                results.append(_operate(kind, moves, row, step, image))
    return image.but(node=merge(*results, image.node))


@compiles("RandAugment")
def _rand_augment(step: Any, image: Image) -> Image:
    moves = Space(step, image, step.num_magnitude_bins).all_moves([step.magnitude])
    for _ in range(step.num_ops):
        image = _apply(moves, draw_below(len(moves), None), step, image)
    return image


@compiles("TrivialAugmentWide")
def _trivial_augment(step: Any, image: Image) -> Image:
    moves = Space(step, image, step.num_magnitude_bins).all_moves(range(step.num_magnitude_bins))
    return _apply(moves, draw_below(len(moves), None), step, image)


@compiles("AutoAugment")
def _auto_augment(step: Any, image: Image) -> Image:
    space = Space(step, image, _FIXED_BINS)
    policies = step._policies if is_v2(step) else step.policies
    chosen = draw_below(len(policies), None)
    for place in range(max(map(len, policies))):
        moves, chances = [Move("Identity")], []
        for policy in policies:
            name, chance, level = policy[place] if place < len(policy) else ("Invert", 0, None)
            moves += space.moves(name, level)
            chances.append(float(chance))
        row = (1 + 2 * chosen + coin(0.5)) * coin(look_up(chances, chosen))
        image = _apply(moves, row, step, image)
    return image


@compiles("AugMix")
def _aug_mix(step: Any, image: Image) -> Image:
    moves = [Move("Identity"), *Space(step, image, _FIXED_BINS).all_moves(range(step.severity))]
    width, alpha = step.mixture_width, step.alpha
    left = fn.random.beta(alpha=alpha, beta=alpha)
    mixed = image.levels() * (1 - left)
    for number in range(width):
        is_fixed = step.chain_depth > 0
        depth = as_node(step.chain_depth) if is_fixed else draw_below(3, None) + 1
        chain = image
        for place in range(step.chain_depth if is_fixed else 3):
            row = (draw_below(len(moves) - 1, None) + 1) * (depth > place)
            chain = _apply(moves, row, step, chain)
        # Beta draws, each of what the others left, are together a Dirichlet draw.
        later = width - 1 - number
        weight = left * fn.random.beta(alpha=alpha, beta=alpha * later) if later else left
        mixed, left = mixed + chain.node * weight, left - weight
    return image.but(node=fn.cast(floor(mixed), dtype=DALIDataType.UINT8))
