"""What test_plugin.py runs, in a process of its own, with the example plugin loaded."""

import inspect
import os
import shutil

import numpy as np
import pytest

from feedline import ArgumentError, fn, plugin_manager
from support import apply, assert_same, picture, pipeline, samples, source

PLUGIN = os.environ["EXAMPLE_PLUGIN"]
IMAGES = [picture(5, 7), picture(3, 2, 1), np.zeros((0, 4, 3), np.uint8), picture(9, 1, 2)]

assert not hasattr(fn, "example")
plugin_manager.load_library(PLUGIN)


def test_constant_arguments():
    assert_same(apply(fn.example.posterize, IMAGES), [x // 16 * 16 for x in IMAGES])
    got = apply(lambda x: fn.example.posterize(x, bits=2, centered=True), IMAGES)
    assert_same(got, [x // 64 * 64 + 32 for x in IMAGES])


def test_per_sample_argument():
    bits = [1, 8, 3, 5]
    got = apply(lambda x: fn.example.posterize(x, bits=source(np.array(bits))), IMAGES)
    assert_same(got, [x >> (8 - b) << (8 - b) for x, b in zip(IMAGES, bits, strict=True)])


def test_signature_and_documentation():
    parameters = inspect.signature(fn.example.posterize).parameters
    assert list(parameters)[:3] == ["input", "bits", "centered"]
    assert (parameters["bits"].annotation, parameters["bits"].default) == ("int | DataNode", 4)
    assert (parameters["centered"].annotation, parameters["centered"].default) == ("bool", False)
    assert "How many high bits to keep." in fn.example.posterize.__doc__


def test_errors_name_the_operator():
    with pytest.raises(ArgumentError, match=r"\[example.posterize\] expected `bits` .*, got 9"):
        apply(lambda x: fn.example.posterize(x, bits=9), IMAGES)
    with pytest.raises(ArgumentError, match="expected `centered` to be a constant"):
        apply(lambda x: fn.example.posterize(x, centered=fn.random.coin_flip()), IMAGES)


def test_batch_source_sets_the_size():
    pipe = pipeline(lambda: (fn.example.ramp(), fn.random.uniform()), batch_size=3)
    for step in range(7):
        steps, draws = pipe.run()
        assert_same(samples(steps), [np.array(step, np.int64)] * (step % 3 + 1))
        assert len(draws) == len(steps)


def test_duplicate_name(tmp_path):
    plugin_manager.load_library(PLUGIN)  # The same file again is harmless.
    with pytest.raises(ArgumentError, match=r"`example.\w+` already exists"):
        plugin_manager.load_library(shutil.copy(PLUGIN, tmp_path / "twin.so"))
    assert_same(apply(fn.example.posterize, IMAGES), [x // 16 * 16 for x in IMAGES])
