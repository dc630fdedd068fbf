"""Noise and the distributions beyond the uniform one, against SciPy."""

import numpy as np
import pytest
from scipy import stats

import feedline
from feedline import fn, types
from support import apply, assert_same, pipeline, samples

COUNT = 200_001


def draw(graph):
    return samples(pipeline(graph, 2).run()[0])[1]


def assert_counts(values, chances):
    """Whole numbers from 0 on have these chances."""
    counts = np.bincount(values.astype(int).ravel(), minlength=len(chances))
    expected = np.asarray(chances) * values.size
    assert len(counts) == len(expected)
    assert not counts[expected < 1e-4].any()
    usual = expected > 5
    misfit = ((counts - expected)[usual] ** 2 / expected[usual]).sum()
    assert stats.chi2.sf(misfit, usual.sum()) > 1e-4


@pytest.mark.parametrize("dtype", [types.FLOAT, types.FLOAT64])
def test_normal(dtype, device):
    x = draw(lambda: fn.random.normal(mean=2, stddev=3, shape=COUNT, dtype=dtype, device=device))
    assert x.dtype == types.to_numpy_type(dtype)
    assert stats.kstest(x, stats.norm(2, 3).cdf).pvalue > 1e-4
    assert_counts(np.abs(x - 2) // 3, np.diff(stats.halfnorm.cdf(range(9))))
    for power in (1, 2):  # Neighbours are made together.
        assert abs(np.corrcoef((x[:-1:2] - 2) ** power, (x[1::2] - 2) ** power)[0, 1]) < 0.015


@pytest.mark.parametrize("dtype", ["u1", "i2", "i4", "f2", "f4", "f8"])
def test_gaussian_noise_rounds_and_saturates(dtype, device):
    a = np.resize(np.array([3, 100], dtype), (3, 3001))

    def graph(x):
        return fn.noise.gaussian(x, mean=1, stddev=8, seed=5)

    got = apply(graph, [a[:1, :1], a], device)[1]
    exact = a + draw(lambda: fn.random.normal(mean=1, stddev=8, shape=a.shape, seed=5))
    assert got.dtype == dtype
    np.testing.assert_allclose(got, exact.clip(0) if dtype == "u1" else exact, 0, 0.501)


@pytest.mark.parametrize("mean", [0, 0.05, 1, 6.5, 15.9, 16, 40, 3000])
@pytest.mark.parametrize("dtype", ["f4", "f8"])
def test_shot_noise_is_poisson(mean, dtype, device):
    (x,) = apply(lambda x: fn.noise.shot(x, factor=4), [np.full(COUNT, 4 * mean, dtype)], device)
    assert not (x % 4).any()
    assert_counts(x / 4, stats.poisson.pmf(np.arange(2 * mean + 30), mean))


def test_a_photon_is_worth_12_by_default(device):
    (x,) = apply(fn.noise.shot, [np.full(COUNT, 60, "f4")], device)
    assert not (x % 12).any()
    assert_counts(x / 12, stats.poisson.pmf(np.arange(40), 5))


def test_shot_noise_leaves_nothing_of_negatives_and_all_with_no_factor(device):
    a = np.int64([-5, 2**60 + 1])
    assert_same(apply(lambda x: fn.noise.shot(x, factor=0), [a], device), [a])
    assert_same(apply(fn.noise.shot, [np.float32([-5, np.nan])], device), [np.float32([0, 0])])


@pytest.mark.parametrize(
    ("dtype", "options", "salt", "pepper"),
    [
        ("u1", {}, 255, 0),
        ("i8", {}, 2**63 - 1, -(2**63)),
        ("f2", {}, 1, -1),
        ("f4", {"salt_val": 0.5, "pepper_val": 0.25}, 0.5, 0.25),
    ],
)
@pytest.mark.parametrize("layout", ["HWC", "CHW", ""])
@pytest.mark.parametrize("per_channel", [False, True])
def test_salt_and_pepper(dtype, options, salt, pepper, layout, per_channel, device):
    axis = 0 if layout == "CHW" else 2
    a = np.random.default_rng(0).integers(2, 99, np.roll((3, 101, 99), axis)).astype(dtype)
    options = {"prob": 0.3, "salt_vs_pepper": 0.2, "per_channel": per_channel, **options}
    x = apply(lambda x: fn.noise.salt_and_pepper(x, **options), [a[:1, :1, :1], a], device, layout)
    kinds = np.select([x[1] == a, x[1] == salt, x[1] == pepper], [0, 1, 2], 3)
    assert_counts(kinds.take(0, axis), [0.7, 0.06, 0.24])
    assert (kinds.min(axis) == kinds.max(axis)).all() != per_channel


@pytest.mark.parametrize(("alpha", "beta"), [(1, 1), (0.2, 0.4), (0.4, 2), (30, 7)])
def test_beta(alpha, beta):
    x = draw(lambda: fn.random.beta(alpha=alpha, beta=beta, shape=20_000, dtype=types.FLOAT64))
    assert stats.kstest(x, stats.beta(alpha, beta).cdf).pvalue > 1e-4


def test_beta_with_tiny_parameters_is_a_coin():
    x = draw(lambda: fn.random.beta(alpha=1e-20, beta=3e-20, shape=5000))
    assert_counts(x, [0.75, 0.25])


def test_choice():
    chances = [0.1, 0, 0.5, 0.4, 0]
    assert_counts(draw(lambda: fn.random.choice(5, p=chances, shape=9000)), chances)
    x = draw(lambda: fn.random.choice(types.Constant(3, types.UINT8), np.zeros((90, 70))))
    assert (x.dtype, x.shape) == (np.uint8, (90, 70))
    assert_counts(x, [1 / 3] * 3)
    rows = np.float32([[0, 5], [1, 6]])
    x = draw(lambda: fn.random.choice(rows, p=types.Constant([0.2, 0.8]), shape=3000))
    assert_counts(x[:, 0], [0.2, 0.8])
    assert (x[:, 1] == x[:, 0] + 5).all()
    assert draw(lambda: fn.random.choice([types.INTERP_CUBIC])) == types.INTERP_CUBIC


@pytest.mark.parametrize(
    ("graph", "message"),
    [
        (lambda: fn.random.normal(stddev=np.inf), "`stddev` to be a finite number"),
        (lambda: fn.random.beta(alpha=0), "`alpha` to be positive"),
        (lambda: fn.random.beta(dtype=types.INT32), "floating `dtype`"),
        (lambda: fn.random.choice(0), "at least one item"),
        (lambda: fn.random.choice(2.5), "an integer or an array"),
        (lambda: fn.random.choice(3, p=[0.5, 0.5]), "each of 3 items, got 2"),
        (lambda: fn.random.choice(2, p=[0.1, 0.2]), "add up to 1"),
        (lambda: fn.random.choice(2, p=[-1, 2]), "from 0 to 1"),
        (
            lambda: fn.noise.salt_and_pepper(types.Constant(np.ones((2, 2, 2)), layout="HCW")),
            "channels first or last",
        ),
    ],
)
def test_errors(graph, message):
    with pytest.raises(feedline.ArgumentError, match=message):
        draw(graph)
