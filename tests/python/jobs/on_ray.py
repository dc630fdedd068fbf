"""Starts a cluster, runs a stage of Ray Data and two workers of Ray Train, and reports."""

import json
import sys
import tempfile
from pathlib import Path

import ray
import ray.train.torch

from feedline import Loader, fn, pipeline_def
from feedline.ray import Stage

root, results = sys.argv[1], Path(sys.argv[2])


@pipeline_def(batch_size=4, num_threads=1, on_error="skip")
def decode():
    return {"image": fn.decoders.image(fn.external_source(name="bytes"))}


@pipeline_def(batch_size=4, num_threads=1, on_error="skip")
def pictures():
    files, labels = fn.readers.file(file_root=root, random_shuffle=True)
    return fn.decoders.image(files), labels


def train(config):
    loader = Loader(config["pipe"], shard="auto")
    steps = [labels.ravel().tolist() for _, labels in loader]
    (results / f"{loader.shard[0]}.json").write_text(json.dumps(steps))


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
        files = sorted(Path(root).rglob("*.jpg"))
        rows = ray.data.from_items(
            [{"bytes": x.read_bytes(), "path": str(x)} for x in files], override_num_blocks=2
        )
        rows = rows.map_batches(Stage, fn_constructor_args=[decode()], batch_size=6, concurrency=1)
        images = {row["path"]: row["image"].tolist() for row in rows.take_all()}
        (results / "images.json").write_text(json.dumps(images))

        ray.train.torch.TorchTrainer(
            train,
            train_loop_config={"pipe": pictures()},
            scaling_config=ray.train.ScalingConfig(num_workers=2),
            run_config=ray.train.RunConfig(storage_path=scratch),
        ).fit()
    finally:
        ray.shutdown()
