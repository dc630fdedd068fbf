import gzip
import itertools

import pytest

from container_files import RECORDIO_MAGIC, read, read_epoch, recordio_record, saved, survive_damage
from feedline import DataError, fn

reader = fn.readers.mxnet
ROWS = [(bytes([65 + i]) * (7 * i), [float(i)]) for i in range(8)]
ROWS += [
    (b"abcd" + RECORDIO_MAGIC * 2 + b"xy" + RECORDIO_MAGIC, [1.5, -2.0, 3.0]),
    (b"last", [9.0]),
]
RECORDS = [
    recordio_record(data, labels[0] if len(labels) == 1 else labels) for data, labels in ROWS
]
OFFSETS = [0, *itertools.accumulate(map(len, RECORDS))]
FILE = b"".join(RECORDS)


def index_of(path, offsets):
    return saved(path, "".join(f"{i}\t{offset}\n" for i, offset in enumerate(offsets)))


def test_every_way_to_index(tmp_path):
    paths = [saved(tmp_path / "a.rec", FILE)] * 2
    own = index_of(tmp_path / "own.idx", reversed(OFFSETS[:-1]))
    joint = index_of(tmp_path / "joint.idx", OFFSETS + [len(FILE) + at for at in OFFSETS[1:-1]])
    for index in (None, [own, own], joint):
        assert read(reader, path=paths, index_path=index) == ROWS * 2


def test_an_index_may_leave_records_out(tmp_path):
    index = index_of(tmp_path / "a.idx", OFFSETS[1:-1:2])
    assert read(reader, path=saved(tmp_path / "a.rec", FILE), index_path=index) == ROWS[1::2]


def test_records_beside_a_wide_gap_in_the_index(tmp_path):
    gap = recordio_record(bytes(1 << 20), 0)
    path = saved(tmp_path / "a.rec", gap.join([RECORDS[3], RECORDS[8], RECORDS[9]]))
    offsets = itertools.accumulate([0, len(RECORDS[3] + gap), len(RECORDS[8] + gap)])
    rows = read(reader, path=path, index_path=index_of(tmp_path / "a.idx", offsets))
    assert rows == [ROWS[3], ROWS[8], ROWS[9]]


@pytest.mark.parametrize(
    ("offsets", "message"),
    [
        (OFFSETS[:-2], f"it ends at offset {OFFSETS[-2]}"),
        (OFFSETS, "but the file ends after"),
        ([0, 40, 80, 120], "is not there"),
        (["x"], "on line 1 of"),
    ],
)
def test_an_index_of_another_file_is_refused(tmp_path, offsets, message):
    with pytest.raises(DataError, match=message):
        read(
            reader,
            path=saved(tmp_path / "a.rec", FILE),
            index_path=index_of(tmp_path / "a.idx", offsets),
        )


@pytest.mark.parametrize(("within", "bits"), [(0, 1), (4, 16), (4, 128), (6, 8), (7, 128), (10, 1)])
def test_a_damaged_record_fails_alone(tmp_path, within, bits):
    data = bytearray(FILE)
    data[OFFSETS[4] + within] ^= bits
    rows, (lost,) = read_epoch(reader, "skip", path=saved(tmp_path / "a.rec", data))
    assert rows == ROWS[:4] + ROWS[5:]
    assert "a.rec" in lost.source and f"at offset {OFFSETS[4]}" in lost.reason


@pytest.mark.parametrize("within", [2, 6, 20])
def test_a_truncated_file(tmp_path, within):
    rows, (lost,) = read_epoch(
        reader, "skip", path=saved(tmp_path / "a.rec", FILE[: OFFSETS[4] + within])
    )
    assert rows == ROWS[:4] and f"at offset {OFFSETS[4]}" in lost.reason


def test_a_compressed_file_is_refused(tmp_path):
    with pytest.raises(DataError, match="to be uncompressed"):
        read(reader, path=saved(tmp_path / "a.rec", gzip.compress(FILE)))


def test_random_damage_loses_nothing_silently(tmp_path):
    path = tmp_path / "a.rec"
    for copy, rows, skipped in survive_damage(path, FILE, reader, 150, path=path):
        assert len(rows) == len(ROWS) or skipped or 0 <= OFFSETS[len(rows)] - len(copy) < 4
