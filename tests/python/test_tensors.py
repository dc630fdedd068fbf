import ctypes
import sys
import weakref

import numpy as np
import pytest

import feedline
from feedline import fn, types
from feedline.tensors import TensorCPU, TensorGPU, TensorListCPU, TensorListGPU
from support import assert_same, pipeline, samples, source

BLOCK = np.arange(24, dtype=np.int32).reshape(4, 3, 2)


def through_reshape(batch, device="cpu"):
    def graph():
        node = fn.external_source(lambda: batch, no_copy=True, device=device)
        return fn.expand_dims(fn.reshape(node, shape=[-1]), axes=[0])

    return pipeline(graph).run()[0]


def test_contiguous_input_reaches_the_output_without_a_copy():
    assert through_reshape(BLOCK).data_ptr() == BLOCK.ctypes.data


def test_views_that_lie_end_to_end_count_as_contiguous():
    flat = BLOCK.ravel()
    assert through_reshape([flat[:5], flat[5:5], flat[5:9]]).data_ptr() == BLOCK.ctypes.data
    tensor = through_reshape(list(BLOCK)).as_tensor()
    assert tensor.data_ptr() == BLOCK.ctypes.data and tensor.shape() == [4, 1, 6]


def test_separate_samples_are_joined():
    output = through_reshape(list(BLOCK[::-1]))
    assert output.is_dense_tensor()
    np.testing.assert_array_equal(output.as_array(), BLOCK[::-1].reshape(4, 1, 6))


@pytest.mark.gpu
def test_the_same_holds_on_the_gpu():
    block = pytest.importorskip("torch").tensor(BLOCK, device="cuda")
    for batch in (block, list(block)):
        assert through_reshape(batch, "gpu").data_ptr() == block.data_ptr()
    joined = through_reshape(list(block)[::-1], "gpu")
    np.testing.assert_array_equal(joined.as_cpu().as_array(), BLOCK[::-1].reshape(4, 1, 6))


def test_ragged_batches_show_two_shapes_and_suggest_padding(device):
    (ragged,) = pipeline(lambda: source([BLOCK[0], BLOCK[1], BLOCK[2, :1]], device)).run()
    assert not ragged.is_dense_tensor()
    with pytest.raises(feedline.ArgumentError, match=r"\(3, 2\).*\(1, 2\) for sample 2.*`pad`"):
        ragged.as_tensor()
    assert np.asarray(ragged.as_reshaped_tensor([7, 2]).as_cpu()).ravel().tolist() == [*range(14)]


def test_describing_batches_and_samples(device):
    (batch,) = pipeline(lambda: source(BLOCK, device, "HW")).run()
    assert isinstance(batch, TensorListGPU if device == "gpu" else TensorListCPU)
    assert (len(batch), batch.shape(), batch.dtype) == (4, [(3, 2)] * 4, types.INT32)
    sample = batch[-1]
    assert isinstance(sample, TensorGPU if device == "gpu" else TensorCPU)
    assert (sample.shape(), sample.layout(), batch.as_tensor().layout()) == ([3, 2], "HW", "NHW")
    np.testing.assert_array_equal(sample.as_cpu(), BLOCK[-1])
    assert "num_samples=4" in repr(batch) and "layout=HW" in repr(sample)
    with pytest.raises(IndexError):
        batch[4]


@pytest.mark.parametrize(
    "dtype", [t for t in types.DALIDataType if t not in (types.NO_TYPE, types.BFLOAT16)]
)
@pytest.mark.parametrize("shape", [(), (0, 2), (2, 3)])
def test_every_type_crosses_the_array_interface_and_dlpack(dtype, shape):
    array = np.ones(shape, types.to_numpy_type(dtype))
    tensor = TensorCPU(array)
    assert tensor.dtype == dtype
    assert_same([np.asarray(tensor), np.from_dlpack(tensor)], [array] * 2)
    np.testing.assert_array_equal(TensorCPU(array.__dlpack__()), array, strict=True)


def test_wrapping_shares_memory_and_outlives_its_source():
    batch = TensorListCPU(BLOCK.copy(), "HW")
    view, address = batch.at(1), batch.data_ptr()
    del batch
    assert view.ctypes.data == address + 24
    np.testing.assert_array_equal(view, BLOCK[1])
    separate = TensorListCPU([TensorCPU(sample) for sample in BLOCK[::-1]])
    np.testing.assert_array_equal(separate.as_array(), BLOCK[::-1])


def test_squeeze_and_copy_to_external():
    tensor = TensorCPU(BLOCK[:1, :, :1], "HWC")
    assert tensor.squeeze(-1) and (tensor.shape(), tensor.layout()) == ([1, 3], "HW")
    assert tensor.squeeze() and not tensor.squeeze()
    target = np.zeros(3, np.int32)
    tensor.copy_to_external(ctypes.c_void_p(target.ctypes.data))
    assert target.tolist() == [0, 2, 4]


@pytest.mark.gpu
def test_gpu_tensors_reach_torch_by_every_route():
    torch = pytest.importorskip("torch")
    (batch,) = pipeline(lambda: source(BLOCK).gpu()).run()
    tensor, expected = batch.as_tensor(), torch.tensor(BLOCK, device="cuda")
    target = torch.zeros_like(expected)
    tensor.copy_to_external(target.data_ptr(), torch.cuda.current_stream())
    for got in (torch.from_dlpack(tensor), torch.as_tensor(tensor, device="cuda"), target):
        assert torch.equal(got, expected)
    assert_same(samples(TensorListGPU(expected)), list(BLOCK))
    with pytest.raises(feedline.ArgumentError, match="on the CPU, got it on the GPU"):
        TensorCPU(expected)


@pytest.mark.skipif(sys.version_info < (3, 12), reason="needs Python's own buffer protocol")
def test_a_sample_is_a_buffer():
    assert bytes(TensorCPU(BLOCK)) == BLOCK.tobytes()
    assert TensorListCPU([TensorCPU(BLOCK, "DHW")]).layout() == "DHW"


def test_a_kept_label_keeps_little_memory():
    pipe = pipeline(lambda: fn.readers.file(files=[__file__])[1], 1)
    before = feedline.memory_stats()["bytes_in_use"]
    kept = [pipe.run() for _ in range(200)]
    assert feedline.memory_stats()["bytes_in_use"] - before < len(kept) * 4096


def test_a_reshaped_batch_keeps_every_samples_memory():
    empty, array = TensorCPU(np.zeros(0, np.int32)), np.full(1000, 7, np.int32)
    alive = weakref.ref(array)
    joined = TensorListCPU([empty, TensorCPU(array), empty]).as_reshaped_tensor([1000])
    del array
    pipeline(fn.random.coin_flip).run()  # Lets go of what nothing holds.
    assert alive() is not None and (np.array(joined) == 7).all()


class OnlyDLPack:
    def __init__(self, array):
        self.__dlpack__, self.__dlpack_device__ = array.__dlpack__, array.__dlpack_device__


def test_read_only_memory_from_dlpack_never_becomes_an_output():
    stored = bytes(range(8))
    array = OnlyDLPack(np.frombuffer(stored, np.uint8).reshape(2, 4))
    (batch,) = pipeline(lambda: fn.external_source(lambda: array, no_copy=True), 2).run()
    assert batch.as_array().ravel().tolist() == list(stored)
    assert not np.shares_memory(batch.as_array(), np.frombuffer(stored, np.uint8))
