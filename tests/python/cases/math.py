import numpy as np

from cases import on_anything
from feedline import math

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
}
