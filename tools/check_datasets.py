#!/usr/bin/env python3
"""Reads every data set under a folder with feedline and with an independent reader, and compares.

It knows tars, TFRecords, COCO annotations and NumPy files, and needs pycocotools.
"""

from __future__ import annotations

import json
import struct
import sys
import tarfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from pycocotools import mask as coco_masks

import feedline
from feedline import fn, tfrecord

Rows = list[list[Any]]


def read(graph: Callable[[], Any]) -> Rows:
    pipe = feedline.pipeline_def(lambda: tuple(graph()), batch_size=1, num_threads=2)()
    return [[np.array(x[0]) for x in batch] for batch in feedline.Loader(pipe, framework="numpy")]


def as_array(data: bytes) -> Any:
    return np.frombuffer(data, np.uint8)


def read_tar(path: Path) -> tuple[Rows, Rows]:
    samples: dict[tuple[str, str], dict[str, bytes]] = {}
    with tarfile.open(path) as tar:
        for member in tar:
            folder, _, name = member.name.rpartition("/")
            key, _, extension = name.partition(".")
            if member.isfile() and key and extension and (file := tar.extractfile(member)):
                samples.setdefault((folder, key), {})[extension] = file.read()
    extensions = sorted({extension for sample in samples.values() for extension in sample})
    # The reader returns a list only for several outputs.
    extensions.append("absent")
    expected = [[as_array(sample.get(e, b"")) for e in extensions] for sample in samples.values()]
    return read(lambda: fn.readers.webdataset(paths=path, ext=extensions)), expected


def take_varint(data: Iterator[int]) -> int:
    byte = next(data)
    return byte if byte < 128 else byte - 128 + (take_varint(data) << 7)


def fields(message: bytes) -> Iterator[tuple[int, bytes]]:
    """An `Example` as TensorFlow writes it has only fields with a length."""
    data = iter(message)
    for tag in data:
        yield tag >> 3, bytes([next(data) for _ in range(take_varint(data))])


def parse_feature(feature: bytes) -> Any:
    ((kind, listed),) = fields(feature)
    values = [value for _, value in fields(listed)] or [b""]
    if kind != 3:
        return np.frombuffer(values[0], np.uint8 if kind == 1 else np.float32)
    data, count = iter(values[0]), sum(byte < 128 for byte in values[0])
    return np.array([take_varint(data) for _ in range(count)], np.uint64).view(np.int64)


def read_tfrecord(path: Path) -> tuple[Rows, Rows]:
    data, examples = path.read_bytes(), []
    while data:
        (size,) = struct.unpack_from("<Q", data)
        entries = [dict(fields(e)) for _, e in fields(dict(fields(data[12 : 12 + size]))[1])]
        examples.append({entry[1].decode(): parse_feature(entry[2]) for entry in entries})
        data = data[16 + size :]
    kinds = {
        "uint8": tfrecord.FixedLenFeature([], tfrecord.string),
        "int64": tfrecord.VarLenFeature(tfrecord.int64),
        "float32": tfrecord.VarLenFeature(tfrecord.float32),
    }
    blanks = {name: value[:0] for example in examples for name, value in example.items()}
    features = {name: kinds[blank.dtype.name] for name, blank in blanks.items()}
    expected = [list((blanks | example).values()) for example in examples]
    return read(lambda: fn.readers.tfrecord(path=path, features=features).values()), expected


def coco_mask(segmentation: Any, height: int, width: int) -> Any:
    if isinstance(segmentation, list):  # The reader keeps vertices in single precision.
        polygons = [np.array(polygon, np.float32).tolist() for polygon in segmentation]
        return coco_masks.decode(coco_masks.merge(coco_masks.frPyObjects(polygons, height, width)))
    if isinstance(segmentation["counts"], list):
        segmentation = coco_masks.frPyObjects(segmentation, height, width)
    return coco_masks.decode(segmentation)


def read_coco(path: Path) -> tuple[Rows, Rows]:
    root = path.parent / "images" if (path.parent / "images").is_dir() else path.parent
    data, expected = json.loads(path.read_bytes()), []
    classes = [None, *(category["id"] for category in data["categories"])]
    for image in sorted(data["images"], key=lambda image: image["id"]):
        objects = [x for x in data["annotations"] if x["image_id"] == image["id"]]
        labels = np.array([classes.index(x["category_id"]) for x in objects], np.int32)
        mask, vertices = np.zeros((image["height"], image["width"]), np.int32), []
        for label, segmentation in zip(labels, (x["segmentation"] for x in objects), strict=True):
            mask = np.maximum(mask, label * coco_mask(segmentation, *mask.shape))
            if isinstance(segmentation, list):
                vertices += [value for polygon in segmentation for value in polygon]
        boxes = np.array([x["bbox"] for x in objects], np.float32).reshape(-1, 4)
        file = as_array((root / image["file_name"]).read_bytes())
        points = np.array(vertices, np.float32).reshape(-1, 2)
        expected.append([file, boxes, labels, mask[..., None], points])

    def graph() -> Any:
        given = {"file_root": root, "annotations_file": path}
        polygons = fn.readers.coco(**given, polygon_masks=True)
        return *fn.readers.coco(**given, pixelwise_masks=True), polygons[4]

    return read(graph), expected


def read_npy(path: Path) -> tuple[Rows, Rows]:
    return read(lambda: [fn.readers.numpy(files=[path])]), [[np.load(path)]]


def read_npz(path: Path) -> tuple[Rows, Rows]:
    with np.load(path) as arrays:
        expected = [[array] for array in arrays.values()]
    return read(lambda: [fn.readers.numpy(files=[path])]), expected


READERS = {
    ".tar": read_tar,
    ".tgz": read_tar,
    ".tfrecord": read_tfrecord,
    ".json": read_coco,
    ".npy": read_npy,
    ".npz": read_npz,
}


def main(folder: Path) -> int:
    paths = sorted(path for path in folder.rglob("*") if path.suffix in READERS)
    failures = 0
    for path in paths:
        try:
            got, expected = READERS[path.suffix](path)
            for row, expected_row in zip(got, expected, strict=True):
                for a, b in zip(row, expected_row, strict=True):
                    np.testing.assert_array_equal(a, b, strict=True)
            print(f"ok     {path.relative_to(folder)}: {len(got)} samples")
        except (AssertionError, ValueError, feedline.FeedlineError) as error:
            failures += 1
            print(f"WRONG  {path.relative_to(folder)}: {error}")
    print(f"{len(paths) - failures} of {len(paths)} data sets read correctly")
    return int(failures > 0 or not paths)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("usage: tools/check_datasets.py FOLDER")
    sys.exit(main(Path(sys.argv[1])))
