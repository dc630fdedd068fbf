"""The scripts that run under either library. The expected lines are what they print with DALI."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from support import picture

SCRIPTS = Path(__file__).resolve().parents[2] / "examples" / "dali_style"
#: Set it to an interpreter that has DALI and PyTorch, to try the scripts with those.
DALI_PYTHON = os.environ.get("FEEDLINE_TEST_DALI_PYTHON")

pytest.importorskip("torch")


def run(name, *arguments, device="cpu"):
    hidden = {"CUDA_VISIBLE_DEVICES": ""} if device == "cpu" else {}
    python = [DALI_PYTHON] if DALI_PYTHON else [sys.executable, "-m", "feedline", "run"]
    command = [*python, SCRIPTS / name, *arguments]
    done = subprocess.run(
        command, env=os.environ | hidden, capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def save_pictures(folder, count, channel=0):
    folder.mkdir(exist_ok=True)
    for number in range(count):
        pixels = picture(48, 64, seed=count * channel + number) // 2
        pixels[..., channel] += 100
        Image.fromarray(pixels).save(folder / f"{number}.jpg")


def test_resnet(tmp_path, device):
    pytest.importorskip("torchvision")
    for label in range(3):
        save_pictures(tmp_path / str(label), 10, label)
    options = ["--classes=3", "--epochs=4", "--batch-size=16", "--size=32"]
    printed = run("resnet.py", tmp_path, *options, device=device)
    losses = [float(loss) for loss in re.findall(r": 2 steps, loss (\S+)", printed)]
    assert len(losses) == 4 and losses[-1] < losses[0] / 2
    assert " of 30 right" in printed


def test_ssd(tmp_path, device):
    save_pictures(tmp_path, 6)
    images = [{"id": i, "file_name": f"{i}.jpg", "width": 64, "height": 48} for i in range(6)]
    boxes = [{"id": i, "image_id": i, "category_id": 3, "bbox": [9, 8, 30, 25]} for i in range(5)]
    annotations = {"images": images, "annotations": boxes, "categories": [{"id": 3}]}
    (tmp_path / "all.json").write_text(json.dumps(annotations))
    shapes = "[(2, 3, 300, 300), (2, 110, 4), (2, 110)], 0 images without a target"
    printed = run("ssd.py", tmp_path, tmp_path / "all.json", "--batch-size=2", device=device)
    assert printed.splitlines() == [
        "5 images",
        f"epoch 0: 3 steps of {shapes}",
        f"epoch 1: 2 steps of {shapes}",
    ]


def test_external_source(tmp_path):
    save_pictures(tmp_path, 5)
    orders = [np.random.default_rng(epoch).permutation(5)[:4] for epoch in range(2)]
    assert run("external_source.py", tmp_path, "--batch-size=2").splitlines() == [
        *(f"batches, epoch {epoch}: (2, 48, 64, 3) [[0, 1], [2, 3], [4]]" for epoch in range(2)),
        *(
            f"workers, epoch {i}: (2, 48, 64, 3) {x.reshape(2, 2).tolist()}"
            for i, x in enumerate(orders)
        ),
    ]
