"""Hands each augmentation the keyword arguments that its function takes."""

from __future__ import annotations

import inspect
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from ...errors import ArgumentError

if TYPE_CHECKING:
    from ._augmentation import Augmentation


class MissingArgException(ArgumentError):
    """An augmentation needs a keyword argument that was not given."""


class UnusedArgException(ArgumentError):
    """No augmentation takes a keyword argument that was given."""


def _extra_parameters(augmentation: Augmentation) -> list[inspect.Parameter]:
    """Those after the data and the magnitude's parameter."""
    signature = inspect.signature(augmentation.op)
    try:
        taken = signature.bind_partial(None, None).arguments
    except TypeError:
        raise ArgumentError(
            f"expected the function of `{augmentation.name}` to take the data and a parameter, "
            f"got the signature {signature}"
        ) from None
    extra = (p for name, p in signature.parameters.items() if name not in taken)
    return [p for p in extra if p.kind != p.VAR_POSITIONAL]


def accepted(augmentation: Augmentation, kwargs: Mapping[str, Any]) -> dict[str, Any]:
    extra = _extra_parameters(augmentation)
    named = {p.name: p for p in extra if p.kind != p.VAR_KEYWORD}
    if missing := [n for n, p in named.items() if p.default is p.empty and n not in kwargs]:
        raise MissingArgException(
            f"expected the arguments {missing} for `{augmentation.name}`, got {list(kwargs)}"
        )
    return {key: value for key, value in kwargs.items() if key in named or len(named) < len(extra)}


def forbid_unused(augmentations: Iterable[Augmentation], kwargs: Mapping[str, Any]) -> None:
    used = {key for augmentation in augmentations for key in accepted(augmentation, kwargs)}
    if unused := [key for key in kwargs if key not in used]:
        raise UnusedArgException(f"expected arguments that some augmentation takes, got {unused}")
