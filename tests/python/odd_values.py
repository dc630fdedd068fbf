"""Arguments and batches that are unusual or wrong, made from good ones."""

import dataclasses
import math
import re

import numpy as np

from feedline._enums import NUMPY_TYPES

INTEGERS = [0, 1, 2, 3, 4, 5, 8, 17, 64, 255, 256, 1001, -1, -2, -3, -100]
HUGE_INTEGERS = [2**30, 2**31 - 2, 2**31 - 1, 1 - 2**31, -(2**31)]
HUGER_INTEGERS = [2**31, 2**32, 2**32 + 1, 2**40, 2**62, 2**63 - 1, 1 - 2**63, -(2**63)]
FLOATS = [0.0, -0.0, 0.1, 0.5, 0.999999, 1.0, 1.5, 2.0, 3.0, 7.5, 45.0, 90.0, -0.5, -1.0, -9.0]
EXTREME_FLOATS = [1e-45, 1e-30, 1e-10, 2.0**31 - 128, 2.0**31, 2.0**32, 1e12, 2.0**63, 3e38, 1e300]
NOT_FINITE = [math.nan, math.inf, -math.inf]
CODES = {"DALIDataType": [*range(12), 32], "DALIImageType": range(5), "DALIInterpType": range(6)}
LAYOUTS = ["", "W", "F", "HW", "WH", "ft", "tf", "HWC", "CHW", "DHW", "FHW", "HHC", "WCH", "FHWC"]
LAYOUTS += ["FCHW", "CFHW", "DHWC", "CDHW", "HWFC", "FDHWC", "FCDHW", "ABCDEF", "ABCDEFGHIJK"]
# What may happen to a batch, and how often. A "vast" sample has a huge extent, but no elements.
CHANGES = {"type": 3, "values": 3, "extent": 3, "stranger": 2, "route": 3}
CHANGES |= dict.fromkeys(["layout", "rank", "axis", "vast"], 1)
# A "lost" sample has a shape, but fails before its data is there.
ROUTES = ["scattered", "strided", "bfloat16", "decoded", "one lost", "all lost"]


@dataclasses.dataclass(frozen=True)
class Data:
    """A batch, and the way in which it reaches an operator."""

    arrays: list
    layout: str = ""
    on_gpu: bool = False
    route: str = "fed"  # Or one of `ROUTES`.
    #: Another batch, whose second sample a merge puts in, whatever its type and axes.
    stranger: "Data | None" = None

    def __repr__(self):
        shapes = " ".join(str(list(array.shape)) for array in self.arrays)
        start = [array.ravel()[:8].tolist() for array in self.arrays[:3]]
        text = f"<{self.route} {self.arrays[0].dtype} {self.layout!r} {shapes} starting {start}>"
        return f"{text} merged with {self.stranger}" if self.stranger else text


def odd_number(rng, kind):
    if kind in CODES:
        return rng.choice(CODES[kind] if rng.random() < 0.9 else [-1, 6, 13, *HUGE_INTEGERS])
    if kind == "bool":
        return rng.random() < 0.6
    if kind == "int":
        return rng.choice(rng.choices([INTEGERS, HUGE_INTEGERS, HUGER_INTEGERS], [6, 3, 2])[0])
    extreme = [sign * value for value in EXTREME_FLOATS for sign in (1, 1, -1)]
    return rng.choice(rng.choices([FLOATS, extreme, NOT_FINITE], [5, 4, 1])[0])


def odd_text(rng, info, old):
    """Never with a slash, a colon or two dots: as a path, it is inside the working folder."""
    if isinstance(old, bytes):
        return old[: rng.randrange(len(old) + 1)]
    if isinstance(old, str) and old and not re.search(r"[/:.]", old) and rng.random() < 0.3:
        at = rng.randrange(len(old))
        return old[:at] + rng.choice(["", old[at] * 2, rng.choice(old)]) + old[at + 1 :]
    if quoted := re.findall(r'"([\w ]+)"', info.doc):
        return rng.choice([*quoted, *quoted, "", "nonsense"])
    return rng.choice([*LAYOUTS, "C", "H", ".", "{}%s", "é"])


def odd_constant(rng, info, old):
    """A value for an argument of this declared type."""
    kind = rng.choice(info.type.split(" | "))
    item_kind = kind.removeprefix("list[").removesuffix("]")

    def item(old=None):
        return odd_text(rng, info, old) if item_kind == "str" else odd_number(rng, item_kind)

    if item_kind == kind:
        return item(old)
    items = list(old) if isinstance(old, list) else [] if old is None else [old]
    if any(isinstance(x, str) != (item_kind == "str") for x in items):
        items = []
    if items and rng.random() < 0.6:
        items[at] = item(items[at := rng.randrange(len(items))])
    elif items and rng.random() < 0.4:
        items = rng.choice([items[:-1], items + items[:1], items[::-1], items * 2])
    else:
        count = rng.choice([0, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 6, 12, 70])
        tame = [0, 1, 2, 3] if item_kind != "str" else [""]
        items = [item() if rng.random() < 0.5 else rng.choice(tame) for _ in range(count)]
        items = rng.choice([items, items[:1] * count, sorted(items)])
    return [float(x) for x in items] if any(isinstance(x, float) for x in items) else items


def converted(array, dtype):
    with np.errstate(all="ignore"):
        return np.asarray(array).astype(dtype)


def as_data(rng, value, size, frame_counts=None):
    """A constant as an argument for each sample, or for each frame."""
    array = np.asarray(value)
    if array.dtype.kind == "f" and rng.random() < 0.7:
        array = converted(array, np.float32)
    if frame_counts:
        layout = "F" + "*" * array.ndim
        return Data([reshaped(array, (count, *array.shape)) for count in frame_counts], layout)
    return Data([array] * size)


def with_extremes(rng, array):
    if array.dtype.kind == "f":
        values = [odd_number(rng, "float") for _ in range(3)] + [rng.choice(NOT_FINITE)]
    elif array.dtype.kind == "b":
        values = [False, True]
    else:
        limits = np.iinfo(array.dtype)
        values = [limits.min, limits.max, odd_number(rng, "int"), odd_number(rng, "int")]
        values = [min(max(value, limits.min), limits.max) for value in values]
    flat = array.flatten()
    for _ in range(rng.choice([1, 2, 6]) if flat.size else 0):
        at = slice(None) if rng.random() < 0.1 else rng.randrange(flat.size)
        with np.errstate(all="ignore"):
            flat[at] = rng.choice(values)
    return flat.reshape(array.shape)


def reshaped(array, shape):
    """Filled with the array's elements, or with ones if it has none."""
    elements = array if array.size else np.ones(1, array.dtype)
    return np.resize(elements, shape)


def odd_data(rng, data):
    """The batch with one change."""
    arrays, layout, rank = data.arrays, data.layout, data.arrays[0].ndim
    chosen = rng.choice([range(len(arrays)), [rng.randrange(len(arrays))]])
    axis = rng.randrange(rank) if rank else 0

    def some(change):
        return [change(a) if i in chosen else a for i, a in enumerate(arrays)]

    def layout_of(rank):
        return rng.choice(["", *(name for name in LAYOUTS if len(name) == rank)])

    (change,) = rng.choices(list(CHANGES), CHANGES.values())
    if change == "stranger":
        plain = dataclasses.replace(data, stranger=None)
        return dataclasses.replace(data, stranger=odd_data(rng, plain))
    if change == "vast" and rank > 1:
        vast, empty = rng.sample(range(rank), 2)
        extents = {vast: rng.choice([2**27, 2**31 - 1, 2**31, 2**32 + 1]), empty: 0}
        arrays = some(
            lambda a: np.zeros([extents.get(i, min(n, 4)) for i, n in enumerate(a.shape)], a.dtype)
        )
    elif change == "type":
        dtype = rng.choice(NUMPY_TYPES)
        arrays = [converted(array, dtype) for array in arrays]
    elif change == "values":
        arrays = some(lambda array: with_extremes(rng, array))
    elif change == "extent" and rank:
        extent = rng.choice([0, 0, 1, 1, 2, 3, 4, 5, 17, 65, 300])
        if max(math.prod(n or 1 for n in array.shape) for array in arrays) < 30_000:
            arrays = some(lambda a: reshaped(a, (*a.shape[:axis], extent, *a.shape[axis + 1 :])))
    elif change == "layout":
        layout = layout_of(rank)
    elif change == "axis" and all(a.ndim and a.shape[axis] for a in arrays) and rng.random() < 0.5:
        arrays = [reshaped(a, a.shape[:axis] + a.shape[axis + 1 :]) for a in arrays]
        layout = layout[:axis] + layout[axis + 1 :]
    elif change == "axis" and rank < 6:
        arrays = [np.stack([array] * 2, axis) for array in arrays]
        layout = layout[:axis] + rng.choice("FDC") + layout[axis:] if len(layout) == rank else ""
    elif change == "route":
        route = rng.choice(ROUTES)
        return dataclasses.replace(data, route=route)
    else:
        shape = [rng.choice([0, 1, 1, 1, 2, 2, 3, 3, 4, 6]) for _ in range(rng.randrange(7))]
        arrays, layout = [reshaped(array, shape) for array in arrays], layout_of(len(shape))
    return dataclasses.replace(data, arrays=arrays, layout=layout)
