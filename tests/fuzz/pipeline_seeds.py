"""Serialized pipelines and checkpoints, for the fuzzers to start from."""

import base64
import gzip
import json
import re
import struct
import tempfile
from pathlib import Path

import numpy as np

import feedline
from container_files import saved, tf_record
from feedline import fn, tfrecord, types
from support import pipeline

FEATURES = {"label": tfrecord.VarLenFeature(tfrecord.int64, 0)}


def training():
    files, labels = fn.readers.file(file_root="images", random_shuffle=True, name="reader")
    images = fn.random_resized_crop(fn.decoders.image(files), size=224)
    return fn.crop_mirror_normalize(images, mean=[1.5] * 3, mirror=fn.random.coin_flip()), labels


def serving():
    image = fn.external_source(name="image", layout="HWC", dtype=types.UINT8)
    image = fn.resize(image[1:, ::-1], size=fn.random.uniform(range=[4, 9], shape=[2], seed=3))
    return fn.transpose(fn.pad(image, align=[8]), perm=[2, 0, 1]), image.shape(), np.eye(2)


def branching():
    image = fn.external_source(name="image")
    if fn.random.coin_flip():
        image = fn.reshape(fn.flip(image), shape=[-1])
    return fn.cast(image, dtype=types.FLOAT)


def mixing():
    members = fn.readers.webdataset(paths=["a{0..9}.tar"], ext=["jpg;png"])
    mixed = fn.readers.mix([members, fn.readers.numpy(files=["a.npy"])], [2, 1])
    return mixed, fn.readers.tfrecord(path="a", features=FEATURES)["label"]


def pipeline_seeds():
    # The users' lines would make the seeds depend on where the project lies.
    line = re.compile(rb"(?s)..\0{6}" + re.escape(__file__.encode()) + rb":\d+")
    for graph in (training, serving, branching, mixing):
        define = feedline.pipeline_def(graph, enable_conditionals=graph is branching)
        yield line.sub(bytes(8), define(batch_size=4, num_threads=1, seed=1).serialize())


def dali_pipeline_seeds():
    folder = Path(__file__).parent.parent / "python" / "data" / "dali"
    expression = re.compile(rb"[a-z]{2,5}\(&0 \$0:\w+\)")
    for path in sorted(folder.glob("*.dali")):
        yield (data := path.read_bytes())
        # The fuzzers' build has no arithmetic, and would stop there; a unary plus needs none.
        plain = expression.sub(lambda found: b"plus(".ljust(len(found[0]) - 1) + b")", data)
        if plain != data:
            yield plain


def checkpoint_seeds():
    """Of the pipelines in pipelines.cpp, whose number is their seed."""
    with tempfile.TemporaryDirectory() as folder:
        records = tf_record(b"") * 23
        plain = saved(Path(folder, "plain"), records)
        streams = [saved(Path(folder, "packed"), gzip.compress(records, mtime=0))] * 3
        orders = [
            {"random_shuffle": True, "shard_id": 1, "num_shards": 2},
            {"random_shuffle": True},
            {"weights": [1.0] * 23},
            {"batch_budget": 9, "sample_sizes": [3] * 23},
            {"path": streams},
            {"path": streams, "random_shuffle": True, "shuffle_window": 6},
            {"path": streams, "samples_per_epoch": 80, "shard_id": 1, "num_shards": 2},
        ]
        for seed, order in enumerate(orders):

            def graph(order=order):
                return fn.readers.tfrecord(**{"path": plain, "features": FEATURES} | order)["label"]

            shard = {"shard": (1, 3)} if seed == 1 else {}
            loader = feedline.Loader(pipeline(graph, seed=seed), framework="numpy", **shard)
            next(iter(loader))
            yield base64.b64decode(loader.state_dict()["engine"])
            endless = pipeline(graph, seed=seed)
            for _ in range(9):
                endless.run()
            yield (state := base64.b64decode(json.loads(endless.checkpoint())["engine"]))
        largest = struct.pack("<q", 2**63 - 1)
        for place in (
            37,
            45,
            53,
            len(state) - 16,
        ):  # The bookmark's size and counts, and successes.
            yield state[:place] + largest + state[place + 8 :]
        # In a stream's padding, with a bookmark past the sample that this repeats.
        position = struct.pack("<QBqq5q", 4, 2, 0, 70, 32, 69, 69, 3, 0)
        yield state[:12] + position + state[45 + struct.unpack_from("<q", state, 37)[0] :]


SEEDS = {
    "checkpoint": checkpoint_seeds,
    "dali_pipeline": dali_pipeline_seeds,
    "pipeline": pipeline_seeds,
}
