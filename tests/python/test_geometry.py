"""transforms.*, coord_transform and coord_flip."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from arrays import layout_of, outputs
from feedline import FeedlineError, fn, types
from support import apply, assert_same, picture, source

T = fn.transforms
FIRST = np.float32([[1, 2, 3], [4, 5, 6]])
SECOND = np.float32([[0, 1, 7], [2, 0, -1]])


def matrix(graph):
    (got,) = outputs(graph)[0]
    assert got.dtype == np.float32
    return got


def product(*maps):
    return np.linalg.multi_dot([np.vstack([m, [0, 0, 1]]) for m in maps])[:2]


@pytest.mark.parametrize(
    ("graph", "expected"),
    [
        (lambda: T.translation(offset=[3, 4]), [[1, 0, 3], [0, 1, 4]]),
        (lambda: T.scale(scale=[2, 3], center=[1, 2]), [[2, 0, -1], [0, 3, -4]]),
        (lambda: T.scale(scale=2, ndim=3), 2 * np.eye(3, 4)),
        (lambda: T.scale(FIRST, scale=2), 2 * FIRST),
        (lambda: T.rotation(angle=90, center=[1, 0]), [[0, -1, 1], [1, 0, -1]]),
        (lambda: T.shear(angles=[45, 0]), [[1, 1, 0], [0, 1, 0]]),
        (
            lambda: T.shear(shear=[[1, 2], [3, 4], [5, 6]], center=[1, 1, 1]),
            [[1, 1, 2, -3], [3, 1, 4, -7], [5, 6, 1, -11]],
        ),
        (lambda: T.crop(from_start=[2, 1], from_end=[0, 3]), [[-0.5, 0, 1], [0, 0.5, -0.5]]),
        (
            lambda: T.crop(from_start=[2, 1], from_end=[0, 3], to_start=3, absolute=True),
            [[1, 0, 1], [0, 1, 0]],
        ),
        (lambda: T.combine(FIRST, SECOND, SECOND), product(SECOND, SECOND, FIRST)),
        (lambda: T.combine(FIRST, SECOND, reverse_order=True), product(FIRST, SECOND)),
        (lambda: T.translation(FIRST, offset=[1, 0], reverse_order=True), [[1, 2, 4], [4, 5, 10]]),
    ],
)
def test_transforms(graph, expected):
    np.testing.assert_allclose(matrix(graph), expected, atol=1e-6)


def test_rotation_about_an_axis_matches_scipy():
    axis, center = np.array([1.0, -2, 3]), np.array([4.0, 5, 6])
    turn = Rotation.from_rotvec(axis / np.linalg.norm(axis) * 70, degrees=True).as_matrix()
    got = matrix(lambda: T.rotation(angle=70, axis=axis, center=center))
    np.testing.assert_allclose(got, np.column_stack([turn, center - turn @ center]), atol=1e-6)


def test_transforms_and_points_vary_by_frame(device):
    offsets = np.float32([[1, 2], [3, 4], [5, 6]])
    points = np.arange(24, dtype=np.float32).reshape(3, 4, 2)

    def shifts():
        return T.translation(FIRST, offset=fn.per_frame(offsets))

    def graph():
        doubled = T.scale(shifts(), scale=fn.per_frame([2.0]))
        return fn.coord_transform(source([points], device, "FNC"), MT=doubled)

    expected = 2 * (points @ FIRST[:, :2].T + FIRST[:, 2] + offsets[:, None])
    assert_same(outputs(graph)[0], [expected])
    assert layout_of(shifts) == "F**"


@given(st.integers(0, 2**32), st.integers(1, 7), st.integers(1, 7))
def test_coord_transform_matches_numpy(device, seed, inputs, rows):
    rng = np.random.default_rng(seed)
    dtype = rng.choice([np.float32, np.uint8, np.int16, np.int32, np.float64])
    batch = [
        rng.integers(0, 99, (rng.choice([0, 3, 700]), 2, inputs)).astype(dtype) for _ in range(3)
    ]
    maps, shifts = rng.integers(-3, 4, (3, rows, inputs)), rng.integers(-9, 9, (3, rows))

    def transform(x):
        if seed % 2:
            return fn.coord_transform(x, MT=source(list(np.dstack([maps, shifts]))))
        return fn.coord_transform(x, M=source(list(maps)), T=source(list(shifts)))

    expected = [
        (x @ m.T + t).astype(np.float32) for x, m, t in zip(batch, maps, shifts, strict=True)
    ]
    assert_same(apply(transform, batch, device), expected)


def test_coord_transform_rounds_and_saturates(device):
    image = picture(30, 40)
    got = apply(lambda x: fn.coord_transform(x, M=1.5, T=-20, dtype=types.UINT8), [image], device)
    assert_same(got, [np.floor(image * 1.5 - 19.5).clip(0, 255).astype(np.uint8)])


def test_coord_flip_leaves_other_coordinates_alone(device):
    points = np.float32([[0.25, 2, 3], [1, np.nan, 0.5]])
    got = apply(lambda x: fn.coord_flip(x, layout="zyx", flip_z=1, center_x=2), [points], device)
    assert_same(got, [np.float32([[0.75, 2, 1], [0, np.nan, 3.5]])])


@pytest.mark.parametrize(
    ("graph", "message"),
    [
        (lambda: T.translation(FIRST, offset=[1, 2, 3]), "same number of dimensions"),
        (lambda: T.translation(offset=[0] * 7), "1 to 6 dimensions"),
        (lambda: T.scale(FIRST.T, scale=2), "shape \\(n, n \\+ 1\\)"),
        (lambda: T.scale(scale=[1, 2], center=[1]), "`center` to have 2"),
        (lambda: T.rotation(angle=1, axis=[0, 0, 0]), "not all 0"),
        (lambda: T.shear(angles=[0, 100]), "between -90 and 90"),
        (lambda: T.shear(shear=[1, 2, 3]), "2 or 6 values"),
        (
            lambda: T.rotation(angle=fn.per_frame([1, 2, 3]), center=fn.per_frame(FIRST[:, :2])),
            "frames",
        ),
        (lambda: fn.coord_transform(FIRST, M=[1, 2]), "rows of 3 values"),
        (lambda: fn.coord_transform(FIRST, M=FIRST.T), "rows of 3 values"),
        (lambda: fn.coord_transform(FIRST, T=[1, 2]), "each of 3 coordinates"),
        (lambda: fn.coord_transform(FIRST, T=fn.per_frame(FIRST)), "sequence with frames"),
        (lambda: fn.coord_flip(FIRST, layout="xy"), "each of 3 coordinates"),
    ],
)
def test_refusals(graph, message):
    with pytest.raises(FeedlineError, match=message):
        outputs(graph)


def test_an_empty_window_has_no_transform():
    with pytest.raises(FeedlineError, match="to differ, got 1 for both on axis 0"):
        outputs(lambda: fn.transforms.crop(from_start=[1, 1], from_end=[1, 2]))
