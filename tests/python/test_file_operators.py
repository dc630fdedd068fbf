"""readers.sequence, io.file.read, get_property, and the sizes that readers measure."""

import numpy as np
import pytest

import feedline
from feedline import fn, types
from support import apply, assert_same, encode, numbered_files, picture, pipeline, samples, values


def make_streams(root, **lengths):
    streams = {}
    for name, length in lengths.items():
        (root / name).mkdir()
        streams[name] = np.stack([picture(8 + length, 9, ord(name) + i) for i in range(length)])
        for number, frame in enumerate(streams[name]):
            encode(frame, "PNG").tofile(root / name / f"{number:02}.png")
        (root / name / "notes.txt").write_text("no frame")
    return streams


@pytest.mark.parametrize(("length", "step", "stride"), [(1, 1, 1), (3, 1, 1), (2, 2, 3)])
def test_sequences(tmp_path, length, step, stride):
    streams = make_streams(tmp_path, b=7, a=4, c=1)
    span = (length - 1) * stride + 1
    expected = [
        frames[first : first + span : stride, ..., ::-1]
        for _, frames in sorted(streams.items())
        for first in range(0, len(frames) - span + 1, step)
    ]
    arguments = {"sequence_length": length, "step": step, "stride": stride, "image_type": types.BGR}
    pipe = pipeline(
        lambda: fn.readers.sequence(file_root=tmp_path, name="R", **arguments), len(expected)
    )
    (batch,) = pipe.run()
    assert pipe.epoch_size("R") == len(expected) and batch.layout() == "FHWC"
    assert_same(samples(batch), expected)


def test_bad_sequences(tmp_path):
    make_streams(tmp_path, a=2)
    encode(picture(5, 5), "PNG").tofile(tmp_path / "a/01.png")
    for length, cause in (
        (2, r'a/01.png": expected a frame of 10x9x3'),
        (3, "3 or more"),
        (0, "1 or more"),
    ):
        with pytest.raises(feedline.FeedlineError, match=cause):
            pipeline(
                lambda n=length: fn.readers.sequence(file_root=tmp_path, sequence_length=n)
            ).run()


def test_reading_paths(tmp_path):
    (tmp_path / "café 1").write_bytes(b"abc")
    (tmp_path / "empty").touch()

    def read(*paths):
        batch = [np.frombuffer(str(path).encode(), np.uint8) for path in paths]
        return [bytes(x) for x in apply(lambda x: fn.io.file.read(x, file_root=tmp_path), batch)]

    assert read(tmp_path / "café 1", "café 1\0\0", "empty") == [b"abc", b"abc", b""]
    for path, cause in (("gone", "(?s)No such file.*gone"), ("", "empty"), ("empty\0x", "zero")):
        with pytest.raises(feedline.DataError, match=cause):
            read(path)


def test_properties(tmp_path, device):
    names = [path.name for path in numbered_files(tmp_path, 12)["files"]]

    def graph():
        data, label = fn.readers.file(files=names, file_root=tmp_path, random_shuffle=True)
        data = fn.reshape(data.gpu() if device == "gpu" else data, layout="X")
        facts = [fn.get_property(data, key=key) for key in ("index", "source_info", "layout")]
        assert {fact.device for fact in facts} == {device}
        return label, *facts, fn.decoders.text(facts[1].cpu())

    label, index, name, layout, text = pipeline(graph, 12).run()
    assert_same(samples(index), [np.int64(number) for number in values(label)])
    assert [bytes(x).decode() for x in samples(name)] == [names[i] for i in values(label)]
    assert [bytes(x) for x in samples(layout)] == [b"X"] * 12
    assert text.layout() == "U" and values(text) == values(name)


def test_properties_that_a_sample_lacks():
    batch = [np.int32([1])]
    for key in ("source_info", "layout"):
        assert_same(apply(lambda x, key=key: fn.get_property(x, key=key), batch), [np.uint8([])])
    for key, cause in (("index", "from a reader"), ("colour", '"source_info", "layout"')):
        with pytest.raises(feedline.ArgumentError, match=cause):
            apply(lambda x, key=key: fn.get_property(x, key=key), batch)


def test_images_are_measured_however_far_in_their_size_is(tmp_path):
    kinds = [("JPEG", {"icc_profile": bytes(200_000)}), ("TIFF", {"compression": "tiff_lzw"})]
    kinds += [(kind, {}) for kind in ("PNG", "WEBP", "GIF", "BMP", "PPM")]
    shapes = [(100 + 20 * number, 130) for number in range(len(kinds))]
    files = [tmp_path / kind for kind, _ in kinds]
    for path, shape, (kind, options) in zip(files, shapes, kinds, strict=True):
        encode(picture(*shape), kind, **options).tofile(path)

    def graph():
        return fn.readers.file(files=files, bucket_shapes=shapes)[1], fn.readers.bucket_size()

    loader = feedline.Loader(pipeline(graph), "numpy")
    assert sorted((label.item(), tuple(size[0])) for label, size in loader) == list(
        enumerate(shapes)
    )


def test_arrays_are_measured_by_their_headers(tmp_path):
    for length in (2, 9, 3, 8):
        np.savez_compressed(tmp_path / f"{length}.npz", np.zeros((length, 20), order="F"))
    arguments = {"file_root": tmp_path, "file_filter": "*.npz", "bucket_lengths": [4, 9]}
    loader = feedline.Loader(pipeline(lambda: fn.readers.numpy(**arguments)), "numpy")
    assert sorted(sorted(map(len, batch)) for (batch,) in loader) == [[2, 3], [8, 9]]
