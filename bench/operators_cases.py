"""What operators.py measures. Each case is written once, for feedline and for DALI."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from types import ModuleType
from typing import Any

import numpy as np

from workloads import MEAN, SIZE, STD


@dataclass(frozen=True)
class Case:
    #: From a node of HWC uint8 photos to the result.
    apply: Callable[[Any], Any]
    #: For an operator that reads a part of the photo: count a byte for each element made.
    reads_what_it_makes: bool = False


def most_used(lib: ModuleType, enlarge: int = 1) -> dict[str, Case]:
    """The 20 cases of the geometric mean, for photos whose sides were multiplied by `enlarge`."""
    fn, types = lib.fn, lib.types
    middle = {"rel_start": [0.125, 0.125], "rel_shape": [0.75, 0.75], "axis_names": "HW"}
    box = {"anchor": [0.3, 0.3], "shape": [0.4, 0.4], "normalized": True, "axis_names": "HW"}
    window = [320 * enlarge] * 2
    matrix = [0.9, 0.2, 5.0, -0.1, 1.1, -3.0]
    return {
        "resize": Case(lambda x: fn.resize(x, size=SIZE)),
        "random_resized_crop": Case(lambda x: fn.random_resized_crop(x, size=SIZE), True),
        "crop_mirror_normalize": Case(
            lambda x: fn.crop_mirror_normalize(x, mean=MEAN, std=STD, mirror=fn.random.coin_flip())
        ),
        "crop": Case(lambda x: fn.crop(x, crop=window, out_of_bounds_policy="trim_to_shape"), True),
        "slice": Case(lambda x: fn.slice(x, **middle), True),
        "flip": Case(lambda x: fn.flip(x)),
        "cast": Case(lambda x: fn.cast(x, dtype=types.FLOAT)),
        "transpose": Case(lambda x: fn.transpose(x, perm=[2, 0, 1])),
        "pad": Case(lambda x: fn.pad(x, axis_names="HW", shape=[1, 1], align=[128, 128])),
        "erase": Case(lambda x: fn.erase(x, **box, fill_value=[124, 116, 104])),
        "cat": Case(lambda x: fn.cat(x, x, axis=1)),
        "arithmetic": Case(lambda x: x * 0.5 + 0.25),
        "normalize": Case(lambda x: fn.normalize(x, axis_names="HW")),
        "brightness_contrast": Case(
            lambda x: fn.brightness_contrast(x, brightness=1.2, contrast=0.8)
        ),
        "color_twist": Case(lambda x: fn.color_twist(x, hue=20.0, saturation=0.8, contrast=1.1)),
        "hsv": Case(lambda x: fn.hsv(x, hue=20.0, saturation=0.8)),
        "color_space_conversion": Case(
            lambda x: fn.color_space_conversion(x, image_type=types.RGB, output_type=types.GRAY)
        ),
        "gaussian_blur": Case(lambda x: fn.gaussian_blur(x, sigma=1.5)),
        "rotate": Case(lambda x: fn.rotate(x, angle=20.0, keep_size=True, fill_value=0)),
        "warp_affine": Case(lambda x: fn.warp_affine(x, matrix=matrix, fill_value=0)),
    }


def others(lib: ModuleType) -> dict[str, Case]:
    fn = lib.fn
    tiles = {
        "shapes_rel": np.full((4, 2), 0.45, np.float32),
        "out_anchors_rel": np.array([[0, 0], [0, 0.5], [0.5, 0], [0.5, 0.5]], np.float32),
    }
    levels = list(range(256))
    gamma = [(level / 255) ** 2.2 for level in levels]
    grey = [0.299, 0.587, 0.114]
    return {
        "copy": Case(lambda x: fn.copy(x)),
        "subscript": Case(lambda x: x[:, :, ::-1]),
        "transpose_hw": Case(lambda x: fn.transpose(x, perm=[1, 0, 2])),
        "stack": Case(lambda x: fn.stack(x, x)),
        "cat_channels": Case(lambda x: fn.cat(x, x, axis=2)),
        "paste": Case(lambda x: fn.paste(x, ratio=1.5, fill_value=[124, 116, 104])),
        "multi_paste": Case(
            lambda x: fn.multi_paste(x, x, x, x, output_size=_sides(lib, x), **tiles), True
        ),
        "resize_crop_mirror": Case(
            lambda x: fn.resize_crop_mirror(x, resize_shorter=256, crop=SIZE, mirror=1), True
        ),
        "arithmetic_channels": Case(lambda x: (x - np.array(MEAN)) / np.array(STD)),
        "arithmetic_bytes": Case(lambda x: x + lib.types.Constant(9, lib.types.UINT8)),
        "reductions.mean": Case(lambda x: fn.reductions.mean(x, axis_names="HW")),
        "reductions.max": Case(lambda x: fn.reductions.max(x)),
        "lookup_table": Case(lambda x: fn.lookup_table(x, keys=levels, values=gamma)),
        "noise.gaussian": Case(lambda x: fn.noise.gaussian(x, stddev=10.0)),
        "coord_transform": Case(lambda x: fn.coord_transform(x, M=grey * 3)),
        "brightness_to_float": Case(
            lambda x: fn.brightness(x, brightness=1 / 255, dtype=lib.types.FLOAT)
        ),
        "hsv_to_float": Case(lambda x: fn.hsv(x, hue=20.0, dtype=lib.types.FLOAT)),
        "to_bgr": Case(
            lambda x: fn.color_space_conversion(
                x, image_type=lib.types.RGB, output_type=lib.types.BGR
            )
        ),
        "grid_mask": Case(lambda x: fn.grid_mask(x, tile=60, angle=0.3)),
        "equalize": Case(lambda x: fn.experimental.equalize(x)),
        "gaussian_blur_23": Case(lambda x: fn.gaussian_blur(x, sigma=2.0, window_size=23)),
        "laplacian": Case(lambda x: fn.laplacian(x)),
        "filter": Case(lambda x: fn.experimental.filter(x, np.full((3, 3), 1 / 9, np.float32))),
        "jpeg_distortion": Case(lambda x: fn.jpeg_compression_distortion(x)),
    }


def _sides(lib: ModuleType, photos: Any) -> Any:
    return photos.shape(dtype=lib.types.INT32)[:2]
