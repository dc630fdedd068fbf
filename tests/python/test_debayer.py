"""Demosaicing, against the methods' definitions."""

import itertools

import numpy as np
import pytest
from scipy import ndimage

import feedline
from feedline import fn
from support import apply, assert_same, source

POSITIONS = np.int32([[0, 0], [0, 1], [1, 0], [1, 1]])
ALGORITHMS = ["bilinear_ocv", "edgeaware_ocv", "gray_ocv", "default_npp", "vng_ocv"]


def sensed_colours(shape, position):
    """0, 1 or 2 at each site, for red, green and blue."""
    y, x = np.indices(shape)
    return (y + position[0]) % 2 + (x + position[1]) % 2


def neighbours(mosaic):
    padded = np.pad(mosaic.astype(int), 2, "reflect")
    height, width = mosaic.shape
    return lambda y, x: padded[2 + y : 2 + y + height, 2 + x : 2 + x + width]


def interpolated(mosaic, colours, algorithm):
    at = neighbours(mosaic)
    tent, cross = np.outer([1, 2, 1], [1, 2, 1]), [[0, 1, 0], [1, 4, 1], [0, 1, 0]]
    sums = [
        ndimage.correlate(at(0, 0) * (colours == c), cross if c == 1 else tent, mode="mirror")
        for c in range(3)
    ]
    rows, columns = 2 * (at(0, -1) + at(0, 1)), 2 * (at(-1, 0) + at(1, 0))
    if algorithm == "default_npp":
        across = abs(at(0, 0) - (at(0, -2) + at(0, 2)) // 2)
        down = abs(at(0, 0) - (at(-2, 0) + at(2, 0)) // 2)
        keep = (colours == 1) | (across == down)
        sums[1] = np.select([keep, across < down], [sums[1], rows], columns)
        return np.dstack(sums) // 4
    if algorithm == "edgeaware_ocv":
        is_rough = abs(at(0, -1) - at(0, 1)) > abs(at(-1, 0) - at(1, 0))
        sums[1] = np.select([colours == 1, is_rough], [sums[1], columns], rows)
    result = np.dstack(sums)
    is_gray = algorithm == "gray_ocv"
    result = result @ [[4899], [9617], [1868]] + 2**15 >> 16 if is_gray else result + 2 >> 2
    return np.pad(result[1:-1, 1:-1], [(1, 1), (1, 1), (0, 0)], "edge")


def by_gradients(mosaic, colours):
    at, kind = neighbours(mosaic), neighbours(colours)
    is_green = colours == 1
    gradients, doubled_means = [], []
    for y, x in set(itertools.product([-1, 0, 1], repeat=2)) - {(0, 0)}:
        step, zero = np.array([y, x]), np.zeros(2, int)

        def change(*centres, step=step):
            return sum(abs(at(*(c - step)) - at(*(c + step))) for c in centres)

        gradient = 2 * change(zero, step)
        if x and y:
            up, side = step * [1, 0], step * [0, 1]
            pairs = [(c + a, c - b) for c in (zero, step) for a, b in [(up, side), (side, up)]]
            greens = sum(abs(at(*a) - at(*b)) for a, b in pairs)
            gradient += np.where(is_green, 2 * change(up, side), greens)
            ring = [up, side, step + up, step + side]
            sites = [[step, *ring], [zero, step, 2 * step, *ring]]
        else:
            side = step[::-1]
            gradient += change(side, -side, step + side, step - side)
            sites = [[zero, step, 2 * step, n * step + side, n * step - side] for n in (2, 1)]
        means = [
            np.dstack(
                [
                    sum(2 * at(*s) * (kind(*s) == c) for s in each)
                    // np.maximum(sum(kind(*s) == c for s in each), 1)
                    for c in range(3)
                ]
            )
            for each in sites
        ]
        gradients.append(gradient)
        doubled_means.append(np.where(is_green[..., None], *means))
    taken = gradients < np.min(gradients, 0) + np.maximum(np.max(gradients, 0) // 2, 1)
    totals = (np.array(doubled_means) * taken[..., None]).sum(0)
    differences = totals - np.take_along_axis(totals, colours[..., None], 2)
    scale = np.float32(0.5) / taken.sum(0).astype(np.float32)
    return np.rint(differences.astype(np.float32) * scale[..., None]) + mosaic[..., None]


@pytest.mark.parametrize("dtype", [np.uint8, np.uint16])
@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_each_position_in_a_sequence(algorithm, dtype, device):
    rng, white = np.random.default_rng(0), np.iinfo(dtype).max
    batch = [rng.integers(0, white + 1, (4, *size), dtype) for size in [(4, 4), (70, 66), (6, 150)]]
    batch[-1][0] = white

    def expected(mosaic, position):
        colours = sensed_colours(mosaic.shape, position)
        if algorithm == "vng_ocv" and min(mosaic.shape) >= 8:
            return by_gradients(mosaic, colours).clip(0, white)
        return interpolated(mosaic, colours, algorithm)

    def operator(x):
        positions = source([POSITIONS] * len(batch), layout="FX")
        return fn.experimental.debayer(x, blue_position=positions, algorithm=algorithm)

    want = [np.stack(list(map(expected, clip, POSITIONS))).astype(dtype) for clip in batch]
    assert_same(apply(operator, batch, device, "FHW"), want)


@pytest.mark.parametrize("algorithm", [name for name in ALGORITHMS if name != "gray_ocv"])
def test_a_flat_colour_comes_back_at_any_size(algorithm, device):
    colour, sizes = np.uint8([200, 90, 31]), [(2, 2), (2, 80), (8, 2), (0, 4)]
    batch = [colour[sensed_colours(size, [0, 1])][..., None] for size in sizes]
    given = {"blue_position": [0, 1], "algorithm": algorithm}
    got = apply(lambda x: fn.experimental.debayer(x, **given), batch, device)
    assert_same(got, [np.broadcast_to(colour, (*size, 3)) for size in sizes])


@pytest.mark.parametrize(
    ("mosaic", "given", "message"),
    [
        (np.zeros((4, 5), np.uint8), {}, "even height and width"),
        (np.zeros((4, 4, 3), np.uint8), {}, "1 channel, got 3"),
        (np.zeros((4, 4), np.int16), {}, "uint8 or uint16"),
        (np.zeros((4, 4), np.uint8), {"blue_position": [0, 2]}, "0 or 1"),
        (np.zeros((4, 4), np.uint8), {"algorithm": "best"}, 'got "best"'),
    ],
)
def test_refusals(mosaic, given, message):
    with pytest.raises(feedline.ArgumentError, match=message):
        apply(lambda x: fn.experimental.debayer(x, **{"blue_position": [0, 0], **given}), [mosaic])
