#!/usr/bin/env python3
"""Measures reading the same photos from loose files and from containers, in the page cache.

Each container is measured by reading alone, and with the reference workload after it. The
containers take turns, so that a slow spell of the machine does not fall on one of them.
"""

from __future__ import annotations

import argparse
import gzip
import io
import os
import statistics
import struct
import tarfile
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np

import feedline
import workloads
from data_sets import DataSets, find_photos
from feedline import fn, tfrecord
from measure import Window, steady_windows
from rows import Row

SHARDS = 16
#: A file's bytes, and its label.
Sample = tuple[bytes, int]


def pack_tar(samples: Sequence[Sample]) -> bytes:
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode="w") as tar:
        for number, (image, label) in enumerate(samples):
            for extension, data in (("jpg", image), ("cls", b"%d" % label)):
                info = tarfile.TarInfo(f"{number:07d}.{extension}")
                info.size = len(data)
                tar.addfile(info, io.BytesIO(data))
    return buffer.getvalue()


@cache
def _crc_table() -> list[int]:
    crc = np.arange(256)
    for _ in range(8):
        crc = crc >> 1 ^ (crc & 1) * 0x82F63B78
    return [int(value) for value in crc]


@cache  # The set repeats a few photos, which makes a checksum in Python affordable.
def _crc32c(data: bytes) -> int:
    return _continue_crc(0xFFFFFFFF, data)


def _continue_crc(crc: int, data: bytes) -> int:
    table = _crc_table()
    for byte in data:
        crc = table[crc & 255 ^ byte] ^ crc >> 8
    return crc


def _masked(crc: int) -> bytes:
    crc ^= 0xFFFFFFFF
    return struct.pack("<I", ((crc >> 15 | crc << 17) + 0xA282EAD8) % 2**32)


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)


def _field(number: int, data: bytes) -> bytes:
    return _varint(number << 3 | 2) + _varint(len(data)) + data


def _example(name: bytes, kind: int, value: bytes) -> bytes:
    """Messages that follow one another are merged."""
    return _field(1, _field(1, _field(1, name) + _field(2, _field(kind, _field(1, value)))))


def pack_tfrecord(samples: Sequence[Sample]) -> bytes:
    parts = []
    for image, label in samples:
        head, tail = _example(b"image", 1, image), _example(b"label", 3, _varint(label))
        length = struct.pack("<Q", len(head) + len(tail))
        checksum = _masked(_continue_crc(_crc32c(head), tail))
        parts += [length, _masked(_crc32c(length)), head, tail, checksum]
    return b"".join(parts)


def pack_recordio(samples: Sequence[Sample]) -> bytes:
    return b"".join(
        struct.pack("<IIIf16x", 0xCED7230A, 24 + len(image), 0, label)
        + image
        + bytes(-len(image) % 4)
        for image, label in samples
    )


def read_tar(paths: list[Path]) -> Any:
    return fn.readers.webdataset(paths=paths, ext=["jpg", "cls"], random_shuffle=True)


def read_tfrecord(paths: list[Path]) -> Any:
    features = {
        "image": tfrecord.FixedLenFeature([], tfrecord.string),
        "label": tfrecord.FixedLenFeature([1], tfrecord.int64),
    }
    return fn.readers.tfrecord(path=paths, features=features, random_shuffle=True).values()


CONTAINERS: dict[str, tuple[Callable[[Sequence[Sample]], bytes], Callable[[list[Path]], Any]]] = {
    "tar": (pack_tar, read_tar),
    "tfrecord": (pack_tfrecord, read_tfrecord),
    "recordio": (pack_recordio, lambda paths: fn.readers.mxnet(path=paths, random_shuffle=True)),
    "tar.gz": (lambda samples: gzip.compress(pack_tar(samples), 1), read_tar),
}


def make_readers(root: Path, names: Sequence[str]) -> Iterator[tuple[str, Callable[[], Any]]]:
    yield "files", partial(fn.readers.file, file_root=root, random_shuffle=True)
    files = sorted(root.glob("*/*"))
    for name in names:
        pack, read = CONTAINERS[name]
        paths = [root.with_name(f"{shard}.{name}") for shard in range(min(SHARDS, len(files)))]
        for shard, path in enumerate(paths):
            own = files[shard :: len(paths)]
            path.write_bytes(pack([(f.read_bytes(), int(f.parent.name[-3:])) for f in own]))
        yield name, partial(read, paths)


def make_pipeline(row: Row, reader: Callable[[], Any]) -> Any:
    if row.workload == "train":
        return workloads.image_pipeline(feedline, row, reader)

    def graph() -> Any:
        images, labels = reader()
        return images.shape(), labels  # Handing the files over would copy them.

    pipe = feedline.pipeline_def(graph, batch_size=row.batch, num_threads=row.threads, seed=1)()
    pipe.build()
    return pipe


def measure(row: Row, readers: dict[str, Callable[[], Any]], seconds: float, repeats: int) -> None:
    windows: dict[str, list[Window]] = {name: [] for name in readers}
    openings: dict[str, list[float]] = {name: [] for name in readers}
    for _ in range(repeats):
        for name, reader in readers.items():
            start = time.perf_counter()
            pipe = make_pipeline(row, reader)
            openings[name].append(time.perf_counter() - start)
            windows[name] += steady_windows(pipe.run, seconds, 1, ahead=8, burst=8)
            if row.workload == "train":
                workloads.check_images(row, pipe.run()[0].as_cpu().as_array())
            del pipe
    for name, taken in windows.items():
        rate = statistics.median(row.batch * w.steps / w.seconds for w in taken)
        cpu = statistics.median(1e6 * w.cpu_seconds / (row.batch * w.steps) for w in taken)
        opening = 1e3 * statistics.median(openings[name])
        print(f"| {row.title} | {name} | {rate:,.0f} | {cpu:.1f} | {opening:.0f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("photos", type=Path, help="a folder with JPEG files, at any depth")
    add("--device", choices=["cpu", "gpu"], default="cpu", help="for the reference workload")
    add("--containers", nargs="+", choices=CONTAINERS, default=list(CONTAINERS))
    add("--seconds", type=float, default=1, help="the least time for one measurement (1)")
    add("--repeats", type=int, default=3, help="measurements for each result (3)")
    add("--threads", type=int, default=min(16, len(os.sched_getaffinity(0))))
    add("--batch", type=int, default=256)
    add("--files", type=int, default=6400, help="the size of the data set (6400)")
    given = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        sets = DataSets(find_photos(given.photos), Path(scratch), given.files, given.threads)
        readers = dict(make_readers(sets.make("reference"), given.containers))
        print("| Work | From | Images/s | CPU µs an image | Opening, ms |\n|---|---|---|---|---|")
        for title, workload, device in (
            ("Reading", "read", "cpu"),
            (f"Training input, {given.device}", "train", given.device),
        ):
            row = Row(workload, "loading", title, workload, device, given.batch, given.threads)
            measure(row, readers, given.seconds, given.repeats)


if __name__ == "__main__":
    main()
