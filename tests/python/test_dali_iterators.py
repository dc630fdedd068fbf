"""The iterators of `plugin.pytorch`. dali_epochs.py recorded DALI's epochs."""

import gzip
import json
import logging

import numpy as np
import pytest

import dali_epochs
import feedline
from feedline import fn, types
from feedline.plugin.base_iterator import LastBatchPolicy, _DaliBaseIterator
from support import numbered_files, pipeline, samples, source

torch = pytest.importorskip("torch")
plugin = pytest.importorskip("feedline.plugin.pytorch")
RECORDED = json.loads(gzip.decompress(dali_epochs.RECORDED.read_bytes()))
RAGGED = [np.int32([1, 2]), np.int32([]), np.int32([3, 4, 5])]


@pytest.fixture
def numbers(tmp_path):
    """Makes pipelines of ten files: their bytes, and their labels."""
    files = numbered_files(tmp_path, 10)

    def make(device="cpu", shuffle=False, **options):
        def graph():
            data, labels = fn.readers.file(**files, random_shuffle=shuffle, name="Reader")
            return fn.copy(data, device=device), labels

        return pipeline(graph, **options)

    return make


def labels_of(batches):
    return [batch[0]["label"].flatten().tolist() for batch in batches]


@pytest.mark.parametrize("loop", ["for", "reset", "counted", "renewed", "resumed"])
def test_epochs_are_dalis(loop):
    cases = [
        pair
        for pair in RECORDED
        if pair[0]["loop"] == loop and not dali_epochs.loses_epochs(pair[0])
    ]
    assert len(cases) > 40
    for case, expected in cases:
        assert dali_epochs.epochs(feedline, case) == expected, case


def test_tensors_are_on_their_device_and_stay_valid(numbers, device):
    options = {"reader_name": "Reader", "last_batch_policy": LastBatchPolicy.PARTIAL}
    batches = list(plugin.DALIClassificationIterator(numbers(device), **options))
    assert {batch["data"].device.type for (batch,) in batches} == {device.replace("gpu", "cuda")}
    assert (
        bytes(torch.cat([batch["data"] for (batch,) in batches]).flatten().tolist())
        == b"0123456789"
    )
    assert labels_of(batches) == [[0, 1, 2, 3], [4, 5, 6, 7], [8, 9]]


def test_nothing_is_copied():
    data = np.arange(8.0).reshape(4, 2)
    pipe = pipeline(lambda: fn.external_source(lambda: data, no_copy=True))
    assert next(plugin.DALIGenericIterator(pipe, ["x"]))[0]["x"].data_ptr() == data.ctypes.data


def test_old_arguments_by_position(numbers):
    with pytest.warns(DeprecationWarning, match="fill_last_batch"):
        iterator = plugin.DALIClassificationIterator([numbers()], 10, None, True, False, True, True)
    assert (iterator.size, len(iterator)) == (10, 3)
    assert labels_of(iterator) == [[0, 1, 2, 3], [4, 5, 6, 7], [8, 9]]


def test_a_subclass_sees_each_batch_once_and_reads_private_names(numbers):
    class Wrapper(plugin.DALIClassificationIterator):
        def __next__(self):
            return super().__next__()[0]["label"].flatten().tolist()

        def __len__(self):
            assert (self._reader_name, self._last_batch_policy) == ("Reader", LastBatchPolicy.DROP)
            return self._size_no_pad // self._shards_num // self.batch_size

    wrapper = Wrapper(numbers(), reader_name="Reader", last_batch_policy=LastBatchPolicy.DROP)
    assert isinstance(wrapper, _DaliBaseIterator) and len(wrapper) == 2
    assert [wrapper.next(), next(wrapper)] == [[0, 1, 2, 3], [4, 5, 6, 7]]


def test_an_iterator_written_on_the_base(numbers):
    class Own(_DaliBaseIterator):
        def __next__(self):
            labels = self._get_outputs()[0][1].as_tensor()
            array = np.empty(labels.shape(), types.to_numpy_type(labels.dtype))
            labels.copy_to_external(array.ctypes.data)
            self._schedule_runs()
            self._advance_and_check_drop_last()
            return array[: self._remove_padded()[1][0], 0].tolist()

    own = Own(numbers(), reader_name="Reader", last_batch_policy=LastBatchPolicy.PARTIAL)
    assert list(own) == [[0, 1, 2, 3], [4, 5, 6, 7], [8, 9]]


@pytest.mark.parametrize(("steps", "form"), [(0, bytes), (1, bytes), (3, bytes), (1, json.loads)])
def test_checkpoints_continue_a_shuffled_run(numbers, steps, form):
    def epochs(iterator):
        return [batch for _ in range(3) for batch in labels_of(iterator)]

    options = {"reader_name": "Reader", "auto_reset": True}
    whole = epochs(plugin.DALIClassificationIterator(numbers(shuffle=True), **options))
    first = plugin.DALIClassificationIterator(numbers(shuffle=True), **options)
    assert labels_of(next(first) for _ in range(steps)) == whole[:steps]
    pipe = numbers(shuffle=True, seed=99, checkpoint=form(first.checkpoints()[0]))
    rest = epochs(plugin.DALIClassificationIterator(pipe, **options))
    assert rest[: len(whole) - steps] == whole[steps:]


def test_a_skipped_sample_shortens_its_batch(numbers, tmp_path):
    pipe = numbers(on_error="skip")
    (tmp_path / "5.jpg").unlink()
    options = {"reader_name": "Reader", "last_batch_policy": LastBatchPolicy.PARTIAL}
    iterator = plugin.DALIClassificationIterator(pipe, **options)
    assert labels_of(iterator) == [[0, 1, 2, 3], [4, 6, 7], [8, 9]]


def test_an_error_takes_its_step_of_the_epoch(numbers, tmp_path):
    pipe = numbers()
    (tmp_path / "5.jpg").unlink()
    options = {"reader_name": "Reader", "last_batch_policy": LastBatchPolicy.PARTIAL}
    iterator = plugin.DALIClassificationIterator(pipe, **options)
    next(iterator)
    with pytest.raises(feedline.DataError, match=r"5\.jpg"):
        next(iterator)
    assert labels_of(iterator) == [[8, 9]]


def test_only_a_reset_within_an_epoch_is_reported(numbers, caplog):
    iterator = plugin.DALIClassificationIterator(numbers(), reader_name="Reader", auto_reset=True)
    with caplog.at_level(logging.WARNING):
        assert [len(list(iterator)) for _ in range(2)] == [3, 2]
        assert not caplog.text
        next(iterator)
        iterator.reset()
    assert "goes on with its epoch" in caplog.text


def test_ragged_outputs(device):
    ragged = plugin.DALIRaggedIterator
    tags = [ragged.SPARSE_LIST_TAG, ragged.SPARSE_COO_TAG, ragged.DENSE_TAG]
    pipe = pipeline(lambda: (x := source(RAGGED, device), x, x.shape()), 3)
    iterator = ragged(pipe, "abc", 5, None, tags, last_batch_policy=LastBatchPolicy.PARTIAL)
    (whole,), (cut,) = iterator
    assert [x.tolist() for x in whole["a"]] == [[1, 2], [], [3, 4, 5]]
    assert whole["b"].to_dense().tolist() == [[1, 2, 0], [0, 0, 0], [3, 4, 5]]
    assert (len(cut["a"]), cut["b"].to_dense().tolist()) == (2, [[1, 2], [0, 0]])
    assert cut["c"].tolist() == [[2], [0]]


def test_feed_ndarray(device):
    data = np.arange(12, dtype=np.float32).reshape(4, 3)
    (batch,) = pipeline(lambda: source(data, device)).run()
    there = {"device": device.replace("gpu", "cuda")}
    streams = [None, torch.cuda.current_stream()] if device == "gpu" else [None]
    for given in (batch, batch.as_tensor()):
        for stream in streams:
            for to in (torch.zeros(4, 3, **there), torch.zeros(3, 4, **there).T, torch.zeros(4, 3)):
                assert plugin.feed_ndarray(given, to, stream).tolist() == data.tolist()
    for to in (torch.zeros(4, 2), torch.zeros(4, 3, dtype=torch.int32)):
        with pytest.raises(feedline.ArgumentError, match="shape and type"):
            plugin.feed_ndarray(batch, to)


def test_torch_functions(device):
    def graph():
        x = source(RAGGED[::2], device)
        each = plugin.fn.torch_python_function(x, function=lambda t: t.flip(0) * 2)
        whole = plugin.TorchPythonFunction(lambda ts: ts[::-1], 1, device, batch_processing=True)
        return each, whole(x)

    each, whole = ([x.tolist() for x in samples(batch)] for batch in pipeline(graph, 2).run())
    assert (each, whole) == ([[4, 2], [10, 8, 6]], [[3, 4, 5], [1, 2]])


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"size": 0}, "positive `size`"),
        ({"size": 5, "reader_name": "Reader"}, "beside `reader_name`"),
        ({"reader_name": "reader"}, "name of a reader"),
        ({"auto_reset": "always"}, "`auto_reset`"),
        ({"last_batch_policy": "drop"}, "LastBatchPolicy"),
        ({"output_map": ["a", "a"]}, "distinct"),
        ({"output_map": ["a"]}, "each of 2 outputs"),
    ],
)
def test_wrong_arguments(numbers, options, words):
    with pytest.raises(feedline.ArgumentError, match=words):
        plugin.DALIGenericIterator(numbers(), **{"output_map": ["a", "b"]} | options)


def test_batches_that_do_not_fit_are_named():
    with pytest.raises(feedline.FeedlineError, match='output "boxes"'):
        plugin.DALIGenericIterator(pipeline(lambda: source(RAGGED)), ["boxes"])
    with pytest.raises(feedline.ArgumentError, match=r"batches of 4 .* one of 3"):
        plugin.DALIGenericIterator(pipeline(lambda: source(RAGGED)), ["boxes"], size=8)
