"""The benchmarks do the work that they name, and count honestly. No speed is asserted."""

import importlib
import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import feedline
from support import picture

BENCH = Path(__file__).resolve().parents[2] / "bench"


@pytest.fixture
def bench(monkeypatch):
    monkeypatch.syspath_prepend(BENCH)
    return importlib.import_module


@pytest.fixture(scope="module")
def photos(tmp_path_factory):
    folder = tmp_path_factory.mktemp("photos")
    for i in range(3):
        Image.fromarray(picture(300 + 20 * i, 400, i)).save(folder / f"{i}.jpg", quality=90)
    return folder


@pytest.fixture
def sets(bench, photos, tmp_path):
    return bench("data_sets").DataSets(sorted(photos.iterdir()), tmp_path, count=100, threads=2)


def run(photos, tmp_path, *options):
    small = ["--seconds=0.01", "--repeats=2", "--batch=2", "--files=20", "--threads=2"]
    command = [sys.executable, BENCH / "run.py", photos, *small, *options]
    return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=240)


def saved(tmp_path):
    return json.loads((tmp_path / "benchmarks.json").read_text())


def files_of(root):
    return sorted(root.glob("*/*.JPEG"))


def test_one_command_gives_a_table_and_json(photos, tmp_path):
    done = run(photos, tmp_path, "--peers=none", "--only=reference,progressive,flat,latency")
    assert done.returncode == 0, done.stderr
    results = saved(tmp_path)["results"]
    assert [r["row"] for r in results] == ["reference", "progressive", "flat", "feed", "trivial"]
    for result in results:
        assert 0 < result["min"] <= result["median"] <= result["max"]
        assert len(result["values"]) == 2
        assert f"| {result['title']}" in done.stdout
    assert results[0]["cpu_fallbacks"] == 0


def test_a_peer_that_dies_costs_only_its_own_rows(photos, tmp_path):
    done = run(photos, tmp_path, "--peers=dali", "--dali-python=false", "--only=flat,latency")
    assert done.returncode == 1
    outcomes = [(r["library"], "error" in r) for r in saved(tmp_path)["results"]]
    assert outcomes == [("feedline", False)] * 3 + [("dali", True)] * 2


def test_mistakes_are_named(photos, tmp_path):
    assert "got ['fast']" in run(photos, tmp_path, "--only=fast").stderr
    assert "expected JPEG files" in run(tmp_path, tmp_path).stderr


def test_prefetched_batches_are_not_counted(bench, monkeypatch):
    measure, now, ready = bench("measure"), 0.0, 8

    def step():
        nonlocal now, ready
        ready -= 1
        now += 0.25 * (ready < 0)

    monkeypatch.setattr(measure.time, "perf_counter", lambda: now)
    windows = measure.steady_windows(step, seconds=1, repeats=3, ahead=8, burst=3)
    assert [(window.steps, window.seconds) for window in windows] == [(6, 1.5)] * 3


def test_a_tenth_of_the_progressive_set_is_progressive(sets):
    kinds = []
    for path in files_of(sets.make("progressive")):
        with Image.open(path) as image:
            kinds.append("progressive" in image.info)
    assert (len(kinds), sum(kinds)) == (20, 2)


def test_camera_files_differ_only_in_restart_markers(sets):
    (plain,), (marked,) = files_of(sets.make("camera")), files_of(sets.make("restarts"))
    assert 2e6 < plain.stat().st_size < 4e6
    assert b"\xff\xd0" not in plain.read_bytes()
    assert marked.read_bytes().count(b"\xff\xd0") == 24  # Every eighth of 187 markers.
    with Image.open(plain) as a, Image.open(marked) as b:
        assert a.size == (4000, 3000)
        assert a.tobytes() == b.tobytes()


def test_every_graph_gives_normalized_pictures(bench, sets, device):
    workloads, root = bench("workloads"), str(sets.make("reference"))
    reference = bench("rows").all_rows(device, batch=8, threads=2)[0]
    for workload in ("train", "decode_first", "validate", "shrink"):
        pipe = workloads.image_pipeline(feedline, replace(reference, workload=workload), root)
        images = pipe.run()[0].as_cpu().as_array()
        assert images.shape == (8, 3, 224, 224)
        assert images.dtype == (np.float16 if device == "gpu" else np.float32)
        assert -2.2 < images.min() < -1 and 1 < images.max() < 2.7


def test_a_model_is_compared_with_a_resident_batch(bench, sets, device):
    pytest.importorskip("torchvision")
    row = replace(bench("rows").all_rows(device, batch=1, threads=2)[0], workload="resnet18")
    fed, alone = bench("models").measure_model(row, str(sets.make("reference")), 0, 2, ahead=1)
    assert alone["library"] == "resident"
    assert len(fed["values"]) == len(alone["values"]) == 2
    assert fed["min"] > 0 and alone["min"] > 0


def test_table_and_chart_compare_with_the_best_peer(bench):
    def result(row, library, unit, *values):
        return bench("measure").summary(values, unit) | {
            "row": row,
            "title": f"<{row}>",
            "library": library,
        }

    results = [
        result("rate", "feedline", "images/s", 900, 1000, 2000),
        result("rate", "dali", "images/s", 250),
        result("rate", "torch", "images/s", 100),
        result("delay", "feedline", "µs", 10),
        result("delay", "dali", "µs", 30),
    ]
    _, _, rate, delay = bench("report").table(results).splitlines()
    assert "1,000 (900 to 2,000)" in rate and "4.00x" in rate and "3.00x" in delay

    machine = {"cpu": "A & B", "cores": 2, "gpu": None}
    svg = bench("chart").draw({"machine": machine, "settings": {"repeats": 3}, "results": results})
    widths = [float(bar.get("width")) for bar in ElementTree.fromstring(svg).findall("{*}rect")]
    assert widths == pytest.approx([250, 62.5, 25, 500 / 3, 500], abs=0.1)


def test_operator_benchmark_counts_the_bytes_moved(bench, tmp_path, device):
    np.savez(tmp_path / "batch.npz", picture(40, 80), picture(80, 40))
    worker = bench("operators_worker")
    timer = worker.Timer("feedline", worker.Settings(str(tmp_path / "batch.npz"), device, 1, 0))
    photo_bytes = 2 * 40 * 80 * 3
    assert timer.measure("cast")["bytes"] == photo_bytes * 5
    assert timer.measure("slice")["bytes"] == photo_bytes * 9 / 16 * 2


def test_operator_benchmark_runs_the_chosen_cases(photos):
    options = ["-k", "flip,erase", "--batch=2", "--seconds=0", "--repeats=1", "--enlarge=1"]
    printed = subprocess.check_output([sys.executable, BENCH / "operators.py", photos, *options])
    lines = [line for line in printed.decode().splitlines() if "images/s" in line]
    assert [line.split()[0] for line in lines] == ["flip", "erase"]


def test_every_recipe_makes_pictures(bench, sets):
    recipes, root = bench("recipes"), sets.make("reference")
    for name in recipes.RECIPES:
        images = recipes.recipe_pipeline(name, root, batch_size=4).run()[0].as_cpu().as_array()
        assert images.shape[:2] == (4, 3) and images.astype(np.float32).std() > 0.05, name


def test_every_container_is_measured(photos, tmp_path):
    small = ["--seconds=0.01", "--repeats=1", "--batch=2", "--files=20", "--threads=2"]
    command = [sys.executable, BENCH / "containers.py", photos, *small]
    table = subprocess.run(command, capture_output=True, text=True, timeout=240, check=True).stdout
    rows = [line.split(" | ")[1] for line in table.splitlines()[2:]]
    assert rows == ["files", "tar", "tfrecord", "recordio", "tar.gz"] * 2
