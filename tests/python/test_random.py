import numpy as np
import pytest
from scipy import stats

from feedline import FeedlineError, fn, types
from support import assert_same, pipeline, samples, source

COUNT = 20_000
# Seeds are fixed, so this is no chance of a spurious failure from run to run.
UNLIKELY = 1e-3


def draw(graph, batch_size=1):
    return samples(pipeline(graph, batch_size).run()[0])


def test_coin_flip_follows_each_samples_probability(device):
    chances = [0, 0.01, 0.3, 1]

    def graph():
        probability = source([np.array(p, np.float32) for p in chances])
        return fn.random.coin_flip(probability=probability, shape=COUNT, device=device)

    for flips, chance in zip(draw(graph, 4), chances, strict=True):
        assert set(flips.tolist()) <= {0, 1}
        assert stats.binomtest(int(flips.sum()), COUNT, chance).pvalue > UNLIKELY


@pytest.mark.parametrize("dtype", [types.FLOAT, types.FLOAT64])
def test_uniform_follows_each_samples_range(device, dtype):
    ranges = [np.array(r, np.float32) for r in [(-2, 5), (1000, 1001)]]
    got = draw(
        lambda: fn.random.uniform(range=source(ranges), shape=COUNT, dtype=dtype, device=device), 2
    )
    for values, (low, high) in zip(got, ranges, strict=True):
        assert stats.kstest(values, stats.uniform(low, high - low).cdf).pvalue > UNLIKELY
        assert stats.pearsonr(values[::2], values[1::2]).pvalue > UNLIKELY
    assert stats.pearsonr(*got).pvalue > UNLIKELY


@pytest.mark.parametrize(
    ("dtype", "low"), [(types.FLOAT16, 2**10), (types.FLOAT, 2**23), (types.FLOAT64, 2**52)]
)
@pytest.mark.parametrize("negative", [False, True])
def test_rounding_never_reaches_the_open_end(device, dtype, low, negative):
    low = -low - 2 if negative else low
    (values,) = draw(
        lambda: fn.random.uniform(range=[low, low + 2], shape=500, dtype=dtype, device=device)
    )
    assert set(values.tolist()) == {low, low + 1}


def test_uniform_integers_are_rounded_draws(device):
    (values,) = draw(
        lambda: fn.random.uniform(range=[-1.6, 2.6], shape=COUNT, dtype=types.INT8, device=device)
    )
    assert (
        stats.chisquare(np.bincount(values + 1), np.array([1, 2, 2, 1]) * COUNT / 6).pvalue
        > UNLIKELY
    )


@pytest.mark.parametrize("varying", [False, True])
def test_uniform_chooses_evenly_among_values(device, varying):
    lists = [[1, 2, 2**40 + 1], [-5, 7] if varying else [1, 2, 2**40 + 1]]

    def graph():
        values = source([np.array(v) for v in lists]) if varying else lists[0]
        return fn.random.uniform(values=values, shape=COUNT, dtype=types.INT64, device=device)

    for values, choices in zip(draw(graph, 2), lists, strict=True):
        found, counts = np.unique(values, return_counts=True)
        assert found.tolist() == choices
        assert stats.chisquare(counts).pvalue > UNLIKELY


@pytest.mark.parametrize(("name", "dtype"), [("coin_flip", np.int32), ("uniform", np.float32)])
def test_shapes_and_types(device, name, dtype):
    operator = getattr(fn.random, name)
    shapes = [(2, 3), (0, 4), (5, 1)]

    def graph():
        return (
            operator(device=device),
            operator(shape=source([np.array(shape) for shape in shapes]), device=device),
            operator(source([np.zeros(shape, np.uint8) for shape in shapes], device, "HW")),
            operator(dtype=types.BOOL, device=device),
        )

    scalars, by_argument, by_input, flags = pipeline(graph, 3).run()
    assert [(a.shape, a.dtype) for a in samples(scalars)] == [((), dtype)] * 3
    assert [a.shape for a in samples(by_argument)] == shapes
    assert [a.shape for a in samples(by_input)] == shapes
    assert by_input.layout() == ""
    assert samples(flags)[0].dtype == np.bool_


@pytest.mark.parametrize("name", ["coin_flip", "uniform"])
def test_a_seed_gives_the_cpus_draws_and_iterations_differ(device, name):
    def graph():
        return tuple(
            getattr(fn.random, name)(shape=5001, seed=3, device=d) for d in (device, "cpu")
        )

    pipe = pipeline(graph)
    first, first_on_cpu = map(samples, pipe.run())
    assert_same(first, first_on_cpu)
    assert len({a.tobytes() for a in first + samples(pipe.run()[0])}) == 8


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("uniform", {"range": [2, 1]}, r"low < high, got \[2"),
        ("uniform", {"range": [1]}, "low < high"),
        ("uniform", {"range": [0, np.inf]}, "finite"),
        ("uniform", {"range": [0, 1], "values": [1]}, "either `range` or `values`"),
        ("uniform", {"values": []}, "at least one number in `values`"),
        ("uniform", {"shape": [2, -1]}, r"no negative extent, got shape \(2, -1\)"),
        ("coin_flip", {"probability": np.nan}, "`probability` to be a number"),
    ],
)
def test_wrong_arguments_are_named(name, arguments, message):
    with pytest.raises(FeedlineError, match=message):
        draw(lambda: getattr(fn.random, name)(**arguments))


def test_a_shape_and_an_input_exclude_each_other():
    with pytest.raises(FeedlineError, match="either `shape` or an input"):
        draw(lambda: fn.random.uniform(source([np.zeros(2)]), shape=[2]))
