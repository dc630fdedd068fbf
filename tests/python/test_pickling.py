"""Pipelines through `pickle`, and as a stage for Ray's batches."""

import pickle
from pathlib import Path

import numpy as np
import pytest

import feedline
from feedline import Loader, Pipeline, fn, pipeline_def
from feedline.auto_aug.rand_augment import rand_augment
from feedline.ray import Stage
from image_folders import numbered_folder
from support import assert_same, encode, picture, pillow, pipeline, samples


def again(pipe):
    return pickle.loads(pickle.dumps(pipe))


def three_runs(pipe):
    return [sample for _ in range(3) for batch in pipe.run() for sample in samples(batch)]


@pipeline_def(batch_size=3, num_threads=2, on_error="skip", enable_conditionals=True)
def augmenting(root, device):
    files, labels = fn.readers.file(file_root=root, random_shuffle=True, name="reader")
    fn.random.uniform()  # Unused, but it numbers the later draws.
    images = rand_augment(fn.decoders.image(files, device=device), 1, 9)
    if fn.random.coin_flip():
        images = fn.flip(images)
    return {"images": images, "labels": labels.gpu() if device == "mixed" else labels}


def test_a_copy_gives_the_same_batches(tmp_path, decoder_device):
    pipe = augmenting(numbered_folder(tmp_path, 7, bad={2}), decoder_device, seed=3)
    copies = [again(pipe), again(again(pipe)), again(Pipeline.deserialize(pipe.serialize()))]
    expected = three_runs(pipe)
    for copy in [*copies, again(pipe)]:
        assert_same(three_runs(copy), expected)
        assert copy.output_names == ["images", "labels"]
        assert (copy.epoch_size("reader"), copy.skipped) == (7, pipe.skipped)


def test_a_built_pipelines_copy_has_its_seed_and_takes_its_state(tmp_path):
    loader = Loader(augmenting(numbered_folder(tmp_path, 7), "cpu"), "numpy")
    next(batches := iter(loader))
    copy = again(loader)
    assert copy.pipe.seed == loader.pipe.seed
    copy.load_state_dict(loader.state_dict())
    assert_same([x["images"] for x in copy], [x["images"] for x in batches])


def by_position(info):
    return np.int32([info.idx_in_epoch]), np.float32([info.iteration])


def test_sources_and_functions_come_along():
    def graph():
        first, second = fn.external_source(by_position, 2, batch=False)
        listed = fn.external_source([np.arange(4), np.ones(4, int)], cycle=True)
        return fn.python_function(first, function=np.negative), second + listed

    pipe = pipeline(graph)
    expected = three_runs(pipe)
    assert_same(three_runs(again(again(pipe))), expected)
    with pytest.raises(TypeError, match="generator"):
        again(pipeline(lambda: fn.external_source(x for x in [])))


def stored_graph():
    listed = fn.external_source([[[1, -2]], [[3, 4]]], cycle=True)
    return fn.python_function(listed, function=abs) * 2, fn.random.uniform()


def test_a_stored_pickle_still_loads():
    """It names private classes, which must therefore stay where they are."""
    stored = pickle.loads((Path(__file__).parent / "data" / "pipeline_v1.pickle").read_bytes())
    assert_same(three_runs(stored), three_runs(pipeline(stored_graph, 1)))


def test_errors_of_a_copy_name_the_users_line():
    copy = again(pipeline(lambda: fn.decoders.image(fn.external_source(name="file"))))
    with pytest.raises(feedline.DataError, match=r"test_pickling\.py"):
        copy.run(file=[np.zeros(9, np.uint8)])


def decoding(device="cpu", **options):
    def graph():
        images = fn.decoders.image(fn.external_source(name="bytes"), device=device)
        return {"image": images, "small": fn.resize(images, size=4), "draw": fn.random.uniform()}

    return pipeline(graph, 2, **options)


def test_a_stage_keeps_rows_together(decoder_device):
    files = [encode(picture(9 + i % 3, 9, i)).tobytes() for i in range(7)]
    files[2] = files[3] = files[5] = b"no picture"
    batch = {"bytes": np.array(files, object), "id": np.arange(7) * 10}
    result = (stage := Stage(decoding(decoder_device, on_error="skip")))(batch)
    assert list(result) == ["id", "image", "small", "draw"]
    assert result["id"].tolist() == [0, 10, 40, 60]
    assert_same(result["image"], [pillow(files[i]) for i in (0, 1, 4, 6)])
    assert result["small"].shape == (4, 4, 4, 3)
    assert stage({"bytes": files[:1]})["draw"][0] != result["draw"][0]
    assert stage(batch)["draw"].tolist() == result["draw"].tolist()
    assert len(stage({"bytes": []})["image"]) == 0


def test_a_null_is_a_sample_that_fails():
    good = encode(picture(9, 9)).tobytes()
    batch = {"bytes": np.array([None, None, good, None, good], object), "id": np.arange(5)}
    assert Stage(decoding(on_error="skip"))(batch)["id"].tolist() == [2, 4]
    with pytest.raises(feedline.DataError, match='a value in "bytes", got null'):
        Stage(decoding())(batch)


def test_a_stage_says_what_is_wrong_and_goes_on():
    stage, good = Stage(decoding()), encode(picture(9, 9)).tobytes()
    with pytest.raises(feedline.DataError):
        stage({"bytes": [b"no picture", *[good] * 4]})
    assert len(stage({"bytes": [good]})["image"]) == 1
    with pytest.raises(feedline.ArgumentError, match="none for"):
        stage({"file": [good]})
    with pytest.raises(feedline.ArgumentError, match="returns a dict"):
        Stage(pipeline(lambda: fn.external_source(name="x")))
    with pytest.raises(feedline.ArgumentError, match="all comes from Ray"):
        Stage(pipeline(lambda: {"x": fn.external_source([[1]])}))
