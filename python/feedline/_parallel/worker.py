"""What runs in a worker process, and the messages that it exchanges with its parent."""

from __future__ import annotations

import dataclasses
import gc
import os
import pickle
import queue
import signal
import socket
import sys
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from multiprocessing.connection import Connection
from multiprocessing.reduction import recv_handle
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._arrays import adapt
from .._sources import SampleInfo, Source, SourceReader
from ..errors import ArgumentError, FeedlineError
from ..tensors import _TensorList
from .memory import Block, MemoryWriter, Run

#: How long a worker may go on with a call after it was told to stop, or its parent has died.
GRACE_SECONDS = 0.25
_SIZE_BYTES = 8


class Task(NamedTuple):
    source: int
    #: What the source is called with; for samples, with the first.
    info: Any = None
    length: int = 1
    #: For an iterable that is to start anew: the items to pass over.
    seek: int | None = None


class Reply(NamedTuple):
    number: int
    #: For each output, its good samples; or one array that is a whole batch.
    outputs: list[list[Run] | Run]
    #: By the call's number within the task. A StopIteration is the last.
    failures: dict[int, Raised]
    blocks: list[Block]
    position: int


class Replies:
    """One end of a connection. Unlike `Connection.recv`, it takes a reply together with its size,
    so that Ctrl-C does not leave a part behind."""

    def __init__(self, connection: Connection) -> None:
        self.socket = socket.socket(fileno=os.dup(connection.fileno()))
        self.socket.setblocking(True)  # A default socket timeout undoes that, for both handles.

    def send(self, reply: Reply) -> None:
        data = pickle.dumps(reply)
        self.socket.sendall((_SIZE_BYTES + len(data)).to_bytes(_SIZE_BYTES, "little") + data)

    def receive(self) -> Reply:
        size = int.from_bytes(self.socket.recv(_SIZE_BYTES, socket.MSG_PEEK), "little")
        data = b""
        while len(data) < size and (part := self.socket.recv(size - len(data), socket.MSG_WAITALL)):
            data += part
        if not data or len(data) < size:
            raise EOFError
        return pickle.loads(data[_SIZE_BYTES:])  # type: ignore[no-any-return]


class WorkerTraceback(Exception):
    """The cause of an exception that was raised in a worker."""


class Raised:
    """An exception on its way to the parent."""

    def __init__(self, error: Exception) -> None:
        self._text = "".join(traceback.format_exception(error)).rstrip()
        try:
            self._pickled = pickle.dumps(error)
        except Exception:
            self._pickled = b""

    def error(self) -> Exception:
        error: Exception
        try:
            error = pickle.loads(self._pickled)
        except Exception:
            error = FeedlineError(f"[external_source] {self._text.splitlines()[-1]}")
        error.__cause__ = WorkerTraceback(f"in a worker process\n{self._text}")
        return error


def _as_array(value: Any) -> NDArray[Any]:
    if isinstance(value, np.ndarray) and value.dtype.kind in "biuf" and value.dtype.isnative:
        return value
    if hasattr(value, "__cuda_array_interface__"):
        raise ArgumentError("[external_source] expected arrays on the CPU with `parallel=True`")
    if isinstance(value, bytes):
        value = memoryview(value)
    try:
        array = np.asarray(value.detach() if hasattr(value, "detach") else value)
        if array.dtype.name == "bfloat16":
            raise TypeError("workers pass no bfloat16; give float32, and use `fn.cast`")
        return adapt(array, 0)  # type: ignore[no-any-return]
    except (TypeError, ValueError) as error:
        raise ArgumentError(f"[external_source] cannot take {value!r:.100}: {error}") from None


def _infos(task: Task) -> Iterator[Any]:
    yield (first := task.info)
    for step in range(1, task.length):
        yield SampleInfo(
            first.idx_in_epoch + step, first.idx_in_batch + step, first.iteration, first.epoch_idx
        )


def _store_batch(batch: Any, memory: MemoryWriter) -> list[Run] | Run:
    runs: list[Run] = []
    is_list = isinstance(batch, (list, tuple, deque, _TensorList))
    for array in batch if is_list else [batch]:
        memory.store(_as_array(array), runs)
    return runs if is_list else runs[0]


def _work(reader: SourceReader, task: Task, memory: MemoryWriter) -> tuple[Any, dict[int, Raised]]:
    source = reader.source
    outputs: list[Any] = [[] for _ in range(source.num_outputs or 1)]
    failures = {}
    for index, info in enumerate(_infos(task)):
        try:
            if task.seek is not None:
                reader.seek(task.seek)
            values = source.outputs_in(reader.read(info))
            if source.is_batch:
                outputs = [_store_batch(batch, memory) for batch in values]
                continue
            for array, runs in zip([*map(_as_array, values)], outputs, strict=True):
                memory.store(array, runs)
        except Exception as error:
            failures[index] = Raised(error)
            if isinstance(error, StopIteration):
                break
    return outputs, failures


def _listen(connection: Connection, parent: int, tasks: Any, cancelled: set[int]) -> None:
    """On a thread of its own, so that the parent's sending never waits for the user's code."""
    try:
        # Other children of the parent may keep the connection open after it has died.
        while os.getppid() == parent:
            if not connection.poll(GRACE_SECONDS):
                continue
            if (message := connection.recv()) is None:
                break
            if isinstance(message, int):
                cancelled.add(message)
            else:
                tasks.put(message)
    except (EOFError, OSError):
        pass
    tasks.put(None)
    time.sleep(GRACE_SECONDS)
    os._exit(0)


def _leave_the_parent(number: int) -> None:
    gc.freeze()  # The parent's garbage is not ours to finalize, nor its pages ours to copy.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if number > 0 and "numpy.random" in sys.modules:  # Or all workers would draw the same numbers.
        np.random.seed([np.random.randint(2**31), number])
    if torch := sys.modules.get("torch"):
        torch.set_num_threads(1)  # Its thread pool does not survive a fork.
        torch.default_generator.manual_seed((torch.initial_seed() + number) % 2**64)


def serve(
    connection: Connection, parent: int, number: int, load: Callable[[], Sequence[Source]]
) -> None:
    _leave_the_parent(number)
    memory = MemoryWriter(recv_handle(connection))
    replies = Replies(connection)
    tasks: queue.SimpleQueue[tuple[int, Task, list[Block]] | None] = queue.SimpleQueue()
    cancelled: set[int] = set()
    threading.Thread(
        target=_listen, args=(connection, parent, tasks, cancelled), daemon=True
    ).start()
    # Only the parent knows when an epoch has really ended, since calls here are ahead of it.
    readers = [
        SourceReader(dataclasses.replace(source, cycle="no") if source.cycle == "raise" else source)
        for source in load()
    ]
    for serial, task, released in iter(tasks.get, None):
        memory.take_back(released)
        reader = readers[task.source]
        outputs, failures = ([], {}) if serial in cancelled else _work(reader, task, memory)
        cancelled.discard(serial)
        try:
            replies.send(Reply(serial, outputs, failures, memory.hand_over(), reader.position))
        except OSError:
            return
