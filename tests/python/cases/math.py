import numpy as np

from cases import on_anything
from feedline import fn, math, types

CHANNELS = np.float32([0.5, 2, -3])

CASES = {
    "_arithmetic": [
        *on_anything(lambda x: -x),
        lambda clip, flag: clip // flag,
        lambda hollow: hollow / CHANNELS,
        lambda unit, flag: unit < flag,
    ],
    "_math": [*on_anything(math.sin), lambda image, unit: image**unit],
    "_fused_arithmetic": [
        *on_anything(lambda x: math.clamp(x * 0.7 + 3, 10, 99)),
        lambda image, unit: (image - CHANNELS) * (unit * 2 + 1),
    ],
    "cast_like": [lambda rows, image: fn.cast_like(rows, image)],
    "lookup_table": [
        lambda hollow: fn.lookup_table(hollow, keys=range(200), values=range(200, 0, -1)),
        lambda image: fn.lookup_table(image * 3, keys=[300], values=[9], dtype=types.UINT8),
    ],
    "one_hot": [
        lambda hollow: fn.one_hot(hollow // 50, num_classes=5, axis=1, axis_name="K"),
        lambda flag, device: fn.one_hot(flag, num_classes=7, device=device),
    ],
}
