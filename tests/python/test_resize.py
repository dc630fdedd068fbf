import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from feedline import ArgumentError, fn, types
from support import apply, assert_same, picture, pipeline, samples, source

PILLOW_FILTERS = {
    types.INTERP_NN: Image.NEAREST,
    types.INTERP_LINEAR: Image.BILINEAR,
    types.INTERP_TRIANGULAR: Image.BILINEAR,
    types.INTERP_CUBIC: Image.BICUBIC,
    types.INTERP_LANCZOS3: Image.LANCZOS,
}
filters = st.sampled_from(list(PILLOW_FILTERS))
extents = st.integers(1, 150)


def noise(*shape, dtype=np.uint8):
    return np.random.default_rng(shape).integers(0, 256, shape).astype(dtype)


def resize(batch, device, layout="HWC", **arguments):
    return apply(lambda images: fn.resize(images, **arguments), batch, device, layout)


def pillow_resize(image, size, interp_type=types.INTERP_LINEAR, box=None):
    """A channel at a time, as Pillow would premultiply alpha."""
    planes = [Image.fromarray(plane) for plane in np.moveaxis(image, -1, 0)]
    resized = [plane.resize(size[::-1], PILLOW_FILTERS[interp_type], box) for plane in planes]
    return np.stack(resized, axis=-1)


def linear_along(array, axis, extent):
    """Antialiased linear resampling of one axis, as a product with a matrix."""
    scale = array.shape[axis] / extent
    offsets = np.arange(array.shape[axis]) + 0.5 - (np.arange(extent)[:, None] + 0.5) * scale
    weights = np.maximum(1 - np.abs(offsets) / max(scale, 1), 0)
    weights /= weights.sum(axis=1, keepdims=True)
    return np.moveaxis(np.tensordot(weights, array, (1, axis)), 0, axis)


@given(
    shapes=st.lists(st.tuples(extents, extents), min_size=1, max_size=4),
    channels=st.integers(1, 4),
    size=st.tuples(extents, extents),
    interp_type=filters,
)
def test_gives_pillows_bytes(device, shapes, channels, size, interp_type):
    images = [noise(*shape, channels) for shape in shapes]
    got = resize(images, device, size=size, interp_type=interp_type)
    assert_same(got, [pillow_resize(image, size, interp_type) for image in images])


@pytest.mark.parametrize("interp_type", PILLOW_FILTERS)
def test_extreme_shapes_give_pillows_bytes(device, interp_type):
    cases = [
        ((1500, 2000), (112, 112)),
        ((1, 1), (1000, 40)),
        ((700, 900), (1, 1)),
        ((300, 3), (50, 7)),  # Pillow still resizes the rows first here,
        ((301, 3), (50, 7)),  # but here the columns.
        ((301, 3), (400, 7)),
        ((2, 9000), (5, 3)),
        ((1000, 1000), (600, 300)),  # Many centres lie on the border between two pixels.
    ]
    images = [noise(*shape, 3) for shape, _ in cases]
    sizes = [np.array(size, np.float32) for _, size in cases]
    got = apply(
        lambda x: fn.resize(x, size=source(sizes), interp_type=interp_type), images, device, "HWC"
    )
    expected = [pillow_resize(noise(*shape, 3), size, interp_type) for shape, size in cases]
    assert_same(got, expected)


@given(
    start=st.tuples(st.floats(0, 18), st.floats(0, 25)),
    end=st.tuples(st.floats(19, 40), st.floats(26, 50)),
    size=st.tuples(extents, extents),
    interp_type=filters,
)
def test_a_region_is_pillows_box(device, start, end, size, interp_type):
    image = noise(40, 50, 3)
    got = resize([image], device, size=size, roi_start=start, roi_end=end, interp_type=interp_type)
    assert_same(got, [pillow_resize(image, size, interp_type, (*start[::-1], *end[::-1]))])


def test_relative_regions_follow_each_image(device):
    images = [noise(40, 64, 3), noise(16, 8, 3)]
    got = resize(images, device, size=9, roi_start=[0.25, 0], roi_end=[1, 0.5], roi_relative=True)
    boxes = [(0, 10, 32, 40), (0, 4, 4, 16)]
    assert_same(got, [pillow_resize(x, (9, 9), box=b) for x, b in zip(images, boxes, strict=True)])


def test_the_edge_repeats_beyond_the_input(device):
    image = noise(4, 5, 3)
    got = resize([image], device, size=[8, 9], roi_start=[-3, 0], roi_end=[5, 9])
    assert_same(got, [np.pad(image, [(3, 1), (0, 4), (0, 0)], mode="edge")])


@pytest.mark.parametrize(
    ("arguments", "flipped_axes"),
    [
        ({"size": [-16, 20]}, (0,)),
        ({"resize_x": -20, "resize_y": 16}, (1,)),
        ({"resize_x": 20, "roi_start": [32, 0], "roi_end": [0, 40]}, (0,)),
        ({"size": [16, 20], "roi_start": [32, 40], "roi_end": [0, 0]}, (0, 1)),
        ({"size": [16, -20], "roi_start": [0, 40], "roi_end": [32, 0]}, ()),
    ],
)
def test_negative_sizes_and_reversed_regions_flip(device, arguments, flipped_axes):
    image = noise(32, 40, 3)
    expected = np.flip(pillow_resize(image, (16, 20)), flipped_axes)
    assert_same(resize([image], device, **arguments), [expected])


@pytest.mark.parametrize(
    ("shape", "arguments", "expected"),
    [
        ((20, 30), {"size": 12}, (12, 12)),
        ((20, 30), {"size": [0, 0]}, (20, 30)),
        ((20, 30), {"resize_longer": 0, "max_size": 9}, (20, 30)),
        ((20, 30), {"size": [0, 10]}, (7, 10)),
        ((20, 30), {"size": [0.2, 2.5]}, (1, 3)),
        ((20, 30), {"resize_y": 5}, (5, 8)),
        ((20, 30), {"resize_x": 5, "mode": "stretch"}, (20, 5)),
        ((20, 30), {"resize_shorter": 5}, (5, 8)),
        ((14, 21), {"resize_shorter": 31}, (31, 46)),  # 46.5, but the scale is a float32.
        ((20, 30), {"resize_longer": 5}, (3, 5)),
        ((20, 30), {"size": [50, 100], "max_size": 60}, (50, 60)),
        ((20, 30), {"resize_x": 100, "max_size": [30, 200]}, (30, 100)),
        ((20, 30), {"size": 50, "max_size": 0}, (50, 50)),
        ((72, 128), {"size": [48, 64], "mode": "not_larger"}, (36, 64)),
        ((48, 64), {"size": [108, 192], "mode": "not_smaller"}, (144, 192)),
        ((60, 120), {"size": 80, "mode": "not_smaller", "max_size": 140}, (70, 140)),
        ((20, 30), {"resize_x": 4, "roi_start": [3, 3], "roi_end": [3, 9]}, (1, 4)),
        ((20, 30), {"resize_shorter": 8, "roi_start": [2, 0], "roi_end": [18, 4]}, (32, 8)),
        ((10, 10, 10), {"resize_x": 40, "resize_y": 10}, (20, 10, 40)),
        ((4, 8, 12), {"resize_z": 2}, (2, 4, 6)),
        ((0, 30), {"size": 5}, (0, 5)),
        ((0, 30), {"resize_y": 5}, (0, 30)),
        ((0, 0), {"resize_shorter": 5}, (0, 0)),
    ],
)
def test_output_sizes(device, shape, arguments, expected):
    (got,) = resize([noise(*shape, 3)], device, "DHWC"[-len(shape) - 1 :], **arguments)
    assert got.shape == (*expected, 3)


@pytest.mark.parametrize(("subpixel_scale", "step"), [(True, 8 / 10.4), (False, 8 / 10)])
def test_subpixel_scale_keeps_a_fractional_scale(device, subpixel_scale, step):
    ramp = np.arange(8, dtype=np.float32)[None]
    (got,) = resize([ramp], device, "HW", size=[1, 10.4], subpixel_scale=subpixel_scale)
    np.testing.assert_allclose(got[0], (3.5 + (np.arange(10) - 4.5) * step).clip(0, 7), atol=1e-5)


@pytest.mark.parametrize("shorter", [14, 62, 90, 222])
def test_whole_computed_sizes_give_pillows_bytes(device, shorter):
    images = [noise(2 * unit, 3 * unit, 3) for unit in range(3, 60, 2)]
    expected = [pillow_resize(image, (shorter, shorter * 3 // 2)) for image in images]
    assert_same(resize(images, device, resize_shorter=shorter), expected)


def test_each_axis_chooses_its_filter(device):
    image = noise(30, 20, 3)
    widened = pillow_resize(image, (30, 45), types.INTERP_CUBIC)
    expected = [pillow_resize(widened, (11, 45), types.INTERP_NN)]
    for arguments in [
        {"min_filter": types.INTERP_NN, "mag_filter": types.INTERP_CUBIC},
        {"min_filter": types.INTERP_NN, "interp_type": types.INTERP_CUBIC},
        {"interp_type": types.INTERP_NN, "mag_filter": types.INTERP_CUBIC},
    ]:
        assert_same(resize([image], device, size=[11, 45], **arguments), expected)


def test_a_number_may_be_cast_to_a_filter(device):
    image, kinds = noise(20, 30, 3), [types.INTERP_NN, types.INTERP_CUBIC]

    def graph(x):
        numbers = source([np.float32(kind) for kind in kinds])
        return fn.resize(x, size=[9, 7], interp_type=fn.cast(numbers, dtype=types.INTERP_TYPE))

    expected = [pillow_resize(image, (9, 7), kind) for kind in kinds]
    assert_same(apply(graph, [image] * 2, device, "HWC"), expected)


def test_arguments_vary_by_sample(device):
    image, kinds, widths = noise(30, 20, 3), list(PILLOW_FILTERS), [4, 10, 20, 30, 50]
    got = apply(
        lambda images: fn.resize(
            images,
            resize_shorter=source([np.array(width, np.float32) for width in widths]),
            interp_type=source([np.array(int(kind), np.int32) for kind in kinds]),
        ),
        [image] * len(kinds),
        device,
    )
    sizes = [(width * 3 // 2, width) for width in widths]
    assert_same(got, [pillow_resize(image, *pair) for pair in zip(sizes, kinds, strict=True)])


def test_without_antialias_it_matches_torch(device):
    torch = pytest.importorskip("torch")
    image = noise(3, 41, 57, dtype=np.float32)
    expected = torch.nn.functional.interpolate(torch.tensor(image)[None], (9, 13), mode="bilinear")
    (got,) = resize([image], device, "CHW", size=[9, 13], antialias=False)
    np.testing.assert_allclose(got, expected[0], atol=2e-3)


def test_the_gaussian_filter_has_a_bell_shape(device):
    (got,) = resize(
        [np.eye(48, dtype=np.float32)],
        device,
        "HW",
        size=[48, 12],
        min_filter=types.INTERP_GAUSSIAN,
    )
    bell = np.exp(-4 * (np.arange(-3.5, 4) / 4) ** 2)
    np.testing.assert_allclose(got[:, 6], np.pad(bell / bell.sum(), (22, 18)), atol=1e-6)


@pytest.mark.parametrize("layout", ["HW", "CHW", "FHW", "FHWC", "FCHW", "CFHW"])
def test_every_plane_gives_pillows_bytes(device, layout):
    array = noise(*[{"F": 2, "C": 3, "H": 19, "W": 23}[letter] for letter in layout])
    axes = [layout.index("H"), layout.index("W")]
    planes = np.moveaxis(array, axes, [0, 1])
    expected = pillow_resize(planes.reshape(19, 23, -1), (8, 31)).reshape(8, 31, *planes.shape[2:])
    assert_same(
        resize([array], device, layout, size=[8, 31]), [np.moveaxis(expected, [0, 1], axes)]
    )


@given(
    layout=st.sampled_from(["HW", "HWC", "CFHW", "DHW", "DHWC", "CDHW", "FDHWC", "FCDHW"]),
    shape=st.lists(st.integers(1, 12), min_size=5, max_size=5),
    size=st.lists(st.integers(1, 12), min_size=3, max_size=3),
    dtype=st.sampled_from([np.uint8, np.int8, np.uint16, np.int16, np.float16, np.float32]),
)
def test_float_output_matches_numpy(device, layout, shape, size, dtype):
    array = expected = noise(*shape[: len(layout)], dtype=dtype)
    axes = [axis for axis, letter in enumerate(layout) if letter in "DHW"]
    for axis, extent in zip(axes, size, strict=False):
        expected = linear_along(expected, axis, extent)
    (got,) = resize([array], device, layout, size=size[: len(axes)], dtype=types.FLOAT)
    assert got.dtype == np.float32
    np.testing.assert_allclose(got, expected, atol=1e-3)


@pytest.mark.parametrize("dtype", [np.uint8, np.int8, np.uint16, np.int16])
def test_integers_are_rounded_and_saturate(device, dtype):
    limits = np.iinfo(dtype)
    image = np.where(noise(9, 11, 5) < 128, limits.min, limits.max).astype(dtype)
    exact = pillow_resize(image.astype(np.float32), (20, 25), types.INTERP_LANCZOS3)
    assert exact.max() > limits.max and exact.min() < limits.min
    (got,) = resize([image], device, size=[20, 25], interp_type=types.INTERP_LANCZOS3)
    assert got.dtype == dtype
    np.testing.assert_allclose(got, exact.clip(limits.min, limits.max), atol=0.53, rtol=0)


@pytest.mark.parametrize("layout", ["HW", "HWC", "FHWC", "FDHWC"])
def test_the_rank_implies_a_missing_layout(device, layout):
    array = noise(*[4] * len(layout))
    (got,) = pipeline(lambda: fn.resize(source([array], device), size=7), 1).run()
    assert got.layout() == layout
    assert_same(samples(got), resize([array], device, layout, size=7))


def test_empty_samples_mix_with_others(device):
    image = picture(20, 30)
    got = resize([image[:0], image, image[:, :0], image[..., :0]], device, size=[5, 6])
    assert [sample.shape for sample in got] == [(0, 6, 3), (5, 6, 3), (5, 0, 3), (5, 6, 0)]
    np.testing.assert_array_equal(got[1], pillow_resize(image, (5, 6)))


@pytest.mark.parametrize(("layout", "spatial"), [("FHWC", slice(1, 3)), ("DHWC", slice(0, 3))])
def test_save_attrs_gives_the_input_extents(device, layout, spatial):
    arrays = [noise(2, 5, 7, 3), noise(3, 9, 4, 3)]
    pipe = pipeline(lambda: fn.resize(source(arrays, device, layout), size=4, save_attrs=True), 2)
    assert_same(samples(pipe.run()[1]), [np.array(x.shape[spatial], np.int32) for x in arrays])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "exactly one of `size`.* got 0"),
        ({"size": 5, "resize_x": 3}, "exactly one of `size`.* got 2"),
        ({"resize_shorter": 5, "mode": "stretch"}, "no `mode` with `resize_shorter`"),
        ({"size": 5, "mode": "fit"}, '`mode`.* got "fit"'),
        ({"size": 5, "roi_start": [1, 1]}, "got only `roi_start`"),
        ({"size": [1, 2, 3]}, "`size` to have 1 value or 2"),
        ({"size": 5, "max_size": [1, 2, 3]}, "`max_size` to have 1 value or 2"),
        ({"size": float("nan")}, "`size`.* got nan"),
        ({"size": 5, "roi_start": 0, "roi_end": float("inf")}, "`roi_end`.* got inf"),
        ({"resize_x": 9e8}, "output extents of at most"),
        ({"size": 5, "dtype": types.INT16}, "`dtype` to be float32 or the input's"),
    ],
)
def test_bad_arguments_are_named(device, arguments, message):
    with pytest.raises(ArgumentError, match=message):
        resize([noise(20, 30, 3)], device, **arguments)


@pytest.mark.parametrize(
    ("array", "layout", "message"),
    [
        (noise(4, 5, 3, dtype=np.int32), "HWC", "got int32"),
        (noise(4, 5, 3), "WHC", 'got "WHC"'),
        (noise(4), None, "2 to 5 axes"),
    ],
)
def test_bad_inputs_are_named(device, array, layout, message):
    with pytest.raises(ArgumentError, match=message):
        resize([array], device, layout, size=3)
