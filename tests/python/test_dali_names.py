"""Lesser names and habits of DALI's that programs count on."""

import numpy as np
import pytest

import feedline
from feedline import Pipeline, fn, types
from support import assert_same, numbered_files, picture, pipeline, samples, source


def test_sets_of_inputs_get_the_same_draws(device):
    def graph():
        images = source([picture(40, 50, seed) for seed in range(4)], device, "HWC")
        twins = fn.random_resized_crop([images, fn.copy(images), images], size=8)
        return *twins, fn.random_resized_crop(images, size=8)

    first, second, third, other = map(samples, pipeline(graph, seed=None).run())
    assert_same(second + third, first * 2)
    assert not np.array_equal(first, other)


def test_a_node_tells_its_source_and_layout(tmp_path):
    def graph():
        files, _ = fn.readers.file(**numbered_files(tmp_path, 2))
        return files.source_info(), fn.reshape(files, layout="W").property("layout")

    names, layouts = ([bytes(x) for x in samples(batch)] for batch in pipeline(graph, 2).run())
    assert names == [bytes(tmp_path / f"{i}.jpg") for i in range(2)] and layouts == [b"W"] * 2


def test_a_pipeline_tells_what_it_declares():
    from feedline.data_node import newaxis
    from feedline.external_source import ExternalSource

    options = {"output_dtype": types.UINT8, "output_ndim": [0, None], "prefetch_queue_depth": 3}
    options["stream_policy"] = feedline.StreamPolicy.PER_OPERATOR
    with Pipeline(2, concurrency=feedline.OperatorConcurrency.FULL, **options) as pipe:
        pipe.set_outputs(x := ExternalSource(name="x")(), x[newaxis])
    assert (pipe.output_dtype(), pipe.output_ndim()) == ([types.UINT8] * 2, [0, None])
    with pipe._check_api_type_scope(types.PipelineAPIType.ITERATOR):
        assert pipe.input_feed_count("x") == 3
    with pytest.raises(feedline.ArgumentError, match="name of an input"):
        pipe.input_feed_count("y")


def test_autoserialize_takes_only_a_pipeline_def():
    from feedline.plugin.triton import autoserialize

    define = autoserialize(feedline.pipeline_def(lambda: 5, batch_size=1))
    assert Pipeline.deserialize(define().serialize()).run()[0].at(0) == 5
    with pytest.raises(feedline.ArgumentError, match="pipeline_def"):
        autoserialize(print)
