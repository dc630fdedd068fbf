"""Pipelines for either library. Run with DALI, it stores them and their results in data/dali."""

import gzip
import json
import os
from pathlib import Path

import numpy as np

FOLDER = Path(__file__).resolve().parent / "data" / "dali"
X = (np.arange(3 * 4 * 5, dtype=np.float32).reshape(3, 4, 5) - 22) / 4
N = np.array([2, 0, 1], np.int32)


def _inputs(dali):
    x = dali.fn.external_source(name="x", dtype=dali.types.FLOAT, layout="HW")
    return x, dali.fn.external_source(name="n")


def arithmetic(dali):
    (x, n), math, types = _inputs(dali), dali.math, dali.types
    unit = math.clamp(x / 12, -0.9, 0.8)
    unary = "sin cos tan asin acos atan sinh cosh tanh asinh atanh exp cbrt abs fabs floor ceil"
    positive = "sqrt rsqrt log log2 log10 acosh"
    binary = "min max pow fpow atan2"
    return (
        *(x * 0.1 + types.Constant(3, types.UINT8), 2 - x, -x, +x, x / (n + 1), (n + 5) // 2, n**2),
        *(n & 1, n | 4, n ^ True, x == 1, x != 1, x < n, x <= n, x > n, x >= n),
        n * types.Constant(-2, types.INT64) * types.Constant(1.5, types.FLOAT64),
        *(getattr(math, name)(unit) for name in unary.split()),
        *(getattr(math, name)(unit + 2) for name in positive.split()),
        *(getattr(math, name)(unit + 2, n) for name in binary.split()),
    )


def subscripts(dali):
    x, n = _inputs(dali)
    return x[n], x[-1, 1::2], x[n:, ::-1], x[: n + 1, 0, dali.newaxis], x[:, :], x[1, n], x.shape()


def conditionals(dali):
    x, n = _inputs(dali)
    if n > 0 and not x[0, 0] > 1:
        y = x * 2
    elif n == 0 or n > 7:
        y = dali.fn.flip(dali.fn.expand_dims(x, axes=[2], new_axis_names="C"))[:, :, 0]
    else:
        y = dali.types.Constant(np.ones((2, 2), np.float32), layout="HW")
    yes, no = dali.fn._conditional.split(x, predicate=n)
    return y, dali.fn._conditional.merge(yes + 1, no - 1, predicate=n)


def constants(dali):
    (x, n), types = _inputs(dali), dali.types
    return (
        types.Constant(np.array([[1, -2], [3, 4]], np.int16), layout="HW"),
        types.Constant([0.1, 2.5]),
        types.Constant(7, dtype=types.UINT8, shape=[2, 3]),
        types.Constant(np.float16(1.5), device="cpu"),
        types.Constant(np.array([True, False])),
        dali.fn.constant(idata=[4, 5, 6]),
        x + np.arange(5, dtype=np.float32) + n,
    )


def operators(dali):
    (x, n), fn, types = _inputs(dali), dali.fn, dali.types
    return (
        fn.crop(x[:, :, dali.newaxis("C")], crop=(2, 3), crop_pos_x=n * 0.5, dtype=types.FLOAT16),
        fn.reductions.mean(x, axes=[], keep_dims=True),
        fn.reductions.sum(x, axis_names="W"),
        fn.one_hot(n, num_classes=4, on_value=0.9),
        fn.pad(x, shape=[6, 6], fill_value=float("inf")),
        fn.transforms.translation(offset=[1.5, 2]),
        fn.shapes(x, dtype=types.INT32),
        fn.uniform(values=[3.0], shape=[2]),
        fn.full(n, shape=[2]),
        *fn.cast([x, n], dtype=types.INT64),
    )


def tfrecord(dali):
    kinds = dali.tfrecord
    features = {
        "text": kinds.FixedLenFeature((), kinds.string, ""),
        "grid": kinds.FixedLenFeature([2, 3], kinds.int64, -1),
        "reals": kinds.VarLenFeature(kinds.float32, 0.0),
    }
    read = dali.fn.readers.tfrecord(path="a.tfrecord", index_path="a.idx", features=features)
    return tuple(read.values())


def serving(dali):
    fn, types = dali.fn, dali.types
    pixels = fn.external_source(name="pixels", dtype=types.UINT8, layout="HWC")
    flipped = fn.flip(pixels, horizontal=fn.external_source(name="mirror"))
    return fn.cast(flipped, dtype=types.INT16, name="wide")


def sharded(dali):
    options = {"num_shards": 2, "shard_id": 1, "pad_last_batch": True, "name": "Reader"}
    return dali.fn.readers.file(files=["/proc/version"] * 3, **options)[1]


def training(dali):
    fn = dali.fn
    files, labels = fn.readers.file(files=["a.jpg", "a.jpg"], random_shuffle=True, name="Reader")
    images = fn.decoders.image_random_crop(files, output_type=dali.types.RGB, hw_decoder_load=0.5)
    images = fn.resize(images, size=[16, 24], interp_type=dali.types.INTERP_TRIANGULAR)
    mirror = fn.random.coin_flip(seed=3)
    images = fn.crop_mirror_normalize(images, mean=[128.0], std=[64.0], mirror=mirror)
    return images, labels, *fn.noise.gaussian([labels * 1.0, labels * 1.0])


COMPARED = [arithmetic, subscripts, conditionals, constants, operators, tfrecord]


def results(pipe, name):
    """For each output, its layout and its samples."""
    pipe.build()
    for key, data in {"x": X, "n": N}.items() if name != "tfrecord" else ():
        pipe.feed_input(key, data)
    return [(batch.layout(), [np.array(sample) for sample in batch]) for batch in pipe.run()]


def _record():
    import nvidia.dali as dali

    dali._utils.dali_trace.set_tracing(enabled=False)  # Or the files would hold our paths.
    os.chdir(FOLDER)
    recorded = {}
    for graph in [*COMPARED, serving, sharded, training]:
        options = {"batch_size": 3, "num_threads": 2, "device_id": None, "seed": 7}
        options |= {"prefetch_queue_depth": 1, "enable_conditionals": graph is conditionals}
        if graph is serving:
            options |= {"output_dtype": dali.types.INT16, "output_ndim": 3}
        define = dali.pipeline_def(graph, **options)
        define(dali).serialize(filename=str(FOLDER / f"{graph.__name__}.dali"))
        if graph in COMPARED:
            recorded[graph.__name__] = [
                [layout, samples[0].dtype.name, [sample.tolist() for sample in samples]]
                for layout, samples in results(define(dali), graph.__name__)
            ]
    (FOLDER / "results.json.gz").write_bytes(gzip.compress(json.dumps(recorded).encode(), mtime=0))


if __name__ == "__main__":
    _record()
