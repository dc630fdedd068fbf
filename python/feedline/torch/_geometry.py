"""torchvision's transforms that move pixels."""

from __future__ import annotations

from typing import Any

import numpy as np

from .. import fn, math
from .._constants import as_node
from .._enums import DALIDataType
from ._image import CannotCompile, Image, between, coin, compiles, fill_of, filter_of, is_v2


def _resampling(step: Any, image: Image) -> tuple[Image, dict[str, Any]]:
    image.check_exact()
    options = {
        "interp_type": filter_of(step),
        "antialias": image.kind == "pil" or bool(step.antialias),
    }
    return image.with_values(), options


@compiles("Resize")
def _resize(step: Any, image: Image) -> Image:
    return resize(step, image, step.size)


def resize(step: Any, image: Image, size: Any) -> Image:
    image, options = _resampling(step, image)
    wanted = [] if size is None else np.ravel(size).tolist()
    if len(wanted) == 2:
        return image.resized(fn.resize(image.node, size=wanted, **options), wanted)

    # Each division rounds down, as torchvision's do.
    sides = image.sides()
    smaller, larger = (min, max) if image.size else (math.min, math.max)
    if wanted:
        sides = sides * wanted[0] // smaller(sides[0], sides[1])
    if (most := getattr(step, "max_size", None)) is not None:
        if wanted and most <= wanted[0]:
            raise CannotCompile("has a `max_size` that is no larger than its `size`")
        longer = larger(sides[0], sides[1])
        sides = sides * (smaller(longer, most) if wanted else most) // longer
    if image.size:
        return image.resized(fn.resize(image.node, size=sides.tolist(), **options), sides)
    least = (wanted[0],) * 2 if most is None else (1, 1)
    return image.but(node=fn.resize(image.node, size=math.max(sides, 1), **options), least=least)


@compiles("RandomResizedCrop")
def _random_resized_crop(step: Any, image: Image) -> Image:
    image, options = _resampling(step, image)
    options |= {"random_area": sorted(step.scale), "random_aspect_ratio": sorted(step.ratio)}
    return image.resized(fn.random_resized_crop(image.node, size=step.size, **options), step.size)


def _crop(image: Image, size: list[int], distance: Any, room: Any, **options: Any) -> Image:
    """The window lies `distance` from the corner, of the `room` that it has to move."""
    share = distance / math.max(room, 1)
    node = fn.crop(image.node, crop=size, crop_pos_y=share[0], crop_pos_x=share[1], **options)
    return image.resized(node, size)


def _pair(size: Any) -> list[int]:
    return [int(side) for side in np.broadcast_to(size, 2)]


def center_crop(size: Any, image: Image) -> Image:
    size = _pair(size)
    options: dict[str, Any] = {}
    # Half a pixel goes to the even side in a crop, and to the far side in padding.
    if image.least[0] < size[0] or image.least[1] < size[1]:
        image = image.with_values() if any(image.mean) else image
        options = {"out_of_bounds_policy": "pad", "fill_values": 0}
    spare = as_node(image.sides() - np.array(size))
    room = abs(spare) if options else spare
    return _crop(image, size, (room + ((room // 2) & (spare > 0))) // 2, room, **options)


@compiles("CenterCrop")
def _center_crop(step: Any, image: Image) -> Image:
    return center_crop(step.size, image)


def _padded(step: Any, image: Image, before: Any, after: Any) -> Image:
    """By (rows, columns) on each side."""
    if step.padding_mode != "constant":
        raise CannotCompile(f"is not compiled with {step.padding_mode} padding")
    image = image.with_values()
    sides = image.sides()
    options: dict[str, Any] = {"out_of_bounds_policy": "pad", "fill_values": fill_of(step, image)}
    node = fn.slice(image.node, start=-before, end=sides + after, axis_names="HW", **options)
    if image.size:
        return image.resized(node, sides + before + after)
    return image.but(node=node, least=(1, 1))


@compiles("Pad")
def _pad(step: Any, image: Image) -> Image:
    left, top, right, bottom = np.resize(step.padding, 4)
    return _padded(step, image, np.array([top, left]), np.array([bottom, right]))


@compiles("RandomCrop")
def _random_crop(step: Any, image: Image) -> Image:
    size = _pair(step.size)
    if step.padding:
        left, top, right, bottom = np.resize(step.padding, 4)
        if is_v2(step):  # It keeps them in another order.
            top, right = right, top
        image = _padded(step, image, np.array([top, left]), np.array([bottom, right]))
    if step.pad_if_needed and (image.least[0] < size[0] or image.least[1] < size[1]):
        lacking = (np.maximum if image.size else math.max)(np.array(size) - image.sides(), 0)
        image = _padded(step, image, lacking, lacking)
    room = as_node(image.sides() - np.array(size))
    unit = fn.random.uniform(range=[0, 1], shape=[2], dtype=DALIDataType.FLOAT64)
    return _crop(image, size, math.floor(unit * math.max(room + 1, 1)), room)


@compiles("RandomHorizontalFlip")
def _horizontal_flip(step: Any, image: Image) -> Image:
    return image.but(node=fn.flip(image.node, horizontal=coin(step.p)))


@compiles("RandomVerticalFlip")
def _vertical_flip(step: Any, image: Image) -> Image:
    return image.but(node=fn.flip(image.node, horizontal=0, vertical=coin(step.p)))


@compiles("RandomRotation")
def _rotation(step: Any, image: Image) -> Image:
    if step.center is not None and image.kind != "pil":
        raise CannotCompile("is compiled with a `center` only before the conversion to a tensor")
    node = fn.pillow.rotate(
        image.levels(),
        angle=between(*sorted(step.degrees)),
        expand=bool(step.expand),
        center=step.center,
        fill_value=fill_of(step, image),
        interp_type=filter_of(step, warps=True),
    )
    return image.but(node=node, size=None, least=(1, 1)) if step.expand else image.but(node=node)
