import gc
import time
import weakref

import numpy as np
import pytest

import feedline
from feedline import fn, types
from support import assert_same, pipeline, samples, source, values

IMAGES = np.random.default_rng(0).integers(0, 256, (4, 3, 5, 1), np.uint8)


def flipped(flags):
    return [image[:, ::-1] if flag else image for image, flag in zip(IMAGES, flags, strict=True)]


PRODUCERS = {
    "random": lambda: fn.random.coin_flip(),
    "source": lambda: source(np.array([0, 1, 1, 0], np.uint8)),
    "boolean": lambda: source(np.array([[True], [False], [True], [True]])),
    "chain": lambda: fn.cast(fn.random.uniform(), dtype=types.INT64),
    "python": lambda: fn.python_function(source(IMAGES), function=lambda x: x.sum() % 2),
    "constant": lambda: fn.constant(idata=1),
    "permuted": lambda: fn.permute_batch(fn.random.coin_flip(), indices=fn.batch_permutation()),
}


@pytest.mark.parametrize("producer", PRODUCERS.values(), ids=PRODUCERS)
@pytest.mark.parametrize("depth", [1, {"cpu_size": 4, "gpu_size": 2}])
def test_any_output_is_an_argument_and_an_output_too(device, producer, depth):
    def graph():
        flag = producer()
        return fn.flip(source(IMAGES, device, "HWC"), horizontal=flag), flag

    pipe = pipeline(graph, prefetch_queue_depth=depth)
    for _ in range(6):
        images, flags = pipe.run()
        assert_same(samples(images), flipped(values(flags)))


@pytest.mark.gpu
def test_a_gpu_value_is_copied_back_for_an_argument(device):
    def graph():
        flag = fn.random.coin_flip(device="gpu")
        return fn.flip(source(IMAGES, device, "HWC"), horizontal=flag), flag

    pipe = pipeline(graph)
    assert "to_cpu" in pipe.explain()
    for _ in range(6):
        images, flags = pipe.run()
        assert_same(samples(images), flipped(values(flags)))


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (
            np.ones((4, 2), np.int32),
            r"`horizontal` to hold one value for a sample, got shape \(2,\)",
        ),
        (np.full(4, 0.5), r"`horizontal` to hold int, got 0\.5"),
        (np.full(4, 2**40), "`horizontal` to hold int, got 1099511627776"),
    ],
)
def test_a_wrong_shape_or_type_names_the_argument(device, flags, cause):
    pipe = pipeline(lambda: fn.flip(source(IMAGES, device, "HWC"), horizontal=source(flags)))
    with pytest.raises(feedline.ArgumentError, match=cause):
        pipe.run()


def test_support_means_cpu():
    with pytest.warns(DeprecationWarning, match="support") as caught:
        assert fn.random.coin_flip(device="support").device == "cpu"
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    ("make", "expected"),
    [
        (lambda d: types.Constant(3, device=d), np.int32(3)),
        (lambda d: types.Constant(np.eye(2), device=d), np.eye(2, dtype=np.float32)),
        (lambda d: types.Constant([2**40], device=d), np.int64([2**40])),
        (lambda d: types.Constant(2, types.UINT8, [2, 1], device=d), np.uint8([[2], [2]])),
        (lambda d: fn.constant(fdata=2.5, device=d), np.float32([2.5])),
        (lambda d: fn.constant(idata=[1, 2], shape=[1, 2], device=d), np.int32([[1, 2]])),
        (lambda d: fn.copy(types.Constant(7, types.INT16), device=d), np.int16(7)),
        (lambda d: fn.copy(np.zeros((0, 2), bool), device=d), np.zeros((0, 2), bool)),
    ],
)
def test_constants(device, make, expected):
    assert_same(samples(pipeline(lambda: make(device), 3).run()[0]), [np.array(expected)] * 3)


def test_writing_to_an_output_does_not_change_a_constant():
    pipe = pipeline(lambda: fn.reshape(np.ones(2), shape=[2, 1]), 1, prefetch_queue_depth=1)
    for _ in range(3):
        array = pipe.run()[0].as_array()
        assert array.sum() == 2
        array[:] = 0


def test_numpy_arrays_and_scalar_constants_as_arguments():
    def graph():
        image = source(IMAGES, layout="HWC")
        options = {
            "mean": np.full((1, 1, 1), 8.0),
            "std": types.Constant(2),
            "crop": np.array([3, 5]),
        }
        return fn.crop_mirror_normalize(image, output_layout="HWC", **options)

    np.testing.assert_array_equal(pipeline(graph).run()[0].as_array(), (IMAGES - 8.0) / 2)


def test_python_function_by_sample_and_by_batch():
    def graph():
        x = source(IMAGES)
        pair = fn.python_function(
            x, function=lambda a: (a[::-1], a.max()), num_outputs=2, output_layouts=["HWC"]
        )
        return *pair, fn.python_function(x, function=lambda a: a[::-1], batch_processing=True)

    upside_down, largest, reversed_batch = pipeline(graph).run()
    np.testing.assert_array_equal(upside_down.as_array(), IMAGES[:, ::-1])
    assert upside_down.layout() == "HWC" and values(largest) == IMAGES.max((1, 2, 3)).tolist()
    np.testing.assert_array_equal(reversed_batch.as_array(), IMAGES[::-1])


def test_python_functions_are_called_in_order():
    counter = iter(range(10**6))

    def graph():
        slow = fn.random.uniform(shape=fn.random.uniform(values=[1, 200_000], dtype=types.INT32))
        return [fn.python_function(slow, function=lambda _: next(counter)) for _ in range(2)]

    pipe = pipeline(graph, 2, num_threads=4, prefetch_queue_depth=6)
    got = [x for _ in range(30) for batch in pipe.run() for x in values(batch)]
    assert got == list(range(120))


def test_an_exception_in_a_python_function_fails_its_sample():
    def graph():
        return fn.python_function(source(np.arange(4)), function=lambda x: 6 // int(x))

    with pytest.raises(feedline.DataError, match="ZeroDivisionError") as caught:
        pipeline(graph).run()
    assert "in <lambda>" in str(caught.value)
    assert values(pipeline(graph, on_error="skip").run()[0]) == [6, 3, 2]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"function": lambda x: None}, "booleans, integers or floats"),
        ({"function": lambda x: x, "num_outputs": 2}, "expected 2 results"),
        ({"function": lambda x: x[:3], "batch_processing": True}, "expected 4 samples.*got 3"),
        ({"function": lambda x: np.ones((1,) * int(x))}, "one number of axes"),
    ],
)
def test_wrong_results_of_a_python_function(options, cause):
    with pytest.raises(feedline.FeedlineError, match=cause):
        pipeline(lambda: fn.python_function(source(np.arange(4)), **options)).run()


def test_constants_round_and_saturate():
    constant = types.Constant(np.array([300, -1, 2.5, np.nan]), types.UINT8)
    assert values(pipeline(lambda: constant, 1).run()[0]) == [255, 0, 3, 0]
    assert (types.Constant(300).uint8().value, types.Constant(3).float32().dtype) == (
        255,
        types.FLOAT,
    )


def test_a_pipeline_that_its_own_function_refers_to_is_freed():
    class Doubling(feedline.Pipeline):
        def define_graph(self):
            return fn.python_function(3, function=self.double)

        def double(self, x):
            return 2 * x

    pipe = Doubling(batch_size=1, prefetch_queue_depth=1)
    assert values(pipe.run()[0]) == [6]
    alive = weakref.ref(pipe)
    del pipe
    for _ in range(500):  # A call that is under way holds it for a moment.
        gc.collect()
        if alive() is None:
            break
        time.sleep(0.01)
    assert alive() is None
