"""`lookup_table`, `one_hot` and `cast_like`, against NumPy."""

import numpy as np
import pytest

import feedline
from feedline import fn, types
from support import apply, assert_same, pipeline, source


@pytest.mark.parametrize("dtype", ["u1", "i1", "u2", "i4", "u8", "i8"])
@pytest.mark.parametrize("output", ["u1", "f2", "f4", "i8"])
def test_lookup_table(dtype, output, device):
    rng = np.random.default_rng(1)
    keys, values = rng.integers(0, 300, 600).tolist(), rng.integers(0, 256, 600).tolist()
    table = dict(zip(keys, values, strict=True))
    batch = [rng.integers(-40, 400, size).astype(dtype) for size in (3, 0, 9001)]
    batch[0][0] = np.iinfo(dtype).max - 255 * (dtype[1] == "8")
    options = {"keys": keys, "values": values, "default_value": 7, "dtype": np.dtype(output)}
    got = apply(lambda x: fn.lookup_table(x, **options), batch, device)
    assert_same(got, [np.array([table.get(x, 7) for x in a.tolist()], output) for a in batch])


@pytest.mark.parametrize("axis", [0, 1, 2, -1])
@pytest.mark.parametrize(("dtype", "output"), [("u1", "f4"), ("i8", "u1"), ("f4", "f8")])
def test_one_hot(axis, dtype, output, device):
    rng = np.random.default_rng(2)
    low = 0 if dtype == "u1" else -2
    batch = [rng.uniform(low, 7, shape).astype(dtype) for shape in [(1, 1), (0, 3), (41, 67)]]
    options = {"axis": axis, "on_value": 9, "off_value": 2, "dtype": np.dtype(output)}
    got = apply(lambda x: fn.one_hot(x, num_classes=5, **options), batch, device)
    hot = [np.moveaxis(np.trunc(a)[..., None] == np.arange(5), -1, axis) for a in batch]
    assert_same(got, [np.where(h, 9, 2).astype(output) for h in hot])


def test_one_hot_takes_a_batch_of_single_labels_as_scalars(device):
    def shapes(batch, **options):
        got = apply(lambda x: fn.one_hot(x, num_classes=3, **options), batch, device)
        return [sample.shape for sample in got]

    one, two = np.int32([1]), np.int32([1, 2])
    assert shapes([one, one]) == [(3,), (3,)]
    assert shapes([one, one], axis=-1) == [(1, 3), (1, 3)]
    assert shapes([one, two]) == [(1, 3), (2, 3)]


def test_one_hot_names_its_axis():
    def graph():
        mask = source([np.zeros((2, 2), np.int32)], layout="HW")
        return fn.one_hot(mask, axis=0, axis_name="C"), fn.one_hot(mask, num_classes=1)

    assert [output.layout() for output in pipeline(graph, 1).run()] == ["CHW", ""]


def test_cast_like(device):
    like = np.zeros((2, 2), np.uint8)
    got = apply(lambda x: fn.cast_like(x, like), [np.float32([-3, 2.5, 300])], device)
    assert_same(got, [np.uint8([0, 3, 255])])


@pytest.mark.parametrize(
    ("operator", "message"),
    [
        (lambda x: fn.lookup_table(x, keys=[1], values=[]), "as many `values`"),
        (lambda x: fn.lookup_table(x, keys=[65536], values=[1]), "0 to 65535, got 65536"),
        (lambda x: fn.lookup_table(fn.cast(x, dtype=types.FLOAT)), "integers, got float32"),
        (lambda x: fn.one_hot(x, num_classes=-1), "at least 0"),
        (lambda x: fn.one_hot(x, axis=2), "range of 2 axes, got 2"),
        (lambda x: fn.one_hot(x, axis_name="C"), "with a layout"),
    ],
)
def test_errors(operator, message):
    with pytest.raises(feedline.ArgumentError, match=message):
        apply(operator, [np.int32([0, 1])])
