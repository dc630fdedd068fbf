"""Where a DataLoader stands in an epoch. docs/formats.md describes the stored form."""

from __future__ import annotations

import base64
import dataclasses
import itertools
import warnings
import zlib
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import torch

from .._ranks import find_rank
from ..errors import ArgumentError, DataError

_VERSION = 1


def _samplers(loader: Any) -> list[Any]:
    """The loader's own, and those that they wrap."""
    found: list[Any] = []
    sampler = loader.sampler if loader.batch_sampler is None else loader.batch_sampler
    while sampler is not None and not any(sampler is other for other in found):
        found.append(sampler)
        sampler = getattr(sampler, "sampler", None)
    return found


def _generators(loader: Any) -> list[Any]:
    """PyTorch's global one, and then those that the loader and its samplers were given."""
    given = [getattr(owner, "generator", None) for owner in (loader, *_samplers(loader))]
    return [torch.default_generator, *(x for x in given if isinstance(x, torch.Generator))]


def _with_epochs(loader: Any) -> list[Any]:
    return [x for x in _samplers(loader) if hasattr(x, "set_epoch") and hasattr(x, "epoch")]


def _length(sized: Any) -> int | None:
    try:
        return len(sized)
    except (TypeError, NotImplementedError):
        return None


def _sizes(loader: Any) -> list[int | None]:
    return [_length(loader.dataset), loader.batch_size, _length(loader), find_rank().world_size]


def _index_batches(loader: Any) -> Iterator[list[Any]]:
    if loader.batch_sampler is None:
        return ([index] for index in loader.sampler)
    return (x.tolist() if hasattr(x, "tolist") else list(x) for x in loader.batch_sampler)


def _checksum(indices: list[Any], before: int) -> int:
    """The ends of each batch tell one order from another."""
    return zlib.crc32(repr(indices[:2] + indices[-2:]).encode(), before)


@dataclasses.dataclass
class Position:
    #: As `_sizes` gives them.
    sizes: list[int | None]
    #: The states of `_generators` before the epoch, which decide its order and its draws.
    generators: list[str]
    sampler_epochs: list[int]
    rank: int
    #: Of the batches that were handed out.
    batches: int = 0
    checksum: int = 0

    @classmethod
    def before_epoch(cls, loader: Any) -> Position:
        states = [x.get_state().numpy().tobytes() for x in _generators(loader)]
        return cls(
            _sizes(loader),
            [base64.b64encode(state).decode() for state in states],
            [int(sampler.epoch) for sampler in _with_epochs(loader)],
            find_rank().rank,
        )

    def note_handed_out(self, indices: list[Any]) -> None:
        self.batches += 1
        self.checksum = _checksum(indices, self.checksum)

    def to_dict(self) -> dict[str, Any]:
        return {"version": _VERSION, **dataclasses.asdict(self)}

    @classmethod
    def of(cls, stored: Mapping[str, Any], loader: Any) -> Position:
        try:
            if (version := stored["version"]) > _VERSION:
                raise DataError(
                    f"expected a state of version {_VERSION}, got {version}; upgrade feedline"
                )
            position = cls(**{field.name: stored[field.name] for field in dataclasses.fields(cls)})
        except (KeyError, TypeError):
            raise DataError(f"expected what `state_dict` returned, got {stored!r:.80}") from None
        own = cls.before_epoch(loader)
        if position.batches and list(position.sizes) != own.sizes:
            raise ArgumentError(
                "cannot resume within an epoch: the state's samples, batch size, batches and world "
                f"size are {position.sizes}, and this DataLoader's are {own.sizes}"
            )
        if position.batches and len(position.generators) != len(own.generators):
            raise ArgumentError("cannot resume: the state is of a DataLoader with other samplers")
        return position

    def set_generators(self, loader: Any, first: int = 0) -> None:
        for generator, text in list(zip(_generators(loader), self.generators, strict=False))[
            first:
        ]:
            generator.set_state(
                torch.from_numpy(np.frombuffer(base64.b64decode(text), np.uint8).copy())
            )


@dataclasses.dataclass
class Epoch:
    position: Position
    #: Decides the draws. It differs between ranks.
    key: int
    #: The batches that are left, and the samples before them.
    batches: Iterator[list[Any]]
    offset: int = 0

    @classmethod
    def begin(cls, loader: Any, stored: Position | None) -> Epoch:
        if stored is not None and stored.batches:
            epochs = zip(_with_epochs(loader), stored.sampler_epochs, strict=False)
            if all(sampler.epoch <= epoch for sampler, epoch in epochs):
                return cls._resume(loader, stored)
        elif stored is not None:
            stored.set_generators(loader, first=1)
        position = Position.before_epoch(loader)
        # PyTorch's DataLoader makes this draw too, so one seed gives both the same order.
        seed = int(torch.empty((), dtype=torch.int64).random_(generator=loader.generator))
        key = hash((seed, position.rank, *position.sampler_epochs)) % 2**46
        return cls(position, key, _index_batches(loader))

    @classmethod
    def _resume(cls, loader: Any, stored: Position) -> Epoch:
        """Has the samplers give their order again, without loading what they gave before."""
        for sampler, number in zip(_with_epochs(loader), stored.sampler_epochs, strict=False):
            sampler.set_epoch(number)
        with torch.random.fork_rng(devices=[]):
            stored.set_generators(loader)
            epoch = cls.begin(loader, None)
            for indices in itertools.islice(epoch.batches, stored.batches):
                epoch.position.note_handed_out(indices)
                epoch.offset += len(indices)
        if epoch.position.rank == stored.rank and epoch.position.checksum != stored.checksum:
            warnings.warn(
                "the sampler did not repeat its order, so this epoch may repeat or miss samples; "
                "let it draw from a torch.Generator in its `generator`, or follow `set_epoch`",
                stacklevel=5,
            )
        return epoch
