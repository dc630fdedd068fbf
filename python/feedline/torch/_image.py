"""An image partway through a transform, and the table of the transforms that can be compiled."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from .. import fn
from .._enums import DALIDataType, DALIInterpType


class CannotCompile(Exception):
    """Says why, in words that follow a transform's name."""


@dataclasses.dataclass(frozen=True)
class Image:
    node: Any
    #: What torchvision would hold here: "pil", "tensor" or "tv_tensor", and its type.
    kind: str = "pil"
    dtype: DALIDataType = DALIDataType.UINT8
    channels: int = 3
    #: The (height, width) if all images have the same, and the least that each can be.
    size: tuple[int, int] | None = None
    least: tuple[int, int] = (1, 1)
    #: `node` has the decoder's form, uint8 and HWC, until floats are needed. Then it is CHW.
    is_float: bool = False
    #: The values are `(node - mean) / std`. Putting that off lets it fuse with crops and flips.
    mean: tuple[float, ...] = (0.0,)
    std: tuple[float, ...] = (1.0,)
    #: Whether the transform draws nothing, so that its results can be compared with torchvision's.
    must_be_exact: bool = False

    def but(self, **changes: Any) -> Image:
        return dataclasses.replace(self, **changes)

    def resized(self, node: Any, size: Any) -> Image:
        size = int(size[0]), int(size[-1])
        return self.but(node=node, size=size, least=size)

    @property
    def is_scaled(self) -> bool:
        return (self.mean, self.std) != ((0.0,), (1.0,))

    def sides(self) -> Any:
        """(height, width), as a node or as an array."""
        if self.size is not None:
            return np.array(self.size, np.int64)
        return self.node.shape()[1:] if self.is_float else self.node.shape()[:2]

    def normalized(self, mean: Any, std: Any) -> Image:
        new_mean = np.add(self.mean, np.multiply(mean, self.std))
        return self.but(
            mean=tuple(new_mean.tolist()), std=tuple(np.multiply(self.std, std).tolist())
        )

    def with_values(self) -> Image:
        """With a `node` that holds torchvision's values, as uint8 or float32."""
        if self.dtype == DALIDataType.UINT8 or (self.is_float and not self.is_scaled):
            return self
        node = self._planar(DALIDataType.FLOAT)
        return self.but(node=node, is_float=True, mean=(0.0,), std=(1.0,))

    def levels(self) -> Any:
        """The node, for an operator that takes only uint8."""
        if self.dtype != DALIDataType.UINT8:
            raise CannotCompile("is compiled only before the conversion to floats")
        return self.node

    def check_exact(self) -> None:
        """For the steps in which torchvision rounds tensors otherwise than Pillow's images."""
        if self.must_be_exact and self.kind != "pil":
            raise CannotCompile(
                "would be rounded differently on a tensor; put it before the conversion to one"
            )

    def output(self) -> Any:
        """HWC for a Pillow image, and CHW for a tensor."""
        is_ready = self.is_float and not self.is_scaled and self.dtype == DALIDataType.FLOAT
        return self.node if self.kind == "pil" or is_ready else self._planar(self.dtype)

    def _planar(self, dtype: DALIDataType) -> Any:
        return fn.crop_mirror_normalize(self.node, mean=self.mean, std=self.std, dtype=dtype)


Compiler = Callable[[Any, Image], Image]
_C = TypeVar("_C", bound=Compiler)

#: By the name of a class of torchvision, v1 or v2.
COMPILERS: dict[str, Compiler] = {}


def compiles(*names: str) -> Callable[[_C], _C]:
    def register(compiler: _C) -> _C:
        COMPILERS.update(dict.fromkeys(names, compiler))
        return compiler

    return register


def is_v2(step: Any) -> bool:
    return ".v2." in type(step).__module__


_PILLOW_FILTERS = {0: "nearest", 1: "lanczos", 2: "bilinear", 3: "bicubic"}
_WARP_FILTERS = {"nearest": DALIInterpType.INTERP_NN, "bilinear": DALIInterpType.INTERP_LINEAR}
_RESIZE_FILTERS = _WARP_FILTERS | {
    "nearest-exact": DALIInterpType.INTERP_NN,
    "bicubic": DALIInterpType.INTERP_CUBIC,
    "lanczos": DALIInterpType.INTERP_LANCZOS3,
}


def filter_of(step: Any, warps: bool = False) -> DALIInterpType:
    mode = getattr(step.interpolation, "value", step.interpolation)
    known = _WARP_FILTERS if warps else _RESIZE_FILTERS
    if (name := _PILLOW_FILTERS.get(mode, mode)) not in known:
        raise CannotCompile(f"is not compiled with {name} interpolation")
    return known[name]


def fill_of(step: Any, image: Image) -> list[float]:
    """One value for each channel."""
    if isinstance(step.fill, dict):
        raise CannotCompile("is not compiled with a `fill` for each type")
    values = np.ravel(0 if step.fill is None else step.fill).tolist()
    if len(values) not in (1, image.channels):
        raise CannotCompile(f"has a `fill` of {len(values)} values for {image.channels} channels")
    if image.dtype == DALIDataType.UINT8:
        values = [int(value) for value in values]
    return list(values) * (image.channels // len(values))


def coin(probability: Any) -> Any:
    return fn.random.coin_flip(probability=probability)


def between(low: float, high: float) -> Any:
    return fn.random.uniform(range=[low, high]) if low < high else float(low)
