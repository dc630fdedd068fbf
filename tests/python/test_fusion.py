import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from feedline import fn, types
from support import assert_same, encode, picture, pillow, pipeline, samples, source

FILES = [
    encode(picture(90, 120, 1), subsampling=2),
    encode(picture(131, 77, 2), subsampling=0),
    encode(picture(64, 64, 3), mode="L"),
    encode(picture(70, 99, 4), "PNG"),
    encode(picture(200, 161, 5), subsampling=1),
]
MEAN, STD = [124.0, 116.0, 104.0], [58.0, 57.0, 57.5]
FILTERS = [types.INTERP_NN, types.INTERP_LINEAR, types.INTERP_CUBIC, types.INTERP_LANCZOS3]


def unit():
    return fn.random.uniform(range=[0, 1])


def build(graph, **options):
    return pipeline(graph, len(FILES), **options)


def fused_lines(pipe):
    return [line for line in pipe.explain().splitlines() if "fused[" in line]


def assert_same_runs(first, second, iterations=2):
    for _ in range(iterations):
        for a, b in zip(first.run(), second.run(), strict=True):
            assert_same(samples(a), samples(b))
            assert a.layout() == b.layout()


def test_per_sample_size_crop_and_mirror_fuse_and_change_no_byte(decoder_device):
    def graph(device=decoder_device):
        image = fn.decoders.image_random_crop(source(FILES), device=device)
        image = fn.resize(image, size=fn.random.uniform(range=[30, 50], shape=[2]))
        image = fn.crop_mirror_normalize(
            image,
            crop=fn.random.uniform(range=[10, 29], shape=[2]),
            crop_pos_x=unit(),
            mirror=fn.random.coin_flip(),
            mean=MEAN,
            std=STD,
        )
        return image

    (line,) = fused_lines(build(graph))
    for part in (
        "decoders.image_random_crop",
        "resize(size=%",
        "crop=%",
        "crop_pos_x=%",
        "mirror=%",
    ):
        assert part in line
    assert line.endswith("on gpu" if decoder_device == "mixed" else "on cpu")
    assert not fused_lines(build(graph, optimize=False))
    assert_same_runs(build(graph), build(graph, optimize=False))
    assert_same_runs(build(graph), build(lambda: graph("cpu"), num_threads=1))


def test_the_validation_recipe_equals_pillow_and_numpy(decoder_device):
    def graph():
        image = fn.decoders.image(source(FILES), device=decoder_device)
        image = fn.resize(image, size=[48, 56])
        return fn.crop_mirror_normalize(image, crop=(32, 32), mirror=1, mean=MEAN, std=STD)

    pipe = build(graph)
    assert len(fused_lines(pipe)) == 1
    for got, file in zip(samples(pipe.run()[0]), FILES, strict=True):
        pixels = np.array(Image.fromarray(pillow(file)).resize((56, 48), Image.BILINEAR))
        expected = (pixels[8:40, 12:44][:, ::-1] - MEAN) / STD
        np.testing.assert_allclose(got, expected.transpose(2, 0, 1), atol=1e-6)


def crop(height, width):
    options = {"out_of_bounds_policy": "trim_to_shape", "crop": (height, width)}
    return lambda x: fn.crop(x, crop_pos_x=unit(), crop_pos_y=unit(), **options)


def flip(x):
    return fn.flip(x, horizontal=fn.random.coin_flip(), vertical=fn.random.coin_flip())


def resize(height, width, interp, antialias, region):
    options = {"size": [height, width], "interp_type": interp, "antialias": antialias}
    if region:
        options |= {"roi_start": region[:2], "roi_end": region[2:], "roi_relative": True}
    return lambda x: fn.resize(x, **options)


def random_resized_crop(size, interp):
    return lambda x: fn.random_resized_crop(x, size=size, interp_type=interp)


def normalize(dtype, layout, pad):
    options = {"dtype": dtype, "output_layout": layout, "pad_output": pad, "mean": 99, "std": 3}
    return lambda x: fn.crop_mirror_normalize(x, mirror=fn.random.coin_flip(), **options)


EXTENTS, INTERPS = st.integers(1, 100), st.sampled_from(FILTERS)
REGIONS = st.sampled_from([None, None, [0.1, 0.2, 0.8, 0.75], [0.9, 0.1, 0.2, 1.0]])
STEPS = st.one_of(
    st.builds(crop, EXTENTS, EXTENTS),
    st.just(flip),
    st.builds(resize, EXTENTS, EXTENTS, INTERPS, st.booleans(), REGIONS),
    st.builds(random_resized_crop, EXTENTS, INTERPS),
)
ENDINGS = st.none() | st.builds(
    normalize,
    st.sampled_from([types.FLOAT, types.FLOAT16, types.UINT8]),
    st.sampled_from(["CHW", "HWC"]),
    st.booleans(),
)


@settings(max_examples=120)
@given(
    st.lists(STEPS, min_size=1, max_size=5),
    ENDINGS,
    st.sampled_from([types.RGB, types.GRAY, types.ANY_DATA]),
    st.booleans(),
)
def test_any_chain_gives_the_bytes_of_its_separate_steps(
    decoder_device, steps, ending, colours, keeps_image
):
    def graph(device):
        image = decoded = fn.decoders.image(source(FILES), device=device, output_type=colours)
        for step in [*steps, ending] if ending else steps:
            image = step(image)
        return (image, decoded) if keeps_image else (image, decoded.shape())

    assert_same_runs(
        build(lambda: graph(decoder_device)), build(lambda: graph("cpu"), optimize=False), 1
    )


@pytest.mark.parametrize("second_use", ["shape", "output", "operator"])
def test_only_another_reader_of_the_pixels_keeps_the_decoder_apart(second_use):
    def graph():
        image = fn.decoders.image(source(FILES))
        small = fn.flip(fn.random_resized_crop(image, size=8))
        return small, {"shape": image.shape(), "output": image, "operator": fn.copy(image)}[
            second_use
        ]

    (line,) = fused_lines(build(graph))
    assert ("decoders.image" in line) == (second_use == "shape")
    assert "random_resized_crop" in line and "flip" in line
    assert_same_runs(build(graph), build(graph, optimize=False))


def test_unused_operators_are_dropped_but_keep_their_numbers():
    def graph(wants_first):
        first, second = unit(), unit()
        return (second, first) if wants_first else second

    lean, full = build(lambda: graph(False)), build(lambda: graph(True))
    assert lean.explain().count("random.uniform") == 1
    assert_same(samples(lean.run()[0]), samples(full.run()[0]))
