"""Where a DataLoader stands in an epoch. docs/formats.md describes the stored form."""

from __future__ import annotations

import base64
import dataclasses
import hashlib
import itertools
import warnings
import zlib
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import torch
from torch.utils import data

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


def _distributed_sampler(loader: Any) -> Any:
    """None unless the batches are known to be dealt out from one order of the whole data set."""
    batches = loader.batch_sampler
    is_plain = type(batches) is data.BatchSampler
    return (
        batches.sampler if is_plain and type(batches.sampler) is data.DistributedSampler else None
    )


def _deal_again(loader: Any, dealt: int, seed: int | None) -> Any:
    """This rank's batches of what is left of that order, with the end that PyTorch gives it."""
    sampler, batches = _distributed_sampler(loader), loader.batch_sampler
    whole = data.DistributedSampler(sampler.dataset, 1, 0, seed is not None, seed or 0)
    whole.set_epoch(sampler.epoch)
    order, ranks = list(whole), sampler.num_replicas
    left = order[dealt:]
    if sampler.drop_last:
        del left[len(left) // ranks * ranks :]
    else:
        left += itertools.islice(itertools.cycle(order), -len(left) % ranks)
    return data.BatchSampler(left[sampler.rank :: ranks], batches.batch_size, batches.drop_last)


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


def _key_of(numbers: list[int]) -> int:
    """Not `hash`, which may change with Python's version while stored states depend on it."""
    return int.from_bytes(hashlib.sha256(repr(numbers).encode()).digest(), "big") % 2**46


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
    #: With a `_distributed_sampler`: the samples that all ranks handed out, and its shuffle's seed.
    dealt: int | None = None
    order_seed: int | None = None

    @classmethod
    def before_epoch(cls, loader: Any) -> Position:
        states = [x.get_state().numpy().tobytes() for x in _generators(loader)]
        position = cls(
            _sizes(loader),
            [base64.b64encode(state).decode() for state in states],
            [int(sampler.epoch) for sampler in _with_epochs(loader)],
            find_rank().rank,
        )
        if (sampler := _distributed_sampler(loader)) is not None:
            position.dealt, position.order_seed = 0, int(sampler.seed) if sampler.shuffle else None
        return position

    @property
    def is_within_epoch(self) -> bool:
        return bool(self.batches or self.dealt)

    def note_handed_out(self, loader: Any, indices: list[Any]) -> None:
        self.batches += 1
        if self.dealt is None:
            self.checksum = _checksum(indices, self.checksum)
        else:
            self.dealt += len(indices) * _distributed_sampler(loader).num_replicas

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
        if position.is_within_epoch:
            position._check_fits(cls.before_epoch(loader))
        return position

    def _check_fits(self, own: Position) -> None:
        is_dealt = self.dealt is not None
        if len(self.generators) != len(own.generators) or is_dealt != (own.dealt is not None):
            raise ArgumentError("cannot resume: the state is of a DataLoader with other samplers")
        if self.sizes[0] != own.sizes[0] or (not is_dealt and list(self.sizes) != own.sizes):
            raise ArgumentError(
                "cannot resume within an epoch: the state's samples, batch size, batches and world "
                f"size are {self.sizes}, and this DataLoader's are {own.sizes}; only the last "
                "three may change, and only with a DistributedSampler"
            )

    def set_generators(self, loader: Any, first: int = 0) -> None:
        pairs = zip(_generators(loader)[first:], self.generators[first:], strict=False)
        for generator, text in pairs:
            state = np.frombuffer(base64.b64decode(text), np.uint8)
            generator.set_state(torch.from_numpy(state.copy()))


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
        if stored is not None and stored.is_within_epoch:
            epochs = zip(_with_epochs(loader), stored.sampler_epochs, strict=False)
            if all(sampler.epoch <= epoch for sampler, epoch in epochs):
                return cls._resume(loader, stored)
        elif stored is not None:
            stored.set_generators(loader, first=1)
        position = Position.before_epoch(loader)
        # PyTorch's DataLoader makes this draw too, so one seed gives both the same order.
        seed = int(torch.empty((), dtype=torch.int64).random_(generator=loader.generator))
        key = _key_of([seed, position.rank, *position.sampler_epochs])
        return cls(position, key, _index_batches(loader))

    @classmethod
    def _resume(cls, loader: Any, stored: Position) -> Epoch:
        """Has the samplers give their order again, without loading what they gave before."""
        for sampler, number in zip(_with_epochs(loader), stored.sampler_epochs, strict=False):
            sampler.set_epoch(number)
        with torch.random.fork_rng(devices=[]):
            stored.set_generators(loader)
            epoch = cls.begin(loader, None)
            if stored.dealt is None:
                epoch._pass_over(loader, stored)
            else:
                epoch._deal_from(loader, stored.dealt, stored.order_seed)
        return epoch

    def _pass_over(self, loader: Any, stored: Position) -> None:
        for indices in itertools.islice(self.batches, stored.batches):
            self.position.note_handed_out(loader, indices)
            self.offset += len(indices)
        if self.position.rank == stored.rank and self.position.checksum != stored.checksum:
            warnings.warn(
                "the sampler did not repeat its order, so this epoch may repeat or miss samples; "
                "let it draw from a torch.Generator in its `generator`, or follow `set_epoch`",
                stacklevel=6,
            )

    def _deal_from(self, loader: Any, dealt: int, seed: int | None) -> None:
        left = _deal_again(loader, dealt, seed)
        self.batches, self.offset = iter(left), dealt // _distributed_sampler(loader).num_replicas
        # Counted from the end, so that the last batch is known for the last at any world size.
        self.position.batches = len(loader) - len(left)
        self.position.dealt, self.position.order_seed = dealt, seed
