"""Which of a job's processes this is, and which GPU is its own."""

from __future__ import annotations

import numbers
import os
import sys
from typing import TYPE_CHECKING, NamedTuple

from . import _core
from .errors import ArgumentError

if TYPE_CHECKING:
    from ._pipeline import Pipeline


class Rank(NamedTuple):
    rank: int
    world_size: int
    gpu: int | None


def _launcher_number(name: str, default: int) -> int:
    text = os.environ.get(name) or str(default)
    if not text.isdecimal():
        raise ArgumentError(f"expected a whole number in the variable {name}, got {text!r}")
    return int(text)


def _own_gpu() -> int | None:
    torch = sys.modules.get("torch")
    # 0 is also the device of a program that has not chosen one yet.
    if torch is not None and torch.cuda.is_initialized() and torch.cuda.current_device() > 0:
        return int(torch.cuda.current_device())
    count = _core.gpu_count()
    return _launcher_number("LOCAL_RANK", 0) % count if count else None


def find_rank() -> Rank:
    """Asks only the frameworks that the program has imported, and talks to no other rank."""
    group = sys.modules.get("torch.distributed")
    if group is not None and group.is_available() and group.is_initialized():
        return Rank(group.get_rank(), group.get_world_size(), _own_gpu())
    # Asking JAX starts its backends, after which it could no longer join a job.
    jax = sys.modules.get("jax")
    if jax is not None and jax.distributed.is_initialized():
        device = jax.local_devices()[0]
        gpu = device.local_hardware_id if device.platform == "gpu" else _own_gpu()
        return Rank(jax.process_index(), jax.process_count(), gpu)
    # torchrun says the same before there is a process group.
    return Rank(_launcher_number("RANK", 0), _launcher_number("WORLD_SIZE", 1), _own_gpu())


def share_order(pipe: Pipeline, shard: str | tuple[int, int]) -> tuple[int, int]:
    """Builds a pipeline as one rank of several, and returns the rank and the world size."""
    if shard == "auto":
        rank, world_size, gpu = find_rank()
        if pipe._engine is None and pipe._engine_options.device_id is None:
            pipe._engine_options.device_id = gpu
    elif isinstance(shard, (tuple, list)) and len(shard) == 2 and all(map(_is_count, shard)):
        rank, world_size = map(int, shard)
    else:
        raise ArgumentError(f'expected `shard` to be "auto" or (rank, world size), got {shard!r}')
    before, pipe._share = pipe._share, (rank, world_size)
    try:
        pipe._built().share_order(rank, world_size)
    except BaseException:
        pipe._share = before
        raise
    return rank, world_size


def _is_count(value: object) -> bool:
    return isinstance(value, numbers.Integral) and 0 <= int(value) < 2**31
