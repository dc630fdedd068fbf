import io
import json

import numpy as np

from cases import read_files
from feedline import fn, types
from support import encode, picture


def as_bytes(text):
    return np.frombuffer(text.encode(), np.uint8)


def npy_file(rng):
    array = rng.normal(0, 99, rng.integers(0, 5, 3)).astype(rng.choice(["<f4", ">f4"]))
    np.save(buffer := io.BytesIO(), np.asarray(array, order=rng.choice(["C", "F"])))
    return np.frombuffer(buffer.getvalue(), np.uint8)


def annotation(rng):
    boxes = rng.integers(99, size=(rng.integers(3), 4)).tolist()
    return as_bytes(json.dumps({"caption": "é" * rng.integers(4), "boxes": boxes}))


SAMPLES = {
    "npy_file": npy_file,
    "annotation": annotation,
    "numerals": lambda rng: as_bytes(" ".join(map(str, rng.integers(99, size=rng.integers(4))))),
    "file_name": lambda rng: as_bytes("notes"),
}
ON_CPU = set(SAMPLES)


def read_arrays(folder, device, size):
    for number in range(5):
        np.save(folder / f"{number}.npy", picture(5 + number, 9, number)[..., 0])
    return fn.readers.numpy(
        file_root=folder,
        random_shuffle=True,
        roi_shape=size,
        out_of_bounds_policy="pad",
        device=device,
    )


def read_sequences(folder):
    (folder / "clip").mkdir(exist_ok=True)
    for number in range(5):
        encode(picture(8, 9, number)).tofile(folder / "clip" / f"{number}.jpg")
    return fn.readers.sequence(file_root=folder, sequence_length=2, random_shuffle=True)


def read_named(folder, file_name):
    (folder / "notes").write_text("some bytes")
    return fn.io.file.read(file_name)


def index_of_files(folder, device):
    data, _ = read_files(folder, 5)
    return fn.get_property(data, key="index", device=device)


CASES = {
    "decoders.json": [
        lambda annotation: fn.decoders.json(annotation, field="caption"),
        lambda annotation: fn.decoders.json(annotation, field="boxes", shape=[-1, 4]),
    ],
    "decoders.numbers": [lambda numerals: fn.decoders.numbers(numerals)],
    "decoders.numpy": [lambda npy_file: fn.decoders.numpy(npy_file, dtype=types.INT16)],
    "decoders.text": [lambda annotation: fn.decoders.text(annotation)],
    "get_property": [lambda hollow: fn.get_property(hollow, key="layout"), index_of_files],
    "io.file.read": [read_named],
    "readers.numpy": [read_arrays],
    "readers.sequence": [read_sequences],
}
