"""Where the shards of a reader stand in its endless stream."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence
from typing import Any

from .._pipeline import Pipeline
from ..errors import ArgumentError


def divide_up(count: int, size: int) -> int:
    return -(-count // size)


def shared_reader_meta(pipes: Sequence[Pipeline], name: str) -> tuple[dict[str, Any], list[int]]:
    """What the pipelines' readers of that name have in common, and the shard of each."""
    metas = [pipe.reader_meta(name) for pipe in pipes]
    for key in ("epoch_size", "number_of_shards", "pad_last_batch", "stick_to_shard"):
        if len({meta[key] for meta in metas}) > 1:
            found = [meta[key] for meta in metas]
            raise ArgumentError(f'expected one {key} in all readers named "{name}", got {found}')
    if metas[0]["epoch_size"] < 0:
        raise ArgumentError(
            f'expected a reader that knows its length, but "{name}" is a stream; give it '
            "`samples_per_epoch`, or use `feedline.Loader`"
        )
    return metas[0], [meta["shard_id"] for meta in metas]


@dataclasses.dataclass
class Shards:
    """An iterator follows all shards, not only its own, so that all ranks take the same steps."""

    #: The number of samples in each shard.
    sizes: list[int]
    #: The shard that each of the iterator's pipelines is in.
    own: list[int]
    rotates: bool
    #: For each rank: the length of its epoch, and how much of it filled the previous one.
    lengths: list[int]
    leads: list[int]

    @classmethod
    def of(cls, total: int, count: int, own: list[int], rotates: bool) -> Shards:
        sizes = [total * (shard + 1) // count - total * shard // count for shard in range(count)]
        return cls(sizes, own, rotates, list(sizes), [0] * count)

    def move_on(self) -> None:
        if self.rotates:
            self.own = [(shard + 1) % len(self.sizes) for shard in self.own]

    def carry_over(self, position: int) -> int:
        """Counts what was read beyond an epoch towards the next; returns the most left of that."""
        taken = position - min(self.leads)
        self.leads = [a + taken - n for a, n in zip(self.leads, self.lengths, strict=True)]
        if self.rotates:
            self._rotate_lengths()
        return max(n - lead for n, lead in zip(self.lengths, self.leads, strict=True))

    def skip_epoch(self) -> int:
        """Passes over an epoch that filled the previous one, and returns the next one's length."""
        self.leads = [0] * len(self.leads)
        self._rotate_lengths()
        return max(self.lengths)

    def _rotate_lengths(self) -> None:
        self.lengths.insert(0, self.lengths.pop())
