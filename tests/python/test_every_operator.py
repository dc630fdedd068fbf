"""What must hold for all operators, with changing batch sizes and ragged shapes."""

import inspect

import numpy as np
import pytest

from feedline import _core, fn
from operator_cases import CASES, LAYOUTS, ON_CPU, make_sample
from support import assert_same, pipeline, samples

SIZES = [5, 1, 3, 6, 2]
ALL = [pytest.param(op, c, id=f"{op}-{i}") for op in CASES for i, c in enumerate(CASES[op])]


def make_batches(case):
    rng = np.random.default_rng(5)
    names = sorted({"flag", *inspect.signature(case).parameters} - {"device", "decoder"})
    return [{n: [make_sample(n, rng, size) for _ in range(size)] for n in names} for size in SIZES]


def run(case, batches, device="cpu", **options):
    """For each output, its layout and all its samples."""

    def graph():
        given = {"device": device, "decoder": "mixed" if device == "gpu" else "cpu"}
        for name in batches[0]:
            where = "cpu" if name in ON_CPU else device
            given[name] = fn.external_source(
                name=name, device=where, layout=LAYOUTS.get(name), preserve=True
            )
        result = case(*(given[name] for name in inspect.signature(case).parameters))
        return *(result if isinstance(result, (list, tuple)) else [result]), given["flag"]

    pipe = pipeline(graph, max(SIZES), prefetch_queue_depth=3, **options)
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
        return assert_same_outputs(*(run(case, make_batches(case), device) for _ in range(2)))
    batches = make_batches(case)
    alone = [
        {name: [data[i]] for name, data in batch.items()}
        for batch in batches
        for i in range(len(batch["flag"]))
    ]
    return assert_same_outputs(run(case, batches, device), run(case, alone, device))


@pytest.mark.parametrize(("op", "case"), ALL)
def test_optimizing_and_threads_change_nothing(op, case, device):
    batches = make_batches(case)
    plain = run(case, batches, device, optimize=False, num_threads=1)
    assert_same_outputs(run(case, batches, device, num_threads=3), plain)


@pytest.mark.gpu
@pytest.mark.parametrize(("op", "case"), ALL)
def test_the_gpu_agrees_with_the_cpu(op, case):
    batches = make_batches(case)
    assert_same_outputs(run(case, batches, "gpu"), run(case, batches, "cpu"))
