"""`fn.readers.mix`, which takes whole sources where the engine takes one output of each."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from . import _core
from ._arguments import wrong_argument
from ._operators import call_operator


def _keys(source: Any) -> list[Any] | None:
    if isinstance(source, Mapping):
        return sorted(source)
    return list(range(len(source))) if isinstance(source, (list, tuple)) else None


def mix(
    sources: Sequence[Any],
    weights: Sequence[float] | None = None,
    *,
    samples_per_epoch: int | None = None,
) -> Any:
    """Takes samples from several readers, in fixed proportions.

    Each reader goes through its own epochs at its own pace, and reads only on its turns.

    Args:
        sources: For each source, what comes of its reader: a node, or a tuple or dict of nodes and
            constants. All have the same form, and so has the result.
        weights: Each source's share of the samples; equal by default.
        samples_per_epoch: The length of an epoch in all shards; by default, that of all sources.
    """
    sources = list(sources)
    forms = [_keys(source) for source in sources]
    if not sources or any(form != forms[0] for form in forms):
        raise wrong_argument("readers.mix", f"expected sources with the same outputs, got {forms}")
    options = {
        "weights": [1] * len(sources) if weights is None else weights,
        "samples_per_epoch": samples_per_epoch,
    }

    def mixed(nodes: list[Any]) -> Any:
        return call_operator(_core.find_schema("_readers.mix"), nodes, dict(options))

    if forms[0] is None:
        return mixed(sources)
    if isinstance(sources[0], Mapping):
        return {key: mixed([source[key] for source in sources]) for key in sources[0]}
    return tuple(mixed(list(nodes)) for nodes in zip(*sources, strict=True))
