"""A function of images, with the magnitudes at which policies may apply it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..._conditionals import call_converted
from ..._constants import ScalarConstant
from ..._node import DataNode
from ...errors import ArgumentError
from ._args import accepted
from ._draws import check_whole, draw_below, look_up

MagnitudeRange = tuple[float, float] | NDArray[Any]
_UNCHANGED: Any = object()


@dataclass(frozen=True, eq=False)
class _SignedMagnitudeBin:
    bin: int | DataNode
    #: 1 for a negative magnitude.
    random_sign: int | DataNode
    signed_magnitude_idx: int | DataNode

    def __getitem__(self, index: int) -> _SignedMagnitudeBin:
        parts = self.bin, self.random_sign, self.signed_magnitude_idx
        return _SignedMagnitudeBin(*(x[index] if isinstance(x, DataNode) else x for x in parts))


def _plain(value: Any) -> Any:
    return value.value if isinstance(value, ScalarConstant) else value


def signed_bin(
    magnitude_bin: int | DataNode,
    random_sign: DataNode | None = None,
    seed: int | None = None,
    shape: Sequence[int] | None = None,
) -> _SignedMagnitudeBin:
    """A magnitude bin with a sign, which augmentations with `randomly_negate` obey.

    `random_sign` is 1 for negative, and 0 for positive. By default it is drawn, with `seed` and
    `shape`. Subscripts take one element of a bin that has a shape.
    """
    sign = draw_below(2, seed, shape) if random_sign is None else _plain(random_sign)
    magnitude_bin = _plain(magnitude_bin)
    return _SignedMagnitudeBin(magnitude_bin, sign, 2 * magnitude_bin + sign)


class Augmentation:
    """Made by the `augmentation` decorator, which describes the attributes."""

    def __init__(
        self,
        op: Callable[..., DataNode],
        mag_range: MagnitudeRange | None = None,
        randomly_negate: bool | None = None,
        mag_to_param: Callable[[float], Any] | None = None,
        param_device: str | None = None,
        name: str | None = None,
    ) -> None:
        if param_device not in (None, "cpu", "gpu", "auto"):
            raise ArgumentError(
                f'expected `param_device` to be "cpu", "gpu" or "auto", got {param_device!r}'
            )
        self.op = op
        self.mag_range = mag_range
        self.randomly_negate = bool(randomly_negate)
        self.mag_to_param: Callable[[float], Any] = mag_to_param or np.asarray
        self.param_device = param_device or "cpu"
        self.name: str = name or getattr(op, "__name__", None) or repr(op)
        self.__doc__ = op.__doc__

    def augmentation(
        self,
        mag_range: MagnitudeRange | None = _UNCHANGED,
        randomly_negate: bool | None = _UNCHANGED,
        mag_to_param: Callable[[float], Any] | None = _UNCHANGED,
        param_device: str | None = _UNCHANGED,
        name: str | None = _UNCHANGED,
        augmentation_cls: type[Augmentation] | None = None,
    ) -> Augmentation:
        """A copy, with the given attributes changed."""
        given = {
            "mag_range": mag_range,
            "randomly_negate": randomly_negate,
            "mag_to_param": mag_to_param,
            "param_device": param_device,
            "name": name,
        }
        attributes: dict[str, Any] = {
            key: getattr(self, key) if new is _UNCHANGED else new for key, new in given.items()
        }
        return (augmentation_cls or type(self))(self.op, **attributes)

    def __call__(
        self,
        data: DataNode,
        *,
        magnitude_bin: int | DataNode | _SignedMagnitudeBin | None = None,
        num_magnitude_bins: int | None = None,
        **kwargs: Any,
    ) -> DataNode:
        """Applies the function. Of `kwargs`, it gets those that it has parameters for."""
        extra = accepted(self, kwargs)
        parameter = None
        if self.mag_range is not None:
            parameter = self._parameter(_plain(magnitude_bin), num_magnitude_bins)
            if (data.device if self.param_device == "auto" else self.param_device) == "gpu":
                parameter = parameter.gpu()
        result: DataNode = call_converted(self.op, data, parameter, **extra)
        return result

    def __repr__(self) -> str:
        return (
            f"Augmentation({self.name}, mag_range={self.mag_range!r}, "
            f"randomly_negate={self.randomly_negate})"
        )

    def _magnitudes(self, count: int | None) -> NDArray[Any]:
        if isinstance(self.mag_range, tuple) and len(self.mag_range) == 2:
            count = check_whole("num_magnitude_bins", count, 1)
            return np.linspace(*self.mag_range, count, dtype=np.float32)
        listed = np.asarray(self.mag_range)
        if listed.ndim == 0 or count not in (None, len(listed)):
            raise ArgumentError(
                f"expected the `mag_range` of `{self.name}` to be a tuple (low, high), or an array "
                f"with a magnitude for each of {count} bins, got {self.mag_range!r}"
            )
        return listed

    def _convert(self, magnitude: Any) -> Any:
        return self.mag_to_param(magnitude)

    def _parameter(self, magnitude_bin: Any, count: int | None) -> DataNode:
        """All parameters are worked out now, and each sample looks up its own."""
        magnitudes = self._magnitudes(count)
        is_signed = isinstance(magnitude_bin, _SignedMagnitudeBin)
        index = magnitude_bin.bin if is_signed else magnitude_bin
        if is_constant := not isinstance(index, DataNode):
            magnitudes = magnitudes[[check_whole("magnitude_bin", index, 0, len(magnitudes))]]
            index = 0
        if self.randomly_negate:
            signed = magnitude_bin if is_signed else signed_bin(magnitude_bin)
            index = signed.random_sign if is_constant else signed.signed_magnitude_idx
            magnitudes = np.array([m for size in magnitudes for m in (size, -size)])

        parameters = [np.asarray(self._convert(magnitude)) for magnitude in magnitudes]
        if len(shapes := {parameter.shape for parameter in parameters}) != 1:
            raise ArgumentError(
                f"expected `mag_to_param` of `{self.name}` to give one shape, got {sorted(shapes)}"
            )
        return look_up(np.array(parameters), index)
