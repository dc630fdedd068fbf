"""The reference for a converted function is Python itself, running it on each sample."""

import collections
import functools
import importlib.util
import inspect
import random
import textwrap
import traceback

import numpy as np
import pytest

import feedline
from feedline import ArgumentError, DataError, DataNode, fn, types
from feedline._branches import branch, merge, narrow
from feedline.pipeline import do_not_convert
from support import assert_same, numbered_files, picture, pipeline, samples, source, values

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


def run(graph, batch=NUMBERS, device="cpu", **options):
    def whole():
        return graph(source(batch, device))

    return pipeline(whole, len(batch), enable_conditionals=True, **options).run()


def check(function, device="cpu"):
    expected = [function(int(x)) for x in NUMBERS]
    columns = zip(*expected, strict=True) if isinstance(expected[0], (tuple, list)) else [expected]
    assert [values(out) for out in run(function, device=device)] == [list(c) for c in columns]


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


class Base:
    def step(self, x):
        return plus(x, 1) if modulo(x, 3) else x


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


def load(path, text):
    path.write_text(textwrap.dedent(text))
    spec = importlib.util.spec_from_file_location(path.stem, path)
    module = importlib.util.module_from_spec(spec)
    vars(module).update(plus=plus, modulo=modulo, above=above)
    spec.loader.exec_module(module)
    return module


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


def one_sided(x):
    if x:
        y = x
    return fn.copy(y)


def one_sided_attribute(x):
    state = Base()
    if x:
        state.y = 3
    return plus(x, 1), state.y


def unlike(x):
    return fn.resize(x, size=2, mode="default" if x else "stretch")


def no_return(x):
    if x:
        return x


def escaped(x):
    made = []
    if x:
        made.append(fn.copy(x))
    return fn.copy(made[0])


def endless(x):
    while True:
        if x:
            break


def yields(x):
    def some():
        if x:
            yield x

    return list(some())


@do_not_convert
def kept(x):
    return 1 if x else 2


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (one_sided, r"`y` is not defined in all branches of the conditional at .*test_cond"),
        (one_sided_attribute, "the attribute `y` is not defined in all branches"),
        (unlike, "is 'default' and 'stretch' in the branches"),
        (no_return, "is a node and None"),
        (escaped, "only those of a conditional branch"),
        (endless, "out of a `while` loop"),
        (yields, "cannot `yield`"),
        (kept, "do_not_convert"),
        (eval("lambda x: 1 if x else 2"), "its source is unavailable"),
    ],
)
def test_what_cannot_work_is_explained(function, cause):
    with pytest.raises(ArgumentError, match=cause):
        run(function)
    check(chain)  # No branch is left open.


def test_a_condition_on_a_node_needs_the_option():
    with pytest.raises(ArgumentError, match="enable_conditionals=True"):
        pipeline(lambda: chain(source(NUMBERS)))


def test_functions_without_source_work_if_their_conditions_are_plain(tmp_path):
    check(eval("lambda x: plus(x, 1) if True else 0"))
    module = load(tmp_path / "edited.py", "def f(x):\n return plus(x, 1)")
    (tmp_path / "edited.py").write_text("def f(x):\n return plus(x, 22)")
    check(module.f)


def test_errors_name_the_users_lines():
    first = inspect.currentframe().f_lineno

    def graph(x, fails_early):
        if x:
            if fails_early:
                raise KeyError("early")
            x = fn.python_function(x, function=lambda v: [][v])
        return x

    with pytest.raises(KeyError) as raised:
        run(lambda x: graph(x, True))
    last = traceback.extract_tb(raised.tb)[-1]
    assert (last.name, last.lineno) == ("graph", first + 5)
    with pytest.raises(DataError, match=f"written at: {__file__}:{first + 6}"):
        run(lambda x: graph(x, False))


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


def test_splitting_and_merging_by_hand(device):
    def graph(x):
        odd = modulo(x, 2)
        first, second = fn._conditional.split(x, predicate=odd)
        merged = fn._conditional.merge(plus(first, 100), second, predicate=odd)
        return merged, fn._conditional.not_(odd)

    merged, even = run(graph, NUMBERS[:4], device)
    assert values(merged) == [0, 101, 2, 103] and values(even) == [True, False] * 2


def test_an_array_is_updated_in_place_only_for_its_branch():
    def graph():
        x, weights = source(NUMBERS[:4]), np.ones(1, np.int32)
        if x > 1:
            weights *= 2
            if x > 2:
                weights += 5
        return x * weights

    assert values(pipeline(graph, enable_conditionals=True).run()[0]) == [0, 1, 4, 21]


def test_parts_may_be_outputs_without_a_merge():
    def graph(x):
        return x, *fn._conditional.split(x, predicate=modulo(x, 2))

    assert list(map(values, run(graph, NUMBERS[:3]))) == [[0, 1, 2], [1], [0, 2]]


@pytest.mark.parametrize("on_error", ["raise", "skip"])
@pytest.mark.parametrize("inputs", [(1, 0), (0, 0), (1, 2)])
def test_a_merge_that_lacks_a_sample_is_an_error(inputs, on_error, device):
    def graph():
        x, odd = source(NUMBERS[:4], device), source(NUMBERS[:4] % 2)
        parts = [*fn._conditional.split(x, predicate=odd), x]
        return x, fn._conditional.merge(*(parts[i] for i in inputs), predicate=odd)

    with pytest.raises(ArgumentError, match="the input that its predicate chooses"):
        pipeline(graph, on_error=on_error).run()


def test_merging_by_hand_within_a_branch_and_before_a_mix(tmp_path):
    files = numbered_files(tmp_path, 4)

    def graph():
        first, second = (fn.readers.file(**files)[1] for _ in range(2))
        flag = source(np.array([1, 1, 0, 0]))
        with branch(source(np.array([1, 1, 1, 0]))):
            inner = fn._conditional.merge(second + 20, second, predicate=flag)
        first = fn._conditional.merge(first + 10, first, predicate=flag)
        return fn.readers.mix([first, merge(inner, second)])

    assert values(pipeline(graph).run()[0]) == [10, 20, 1, 1]


def test_branch_scopes_narrow_each_node_once():
    def graph():
        x = source(NUMBERS[:6])
        kind, parts = modulo(x, 3), []
        with branch(kind, case=1):
            parts.append(plus(x, 10))
            assert narrow(x) is narrow(x)
        with branch(kind, case=2):
            parts.append(types.Constant(np.int32(-1), shape=()))
        return merge(*parts, x)

    assert values(pipeline(graph, 6).run()[0]) == [0, 11, -1, 3, 14, -1]
