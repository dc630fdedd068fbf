import json
import subprocess
import sys

import numpy as np
import pytest

from feedline import ArgumentError, DataError, Loader, Pipeline, fn
from support import assert_same, encode, picture, pillow, pipeline, samples, values

pa = pytest.importorskip("pyarrow")
pq = pytest.importorskip("pyarrow.parquet")

FILE = pa.struct([("bytes", pa.binary()), ("path", pa.string())])


def save(path, table, kind="parquet", group=3, **options):
    table = pa.table(table)
    if kind == "parquet":
        pq.write_table(table, path, row_group_size=group, **options)
    else:
        with (pa.ipc.new_stream if kind == "stream" else pa.ipc.new_file)(path, table.schema) as to:
            to.write_table(table, max_chunksize=group)
    return path


def numbered(first, count):
    numbers = range(first, first + count)
    images = pa.array([{"bytes": b"%d" % n, "path": None} for n in numbers], FILE)
    return {"image": images, "label": pa.array(numbers, pa.int64())}


def reader(paths, batch_size=4, on_error=None, **options):
    return pipeline(lambda: fn.readers.parquet(paths, **options), batch_size, on_error=on_error)


def text(value):
    return np.frombuffer(value.encode(), np.uint8)


@pytest.mark.parametrize("kind", ["parquet", "stream", "file"])
def test_each_kind_of_column(tmp_path, kind):
    boxes = [np.arange(4 * n, dtype=np.float32).reshape(n, 4) for n in (2, 0, 1, 3, 1)]
    captions = ["a cat", "", "naïve 猫", "x", "y"]
    objects = [{"bbox": x.tolist(), "id": list(range(len(x)))} for x in boxes]
    fields = [("bbox", pa.list_(pa.list_(pa.float32()))), ("id", pa.large_list(pa.int16()))]
    table = numbered(8, 5) | {
        "caption": pa.array(captions, pa.large_string()),
        "captions": [[x, "b"] for x in captions],
        "score.v2": np.linspace(0, 1, 5),
        "is_safe": [True, False, True, True, False],
        "objects": pa.array(objects, pa.struct(fields)),
        "points": [[{"x": n}] * n for n in range(5)],
        "pair": pa.array([[n, -n] for n in range(5)], pa.list_(pa.int8(), 2)),
        "raw": [b"\0" * n for n in range(5)],
    }
    expected = {
        "image": [text(str(n)) for n in range(8, 13)],
        "label": list(np.arange(8, 13)),
        "caption": [text(x) for x in captions],
        "captions": [text(f"{x}\nb") for x in captions],
        "score.v2": list(np.linspace(0, 1, 5)),
        "is_safe": list(np.array(table["is_safe"])),
        "objects.bbox": boxes,
        "objects.id": [np.arange(len(x), dtype=np.int16) for x in boxes],
        "points.x": [np.full(n, n) for n in range(5)],
        "pair": [np.array([n, -n], np.int8) for n in range(5)],
        "raw": [np.zeros(n, np.uint8) for n in range(5)],
    }
    outputs = reader(save(tmp_path / "t", table, kind), 5, columns=list(expected)).run()
    for output, (name, cells) in zip(outputs, expected.items(), strict=True):
        assert_same(samples(output), cells)
        assert output.layout() == ("U" if name.startswith("caption") else ""), name
    assert outputs[0][4].source_info() == "t:4"


def test_images_in_cells_and_beside_the_table_are_decoded(tmp_path, decoder_device):
    files = [encode(picture(20, 24, seed)) for seed in range(3)]
    (tmp_path / "near.jpg").write_bytes(files[1])
    (tmp_path / "far.jpg").write_bytes(files[2])
    cells = [{"bytes": bytes(files[0]), "path": "gone.jpg"}, {"path": "near.jpg"}]
    cells.append({"path": str(tmp_path / "far.jpg")})
    table = {"image": pa.array(cells, FILE), "kind": pa.array(list("aba")).dictionary_encode()}
    save(tmp_path / "train.parquet", table)

    def graph():
        data, kind = fn.readers.parquet(paths=tmp_path, columns=["image", "kind"])
        return fn.decoders.image(data, device=decoder_device), kind

    images, kinds = Pipeline.deserialize(pipeline(graph, 3).serialize()).run()
    assert_same(samples(images), [pillow(data) for data in files])
    assert bytes(values(kinds)) == b"aba"


def test_folders_patterns_and_lists_keep_their_order(tmp_path):
    save(tmp_path / "data-1.arrow", numbered(4, 3), "stream")
    save(tmp_path / "data-0.parquet", numbered(0, 4))
    save(tmp_path / "data-2.parquet", numbered(0, 0))
    save(tmp_path / "cache-0.arrow", {"indices": [1]}, "stream")
    (tmp_path / "._data-0.parquet").write_text("junk")
    for paths in (
        tmp_path,
        f"{tmp_path}/data-*",
        [tmp_path / "*0.parquet", tmp_path / "data-1.arrow"],
    ):
        pipe = reader(paths, 7, name="r")
        assert pipe.epoch_size("r") == 7 and values(pipe.run()[1]) == list(range(7))


def test_shuffled_shards_see_each_row_once_and_read_each_group_once(tmp_path, monkeypatch):
    from feedline._arrow.tables import Tables

    reads, read = [], Tables.read
    monkeypatch.setattr(Tables, "read", lambda self, n: reads.append((self, n)) or read(self, n))
    for part in range(3):
        save(tmp_path / f"{part}.parquet", numbered(50 * part, 50), group=7)
    seen = []
    for shard in range(2):
        pipe = reader(tmp_path, 8, random_shuffle=True, shard_id=shard, num_shards=2)
        for images, labels in Loader(pipe, "numpy"):
            assert [int(bytes(x)) for x in images] == labels.tolist()
            seen += labels.tolist()
    assert seen != sorted(seen) == list(range(150))
    assert len(reads) == len(set(reads))


def test_only_a_few_large_groups_are_kept(tmp_path):
    # One file of 8 MB, thirty times.
    path = save(tmp_path / "t", {"x": [bytes(1 << 20)] * 8}, "stream", group=8)
    before, pipe = pa.total_allocated_bytes(), reader([path] * 30, 8, columns="x")
    assert sum(len(pipe.run()[0]) for _ in range(30)) == 240
    assert 100 << 20 < pa.total_allocated_bytes() - before < 180 << 20


def test_bad_rows_and_groups_are_skipped_and_named(tmp_path):
    table = numbered(0, 9)
    cells = table["image"].to_pylist()
    cells[0], cells[1] = None, {"path": "gone.jpg"}
    table["image"] = pa.array(cells, FILE)
    table["rows"] = [[[1], [2, 3]] if n == 2 else [[n, None if n == 6 else n]] for n in range(9)]
    path = save(
        tmp_path / "t.parquet",
        table,
        write_page_checksum=True,
        compression="none",
        use_dictionary=False,
    )
    chunk = pq.read_metadata(path).row_group(1).column(0)
    data = bytearray(path.read_bytes())
    data[chunk.data_page_offset + chunk.total_compressed_size - 1] ^= 1
    path.write_bytes(data)
    pipe = reader(path, 9, "skip", columns=["image", "label", "rows"])
    assert values(pipe.run()[1]) == [7, 8]
    causes = [
        '"image", got null',
        "gone.jpg",
        "uneven",
        *["rows 3 to 5 of"] * 3,
        '"rows", got null',
    ]
    for row, (skipped, cause) in enumerate(zip(pipe.skipped, causes, strict=True)):
        assert skipped.source == f"{path}:{row}" and cause in skipped.reason


def test_wrong_files_and_columns_are_named(tmp_path):
    good = save(tmp_path / "good", numbered(0, 4) | {"more": [{"a": 1}] * 4})
    other = save(tmp_path / "other", numbered(0, 1) | {"label": ["cat"]})
    (tmp_path / "lfs").write_text("version 1")
    (tmp_path / "cut").write_bytes(good.read_bytes()[:-9])
    stream = save(tmp_path / "stream", numbered(0, 4), "stream")
    stream.write_bytes(stream.read_bytes()[:-20])
    for paths, columns, error, cause in [
        (good, "lable", ArgumentError, r"good.*\['image', 'label', 'more'\], got \"lable\""),
        (good, "more", ArgumentError, "name one field"),
        (good, "more.b", ArgumentError, 'with the field "b"'),
        ([good, other], "label", DataError, "other.*expected int64 with 0 axes.*got text"),
        (tmp_path / "*.pq", "label", DataError, r"\*\.pq\", got none"),
        (tmp_path / "lfs", "label", DataError, "git lfs pull"),
        (tmp_path / "cut", "label", DataError, 'cannot read ".*cut"'),
        (stream, "label", DataError, 'cannot read ".*stream"'),
    ]:
        with pytest.raises(error, match=cause):
            reader(paths, columns=columns)


def test_without_pyarrow_the_error_says_what_to_install():
    code = (
        "import sys; sys.modules['pyarrow'] = None; from feedline import fn, pipeline_def;"
        "pipeline_def(lambda: fn.readers.parquet('t'), batch_size=1)().build()"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "pip install pyarrow" in done.stderr


def test_a_saved_data_set_is_the_shards_that_it_lists(tmp_path):
    (folder := tmp_path / "train").mkdir()
    (tmp_path / "dataset_dict.json").write_text('{"splits": ["train"]}')
    save(folder / "data-00000-of-00001.arrow", numbered(0, 6), "stream")
    names = [f"data-0000{part}-of-00002.arrow" for part in range(2)]
    for part, name in enumerate(names):
        save(folder / name, numbered(3 * part, 3), "stream")
    (folder / "state.json").write_text(
        json.dumps({"_data_files": [{"filename": n} for n in names]})
    )
    assert reader(folder, name="r").epoch_size("r") == 6
    with pytest.raises(DataError, match="one split"):
        reader(tmp_path)
    (folder / names[1]).unlink()
    with pytest.raises(DataError, match=names[1]):
        reader(folder)


def test_a_stream_without_its_end_marker_is_reported(tmp_path, caplog):
    path = save(tmp_path / "t", numbered(0, 6), "stream")
    assert reader(path, name="r").epoch_size("r") == 6 and not caplog.text
    path.write_bytes(path.read_bytes()[:-8])
    assert reader(path, name="r").epoch_size("r") == 6
    assert f'{path}": expected an end marker at offset {path.stat().st_size}' in caplog.text


def test_classes_are_balanced(tmp_path):
    table = numbered(0, 40) | {"label": [7 * (n % 10 == 0) for n in range(40)]}
    pipe = reader(save(tmp_path / "t", table), 400, class_balanced=True, samples_per_epoch=400)
    images, labels = pipe.run()
    assert values(labels) == [7 * (int(bytes(x)) % 10 == 0) for x in samples(images)]
    assert 150 < values(labels).count(7) < 250
