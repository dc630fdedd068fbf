"""A use of every operator, for the registry-driven test.

Each module here has `CASES`: for each operator, a list of functions. A function's parameters name
its inputs, which `make_sample` supplies. `device` and `decoder` give the device for operators that
have no data input to follow, and `folder` is an empty working folder that lasts for the test.

A module may add inputs with `SAMPLES`, from names to functions of a random generator, and with its
own `LAYOUTS` and `ON_CPU`. For one sample those generators start alike, so counts can agree.
"""

import numpy as np

from feedline import fn
from support import encode, numbered_files, picture

LAYOUTS = {"image": "HWC", "clip": "FHWC", "hollow": "HWC", "rows": "XY"}
ON_CPU = {"file", "flag", "unit", "size", "index"}


def make_sample(name, rng, batch_size):
    height, width = rng.integers(12, 40, 2)
    pixels = picture(height, width, rng.integers(1000))
    makers = {
        "image": lambda: pixels,
        "clip": lambda: np.stack([pixels + i for i in range(rng.integers(1, 4))]),
        "hollow": lambda: pixels[: rng.choice([0, height]), : rng.choice([0, width, width])],
        "rows": lambda: rng.normal(0, 200, (rng.integers(4), 6)).astype(np.float32),
        "file": lambda: encode(pixels, rng.choice(["JPEG", "JPEG", "PNG"])),
        "flag": lambda: np.int32(rng.integers(2)),
        "unit": lambda: np.float32(rng.random()),
        "size": lambda: rng.integers(3, 12, 2).astype(np.float32),
        "index": lambda: np.int32(rng.integers(batch_size)),
    }
    return makers[name]()


def read_files(folder, count):
    return fn.readers.file(**numbered_files(folder, count), random_shuffle=True)


def on_images(operator):
    """The operator on images and on sequences, with per-sample arguments."""
    return [
        lambda image, flag, unit, size: operator(image, flag, unit, size),
        lambda clip, flag, unit, size: operator(clip, flag, unit, size),
    ]


def on_anything(operator):
    return [
        lambda clip: operator(clip),
        lambda hollow: operator(hollow),
        lambda rows: operator(rows),
    ]
