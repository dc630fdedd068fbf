"""Ctrl-C gets out of every call that waits, and a stalled server holds up nothing afterwards."""

import contextlib
import gzip
import itertools
import signal
import threading
import time

import numpy as np
import pytest

from children import eventually, isolated, press_ctrl_c, run_child, status
from container_files import tar_bytes
from feedline import Loader, fn
from servers import web_server
from support import pipeline, values

PATIENT = {"request_timeout": 1000}


@contextlib.contextmanager
def stalling_server(asks_to_come_back=False):
    """Once `is_stalled` is set it answers nothing, and presses Ctrl-C at the first request."""
    tar = tar_bytes([(f"{number}.bin", bytes([number])) for number in range(3)])
    unpressed = threading.Lock()

    def answer(handler):
        if not server.is_stalled:
            return handler.serve()
        if asks_to_come_back:
            handler.reply(503, headers={"Retry-After": "900"})
        if unpressed.acquire(blocking=False):
            press_ctrl_c()
        return server.ended.wait(300)

    with web_server() as server:
        server.files = {"/a": b"a", "/tar": tar, "/gz": gzip.compress(tar, 0)}
        server.answer, server.is_stalled = answer, False
        yield server


def interrupted(server):
    server.is_stalled = True
    return pytest.raises(KeyboardInterrupt)


@isolated
def test_while_a_server_is_awaited():
    def shards(url):
        return pipeline(lambda: fn.readers.webdataset(paths=[url] * 3, ext=["bin"], **PATIENT))

    for asks_to_come_back in (False, True):
        with stalling_server(asks_to_come_back) as server, interrupted(server):
            shards(server.url + "/tar")

    with stalling_server() as server:
        stream = shards(server.url + "/gz")
        with interrupted(server):
            stream.run()
        del stream

    with stalling_server() as server:
        pipe = pipeline(lambda: fn.readers.file(files=[server.url + "/a"], **PATIENT)[0], 2)
        with interrupted(server):
            pipe.run()
        server.is_stalled = False
        assert [batch.tolist() for (batch,) in Loader(pipe, "numpy")] == [[[ord("a")]]]


class Stuck:
    """A callback that waits at its first call."""

    def __init__(self):
        self.entered, self.freed = threading.Event(), threading.Event()

    def __call__(self, number):
        self.entered.set()
        self.freed.wait(300)
        return number

    def pipeline(self):
        numbers = np.arange(8).reshape(4, 2)
        pipe = pipeline(lambda: fn.python_function(fn.external_source(numbers), function=self), 2)
        pipe.schedule_run()
        assert self.entered.wait(60)
        return pipe


@isolated
def test_while_a_callback_is_awaited():
    stuck = Stuck()
    loader = Loader(stuck.pipeline(), "numpy")
    for call in (loader.pipe.run, loader.__iter__, loader.__iter__):
        with pytest.raises(KeyboardInterrupt):
            threading.Timer(0.1, press_ctrl_c).start()
            call()
    stuck.freed.set()
    assert [batch.tolist() for (batch,) in loader] == [[0, 1], [2, 3], [4, 5], [6, 7]]


@isolated
def test_while_a_later_batch_is_awaited_to_replace_a_lost_one():
    stuck, calls = Stuck(), itertools.count()

    def call():
        return stuck(np.array(1)) if next(calls) else 1 / 0

    pipe = pipeline(lambda: fn.python_function(function=call), 1, on_error="replace")
    pipe.schedule_run()
    assert stuck.entered.wait(60)
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.1, press_ctrl_c).start()
        pipe.run()
    stuck.freed.set()
    assert values(pipe.run()[0]) == [1]


@isolated
def test_while_a_worker_is_awaited():
    pipe = pipeline(lambda: fn.external_source(lambda _: time.sleep(300), parallel=True))
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.1, press_ctrl_c).start()
        pipe.run()


@isolated
def test_dropping_a_pipeline_does_not_wait_for_a_callback_that_waits_for_the_dropper():
    threads, stuck = status("Threads"), Stuck()
    stuck.pipeline()
    stuck.freed.set()
    eventually(lambda: status("Threads") == threads)


def exit_with_a_stuck_callback():
    Stuck().pipeline()

    def keep_pressing():
        while True:
            time.sleep(0.3)
            press_ctrl_c()

    threading.Thread(target=keep_pressing, daemon=True).start()


def test_while_the_interpreter_waits_to_exit():
    ended = run_child(exit_with_a_stuck_callback)
    assert "KeyboardInterrupt" in ended.stderr and ended.returncode in (0, -signal.SIGINT)
