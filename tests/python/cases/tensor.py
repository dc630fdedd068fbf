"""Operators that rearrange, join and fill arrays."""

from cases import on_anything, on_images
from feedline import fn

CASES = {
    "_subscript": [
        lambda clip, flag: clip[-1, flag:, ::-2, flag],
        lambda hollow, flag: hollow[flag:, ..., ::-1],
    ],
    "cat": [*on_anything(lambda x: fn.cat(x, x)), *on_anything(lambda x: fn.cat(x, x, axis=-1))],
    "erase": [
        *on_images(
            lambda x, flag, unit, size: fn.erase(
                x, anchor=size, shape=size, axis_names="HW", fill_value=[1, 2, 3]
            )
        ),
        lambda hollow, size, unit: fn.erase(hollow, anchor=[1, 2], shape=size, fill_value=unit),
    ],
    "per_frame": on_anything(lambda x: fn.per_frame(x, replace=True)),
    "stack": [
        *on_anything(lambda x: fn.stack(x, x, x, axis=-1)),
        lambda unit: fn.stack(unit, unit),
    ],
    "transpose": [*on_anything(fn.transpose), lambda image: fn.transpose(image, perm=[2, 0, 1])],
}
