"""Runs functions with conditionals in a pipeline, and on each sample in Python."""

import importlib.util
import textwrap

import numpy as np

from feedline import DataNode, fn
from support import pipeline, source, values

NUMBERS = np.arange(12, dtype=np.int32)


def on_each(function):
    """A function of one number that also works on nodes."""

    def apply(x, *constants):
        if not isinstance(x, DataNode):
            return function(x, *constants)
        call = lambda v: np.int32(function(int(v), *constants))  # noqa: E731
        return fn.python_function(x, function=call, device="cpu")

    return apply


plus = on_each(lambda x, n: x + n)
modulo = on_each(lambda x, n: x % n)
above = on_each(lambda x, n: x > n)
invert = on_each(lambda x: 120 // x)


def chain(x):
    if above(x, 8):
        y = plus(x, 100)
    elif modulo(x, 2):
        y = 5
        if above(x, 3):
            x = plus(y, 1)
    else:
        y = x
    return x, y


class Base:
    def step(self, x):
        return plus(x, 1) if modulo(x, 3) else x


def run(graph, batch=NUMBERS, device="cpu", **options):
    def whole():
        return graph(source(batch, device))

    return pipeline(whole, len(batch), enable_conditionals=True, **options).run()


def check(function, device="cpu"):
    expected = [function(int(x)) for x in NUMBERS]
    columns = zip(*expected, strict=True) if isinstance(expected[0], (tuple, list)) else [expected]
    assert [values(out) for out in run(function, device=device)] == [list(c) for c in columns]


def load(path, text):
    path.write_text(textwrap.dedent(text))
    spec = importlib.util.spec_from_file_location(path.stem, path)
    module = importlib.util.module_from_spec(spec)
    vars(module).update(plus=plus, modulo=modulo, above=above)
    spec.loader.exec_module(module)
    return module
