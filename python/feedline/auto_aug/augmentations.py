"""The standard augmentations, for uint8 images and sequences. Their pixels are Pillow's.

In the geometric ones `fill_value` is a level, a colour, or None to repeat the border, and
`interp_type` is INTERP_LINEAR unless it is given as INTERP_NN.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import fn
from .._enums import DALIInterpType
from .._node import DataNode
from ._annotations import Fill, Interp, Shape
from .core import augmentation
from .core._augmentation import Augmentation

__all__ = [
    "auto_contrast",
    "brightness",
    "color",
    "contrast",
    "equalize",
    "identity",
    "invert",
    "poster_mask_uint8",
    "posterize",
    "rotate",
    "sharpness",
    "sharpness_kernel",
    "sharpness_kernel_shifted",
    "shear_x",
    "shear_y",
    "shift_enhance_range",
    "solarize",
    "solarize_add",
    "solarize_add_shift",
    "translate_x",
    "translate_x_no_shape",
    "translate_y",
    "translate_y_no_shape",
    "warp_x_param",
    "warp_y_param",
]


def warp_x_param(magnitude: float) -> list[float]:
    return [magnitude, 0]


def warp_y_param(magnitude: float) -> list[float]:
    return [0, magnitude]


def shift_enhance_range(magnitude: float) -> float:
    """A factor that changes nothing at magnitude 0."""
    return 1 + magnitude


def sharpness_kernel(magnitude: float) -> NDArray[np.float32]:
    """The 3 by 3 filter that sharpens by a factor of 1 + `magnitude`."""
    kernel = np.full((3, 3), -magnitude / 13, np.float32)
    kernel[1, 1] = 1 + 8 * magnitude / 13
    return kernel


def sharpness_kernel_shifted(magnitude: float) -> NDArray[np.float32]:
    """The 3 by 3 filter that sharpens by a factor of `magnitude`."""
    return sharpness_kernel(magnitude - 1)


def _kept_bits(magnitude: float) -> int:
    return min(max(round(magnitude), 1), 8)


def poster_mask_uint8(magnitude: float) -> NDArray[np.uint8]:
    """A byte with `magnitude` high bits set, and at least one."""
    return np.array((0xFF00 >> _kept_bits(magnitude)) & 0xFF, np.uint8)


def solarize_add_shift(shift: float) -> np.uint8:
    return np.uint8(shift)


_AS_PILLOW_TAKES: dict[Any, Callable[[float], float]] = {
    sharpness_kernel: shift_enhance_range,
    sharpness_kernel_shifted: float,
    poster_mask_uint8: _kept_bits,
}


class _WithPillowsParameter(Augmentation):
    """Gets a factor or a count of bits, where the standard `mag_to_param` is a filter or a mask."""

    def _convert(self, magnitude: Any) -> Any:
        return _AS_PILLOW_TAKES.get(self.mag_to_param, self.mag_to_param)(magnitude)


def _sampling(fill_value: Fill, interp_type: Interp) -> dict[str, Any]:
    return {
        "fill_value": [] if fill_value is None else fill_value,
        "interp_type": DALIInterpType.INTERP_LINEAR if interp_type is None else interp_type,
    }


class _Shear(Augmentation):
    """`mag_to_param` gives the (x, y) slants. The top left corner stays in place."""

    def _convert(self, magnitude: Any) -> Any:
        x, y = self.mag_to_param(magnitude)
        return np.array([[1, x, 0], [y, 1, 0]], np.float32)


class _Translation(Augmentation):
    """`mag_to_param` gives the (x, y) offsets."""

    def _convert(self, magnitude: Any) -> Any:
        x, y = self.mag_to_param(magnitude)
        return np.array([[1, 0, x], [0, 1, y]], np.float32)


def _warp(
    data: DataNode, matrix: DataNode, fill_value: Fill = 128, interp_type: Interp = None
) -> Any:
    sampling = _sampling(fill_value, interp_type)
    return fn.pillow.affine(data, matrix=matrix, inverse_map=False, **sampling)


def _move_by_share(
    data: DataNode,
    matrix: DataNode,
    shape: Shape,
    fill_value: Fill = 128,
    interp_type: Interp = None,
) -> Any:
    """The offsets are shares of `shape`, which starts with a height and a width."""
    sides = shape if isinstance(shape, DataNode) else np.array(shape, np.float32)
    scale = (sides[1::-1, None] - 1) * np.array([0, 0, 1], np.float32) + 1
    return _warp(data, matrix * scale, fill_value, interp_type)


shear_x = _Shear(_warp, (0, 0.3), True, warp_x_param, name="shear_x")
shear_y = _Shear(_warp, (0, 0.3), True, warp_y_param, name="shear_y")
translate_x = _Translation(_move_by_share, (0.0, 1.0), True, warp_x_param, name="translate_x")
translate_y = _Translation(_move_by_share, (0.0, 1.0), True, warp_y_param, name="translate_y")
translate_x_no_shape = _Translation(_warp, (0, 250), True, warp_x_param, name="translate_x")
translate_y_no_shape = _Translation(_warp, (0, 250), True, warp_y_param, name="translate_y")


@augmentation(mag_range=(0, 30), randomly_negate=True)
def rotate(
    data: DataNode,
    angle: DataNode,
    fill_value: Fill = 128,
    interp_type: Interp = None,
    rotate_keep_size: bool = True,
) -> Any:
    """Turns the image anticlockwise, by degrees."""
    sampling = _sampling(fill_value, interp_type)
    return fn.pillow.rotate(data, angle=angle, expand=not rotate_keep_size, **sampling)


@augmentation(mag_range=(0, 0.9), randomly_negate=True, mag_to_param=shift_enhance_range)
def brightness(data: DataNode, parameter: DataNode) -> Any:
    return fn.enhance.brightness(data, factor=parameter)


@augmentation(mag_range=(0, 0.9), randomly_negate=True, mag_to_param=shift_enhance_range)
def contrast(data: DataNode, parameter: DataNode) -> Any:
    return fn.enhance.contrast(data, factor=parameter)


@augmentation(mag_range=(0, 0.9), randomly_negate=True, mag_to_param=shift_enhance_range)
def color(data: DataNode, parameter: DataNode) -> Any:
    return fn.enhance.saturation(data, factor=parameter)


@augmentation(
    mag_range=(0, 0.9),
    randomly_negate=True,
    mag_to_param=sharpness_kernel,
    augmentation_cls=_WithPillowsParameter,
)
def sharpness(data: DataNode, factor: DataNode) -> Any:
    """A `mag_to_param` of your own gives the factor."""
    return fn.enhance.sharpness(data, factor=factor)


@augmentation(
    mag_range=(0, 4), mag_to_param=poster_mask_uint8, augmentation_cls=_WithPillowsParameter
)
def posterize(data: DataNode, bits: DataNode) -> Any:
    """A `mag_to_param` of your own gives the number of bits to keep."""
    return fn.enhance.posterize(data, bits=bits)


@augmentation(mag_range=(256, 0))
def solarize(data: DataNode, threshold: DataNode) -> Any:
    return fn.enhance.solarize(data, threshold=threshold)


@augmentation(mag_range=(0, 110), mag_to_param=solarize_add_shift)
def solarize_add(data: DataNode, shift: DataNode) -> Any:
    return fn.enhance.solarize_add(data, addend=shift)


@augmentation
def invert(data: DataNode, _: None) -> Any:
    return fn.enhance.invert(data)


@augmentation
def equalize(data: DataNode, _: None) -> Any:
    return fn.enhance.equalize(data)


@augmentation
def auto_contrast(data: DataNode, _: None) -> Any:
    return fn.enhance.autocontrast(data)


@augmentation
def identity(data: DataNode, _: None) -> Any:
    return data
