import subprocess
import sys

import numpy as np
import pytest

import feedline
from feedline import ArgumentError, fn, ops, types
from feedline._old_names import OLD_NAMES
from feedline._operator_classes import class_path, functions_of
from support import assert_same, encode, picture, pillow, pipeline, samples, source, values

IMAGES = [picture(20, 24, seed) for seed in range(2)]


def test_every_function_has_a_class():
    from feedline.ops.readers import File

    assert File.__module__ == "feedline.ops.readers" and File.schema_name == "readers__File"
    for name, _ in functions_of(fn):
        found = ops
        for part in class_path(name):
            found = getattr(found, part)
        assert isinstance(found, type) and found.__doc__, name


def test_classes_are_spelled_as_in_dali():
    names = "bb_flip bbox_paste caffe2_reader coco_reader mfcc mxnet_reader roi_random_crop hsv"
    spelled = "BbFlip BBoxPaste Caffe2Reader COCOReader MFCC MXNetReader ROIRandomCrop Hsv"
    assert [class_path(name)[0] for name in names.split()] == spelled.split()
    assert class_path("readers.tfrecord") == ["readers", "TFRecord"]


def test_operators_are_listed_by_device():
    assert {"Resize", "readers__File", "FileReader", "decoders__Image"} <= ops.cpu_ops()
    assert "Resize" in ops.gpu_ops() and not {"FileReader", "decoders__Image"} & ops.gpu_ops()
    assert {"decoders__Image", "ImageDecoder"} <= ops.mixed_ops()


def test_the_classes_are_not_made_until_they_are_used():
    code = "import sys, feedline; assert 'feedline.ops' not in sys.modules; feedline.ops.Resize"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_pipeline_in_the_old_style(tmp_path, decoder_device):
    (tmp_path / "cat").mkdir()
    files = [encode(image) for image in IMAGES]
    for index, data in enumerate(files):
        data.tofile(tmp_path / "cat" / f"{index}.jpg")

    class Mirror(ops.Flip):
        def __init__(self, **options):
            super().__init__(vertical=0, **options)

        def __call__(self, images, where):
            return super().__call__(images, horizontal=where)

    class Old(feedline.Pipeline):
        def __init__(self):
            super().__init__(2, 2, 0, seed=1)
            self.read = ops.FileReader(file_root=tmp_path)
            self.decode = ops.ImageDecoder(device=decoder_device, output_type=types.RGB)
            self.input, self.mirror = ops.ExternalSource(), Mirror()

        def define_graph(self):
            data, labels = self.read(name="Reader")
            self.flags = self.input()
            return [self.mirror(self.decode(data), self.flags), labels]

        def iter_setup(self):
            self.feed_input(self.flags, np.array([1, 0]))

    pipe = Old()
    with pytest.warns(DeprecationWarning, match="old name"):
        pipe.build()
    assert pipe.epoch_size("Reader") == 2 and pipe.decode.device == decoder_device
    assert_same(samples(pipe.run()[0]), [pillow(files[0])[:, ::-1], pillow(files[1])])


def test_arguments_go_to_the_constructor_or_the_call_but_not_both():
    with pytest.raises(ArgumentError, match="`dtype` was already given"):
        ops.Cast(dtype=types.FLOAT)(source(IMAGES), dtype=types.INT8)
    with pytest.raises(ArgumentError, match="pass inputs when calling"):
        ops.Cast(source(IMAGES))

    def graph():
        first, second = ops.ExternalSource(lambda: [np.arange(4)] * 2, 2)()
        return ops.Cast()(first, dtype=types.FLOAT), ops.PythonFunction(np.negative)(second)

    floats, negated = pipeline(graph).run()
    assert floats.dtype == types.FLOAT and values(negated) == [0, -1, -2, -3]


def test_compose_chains_outputs_to_inputs(device):
    def graph():
        both = ops.PythonFunction(lambda x: (x, x // 2), 2)
        subtract = ops.PythonFunction(np.subtract, output_layouts="HWC")
        chain = ops.Compose([both, subtract, ops.Flip(device=device)])
        return chain([source(IMAGES), source(IMAGES[::-1])])

    for output, images in zip(pipeline(graph, 2).run(), (IMAGES, IMAGES[::-1]), strict=True):
        assert_same(samples(output), [(x - x // 2)[:, ::-1] for x in images])


def test_old_names_give_what_the_new_ones_give(device):
    def graph():
        x = source(IMAGES, device)
        assert fn.shapes(x).device == device
        return fn.uniform(seed=1), fn.random.uniform(seed=1), fn.shapes(x, dtype=types.INT32)

    with pytest.warns(DeprecationWarning, match="old name") as warned:
        old, new, shapes = pipeline(graph, 2).run()
    assert {warning.filename for warning in warned} == {__file__}
    assert values(old) == values(new)
    assert_same(samples(shapes), [np.array([20, 24, 3], np.int32)] * 2)
    present = dict(functions_of(fn))
    assert all((old in present) == (new in present) for old, new in OLD_NAMES.items())


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_the_ssd_crop_moves_boxes_with_the_image():
    image = np.zeros((200, 300, 1), np.uint8)
    image[60:140, 90:210] = 1
    inputs = image, np.array([[0.3, 0.3, 0.7, 0.7]], np.float32), np.array([7], np.int32)
    crop = ops.SSDRandomCrop(num_attempts=9)
    pipe = pipeline(lambda: crop(types.Constant(inputs[0], layout="HWC"), *inputs[1:]), 16)
    crops, boxes, labels = map(samples, pipe.run())
    assert len({crop.shape for crop in crops}) > 4 and {int(x[0]) for x in labels} == {7}
    for crop, (box,) in zip(crops, boxes, strict=True):
        rows, columns, _ = crop.nonzero()
        found = columns.min(), rows.min(), columns.max() + 1, rows.max() + 1
        np.testing.assert_allclose(box * np.tile(crop.shape[1::-1], 2), found, atol=1.5)
