"""Pipelines that DALI serialized. dali_graphs.py made them, and recorded DALI's results."""

import contextlib
import gzip
import json

import numpy as np
import pytest

import dali_graphs
import feedline
from container_files import damaged, field
from dali_graphs import FOLDER, N, X
from feedline import Pipeline, ops
from support import encode, picture, samples, values

RECORDED = json.loads(gzip.decompress((FOLDER / "results.json.gz").read_bytes()))


def load(name, **options):
    return Pipeline.deserialize(filename=FOLDER / f"{name}.dali", **options)


def edge(name, device="cpu"):
    return field(1, name.encode()) + field(2, device.encode())


def argument(name, value):
    if isinstance(value, list):
        held = b"".join(field(7, argument("element", item)) for item in value)
    elif isinstance(value, str):
        held = field(5, value.encode())
    else:
        held = field(3 if isinstance(value, float) else 4, value)
    return field(1, name.encode()) + held


def operation(schema, inputs, outputs, **arguments):
    parts = [field(1, schema.encode()), field(5, outputs[0].encode())]
    parts += [field(2, edge(name)) for name in inputs] + [field(3, edge(name)) for name in outputs]
    parts += [field(4, argument(*item)) for item in arguments.items()]
    return field(5, b"".join(parts))


def message(*operations, output="y", device="cpu"):
    return field(1, 2) + field(2, 3) + b"".join(operations) + field(7, edge(output, device))


FED = operation("ExternalSource", [], ["x"])


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize("graph", dali_graphs.COMPARED)
@pytest.mark.parametrize("way", ["loaded", "stored again", "written"])
def test_results_are_dalis(graph, way, monkeypatch):
    monkeypatch.chdir(FOLDER)
    pipe = load(name := graph.__name__)
    if way == "stored again":
        pipe = Pipeline.deserialize(pipe.serialize())
    elif way == "written":
        pipe = feedline.pipeline_def(graph, batch_size=3, enable_conditionals=True)(feedline)
    for index, (got, expected) in enumerate(
        zip(dali_graphs.results(pipe, name), RECORDED[name], strict=True)
    ):
        assert (got[0], got[1][0].dtype.name) == tuple(expected[:2]), index
        for sample, wanted in zip(got[1], expected[2], strict=True):
            assert sample.shape == np.shape(wanted) or sample.size == np.size(wanted) == 0
            np.testing.assert_allclose(sample.ravel(), np.ravel(wanted), rtol=2e-6, atol=1e-7)


def test_options_are_kept_unless_overridden():
    pipe = load("serving")
    assert (pipe.batch_size, pipe.num_threads, pipe.seed, pipe.prefetch_queue_depth) == (3, 2, 7, 1)
    pipe = load("sharded", batch_size=5, seed=1)
    assert (len(pipe.run()[0]), pipe.seed, pipe.epoch_size("Reader")) == (5, 1, 4)


def test_a_training_pipeline_is_fused_and_its_input_sets_draw_alike(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.jpg").write_bytes(encode(picture(40, 50)))
    pipe = load("training")
    images, _, first, second = pipe.run()
    assert images.shape() == [(3, 16, 24)] * 3 and "fused" in pipe.explain()
    assert values(first) == values(second) and len(set(values(first))) == 3


def test_devices_carry_over(device, decoder_device):
    data = message(
        FED,
        operation("decoders__Image", ["x"], ["image"], device=decoder_device),
        operation("TensorSubscript", ["image"], ["y"], device=device, at_0=2, num_subscripts=1),
        device=device,
    )
    pixels = picture(8, 9)
    (rows,) = Pipeline.deserialize(data).run(x=[encode(pixels, "PNG")])
    assert rows._on_gpu == (device == "gpu")
    np.testing.assert_array_equal(samples(rows)[0], pixels[2])
    (moved,) = Pipeline.deserialize(message(FED, output="x", device=device)).run(x=N)
    assert moved._on_gpu == (device == "gpu") and values(moved) == N.tolist()


def test_inputs_that_old_versions_only_name():
    data = message(field(6, b"x"), operation("Copy", ["x"], ["y"], num_threads=2, seed=-1))
    np.testing.assert_array_equal(Pipeline.deserialize(data).run(x=X)[0].as_array(), X)


def test_ssd_crop_keeps_a_box_and_its_label():
    fed = [operation("ExternalSource", [], [name], layout=layout) for name, layout in
           [("x", "HWC"), ("boxes", ""), ("labels", "")]]  # fmt: skip
    crop = operation("SSDRandomCrop", ["x", "boxes", "labels"], ["y", "kept", "chosen"])
    boxes = [np.array([[0.1, 0.1, 0.9, 0.9]], np.float32)]
    pipe = Pipeline.deserialize(message(*fed, crop) + field(7, edge("chosen")))
    assert values(pipe.run(x=[picture(20, 20)], boxes=boxes, labels=[np.int32([7])])[1]) == [7]


def test_every_operator_is_known_by_dalis_name():
    written_in_python = {"Mosaic", "readers__Mix", "TFRecordReader"}
    names = (ops.cpu_ops() | ops.gpu_ops() | ops.mixed_ops()) - written_in_python
    assert {"FileReader", "decoders__ImageCrop"} <= names
    for name in names:
        try:
            Pipeline.deserialize(message(operation(name, [], ["y"])))
        except feedline.FeedlineError as error:
            assert "expected an operator" not in str(error)


@pytest.mark.parametrize(
    ("operations", "words"),
    [
        ([operation("Sharpen", [], ["y"])], 'plugin has, got "Sharpen"'),
        ([operation("Copy", ["z"], ["y"])], 'Copy: expected an output of an earlier.*"z"'),
        ([FED, operation("Flip", ["x"], ["y"], sideways=1)], '(?s)`sideways`.*"y" in a pipeline'),
        ([FED, operation("Flip", ["x"], ["y", "z"])], "expected 1 outputs, got 2"),
        ([operation("Constant", [], ["y"], idata=[1], shape=[2**40, 2**40])], "at most"),
        ([operation("Constant", [], ["y"], idata=[1, 2], shape=[3])], "one value or 3"),
        ([FED, operation("ArithmeticGenericOp", ["x"], ["y"], expression_desc="add(&0 $0:int32)")],
         "an input or a constant"),
    ],
)  # fmt: skip
def test_what_cannot_be_loaded_is_named(operations, words):
    with pytest.raises(feedline.FeedlineError, match=words):
        Pipeline.deserialize(message(*operations))


@pytest.mark.parametrize("name", ["subscripts", "conditionals", "constants", "tfrecord"])
def test_damage_gives_an_error_or_a_pipeline(name):
    data, rng = (FOLDER / f"{name}.dali").read_bytes(), np.random.default_rng(0)
    with pytest.raises(feedline.DataError):
        Pipeline.deserialize(data[: len(data) // 2])
    for _ in range(150):
        with contextlib.suppress(feedline.FeedlineError):
            assert Pipeline.deserialize(damaged(data, rng)).num_outputs > 0
