"""Conditionals that cannot work are explained, with the user's line."""

import inspect
import traceback

import pytest

from branching import NUMBERS, Base, chain, check, load, plus, run
from feedline import ArgumentError, DataError, fn
from feedline.pipeline import do_not_convert
from support import pipeline, source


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
