"""Starts, talks to and stops a pipeline's worker processes."""

from __future__ import annotations

import contextlib
import functools
import itertools
import multiprocessing
import multiprocessing.process
import os
import select
import signal
import time
import weakref
from collections.abc import Callable, Sequence
from multiprocessing.reduction import send_handle
from typing import Any

from .._sources import Source
from ..errors import ArgumentError, WorkerError
from .memory import MemoryReader, Run
from .pickler import pack_sources
from .reader import Done, ParallelReader
from .worker import GRACE_SECONDS, Replies, Reply, Task, serve

_CHECK_MILLISECONDS = 100


def _viewed(output: list[Run] | Run, memory: Any) -> Any:
    if isinstance(output, Run):
        return output.view(memory)[0, ...]
    return [sample for run in output for sample in run.view(memory)]


class Worker:
    """The parent's end of one process. Tasks are done, and are to be collected, in order."""

    def __init__(self, method: str, number: int, load: Callable[[], Sequence[Source]]) -> None:
        context: Any = multiprocessing.get_context(method)
        self._parent = os.getpid()
        # First what can fail, so that no process is left behind.
        self._memory = MemoryReader()
        self._connection, theirs = context.Pipe()
        self._replies = Replies(self._connection)
        arguments = theirs, self._parent, number, load
        name = f"feedline-worker-{number}"
        self.process = context.Process(target=serve, args=arguments, name=name, daemon=True)
        self.process.start()
        # Or any forked child of this process would end the worker as it exits.
        getattr(multiprocessing.process, "_children", set()).discard(self.process)
        theirs.close()
        with contextlib.suppress(OSError):  # A death is reported when a result is due.
            send_handle(self._connection, self._memory.descriptor, self.process.pid)
        self._poll = select.poll()
        self._poll.register(self._connection, select.POLLIN)
        self._serials = itertools.count()
        #: For each task that is wanted, its results once they have come.
        self._wanted: dict[int, Done | None] = {}
        #: Stays true if the wait for a reply is interrupted, which loses nothing.
        self.is_awaited = False

    def send(self, message: Any) -> None:
        if os.getpid() == self._parent:
            with contextlib.suppress(OSError):
                self._connection.send(message)

    def submit(self, task: Task) -> int:
        serial = next(self._serials)
        self._wanted[serial] = None
        self.send((serial, task, self._memory.take_released()))
        return serial

    def wait(self, serial: int) -> Done:
        while (found := self._wanted[serial]) is None:
            reply = self._receive()
            memory = self._memory.borrow(reply.blocks)
            if reply.number in self._wanted:
                outputs = [_viewed(output, memory) for output in reply.outputs]
                failures = {index: raised.error() for index, raised in reply.failures.items()}
                self._wanted[reply.number] = Done(outputs, failures, reply.position)
        return found

    def forget(self, serial: int) -> None:
        if self._wanted.pop(serial) is None:
            self.send(serial)

    def _receive(self) -> Reply:
        with contextlib.suppress(EOFError, OSError):
            self.is_awaited = True
            while (
                not (is_ready := self._poll.poll(_CHECK_MILLISECONDS)) and self.process.is_alive()
            ):
                pass
            self.is_awaited = False
            if is_ready:
                return self._replies.receive()
        self.process.join(1)
        code = self.process.exitcode
        how = f"exited with code {code}; it may have printed why"
        if code is not None and code < 0:
            how = f"was ended by signal {-code} ({signal.strsignal(-code)})"
            how += "; memory may have run out" * (-code == signal.SIGKILL)
        raise WorkerError(f"[external_source] the worker process {self.process.pid} {how}")

    def finish(self, deadline: float) -> None:
        self.process.join(max(0, deadline - time.monotonic()))
        self.process.kill()
        self.process.join()
        self._connection.close()
        self._replies.socket.close()


def _stop(workers: list[Worker], owner: int) -> None:
    if os.getpid() != owner:
        return
    for worker in workers:
        worker.send(None)
    deadline = time.monotonic() + 2 * GRACE_SECONDS
    while workers:
        workers.pop().finish(deadline)


class WorkerPool:
    """The workers stop when nothing refers to it any more."""

    def __init__(self, sources: list[Source], count: int, method: str, pickler: Any) -> None:
        self.sources = sources
        #: The interruptions that may have lost a task or a reply, of any source.
        self.mishaps = 0
        self._method, self._is_used = method, False
        self._load = (
            functools.partial(list, sources) if method == "fork" else pack_sources(sources, pickler)
        )
        if all(source.is_iterable for source in sources):  # Each is read by one process.
            count = min(count, len(sources))
        self.count = count
        self._start()

    def _start(self) -> None:
        self.workers: list[Worker] = []
        weakref.finalize(self, _stop, self.workers, os.getpid())
        for number in range(self.count):
            self.workers.append(Worker(self._method, number, self._load))
        self._owner = os.getpid()

    def claim(self) -> None:
        """Comes before each use. A forked child must not talk to its parent's workers."""
        if self._owner != os.getpid():
            if self._is_used:
                raise ArgumentError(
                    "expected a pipeline that has not run before the fork; its worker processes "
                    "are the parent's, so create the pipeline in the child"
                )
            self._start()
        self._is_used = True

    def note_interruption(self) -> None:
        self.mishaps += not any(worker.is_awaited for worker in self.workers)
        for worker in self.workers:
            worker.is_awaited = False

    def reader(self, source: Source, batch_size: int) -> ParallelReader:
        return ParallelReader(source, self, batch_size)
