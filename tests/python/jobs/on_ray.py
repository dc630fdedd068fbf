"""Starts a cluster, runs the examples for Ray Data and Ray Train, and reports."""

import json
import runpy
import sys
import tempfile
from pathlib import Path

import ray
import ray.train

from feedline import fn, pipeline_def

EXAMPLES = Path(__file__).resolve().parents[3] / "examples"
root, results = sys.argv[1], Path(sys.argv[2])
steps = []


@pipeline_def(batch_size=4, num_threads=1, on_error="skip")
def pictures():
    files, labels = fn.readers.file(file_root=root, random_shuffle=True)
    return fn.decoders.image(files), labels


def step(images, labels):
    steps.append(labels.ravel().tolist())
    (results / f"{ray.train.get_context().get_world_rank()}.json").write_text(json.dumps(steps))


# A short path, since it will hold sockets.
with tempfile.TemporaryDirectory(dir="/tmp") as scratch:
    ray.init(
        "local",
        num_cpus=3,
        num_gpus=0,
        include_dashboard=False,
        object_store_memory=100 << 20,
        _node_ip_address="127.0.0.1",
        _temp_dir=scratch,
    )
    try:
        decoded_images = runpy.run_path(EXAMPLES / "ray_data.py")["decoded_images"]
        rows = decoded_images(root, at_once=4, batch_size=6, concurrency=1)
        images = {row["path"]: row["image"].tolist() for row in rows.take_all()}
        (results / "images.json").write_text(json.dumps(images))

        train_on_workers = runpy.run_path(EXAMPLES / "ray_train.py")["train_on_workers"]
        train_on_workers(pictures(), step, 2, run_config=ray.train.RunConfig(storage_path=scratch))
    finally:
        ray.shutdown()
