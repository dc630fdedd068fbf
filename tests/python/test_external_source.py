import threading
import weakref

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

import feedline
from feedline import fn, types
from support import assert_same, numbered_files, pipeline, samples, source, values


def fed(device="cpu", batch_size=4, depth=2, **arguments):
    def graph():
        return fn.external_source(name="x", device=device, **arguments)

    return pipeline(graph, batch_size, prefetch_queue_depth=depth)


def until_stop(pipe):
    batches = []
    try:
        while True:
            batches.append(values(pipe.run()[0]))
    except StopIteration:
        return batches


@pytest.mark.parametrize("depth", [1, 2, 5, {"cpu_size": 3, "gpu_size": 1}])
def test_batches_come_out_in_the_order_fed_at_any_depth(device, depth):
    pipe = fed(device, depth=depth)
    for ahead in (1, 9, 1, 3):
        batches = [np.full(1 + i % 4, i) for i in range(ahead)]
        for batch in batches:
            pipe.feed_input("x", batch)
        assert [values(pipe.run()[0]) for _ in batches] == [batch.tolist() for batch in batches]
        with pytest.raises(feedline.NothingFedError, match='"x"'):
            pipe.run()


def test_feeding_from_several_threads(device):
    pipe = fed(device, blocking=True)

    def feed(thread):
        for i in range(50):
            pipe.feed_input("x", np.array([thread, i]))

    threads = [threading.Thread(target=feed, args=[thread]) for thread in range(3)]
    for thread in threads:
        thread.start()
    got = [values(pipe.run()[0]) for _ in range(150)]
    for thread in range(3):
        assert [i for who, i in got if who == thread] == list(range(50))


def test_consumed_buffers_are_recycled(device):
    pipe, batch = fed(device), np.zeros((4, 30_000))
    counts = []
    for _ in range(2):
        for _ in range(100):
            pipe.run(x=batch)
        kinds = ("host", "pinned", "gpu")
        counts.append([feedline.memory_stats(kind)["system_allocations"] for kind in kinds])
    assert counts[0] == counts[1]


def test_data_is_copied_unless_told_otherwise(device):
    pipe, batch = fed(device), np.ones(3)
    pipe.feed_input("x", batch)
    batch[:] = 0
    assert values(pipe.run()[0]) == [1, 1, 1]


def test_no_copy_shares_memory_and_lets_go_of_it():
    pipe, batch = fed(no_copy=True), np.ones((3, 2))
    alive = weakref.ref(batch)
    (output,) = pipe.run(x=batch)
    assert output.data_ptr() == batch.ctypes.data
    del batch
    pipe.run(x=np.ones((1, 2)))
    assert alive() is not None and values(output) == [1] * 6
    del output
    pipe.run(x=np.ones((1, 2)))
    assert alive() is None


NUMBERS = st.sampled_from(["u1", "i2", ">i4", "u8", "f2", ">f8", "?"])


@given(arrays.arrays(NUMBERS, arrays.array_shapes(max_dims=4, max_side=4)), st.data())
def test_any_strides_type_and_byte_order(device, array, data):
    array = array.transpose(data.draw(st.permutations(range(array.ndim))))
    array = array[
        tuple(slice(None, None, data.draw(st.sampled_from([1, -1, 2]))) for _ in array.shape)
    ]
    expected = [np.array(sample, array.dtype.newbyteorder("=")) for sample in array]
    for batch in (array, list(array)):
        pipe = fed(device, no_copy=data.draw(st.booleans()))
        assert_same(samples(pipe.run(x=batch)[0]), expected)


class Wrapped:
    """An array that speaks one protocol only."""

    def __init__(self, array, *names):
        self.array = array
        for name in names:
            setattr(self, name, getattr(array, name))


DLPACK = ("__dlpack__", "__dlpack_device__")
EXPECTED = np.arange(24, dtype=np.float32).reshape(2, 3, 4)


def check_all_forms(array, device, protocols):
    for no_copy in (False, True):
        pipe = fed(device, no_copy=no_copy)
        for view, expected in ((array, EXPECTED), (array[:, :, 1::2], EXPECTED[:, :, 1::2])):
            for batch in (view, list(view), *(Wrapped(view, *names) for names in protocols)):
                assert_same(samples(pipe.run(x=batch)[0]), list(expected))


def test_torch_and_plain_protocols_on_the_cpu(device):
    check_all_forms(EXPECTED, device, [DLPACK, ["__array_interface__"]])
    check_all_forms(pytest.importorskip("torch").tensor(EXPECTED, requires_grad=True), device, [])


@pytest.mark.gpu
@pytest.mark.parametrize("library", ["torch", "cupy", "jax.numpy"])
def test_gpu_arrays(library, device):
    module = pytest.importorskip(library)
    array = module.asarray(EXPECTED, **({"device": "cuda"} if library == "torch" else {}))
    check_all_forms(array, device, [DLPACK, ["__cuda_array_interface__"]])


@pytest.mark.gpu
@pytest.mark.parametrize("names_stream", [False, True])
@pytest.mark.parametrize("no_copy", [False, True])
def test_gpu_data_is_read_in_stream_order(names_stream, no_copy):
    torch = pytest.importorskip("torch")
    pipe, stream = fed("gpu", no_copy=no_copy), torch.cuda.Stream()
    with torch.cuda.stream(stream):
        for i in range(4):
            batch = torch.zeros(2, 1000, device="cuda")
            torch.cuda._sleep(50_000_000)
            batch += i + 1
            pipe.feed_input("x", batch, cuda_stream=stream if names_stream else None)
            if not no_copy:
                batch.zero_()
    assert [set(values(pipe.run()[0])) for _ in range(4)] == [{1}, {2}, {3}, {4}]


def test_one_pipeline_feeds_another_from_inside_its_callback(device):
    inner = pipeline(lambda: source(EXPECTED, device, "HW"))
    (got,) = pipeline(lambda: fn.external_source(lambda: inner.run()[0], device=device)).run()
    assert_same(samples(got), list(EXPECTED))
    assert got.layout() == "HW"


def test_repeat_last_acts_only_when_nothing_is_fed(device):
    def graph():
        return [fn.external_source(name=n, repeat_last=n == "b", device=device) for n in "ab"]

    pipe = pipeline(graph)
    for i in range(4):
        pipe.feed_input("a", np.array([i]))
    pipe.feed_input("b", np.array([10]))
    assert [values(pipe.run()[1]) for _ in range(2)] == [[10], [10]]
    pipe.feed_input("b", np.array([20]))
    assert [list(map(values, pipe.run())) for _ in range(2)] == [[[2], [20]], [[3], [20]]]


def test_writing_to_an_output_does_not_change_what_is_repeated():
    pipe = fed(repeat_last=True)
    pipe.run(x=np.ones(2))[0].as_array()[:] = 0
    assert values(pipe.run()[0]) == [1, 1]


@pytest.mark.parametrize(
    ("arguments", "data", "cause"),
    [
        ({"dtype": types.UINT8}, np.ones(2), "expected uint8, as `dtype` says, got float64"),
        ({"ndim": 2}, np.ones((2, 3)), r"2 axes, as `ndim` says, got shape \(3,\)"),
        ({"layout": "HWC"}, np.ones((2, 3)), '3 axes, for the layout "HWC"'),
        ({}, np.ones(5), "at most 4 samples.*got 5"),
        ({}, [np.ones(2), np.ones(2, int)], "one type in a batch"),
        ({}, [np.ones(2), np.ones((2, 2))], "one number of axes"),
        ({}, np.float32(1), "got a scalar"),
        ({}, ["text"], "got str"),
        ({}, None, "got NoneType"),
        ({}, np.ones(2, complex), "got complex128"),
    ],
)
def test_wrong_data_is_refused(arguments, data, cause):
    with pytest.raises(feedline.FeedlineError, match=cause):
        fed(**arguments).feed_input("x", data)


def test_wrong_names_and_changes_of_type_are_refused():
    pipe = fed()
    with pytest.raises(feedline.ArgumentError, match=r'\("x"\), got "y"'):
        pipe.feed_input("y", np.ones(2))
    pipe.run(x=np.ones(2))
    with pytest.raises(feedline.ArgumentError, match="as in the batches before, got int64"):
        pipe.feed_input("x", np.ones(2, np.int64))
    assert values(pipe.run(x=np.ones(1))[0]) == [1]


def test_sources_that_disagree_give_both_sizes_and_the_run_goes_on():
    pipe = pipeline(lambda: [fn.external_source(name=name) for name in "ab"])
    with pytest.raises(
        feedline.ArgumentError, match='2 samples, as input "a" gave, got 3 from "b"'
    ):
        pipe.run(a=np.ones(2), b=np.ones(3))
    assert [len(batch) for batch in pipe.run(a=np.ones(1), b=np.ones(1))] == [1, 1]


def test_everything_follows_the_sources_batch_size(tmp_path, device):
    files = numbered_files(tmp_path, 9)

    def graph():
        return (
            fn.readers.file(**files)[1],
            fn.external_source(np.ones(size) for size in (3, 1, 4)),
            fn.external_source(lambda info: np.int32(info.idx_in_epoch), batch=False),
            types.Constant([1], device=device),
            fn.random.coin_flip(device=device),
            fn.batch_permutation(),
        )

    pipe = pipeline(graph, 4, prefetch_queue_depth=3)
    for expected in ([0, 1, 2], [3], [4, 5, 6, 7]):
        outputs = pipe.run()
        assert values(outputs[0]) == values(outputs[2]) == expected
        assert {len(batch) for batch in outputs} == {len(expected)}


def two_batches():
    yield from (np.array([1, 2]), np.array([3]))


@pytest.mark.parametrize("supplier", [two_batches, list(two_batches())], ids=["function", "list"])
def test_cycling(supplier):
    quiet = pipeline(lambda: fn.external_source(supplier, cycle=True))
    assert [values(quiet.run()[0]) for _ in range(5)] == [[1, 2], [3], [1, 2], [3], [1, 2]]
    raising = pipeline(lambda: fn.external_source(supplier, cycle="raise"))
    assert until_stop(raising) == [[1, 2], [3]]
    assert until_stop(raising) == []
    raising.reset()
    assert until_stop(raising) == [[1, 2], [3]]


def test_cycling_through_nothing_stops():
    assert until_stop(pipeline(lambda: fn.external_source([], cycle=True))) == []
    with pytest.raises(feedline.ArgumentError, match="pass the function"):
        fn.external_source(two_batches(), cycle=True)


def test_sample_info_over_two_epochs_with_a_short_last_batch():
    def sample(info):
        if info.idx_in_epoch == 3:
            raise StopIteration
        return np.array([info.epoch_idx, info.iteration, info.idx_in_batch])

    pipe = pipeline(lambda: fn.external_source(sample, batch=False), 2)
    for e in range(2):
        assert until_stop(pipe) == [[e, 0, 0, e, 0, 1], [e, 1, 0]]
        pipe.reset()


def test_batch_info_and_several_outputs():
    def batch(info):
        return np.full((1, 2, 2), info.iteration), [np.float32(info.epoch_idx)]

    pipe = pipeline(lambda: fn.external_source(batch, 2, batch_info=True, layout=["HW", ""]))
    pipe.run()
    first, second = pipe.run()
    assert (values(first), first.layout(), values(second)) == ([1] * 4, "HW", [0])
    with pytest.raises(feedline.ArgumentError, match="expected 3 values"):
        pipeline(lambda: fn.external_source(batch, 3, batch_info=True)).run()


def test_an_exception_in_a_source_belongs_to_its_iteration():
    def batch(i):
        return np.array([i]) if i != 1 else {}["missing"]

    pipe = pipeline(lambda: fn.external_source(batch), prefetch_queue_depth=4)
    assert values(pipe.run()[0]) == [0]
    with pytest.raises(KeyError, match="missing"):
        pipe.run()
    assert values(pipe.run()[0]) == [2]


def test_schedule_run_and_share_outputs(device):
    pipe = pipeline(lambda: fn.external_source(lambda i: np.array([i]), device=device))
    for i in range(5):
        pipe.schedule_run()
        assert values(pipe.share_outputs()[0]) == [i]
        pipe.release_outputs()


def test_read_only_memory_is_not_handed_out():
    batch = np.frombuffer(bytes(4), np.uint8)
    fed(no_copy=True).run(x=batch)[0].as_array()[:] = 1
    assert not batch.any()


def test_empty_follows_what_was_scheduled():
    pipe = pipeline(lambda: fn.random.uniform())
    assert pipe.empty()
    pipe.schedule_run()
    assert [(pipe.empty(), len(pipe.outputs())) for _ in range(2)] == [(False, 1)] * 2
    assert pipe.empty()
