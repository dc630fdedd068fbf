import itertools

import numpy as np
import pytest

import feedline
from container_files import (
    damaged,
    example,
    field,
    masked_crc,
    read,
    read_epoch,
    saved,
    survive_damage,
    tf_record,
)
from feedline import ArgumentError, DataError, fn
from feedline.tfrecord import FixedLenFeature, VarLenFeature, float32, int64, string
from support import assert_same, encode, picture, pillow, pipeline, samples

reader = fn.readers.tfrecord
ROWS = [(bytes([i]) * (90 * i), [i]) for i in range(10)]
RECORDS = [tf_record(example({"data": [data], "label": label})) for data, label in ROWS]
OFFSETS = [0, *itertools.accumulate(map(len, RECORDS))]
FILE = b"".join(RECORDS)
INDEX = [f"{offset} {len(record)}\n" for offset, record in zip(OFFSETS, RECORDS, strict=False)]
FEATURES = {"data": FixedLenFeature((), string, ""), "label": FixedLenFeature([1], int64, -1)}
VALUES = {
    "text": [b"ab", b"cde"],
    "one": [-(2**63)],
    "a=b": [1, 2, 3, 4, 300, -6],
    "floats": [1.5, -2.0, 3.0, 4.0],
    "none": int,
}


def feature_of(tmp_path, name, feature, packed=True):
    path = saved(tmp_path / "a.tfrecord", tf_record(example(VALUES, packed)))
    pipe = pipeline(lambda: reader(path=path, features={name: feature})[name], 1)
    return samples(pipe.run()[0])[0]


def test_the_writer_has_the_published_checksum():
    crc = 0xE3069283  # CRC-32C's check value.
    assert masked_crc(b"123456789") == (((crc >> 15 | crc << 17) + 0xA282EAD8) % 2**32).to_bytes(
        4, "little"
    )


@pytest.mark.parametrize("packed", [True, False])
@pytest.mark.parametrize(
    ("name", "feature", "expected"),
    [
        ("text", FixedLenFeature([1], string, ""), np.uint8([97, 98])),
        ("one", FixedLenFeature((), int64, 0), np.int64(-(2**63))),
        ("a=b", FixedLenFeature([2, 3], int64, 0), np.int64([[1, 2, 3], [4, 300, -6]])),
        ("a=b", VarLenFeature(int64, 0), np.int64(VALUES["a=b"])),
        ("floats", VarLenFeature([2], float32, 0.0), np.float32([[1.5, -2], [3, 4]])),
        ("floats", VarLenFeature(dtype=float32, partial_shape=[4]), np.float32([VALUES["floats"]])),
        ("floats", FixedLenFeature([5], float32, 0.1), np.float32([1.5, -2, 3, 4, 0.1])),
        ("none", VarLenFeature(float32, 0.0), np.float32([])),
        ("absent", VarLenFeature([4], int64, 7), np.zeros((0, 4), np.int64)),
        ("absent", FixedLenFeature([2], int64, -7), np.int64([-7, -7])),
        ("absent", FixedLenFeature([], float32, -np.inf), np.float32(-np.inf)),
        ("absent", FixedLenFeature([], string, b"\xff\0"), np.uint8([255, 0])),
    ],
)
def test_features(tmp_path, name, feature, expected, packed):
    assert_same([feature_of(tmp_path, name, feature, packed)], [expected])


@pytest.mark.parametrize(
    ("name", "feature", "message"),
    [
        ("a=b", FixedLenFeature([5], int64, 0), 'at most 5 values in the feature "a=b", got 6'),
        ("a=b", VarLenFeature([4], int64, 0), "a multiple of 4 values"),
        ("one", FixedLenFeature([], string, ""), '"one" to be string, got int64'),
        ("text", VarLenFeature(float32, 0.0), '"text" to be float32, got string'),
    ],
)
def test_a_record_that_does_not_fit_its_feature(tmp_path, name, feature, message):
    with pytest.raises(DataError, match=message):
        feature_of(tmp_path, name, feature)


@pytest.mark.parametrize(
    ("features", "message"),
    [
        (dict, "to name a feature"),
        (lambda: {"a": int64}, "map names to FixedLenFeature"),
        (lambda: {"a": VarLenFeature(string, "")}, "to be one string"),
        (lambda: {"a": VarLenFeature([0], int64, 0)}, "expected a shape"),
        (lambda: {"a": FixedLenFeature([-1], int64, 0)}, "expected a shape"),
        (lambda: {"a": FixedLenFeature([], int64, 0.5)}, "one int64"),
        (lambda: {"a": FixedLenFeature([], np.int32, 0)}, "expected tfrecord.string"),
        (lambda: ["a=int32[1]"], "expected a feature such as"),
    ],
)
def test_wrong_features(features, message):
    with pytest.raises(ArgumentError, match=message):
        reader(path="a", features=features())


def test_files_with_and_without_indexes(tmp_path):
    paths = [saved(tmp_path / "0", FILE), saved(tmp_path / "1", b""), saved(tmp_path / "2", FILE)]
    for path in paths:
        saved(path.with_suffix(".idx"), "".join(INDEX) * bool(path.stat().st_size))
    assert read(reader, path=paths, features=FEATURES, use_o_direct=True) == ROWS * 2
    patterns = {"path": tmp_path / "{0..2}", "index_path": tmp_path / "{0..2}.idx"}
    assert read(reader, **patterns, features=FEATURES) == ROWS * 2


def test_the_pipeline_serializes(tmp_path):
    path = saved(tmp_path / "a", FILE)
    original = pipeline(lambda: tuple(reader(path=path, features=FEATURES).values()), 10)
    data, labels = feedline.Pipeline.deserialize(original.serialize()).run()
    assert [bytes(s) for s in samples(data)] == [row[0] for row in ROWS]
    assert labels.as_array().tolist() == [row[1] for row in ROWS]
    assert data[1].source_info() == f"{path} at index {OFFSETS[1]}"


def test_images_decode_whichever_feature_they_are(tmp_path, decoder_device):
    files = [encode(picture(20 + i, 30, i)) for i in range(8)]
    records = [example({"name": [b"n" * i], "image": [bytes(f)]}) for i, f in enumerate(files)]
    path = saved(tmp_path / "a", b"".join(map(tf_record, records)))

    def graph():
        found = reader(path=path, features=dict.fromkeys(["name", "image"], FEATURES["data"]))
        return fn.decoders.image(found["image"], device=decoder_device), found["name"]

    images, names = pipeline(graph, 8).run()
    assert_same(samples(images), [pillow(file) for file in files])
    assert [bytes(name) for name in samples(names)] == [b"n" * i for i in range(8)]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (INDEX[:-1], "it ends at offset"),
        ([*INDEX, f"{len(FILE)} 20"], "but the file ends after"),
        (["1 30\n", f"31 {len(FILE) - 31}"], "is not there"),
        (["v1.2 3"], "on line 1 of"),
    ],
)
def test_an_index_of_another_file_is_refused(tmp_path, lines, message):
    index = saved(tmp_path / "a.idx", "".join(lines))
    with pytest.raises(DataError, match=message):
        read(reader, path=saved(tmp_path / "a", FILE), index_path=index, features=FEATURES)


@pytest.mark.parametrize("has_index", [False, True])
@pytest.mark.parametrize("within", [0, 5, 9, 100, len(RECORDS[3]) - 1])
def test_a_damaged_record_fails_alone(tmp_path, has_index, within):
    data = bytearray(FILE)
    data[OFFSETS[3] + within] ^= 4
    index = saved(tmp_path / "a.idx", "".join(INDEX)) if has_index else None
    rows, (lost,) = read_epoch(
        reader, "skip", path=saved(tmp_path / "a", data), index_path=index, features=FEATURES
    )
    assert rows == ROWS[:3] + ROWS[4:]
    assert str(tmp_path / "a") in lost.source and f"at offset {OFFSETS[3]}" in lost.reason


def test_a_huge_claim_is_not_allocated(tmp_path):
    length = (1 << 46).to_bytes(8, "little")
    path = saved(tmp_path / "a", FILE + length + masked_crc(length) + b"abc")
    rows, (lost,) = read_epoch(reader, "skip", path=path, features=FEATURES)
    assert rows == ROWS and "got the end of the file after 15" in lost.reason


def test_random_damage_gives_no_wrong_sample(tmp_path):
    path = tmp_path / "a"
    for copy, rows, skipped in survive_damage(
        path, FILE, reader, 100, path=path, features=FEATURES
    ):
        assert all(row in ROWS for row in rows)
        assert rows == ROWS or skipped or len(copy) in OFFSETS


def test_damaged_messages_with_right_checksums(tmp_path):
    rng, message = np.random.default_rng(1), example(VALUES) + field(9, 1.0)
    records = [tf_record(damaged(message, rng) if i % 8 == 0 else message) for i in range(4000)]
    features = {
        "text": FEATURES["data"],
        "a=b": VarLenFeature(int64, 0),
        "floats": VarLenFeature(float32, 0),
    }
    rows, skipped = read_epoch(
        reader, "skip", path=saved(tmp_path / "a", b"".join(records)), features=features
    )
    assert len(rows) + len(skipped) == 4000 and 100 < len(skipped) <= 500


def test_checksums_of_long_records(tmp_path):
    rng = np.random.default_rng(0)
    rows = [(rng.bytes(size), [0]) for size in (*range(3590, 3630), 7300, 50_000)]
    data = b"".join(tf_record(example({"data": [data], "label": label})) for data, label in rows)
    assert read(reader, path=saved(tmp_path / "a", data), features=FEATURES) == rows
