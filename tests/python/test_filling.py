"""pad, paste, multi_paste, frames of sequences, constant arrays and dump_image."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from arrays import TYPES, layout_of, outputs, random_array, random_shape
from feedline import FeedlineError, fn, types
from support import apply, assert_same, picture, pipeline, samples, source

SEEDS = st.integers(0, 2**32)
IMAGE = picture(6, 10)
CLIP = np.stack([IMAGE + i for i in range(3)])


@given(SEEDS, st.integers(1, 4))
def test_pad_matches_numpy(device, seed, rank):
    rng = np.random.default_rng(seed)
    dtype = rng.choice(TYPES)
    batch = [random_array(rng, random_shape(rng, rank), dtype) for _ in range(3)]
    axes = rng.permutation(rank)[: rng.integers(1, rank + 1)]
    shapes = rng.choice([-1, -1, 1, 7], (3, len(axes)))
    align, fills = rng.integers(1, 5, len(axes)), rng.integers(0, 99, 3)

    expected = []
    for array, shape, fill in zip(batch, shapes, fills, strict=True):
        widths = np.zeros((rank, 2), int)
        for axis, least, step in zip(axes, shape, align, strict=True):
            extent = (
                max(array.shape[axis], least) if least > 0 else max(x.shape[axis] for x in batch)
            )
            widths[axis, 1] = -(-extent // step) * step - array.shape[axis]
        expected.append(np.pad(array, widths, constant_values=fill))

    def pad(x):
        varying = {"shape": source(list(shapes)), "fill_value": source(list(fills))}
        return fn.pad(x, axes=axes - rank, align=align, **varying)

    assert_same(apply(pad, batch, device), expected)


def test_pad_follows_each_batch(device):
    batches = [[np.ones((n, 1)), np.ones((1, n + 1))] for n in (5, 2)]
    pipe = pipeline(lambda: fn.pad(fn.external_source(batches, cycle=True, device=device)), 2)
    for n in (5, 2, 5, 2, 5):
        assert [x.shape for x in samples(pipe.run()[0])] == [(n, n + 1)] * 2


@pytest.mark.parametrize(
    ("options", "canvas", "corner"),
    [
        ({"ratio": 1.9}, (11, 19), (2, 4)),
        ({"ratio": 2, "paste_x": 1, "paste_y": 0}, (12, 20), (0, 10)),
        ({"ratio": 1, "min_canvas_size": 8.7, "paste_y": 0.9}, (8, 10), (1, 0)),
    ],
)
def test_paste_matches_pillow(device, options, canvas, corner):
    expected = Image.new("RGB", canvas[::-1], (1, 2, 3))
    expected.paste(Image.fromarray(IMAGE), corner[::-1])
    got = apply(lambda x: fn.paste(x, fill_value=[1, 2, 3], **options), [IMAGE], device)
    assert_same(got, [np.array(expected)])


@given(SEEDS, st.integers(0, 5), st.booleans())
def test_multi_paste_paints_in_order(device, seed, count, has_frames):
    rng = np.random.default_rng(seed)
    frames, channels, dtype = 1 + has_frames, rng.choice([1, 3]), rng.choice(TYPES)
    batch = [random_array(rng, (frames, *rng.integers(8, 20, 2), channels)) for _ in range(3)]
    ids = rng.integers(3, size=(3, count))
    shapes = rng.integers(0, 7, (3, frames, count, 2))
    starts, places = rng.integers(0, 3, shapes.shape), rng.integers(0, 4, shapes.shape)

    expected = np.zeros((3, frames, 9, 11, channels), dtype)
    for sample, frame, paste in np.ndindex(3, frames, count):
        (h, w), (y, x), (top, left) = (a[sample, frame, paste] for a in (shapes, starts, places))
        part = batch[ids[sample, paste]][frame, y : y + h, x : x + w]
        expected[sample, frame, top : top + h, left : left + w] = part

    def framed(arrays, device="cpu"):
        node = source(list(arrays), device)
        return fn.per_frame(node) if has_frames else node[0]

    def graph():
        images = source(batch, device, "FHWC")
        return fn.multi_paste(
            images if has_frames else images[0],
            in_ids=source(list(ids)),
            in_anchors=framed(starts),
            shapes=framed(shapes),
            out_anchors=framed(places),
            output_size=[9, 11],
            dtype=dtype,
        )

    assert_same(outputs(graph, 3)[0], list(expected if has_frames else expected[:, 0]))


def test_multi_paste_rounds_shares_outwards(device):
    shares = {
        "in_anchors_rel": [0, 0, 0.3, 0.35],
        "shapes_rel": [1, 1, 0.4, 0.42],
        "out_anchors_rel": [0, 0, 0.45, 0.19],
    }
    expected = IMAGE.copy()
    expected[2:5, 1:6] = IMAGE[::-1][1:4, 3:8]
    assert_same(apply(lambda x: fn.multi_paste(x, x[::-1], **shares), [IMAGE], device), [expected])


def test_multi_paste_fails_with_the_sample_that_it_shows(device):
    def graph():
        images = fn.slice(source([IMAGE, IMAGE[:2], IMAGE + 1], device), shape=[4], axes=[0])
        return fn.multi_paste(images, in_ids=source([np.int32(i) for i in (2, 0, 1)]))

    assert_same(outputs(graph, 3, on_error="skip")[0], [IMAGE[:4] + 1])


def test_frames_of_sequences(device):
    batch, orders = [CLIP, CLIP[:, 1:] + 5], [np.array([2, 2, 0]), np.array([1])]

    def graph():
        clips = source(batch, device, "FHWC")
        frames = fn.element_extract(clips, element_map=[2, 0])
        return fn.sequence_rearrange(clips, new_order=source(orders)), *frames, fn.flip(frames[0])

    rearranged, last, first, flipped = outputs(graph, 2)
    assert_same(rearranged, [clip[order] for clip, order in zip(batch, orders, strict=True)])
    assert_same(last + first, [clip[frame] for frame in (2, 0) for clip in batch])
    assert_same(flipped, [clip[2, :, ::-1] for clip in batch])
    assert (
        layout_of(lambda: fn.element_extract(source([CLIP], layout="FHWC"), element_map=1)) == "HWC"
    )


def test_constant_arrays_match_numpy(device):
    column, row = np.arange(6, dtype=np.float32).reshape(6, 1, 1), np.int16([4, 5, 6])

    def graph():
        image = source([IMAGE], device)
        return (
            fn.zeros(),
            fn.ones(shape=[3, 5000], dtype=types.FLOAT16),
            fn.zeros_like(image, dtype=types.BOOL),
            fn.ones_like(image),
            fn.full(source([np.int64(2**60 + 1)]), shape=[777]),
            fn.full(row, shape=[50, 3]),
            fn.full(row),
            fn.full_like(image, column),
            fn.full_like(image, [2.5, 300, -1]),
            fn.full_like(column, 7),
        )

    expected = [
        np.zeros((), np.int32),
        np.ones((3, 5000), np.float16),
        np.zeros_like(IMAGE, bool),
        np.ones_like(IMAGE),
        np.full(777, 2**60 + 1),
        np.full((50, 3), row),
        row,
        np.full_like(IMAGE, column),
        np.full_like(IMAGE, [3, 255, 0]),
        np.full_like(column, 7),
    ]
    assert_same([output[0] for output in outputs(graph)], expected)


def test_dump_image_saves_what_it_passes_on(device, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    batch = [IMAGE, IMAGE[1:, :, :] + 1]

    def graph():
        images = source(batch, device)
        return fn.dump_image(images, suffix="rgb"), fn.dump_image(images[..., :1])

    assert_same(outputs(graph, 2)[0], batch)
    for index, image in enumerate(batch):
        for name, pixels in ((f"{index}-rgb-0.ppm", image), (f"{index}--0.ppm", image[..., 0])):
            with Image.open(name) as saved:
                assert_same([np.array(saved)], [pixels])


@pytest.mark.parametrize(
    ("operator", "message"),
    [
        (lambda x: fn.pad(x, align=0), "`align` of 1 or more"),
        (lambda x: fn.pad(x, shape=[1, 2]), "one for each of 3 axes"),
        (lambda x: fn.pad(x, axes=[0], axis_names="H"), "got both"),
        (lambda x: fn.paste(x, ratio=0.5, fill_value=0), "`ratio` of 1 or more"),
        (lambda x: fn.paste(x, ratio=1e9, fill_value=0), "2\\^40"),
        (lambda x: fn.paste(x, ratio=2, fill_value=[1, 2]), "each of 3 channels"),
        (lambda x: fn.paste(x, ratio=2, fill_value=0, n_channels=1), "n_channels"),
        (lambda x: fn.multi_paste(x, output_size=[2, 2]), "inside the canvas"),
        (lambda x: fn.multi_paste(x, shapes=[7, 1], output_size=[9, 9]), "inside the input"),
        (lambda x: fn.multi_paste(x, in_anchors=[7, 1]), "no negative extent"),
        (lambda x: fn.multi_paste(x, x[1:]), "same shape, or `output_size`"),
        (lambda x: fn.multi_paste(x, x[..., 1:], output_size=[20, 20]), "same channels"),
        (lambda x: fn.multi_paste(x, x, shapes=[1, 1]), "each of 2 pastes"),
        (lambda x: fn.multi_paste(x, in_ids=[1]), "from 0 to 0, got 1"),
        (lambda x: fn.element_extract(x, element_map=[0]), "frames \\(F\\) first"),
        (lambda x: fn.element_extract(CLIP, element_map=[3]), "3 frames, got 3"),
        (lambda x: fn.sequence_rearrange(CLIP, new_order=[-1]), "3 frames, got -1"),
        (lambda x: fn.zeros(shape=[-1]), "negative extent"),
        (lambda x: fn.full_like(x, [1, 2]), "broadcasts to shape"),
        (lambda x: fn.dump_image(x[0]), "1 or 3 channels"),
        (lambda x: fn.dump_image(x, suffix="a/b"), "part of a file's name"),
    ],
)
def test_refusals(operator, message):
    with pytest.raises(FeedlineError, match=message):
        apply(operator, [IMAGE], layout="HWC")
