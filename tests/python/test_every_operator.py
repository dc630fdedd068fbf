"""What must hold for all operators, with changing batch sizes and ragged shapes."""

import importlib
import inspect
import pkgutil

import numpy as np
import pytest

import cases
from feedline import _core, fn
from support import assert_same, pipeline, samples


class Case:
    def __init__(self, function, module):
        self.function, self.folder = function, None
        self.parameters = list(inspect.signature(function).parameters)
        self.samples = getattr(module, "SAMPLES", {})
        self.layouts = cases.LAYOUTS | getattr(module, "LAYOUTS", {})
        self.on_cpu = cases.ON_CPU | set(getattr(module, "ON_CPU", ()))


SIZES = [5, 1, 3, 6, 2]
MODULES = [importlib.import_module(f"cases.{m.name}") for m in pkgutil.iter_modules(cases.__path__)]
ALL = [
    pytest.param(op, Case(case, module), id=f"{op}-{i}")
    for module in MODULES
    for op, listed in module.CASES.items()
    for i, case in enumerate(listed)
]


@pytest.fixture(autouse=True)
def _folder(request):
    case = request.getfixturevalue("case") if "case" in request.fixturenames else None
    if case and "folder" in case.parameters:
        case.folder = request.getfixturevalue("tmp_path")
        request.getfixturevalue("monkeypatch").chdir(case.folder)


def make_batches(case):
    rng = np.random.default_rng(5)
    names = sorted({"flag", *case.parameters} - {"device", "decoder", "folder"})

    def make(name, size, index):
        if name in case.samples:
            return case.samples[name](np.random.default_rng([size, index]))
        return cases.make_sample(name, rng, size)

    return [{n: [make(n, size, i) for i in range(size)] for n in names} for size in SIZES]


def run(case, batches, device="cpu", **options):
    """For each output, its layout and all its samples."""

    def graph():
        given = {
            "device": device,
            "decoder": "mixed" if device == "gpu" else "cpu",
            "folder": case.folder,
        }
        for name in batches[0]:
            where = "cpu" if name in case.on_cpu else device
            given[name] = fn.external_source(
                name=name, device=where, layout=case.layouts.get(name), preserve=True
            )
        result = case.function(*(given[name] for name in case.parameters))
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
    assert {schema.name for schema in schemas} == {op for m in MODULES for op in m.CASES}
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
