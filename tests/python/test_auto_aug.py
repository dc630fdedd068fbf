"""`auto_aug`: its pixels against Pillow's, and its choices."""

from collections import Counter

import numpy as np
import pytest
from PIL import Image, ImageEnhance, ImageOps

from feedline import ArgumentError, fn, types
from feedline.auto_aug import augmentations as a
from feedline.auto_aug import auto_augment, rand_augment, trivial_augment
from feedline.auto_aug.core import Policy, augmentation, select, signed_bin
from support import apply, assert_same, picture, pipeline, samples, source

PHOTO = picture(30, 41) // 4 * 3 + 30
GREY = (128,) * 3


def affine(image, resample, *matrix):
    return image.transform(image.size, Image.AFFINE, matrix, resample, fillcolor=GREY)


def by_pillow(name, m, resample=Image.BILINEAR, pixels=PHOTO):
    """The standard augmentation of that name, at magnitude `m`."""
    image, m = Image.fromarray(pixels), float(m)
    changes = {
        "shear_x": lambda: affine(image, resample, 1, -m, 0, 0, 1, 0),
        "shear_y": lambda: affine(image, resample, 1, 0, 0, -m, 1, 0),
        "translate_x": lambda: affine(image, resample, 1, 0, -m, 0, 1, 0),
        "translate_y": lambda: affine(image, resample, 1, 0, 0, 0, 1, -m),
        "rotate": lambda: image.rotate(m, resample, fillcolor=GREY),
        "brightness": lambda: ImageEnhance.Brightness(image).enhance(1 + m),
        "contrast": lambda: ImageEnhance.Contrast(image).enhance(1 + m),
        "color": lambda: ImageEnhance.Color(image).enhance(1 + m),
        "sharpness": lambda: ImageEnhance.Sharpness(image).enhance(1 + m),
        "posterize": lambda: ImageOps.posterize(image, max(round(m), 1)),
        "solarize": lambda: ImageOps.solarize(image, m),
        "solarize_add": lambda: image.point(lambda v: v + int(m) if v < 128 else v),
        "invert": lambda: ImageOps.invert(image),
        "equalize": lambda: ImageOps.equalize(image),
        "auto_contrast": lambda: ImageOps.autocontrast(image),
        "identity": lambda: image,
    }
    return np.array(changes[name]())


def magnitudes(each, bins):
    return np.linspace(*each.mag_range or (0, 0), bins, dtype=np.float32)


def integers(values):
    return source([np.int32(value) for value in values])


SUITE = [*trivial_augment.get_trivial_augment_wide_suite(), a.solarize_add, a.invert]


@pytest.mark.parametrize("each", SUITE, ids=lambda each: each.name)
@pytest.mark.parametrize("interp", [None, types.INTERP_NN])
def test_each_augmentation_gives_pillows_pixels(device, each, interp):
    bins, signs = [*range(7)] * 2, [0] * 7 + [1] * 7

    def graph(x):
        size = signed_bin(integers(bins), integers(signs))
        return each(x, magnitude_bin=size, num_magnitude_bins=7, interp_type=interp)

    sizes = magnitudes(each, 7)
    resample = Image.BILINEAR if interp is None else Image.NEAREST
    expected = [
        by_pillow(each.name, m, resample)
        for m in [*sizes, *(-sizes if each.randomly_negate else sizes)]
    ]
    assert_same(apply(graph, [PHOTO] * 14, device, "HWC"), expected)


@pytest.mark.parametrize("as_node", [False, True])
def test_translations_by_a_share_of_the_shape(device, as_node):
    for each, side in [(a.translate_x, 41), (a.translate_y, 30)]:

        def graph(x, each=each):
            fixed = each.augmentation(np.float32([0.25]), randomly_negate=False)
            return fixed(x, magnitude_bin=0, shape=x.shape() if as_node else (30, 41))

        assert_same(apply(graph, [PHOTO], device), [by_pillow(each.name, side / 4)])


@pytest.mark.parametrize("conditionals", [False, True])
def test_rand_augment_uses_its_whole_suite_evenly(device, conditionals):
    options = {"n": 1, "m": 9, "max_translate_abs": (20, 30)}
    names = {}
    for each in rand_augment.get_rand_augment_suite(max_translate_abs=(20, 30)):
        m = magnitudes(each, 31)[9]
        for signed in [m, -m] if each.randomly_negate else [m]:
            names[by_pillow(each.name, signed).tobytes()] = each.name
    got = apply(
        lambda x: rand_augment.rand_augment(x, **options),
        [PHOTO] * 700,
        device,
        "HWC",
        enable_conditionals=conditionals,
    )
    assert {image.tobytes() for image in got} == set(names)
    counts = Counter(names[image.tobytes()] for image in got)
    assert len(counts) == 14 and 25 < min(counts.values()) <= max(counts.values()) < 80


def recorder(digit, **options):
    """Appends its digit and its parameter to a vector."""

    def record(data, parameter):
        return fn.cat(data, fn.stack(types.Constant(np.float32(digit), shape=[]), parameter))

    return augmentation(record, name=f"op{digit}", mag_range=(1, 3), **options)


def histories(recipe, count=1200):
    logs = apply(recipe, [np.zeros(0, np.float32)] * count)
    return Counter(tuple(log.tolist()) for log in logs)


def assert_shares(counts, expected):
    assert set(counts) == set(expected)
    for key, share in expected.items():
        assert counts[key] / counts.total() == pytest.approx(share, abs=0.04)


@pytest.mark.parametrize("seed", [None, 5])
def test_rand_augment_draws_each_layer_anew(seed):
    suite = [recorder(7), recorder(8, randomly_negate=True)]
    counts = histories(lambda x: rand_augment.apply_rand_augment(suite, x, 2, 1, 3, seed))
    steps = {(7, 2): 0.5, (8, 2): 0.25, (8, -2): 0.25}
    assert_shares(counts, {x + y: p * q for x, p in steps.items() for y, q in steps.items()})


def test_trivial_augment_draws_the_magnitude_too():
    suite = [recorder(7), recorder(8, randomly_negate=True, mag_to_param=lambda m: 10 * m)]
    counts = histories(lambda x: trivial_augment.apply_trivial_augment(suite, x, 2, seed=1))
    signed = {(8, m): 1 / 8 for m in (10, -10, 30, -30)}
    assert_shares(counts, {(7, 1): 1 / 4, (7, 3): 1 / 4} | signed)


def test_auto_augment_follows_its_policy():
    first, second = recorder(7), recorder(8)
    policy = Policy("toy", 3, [[(first, 0.5, 0), (second, 1, 2)], [(second, 0.2, 1)]])
    counts = histories(lambda x: auto_augment.apply_auto_augment(policy, x))
    assert_shares(counts, {(7, 1, 8, 3): 0.25, (8, 3): 0.25, (8, 2): 0.1, (): 0.4})


RECIPES = [
    *(
        lambda x, name=name: auto_augment.auto_augment(x, name, seed=3)
        for name in ("reduced_image_net", "svhn", "reduced_cifar10")
    ),
    lambda x: auto_augment.auto_augment_image_net(x, shape=(30, 41), seed=3),
    lambda x: trivial_augment.trivial_augment_wide(x, fill_value=None, excluded=["rotate"], seed=3),
    lambda x: rand_augment.rand_augment(x, 2, 20, monotonic_mag=False, seed=3),
]


@pytest.mark.parametrize("recipe", RECIPES)
def test_one_seed_treats_images_and_sequences_alike_on_any_device(device, recipe):
    def graph():
        clips = source([np.stack([PHOTO, PHOTO])] * 40, device, "FHWC")
        return recipe(source([PHOTO] * 40, layout="HWC")), recipe(clips)

    images, clips = map(samples, pipeline(graph, 40).run())
    assert_same(clips, [np.stack([image, image]) for image in images])
    assert len({image.tobytes() for image in images}) > 12


def test_an_augmentation_may_use_conditionals_and_outer_nodes(device):
    @augmentation(mag_range=(1, 2), param_device="auto")
    def add_if_flagged(data, amount, flag):
        assert amount.device == device
        if flag:
            data = data + amount
        return data

    def graph(x):
        bins = {"magnitude_bin": 1, "num_magnitude_bins": 2}
        choice, flag = integers([0, 1, 1, 0]), integers([1, 1, 0, 0])
        return select([a.identity, add_if_flagged], choice, x, flag=flag, **bins)

    got = apply(graph, [np.float32(i) for i in range(4)], device, enable_conditionals=True)
    assert got == [0, 3, 2, 3]


def test_select_merges_several_results():
    def graph():
        ops = [lambda x, y: (x, y), lambda x, y: (y, x), lambda x, y: (x, x)]
        return select(ops, integers([1, 0, 1]), integers([1, 2, 3]), y=integers([4, 5, 6]))

    assert [samples(output) for output in pipeline(graph, 3).run()] == [[4, 2, 6], [1, 5, 3]]


def test_a_policy_tells_namesakes_apart():
    policy = Policy("toy", 3, [[(a.rotate, 1, 0), (a.rotate.augmentation((0, 5)), 1, 2)]])
    ranges = {name: each.mag_range for name, each in policy.augmentations.items()}
    assert ranges == {"0__rotate": (0, 30), "1__rotate": (0, 5)}


@pytest.mark.parametrize(
    ("recipe", "message"),
    [
        (lambda x: rand_augment.rand_augment(x, 1, 31), "`m` to be an integer from 0 to 30"),
        (lambda x: rand_augment.rand_augment(x, -1, 3), "`n`"),
        (lambda x: rand_augment.rand_augment(x, 1, 3, excluded=["blur"]), "blur"),
        (lambda x: rand_augment.rand_augment(x, 1, 3, max_translate_rel=0.1), "a `shape`"),
        (lambda x: rand_augment.apply_rand_augment([a.rotate], x, 1, 3, fil_value=0), "fil_value"),
        (lambda x: trivial_augment.apply_trivial_augment([a.translate_x], x), r"\['shape'\]"),
        (lambda x: trivial_augment.apply_trivial_augment([], x), "augmentations"),
        (lambda x: auto_augment.auto_augment(x, "mnist"), "`policy_name`"),
        (lambda x: a.rotate(x, magnitude_bin=1), "`num_magnitude_bins`"),
        (lambda x: a.rotate(x, num_magnitude_bins=3), "`magnitude_bin`"),
        (lambda x: a.solarize(x, magnitude_bin=integers([3]), num_magnitude_bins=3), "to 2, got 3"),
        (lambda x: select([fn.copy] * 2, integers([2]), x), "from 0 to 1, got 2"),
        (lambda x: augmentation(lambda data: data)(x), "the data and a parameter"),
        (lambda x: augmentation(a.rotate), "got the augmentation"),
        (lambda x: Policy("toy", 3, [[(a.rotate, 1.5, 0)]]), "probability"),
        (lambda x: Policy("toy", 3, [[(a.rotate, 1, None)]]), "rotate's bin"),
    ],
)
def test_refusals(recipe, message):
    with pytest.raises(ArgumentError, match=message):
        apply(recipe, [PHOTO])
