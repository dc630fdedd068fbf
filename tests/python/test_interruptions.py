"""A signal may come at any time: the run must go on, or resume, from the last batch it got."""

import itertools
import os
import signal
import threading

import numpy as np
import pytest

from feedline import Loader, fn
from feedline._parallel.memory import MemoryReader
from feedline.tensors import TensorCPU
from support import pipeline


class Interrupting:
    """The numbers below 8, with Ctrl-C the first time that one of them is read."""

    def __init__(self, at):
        self.at = at

    def __len__(self):
        return 8

    def __getitem__(self, number):
        if number == self.at:
            self.at = None
            raise KeyboardInterrupt
        return np.array(number)


def rows(batches):
    return [[output.tolist() for output in batch] for batch in batches]


def check_goes_on(make_loader, interrupted, states=()):
    """`states` are those that a handler took."""
    batches, got = iter(interrupted), []
    with pytest.raises(KeyboardInterrupt):
        for batch in batches:
            got += rows([batch])
    rest = rows(make_loader())[len(got) :]
    for state in [*states, interrupted.state_dict()]:
        resumed = make_loader()
        resumed.load_state_dict(state)
        assert rows(resumed) == rest
    assert rows(batches) == rest


@pytest.mark.parametrize("depth", [1, 2])
@pytest.mark.parametrize("is_generator", [False, True])
def test_an_interruption_within_a_source(depth, is_generator):
    def make(at=None):
        data = Interrupting(at)
        last = (lambda: (yield from (data[n] for n in range(8)))) if is_generator else data

        def graph():
            by_sample = [fn.external_source(x, batch=False) for x in (iter(range(8)), last)]
            return fn.external_source(np.arange(8).reshape(4, 2)), *by_sample

        return Loader(pipeline(graph, 2, prefetch_queue_depth=depth), "numpy")

    check_goes_on(make, make(at=5))


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("at", [3, 4, 5])
def test_an_interruption_while_a_workers_reply_is_unpacked(monkeypatch, at):
    def make():
        def graph():
            by_batch = fn.external_source(np.arange(12).reshape(6, 2), parallel=True)
            return by_batch, fn.external_source(lambda i: np.full(2, i), parallel=True)

        return Loader(pipeline(graph, 2), "numpy")

    borrow, calls = MemoryReader.borrow, itertools.count()

    def interrupted(*arguments):
        if next(calls) == at:
            raise KeyboardInterrupt
        return borrow(*arguments)

    monkeypatch.setattr(MemoryReader, "borrow", interrupted)
    check_goes_on(make, make())


@pytest.mark.parametrize("sender", ["source", "function"])
def test_a_handler_saves_the_state_after_the_last_batch_handed_out(sender):
    states = []

    def handler(*_):
        states.append(loader.state_dict())
        raise KeyboardInterrupt

    def make(at=None):
        unsent = [at]

        def send(number):
            if number in unsent:
                unsent.clear()
                if sender == "function":  # Lets the consumer begin to wait.
                    threading.Event().wait(0.2)
                os.kill(os.getpid(), signal.SIGUSR1)
            return np.array(number)

        def graph():
            if sender == "source":
                return fn.external_source(lambda: (yield from map(send, range(8))), batch=False)
            return fn.python_function(fn.external_source(range(8), batch=False), function=send)

        return Loader(pipeline(graph, 2, prefetch_queue_depth=1), "numpy")

    loader, before = make(at=5), signal.signal(signal.SIGUSR1, handler)
    try:
        check_goes_on(make, loader, states)
    finally:
        signal.signal(signal.SIGUSR1, before)
    assert len(states) == 1


def test_an_interruption_while_a_batch_becomes_an_array_is_not_swallowed(monkeypatch):
    pipe = pipeline(fn.random.coin_flip)
    (batch,), batches, address = pipe.run(), iter(Loader(pipe, "numpy")), TensorCPU.data_ptr

    def interrupted(_):
        monkeypatch.setattr(TensorCPU, "data_ptr", address)
        raise KeyboardInterrupt

    for convert in (batches.__next__, batch.as_array, lambda: batch.at(0)):
        monkeypatch.setattr(TensorCPU, "data_ptr", interrupted)
        with pytest.raises(KeyboardInterrupt):
            convert()
