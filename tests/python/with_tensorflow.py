"""`plugin.tf`. test_dali_plugins.py runs this."""

import numpy as np
import pytest
import tensorflow as tf

import feedline
from feedline import fn, pipeline_def
from feedline.plugin import tf as plugin
from support import numbered_files


@pytest.fixture
def numbers(tmp_path, device):
    @pipeline_def(batch_size=64)
    def graph():
        labels = fn.readers.file(**numbered_files(tmp_path, 5))[1]
        return fn.copy(labels, device=device) * 0.5, labels

    return graph()


def test_each_pass_starts_anew(numbers):
    dataset = plugin.DALIDataset(
        numbers, (tf.float32, tf.int32), ((3, 1), (3,)), batch_size=3, num_threads=2
    ).with_options(plugin.dataset_options())
    assert dataset.element_spec == (tf.TensorSpec([3, 1]), tf.TensorSpec([3], tf.int32))
    for _ in range(2):
        batches = list(dataset.take(2).as_numpy_iterator())
        assert [labels.tolist() for _, labels in batches] == [[0, 1, 2], [3, 4, 0]]
        assert batches[0][0].tolist() == [[0], [0.5], [1]]


@pytest.mark.parametrize("device", ["cpu"])
def test_keras_learns_from_it(numbers):
    dataset = plugin.DALIDataset(
        numbers, (tf.float32, tf.int32), ((None, 1), (None, 1)), batch_size=5, device_id=None
    )
    model = tf.keras.Sequential([tf.keras.layers.Dense(1, use_bias=False)])
    model.compile(tf.keras.optimizers.SGD(0.2), "mse")
    model.fit(dataset, steps_per_epoch=20, verbose=0)
    assert model.get_weights()[0].item() == pytest.approx(2, abs=1e-3)


def test_data_sets_and_sources_feed_it():
    @pipeline_def
    def graph():
        own = fn.external_source([np.int64([[10], [20]])] * 9)
        return fn.external_source(name="samples") + fn.external_source(name="batches") + own

    samples = tf.data.Dataset.range(5)
    batches = plugin.experimental.Input(samples.map(lambda x: 100 * x).batch(2), batch=True)
    dataset = plugin.experimental.DALIDatasetWithInputs(
        graph(),
        tf.int64,
        [2],
        input_datasets={"samples": samples, "batches": batches},
        batch_size=2,
    )
    assert [x.numpy().tolist() for (x,) in dataset] == [[10, 121], [212, 323]]


@pytest.mark.parametrize("device", ["cpu"])
def test_the_operator_of_a_graph(numbers):
    with tf.Graph().as_default(), tf.compat.v1.Session() as session:
        options = {"shapes": [(2, 1), ()], "dtypes": [tf.float32, tf.int32], "batch_size": 2}
        _, labels = plugin.DALIIterator()(pipeline=numbers, device_id=0, **options)
        assert [session.run(labels).ravel().tolist() for _ in range(2)] == [[0, 1], [2, 3]]


@pytest.mark.parametrize("device", ["cpu"])
def test_wrong_declarations_are_named(numbers):
    with pytest.raises(feedline.ArgumentError, match="each of 2 outputs"):
        plugin.DALIDataset(numbers, tf.float32)
    with pytest.raises(tf.errors.OpError, match="expected int64 in output 1, got int32"):
        next(iter(plugin.DALIDataset(numbers, (tf.float32, tf.int64))))
    with pytest.raises(tf.errors.OpError, match=r"shape \(2, 2\) in output 0, got \(4, 1\)"):
        next(
            iter(plugin.DALIDataset(numbers, (tf.float32, tf.int32), ([2, 2], None), batch_size=4))
        )
