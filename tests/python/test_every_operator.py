"""What must hold for all operators, with changing batch sizes and ragged shapes."""

import numpy as np
import pytest

from case_graphs import CASES
from feedline import _core
from support import assert_same, pipeline, samples

SIZES = [5, 1, 3, 6, 2]
ALL = [
    pytest.param(op, case, id=f"{op}-{i}")
    for op, listed in CASES.items()
    for i, case in enumerate(listed)
]


@pytest.fixture(autouse=True)
def _folder(request):
    case = request.getfixturevalue("case") if "case" in request.fixturenames else None
    if case and "folder" in case.parameters:
        case.folder = request.getfixturevalue("tmp_path")
        request.getfixturevalue("monkeypatch").chdir(case.folder)


def run(case, batches, device="cpu", **options):
    """For each output, its layout and all its samples."""
    pipe = pipeline(lambda: case.graph(device), max(SIZES), prefetch_queue_depth=3, **options)
    for batch in batches:
        for name, data in batch.items():
            pipe.feed_input(name, data)
    iterations = [pipe.run() for _ in batches]
    for batch, outputs in zip(batches, iterations, strict=True):
        assert {len(output) for output in outputs} == {len(batch["flag"])}
    return [
        (column[0].layout(), [sample for output in column for sample in samples(output)])
        for column in zip(*iterations, strict=True)
    ]


def assert_same_outputs(got, expected):
    for (layout, first), (expected_layout, second) in zip(got, expected, strict=True):
        assert layout == expected_layout
        assert_same(first, second)


def test_every_operator_has_a_case_and_a_doc():
    schemas = [s for s in _core.all_schemas() if not s.name.startswith("example.")]
    assert {schema.name for schema in schemas} == set(CASES)
    for schema in schemas:
        assert schema.doc and all(argument.doc for argument in schema.arguments), schema.name


@pytest.mark.parametrize(("op", "case"), ALL)
def test_a_sample_does_not_depend_on_its_batch(op, case, device):
    # Random operators too: their draws follow the slot, however the stream is cut into batches.
    if _core.find_schema(op).is_crossing or op == "batch_permutation":
        return assert_same_outputs(*(run(case, case.make_batches(SIZES), device) for _ in range(2)))
    batches = case.make_batches(SIZES)
    alone = [
        {name: [data[i]] for name, data in batch.items()}
        for batch in batches
        for i in range(len(batch["flag"]))
    ]
    return assert_same_outputs(run(case, batches, device), run(case, alone, device))


@pytest.mark.parametrize(("op", "case"), ALL)
def test_optimizing_and_threads_change_nothing(op, case, device):
    batches = case.make_batches(SIZES)
    plain = run(case, batches, device, optimize=False, num_threads=1)
    assert_same_outputs(run(case, batches, device, num_threads=3), plain)


@pytest.mark.gpu
@pytest.mark.parametrize(("op", "case"), ALL)
def test_the_gpu_agrees_with_the_cpu(op, case):
    batches = case.make_batches(SIZES)
    on_gpu, on_cpu = run(case, batches, "gpu"), run(case, batches, "cpu")
    if not (bound := _core.find_schema(op).gpu_bound):
        return assert_same_outputs(on_gpu, on_cpu)
    for (layout, got), (expected_layout, expected) in zip(on_gpu, on_cpu, strict=True):
        assert layout == expected_layout
        for a, b in zip(got, expected, strict=True):
            assert (a.dtype, a.shape) == (b.dtype, b.shape)
            largest = np.abs(b[np.isfinite(b)].astype(float)).max(initial=0)
            # A result that is rounded to its type may fall on either side.
            step = largest * np.finfo(b.dtype).eps if b.dtype.kind == "f" else 1
            np.testing.assert_allclose(
                a.astype(float), b.astype(float), 0, max(bound * largest, step)
            )
    return None
