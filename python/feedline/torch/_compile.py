"""Turns a torchvision transform into operators, as far as that can be done."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator, Sequence
from typing import Any

import torch

from .. import fn
from .._branches import branch, merge, narrow
from .._pipeline import Pipeline
from ..errors import ArgumentError
from . import _auto_augment, _color, _geometry  # noqa: F401  (They fill COMPILERS.)
from ._image import COMPILERS, CannotCompile, Image, coin, compiles


class FallbackWarning(UserWarning):
    """A transform or a data set runs in Python, and so no faster than in PyTorch."""


def _name(step: Any) -> str:
    """Empty for a class that is not torchvision's own, since a subclass may do anything."""
    return type(step).__name__ if type(step).__module__.startswith("torchvision.") else ""


def _is_identity(step: Any) -> bool:
    return type(step) is torch.nn.Identity or _name(step) == "Identity"


def _steps_of(transform: Any) -> Iterator[Any]:
    if _name(transform) == "Compose":
        for part in transform.transforms:
            yield from _steps_of(part)
    elif type(transform) is torch.nn.Sequential:
        for part in transform:
            yield from _steps_of(part)
    elif transform is not None and not _is_identity(transform):
        yield transform


def _draws(step: Any) -> bool:
    name = _name(step)
    return name.startswith("Random") or "Aug" in name or name in ("ColorJitter", "GaussianBlur")


def _compile_step(step: Any, image: Image) -> Image:
    if (compiler := COMPILERS.get(_name(step))) is None:
        raise CannotCompile("is not among the transforms that can be compiled")
    try:
        return compiler(step, image)
    except (ArgumentError, AttributeError, IndexError) as error:
        raise CannotCompile(f"has settings that cannot be compiled ({error})") from None


def _one_of(choice: Any, options: Sequence[Sequence[Any]], image: Image) -> Image:
    """Each sample goes through the list of transforms that has its number."""
    results = []
    for number, transforms in enumerate(options):
        with branch(choice, case=number):
            result = image.but(node=narrow(image.node))
            for step in (step for transform in transforms for step in _steps_of(transform)):
                try:
                    result = _compile_step(step, result)
                except CannotCompile as error:
                    raise CannotCompile(f"holds {describe(step)}, which {error}") from None
            results.append(result.with_values())
    if len({(x.kind, x.dtype, x.channels) for x in results}) > 1:
        raise CannotCompile("gives some images another type or other channels than the rest")
    sizes = {x.size for x in results}
    return results[0].but(
        node=merge(*(x.node for x in results)),
        size=sizes.pop() if len(sizes) == 1 else None,
        least=(min(x.least[0] for x in results), min(x.least[1] for x in results)),
    )


@compiles("RandomApply")
def _random_apply(step: Any, image: Image) -> Image:
    return _one_of(coin(step.p), [[], list(step.transforms)], image)


@compiles("RandomChoice")
def _random_choice(step: Any, image: Image) -> Image:
    weights = list(step.p or [1] * len(step.transforms))
    choice = fn.random.choice(len(weights), p=[weight / sum(weights) for weight in weights])
    return _one_of(choice, [[transform] for transform in step.transforms], image)


@compiles("ImageClassification")
def _preset(step: Any, image: Image) -> Image:
    """What `weights.transforms()` gives."""
    image = _geometry.center_crop(step.crop_size, _geometry.resize(step, image, step.resize_size))
    return _color.normalize(step, _color.with_type(image.but(kind="tensor"), torch.float32))


def describe(step: Any) -> str:
    """With its module, if it could be taken for torchvision's."""
    name = str(getattr(step, "__qualname__", type(step).__name__))
    return f"{step.__module__}.{name}" if name in COMPILERS and not _name(step) else name


@dataclasses.dataclass
class Plan:
    """A transform's first steps, which the engine runs, and the rest, which Python does."""

    compiled: list[Any]
    in_python: list[Any]
    #: What the compiled steps give, as `Image.kind`.
    kind: str
    must_be_exact: bool
    #: A sentence about each step that cannot be compiled.
    complaints: list[str]

    @classmethod
    def of(cls, transform: Any) -> Plan:
        steps = list(_steps_of(transform))
        must_be_exact = not any(map(_draws, steps))
        compiled = []
        complaints: list[str] = []
        with Pipeline():
            image = Image(fn.external_source(), must_be_exact=must_be_exact)
            for step in steps:
                if complaints:  # What the step is given is no longer known.
                    if _name(step) not in COMPILERS:
                        complaints.append(f"nor can {describe(step)} be compiled")
                    continue
                try:
                    image = _compile_step(step, image)
                    compiled.append(step)
                except CannotCompile as error:
                    complaints.append(f"{describe(step)} {error}")
        return cls(compiled, steps[len(compiled) :], image.kind, must_be_exact, complaints)

    @property
    def is_whole(self) -> bool:
        """Whether the engine's output is the batch."""
        return not self.in_python and self.kind != "pil"

    def apply(self, decoded: Any) -> Any:
        image = Image(decoded, must_be_exact=self.must_be_exact)
        for step in self.compiled:
            image = _compile_step(step, image)
        return image.output()
