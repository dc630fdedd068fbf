"""Real jobs of several processes, each in a network that has only loopback."""

import importlib.util
import json
import subprocess
from pathlib import Path

import pytest

import loopback
from feedline import Loader, fn
from image_folders import numbered_folder
from support import pillow, pipeline

JOBS = Path(__file__).parent / "jobs"
COUNT, BAD = 27, {3, 11, 12}
GOOD = sorted(set(range(COUNT)) - BAD)


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    return numbered_folder(tmp_path_factory.mktemp("numbered"), COUNT, BAD)


def run_job(packages, *arguments):
    """Ray looks up its address and its cloud's accelerators, so it must reach nothing."""
    for package in packages:
        if importlib.util.find_spec(package) is None:
            pytest.skip(f"needs {package}")
    if not loopback.is_possible():
        pytest.skip("needs namespaces")
    command = [*loopback.PYTHON, *arguments]
    subprocess.run(command, env=loopback.environment(), check=True, timeout=300)


def reports(folder):
    return [json.loads((folder / f"{rank}.json").read_text()) for rank in range(2)]


def labels_in(steps):
    return [label for step in steps for label in step["labels"]]


def test_torchrun(root, tmp_path):
    launcher = ["-m", "torch.distributed.run", "--nproc-per-node=2", "--master-addr=127.0.0.1"]
    run_job(["torchvision"], *launcher, JOBS / "under_torchrun.py", root, tmp_path)
    first, second = reports(tmp_path)
    assert len(first["pipeline"]) == len(second["pipeline"]) == 4
    assert sorted(labels_in(first["pipeline"] + second["pipeline"])) == GOOD

    def graph():
        files, labels = fn.readers.file(file_root=root, random_shuffle=True)
        return fn.decoders.image(files), labels

    seen = labels_in(first["pipeline"][:2] + second["pipeline"][:2])
    for rank in range(3):
        loader = Loader(pipeline(graph, on_error="skip"), "numpy", shard=(rank, 3))
        loader.load_state_dict(second["pipeline"][1]["state"])
        seen += [label for _, labels in loader for label in labels.ravel().tolist()]
    assert sorted(seen) == GOOD

    for report in (first, second):
        assert labels_in(report["folder"]) == [x for x in report["sampled"] if x not in BAD]
        assert labels_in(report["resumed"]) == labels_in(report["folder"][1:])


def test_jax(root, tmp_path):
    run_job(["jax"], JOBS / "under_jax.py", root, tmp_path)
    (shard, labels), (other_shard, other_labels) = reports(tmp_path)
    assert (shard, other_shard) == ([0, 2], [1, 2])
    assert sorted(labels + other_labels) == list(range(COUNT))


def test_ray_data_and_ray_train(root, tmp_path):
    run_job(["ray", "torch"], JOBS / "on_ray.py", root, tmp_path)
    images = json.loads((tmp_path / "images.json").read_text())
    assert sorted(int(Path(path).parent.name) for path in images) == GOOD
    for path, image in images.items():
        assert image == pillow(Path(path).read_bytes()).tolist()
    first, second = reports(tmp_path)
    assert len(first) == len(second) == 4
    assert sorted(label for step in first + second for label in step) == GOOD
