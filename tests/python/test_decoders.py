import struct

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import feedline
from feedline import fn, types
from support import apply, assert_same, encode, picture, pillow, pipeline, samples, source, values

PICTURE = picture(61, 83)
KINDS = {
    "444": encode(PICTURE, subsampling=0),
    "422": encode(PICTURE, subsampling=1),
    "420": encode(PICTURE, subsampling=2, optimize=True),
    "grey": encode(PICTURE, mode="L"),
    "restarts": encode(PICTURE, restart_marker_blocks=3),
    "trailing bytes": np.concatenate([encode(PICTURE), np.zeros(999, np.uint8)]),
    "progressive": encode(PICTURE, progressive=True),
    "cmyk": encode(PICTURE, mode="CMYK"),
    "png": encode(PICTURE, "PNG"),
    "palette png": encode(PICTURE, "PNG", mode="P"),
}
FILES = list(KINDS.values())
PIXELS = [pillow(file) for file in FILES]


def damaged(file, seed):
    """Scrambled entropy data with all markers intact, which libjpeg decodes with a warning."""
    file = file.copy()
    start = np.random.default_rng(seed).integers(len(file) // 2, len(file) - 200)
    file[start : start + 40] = np.random.default_rng(seed).integers(0, 255, 40)
    return file


def test_every_kind_in_one_batch_gives_pillows_pixels(decoder_device):
    pipe = pipeline(lambda: fn.decoders.image(source(FILES), device=decoder_device), len(FILES))
    (images,) = pipe.run()
    assert_same(samples(images), PIXELS)
    assert images.layout() == "HWC"
    assert pipe.stats().cpu_fallbacks == (4 if decoder_device == "mixed" else 0)


def test_colour_spaces(decoder_device):
    def decode(kind, device=decoder_device):
        return apply(lambda x: fn.decoders.image(x, device=device, output_type=kind), FILES)

    assert_same(decode(types.BGR), [image[..., ::-1] for image in PIXELS])
    assert [image.shape[2] for image in decode(types.ANY_DATA)] == [3, 3, 3, 1] + [3] * 6
    for grey, image in zip(decode(types.GRAY), PIXELS, strict=True):
        assert np.abs(grey[..., 0] - image @ [0.299, 0.587, 0.114]).mean() < 1
    for kind in (types.GRAY, types.YCbCr):
        assert_same(decode(kind), decode(kind, "cpu"))


@given(st.integers(0, 60), st.integers(0, 82), st.integers(0, 61), st.integers(0, 83))
def test_a_window_equals_that_part_of_the_image(decoder_device, y, x, height, width):
    height, width = min(height, 61 - y), min(width, 83 - x)
    window = {"start": [y, x], "shape": [height, width], "axes": [0, 1]}
    got = apply(lambda data: fn.decoders.image_slice(data, device=decoder_device, **window), FILES)
    assert_same(got, [image[y : y + height, x : x + width] for image in PIXELS])


def test_slice_from_inputs_and_crop_from_arguments(decoder_device):
    def graph():
        data = source(FILES)
        anchor, shape = np.array([10, 4], np.int32), np.array([30, 20], np.int32)
        return (
            fn.decoders.image_slice(data, anchor, shape, device=decoder_device),
            fn.decoders.image_crop(
                data, crop=(20, 30), crop_pos_x=1, crop_pos_y=0, device=decoder_device
            ),
        )

    sliced, cropped = pipeline(graph, len(FILES)).run()
    assert_same(samples(sliced), [image[4:24, 10:40] for image in PIXELS])
    assert_same(samples(cropped), [image[:20, -30:] for image in PIXELS])


def test_random_crop_is_a_window_and_agrees_with_random_resized_crop(decoder_device):
    def graph():
        data = source(FILES)
        crop = fn.decoders.image_random_crop(data, device=decoder_device, seed=3)
        whole = fn.decoders.image(data, device="cpu")
        return crop, fn.resize(crop, size=[9, 9]), fn.random_resized_crop(whole, size=9, seed=3)

    crops, resized, direct = map(samples, pipeline(graph, len(FILES)).run())
    assert_same(resized, direct)
    assert len({crop.shape for crop in crops}) > 5
    for crop, image in zip(crops, PIXELS, strict=True):
        windows = np.lib.stride_tricks.sliding_window_view(image, crop.shape)
        assert (windows == crop).all(axis=(-3, -2, -1)).any()


def test_peek_image_shape():
    shapes = apply(lambda data: fn.peek_image_shape(data, dtype=types.INT32), FILES[2:4])
    assert_same(shapes, [np.int32([61, 83, 3]), np.int32([61, 83, 1])])


@pytest.mark.parametrize("resized", [False, True])
def test_damage_that_pillow_decodes_gives_its_pixels(decoder_device, resized):
    files = [FILES[0], *(damaged(FILES[seed % 3], seed) for seed in range(14)), FILES[2]]
    calls = []

    def finish(image):
        return fn.flip(fn.resize(image, size=[20, 24])) if resized else image

    def graph():
        image = finish(fn.decoders.image(source(files), device=decoder_device))
        floats = fn.cast(fn.permute_batch(image, indices=range(15, -1, -1)), dtype=types.FLOAT)
        fn.python_function(image.cpu(), function=calls.append, num_outputs=0)
        return image, floats

    images, floats = pipeline(graph, len(files), prefetch_queue_depth=1).run()
    expected = apply(finish, [pillow(file) for file in files], layout="HWC")
    assert_same(samples(images), expected)
    assert_same(samples(floats), [image.astype(np.float32) for image in expected[::-1]])
    assert_same(calls, expected)


def claiming(width, height):
    file = bytearray(FILES[0])
    frame = file.index(b"\xff\xc0")
    file[frame + 5 : frame + 9] = struct.pack(">HH", height, width)
    return bytes(file)


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (b"", "an empty file"),
        (b"<html>404</html>", "HTML"),
        (bytes(FILES[0][:100]), "truncated"),
        (bytes(FILES[0][:-300]), "truncated"),
        (bytes(KINDS["png"][:-300]), "truncated"),
        (claiming(30000, 30000), "at most 178956970 pixels, got 30000x30000"),
    ],
    ids=["empty", "html", "cut header", "cut scan", "cut png", "huge"],
)
def test_a_bad_file_is_named_with_its_cause_and_the_run_goes_on(
    tmp_path, decoder_device, contents, cause
):
    paths = [tmp_path / "good.jpg", tmp_path / "bäd one.jpg", tmp_path / "good.jpg"]
    paths[0].write_bytes(bytes(FILES[0]))
    paths[1].write_bytes(contents)

    def graph():
        data, label = fn.readers.file(files=paths)
        image = fn.decoders.image(data, device=decoder_device)
        return fn.crop(image, crop=(8, 8), crop_pos_y=0), label

    pipe = pipeline(graph, 1)
    pipe.run()
    with pytest.raises(feedline.DataError, match=cause) as caught:
        pipe.run()
    message = str(caught.value)
    assert message.startswith("[decoders.image]")
    assert str(paths[1]) in message and f"{__file__}:" in message
    assert values(pipe.run()[1]) == [2]
    assert feedline.memory_stats()["peak_bytes_reserved"] < 30000 * 30000


def test_the_pixel_limit_is_adjustable():
    def decode(limit):
        return apply(lambda data: fn.decoders.image(data, max_pixels=limit), FILES[:1])

    assert_same(decode(61 * 83), PIXELS[:1])
    with pytest.raises(feedline.DataError, match="83x61"):
        decode(61 * 83 - 1)


def test_a_window_outside_the_image_is_refused(decoder_device):
    with pytest.raises(feedline.DataError, match=r"image_crop.*61"):
        apply(lambda data: fn.decoders.image_crop(data, crop=(99, 9), device=decoder_device), FILES)


def test_input_that_is_no_file_is_refused():
    with pytest.raises(feedline.ArgumentError, match=r"of uint8, got uint8 of shape \(61, 83"):
        apply(fn.decoders.image, [PICTURE])


def test_files_in_the_users_own_memory(decoder_device):
    def graph():
        data = fn.external_source(lambda: [file.copy() for file in FILES], no_copy=True)
        return fn.decoders.image(data, device=decoder_device)

    assert_same(samples(pipeline(graph, len(FILES)).run()[0]), PIXELS)


def test_auto_takes_the_gpu_if_there_is_one():
    def device(**options):
        pipe = pipeline(lambda: fn.decoders.image(source(FILES[:1]), device="auto"), **options)
        return type(pipe.run()[0]).__name__[-3:]

    assert device() == ("GPU" if feedline.gpu_count() else "CPU")
    assert device(device_id=types.CPU_ONLY_DEVICE_ID) == "CPU"


@pytest.mark.gpu
def test_a_batch_of_large_files_takes_bounded_gpu_memory():
    large = np.tile(picture(300, 400), (10, 10, 1))
    files = [encode(large), encode(large[::-1].copy(), subsampling=0)]
    files.append(damaged(files[0], 1))

    def small(files, device):
        pipe = pipeline(
            lambda: fn.resize(fn.decoders.image(source(files), device=device), size=[32, 32]),
            len(files),
            prefetch_queue_depth=1,
        )
        return samples(pipe.run()[0])

    feedline.release_unused_memory()
    before = feedline.memory_stats("gpu")["bytes_reserved"]
    assert_same(small(files * 20, "mixed"), small(files, "cpu") * 20)
    assert feedline.memory_stats("gpu")["bytes_reserved"] - before < 1.5e9  # The pixels are 2.2e9.
