"""Turns samples of any layout, type and device into small RGB pictures."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import eager
from ..errors import ArgumentError
from ..tensors import _Tensor

Pixels = NDArray[np.uint8]
Numbers = float | Sequence[float] | None

_CHANNEL_COUNTS = (1, 3, 4)
_SPECTROGRAMS = ("ft", "tf")
#: Smaller pictures are enlarged by a whole factor.
_SMALLEST_SIDE = 64
#: Floats up to this are taken as normalized, not as a dark picture with 255 for white.
_LARGEST_NORMALIZED = 8


def image_layout(shape: Sequence[int], layout: str) -> str | None:
    """The layout with H and W in it, guessed if there is none; or None for other data."""
    if layout:
        layout = "HW" if layout in _SPECTROGRAMS else layout
        return layout if layout.count("H") == layout.count("W") == 1 else None
    if len(shape) < 3:
        return "HW" if len(shape) == 2 else None
    if shape[-1] in _CHANNEL_COUNTS:
        return "HWC".rjust(len(shape), "F")
    return ("CHW" if shape[-3] in _CHANNEL_COUNTS else "HW").rjust(len(shape), "F")


@dataclass
class Strip:
    """What is shown of one sample: an image, or some frames of a sequence or a volume."""

    sample: _Tensor
    frames: list[NDArray[Any]]
    is_sequence: bool


def _frames(sample: _Tensor, most: int, size: int) -> Strip:
    layout = image_layout(sample.shape(), sample.layout())
    if layout is None:
        named = f' and layout "{sample.layout()}"' if sample.layout() else ""
        raise ArgumentError(f"expected images, got a sample of shape {sample.shape()}{named}")
    array = np.asarray(sample.as_cpu())
    if "C" not in layout:
        array, layout = array[..., None], layout + "C"
    array = np.moveaxis(array, [layout.index(axis) for axis in "HWC"], [-3, -2, -1])
    if array.size == 0:
        return Strip(sample, [], array.ndim > 3)
    count = int(np.prod(array.shape[:-3]))
    chosen = np.linspace(0, count - 1, min(count, most)).round().astype(int)
    # Filtering the rest hides the skipping, which keeps a large photo cheap.
    step = max(1, max(array.shape[-3:-1]) // (3 * size))
    channels = 3 if array.shape[-1] >= 3 else 1
    frames = (array[np.unravel_index(index, array.shape[:-3])] for index in chosen)
    return Strip(sample, [np.array(x[::step, ::step, :channels]) for x in frames], array.ndim > 3)


def _black_and_white(frames: Sequence[NDArray[Any]]) -> tuple[float, float]:
    """One range for all frames, so that they can be compared."""
    if all(frame.dtype == np.uint8 for frame in frames):
        return 0, 255
    finite = [values for frame in frames if (values := frame[np.isfinite(frame)]).size]
    low = min((float(values.min()) for values in finite), default=0)
    high = max((float(values.max()) for values in finite), default=0)
    if low >= 0 and high <= 1:
        return 0, 1
    is_label_map = all(frame.dtype.kind != "f" and frame.shape[-1] == 1 for frame in frames)
    if low >= 0 and _LARGEST_NORMALIZED < high <= 255 and not is_label_map:
        return 0, 255
    return (low, high) if low < high else (low - 1, high + 1)


def _picture(frame: NDArray[Any], black: float, white: float, size: int) -> Pixels:
    if frame.dtype != np.uint8:
        with np.errstate(all="ignore"):
            scaled = (frame.astype(np.float64) - black) * (255 / (white - black))
        frame = np.nan_to_num(scaled).clip(0, 255).round().astype(np.uint8)
    if (side := max(frame.shape[:2])) > size:
        fitted = [max(1, round(extent * size / side)) for extent in frame.shape[:2]]
        frame = eager.resize(frame, size=fitted, sample_layout="HWC")
    elif (factor := min(_SMALLEST_SIDE, size) // side) > 1:
        frame = frame.repeat(factor, 0).repeat(factor, 1)
    return np.broadcast_to(frame, (*frame.shape[:2], 3))


def strips(
    samples: Sequence[_Tensor], most_frames: int, size: int, mean: Numbers, std: Numbers
) -> tuple[list[Strip], tuple[float, float]]:
    """The samples as 8-bit RGB frames, and the values that became black and white."""
    found = [_frames(sample, most_frames, size) for sample in samples]
    if mean is not None or std is not None:
        scale = np.ravel(1.0 if std is None else std).astype(np.float64)
        shift = np.ravel(0.0 if mean is None else mean).astype(np.float64)
        for strip in found:
            strip.frames = [x * scale[: x.shape[-1]] + shift[: x.shape[-1]] for x in strip.frames]
        limits = 0.0, 1.0 if max(scale.max(), shift.max()) <= 1 else 255.0
    else:
        limits = _black_and_white([frame for strip in found for frame in strip.frames])
    for strip in found:
        strip.frames = [_picture(frame, *limits, size) for frame in strip.frames]
    return found, limits
