"""One small data set in every kind of pipeline. Each sample is filled with its own number."""

import gzip
import importlib.util
import io

import numpy as np

from container_files import example, field, small_lmdb, tar_bytes, tf_record
from feedline import Loader, fn, tfrecord
from support import encode, pipeline
from video_files import missing_ffmpeg, plain_video

COUNT = 24
ALL = list(range(COUNT))


def payload(number, size=600):
    return bytes([number]) * size


def _write(folder, content, each=1):
    """Files of `each` samples."""
    paths = [folder / f"{first:02d}" for first in range(0, COUNT, each)]
    for path in paths:
        path.write_bytes(content(*range(int(path.name), int(path.name) + each)))
    return paths


def _tar(*numbers):
    return tar_bytes([(f"{number}.bin", payload(number)) for number in numbers])


def _records(*numbers):
    return b"".join(tf_record(example({"data": [payload(number)]})) for number in numbers)


def _read_records(paths):
    features = {"data": tfrecord.FixedLenFeature((), tfrecord.string, "")}
    return fn.readers.tfrecord(path=paths, features=features)["data"]


def files(folder):
    paths = _write(folder, lambda n: encode(np.full((9, 9), n, np.uint8), "PNG").tobytes())
    return lambda: fn.decoders.image(fn.readers.file(files=paths)[0])


def tars(folder):
    paths = _write(folder, _tar, 4)
    return lambda: fn.readers.webdataset(paths=paths, ext=["bin"])


def tar_stream(folder):
    paths = _write(folder, lambda *numbers: gzip.compress(_tar(*numbers)), 4)
    return lambda: fn.readers.webdataset(paths=paths, ext=["bin"], random_shuffle=True)


def records(folder):
    paths = _write(folder, _records, 4)
    return lambda: _read_records(paths)


def record_stream(folder):
    paths = _write(folder, lambda *numbers: gzip.compress(_records(*numbers)), 4)
    return lambda: _read_records(paths)


def lmdb(folder):
    paths = [
        small_lmdb(folder / f"{first:02d}", [field(4, payload(first + i)) for i in range(4)])
        for first in range(0, COUNT, 4)
    ]
    return lambda: fn.readers.caffe(path=paths, label_available=False)


def arrays(folder):
    def saved(number):
        np.save(buffer := io.BytesIO(), np.full(600, number))
        return buffer.getvalue()

    paths = _write(folder, saved)
    return lambda: fn.readers.numpy(files=paths)


def videos(folder):
    paths = _write(folder, lambda number: plain_video(np.random.default_rng(number), 2))

    def graph():
        clips, labels = fn.readers.video(filenames=paths, labels=[], sequence_length=2)
        return labels, clips

    return graph


def tables(folder):
    import pyarrow.parquet as parquet
    from pyarrow import table

    paths = _write(folder, lambda *_: b"", 4)
    for path in paths:
        rows = [payload(int(path.name) + i) for i in range(4)]
        parquet.write_table(table({"data": rows}), path)
    return lambda: fn.readers.parquet(paths=paths, columns=["data"])


def source(folder, **options):
    paths = _write(folder, payload)

    def read(info):
        if info.idx_in_epoch >= COUNT:
            raise StopIteration
        return np.frombuffer(paths[info.idx_in_epoch].read_bytes(), np.uint8).reshape(600)

    return lambda: fn.external_source(read, batch=False, **options)


def parallel_source(folder):
    return source(folder, parallel=True)


def function(folder):
    paths = _write(folder, payload)

    def read(number):
        return np.frombuffer(paths[number].read_bytes(), np.uint8).reshape(600)

    return lambda: fn.python_function(fn.external_source(np.reshape(ALL, (-1, 4))), function=read)


def every_kind(root):
    """Yields each kind that this machine can run, as its name, its folder and its graph."""
    kinds = [files, tars, tar_stream, records, record_stream, lmdb, arrays]
    kinds += [source, parallel_source, function]
    kinds += [videos] * (not missing_ffmpeg())
    kinds += [tables] * bool(importlib.util.find_spec("pyarrow"))
    for kind in kinds:
        (folder := root / kind.__name__).mkdir()
        print(kind.__name__, flush=True)  # Shown if the test fails.
        yield kind.__name__, folder, kind(folder)


def loader_of(graph, **options):
    options = {"on_error": "skip", "py_num_workers": 2, **options}
    return Loader(pipeline(graph, 4, **options), "numpy")


def numbers_in(batch):
    assert all((sample == sample.flat[0]).all() for sample in batch[0])
    return [int(sample.flat[0]) for sample in batch[0]]


def epoch_of(batches):
    return sorted(number for batch in batches for number in numbers_in(batch))
