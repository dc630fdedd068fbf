import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arrays import TYPES, layout_of, random_array, random_shape
from feedline import FeedlineError, fn, newaxis, types
from support import apply, assert_same, source

IMAGE = np.arange(24, dtype=np.uint8).reshape(2, 4, 3)


@settings(max_examples=150)
@given(st.integers(0, 2**32), st.integers(1, 4))
def test_subscripts_match_numpy(device, seed, rank):
    rng = np.random.default_rng(seed)
    shape = random_shape(rng, rank)
    array = random_array(rng, shape, rng.choice(TYPES))

    def item(extent):
        if extent and rng.random() < 0.3:
            return int(rng.integers(-extent, extent))
        ends = (rng.choice([None, int(rng.integers(-extent - 3, extent + 3))]) for _ in range(2))
        return slice(*ends, rng.choice([None, 1, -1, -1, 2, -3, 50]))

    key = [item(extent) for extent in shape]
    first, last = sorted(rng.integers(0, rank + 1, 2))
    key = key[:last] if rng.random() < 0.5 else [*key[:first], ..., *key[last:]]
    for _ in range(rng.integers(3)):
        key.insert(rng.integers(len(key) + 1), None)

    def with_nodes(part):
        if isinstance(part, slice):
            return slice(*map(with_nodes, (part.start, part.stop, part.step)))
        return source([np.int16(part)]) if isinstance(part, int) and rng.random() < 0.3 else part

    got = apply(lambda x: x[tuple(map(with_nodes, key))], [array], device)
    assert_same(got, [np.asarray(array[tuple(key)])])


def test_indices_vary_by_sample(device):
    indices = [np.int32(i) for i in (0, -1, 2)]
    got = apply(lambda x: x[1, source(indices, device)], [IMAGE] * 3, device)
    assert_same(got, [IMAGE[1, i] for i in indices])


def test_huge_bounds_and_typed_constants(device):
    got = apply(lambda x: x[-(10**30) : 10**30, :: -(10**30), types.Constant(1)], [IMAGE], device)
    assert_same(got, [IMAGE[:, -1:, 1]])


@pytest.mark.parametrize(
    ("key", "layout"),
    [(0, "WC"), ((..., 0), "HW"), (slice(1), "HWC"), (newaxis, ""), ((newaxis("F"), 0), "FWC")],
)
def test_layouts(key, layout):
    assert layout_of(lambda: source([IMAGE], layout="HWC")[key]) == layout


@pytest.mark.parametrize(
    ("key", "message"),
    [
        (2, "extent 2 of axis 0, got 2"),
        ((0, 0, 0, 0), "at most 3 subscripts"),
        (slice(None, None, 0), "step other than 0"),
        ((..., ...), "one ellipsis"),
        (1.5, "expected an integer"),
        ([0, 1], "expected an integer"),
        (True, "expected an integer"),
        ((newaxis("A"), newaxis), "all 2 new axes"),
    ],
)
def test_refusals(key, message):
    with pytest.raises(FeedlineError, match=message):
        apply(lambda x: x[key], [IMAGE])


def test_an_index_node_must_hold_integers():
    with pytest.raises(FeedlineError, match="integer type, got float32"):
        apply(lambda x: x[fn.random.uniform()], [IMAGE])


def test_a_node_is_not_iterable():
    with pytest.raises(TypeError, match="not iterable"):
        list(fn.random.uniform())
