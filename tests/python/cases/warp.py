import numpy as np

from cases import on_images
from feedline import fn, types
from feedline.auto_aug.core._draws import look_up
from support import picture

LINEAR, NEAREST = types.INTERP_LINEAR, types.INTERP_NN

SAMPLES = {
    "affine": lambda rng: np.eye(2, 3) + rng.uniform(-0.4, 0.4, (2, 3)) * [1, 1, 20],
    "shift": lambda rng: np.eye(2, 3) * rng.uniform(0.5, 2) + [0, 0, rng.uniform(-9, 9)],
    "degrees": lambda rng: np.float32(rng.uniform(-400, 400)),
    "volume": lambda rng: rng.normal(0, 99, (*rng.integers(3, 40, 3), 2)).astype(np.float32),
    "places": lambda rng: rng.uniform(-3, 40, rng.integers(0, 40, 2)).astype(np.float32),
    "tile": lambda rng: picture(21, 35, rng.integers(1000)),
    "planar": lambda rng: rng.random((3, 20, 36), np.float32),
    "label": lambda rng: np.int32([rng.integers(5)]),
    "boxes": lambda rng: np.sort(rng.random((rng.integers(4), 2, 2), np.float32), 1).reshape(-1, 4),
    "kinds": lambda rng: rng.integers(9, size=rng.integers(4)),
}
LAYOUTS = {"volume": "DHWC", "tile": "HWC", "planar": "CHW"}
ON_CPU = {"affine", "shift", "degrees", "label", "boxes", "kinds"}


def displacing(operator):
    return [
        *on_images(lambda x, flag, unit, size: operator(x, mask=flag, interp_type=LINEAR)),
        lambda hollow: operator(hollow, fill_value=9),
    ]


def pairing(operator):
    return [
        lambda tile, label: operator(tile, label, num_classes=5, label_smoothing=0.1),
        lambda planar, label: operator(planar, label, num_classes=5, probability=0.7),
        lambda planar, label: operator(fn.cast(planar, dtype=types.FLOAT16), label, num_classes=7),
    ]


MOSAICS = [
    lambda image, boxes, kinds: fn.mosaic(image, boxes, kinds, size=[40, 50], fill_value=[1, 2, 3]),
    lambda planar, boxes, kinds: fn.mosaic(planar, boxes, kinds, size=33),
    lambda hollow, boxes, kinds: fn.mosaic(hollow, boxes, kinds, size=20),
]
JITTER = {"brightness": 0.4, "contrast": 0.4, "saturation": 0.4, "hue": 0.2, "probability": 0.8}

CASES = {
    "_mosaic_layout": MOSAICS[:1],
    "_mosaic_paste": MOSAICS[1:],
    "_table_row": [lambda flag: look_up([[1, 2], [3, 4]], flag)],
    "color_jitter": [
        lambda clip: fn.color_jitter(clip, **JITTER),
        lambda hollow: fn.color_jitter(hollow, **JITTER),
        lambda planar: fn.color_jitter(planar, **JITTER),
    ],
    "cutmix": pairing(fn.cutmix),
    "experimental.remap": [lambda clip, places: fn.experimental.remap(clip, places, places)],
    "jitter": displacing(fn.jitter),
    "mixup": pairing(fn.mixup),
    "mixup_or_cutmix": pairing(fn.mixup_or_cutmix),
    "pillow.affine": [
        lambda clip, affine: fn.pillow.affine(clip, matrix=affine, fill_value=[1, 2, 3]),
        lambda hollow, shift, size: fn.pillow.affine(hollow, matrix=shift, size=size),
        lambda image, affine: fn.pillow.affine(
            image, matrix=affine, interp_type=LINEAR, fill_value=[]
        ),
    ],
    "pillow.rotate": [
        lambda hollow, degrees: fn.pillow.rotate(
            hollow, angle=degrees, expand=True, interp_type=LINEAR
        ),
        lambda image, degrees, size: fn.pillow.rotate(
            image, angle=degrees, center=size, translate=size
        ),
    ],
    "random_erasing": [
        lambda clip, unit: fn.random_erasing(clip, probability=unit, fill_value=[1, 2, 3]),
        lambda hollow: fn.random_erasing(hollow, noise=True),
        lambda planar: fn.random_erasing(planar, noise=True),
    ],
    "rotate": [
        lambda clip, degrees: fn.rotate(clip, angle=degrees),
        lambda hollow, degrees, size: fn.rotate(hollow, angle=degrees, size=size, fill_value=7),
        lambda volume, degrees: fn.rotate(volume, angle=degrees, axis=[1, 2, 3], fill_value=1),
    ],
    "sphere": displacing(fn.sphere),
    "warp_affine": [
        lambda image, affine: fn.warp_affine(image, affine, fill_value=42),
        lambda image, affine: fn.warp_affine(image, affine, interp_type=NEAREST),
        lambda volume: fn.warp_affine(volume, matrix=np.eye(3, 4) + 0.1, inverse_map=False),
        lambda clip, affine: fn.warp_affine(clip, matrix=affine, dtype=types.FLOAT16),
    ],
    "water": displacing(fn.water),
}
