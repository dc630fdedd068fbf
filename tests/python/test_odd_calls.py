"""No argument, shape or type crashes an operator, hangs it or leaves its output unwritten."""

import numpy as np
import pytest

from case_graphs import CASES
from feedline import ArgumentError, DataError, _core, fn, types
from feedline._branches import branch, merge, narrow
from isolation import chosen_seeds, run_isolated
from support import apply, assert_same, encode, hidden, picture, source

# Passes make the fused operators, which test_random_graphs.py tries. Every input of a trial comes
# through an external source. Nothing makes `_to_gpu` or `_to_cpu` without a GPU.
NEVER_CALLED = ("_fused_", "external_source", "_to_")

IMAGE = np.ones((4, 5, 3), np.uint8)
# Their numbers become elements of an output.
MAY_BE_NAN = {"fill_value", "fill_values", "default_value", "on_value", "off_value", "values"}
MAY_BE_NAN |= {"salt_val", "pepper_val", "labels"}


@pytest.mark.parametrize("seed", chosen_seeds())
def test_any_call_gives_a_result_or_a_clear_error(seed, device, tmp_path):
    operators = [op for op, cases in CASES.items() if cases and not op.startswith(NEVER_CALLED)]
    counts = run_isolated("odd_calls", operators, seed, device, tmp_path)
    assert min(counts["results"], counts["errors"]) > counts.total() / 5 > 1000


def test_only_elements_may_be_nan():
    for schema in _core.all_schemas():
        if schema.name.startswith("example."):
            continue
        for info in schema.arguments:
            if info.type not in ("float", "list[float]"):
                continue
            node = _core.Node(schema.name, {info.name: np.nan}, [], None, None, False, "")
            try:
                node.check([False] * schema.min_inputs)
                message = ""
            except ArgumentError as error:
                message = str(error)
            is_refused = f"expected `{info.name}` to be a number, got nan" in message
            assert is_refused != (info.name in MAY_BE_NAN), (schema.name, info.name)


@pytest.mark.parametrize("layout", [None, "F"])
def test_nan_for_one_sample_fails_that_sample(device, layout):
    def brighter(x):
        return fn.brightness(x, brightness=source(list(np.float32([[np.nan], [2]])), layout=layout))

    got = apply(brighter, [IMAGE[None]] * 2, device, "FHWC", on_error="skip")
    assert_same(got, [IMAGE[None] * 2])


def test_padding_may_be_nan(device):
    got = apply(lambda x: fn.pad(x, shape=2, fill_value=np.nan), [np.float32([1])], device)
    assert_same(got, [np.float32([1, np.nan])])


@pytest.mark.parametrize(
    ("operator", "shape", "expected"),
    [
        (lambda x: fn.reductions.sum(x, axes=0), (0, 600), np.zeros(600, np.float32)),
        (lambda x: fn.reductions.sum(x, axes=[0, 2]), (2**36, 3, 0), np.zeros(3, np.float32)),
        (lambda x: fn.normalize(x, axes=0), (0, 2**36), None),
        (lambda x: fn.normalize(x, axes=0, batch=True), (0, 2**36), None),
    ],
)
def test_long_axes_of_empty_samples_cost_nothing(device, operator, shape, expected):
    (got,) = apply(operator, [np.zeros(shape, np.float32)], device)
    assert got.shape == (shape if expected is None else expected.shape)
    assert not got.any()


@pytest.mark.parametrize(
    "operator",
    [
        lambda x: fn.mixup(x, 0, num_classes=2)[0],
        lambda x: fn.multi_paste(x, in_ids=[0, 1]),
        lambda x: fn.normalize(x, batch=True),
    ],
)
def test_samples_of_two_types_are_not_combined(operator):
    def graph(x):
        with branch(source([np.int32(1), np.int32(0)])):
            wide = fn.cast(narrow(x), dtype=types.FLOAT)
        return fn.cast(operator(merge(wide, x)), dtype=types.FLOAT)

    with pytest.raises(DataError, match="expected one type in a batch"):
        apply(graph, [IMAGE] * 2)


@pytest.mark.parametrize(
    "operator",
    [
        fn.pad,
        lambda x: fn.one_hot(x, num_classes=2),
        lambda x: fn.mixup(x, 0, num_classes=2, per_batch=True)[0],
        lambda x: fn.mosaic(x, np.zeros((0, 4), np.float32), np.zeros(0, np.int32), size=9)[0],
    ],
)
def test_a_batch_with_no_good_file_is_empty_after_an_operator_that_surveys_it(operator):
    def graph(files):
        return operator(fn.decoders.image(files))

    truncated = encode(picture(16, 16))[:-20]
    assert apply(graph, [truncated], on_error="skip", max_failure_share=1) == []
    with pytest.raises(DataError, match=r"\[decoders.image\]"):
        apply(graph, [truncated])


@pytest.mark.parametrize("widths", [(3, 3), (3, 4)])
def test_a_mosaic_skips_samples_with_wrong_boxes(widths):
    def graph(x):
        boxes = source([np.zeros((1, width), np.float32) for width in widths])
        return fn.mosaic(x, boxes, np.zeros(1, np.int32), size=9)[0]

    assert len(apply(graph, [IMAGE] * 2, on_error="skip", max_failure_share=1)) == widths.count(4)


@pytest.mark.parametrize(
    ("operator", "message"),
    [
        (
            lambda x: fn.sphere(fn.reshape(x, shape=[2, 2, 1, 5, 3], layout="FFHWC")),
            "at most one F",
        ),
        (lambda x: fn.sphere(fn.zeros(shape=[2**30, 0, 1, 1])), "at most 1048576 frames"),
        (lambda x: fn.multi_paste(fn.zeros(shape=[2**30, 0, 1, 1])), "at most 65536 frames"),
        (lambda x: fn.reshape(x, layout="Hé"), "ASCII letters"),
        (lambda x: fn.random_resized_crop(x, size=2, num_attempts=2**30), "from 0 to 1000000"),
        (lambda x: fn.random_bbox_crop(x, total_num_attempts=2**30), "at most 1000000"),
        (lambda x: hidden("_mosaic_paste")(x, [9, 9, *[0, 0, 0, 9, 9, 0, 0] * 4]), "does not fit"),
    ],
)
def test_refusals(operator, message):
    with pytest.raises(ArgumentError, match=message):
        apply(operator, [IMAGE])
