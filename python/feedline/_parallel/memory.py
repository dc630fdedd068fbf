"""One worker's shared memory: a file with no name, which the kernel frees however processes end.

The worker cuts blocks from it. The parent tells it which ones nothing reads any more.
"""

from __future__ import annotations

import ctypes
import mmap
import os
import weakref
from collections import defaultdict, deque
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

# Pages that are never touched cost nothing.
_SMALLEST_BLOCK = 4 << 20
_ALIGNMENT = 64
_CLOSE_ON_EXEC = 1


@dataclass(slots=True)
class Run:
    """Arrays that are alike and evenly spaced, so that the parent handles them as one."""

    shape: tuple[int, ...]
    dtype: np.dtype[Any]
    offset: int
    count: int = 1
    step: int = 0

    def view(self, memory: NDArray[np.uint8]) -> NDArray[Any]:
        first = np.ndarray(self.shape, self.dtype, memory, self.offset)
        shape, strides = (self.count, *self.shape), (self.step, *first.strides)
        return np.ndarray(shape, self.dtype, memory, self.offset, strides)


class Block(NamedTuple):
    offset: int
    size: int


class MemoryWriter:
    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._mapping: Any = b""
        self._free: defaultdict[int, list[Block]] = defaultdict(list)
        self._filled: list[Block] = []
        self._unused = self._next = self._end = 0

    def store(self, array: NDArray[Any], runs: list[Run]) -> None:
        """Copies an array, and adds it to the end of `runs`."""
        if not self._filled or self._next + array.nbytes > self._end:
            block = self._take_block(max(_SMALLEST_BLOCK, 1 << (array.nbytes - 1).bit_length()))
            self._filled.append(block)
            self._next, self._end = block.offset, block.offset + block.size
        offset = self._next
        self._next += array.nbytes + -array.nbytes % _ALIGNMENT
        if array.flags.c_contiguous:
            self._mapping[offset : offset + array.nbytes] = array
        else:
            np.ndarray(array.shape, array.dtype, self._mapping, offset)[...] = array
        if runs and (last := runs[-1]).shape == array.shape and last.dtype == array.dtype:
            if last.count == 1:
                last.step = offset - last.offset
            if offset == last.offset + last.count * last.step:
                last.count += 1
                return
        runs.append(Run(array.shape, array.dtype, offset))

    def _take_block(self, size: int) -> Block:
        if self._free[size]:
            return self._free[size].pop()
        if self._unused + size > len(self._mapping):
            length = 2 * (self._unused + size)
            os.ftruncate(self._descriptor, length)
            self._mapping = mmap.mmap(self._descriptor, length)
        self._unused += size
        return Block(self._unused - size, size)

    def hand_over(self) -> list[Block]:
        """The blocks of what was stored since the last call."""
        filled, self._filled = self._filled, []
        return filled

    def take_back(self, blocks: list[Block]) -> None:
        for block in blocks:
            self._free[block.size].append(block)


def _nameless_file() -> int:
    # Conda's Python has no os.memfd_create.
    descriptor = ctypes.CDLL(None, use_errno=True).memfd_create(b"feedline-worker", _CLOSE_ON_EXEC)
    if descriptor < 0:
        raise OSError(ctypes.get_errno(), "cannot create shared memory for a worker")
    return int(descriptor)


def _free(descriptor: int, owner: int) -> None:
    if os.getpid() == owner:  # Processes forked since hold the file too, and would keep its pages.
        os.ftruncate(descriptor, 0)
    os.close(descriptor)


class _File:
    def __init__(self) -> None:
        self.descriptor = _nameless_file()
        weakref.finalize(self, _free, self.descriptor, os.getpid()).atexit = False


class _Mapping(mmap.mmap):
    file: _File  # Which must not be emptied while arrays view it.


class MemoryReader:
    def __init__(self) -> None:
        self._file = _File()
        self.descriptor = self._file.descriptor
        self._mapping: Any = b""
        self._lent: dict[int, tuple[weakref.ref[Any], list[Block]]] = {}
        self._returned: deque[weakref.ref[Any]] = deque()

    def borrow(self, blocks: list[Block]) -> NDArray[np.uint8]:
        """All of the memory. The blocks are released once no view of this array is left.

        It is read-only, so the engine gives users a copy, and they cannot hold a block for long.
        """
        if any(block.offset + block.size > len(self._mapping) for block in blocks):
            mapping = _Mapping(self.descriptor, 0, access=mmap.ACCESS_READ)
            mapping.file, self._mapping = self._file, mapping
        whole = np.frombuffer(self._mapping, np.uint8)
        # A callback written in Python would swallow a KeyboardInterrupt.
        reference = weakref.ref(whole, self._returned.append)
        self._lent[id(reference)] = reference, blocks
        return whole

    def take_released(self) -> list[Block]:
        references = [self._returned.popleft() for _ in range(len(self._returned))]
        return [block for one in references for block in self._lent.pop(id(one), (one, []))[1]]
