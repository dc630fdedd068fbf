import numpy as np

from cases.color import on_pictures
from feedline import fn, types

KERNEL = np.float32([[0.1, -0.7, 0], [0.3, 1.1, 0.2]])
SAMPLES = {"mosaic": lambda rng: rng.integers(0, 256, 2 * rng.integers(0, 50, 2), np.uint8)}


def debayer(algorithm):
    return lambda mosaic: fn.experimental.debayer(mosaic, blue_position=[1, 0], algorithm=algorithm)


CASES = {
    "gaussian_blur": [
        *on_pictures(lambda x, u: fn.gaussian_blur(x, sigma=u, dtype=types.FLOAT)),
        lambda rows: fn.gaussian_blur(rows, window_size=[3, 301]),
    ],
    "laplacian": on_pictures(lambda x, u: fn.laplacian(x, scale=u, dtype=types.FLOAT)),
    "experimental.filter": [
        *on_pictures(lambda x, u: fn.experimental.filter(x, KERNEL, dtype=types.FLOAT)),
        lambda image, flag: fn.experimental.filter(
            image, KERNEL, fn.cast_like(flag, image), border="constant", anchor=[1, 0]
        ),
    ],
    "experimental.debayer": [debayer("bilinear_ocv"), debayer("vng_ocv")],
    "jpeg_compression_distortion": on_pictures(lambda x, u: fn.jpeg_compression_distortion(x)),
}
