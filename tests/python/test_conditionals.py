"""The reference for a converted function is Python itself, running it on each sample."""

import collections
import functools
import random

import numpy as np
import pytest

import feedline
from branching import NUMBERS, Base, above, chain, check, invert, load, modulo, plus, run
from feedline import fn, types
from support import assert_same, picture, pipeline, samples, source, values


def empty_branches(x):
    if above(x, 99):
        x = plus(x, 1)
    if above(x, -1):
        x = plus(x, 2)
    return x


def lazy_logic(x):
    first = x and invert(x)
    second = modulo(x, 3) or modulo(x, 2) or -1
    third = plus(x, 1) if not x or (above(invert(x), 20) and modulo(x, 2)) else 0
    return first, second, third, not modulo(x, 4)


def early_returns(x):
    if modulo(x, 2):
        if above(x, 6):
            return 1, x
        x = plus(x, 10)
    elif not x:
        return 2, 2
    y = plus(x, 1)
    if above(y, 12):
        return y, 3
    else:
        return 4, y


def arithmetic(x):
    y = x * 2
    if 2 < x <= 7 and x != 4:
        y = y * x + 1
    return y - x, 0 < x < y < 30


def loops(x):
    count = 0
    for n in (2, 3, 5, 7):
        if not modulo(x, n):
            continue
        count = plus(count, 1)
        if above(count, 2):
            break
        if above(x, 9):
            return x, -n
        x = plus(x, n)
    else:
        count = plus(count, 50)
    return x, count


Pair = collections.namedtuple("Pair", "first second")


def structures(x):
    kept = {"a": [x, 0], "name": "kept"}
    if modulo(x, 2):
        parts = [0, 0]
        parts[0] = plus(x, 1)
        made = {"pair": Pair(x, 1), "parts": parts, "text": "same"}
        kept["a"][-1] = plus(x, 5)
        unused = "odd"
    else:
        made = {"parts": [7, 8], "pair": Pair(2, x), "text": "same"}
        kept["a"][0] = 9
        unused = None  # noqa: F841
    assert made["text"] == "same" and kept["name"] == "kept"
    return made["pair"].second, *made["parts"], *kept["a"]


class Stateful(Base):
    def __init__(self):
        self.__last, self.calls = 0, 0

    def step(self, x):
        self.calls += 1
        if above(x, 5):
            self.__last = plus(x, 20)
            return x
        return super().step(x) if x else -1

    @staticmethod
    def halve(x, limit=4, *, otherwise=0):
        return x if above(x, limit) else otherwise

    def __call__(self, x):
        if modulo(x, 2):
            x = self.step(x)
            self.extra = 1
        else:
            self.extra = x
        return x, self.__last, self.extra


def objects(x):
    state = Stateful()
    result = state(x)
    assert state.calls in (0, 1)
    return *result, functools.partial(Stateful.halve, otherwise=-3)(x)


def descend(x, depth):
    if depth and modulo(x, depth + 1):
        return descend(plus(x, 1), depth - 1)
    return x


def closures(x):
    total = 0

    def gather(y):
        nonlocal total
        total = plus(y, 30)

    if above(x, 4):
        gather(x)
    one, two = (lambda y: 1 if y else 2), (lambda y: 3 if y else 4)
    listed = [plus(x, n) if modulo(x, n) else n for n in (2, 3)]
    return total, one(x), two(x), *listed, *map(one, [x]), descend(x, 3)


def plain_python(x):
    def count():
        for n in range(9):
            if n % 2:
                continue
            try:
                if 1 < n <= 4 or not n:
                    yield n
            finally:
                seen.append(n)

    seen = []
    while True:
        if (size := len([*count()])) and (more := size + 1):
            break
    match seen:
        case [0, *rest] if rest:
            size = size + more + len(rest)
    assert set(locals()) == {"x", "count", "seen", "size", "more", "rest"}
    return plus(x, size) if rest[9:] or seen else None


@pytest.mark.parametrize(
    "function",
    [
        chain,
        empty_branches,
        lazy_logic,
        early_returns,
        arithmetic,
        loops,
        structures,
        objects,
        closures,
        plain_python,
    ],
)
def test_each_sample_gets_what_python_gives(function, device):
    check(function, device)


def random_block(rng, depth, in_loop):
    def variable():
        return rng.choice(["x", "y", "box[0]"])

    def test():
        return rng.choice(["modulo({}, {})", "not above({}, {})"]).format(
            variable(), rng.randint(2, 5)
        )

    lines = []
    for _ in range(rng.randint(1, 3)):
        kind = rng.choice(["set", "if", "if", "else", "for"] if depth else ["set"])
        if kind == "set":
            lines.append(f"{variable()} = plus({variable()}, {rng.randint(1, 9)})")
            continue
        condition = rng.choice([test(), test(), f"{test()} or {test()}", "len(box)"])
        heads = ["for _ in range(2):"] if kind == "for" else [f"if {condition}:"]
        for head in heads + ["else:"] * (kind == "else"):
            body = random_block(rng, depth - 1, in_loop or kind == "for")
            lines += [head, *(f" {line}" for line in body)]
    leaving = [f"return {variable()}, box[0]", *["break", "continue"] * in_loop]
    return [*lines, rng.choice(leaving)] if depth < 3 and rng.random() < 0.35 else lines


def test_random_programs_agree_with_python(tmp_path):
    for seed in range(40):
        body = ["y, box = 1, [2]", *random_block(random.Random(seed), 3, False), "return x, y"]
        check(load(tmp_path / f"program{seed}.py", "\n ".join(["def f(x):", *body])).f)


def test_images_in_branches_with_arguments_from_outside(device):
    images = [picture(20 + i, 30, i) for i in range(6)]

    def graph():
        x = source(images, layout="HWC")
        takes, mirror = source(np.array([1, 0, 1, 1, 0, 0])), source(np.array([1, 1, 0, 1, 0, 1]))
        y = x
        if takes:
            y = fn.flip(x.gpu() if device == "gpu" else x, horizontal=mirror)
        return y, x.gpu() if device == "gpu" else x

    flipped, whole = pipeline(graph, 6, enable_conditionals=True).run()
    assert_same(samples(flipped), [x[:, ::-1] if i in (0, 3) else x for i, x in enumerate(images)])
    assert_same(samples(whole), images)


def test_operators_without_inputs_serve_their_branch():
    def graph(x):
        if modulo(x, 2):
            return fn.random.uniform(seed=3), types.Constant(np.array([1, 2]))
        return 0.0, np.array([3, 4])

    drawn, constants = run(graph)
    (alone,) = pipeline(lambda: fn.random.uniform(seed=3), 12).run()
    assert values(drawn) == [v if i % 2 else 0 for i, v in enumerate(values(alone))]
    assert values(constants) == [3, 4, 1, 2] * 6


def test_constants_take_the_widest_type_and_conditions_may_mix_types():
    def graph(x):
        return 1 if modulo(x, 2) and source(np.ones((12, 1), np.float32)) else 0.5

    assert values(run(graph)[0]) == [0.5, 1] * 6


def test_python_functions_see_only_their_branch():
    seen, ticks = [], []

    def graph(x):
        if above(x, 8):
            fn.python_function(x, function=seen.append, num_outputs=0, batch_processing=True)
            fn.python_function(function=lambda: ticks.append(1), num_outputs=0)
        if above(x, 99):
            fn.python_function(x, function=seen.append, num_outputs=0, batch_processing=True)
        return x

    def whole():
        return graph(fn.external_source([NUMBERS]))

    pipeline(whole, 12, enable_conditionals=True).run()
    assert seen == [[9, 10, 11]] and len(ticks) == 3


def test_a_failure_in_a_branch_skips_only_its_sample():
    (result,) = run(lambda x: x if modulo(x, 2) else invert(x), NUMBERS[:4], on_error="skip")
    assert values(result) == [1, 60, 3]


def test_the_other_ways_to_turn_conditionals_on():
    class Old(feedline.Pipeline):
        def define_graph(self):
            return 1 if source(NUMBERS[:2]) else 5

    from feedline.pipeline.experimental import pipeline_def

    @pipeline_def(enable_conditionals=True, batch_size=2)
    def new():
        return 1 if source(NUMBERS[:2]) else 5

    for pipe in (Old(2, enable_conditionals=True), new()):
        assert values(pipe.run()[0]) == [5, 1]


def test_a_serialized_pipeline_keeps_its_branches():
    def graph():
        return 3 if fn.random.coin_flip() else 4

    pipe = pipeline(graph, 16, enable_conditionals=True)
    again = feedline.Pipeline.deserialize(pipe.serialize())
    assert set(result := values(pipe.run()[0])) == {3, 4} and values(again.run()[0]) == result
