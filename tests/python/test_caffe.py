import numpy as np
import pytest

from container_files import (
    caffe2_tensors,
    field,
    first_batches,
    first_sample,
    read,
    read_epoch,
    repeated,
    small_lmdb,
    survive_damage,
)
from feedline import ArgumentError, DataError, fn
from support import assert_same

caffe, caffe2 = fn.readers.caffe, fn.readers.caffe2
IMAGE = np.uint8(list(b"image"))


def datum(data, label):
    return field(1, 3) + field(4, data) + field(5, label) + field(7, 1)


def write_with_lmdb(path, count, **options):
    """Several transactions with deletions, and values that fit a page or not. Returns the rows."""
    lmdb = pytest.importorskip("lmdb")
    rng, rows = np.random.default_rng(count), {}
    with lmdb.open(str(path), map_size=1 << 28, sync=False, **options) as database:
        for numbers in np.array_split(rng.permutation(count), 3):
            with database.begin(write=True) as transaction:
                for number in map(int, numbers):
                    data = rng.bytes(rng.choice([0, 30, 900, 9000], p=[0.1, 0.5, 0.35, 0.05]))
                    rows[key := b"%0200d" % number] = (data, [number - 5])
                    transaction.put(key, datum(data, number - 5))
                for key in list(rows)[::9]:
                    transaction.delete(key)
                    del rows[key]
    return [rows[key] for key in sorted(rows)]


def test_databases_that_liblmdb_wrote(tmp_path):
    deep = write_with_lmdb(tmp_path / "deep.mdb", 1500)
    single = write_with_lmdb(tmp_path / "single", 20, subdir=False)
    (tmp_path / "deep.mdb/lock.mdb").unlink()
    (tmp_path / "deep.mdb").chmod(0o555)
    assert read(caffe, path=[tmp_path / "deep.mdb", tmp_path / "single"]) == deep + single
    assert [path.name for path in (tmp_path / "deep.mdb").iterdir()] == ["data.mdb"]


def test_what_a_datum_has_and_lacks(tmp_path):
    path = small_lmdb(tmp_path / "db", [datum(b"a", -3), field(4, b"b"), field(5, 4)])
    assert read(caffe, path=path) == [(b"a", [-3]), (b"b", []), (b"", [4])]
    assert read(caffe, path=path, image_available=False) == [([-3],), ([],), ([4],)]
    assert read(caffe, path=path, label_available=False) == [(b"a",), (b"b",), (b"",)]
    images, labels = first_batches(caffe, path=path)
    assert images[0].source_info() == f"{path}/data.mdb at key 00000000"
    assert labels.as_array().dtype == np.int32


def test_a_damaged_value_fails_alone(tmp_path):
    path = small_lmdb(tmp_path / "db", [datum(b"a", 1), datum(b"long", 2)[:5], datum(b"c", 3)])
    rows, (lost,) = read_epoch(caffe, "skip", path=path)
    assert rows == [(b"a", [1]), (b"c", [3])] and lost.source.endswith("at key 00000001")


@pytest.mark.parametrize("size", [0, 100, 4096, 8192, 9000])
def test_a_truncated_database_is_an_error(tmp_path, size):
    file = small_lmdb(tmp_path / "db", [datum(b"a", 1)]) / "data.mdb"
    file.write_bytes(file.read_bytes()[:size])
    with pytest.raises(DataError, match=r"data\.mdb.*at offset"):
        read(caffe, path=file.parent)


def test_a_damaged_page_costs_only_its_entries(tmp_path):
    expected = write_with_lmdb(tmp_path / "db", 300)
    data = bytearray((file := tmp_path / "db/data.mdb").read_bytes())
    victim = next(row[0] for row in expected[100:] if len(row[0]) == 900)
    for page in range(0, len(data), 4096):  # Old transactions leave copies.
        if victim in data[page : page + 4096]:
            data[page : page + 4096] = bytes(4096)
    file.write_bytes(data)
    rows, (lost,) = read_epoch(caffe, "skip", path=file)
    assert 0 < len(expected) - len(rows) < 20 and all(row in expected for row in rows)
    assert "a damaged page" in lost.reason


def test_random_damage_loses_nothing_silently(tmp_path):
    count = len(write_with_lmdb(tmp_path / "db", 40))
    file = tmp_path / "db/data.mdb"
    for _, rows, skipped in survive_damage(file, file.read_bytes(), caffe, 150, path=file):
        assert len(rows) == count or skipped


RAW = (repeated(1, [1, 2, 3]) + field(2, 3) + field(5, bytes(range(6))),)
LONGS = (field(2, 10) + repeated(10, [5, 2**40]),)


@pytest.mark.parametrize("packed", [True, False])
@pytest.mark.parametrize(
    ("tensors", "arguments", "expected"),
    [
        ([b"image", [-3]], {}, [IMAGE, np.int32([-3])]),
        ([RAW, [2.5]], {}, [np.arange(6, dtype=np.uint8).reshape(1, 2, 3), np.float32([2.5])]),
        ([b"image", [1, 3]], {"label_type": 1, "num_labels": 4}, [IMAGE, np.float32([0, 1, 0, 1])]),
        ([b"image", [1.0, 3.0]], {"label_type": 2}, [IMAGE, np.float32([1, 3])]),
        (
            [b"image", [2, 0], [0.5, 4.0]],
            {"label_type": 3, "num_labels": 3},
            [IMAGE, np.float32([4, 0, 0.5])],
        ),
        ([b"image"], {"label_type": 4, "bbox": True}, [IMAGE, np.int32([])]),
        (
            [[3], [1.5]],
            {"image_available": False, "additional_inputs": 1},
            [np.int32([3]), np.float32([1.5])],
        ),
        (
            [b"image", [3], LONGS, [1, 2, 3, 4]],
            {"image_available": False, "additional_inputs": 1, "bbox": True},
            [np.int32([3]), np.int64([5, 2**40]), np.int32([1, 2, 3, 4])],
        ),
    ],
)
def test_caffe2_outputs(tmp_path, tensors, arguments, expected, packed):
    path = small_lmdb(tmp_path / "db", [caffe2_tensors(*tensors, packed=packed)])
    assert_same(first_sample(caffe2, path=path, **arguments), expected)


@pytest.mark.parametrize(
    ("tensors", "arguments", "message"),
    [
        ([b"image"], {}, "more than 1 tensors"),
        ([[1], [1]], {}, "an image's bytes"),
        ([b"image", [1, 2]], {}, "one label, got 2"),
        ([b"image", b"label"], {}, "float, int32 or int64"),
        ([b"image", [4]], {"label_type": 1, "num_labels": 4}, "below `num_labels`, 4, got 4"),
        ([b"image", [0], [1.0, 2.0]], {"label_type": 3}, "a weight for each of 1"),
        ([(RAW[0] + field(5, b"short"),), [1]], {}, r"shape \(1, 2, 3\), got 5 bytes"),
        ([(repeated(1, [1] * 40) + field(2, 3),), [1]], {}, "2 or 3 axes, got 40"),
        ([(repeated(1, [-1, 0]) + field(2, 3),), [1]], {}, r"shape \(-1, 0, 1\)"),
        ([(repeated(1, [2**40, 2**40, 0]) + field(2, 3),), [1]], {}, "got 0 bytes"),
    ],
)
def test_caffe2_records_that_do_not_fit(tmp_path, tensors, arguments, message):
    with pytest.raises(DataError, match=message):
        read(caffe2, path=small_lmdb(tmp_path / "db", [caffe2_tensors(*tensors)]), **arguments)


@pytest.mark.parametrize(
    ("reader", "arguments", "message"),
    [
        (caffe, {"image_available": False, "label_available": False}, "got neither"),
        (caffe2, {"label_type": 5}, "from 0 to 4"),
        (caffe2, {"label_type": 1, "num_labels": 0}, "`num_labels` of 1 or more"),
        (caffe2, {"additional_inputs": -1}, "`additional_inputs` from 0"),
    ],
)
def test_wrong_arguments(reader, arguments, message):
    with pytest.raises(ArgumentError, match=message):
        reader(path="db", **arguments)
