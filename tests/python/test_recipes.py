"""MixUp, CutMix, mosaics, erasing, colour jitter and multi-crop."""

import itertools

import numpy as np
import pytest
from PIL import Image
from scipy import stats

from feedline import ArgumentError, DataError, fn, types
from support import apply, assert_same, encode, picture, pillow, pipeline, samples, source

FORMS = [(np.uint8, "HWC"), (np.uint8, "CHW"), (np.float32, "HWC"), (np.float16, "CHW")]


def in_layout(image, layout, dtype):
    return (np.moveaxis(image, 2, 0) if layout == "CHW" else image).astype(dtype, order="C")


def as_hwc(image, layout):
    return np.moveaxis(image, 0, 2) if layout == "CHW" else image


def outputs(graph, batch_size, **options):
    return [samples(output) for output in pipeline(graph, batch_size, **options).run()]


def numbers(count):
    return source([np.int32([i]) for i in range(count)])


def rectangle(mask):
    """The (top, left, height, width) that the true elements fill."""
    if not mask.any():
        return 0, 0, 0, 0
    rows, columns = np.nonzero(mask)
    height, width = np.ptp(rows) + 1, np.ptp(columns) + 1
    assert len(rows) == height * width
    return rows.min(), columns.min(), height, width


@pytest.mark.parametrize(("dtype", "layout"), FORMS)
@pytest.mark.parametrize("size", [(64, 96), (7, 9)])
def test_mixup_blends_images_and_labels_alike(device, dtype, layout, size):
    images = [in_layout(picture(*size, i), layout, dtype) for i in range(6)]
    mixed, labels = outputs(
        lambda: fn.mixup(source(images, device, layout), numbers(6), num_classes=8), 6
    )
    for i, (image, label) in enumerate(zip(mixed, labels, strict=True)):
        share = float(label[i])
        expected = share * images[i].astype(float) + (1 - share) * images[i - 1].astype(float)
        assert image.dtype == dtype and label.dtype == np.float32 and 0 < share < 1
        np.testing.assert_allclose(image, expected, 1e-3, 0.501 if dtype == np.uint8 else 0)
        np.testing.assert_allclose(
            label, np.eye(8)[[i, (i - 1) % 6]].T @ [share, 1 - share], 0, 1e-6
        )


@pytest.mark.parametrize(("dtype", "layout"), FORMS)
def test_cutmix_weighs_labels_by_area(device, dtype, layout):
    images = [picture(40, 300, i) // 2 + np.uint8(i % 2 * 128) for i in range(8)]
    given = [in_layout(image, layout, dtype) for image in images]
    mixed, labels = outputs(
        lambda: fn.cutmix(source(given, device, layout), numbers(8), num_classes=8), 8
    )
    for i, (image, label) in enumerate(zip(mixed, labels, strict=True)):
        is_cut = as_hwc(image, layout) != images[i]
        *_, height, width = rectangle(is_cut[..., 0])
        np.testing.assert_array_equal(
            as_hwc(image, layout), np.where(is_cut[..., :1], images[i - 1], images[i])
        )
        assert label[i - 1] == pytest.approx(height * width / (40 * 300))
        assert label[i - 1] + label[i] == pytest.approx(1)
    assert len({label[i] for i, label in enumerate(labels)}) > 4


def shares_of(operator, count=2000, shape=(1, 1, 1), **options):
    """For samples of alternating classes: the share of their own, and their images."""
    images = [np.full(shape, i % 2, np.float32) for i in range(count)]
    labels = [np.int64(i % 2) for i in range(count)]
    mixed, soft = outputs(
        lambda: operator(source(images), source(labels), num_classes=2, **options), count
    )
    return np.array(soft)[np.arange(count), labels], np.array(mixed)


@pytest.mark.parametrize("alpha", [0.3, 1, 8])
def test_mixup_draws_from_the_beta_distribution(alpha):
    assert stats.kstest(shares_of(fn.mixup, alpha=alpha)[0], "beta", (alpha, alpha)).pvalue > 0.001


def test_cutmix_draws_as_torchvision_does():
    torch, v2 = pytest.importorskip("torch"), pytest.importorskip("torchvision.transforms.v2")
    torch.manual_seed(0)
    cutmix, batch = v2.CutMix(alpha=0.7, num_classes=2), torch.zeros(2, 1, 13, 18)
    expected = [cutmix(batch, torch.tensor([0, 1]))[1][0, 0].item() for _ in range(1000)]
    got = shares_of(fn.cutmix, shape=(13, 18, 1), alpha=0.7)[0]
    assert stats.ks_2samp(got.round(4), np.round(np.float32(expected), 4)).pvalue > 0.001


def test_one_call_picks_between_them():
    odds = {"probability": 0.8, "cutmix_probability": 0.25, "mixup_alpha": 5, "cutmix_alpha": 5}
    shares, images = shares_of(fn.mixup_or_cutmix, shape=(16, 16, 1), **odds)
    is_cut, is_blend = np.ptp(images, (1, 2, 3)) > 0, images[:, 0, 0, 0] % 1 != 0
    found = [is_cut.mean(), is_blend.mean(), (shares == 1).mean()]
    np.testing.assert_allclose(found, [0.2, 0.6, 0.2], 0, 0.04)
    assert len(set(shares_of(fn.mixup_or_cutmix, 20, (16, 16, 1), per_batch=True)[0])) == 1


def test_soft_labels_are_mixed_and_smoothed(device):
    weights = list(np.random.default_rng(0).dirichlet(np.ones(4), 2))
    images = [np.float32([1]), np.float32([0])]
    mixed, labels = outputs(
        lambda: fn.mixup(
            source(images, device), source(weights, device), num_classes=4, label_smoothing=0.2
        ),
        2,
    )
    for (share,), label in zip(mixed, labels, strict=True):
        np.testing.assert_allclose(label, 0.8 * np.dot([share, 1 - share], weights) + 0.05, 1e-5)


def files_with_failures():
    """Number 1 has no header. Number 3 has one, and goes wrong only in the middle of its pixels."""
    files = [encode(picture(48, 64, i)).copy() for i in range(6)]
    files[1] = files[1][:20]
    middle = len(files[3]) * 3 // 4
    files[3][middle : middle + 2] = 0xFF, 0xD8
    return files, [0, 2, 4, 5]


def test_a_skipped_file_costs_mixup_one_sample(decoder_device):
    files, good = files_with_failures()

    def graph():
        images = fn.decoders.image(source(files), device=decoder_device)
        return fn.mixup(images, numbers(6), num_classes=6)

    mixed, labels = outputs(graph, 6, on_error="skip")
    for own, other, image, label in zip(good, np.roll(good, 1), mixed, labels, strict=True):
        assert set(np.flatnonzero(label)) == {own, other}
        expected = label[own] * pillow(files[own]) + label[other] * pillow(files[other])
        np.testing.assert_allclose(image, expected, 0, 0.501)


def test_a_bad_label_costs_one_sample(device):
    def graph():
        labels = source([np.int32(label) for label in (0, 3, 2)])
        return fn.cutmix(source([picture(9, 9)] * 3, device), labels, num_classes=3)

    assert len(outputs(graph, 3, on_error="skip")[0]) == 2
    with pytest.raises(DataError, match="label from 0 to 2, got 3"):
        outputs(graph, 3)


def test_a_skipped_file_costs_mosaics_one_sample(decoder_device):
    files, good = files_with_failures()

    def graph():
        images = fn.decoders.image(source(files), device=decoder_device)
        return fn.mosaic(images, np.float32([[0, 0, 1, 1]]), numbers(6), size=64, min_visible=0)

    *_, labels = outputs(graph, 6, on_error="skip")
    assert [sorted(label) for label in labels] == [good] * 4


@pytest.mark.parametrize(("dtype", "layout"), FORMS)
@pytest.mark.parametrize("normalized", [True, False])
def test_mosaic_moves_boxes_with_their_pixels(device, dtype, layout, normalized):
    # The channels hold the sample's number, y and x, so the canvas tells where each image went.
    rng = np.random.default_rng(1)
    sizes = rng.integers(10, 50, (7, 2))
    images = [np.dstack([np.full(size, i), *np.indices(size)]) for i, size in enumerate(sizes)]
    scales = [np.tile(size[::-1], 2) for size in sizes]
    boxes = [np.sort(rng.random((i, 2, 2)), 1).reshape(-1, 4) * s for i, s in enumerate(scales)]
    given = [np.float32(b / s if normalized else b) for b, s in zip(boxes, scales, strict=True)]
    labels = [np.int16([[i, k] for k in range(i)]).reshape(-1, 2) for i in range(7)]
    options = {"fill_value": [99, 98, 97], "min_visible": 0.3, "normalized": normalized}

    def graph():
        pixels = source([in_layout(image, layout, dtype) for image in images], device, layout)
        return fn.mosaic(pixels, source(given), source(labels), size=[60, 70], **options)

    for own, (canvas, got, names) in enumerate(zip(*outputs(graph, 7), strict=True)):
        canvas, expected = as_hwc(canvas, layout).astype(int), {}
        assert (canvas[canvas[..., 0] == 99] == [99, 98, 97]).all()
        shown = set(np.unique(canvas[..., 0])) - {99}
        assert own in shown and len(shown) == 4
        for i in shown:
            top, left, height, width = rectangle(canvas[..., 0] == i)
            _, y, x = canvas[top, left]
            part = canvas[top : top + height, left : left + width]
            np.testing.assert_array_equal(part, images[i][y : y + height, x : x + width])
            for k, box in enumerate(boxes[i] + np.tile([left - x, top - y], 2)):
                cut = box.clip(0, [70, 60, 70, 60])
                if np.prod(cut[2:] - cut[:2]) >= 0.3 * np.prod(box[2:] - box[:2]):
                    expected[i, k] = cut / [70, 60, 70, 60] if normalized else cut
        assert sorted(map(tuple, names)) == sorted(expected)
        for name, box in zip(names, got, strict=True):
            np.testing.assert_allclose(box, expected[tuple(name)], 0, 1e-4)


@pytest.mark.parametrize(("dtype", "layout"), FORMS)
def test_random_erasing_fills_one_rectangle(device, dtype, layout):
    photo = picture(40, 250) | 128
    options = {"probability": 1, "fill_value": [1, 2, 3], "ratio": [0.1, 0.2]}
    given = [in_layout(photo, layout, dtype)] * 4
    for image in apply(lambda x: fn.random_erasing(x, **options), given, device, layout):
        image = as_hwc(image, layout)
        *_, height, width = rectangle(image[..., 0] == 1)
        assert 0.015 < height * width / (40 * 250) < 0.34 and 0.08 < height / width < 0.22
        np.testing.assert_array_equal(image, np.where(image[..., :1] == 1, [1, 2, 3], photo))


def test_random_erasing_draws_as_torchvision_does():
    torch, v2 = pytest.importorskip("torch"), pytest.importorskip("torchvision.transforms.v2")
    torch.manual_seed(0)
    erase = v2.RandomErasing(0.7)
    expected = [rectangle(erase(torch.ones(1, 20, 31))[0].numpy() == 0) for _ in range(1000)]
    erased = apply(lambda x: fn.random_erasing(x, probability=0.7), [np.ones((20, 31), "f")] * 1000)
    got = [rectangle(image == 0) for image in erased]
    assert stats.ks_2samp(got, expected).pvalue.min() > 0.001


def test_random_erasing_with_noise(device):
    options = {"probability": 1, "noise": True, "scale": [0.3, 0.3]}
    blank = [np.full((3, 90, 90), 99, np.float32)]
    (image,) = apply(lambda x: fn.random_erasing(x, **options), blank, device, "CHW")
    noise = image[:, image[0] != 99]
    assert stats.kstest(noise.ravel(), "norm").pvalue > 0.001
    assert np.abs(np.corrcoef(noise) - np.eye(3)).max() < 0.1


FACTORS = {"brightness": 1.4, "contrast": 0.6, "saturation": 1.7, "hue": -0.13}


@pytest.mark.parametrize(("dtype", "layout"), [*FORMS[:3], (np.float32, "CHW")])
@pytest.mark.parametrize("channels", [1, 3])
def test_color_jitter_applies_torchvisions_steps_in_every_order(device, dtype, layout, channels):
    torch = pytest.importorskip("torch")
    functional = pytest.importorskip("torchvision.transforms.v2.functional")
    photo = picture(45, 50)[..., :channels] / (1 if dtype == np.uint8 else 255)

    def by_torchvision(order):
        if dtype == np.uint8:
            image = Image.fromarray(photo.astype(dtype).squeeze())
        else:
            image = torch.tensor(in_layout(photo, "CHW", dtype))
        for name in order:
            image = getattr(functional, f"adjust_{name}")(image, FACTORS[name])
        return np.atleast_3d(image) if dtype == np.uint8 else as_hwc(image.numpy(), "CHW")

    expected = np.array([by_torchvision(order) for order in itertools.permutations(FACTORS)], float)
    ranges = {name: [factor, factor] for name, factor in FACTORS.items()}
    given = [in_layout(photo, layout, dtype)] * 200
    got = apply(lambda x: fn.color_jitter(x, **ranges), given, device, layout)
    distinct = {image.tobytes(): as_hwc(image, layout) for image in got}.values()
    errors = np.array([np.abs(expected - image).max((1, 2, 3)) for image in distinct])
    assert errors.min(0).max() < 1e-5 and errors.min(1).max() < 1e-5


def test_color_jitter_draws_factors_evenly(device):
    grey = [np.full((1, 1, 3), 0.25, np.float32)] * 1000
    got = apply(lambda x: fn.color_jitter(x, brightness=1.5, probability=0.8), grey, device)
    factors = 4 * np.array(got)[:, 0, 0, 0]
    assert (factors == 1).mean() == pytest.approx(0.2, abs=0.05)
    assert stats.kstest(factors[factors != 1], "uniform", (0, 2.5)).pvalue > 0.001
    assert_same(apply(fn.color_jitter, [picture(9, 9)], device), [picture(9, 9)])


def test_many_crops_decode_each_image_once(decoder_device):
    files = [encode(picture(80, 100, i)) for i in range(4)]

    def graph():
        images = fn.decoders.image(source(files), device=decoder_device)
        crops = [fn.random_resized_crop(images, size=size) for size in [32] * 2 + [16] * 8]
        return tuple(fn.flip(crop, horizontal=fn.random.coin_flip()) for crop in crops)

    pipe = pipeline(graph)
    views = [samples(view) for view in pipe.run()]
    decoders = [op for op in pipe.stats().operators if "decode" in op.name and op.output_bytes]
    assert [op.output_bytes for op in decoders] == [4 * 80 * 100 * 3]
    assert "fused_decode" not in pipe.explain()
    assert len({view[0].tobytes() for view in views}) == 10
    for view, plain in zip(views, outputs(graph, 4, optimize=False), strict=True):
        assert_same(view, plain)


BOX = np.float32([[0, 0, 1, 1]])


@pytest.mark.parametrize(
    ("operator", "message"),
    [
        (lambda x: fn.mixup(x, 0, num_classes=2), "samples of one shape"),
        (lambda x: fn.mixup(x, [1, 0, 0], num_classes=2), "class number or 2 weights"),
        (lambda x: fn.mixup(x, 0, num_classes=2, alpha=0), "`alpha`"),
        (lambda x: fn.cutmix(x, 0, num_classes=0), "`num_classes`"),
        (lambda x: fn.mixup_or_cutmix(x, 0, num_classes=2, label_smoothing=2), "`label_smoothing`"),
        (lambda x: fn.mosaic(x, BOX[0], [1], size=9), r"boxes of shape \(N, 4\)"),
        (lambda x: fn.mosaic(x, BOX, [1, 2], size=9), "a label for each of 1 boxes"),
        (lambda x: fn.mosaic(x, BOX, [1], size=0), "`size`"),
        (lambda x: fn.random_erasing(x, scale=[0.5, 0.1]), "`scale`"),
        (lambda x: fn.random_erasing(x, fill_value=[1, 2]), "`fill_value`"),
        (lambda x: fn.random_erasing(fn.cast(x, dtype=types.INT32)), "got int32"),
        (lambda x: fn.color_jitter(x, hue=0.6), "`hue`"),
        (lambda x: fn.color_jitter(x, contrast=[-1, 1]), "`contrast`"),
    ],
)
def test_refusals(operator, message):
    with pytest.raises((ArgumentError, DataError), match=message):
        apply(operator, [picture(8, 8), picture(8, 9)])
