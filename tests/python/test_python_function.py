"""Python functions on DLPack capsules and on the GPU. test_arguments.py has the plain ones."""

import numpy as np
import pytest

from feedline import ArgumentError, _python_function, fn, ops
from feedline.python_function_plugin import current_dali_stream
from feedline.tensors import TensorCPU, TensorGPU
from support import apply, assert_same, pipeline, samples, source

BATCH = [np.arange(6 * n, dtype=np.float32).reshape(n, 6) + n for n in (2, 0, 5, 1)]


def to_numpy(data, device):
    return np.array((TensorGPU if device == "gpu" else TensorCPU)(data).as_cpu())


@pytest.mark.parametrize("by_batch", [None, True, False])
def test_capsules_go_in_and_capsules_or_arrays_come_out(device, by_batch):
    def one(capsule, other):
        assert type(capsule).__name__ == "PyCapsule"
        return other, to_numpy(capsule, device).T * 2

    def many(*lists):
        return tuple(zip(*map(one, *lists), strict=True))

    def graph():
        x = source(BATCH, device)
        function = one if by_batch is False else many
        options = {"batch_processing": by_batch, "num_outputs": 2, "output_layouts": ["HW"]}
        outputs = fn.dl_tensor_python_function(x, x, function=function, **options)
        assert outputs[0].device == device
        return outputs

    same, doubled = pipeline(graph).run()
    assert (same.layout(), doubled.layout()) == ("HW", "")
    assert_same(samples(same), BATCH)
    assert_same(samples(doubled), [x.T * 2 for x in BATCH])


def test_a_function_runs_even_if_its_result_is_unused():
    seen = []

    def graph():
        x = fn.external_source([np.arange(4)])
        fn.python_function(x, function=lambda v: seen.append(int(v)) or v)
        return x

    pipeline(graph).run()
    assert seen == [0, 1, 2, 3]


def test_there_is_a_current_stream_only_on_the_gpu():
    with pytest.raises(ArgumentError, match='device="gpu"'):
        current_dali_stream()


@pytest.fixture(params=["as installed", "without CuPy"])
def any_inputs(request, monkeypatch):
    if request.param == "without CuPy":
        monkeypatch.setattr(_python_function, "_cupy", lambda: None)


@pytest.mark.gpu
def test_cupy_works_on_the_pipelines_stream():
    cupy = pytest.importorskip("cupy")

    def function(batch):
        assert cupy.cuda.get_current_stream().ptr == current_dali_stream() != 0
        return [(x * 2).T for x in batch]

    def operator(x):
        return fn.python_function(x, function=function, batch_processing=True)

    assert_same(apply(operator, BATCH, "gpu"), [x.T * 2 for x in BATCH])


def keep_busy(torch):
    """Makes what follows on the current stream late, so that a missing wait shows."""
    torch.cuda._sleep(5_000_000)


@pytest.mark.gpu
@pytest.mark.parametrize("stream", ["default", "own", "pipeline"])
def test_torch_results_are_read_after_their_stream_and_before_their_reuse(stream, any_inputs):
    torch = pytest.importorskip("torch")
    buffer, own = torch.zeros(5, 12, device="cuda"), torch.cuda.Stream()
    torch.cuda.synchronize()

    def function(x):
        if stream != "default":
            ours = torch.cuda.ExternalStream(ops.PythonFunction.current_stream().ptr)
            torch.cuda.set_stream(own if stream == "own" else ours)
        x = torch.from_dlpack(x)
        keep_busy(torch)
        return buffer[: len(x), ::2].copy_(x.mul_(3))

    def graph():
        x = source(BATCH, "gpu")
        return fn.python_function(x, function=function), x

    pipe = pipeline(graph)
    for _ in range(3):
        tripled, untouched = pipe.run()
        assert_same(samples(tripled), [x * 3 for x in BATCH])
        assert_same(samples(untouched), BATCH)


@pytest.mark.gpu
@pytest.mark.parametrize("synchronize", [True, False])
def test_capsules_are_read_after_the_work_that_fills_them(synchronize):
    torch = pytest.importorskip("torch")

    def function(capsules):
        ours = torch.cuda.ExternalStream(current_dali_stream())
        with torch.cuda.stream(torch.cuda.default_stream() if synchronize else ours):
            keep_busy(torch)
            return [torch.to_dlpack(torch.from_dlpack(x) + 7) for x in capsules]

    def operator(x):
        return fn.dl_tensor_python_function(x, function=function, synchronize_stream=synchronize)

    assert_same(apply(operator, BATCH, "gpu"), [x + 7 for x in BATCH])


@pytest.mark.gpu
def test_jax_arrays_and_the_cuda_array_interface(any_inputs):
    jax = pytest.importorskip("jax")

    class Bare:
        def __init__(self, tensor):
            self.owner, self.__cuda_array_interface__ = tensor, tensor.__cuda_array_interface__

    def graph():
        x = source(BATCH[2:], "gpu")
        function = lambda v: (jax.dlpack.from_dlpack(v) + 1, Bare(v))  # noqa: E731
        return fn.python_function(x, function=function, num_outputs=2)

    raised, same = pipeline(graph, 2).run()
    assert_same(samples(raised), [x + 1 for x in BATCH[2:]])
    assert_same(samples(same), BATCH[2:])


def test_a_failed_sample_leaves_the_others_in_place(device):
    def function(x):
        return 12 // int(to_numpy(x, device))

    got = apply(
        lambda x: fn.python_function(x, function=function),
        np.array([3, 0, 4]),
        device,
        on_error="skip",
    )
    assert got == [4, 3]


@pytest.mark.gpu
def test_results_must_be_alike_and_on_the_right_device():
    kinds = iter([np.int8, np.float32] * 9)
    with pytest.raises(RuntimeError, match="int8"):
        apply(lambda x: fn.python_function(x, function=lambda _: next(kinds)(1)), BATCH, "gpu")
    on_gpu = TensorCPU(BATCH[0])._as_gpu()
    with pytest.raises(ArgumentError, match="expected results on the CPU"):
        apply(lambda x: fn.python_function(x, function=lambda _: on_gpu), BATCH)
