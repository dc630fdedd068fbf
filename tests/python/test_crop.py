"""crop, flip and crop_mirror_normalize."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from feedline import FeedlineError, fn, types
from support import apply, assert_same, pipeline, samples, source

LAYOUTS = ["HW", "HWC", "CHW", "DHWC", "CDHW", "FHWC", "FCHW", "CFHW", "FDHWC"]
SEEDS = st.integers(0, 2**32)
IMAGE = np.arange(60, dtype=np.uint8).reshape(4, 5, 3)


def ragged(rng, layout, dtype=np.uint8, channels=3):
    most = {"W": 50, "H": 12, "D": 4, "F": 3}
    shapes = [
        [channels if a == "C" else rng.integers(1, most[a]) for a in layout] for _ in range(3)
    ]
    return [rng.integers(0, 256, shape).astype(dtype) for shape in shapes]


def per_sample(values, dtype):
    return source([np.array(value, dtype) for value in values])


def along(values, layout, letter="C"):
    return np.reshape(values, [-1 if a == letter else 1 for a in layout])


def cropped(array, layout, sizes, positions, rounding="round", fill=None):
    """Trims the window if there is no fill."""
    inside = np.ones(array.shape, bool)
    for letter, size, position in zip("DHW"[-len(sizes) :], sizes, positions, strict=True):
        axis = layout.index(letter)
        exact = float(position) * (array.shape[axis] - size)
        start = int(exact + math.copysign(0.5, exact) if rounding == "round" else exact)
        indices = np.arange(start, start + size)
        valid = (indices >= 0) & (indices < array.shape[axis])
        if fill is None:
            indices, valid = indices[valid], valid[valid]
        array = array.take(indices, axis, mode="clip")
        inside = inside.take(indices, axis, mode="clip") & along(valid, layout, letter)
    return (
        array if fill is None else np.where(inside, array, along(fill, layout).astype(array.dtype))
    )


@given(SEEDS, st.sampled_from(LAYOUTS), st.sampled_from(["round", "truncate"]), st.booleans())
def test_crop_matches_numpy(device, seed, layout, rounding, pad):
    rng = np.random.default_rng(seed)
    batch = ragged(rng, layout, rng.choice([np.uint8, np.int16, np.float32, np.float64]))
    sizes = rng.integers(1, [5, 14, 50], (3, 3))[:, 0 if "D" in layout else 1 :]
    positions = np.where(rng.random((3, 3)) < 0.3, 0.5, rng.random((3, 3))).astype(np.float32)
    fill = [7, 8, 9] if "C" in layout else [7]

    def crop(x):
        return fn.crop(
            x,
            crop=per_sample(sizes, np.float32),
            **{
                f"crop_pos_{a}": per_sample(positions[:, i], np.float32)
                for i, a in enumerate("zyx")
            },
            rounding=rounding,
            out_of_bounds_policy="pad" if pad else "trim_to_shape",
            fill_values=fill,
        )

    expected = [
        cropped(array, layout, size, position[-len(size) :], rounding, fill if pad else None)
        for array, size, position in zip(batch, sizes, positions, strict=True)
    ]
    assert_same(apply(crop, batch, device, layout), expected)


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ({}, IMAGE),
        ({"crop_h": 2, "crop_w": 2.9}, IMAGE[1:3, 2:4]),
        ({"crop_w": 2, "rounding": "truncate"}, IMAGE[:, 1:3]),
        ({"crop": (0, 1), "crop_pos_x": 1}, IMAGE[:, 4:]),
        ({"crop": (9, 2, 5), "dtype": types.FLOAT}, IMAGE[1:3].astype(np.float32)),
    ],
)
def test_crop_of_an_image_with_no_layout(device, arguments, expected):
    (output,) = pipeline(lambda: fn.crop(source([IMAGE], device), **arguments), 1).run()
    assert output.layout() == "HWC"
    assert_same(samples(output), [expected])


def test_crop_depth_counts_frames_in_a_sequence(device):
    frames = np.stack([IMAGE + i for i in range(5)])
    got = apply(lambda x: fn.crop(x, crop=(3, 4, 5)), [frames], device, "FHWC")
    assert_same(got, [frames[1:4]])


def test_crop_pads_an_empty_image(device):
    options = {"crop": (1, 2), "out_of_bounds_policy": "pad", "fill_values": [1.9, -4, 300]}
    got = apply(lambda x: fn.crop(x, **options), [IMAGE[:0, :0]], device)
    assert_same(got, [np.array([[[1, 0, 255]] * 2], np.uint8)])


@given(SEEDS, st.sampled_from(LAYOUTS), st.integers(1, 5))
def test_flip_matches_numpy(device, seed, layout, channels):
    rng = np.random.default_rng(seed)
    batch = ragged(rng, layout, rng.choice([np.uint8, np.float16, np.int32, np.int64]), channels)
    batch.append(batch[0][:0])
    flags = rng.integers(0, 2, (4, 3))
    names = ["depthwise", "vertical", "horizontal"]

    def flip(x):
        return fn.flip(
            x, **{name: per_sample(flags[:, i], np.int32) for i, name in enumerate(names)}
        )

    expected = [
        np.flip(
            array, [layout.index(a) for a, on in zip("DHW", row, strict=True) if on and a in layout]
        )
        for array, row in zip(batch, flags, strict=True)
    ]
    assert_same(apply(flip, batch, device, layout), expected)


@given(SEEDS, st.sampled_from(LAYOUTS[1:]), st.integers(1, 5), st.booleans(), st.booleans())
def test_crop_mirror_normalize_matches_numpy(device, seed, layout, channels, half, pad_output):
    rng = np.random.default_rng(seed)
    batch = ragged(rng, layout, rng.choice([np.uint8, np.uint16, np.float32]), channels)
    order = rng.permutation(len(layout))
    means = rng.uniform(0, 255, (3, rng.choice([1, channels]))).astype(np.float32)
    std = rng.uniform(1, 60, rng.choice([1, channels])).astype(np.float32)
    mirror = [0, 1, 1]

    def normalize(x):
        return fn.crop_mirror_normalize(
            x,
            crop=(6, 31),
            crop_pos_x=0.25,
            out_of_bounds_policy="trim_to_shape",
            mirror=per_sample(mirror, np.int32),
            mean=per_sample(means, np.float32),
            std=std.tolist(),
            scale=3,
            shift=0.5,
            dtype=types.FLOAT16 if half else types.FLOAT,
            output_layout="".join(layout[i] for i in order),
            pad_output=pad_output,
        )

    expected = []
    added = {3: 1, 5: 3}.get(channels, 0) if pad_output else 0
    for array, mean, flag in zip(batch, means, mirror, strict=True):
        values = cropped(array, layout, (6, 31), (0.5, 0.25)).astype(np.float32)
        values = (values - along(mean, layout)) * along(3 / std, layout) + 0.5
        values = np.flip(values, layout.index("W")) if flag else values
        values = np.pad(values, [(0, added * (a == "C")) for a in layout])
        expected.append(values.transpose(order).astype(np.float16 if half else np.float32))
    assert_same(apply(normalize, batch, device, layout), expected)


def test_crop_mirror_normalize_mirrors_its_padding_and_leaves_it_unnormalized(device):
    options = {"crop": (1, 3), "out_of_bounds_policy": "pad", "fill_values": [6, 7, 8, 9]}
    options |= {"mean": [3.0], "std": [2.0], "mirror": 1, "pad_output": True}
    options |= {"dtype": types.INT8, "output_layout": ""}
    got = apply(lambda x: fn.crop_mirror_normalize(x, **options), [IMAGE[:1, :2]], device)
    assert_same(got, [np.array([[[0, 1, 1, 9], [-2, -1, -1, 9], [6, 7, 8, 9]]], np.int8)])


def test_crop_mirror_normalize_gives_planar_floats_by_default(device):
    batch = [IMAGE, IMAGE[:0]]
    (output,) = pipeline(lambda: fn.crop_mirror_normalize(source(batch, device)), 2).run()
    assert output.layout() == "CHW"
    assert_same(samples(output), [a.transpose(2, 0, 1).astype(np.float32) for a in batch])


@pytest.mark.parametrize(
    ("operator", "arguments", "message"),
    [
        ("crop", {"crop": (5, 2)}, r"shape \(4, 5, 3\), got \[-1, 4\) on axis 0"),
        ("crop", {"crop": 2}, r"`crop` to be \(height, width\)"),
        ("crop", {"crop": (2, 2), "crop_h": 2}, "either `crop` or `crop_h`"),
        ("crop", {"crop": (math.inf, 2)}, "a crop size .* got inf"),
        ("crop", {"crop_pos_x": 1.5}, "`crop_pos_x` between 0 and 1, got 1.5"),
        ("crop", {"rounding": "up"}, '`rounding` .* got "up"'),
        ("crop", {"out_of_bounds_policy": "wrap"}, '`out_of_bounds_policy` .* got "wrap"'),
        ("crop", {"crop": (1e9, 1e9), "out_of_bounds_policy": "pad"}, r"at most 2\^40 elements"),
        (
            "crop",
            {"crop": (9, 9), "out_of_bounds_policy": "pad", "fill_values": [1, 2]},
            "3 channels, got 2",
        ),
        ("crop_mirror_normalize", {"mean": [1, 2]}, "`mean` .* 3 channels, got 2"),
        ("crop_mirror_normalize", {"std": []}, "`std` .* 3 channels, got 0"),
        ("crop_mirror_normalize", {"output_layout": "FCHW"}, 'permutation of "HWC", got "FCHW"'),
        ("crop_mirror_normalize", {"output_layout": "HHW"}, 'permutation of "HWC", got "HHW"'),
    ],
)
def test_wrong_arguments_are_named(operator, arguments, message):
    with pytest.raises(FeedlineError, match=message):
        apply(lambda x: getattr(fn, operator)(x, **arguments), [IMAGE])


@pytest.mark.parametrize("operator", ["crop", "flip", "crop_mirror_normalize"])
def test_inputs_that_are_not_images_are_refused(operator):
    with pytest.raises(FeedlineError, match='axes H and W, got "ABC"'):
        apply(getattr(fn, operator), [IMAGE], layout="ABC")
    with pytest.raises(FeedlineError, match=r"2 to 5 axes, got shape \(60,\)"):
        apply(getattr(fn, operator), [IMAGE.ravel()])
