"""Places the boxes of a graph in layers, from top to bottom, so that few edges cross."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import fmean

_GAP, _LANE_GAP, _LAYER_GAP = 24, 12, 40
_SWEEPS = 6


@dataclass(eq=False)
class Place:
    """The room for a box; or, with no size, for edges that pass through a layer."""

    width: float = 0
    height: float = 0
    above: list[Place] = field(default_factory=list)
    below: list[Place] = field(default_factory=list)
    layer: int = 0
    #: The centre.
    x: float = 0
    #: The extent of its layer.
    top: float = 0
    bottom: float = 0


def _assign_layers(boxes: Sequence[Place], edges: Sequence[tuple[Place, Place]]) -> None:
    """Each box goes just above its first user, so a random draw is beside what it decides."""
    for source, target in edges:
        target.layer = max(target.layer, source.layer + 1)
    users: dict[Place, list[Place]] = {}
    for source, target in edges:
        users.setdefault(source, []).append(target)
    for box in reversed(boxes):
        box.layer = min((user.layer for user in users.get(box, ())), default=box.layer + 1) - 1


def _spread(layer: list[Place], wanted: dict[Place, float]) -> None:
    """Puts places in order, as near to where they are wanted as their widths allow."""
    layer.sort(key=wanted.__getitem__)
    offsets = [0.0]
    for left, right in itertools.pairwise(layer):
        gap = _GAP if left.width and right.width else _LANE_GAP
        offsets.append(offsets[-1] + (left.width + right.width) / 2 + gap)
    # Neighbours that would overlap move as one, to the mean of their wishes.
    groups: list[list[float]] = []
    for place, offset in zip(layer, offsets, strict=True):
        groups.append([wanted[place] - offset])
        while len(groups) > 1 and fmean(groups[-2]) > fmean(groups[-1]):
            groups[-2:] = [groups[-2] + groups[-1]]
    shifts = itertools.chain.from_iterable([fmean(group)] * len(group) for group in groups)
    for place, offset, shift in zip(layer, offsets, shifts, strict=True):
        place.x = offset + shift


def lay_out(
    boxes: Sequence[Place], edges: Sequence[tuple[Place, Place]]
) -> tuple[list[list[Place]], float, float]:
    """Returns the places that each edge goes through, and the whole width and height.

    Boxes come after their sources, and edges are in the order of their targets.
    """
    _assign_layers(boxes, edges)
    lanes: dict[tuple[Place, int], Place] = {}
    routes = []
    for source, target in edges:
        between = range(source.layer + 1, target.layer)
        route = [source, *(lanes.setdefault((source, n), Place(layer=n)) for n in between), target]
        for upper, lower in itertools.pairwise(route):
            if lower not in upper.below:
                upper.below.append(lower)
                lower.above.append(upper)
        routes.append(route)

    places = [*boxes, *lanes.values()]
    layers: list[list[Place]] = [[] for _ in range(1 + max(box.layer for box in boxes))]
    for place in places:
        layers[place.layer].append(place)
    for sweep in range(_SWEEPS + 1):
        is_upward = sweep % 2 == 0
        for layer in reversed(layers) if is_upward else layers:
            near = {
                place: (place.below if is_upward else place.above) or [place] for place in layer
            }
            _spread(layer, {place: fmean(other.x for other in near[place]) for place in layer})

    left, y = min(place.x - place.width / 2 for place in places), 0.0
    for layer in layers:
        height = max(place.height for place in layer)
        for place in layer:
            place.x, place.top, place.bottom = place.x - left, y, y + height
        y += height + _LAYER_GAP
    return routes, max(place.x + place.width / 2 for place in places), y - _LAYER_GAP
