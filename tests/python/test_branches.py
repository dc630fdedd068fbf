"""Splitting and merging batches by hand."""

import numpy as np
import pytest

from branching import NUMBERS, modulo, plus, run
from feedline import ArgumentError, fn, types
from feedline._branches import branch, merge, narrow
from support import numbered_files, pipeline, source, values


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
