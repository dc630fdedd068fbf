"""torchvision's transforms that change values and types."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
import torch

from .. import fn
from .._branches import branch, merge
from .._enums import DALIDataType
from ._image import COMPILERS, CannotCompile, Image, between, coin, compiles

_TYPES = {
    torch.uint8: DALIDataType.UINT8,
    torch.float16: DALIDataType.FLOAT16,
    torch.bfloat16: DALIDataType.BFLOAT16,
    torch.float32: DALIDataType.FLOAT,
}
#: Those that happen with a probability `p`: the operator, and its arguments by attribute.
_BY_CHANCE = {
    "RandomInvert": ("invert", {}),
    "RandomAutocontrast": ("autocontrast", {}),
    "RandomEqualize": ("equalize", {}),
    "RandomPosterize": ("posterize", {"bits": "bits"}),
    "RandomSolarize": ("solarize", {"threshold": "threshold"}),
    "RandomAdjustSharpness": ("sharpness", {"factor": "sharpness_factor"}),
}


def _sometimes(probability: float, image: Image, change: Callable[[Any], Any]) -> Image:
    with branch(coin(probability)):
        changed = change(image.levels())
    return image.but(node=merge(changed, image.node))


@compiles(*_BY_CHANCE)
def _by_chance(step: Any, image: Image) -> Image:
    name, attributes = _BY_CHANCE[type(step).__name__]
    arguments = {key: getattr(step, attribute) for key, attribute in attributes.items()}
    return _sometimes(step.p, image, lambda node: getattr(fn.enhance, name)(node, **arguments))


@compiles("RandomGrayscale")
def _random_grayscale(step: Any, image: Image) -> Image:
    return _sometimes(step.p, image, lambda x: fn.enhance.grayscale(x, channels=image.channels))


@compiles("Grayscale")
def _grayscale(step: Any, image: Image) -> Image:
    image.check_exact()
    channels = step.num_output_channels
    return image.but(
        node=fn.enhance.grayscale(image.levels(), channels=channels), channels=channels
    )


@compiles("RGB")
def _rgb(step: Any, image: Image) -> Image:
    if image.channels == 3:
        return image
    return image.but(node=fn.enhance.grayscale(image.levels(), channels=3), channels=3)


@compiles("ColorJitter")
def _color_jitter(step: Any, image: Image) -> Image:
    image = image.with_values()
    ranges = {name: getattr(step, name) for name in ("brightness", "contrast", "saturation", "hue")}
    return image.but(node=fn.color_jitter(image.node, **ranges))


@compiles("GaussianBlur")
def _blur(step: Any, image: Image) -> Image:
    image = image.with_values()
    sigma, window = between(*step.sigma), list(step.kernel_size)[::-1]
    return image.but(node=fn.gaussian_blur(image.node, sigma=sigma, window_size=window))


@compiles("RandomErasing")
def _erasing(step: Any, image: Image) -> Image:
    _require_tensor(image)
    image = image.with_values()
    if step.value is not None and not isinstance(step.value, str):
        fill: dict[str, Any] = {"fill_value": np.ravel(step.value).tolist()}
    elif image.is_float:
        fill = {"noise": True}
    else:
        raise CannotCompile("is compiled with random values only for floats")
    options = {"probability": step.p, "scale": sorted(step.scale), "ratio": sorted(step.ratio)}
    return image.but(node=fn.random_erasing(image.node, **options, **fill))


def _require_tensor(image: Image) -> None:
    if image.kind == "pil":
        raise CannotCompile("is compiled only after the conversion to a tensor")


def with_type(image: Image, dtype: Any, scales: bool = True) -> Image:
    _require_tensor(image)
    wanted = _TYPES.get(dtype)
    if wanted == image.dtype:
        return image
    if wanted in (None, DALIDataType.UINT8):
        raise CannotCompile(f"is not compiled for a conversion to {dtype}")
    if scales and image.dtype == DALIDataType.UINT8:
        image = image.normalized([0], [255])
    return image.but(dtype=wanted)


@compiles("ToTensor")
def _to_tensor(step: Any, image: Image) -> Image:
    if image.kind != "pil":
        raise CannotCompile("is compiled only for Pillow's images")
    return with_type(image.but(kind="tensor"), torch.get_default_dtype())


@compiles("ToDtype")
def _to_dtype(step: Any, image: Image) -> Image:
    if isinstance(step.dtype, dict):
        raise CannotCompile("is not compiled with a `dtype` for each type")
    return with_type(image, step.dtype, step.scale)


@compiles("PILToTensor")
def _pil_to_tensor(step: Any, image: Image) -> Image:
    return image.but(kind="tensor") if image.kind == "pil" else image


@compiles("ToPILImage")
def _to_pil(step: Any, image: Image) -> Image:
    if step.mode is not None:
        raise CannotCompile("is not compiled with a `mode`")
    return image.but(node=image.levels(), kind="pil")


@compiles("Normalize")
def normalize(step: Any, image: Image) -> Image:
    mean, std = (
        np.ravel(torch.as_tensor(x, dtype=torch.float32).cpu().tolist())
        for x in (step.mean, step.std)
    )
    if image.dtype == DALIDataType.UINT8:
        raise CannotCompile("is compiled only after the conversion to floats")
    if not {len(mean), len(std)} <= {1, image.channels} or not std.all():
        raise CannotCompile(f"has no `mean` and nonzero `std` for {image.channels} channels")
    return image.normalized(mean, std)


COMPILERS.update(
    ConvertImageDtype=lambda step, image: with_type(image, step.dtype),
    ToImage=lambda _, image: image.but(kind="tv_tensor"),
    ToPureTensor=lambda _, image: image if image.kind == "pil" else image.but(kind="tensor"),
)
