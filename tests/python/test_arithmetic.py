"""Operators on nodes and `feedline.math`, against NumPy."""

import operator

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import mutually_broadcastable_shapes

import feedline
from feedline import fn, math, types
from support import assert_same, pipeline, samples, source

TYPES = ["?", "u1", "u2", "u4", "u8", "i1", "i2", "i4", "i8", "f2", "f4", "f8"]
INTEGERS = TYPES[1:9]
#: The rows and columns follow TYPES.
PROMOTED = """
    ?  u1 u2 u4 u8 i1 i2 i4 i8 f2 f4 f8
    u1 u1 u2 u4 u8 i2 i2 i4 i8 f2 f4 f8
    u2 u2 u2 u4 u8 i4 i4 i4 i8 f2 f4 f8
    u4 u4 u4 u4 u8 i8 i8 i8 i8 f2 f4 f8
    u8 u8 u8 u8 u8 i8 i8 i8 i8 f2 f4 f8
    i1 i2 i4 i8 i8 i1 i2 i4 i8 f2 f4 f8
    i2 i2 i4 i8 i8 i2 i2 i4 i8 f2 f4 f8
    i4 i4 i4 i8 i8 i4 i4 i4 i8 f2 f4 f8
    i8 i8 i8 i8 i8 i8 i8 i8 i8 f2 f4 f8
    f2 f2 f2 f2 f2 f2 f2 f2 f2 f2 f4 f8
    f4 f4 f4 f4 f4 f4 f4 f4 f4 f4 f4 f8
    f8 f8 f8 f8 f8 f8 f8 f8 f8 f8 f8 f8
""".split()  # noqa: SIM905
COMPARISONS = [operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge]

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")


def numbers(dtype, shape, seed=0):
    """Small values, extreme ones and any between."""
    rng, dtype = np.random.default_rng(seed), np.dtype(dtype)
    if dtype.kind == "b":
        return np.asarray(rng.random(shape) < 0.5)
    if dtype.kind == "f":
        special = np.array([0, 1, -1, 2, np.inf, np.nan], dtype)
        anything = rng.normal(0, 50, shape).astype(dtype)
    else:
        low, high = np.iinfo(dtype).min, np.iinfo(dtype).max
        special = np.array([0, 1, 2, 3, low, high, max(low, -1)], dtype)
        anything = rng.integers(low, high, shape, dtype, endpoint=True)
    return np.where(rng.random(shape) < 0.4, rng.choice(special, shape), anything)


def evaluate(graph, *arrays, device="cpu", **options):
    """The outputs for one sample, which follows a tiny one so that it is not aligned."""

    def outputs():
        nodes = [source([np.ones((1,) * a.ndim, a.dtype), a], device) for a in arrays]
        return graph(*nodes)

    return [samples(batch)[1] for batch in pipeline(outputs, 2, **options).run()]


def quotient(a, b):
    if a.dtype.kind == "f":
        return a / b
    exact = [
        y and abs(x) // abs(y) * (1 if (x < 0) == (y < 0) else -1)
        for x, y in zip(a.tolist(), b.tolist(), strict=True)
    ]
    return np.array([x % 2**64 for x in exact], np.uint64).astype(a.dtype)


@pytest.mark.parametrize("left", TYPES)
def test_every_pair_of_types(left, device):
    for right in TYPES:
        common = np.dtype(PROMOTED[TYPES.index(left) * len(TYPES) + TYPES.index(right)])
        a, b = numbers(left, 1100, 1), numbers(right, 1100, 2)
        x, y = a.astype(common), b.astype(common)
        exact = (x, y) if common.kind == "f" else (a.astype(object), b.astype(object))
        cases = {compare: compare(*exact).astype(bool) for compare in COMPARISONS}
        cases[operator.mul] = x * y
        cases[math.min], cases[math.max] = np.where(x < y, x, y), np.where(x > y, x, y)
        if common.kind != "b":
            real = common if common.kind == "f" else np.float32
            cases |= {operator.add: x + y, operator.sub: x - y, operator.floordiv: quotient(x, y)}
            cases[operator.truediv] = a.astype(real) / b.astype(real)
        if common.kind != "f":
            cases |= {operator.and_: x & y, operator.or_: x | y, operator.xor: x ^ y}
        got = evaluate(lambda p, q, cases=cases: [f(p, q) for f in cases], a, b, device=device)
        for function, result in zip(cases, got, strict=True):
            message = f"{function.__name__}({left}, {right})"
            np.testing.assert_array_equal(result, cases[function], message, strict=True)


@pytest.mark.parametrize("dtype", INTEGERS)
def test_integer_functions_wrap_around(dtype, device):
    a, exponents = numbers(dtype, 300), (np.arange(300) % 70 - (dtype[0] == "i") * 3).astype(dtype)
    powers = np.where(exponents < 0, 0, a ** np.maximum(exponents, 0)).astype(dtype)
    two = types.Constant(2, types.to_dali_type(dtype))
    got = evaluate(lambda x, e: (-x, math.abs(x), x**e, x**two, +x), a, exponents, device=device)
    assert_same(got, [-a, abs(a), powers, a * a, a])


@pytest.mark.parametrize(("dtype", "bound"), [("i2", 1e-6), ("f4", 1e-6), ("f8", 1e-14)])
def test_real_functions(dtype, bound, device):
    a = np.concatenate([np.linspace(-1, 1, 41), numbers("f4", 200)]).astype(dtype)
    b = a[::-1] // 8
    real = np.float64 if dtype == "f8" else np.float32
    names = "fabs floor ceil sqrt cbrt exp log log2 log10 sin cos tan sinh cosh tanh".split()  # noqa: SIM905
    cases = {name: getattr(np, name) for name in names}
    cases |= {"a" + name: getattr(np, "arc" + name) for name in names[-6:]}
    cases["rsqrt"] = lambda x: x**-0.5

    def graph(x, y):
        return [*(getattr(math, name)(x) for name in cases), math.atan2(x, y), math.fpow(x, y)]

    x, y = a.astype(float), b.astype(float)
    expected = [*(f(x) for f in cases.values()), np.arctan2(x, y), x**y]
    for got, wanted in zip(evaluate(graph, a, b, device=device), expected, strict=True):
        np.testing.assert_allclose(got, wanted.astype(real), bound, 1e-37, strict=True)


def test_common_functions_are_right_over_all_floats(device):
    a = np.random.default_rng(0).integers(0, 2**32, 20_000, np.uint32).view(np.float32)
    a[np.isnan(a)] = np.nan  # No signalling ones.
    a[:5000] = np.linspace(-110, 110, 5000)
    a[5000:9000] = np.arange(4000) * 15 * (np.pi / 2)
    b = np.resize(np.float32([0.45, -7.4, 3, 0, 40, 1 / 3, -0.5]), a.shape)

    def graph(p, q):
        wide = math.sin(p) + np.array(0.0)
        return math.exp(p), math.log(p), math.sin(p), math.cos(p), p**q, wide

    x = a.astype(float)
    *got, wide = evaluate(graph, a, b, device=device)
    expected = [np.exp(x), np.log(x), np.sin(x), np.cos(x), x**b]
    for result, wanted in zip(got, expected, strict=True):
        np.testing.assert_allclose(result, wanted.astype(np.float32), 5e-7, 1e-44)
    assert_same([wide], [got[2].astype(float)])


@pytest.mark.parametrize("dtype", ["u1", "i4", "f4", "f8"])
@pytest.mark.parametrize("shape", [(), (3,), (4, 1), (4, 3)])
def test_small_operands_on_either_side(dtype, shape, device):
    a, b = numbers(dtype, (2503, 4, 3), 1), numbers(dtype, shape, 2)
    cases = [operator.add, operator.sub, operator.mul, *COMPARISONS]

    def graph(x, y):
        return [*(f(x, y) for f in cases), *(f(y, x) for f in cases), math.min(y, x)]

    expected = [*(f(a, b) for f in cases), *(f(b, a) for f in cases), np.where(b < a, b, a)]
    assert_same(evaluate(graph, a, b, device=device), expected)


def test_clamp(device):
    a = np.float32([np.nan, 1, 4, 9])
    got = evaluate(lambda x: (math.clamp(x, 2, 5), math.clamp(x, 6, 3)), a, device=device)
    assert_same(got, [np.float32([np.nan, 2, 4, 5]), np.float32([np.nan, 3, 3, 3])])


@given(
    mutually_broadcastable_shapes(num_shapes=3, min_side=0, max_side=7, max_dims=5),
    st.sampled_from(["u1", "i2", "f4", "i8"]),
)
def test_broadcasting(device, shapes, dtype):
    a, b, c = (numbers(dtype, shape, i) for i, shape in enumerate(shapes.input_shapes))
    assert_same(evaluate(lambda x, y, z: x * y - z, a, b, c, device=device), [a * b - c])


@pytest.mark.parametrize("dtype", ["u1", "f4", "f8"])
def test_broadcasting_over_many_tiles(dtype, device):
    shape = (3, 61, 47, 3)
    masks = [np.unravel_index(i, (2,) * 4) for i in range(16)]
    arrays = [numbers(dtype, np.where(mask, shape, 1), i) for i, mask in enumerate(masks)]
    got = evaluate(lambda *nodes: [x - nodes[-1] for x in nodes], *arrays, device=device)
    assert_same(got, [a - arrays[-1] for a in arrays])


def test_constants(device):
    a = np.uint8([0, 7, 250])
    cases = [
        (lambda x: x + 10, np.int32([10, 17, 260])),
        (lambda x: 10 - x, np.int32([10, 3, -240])),
        (lambda x: x * 0.5, np.float32([0, 3.5, 125])),
        (lambda x: (x > 7) | (x == 263), np.array([False, False, True])),
        (lambda x: (x > -1) & (x < 200), np.array([True, True, False])),
        (lambda x: x >= 7, np.array([False, True, True])),
        (lambda x: x + True, np.uint8([1, 8, 251])),
        (lambda x: x + 2**60, np.int64([2**60, 2**60 + 7, 2**60 + 250])),
        (lambda x: x + np.uint8(10), np.uint8([10, 17, 4])),
        (lambda x: np.int64(10) + x, np.int32([10, 17, 260])),
        (lambda x: x + np.array(1.0), np.float64([1, 8, 251])),
        (lambda x: types.Constant(10, types.UINT8) + x, np.uint8([10, 17, 4])),
        (lambda x: x * types.Constant(-1, types.INT8), np.int16([0, -7, -250])),
        (lambda x: x * types.Constant(0.5, types.FLOAT16), np.float16([0, 3.5, 125])),
        (lambda x: np.float32([[1], [2]]) * x, np.float32([[0, 7, 250], [0, 14, 500]])),
        (lambda x: [1, 7, 9] < x, np.array([False, False, True])),  # noqa: SIM300
        (lambda x: fn.cast(x, dtype=types.FLOAT64) * 0.1, a * 0.1),
        (lambda x: math.min(x, -np.inf), np.float32([-np.inf] * 3)),
        (lambda x: math.sqrt(4), np.array(2, np.float32)),
    ]
    got = evaluate(lambda x: [case(x) for case, _ in cases], a, device=device)
    assert_same(got, [expected for _, expected in cases])


@pytest.mark.parametrize(
    ("left", "right", "expected"),
    [("HW", "W", "HW"), ("W", "HW", "HW"), ("??", "HW", "HW"), ("??", "W", ""), ("HW", "???", "")],
)
def test_layouts(left, right, expected):
    def named(letters):
        return source([np.ones((2,) * len(letters))], layout=letters.strip("?"))

    assert pipeline(lambda: named(left) + named(right), 1).run()[0].layout() == expected


TREES = st.recursive(
    st.sampled_from([0, 1, 2, 3, 2.5, np.uint8(200), np.int16(-7), np.float16(0.3)]),
    lambda trees: (
        st.tuples(st.sampled_from([operator.neg, math.abs, math.floor]), trees)
        | st.tuples(
            st.sampled_from(
                [operator.add, operator.sub, operator.mul, operator.floordiv, math.max]
            ),
            trees,
            trees,
        )
    ),
    max_leaves=30,
)


@given(st.lists(TREES, min_size=4, max_size=4), st.lists(st.sampled_from(TYPES[1:]), min_size=4))
def test_fusing_changes_nothing(device, trees, dtypes):
    shapes = [(40, 30, 3), (3,), (), (40, 30, 1)]
    arrays = [numbers(dtype, shape) for dtype, shape in zip(dtypes, shapes, strict=False)]

    def graph(*nodes):
        def build(tree):
            if isinstance(tree, tuple):
                return tree[0](*map(build, tree[1:]))
            return nodes[tree] if type(tree) is int else math.max(tree, nodes[2])

        a, b, c, d = map(build, trees)
        return (a + b) * c - (d - a), (b < c) | (d == nodes[0])

    plain = evaluate(graph, *arrays, device=device, optimize=False)
    assert_same(evaluate(graph, *arrays, device=device), plain)


def test_a_chain_becomes_one_operator_however_long_or_deep(device):
    def short():
        x = source([np.float32([1, 2])], device)
        return math.sqrt(math.clamp(x * x * 2 + 1, 0, 5))

    listing = pipeline(short, 1).explain()
    assert listing.count("fused[") == 1
    assert "= arithmetic(" not in listing

    def long(x):
        total = x
        for i in range(60):
            total = x * i - total
        return total

    a = numbers("i4", 5000)
    assert_same(evaluate(long, a, device=device), [long(a)])


def test_errors_name_the_line_even_within_a_fused_chain():
    def graph(x, y):
        wrong = x + y
        return wrong * 2

    line = graph.__code__.co_firstlineno + 1
    with pytest.raises(feedline.ArgumentError, match=rf"(?s)got \(2,\) and \(3,\).*py:{line}\b"):
        evaluate(graph, np.ones(2), np.ones(3))


@pytest.mark.parametrize(
    ("graph", "message"),
    [
        (lambda x: x & 1, "integers or booleans as the operands of `&`, got float64"),
        (lambda x: (x > 0) + (x > 1), r"operands of `\+`, got only bool"),
        (lambda x: x + 2**64, "fits 64 bits"),
        (lambda x: math.max(x, "a"), "numeric constant"),
        (lambda x: fn.reshape(x, layout="A") + fn.reshape(x, layout="B"), 'got "A" and "B"'),
    ],
)
def test_errors(graph, message):
    with pytest.raises(feedline.ArgumentError, match=message):
        evaluate(graph, np.ones(2))


def test_nodes_stay_keys_and_differ_from_other_objects():
    a, b = fn.random.uniform(), fn.random.uniform()
    assert {a: 1, b: 2}[b] == 2
    assert a not in (None, "cpu")
    with pytest.raises(TypeError, match="unsupported operand"):
        _ = a + None
