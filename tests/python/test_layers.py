"""Includes point up the table of docs/architecture.md only."""

import graphlib
import re
from pathlib import Path

import pytest

SOURCE = Path(__file__).resolve().parents[2] / "src"
LAYERS = ["core", "device", "kernels", "codecs", "io", "modules", "graph", "exec", "ops"]
LAYERS += ["c_api", "bindings"]
GRAPH_HEADERS = {"arguments", "context", "graph", "operator", "pipeline", "schema"}

pytestmark = pytest.mark.skipif(not SOURCE.is_dir(), reason="needs the source")


@pytest.fixture(scope="module")
def includes():
    """Pairs of paths, in parts: a file, and what it includes."""
    return [
        (path.relative_to(SOURCE).parts, tuple(included.split("/")))
        for path in SOURCE.rglob("*.*")
        for included in re.findall(r'^#include ["<](\S+)[">]', path.read_text(), re.MULTILINE)
    ]


def rank(path):
    if path[0] == "feedline":
        return LAYERS.index("graph") if Path(path[1]).stem in GRAPH_HEADERS else 0
    return LAYERS.index(path[0]) if path[0] in LAYERS else 0


def test_no_layer_includes_a_later_one(includes):
    assert {file[0] for file, _ in includes} == set(LAYERS)
    assert [(file, header) for file, header in includes if rank(header) > rank(file)] == []


def test_operator_families_form_no_cycle(includes):
    families = graphlib.TopologicalSorter()
    for file, header in includes:
        if file[0] == header[0] == "ops" and file[1] != header[1]:
            families.add(file[1], header[1])
    assert "shared" in list(families.static_order())


def test_only_the_device_layer_calls_the_cuda_runtime():
    call = re.compile(r"\bcuda[A-Z]\w+\(")
    callers = {path for path in SOURCE.rglob("*.*") if call.search(path.read_text())}
    assert {path.relative_to(SOURCE).parts[0] for path in callers} == {"device"}
