"""Threads, descriptors and memory come back, and stay flat over a long run."""

import gc
import io
import json
import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import Image

import feedline
from children import descriptors, eventually, isolated, status
from feedline import Loader, fn
from numbered_pipelines import ALL, epoch_of, every_kind, loader_of
from support import encode, picture, pipeline

MEGABYTE = 1 << 20


def holdings():
    gc.collect()
    return status("Threads"), descriptors(), feedline.memory_stats()["bytes_in_use"]


@isolated
def test_a_pipeline_that_is_dropped_in_mid_epoch_leaves_nothing(tmp_path):
    gc.freeze()  # Collecting is then quick.
    for name, _, graph in every_kind(tmp_path):
        epoch_of(loader_of(graph))  # Libraries keep what they need at first.
        before = np.add(holdings(), [1000 * (name == "tables"), 0, 0])  # Arrow keeps threads.
        for _ in range(3):
            next(iter(loader_of(graph)))
        eventually(lambda before=before: all(np.less_equal(holdings(), before)))
    with pytest.raises(ChildProcessError):
        os.waitpid(-1, os.WNOHANG)


@isolated
def test_pipelines_are_collected_on_each_others_threads():
    def collect(number):
        gc.collect()
        return number

    gc.freeze()
    before = holdings()
    for _ in range(30):
        pipe = pipeline(lambda: fn.python_function(fn.random.coin_flip(), function=collect))
        pipe.cycle = pipe
        pipe.run()
    del pipe
    eventually(lambda: holdings()[0] == before[0])


@isolated
def test_many_pipelines_run_at_once(tmp_path):
    graphs = [graph for name, _, graph in every_kind(tmp_path) if name != "parallel_source"] * 4
    all_built = threading.Barrier(len(graphs), timeout=200)

    def work(graph):
        loader = loader_of(graph, on_error="raise")
        all_built.wait()
        return [epoch_of(loader) for _ in range(2)]

    with ThreadPoolExecutor(len(graphs)) as threads:
        assert list(threads.map(work, graphs)) == [[ALL, ALL]] * len(graphs)


@isolated
def test_memory_returns_after_a_100_megapixel_image():
    Image.new("L", (10_000, 10_000), 99).save(buffer := io.BytesIO(), "JPEG")
    small, huge = encode(picture(40, 40)), np.frombuffer(buffer.getvalue(), np.uint8)

    def graph():
        images = fn.decoders.image(fn.external_source(name="files"))
        return fn.resize(images, size=[8, 8]), fn.reductions.max(images)

    pipe = pipeline(graph, 64)
    pipe.run(files=[small] * 64)
    before = status("VmRSS")
    assert (pipe.run(files=[small, huge])[0].as_array()[1] == 99).all()
    assert status("VmHWM") > before + 250 * MEGABYTE

    def is_back():
        pipe.run(files=[small] * 64)
        time.sleep(0.1)
        return status("VmRSS") < before + 32 * MEGABYTE

    eventually(is_back)


@isolated
def test_a_soak_keeps_memory_and_descriptors_flat(tmp_path):
    """FEEDLINE_SOAK_SAMPLES=1000000 is the full form."""
    total = int(os.environ.get("FEEDLINE_SOAK_SAMPLES", 20_000))
    feedline.set_limits(max_listed_skips=100)
    paths = [tmp_path / str(number) for number in range(1000)]
    kinds = ["JPEG", "JPEG", "PNG", "WEBP"]
    images = [encode(picture(20 + n, 60 - n, n), kinds[n % 4]).tobytes() for n in range(31)]
    for number, path in enumerate(paths[1:]):
        image = images[number % len(images)]
        path.write_bytes(image[: len(image) // 2] if number % 20 == 0 else image)

    def graph():
        data, labels = fn.readers.file(files=paths, random_shuffle=True)
        images = fn.random_resized_crop(fn.decoders.image(data), size=16)
        return fn.crop_mirror_normalize(images, mirror=fn.random.coin_flip()), labels

    loader, marks = Loader(pipeline(graph, 50, on_error="skip"), "numpy"), []
    for epoch in range(total // len(paths)):
        count = 0
        for step, (_, labels) in enumerate(loader):
            count += len(labels)
            state = json.dumps(loader.state_dict())
            if step == 7 + epoch % 5:
                break
        loader.load_state_dict(json.loads(state))
        assert count + sum(len(labels) for _, labels in loader) == 949
        loader.load_state_dict(loader.state_dict())  # So that no read is under way.
        marks.append((status("VmRSS"), descriptors()))
    memory, opened = np.array(marks)[len(marks) // 4 :].T
    print(f"bytes: {memory[0]} after a quarter, {memory[-1]} at last; descriptors: {opened[-1]}")
    # A leak shows in most epochs, whereas threads that start for a slow disk make one step.
    assert np.median(np.diff(memory)) < 16 * len(paths) and memory[-1] < memory[0] + 16 * MEGABYTE
    assert opened[-1] == opened[0] and len(loader.pipe.skipped) == 100
