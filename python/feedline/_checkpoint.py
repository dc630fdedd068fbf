"""The stored form of where a pipeline stands. docs/formats.md describes it."""

from __future__ import annotations

import base64
import binascii
import dataclasses
import json
from collections.abc import Mapping
from typing import Any

from .errors import DataError

_VERSION = 1


@dataclasses.dataclass
class Passes:
    """How far `Loader`s have come over a pipeline."""

    #: The number of the epoch that the next `iter()` begins.
    next_epoch: int = 0
    #: Whether the epoch before that has yet to raise StopIteration.
    is_open: bool = False
    last_batch: str | None = None


def fields_of(stored: Mapping[str, Any] | bytes) -> Mapping[str, Any]:
    return stored if isinstance(stored, Mapping) else json.loads(stored)


def _check_count(value: Any, end: int = 2**62) -> None:
    if not isinstance(value, int) or not 0 <= value < end:
        raise ValueError


def _check_sources(sources: Any) -> None:
    """Before anything is restored. `Feeder.state` makes these."""
    if not isinstance(sources["ended"], bool) or not isinstance(sources["positions"], list):
        raise TypeError
    for name in ("epoch", "iteration", "samples"):
        _check_count(sources[name])
    _check_count(sources["used"], 2**31)
    for position in sources["positions"]:
        _check_count(position)


@dataclasses.dataclass
class State:
    engine: bytes
    passes: Passes
    #: What the pipeline's external sources need, if it has any.
    sources: Any

    def to_dict(self) -> dict[str, Any]:
        return {
            "version": _VERSION,
            "engine": base64.b64encode(self.engine).decode(),
            "passes": dataclasses.asdict(self.passes),
            "sources": self.sources,
        }

    def to_bytes(self) -> bytes:
        return json.dumps(self.to_dict()).encode()

    @classmethod
    def of(cls, stored: Mapping[str, Any] | bytes) -> State:
        try:
            fields = fields_of(stored)
            if (version := fields["version"]) > _VERSION:
                raise DataError(
                    f"expected a state of version {_VERSION}, got {version}; upgrade feedline"
                )
            passes = Passes(**fields["passes"])
            passes.next_epoch = int(passes.next_epoch)
            _check_count(passes.next_epoch)
            if fields["sources"] is not None:
                _check_sources(fields["sources"])
            return cls(base64.b64decode(fields["engine"]), passes, fields["sources"])
        except (KeyError, TypeError, ValueError, OverflowError, RecursionError, binascii.Error):
            raise DataError(
                f"expected what `state_dict` or `checkpoint` returned, got {stored!r:.80}"
            ) from None
