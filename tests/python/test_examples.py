"""The example programs, run as a user runs them."""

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
from video_files import save as save_videos

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"


def run(name, *arguments, device="cpu"):
    hidden = {"CUDA_VISIBLE_DEVICES": ""} if device == "cpu" else {}
    command = [sys.executable, EXAMPLES / name, *arguments]
    return subprocess.run(
        command, env=os.environ | hidden, capture_output=True, text=True, timeout=300
    )


@pytest.fixture
def classes(tmp_path):
    # Each class is brighter in one channel, which every crop shows.
    for label in range(3):
        (tmp_path / str(label)).mkdir()
        for i in range(16):
            pixels = picture(48, 64, seed=16 * label + i) // 2
            pixels[..., label] += 100
            Image.fromarray(pixels).save(tmp_path / str(label) / f"{i}.jpg")
    (tmp_path / "0" / "damaged.jpg").write_bytes(b"\xff\xd8")
    return tmp_path


def test_training_lowers_the_loss(classes, device):
    pytest.importorskip("torchvision")
    options = ["--epochs=5", "--batch-size=16", "--size=32"]
    done = run("train_resnet.py", classes, *options, device=device)
    assert done.returncode == 0, done.stderr
    losses = [float(loss) for loss in re.findall(r"loss (\S+),", done.stdout)]
    assert len(losses) == 5
    assert losses[-1] < losses[0] / 3
    assert "damaged.jpg" in done.stderr


def test_the_vit_recipe_trains(classes, device):
    pytest.importorskip("torchvision")
    options = ["--epochs=8", "--batch-size=16", "--size=32", "--layers=1"]
    done = run("vit_recipe.py", classes, *options, device=device)
    assert done.returncode == 0, done.stderr
    losses = [float(loss) for loss in re.findall(r"loss (\S+)", done.stdout)]
    assert len(losses) == 8
    assert min(losses[-3:]) < 0.9 * losses[0]


def test_dino_gives_ten_views_of_each_good_image(classes, device):
    pytest.importorskip("torch")
    done = run("dino.py", classes, "--epochs=1", "--sizes", "32", "16", device=device)
    assert done.returncode == 0, done.stderr
    assert f"48 images in views of {[32] * 2 + [16] * 8}" in done.stdout


def test_demo_shows_the_photos_of_a_flat_folder(tmp_path, device):
    (photos := tmp_path / "photos").mkdir()
    Image.new("RGB", (40, 30), (200, 30, 90)).save(photos / "plain.PNG")
    (photos / "empty.jpg").touch()
    (photos / "notes.txt").write_text("no picture")

    done = run("demo.py", photos, "--seconds=0", "--sheet", tmp_path / "sheet.png", device=device)
    assert done.returncode == 0, done.stderr
    assert re.search(rf"[1-9][\d,]* images/s on the {device.upper()}", done.stdout)
    assert "2 files" in done.stdout and "cannot be decoded: 1" in done.stdout
    with Image.open(tmp_path / "sheet.png") as sheet:
        colours = {colour: count for count, colour in sheet.getcolors()}
        assert colours.keys() == {(200, 30, 90), (255, 255, 255)}
        assert colours[200, 30, 90] == 32 * 224 * 224


def test_demo_generates_pictures(tmp_path):
    done = run("demo.py", "--seconds=0", "--sheet", tmp_path / "sheet.png")
    assert done.returncode == 0, done.stderr
    with Image.open(tmp_path / "sheet.png") as sheet:
        assert np.array(sheet)[2:226, 2:226].std() > 10


def test_demo_names_a_folder_without_pictures(tmp_path):
    done = run("demo.py", tmp_path)
    assert done.returncode == 1
    assert f"expected JPEG or PNG files under {tmp_path}" in done.stderr


def test_ssd_gives_every_image_a_target(tmp_path, device):
    images = [{"id": i, "file_name": f"{i}.jpg", "width": 64, "height": 48} for i in range(6)]
    for image in images:
        Image.fromarray(picture(48, 64, image["id"])).save(tmp_path / image["file_name"])
    boxes = [{"id": i, "image_id": i, "category_id": 3, "bbox": [9, 8, 30, 25]} for i in range(5)]
    annotations = {"images": images, "annotations": boxes, "categories": [{"id": 3}]}
    (tmp_path / "all.json").write_text(json.dumps(annotations))

    options = ["--batch-size=2", "--framework=numpy"]
    done = run("ssd_coco.py", tmp_path, tmp_path / "all.json", *options, device=device)
    assert done.returncode == 0, done.stderr
    assert "(2, 3, 300, 300) (2, 8732, 4) (2, 8732)" in done.stdout
    assert int(re.search(r"^5 images, (\d+) matched", done.stdout, re.MULTILINE)[1]) >= 5


def test_3d_patches_find_a_small_object(tmp_path, device):
    for i in range(6):
        labels = np.zeros((1, 30, 5 + 6 * i, 40), np.uint8)
        labels[0, 5 * i, 4, 30:33] = 1 + i % 2
        np.save(tmp_path / f"{i}_y.npy", labels)
        np.save(tmp_path / f"{i}_x.npy", labels.astype(np.float32))

    options = ["--patch=8", "--foreground=1", "--framework=numpy"]
    done = run("segment_3d.py", tmp_path, *options, device=device)
    assert done.returncode == 0, done.stderr
    assert "(2, 1, 8, 8, 8) (2, 1, 8, 8, 8)" in done.stdout
    assert "6 patches, 6 with an object" in done.stdout


def test_video_clips_are_loaded(tmp_path, device):
    save_videos(tmp_path, "walk/b_frames.mp4", "run/odd.webm")
    (tmp_path / "run" / "damaged.mp4").write_bytes(b"\0\0\0\x18ftyp")
    options = ["--frames=5", "--size=32", f"--framework={'torch' if device == 'gpu' else 'numpy'}"]
    done = run("video_clips.py", tmp_path, *options, device=device)
    assert done.returncode == 0, done.stderr
    assert ", 3, 5, 32, 32)" in done.stdout
    assert "6 clips" in done.stdout
    assert "damaged.mp4" in done.stderr
