"""A forked child runs a pipeline that is only built, is refused one that ran, and harms neither."""

import sys
import threading

import numpy as np
import pytest

import feedline
from children import eventually, in_fork, isolated
from feedline import ArgumentError, fn
from numbered_pipelines import ALL, epoch_of, every_kind, files, loader_of, numbers_in
from servers import web_server
from support import apply, pipeline


@isolated
def test_parent_and_child_both_run_a_built_pipeline(tmp_path):
    for _, _, graph in every_kind(tmp_path):
        loader = loader_of(graph)

        def check(loader=loader):
            assert epoch_of(loader) == ALL

        in_fork(check)
        check()


@isolated
def test_a_child_is_refused_a_running_pipeline_and_its_exit_leaves_the_parents_alone(tmp_path):
    passes = [iter(loader_of(graph)) for _, _, graph in every_kind(tmp_path)]
    firsts = [numbers_in(next(batches)) for batches in passes]

    def be_refused():
        for batches in passes:
            for attempt in (batches.__next__, *[batches._loader.pipe.run] * 4):
                with pytest.raises(ArgumentError, match="before the fork"):
                    attempt()

    in_fork(be_refused, sys.exit)
    in_fork(passes.clear, sys.exit)
    for first, batches in zip(firsts, passes, strict=True):
        assert sorted(first + epoch_of(batches)) == ALL


@isolated
def test_a_child_can_build_whatever_the_parents_threads_were_doing(tmp_path):
    graph, stop = files(tmp_path), threading.Event()
    header = (
        b"RIFF\x24\x08\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x80\x3e\0\0\0\x7d\0\0\2\0\x10\0data\0\x08\0\0"
    )
    sound = np.frombuffer(header + bytes(2048), np.uint8)
    damaged = np.frombuffer(header.replace(b"\1\0\1\0", b"\x99\0\1\0") + bytes(2048), np.uint8)
    busy = pipeline(
        lambda: fn.decoders.audio(fn.external_source(lambda: [sound] * 256)),
        256,
        on_error="skip",
        max_failure_share=1,
    )

    busy.run()

    def keep_busy():
        while not stop.is_set():
            busy.run()

    def work():
        assert epoch_of(loader_of(graph)) == ALL
        with pytest.raises(feedline.DataError, match="libsndfile"):
            apply(fn.decoders.audio, [damaged])

    with web_server() as server:
        server.answer = lambda handler: stop.wait(120) and handler.reply(200, b"a 0")
        listed = {"file_list": f"{server.url}/list", "request_timeout": 1000}
        threads = [
            threading.Thread(target=keep_busy),
            threading.Thread(target=pipeline, args=[lambda: fn.readers.file(**listed)]),
        ]
        for thread in threads:
            thread.start()
        try:
            eventually(lambda: server.requests)
            for _ in range(8):
                in_fork(work)
        finally:
            stop.set()
            for thread in threads:
                thread.join()
