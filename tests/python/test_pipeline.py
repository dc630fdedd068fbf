import inspect
import pathlib
import signal
import subprocess
import sys
import textwrap
import threading

import numpy as np
import pytest

import feedline
from feedline import Pipeline, fn, pipeline_def, types
from support import assert_same, pipeline, samples, source, values


def test_pipeline_def_splits_its_arguments():
    @pipeline_def(batch_size=2, num_threads=1)
    def graph(low, batch_size, high=9.0):
        return fn.random.uniform(range=[low, high]), batch_size

    pipe = graph(5.0, batch_size=3, high=6.0, seed=1)
    draws, size = pipe.run()
    assert (pipe.max_batch_size, pipe.num_threads, pipe.seed) == (3, 1, 1)
    assert all(5 <= x < 6 for x in values(draws)) and values(size) == [3, 3, 3]


def test_pipeline_def_on_a_method():
    class Recipe:
        value = 4

        @pipeline_def(batch_size=2)
        def graph(self, extra):
            return self.value + extra

    assert values(Recipe().graph(1).run()[0]) == [5, 5]


def test_with_set_outputs_and_nodes_made_outside():
    outside = fn.external_source(lambda: np.arange(6).reshape(2, 3))
    for _ in range(2):
        pipe = Pipeline(2, 1, None)
        with pipe:
            assert Pipeline.current() is pipe
            pipe.set_outputs(fn.cast(outside, dtype=np.uint8))
        assert Pipeline.current() is None
        assert values(pipe.run()[0]) == list(range(6))


def test_subclass_with_define_graph_and_iter_setup():
    class Counting(Pipeline):
        count = 0

        def define_graph(self):
            self.input = fn.external_source()
            return self.input

        def iter_setup(self):
            if self.count == 3:
                self.count = 0
                raise StopIteration
            self.count += 1
            self.feed_input(self.input, np.full(self.count, self.count))

    pipe = Counting(batch_size=4)
    for _ in range(2):
        assert [values(pipe.run()[0]) for _ in range(3)] == [[1], [2, 2], [3, 3, 3]]
        with pytest.raises(StopIteration):
            pipe.run()
        pipe.reset()


def test_a_list_of_inputs_gives_a_list_of_outputs():
    images = [np.arange(6, dtype=np.uint8).reshape(1, 1, 6, 1) + i for i in range(2)]
    pipe = pipeline(lambda: fn.flip([source(x, layout="HWC") for x in images]))
    for got, image in zip(pipe.run(), images, strict=True):
        np.testing.assert_array_equal(got.as_array(), image[:, :, ::-1])


def test_moving_between_devices_and_shapes(device):
    batch = [np.ones((2, 3), np.int16), np.ones((0, 5), np.int16)]

    def graph():
        node = source(batch).gpu() if device == "gpu" else source(batch)
        return node, fn.copy(node).cpu(), node.shape(dtype=types.INT32)

    there, back, shape = pipeline(graph).run()
    assert type(there).__name__ == "TensorList" + device.upper()
    assert_same([back.at(0), back.at(1)], batch)
    assert_same(samples(there), batch)
    assert shape.as_array().tolist() == [[2, 3], [0, 5]]


def test_draws_depend_only_on_the_seed_and_the_slot():
    def draws(batch_size, **options):
        pipe = pipeline(lambda: fn.random.uniform(), batch_size, **options)
        return [x for _ in range(12 // batch_size) for x in values(pipe.run()[0])]

    assert draws(4) == draws(3, num_threads=1, prefetch_queue_depth=5) != draws(4, seed=8)
    assert len(set(draws(4))) == 12
    unseeded = pipeline(lambda: fn.random.uniform(), 12, seed=None)
    assert values(unseeded.run()[0]) == draws(12, seed=unseeded.seed) != draws(12, seed=None)


def test_an_operators_own_seed_replaces_the_pipelines():
    def draws(seed):
        def graph():
            return [fn.random.uniform(seed=own) for own in (5, None, 5, None)]

        return [values(batch) for batch in pipeline(graph, seed=seed).run()]

    a, b = draws(1), draws(2)
    assert a[0] == a[2] == b[0] and a[1] != a[3] and a[1] != b[1]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda x: fn.flip(x, horizontl=1), "no argument `horizontl`; did you mean `horizontal`"),
        (lambda x: fn.flip(x, vertical=0.5), r"`vertical` to be int, got 0\.5"),
        (lambda x: fn.flip(x, vertical="yes"), '`vertical` to be int, got "yes"'),
        (lambda x: fn.flip(x, vertical={}), "`vertical` to be int, got {}"),
        (lambda x: fn.flip(x, x), "expected 1 input, got 2"),
        (lambda x: fn.flip(x, device="tpu"), "'tpu'"),
        (lambda x: fn.cast(x), "`dtype`, which has no default"),
        (lambda x: fn.cast(x, dtype=x), "`dtype` to be a constant"),
        (lambda x: fn.cast(x, dtype=types.RGB), "to be DALIDataType"),
        (lambda x: fn.peek_image_shape(x, device="gpu"), 'expected device="cpu"'),
    ],
)
def test_a_wrong_argument_is_reported_at_once_with_its_line(call, cause):
    with pytest.raises(feedline.ArgumentError, match=cause) as caught:
        call(fn.external_source())
    assert f"{__file__}:{call.__code__.co_firstlineno}" in str(caught.value)


def test_leniency_and_arguments_without_effect():
    def graph():
        image = source(np.zeros((1, 8, 8, 1), np.uint8), layout="HWC")
        image = fn.random_resized_crop(image, size=4.0, dtype=None, minibatch_size=3)
        return fn.crop_mirror_normalize(image, output_dtype=types.FLOAT16, mean=np.float32(1))

    got = pipeline(graph, exec_dynamic=True).run()[0].as_array()
    np.testing.assert_array_equal(got, np.full((1, 1, 4, 4), -1, np.float16), strict=True)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"batch_size": None}, "`batch_size`"),
        ({"batch_size": 0}, "`batch_size`"),
        ({"batch_size": 1.5}, "`batch_size`"),
        ({"prefetch_queue_depth": 0}, "`prefetch_queue_depth`"),
        ({"prefetch_queue_depth": {"cpu": 2}}, "cpu_size"),
        ({"on_error": "ignore"}, "`on_error`"),
        ({"output_dtype": types.UINT8}, "UINT8 in output 0"),
        ({"output_ndim": [0, 0]}, "1 values in `output_ndim`"),
    ],
)
def test_wrong_pipeline_options(options, cause):
    with pytest.raises(feedline.ArgumentError, match=cause):
        pipeline(lambda: 1, **options).run()


def test_a_gpu_operator_needs_a_gpu():
    def graph():
        return fn.random.uniform(device="gpu")

    with pytest.raises(feedline.DeviceError, match=r"\[random.uniform\].*CPU-only"):
        pipeline(graph, device_id=types.CPU_ONLY_DEVICE_ID)
    with pytest.raises(feedline.DeviceError, match=r"usable GPU|got 99"):
        pipeline(graph, device_id=99)


def test_signatures_come_from_the_registry():
    parameters = inspect.signature(fn.decoders.image_random_crop).parameters
    assert parameters["num_attempts"].default == 10
    assert parameters["output_type"].default is types.RGB
    assert {"seed", "device", "hw_decoder_load"} <= set(parameters)
    assert "max_pixels: Larger images" in fn.decoders.image.__doc__


def test_stats_count_what_was_handed_out():
    pipe = pipeline(lambda: fn.random.uniform(shape=[10]))
    for _ in range(3):
        pipe.run()
    stats = pipe.stats()
    assert (stats.batches, stats.samples) == (3, 12)
    assert [(op.name, op.output_bytes) for op in stats.operators] == [("random.uniform", 480)]
    assert stats.operators[0].host_seconds > 0 and "random.uniform" in str(stats)


def test_a_steady_state_takes_no_memory_from_the_system(device):
    pipe = pipeline(lambda: fn.copy(fn.random.uniform(shape=[50_000], device=device)))
    kind = "gpu" if device == "gpu" else "host"
    counts = []
    for _ in range(2):
        for _ in range(300):
            pipe.run()
        counts.append(feedline.memory_stats(kind)["system_allocations"])
    assert counts[1] - counts[0] <= 8  # Threads may yet overlap in a way that they had not.


def test_waiting_lets_other_threads_run():
    pipe = pipeline(lambda: fn.external_source(name="x", blocking=True))
    threading.Timer(0.1, pipe.feed_input, ["x", np.ones(2)]).start()
    assert values(pipe.run()[0]) == [1, 1]


PRELUDE = """
import gc, os, signal, threading, time
import numpy as np
from feedline import fn, pipeline_def
def pipeline(graph):
    return pipeline_def(graph, batch_size=4, num_threads=2)()
def busy():
    noise = fn.random.uniform(shape=[20000], device="auto").cpu()
    return fn.python_function(noise, function=lambda x: x + 1)
"""


def run_script(body):
    command = [sys.executable, "-c", PRELUDE + textwrap.dedent(body)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)


def test_ctrl_c_interrupts_and_the_pipeline_goes_on():
    result = run_script(f"""
        signal.signal(signal.SIGINT, signal.default_int_handler)
        pipe = pipeline(lambda: fn.external_source(name="x", blocking=True))
        threading.Timer(0.2, os.kill, [os.getpid(), {int(signal.SIGINT)}]).start()
        try:
            pipe.run()
        except KeyboardInterrupt:
            print(pipe.run(x=np.ones(3))[0].as_array().sum())
    """)
    assert (result.stdout, result.stderr) == ("3.0\n", "")


@pytest.mark.parametrize(
    "body",
    [
        "pipe = pipeline(busy); kept = pipe.run()",
        "for _ in range(20): pipeline(busy).run()",
        """
        def forever(pipe):
            while True: pipe.run()
        threading.Thread(target=forever, args=[pipeline(busy)], daemon=True).start()
        time.sleep(0.3)
        """,
        """
        pipe = pipeline(lambda: fn.external_source(name="x", blocking=True))
        pipe.build()
        threading.Thread(target=pipe.run, daemon=True).start()
        time.sleep(0.1)
        """,
        """
        held = [pipeline(lambda: fn.python_function(function=lambda: drop() or 1))]
        go, dropped = threading.Event(), threading.Event()
        def drop():
            go.wait(); held.clear(); gc.collect(); dropped.set()
            for _ in range(50): time.sleep(0.001)
        held[0].schedule_run(); go.set(); dropped.wait()
        """,
    ],
    ids=["alive", "dropped", "daemon running", "daemon waiting", "dropped by its own callback"],
)
def test_the_interpreter_exits_cleanly(body):
    result = run_script(body)
    assert (result.returncode, result.stderr) == (0, "")


def test_after_a_fork_an_unstarted_pipeline_runs_and_a_started_one_says_why_not():
    result = run_script("""
        import warnings; warnings.simplefilter("ignore")
        fresh, started = (pipeline(lambda: fn.random.uniform(shape=[99999])) for _ in range(2))
        fresh.build(); started.run()
        if os.fork() == 0:
            print(len(fresh.run()[0]))
            try:
                started.run()
            except RuntimeError as error:
                print("fork" in str(error))
        else:
            print(os.wait()[1], len(started.run()[0]))
    """)
    assert (result.stdout, result.stderr) == ("4\nTrue\n0 4\n", "")


def stored_graph():
    image = fn.external_source(name="image", layout="HWC", dtype=types.UINT8)
    size = fn.random.uniform(range=[4, 9], shape=[2], seed=3)
    image = fn.resize(image, size=size, interp_type=types.INTERP_CUBIC, antialias=False)
    return fn.crop_mirror_normalize(image, mean=[1.5], mirror=fn.random.coin_flip()), np.eye(2)


IMAGES = np.arange(3 * 12 * 12, dtype=np.uint8).reshape(3, 12, 12, 1)


def assert_same_pipeline(first, second):
    for a, b in zip(first.run(image=IMAGES), second.run(image=IMAGES), strict=True):
        assert_same(samples(a), samples(b))


def test_serializing_and_back(tmp_path):
    pipe = pipeline(stored_graph)
    data = pipe.serialize(filename=tmp_path / "p")
    assert_same_pipeline(pipe, Pipeline.deserialize(filename=tmp_path / "p"))
    other = Pipeline.deserialize(data, batch_size=9)
    assert (other.batch_size, other.seed, other.num_outputs) == (9, 7, 2)


def test_version_1_still_loads():
    stored = pathlib.Path(__file__).parent / "data" / "pipeline_v1.bin"
    assert_same_pipeline(Pipeline.deserialize(filename=stored), pipeline(stored_graph))


def test_a_later_version_is_refused_by_its_number():
    data = pipeline(stored_graph).serialize()
    with pytest.raises(feedline.DataError, match="of version 1, got version 2; upgrade"):
        Pipeline.deserialize(data[:8] + b"\2" + data[9:])


def test_damaged_or_foreign_bytes_are_refused():
    data = pipeline(stored_graph).serialize()
    for place in range(len(data)):
        for broken in (data[:place], data[:place] + bytes([data[place] ^ 4]) + data[place + 1 :]):
            with pytest.raises(feedline.DataError, match="serialized"):
                Pipeline.deserialize(broken)
    with pytest.raises(feedline.ArgumentError, match="cannot serialize `function`"):
        pipeline(lambda: fn.python_function(function=int)).serialize()
