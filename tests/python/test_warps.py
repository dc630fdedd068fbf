"""The Warp family against SciPy, and its Pillow twins against Pillow."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from scipy import ndimage
from scipy.spatial.transform import Rotation

from feedline import ArgumentError, DataError, fn, types
from support import apply, assert_same, picture, source

LINEAR, NEAREST = types.INTERP_LINEAR, types.INTERP_NN
PHOTOS = [picture(37, 45, 1), picture(20, 300, 2), picture(5, 1, 3)]
seeds = st.integers(0, 2**32)


def centres(size):
    """The (x, y) or (x, y, z) of each pixel's centre, along the first axis."""
    return np.indices(size)[::-1] + 0.5


def sampled(image, places, linear=True, fill=None):
    border = {"mode": "nearest"} if fill is None else {"mode": "grid-constant", "cval": fill}
    planes = np.moveaxis(image.astype(float), -1, 0)
    indices = places[::-1] - 0.5 if linear else np.floor(places[::-1])
    return np.stack([ndimage.map_coordinates(p, indices, order=1, **border) for p in planes], -1)


def transformed(image, matrix, size, **options):
    places = centres(size)
    return sampled(image, np.tensordot(matrix, [*places, np.ones(size)], 1), **options)


def assert_close(got, expected, dtype=np.uint8):
    assert (got.shape, got.dtype) == (expected.shape, dtype)
    np.testing.assert_allclose(got, expected, 0, 0.02 if got.dtype.kind == "f" else 0.52)


def random_matrix(rng, rank=2):
    """In 64ths, so that positions are exact and the nearest pixel is never in doubt."""
    return np.eye(rank, rank + 1) + rng.integers(-50, 50, (rank, rank + 1)) * [*[1] * rank, 9] / 64


@given(seeds, st.integers(1, 5), st.booleans(), st.sampled_from([None, 0, 77]), st.integers(2, 3))
def test_warp_affine(device, seed, channels, linear, fill, rank):
    rng = np.random.default_rng(seed)
    dtype, out = (np.dtype(rng.choice(["u1", "u1", "u1", "i2", "f4", "f8"])) for _ in range(2))
    image = rng.integers(0, 256, (*rng.integers(1, 24, rank), channels)).astype(dtype)
    matrix, size = random_matrix(rng, rank), tuple(rng.integers(1, 40, rank))
    options = {"size": size, "fill_value": fill, "interp_type": LINEAR if linear else NEAREST}
    (got,) = apply(
        lambda x: fn.warp_affine(x, matrix=matrix, dtype=out, **options),
        [image],
        device,
        "DHWC"[3 - rank :],
    )
    assert_close(got, transformed(image, matrix, size, linear=linear, fill=fill), out)


@pytest.mark.parametrize("channels", [1, 2, 3, 4])
@pytest.mark.parametrize("fill", [None, 200])
@pytest.mark.parametrize("interp", [LINEAR, NEAREST])
def test_bytes_round_the_results_of_floats(device, channels, fill, interp):
    images = [np.dstack([photo, photo])[..., :channels].copy() for photo in PHOTOS]

    def turn(x, **options):
        return fn.rotate(x, angle=33.3, fill_value=fill, interp_type=interp, **options)

    exact = apply(lambda x: fn.cast(turn(x, dtype=types.FLOAT), dtype=types.UINT8), images, device)
    assert_same(apply(turn, images, device), exact)


def test_a_forward_matrix_as_an_input_on_either_device(device):
    matrix = random_matrix(np.random.default_rng(1))
    forward = np.linalg.inv([*matrix, [0, 0, 1]])[:2]
    got = apply(
        lambda x: fn.warp_affine(x, source([forward] * 3, device), inverse_map=False),
        PHOTOS,
        device,
    )
    for warped, photo in zip(got, PHOTOS, strict=True):
        assert_close(warped, transformed(photo, matrix, photo.shape[:2]))


@pytest.mark.parametrize("layout", ["FHWC", "FCHW", "CFHW"])
@pytest.mark.parametrize("as_input", [False, True])
def test_a_matrix_for_each_frame(device, layout, as_input):
    rng = np.random.default_rng(2)
    clip = np.stack([picture(14, 17, i) for i in range(4)])
    matrices = np.stack([random_matrix(rng) for _ in clip])
    order = ["FHWC".index(letter) for letter in layout]

    def warp(x):
        each = source([matrices], layout="F**")
        return fn.warp_affine(x, each) if as_input else fn.warp_affine(x, matrix=each)

    (got,) = apply(warp, [clip.transpose(order).copy()], device, layout)
    expected = np.stack([transformed(*pair, (14, 17)) for pair in zip(clip, matrices, strict=True)])
    assert_close(got, expected.transpose(order))


@pytest.mark.parametrize("wild", [np.inf, -np.inf, 1e30, -3e9, 1e300])
@pytest.mark.parametrize("interp", [LINEAR, NEAREST])
def test_wild_matrices_stay_inside_the_input(device, wild, interp):
    matrices = [np.eye(2, 3) for _ in range(6)]
    for i, matrix in enumerate(matrices):
        matrix.flat[i] = wild
    for warp, repeat, image in [
        (fn.warp_affine, None, np.full((9, 40, 3), 5, np.uint8)),
        (fn.warp_affine, None, np.full((9, 40, 1), 5, np.float32)),
        (fn.pillow.affine, [], np.full((9, 40, 3), 5, np.uint8)),
    ]:
        for fill, expected in [(repeat, 5), (8, 8)]:

            def graph(x, warp=warp, fill=fill):
                return warp(x, matrix=source(matrices), fill_value=fill, interp_type=interp)

            assert (np.array(apply(graph, [image] * 6, device)) == expected).all()


def test_nearest_keeps_64_bit_integers_and_the_fill_fits_the_input(device):
    ids = 2**62 + np.arange(6).reshape(2, 3, 1)
    shift = {"matrix": [1, 0, -1, 0, 1, 0], "interp_type": NEAREST}
    (got,) = apply(lambda x: fn.warp_affine(x, fill_value=-1, **shift), [ids], device)
    assert_same([got], [np.concatenate([np.full((2, 1, 1), -1), ids[:, :2]], 1)])
    floats = {"fill_value": 300.6, "output_dtype": types.FLOAT}
    got = apply(lambda x: fn.warp_affine(x, **floats, **shift), PHOTOS, device)
    assert (got[0][:, 0] == 255).all()


@pytest.mark.parametrize("quarters", [-1, 0, 1, 2, 7])
def test_quarter_turns_are_exact(device, quarters):
    got = apply(lambda x: fn.rotate(x, angle=90 * quarters), PHOTOS, device)
    assert_same(got, [np.rot90(photo, quarters) for photo in PHOTOS])


def turned(image, rotation, size):
    """`rotation` takes the input's (x, y, z) to the output's."""
    back = rotation.inv().as_matrix()[: len(size), : len(size)]
    shift = np.array(image.shape[-2::-1]) / 2 - back @ size[::-1] / 2
    return transformed(image, np.column_stack([back, shift]), size, fill=3)


@pytest.mark.parametrize(
    ("angle", "options", "size"),
    [
        (9, {}, (45, 51)),
        (-70, {}, (55, 51)),
        (200, {"keep_size": True}, (37, 45)),
        (9, {"keep_size": True, "size": [4.5, 0.2]}, (5, 1)),
    ],
)
def test_rotate(device, angle, options, size):
    (got,) = apply(lambda x: fn.rotate(x, angle=angle, fill_value=3, **options), PHOTOS[:1], device)
    assert_close(got, turned(PHOTOS[0], Rotation.from_euler("z", -angle, degrees=True), size))


def test_a_diagonal_canvas_is_odd_where_dalis_is():
    def turn(x):
        return fn.rotate(x, angle=source(list(np.float32([45, 135, -45, 315]))))

    shapes = [image.shape[:2] for image in apply(turn, [picture(9, 12)] * 4)]
    assert shapes == [(16, 15), (15, 16), (16, 15), (16, 15)]


def test_rotate_volumes_by_frame(device):
    clip = np.random.default_rng(3).integers(0, 256, (2, 5, 8, 11, 2), np.uint8)
    angles, axes = np.float32([25, -100]), np.float32([[0, 3, 4], [1, 0, 0]])

    def turn(x):
        each = {"angle": source([angles], layout="F"), "axis": source([axes], layout="F*")}
        return fn.rotate(x, fill_value=3, **each)

    (got,) = apply(turn, [clip], device)
    assert got.shape == (2, 10, 12, 15, 2)
    for frame, volume, angle, axis in zip(got, clip, angles, axes, strict=True):
        rotation = Rotation.from_rotvec(angle * axis / np.linalg.norm(axis), degrees=True)
        assert_close(frame, turned(volume, rotation, frame.shape[:3]))


def test_water_and_sphere(device):
    photo = PHOTOS[0]
    x, y = centres(photo.shape[:2]) - 0.5
    waves = {"ampl_x": 2, "ampl_y": 5, "freq_x": 0.3, "freq_y": 0.9, "phase_x": 1, "phase_y": -2}
    rippled = np.array([x + 2 * np.sin(0.3 * y + 1), y + 5 * np.cos(0.9 * x - 2)])
    middle = np.reshape([45 / 2, 37 / 2], (2, 1, 1))
    offsets = centres(photo.shape[:2]) - middle
    bulged = middle + offsets * np.hypot(*offsets) / 22
    for operator, options, places in [(fn.water, waves, rippled), (fn.sphere, {}, bulged)]:

        def graph(x, operator=operator, options=options):
            mask = source([np.int32(1), np.int32(0)])
            return operator(x, interp_type=LINEAR, fill_value=9, mask=mask, **options)

        changed, kept = apply(graph, [photo, photo], device)
        assert_close(changed, sampled(photo, places, fill=9))
        assert_same([kept], [photo])


@pytest.mark.parametrize(("degree", "offsets"), [(1, [0]), (2, [-1, 0]), (5, [-2, -1, 0, 1, 2])])
def test_jitter_moves_pixels_evenly_and_independently(device, degree, offsets):
    places = np.moveaxis(np.indices((100, 120), np.int16), 0, -1).copy()
    first, second = apply(lambda x: fn.jitter(x, nDegree=degree), [places] * 2, device)
    moves, counts = np.unique((first - places)[2:-2, 2:-2].reshape(-1, 2), False, False, True, 0)
    assert moves.tolist() == [[y, x] for y in offsets for x in offsets]
    np.testing.assert_allclose(counts, counts.mean(), 0.2)
    assert degree == 1 or (first != second).any()


@pytest.mark.parametrize(("origin", "offset"), [("corner", 0), ("center", 0.5)])
@pytest.mark.parametrize("linear", [True, False])
def test_remap(device, origin, offset, linear):
    clip = np.stack([picture(14, 17, i) for i in range(3)])
    xs, ys = np.random.default_rng(4).uniform(-3, 19, (2, 3, 8, 40)).astype(np.float32)
    options = {"pixel_origin": origin, "interp": LINEAR if linear else NEAREST}

    def remap(x):
        return fn.experimental.remap(x, source([xs], layout="FHW"), source([ys[0]]), **options)

    (got,) = apply(remap, [clip], device)
    for frame, image, x in zip(got, clip, xs, strict=True):
        assert_close(frame, sampled(image, np.array([x, ys[0]]) + offset, linear, fill=0))


def by_pillow(image, change):
    return np.atleast_3d(change(Image.fromarray(image if image.shape[2] == 3 else image[..., 0])))


@given(seeds, st.booleans(), st.booleans(), st.sampled_from(["any", "simple", "upright"]))
def test_pillow_affine(device, seed, linear, grey, kind):
    rng = np.random.default_rng(seed)
    images = [photo[..., :1].copy() if grey else photo for photo in PHOTOS]
    matrices = [np.eye(2, 3) + rng.uniform(-0.7, 0.7, (2, 3)) * [1, 1, 15] for _ in images]
    if kind != "any":  # Tenths put many positions within a rounding error of a pixel's edge.
        kept = [[1, 0, 1], [0, 1, 1]] if kind == "upright" else 1
        matrices = [matrix.round(1) * kept for matrix in matrices]
    fill, (height, width) = (9,) if grey else (1, 2, 3), rng.integers(1, 70, 2).tolist()
    options = {"size": [height, width], "interp_type": LINEAR if linear else NEAREST}
    got = apply(
        lambda x: fn.pillow.affine(x, matrix=source(matrices), fill_value=fill, **options),
        images,
        device,
    )
    resample = Image.BILINEAR if linear else Image.NEAREST
    expected = [
        by_pillow(
            image,
            lambda x, m=m: x.transform((width, height), Image.AFFINE, m.ravel(), resample, 1, fill),
        )
        for image, m in zip(images, matrices, strict=True)
    ]
    assert_same(got, expected)


@given(
    st.one_of(st.floats(-720, 720), st.integers(-24, 24).map(lambda n: 15 * n)),
    st.booleans(),
    st.booleans(),
    st.sampled_from([None, (3.5, 9)]),
    st.sampled_from([None, (-4, 2)]),
)
def test_pillow_rotate(device, angle, linear, expand, center, translate):
    shared = {"angle": angle, "expand": expand, "center": center, "translate": translate}
    interp = LINEAR if linear else NEAREST
    planar = [np.moveaxis(photo, 2, 0).copy() for photo in [*PHOTOS, picture(8, 9), picture(8, 8)]]
    got = apply(
        lambda x: fn.pillow.rotate(x, interp_type=interp, fill_value=[1, 2, 3], **shared),
        planar,
        device,
        "CHW",
    )
    options = {"resample": Image.BILINEAR if linear else Image.NEAREST, "fillcolor": (1, 2, 3)}
    expected = [Image.fromarray(np.moveaxis(x, 0, 2)).rotate(**options, **shared) for x in planar]
    assert_same(got, [np.moveaxis(np.array(image), 2, 0) for image in expected])


def test_pillow_affine_can_repeat_the_border(device):
    moved = {"matrix": [1, 0, -3, 0, 1, 2], "fill_value": []}
    expected = [np.pad(photo, [(0, 2), (3, 0), (0, 0)], "edge")[2:, :-3] for photo in PHOTOS]
    for interp in (LINEAR, NEAREST):
        got = apply(lambda x, i=interp: fn.pillow.affine(x, interp_type=i, **moved), PHOTOS, device)
        assert_same(got, expected)


EYE = [1, 0, 0, 0, 1, 0]
PLACES = np.zeros((4, 4), np.float32)


@pytest.mark.parametrize(
    ("operator", "message"),
    [
        (fn.warp_affine, "got neither"),
        (lambda x: fn.warp_affine(x, np.eye(2, 3), matrix=EYE), "got both"),
        (lambda x: fn.warp_affine(x, matrix=np.eye(3)), "2 by 3 matrix for an image, got 9"),
        (lambda x: fn.warp_affine(x, matrix=[0] * 6, inverse_map=False), "singular"),
        (
            lambda x: fn.warp_affine(x, source([np.ones((2, 2, 3))], layout="F**")),
            "1 frames, got 2",
        ),
        (lambda x: fn.rotate(x, angle=np.inf), "finite `angle`"),
        (lambda x: fn.rotate(x, angle=1, size=[3]), "`size` to have 2 values"),
        (lambda x: fn.rotate(x, angle=1, size=[3, 0]), "`size` above 0"),
        (lambda x: fn.rotate(x, angle=1, interp_type=types.INTERP_CUBIC), "got INTERP_CUBIC"),
        (lambda x: fn.rotate(fn.reshape(x, layout="DHW"), angle=1), "`axis`"),
        (lambda x: fn.water(fn.reshape(x, layout="DHW")), "expected images"),
        (lambda x: fn.jitter(x, nDegree=0), "nDegree"),
        (lambda x: fn.experimental.remap(x, PLACES, PLACES[1:]), "maps of one size"),
        (lambda x: fn.experimental.remap(x, x, x), "maps of float32"),
        (lambda x: fn.experimental.remap(x, PLACES, PLACES, pixel_origin="top"), "pixel_origin"),
        (lambda x: fn.pillow.affine(x, matrix=EYE, fill_value=[1, 2]), "1 or 3 values, got 2"),
        (lambda x: fn.pillow.rotate(fn.cast(x, dtype=types.FLOAT), angle=1), "uint8"),
    ],
)
def test_refusals(operator, message):
    with pytest.raises(ArgumentError, match=message):
        apply(operator, PHOTOS[:1])


def test_an_empty_input_needs_a_fill(device):
    empty = [np.zeros((0, 4, 3), np.uint8)]
    assert_same(apply(lambda x: fn.rotate(x, angle=30), empty, device), empty)
    filled = apply(lambda x: fn.rotate(x, angle=30, size=[2, 2], fill_value=6), empty, device)
    assert_same(filled, [np.full((2, 2, 3), 6, np.uint8)])
    with pytest.raises(DataError, match="fill_value"):
        apply(lambda x: fn.rotate(x, angle=30, size=[2, 2]), empty, device)


@pytest.mark.parametrize("odd", [np.nan, np.inf])
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_nan_and_infinity_reach_only_the_pixels_that_they_have_weight_in(device, odd, dtype):
    image = np.arange(20, dtype=dtype).reshape(4, 5, 1)
    image[2, 2] = odd

    def shifted(x):
        def warp(images):
            return fn.warp_affine(images, matrix=[1, 0, x, 0, 1, 0], fill_value=odd)

        return apply(warp, [image], device, "HWC")[0]

    padded = np.pad(image, [(0, 0), (0, 2), (0, 0)], constant_values=odd)
    np.testing.assert_array_equal(shifted(0), image)
    np.testing.assert_array_equal(shifted(1.5), (padded[:, 1:-1] + padded[:, 2:]) / 2)
