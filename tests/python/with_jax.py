"""`plugin.jax`. test_dali_plugins.py runs this, with two devices on the CPU."""

import jax
import numpy as np
import pytest
from jax.sharding import Mesh, NamedSharding, PartitionSpec

import feedline
from feedline import fn
from feedline.plugin import jax as plugin
from feedline.plugin.base_iterator import LastBatchPolicy
from feedline.plugin.jax.iterator import _stacked_for_pmap
from support import numbered_files, pipeline, samples, source


@pytest.fixture
def devices(device):
    try:
        return jax.devices(device)[:2]
    except RuntimeError:
        pytest.skip("needs JAX with CUDA")


@pytest.fixture
def numbers(tmp_path, device):
    files = numbered_files(tmp_path, 8)

    def graph(shard_id=0, num_shards=1):
        shard = {"shard_id": shard_id, "num_shards": num_shards}
        return fn.copy(fn.readers.file(**files, **shard, name="Reader")[1], device=device)[0]

    return graph


def test_epochs_and_checkpoints(numbers, devices):
    options = {"reader_name": "Reader", "last_batch_policy": LastBatchPolicy.DROP}
    create = plugin.data_iterator(output_map=["x"], **options)(numbers)
    iterator = create(batch_size=3)
    first = next(iterator)["x"]
    assert (len(iterator), first.tolist(), first.devices()) == (2, [0, 1, 2], {devices[0]})
    resumed = create(batch_size=3, checkpoints=iterator.checkpoints())
    assert [[batch["x"].tolist() for batch in x] for x in (iterator, resumed)] == [[[3, 4, 5]]] * 2


def test_sharding_gives_one_global_batch(numbers, devices):
    sharding = NamedSharding(Mesh(np.array(devices), ("batch",)), PartitionSpec("batch"))
    create = plugin.data_iterator(numbers, ["x"], reader_name="Reader", sharding=sharding)
    batches = [batch["x"] for batch in create(batch_size=4)]
    assert all(batch.sharding == sharding for batch in batches)
    expected = {1: [[0, 1, 2, 3], [4, 5, 6, 7]], 2: [[0, 1, 4, 5], [2, 3, 6, 7]]}
    assert [batch.tolist() for batch in batches] == expected[len(devices)]


def test_several_pipelines_are_stacked(numbers, devices):
    pipes = [pipeline(lambda shard=shard: numbers(shard, 2), 2) for shard in range(2)]
    batch = next(plugin.DALIGenericIterator(pipes, ["x"], reader_name="Reader"))
    assert batch["x"].tolist() == [[0, 1], [4, 5]]


@pytest.mark.parametrize("device", ["cpu"])
def test_devices_give_batches_for_pmap(numbers, devices):
    create = plugin.data_iterator(numbers, ["x"], reader_name="Reader", devices=devices)
    assert jax.pmap(lambda x: x.sum())(next(create(batch_size=4))["x"]).tolist() == [1, 9]
    # As it is with a GPU for each pipeline.
    parts = [jax.device_put(np.int32([i, 2]), device) for i, device in enumerate(devices)]
    assert jax.pmap(lambda x: x.sum())(_stacked_for_pmap(parts)).tolist() == [2, 3]


def test_a_jax_function_sees_whole_batches(device, devices):
    data = np.arange(12, dtype=np.float32).reshape(4, 3)
    centred = plugin.fn.jax_function(output_layouts="W")(jax.jit(lambda x: x - x.mean(0)))
    (batch,) = pipeline(lambda: centred(source(data, device))).run()
    np.testing.assert_array_equal(samples(batch), data - data.mean(0))
    assert batch.layout() == "W"


def test_partial_batches_are_refused():
    pipe = pipeline(lambda: fn.random.uniform())
    with pytest.raises(feedline.ArgumentError, match="PARTIAL"):
        plugin.DALIGenericIterator(pipe, ["x"], last_batch_policy=LastBatchPolicy.PARTIAL)
