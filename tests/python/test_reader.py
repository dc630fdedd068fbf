import os

import pytest

import feedline
from feedline import fn
from support import numbered_files, pipeline, samples, values


def make_tree(root, *names):
    for name in names:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(name)
    return root


def read(count, **arguments):
    data, labels = pipeline(lambda: fn.readers.file(**arguments), count).run()
    return [(bytes(x).decode(), y) for x, y in zip(samples(data), values(labels), strict=True)]


def labels(count, iterations=1, seed=7, **arguments):
    pipe = pipeline(lambda: fn.readers.file(**arguments)[1], count, seed=seed)
    return [values(pipe.run()[0]) for _ in range(iterations)]


def test_class_folders_in_order_of_name(tmp_path):
    ignored = ["top.jpg", "a/notes.txt", "a/._x.jpg", ".cache/q.jpg", "a/deep/y.jpg"]
    make_tree(tmp_path, "c/z.png", "a/x.jpg", "a/B.JPG", *ignored)
    (tmp_path / "b").mkdir()
    expected = [("a/B.JPG", 0), ("a/x.jpg", 0), ("c/z.png", 2)]
    assert read(4, file_root=tmp_path) == expected + expected[:1]
    data, _ = pipeline(lambda: fn.readers.file(file_root=tmp_path), 1).run()
    assert data[0].source_info() == "a/B.JPG"


def test_filters(tmp_path):
    make_tree(tmp_path, "cat/a.txt", "cat/b.TXT", "cow/c.txt", "dog/d.txt")
    filters = {"file_root": tmp_path, "file_filters": "*.txt", "dir_filters": ["c*"]}
    assert read(3, **filters) == [("cat/a.txt", 0), ("cat/b.TXT", 0), ("cow/c.txt", 1)]
    assert read(2, case_sensitive_filter=True, **filters) == [("cat/a.txt", 0), ("cow/c.txt", 1)]


def test_files_and_labels(tmp_path):
    make_tree(tmp_path, "a", "b")
    assert read(2, files=["b", tmp_path / "a"], file_root=tmp_path) == [("b", 0), ("a", 1)]
    assert read(2, files=["b", "a"], labels=[7, -1], file_root=tmp_path) == [("b", 7), ("a", -1)]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_file_list_as_people_save_it(tmp_path, newline):
    make_tree(tmp_path, "my dir/a b.jpg", "café.jpg")
    lines = ["\ufeffmy dir/a b.jpg   3 ", "", "  ", "café.jpg\t4"]
    (tmp_path / "list.txt").write_bytes(newline.join(lines).encode())
    assert read(2, file_list=tmp_path / "list.txt") == [("my dir/a b.jpg", 3), ("café.jpg", 4)]


def test_a_name_that_is_not_utf8(tmp_path):
    name = os.fsdecode(b"a/caf\xe9.jpg")
    (tmp_path / "a").mkdir()
    (tmp_path / name).write_text("x")
    assert pipeline(lambda: fn.readers.file(file_root=tmp_path)).run()[0][0].source_info() == name
    with pytest.raises(feedline.DataError, match=r"caf\\xe9"):
        pipeline(lambda: fn.decoders.image(fn.readers.file(files=[tmp_path / name])[0])).run()


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        ([], "holds no files"),
        (["a.jpg", "b.jpg"], "2 files lie outside any folder"),
        (["a/x.txt"], "`file_filters`"),
        (["train/cat/x.jpg"], "only more folders"),
    ],
)
def test_a_folder_without_samples_says_why(tmp_path, names, cause):
    with pytest.raises(feedline.DataError, match=cause) as caught:
        read(1, file_root=make_tree(tmp_path, *names))
    assert str(tmp_path) in str(caught.value)


def test_missing_things_are_named(tmp_path):
    for arguments in ({"file_root": "gone"}, {"file_list": "gone"}, {"files": ["gone"]}):
        with pytest.raises(feedline.DataError, match="No such file") as caught:
            read(1, **arguments)
        assert "gone" in str(caught.value)
    os.mkfifo(tmp_path / "pipe.jpg")
    for path, cause in ((tmp_path, "a folder"), (tmp_path / "pipe.jpg", "pipe")):
        with pytest.raises(feedline.DataError, match=f"regular file, got .*{cause}"):
            read(1, files=[path])
    (tmp_path / "list").write_text("a.jpg 1\n\nb.jpg cat\n")
    with pytest.raises(feedline.DataError, match=r'list": .* line 3, got "b.jpg cat"'):
        read(1, file_list=tmp_path / "list")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({}, "none of them"),
        ({"files": []}, "name a file"),
        ({"files": ["a"], "labels": [1, 2]}, "each of 1 `files`, got 2"),
        ({"files": ["a"], "shard_id": 2, "num_shards": 2}, "from 0 to 1, got 2"),
        ({"files": ["a"], "num_shards": 2}, "each of 2 shards, got 1"),
        ({"files": ["a"], "random_shuffle": True, "shuffle_after_epoch": True}, "got both"),
    ],
)
def test_wrong_arguments(arguments, cause):
    with pytest.raises(feedline.FeedlineError, match=cause):
        read(1, **arguments)


@pytest.mark.parametrize(
    "arguments",
    [{"file_root": "gs://bucket"}, {"file_list": "gs://bucket/x"}, {"files": ["gs://bucket/x"]}],
)
def test_other_kinds_of_address_are_named(arguments):
    with pytest.raises(feedline.DataError, match=r"expected a local path or s3://.*, got gs://"):
        read(1, **arguments)


def test_shards_in_the_endless_stream(tmp_path):
    files = numbered_files(tmp_path, 7) | {"num_shards": 2}
    assert labels(5, 2, shard_id=1, **files) == [[3, 4, 5, 6, 0], [1, 2, 3, 4, 5]]
    assert labels(5, 1, shard_id=0, stick_to_shard=True, **files) == [[0, 1, 2, 0, 1]]
    padded = labels(3, 4, shard_id=0, pad_last_batch=True, **files)
    assert padded == [[0, 1, 2], [2, 2, 2], [3, 4, 5], [6, 6, 6]]


def test_shuffling_is_a_new_permutation_each_epoch(tmp_path):
    files = numbered_files(tmp_path, 30)
    first, second = labels(30, 2, random_shuffle=True, **files)
    assert sorted(first) == sorted(second) == list(range(30)) != first != second
    assert labels(30, random_shuffle=True, **files) == [first]
    assert labels(30, seed=8, random_shuffle=True, **files) != [first]
    by_epoch = labels(30, 2, shuffle_after_epoch=True, **files)
    assert by_epoch == labels(30, 2, seed=8, shuffle_after_epoch=True, **files)
    assert by_epoch[0] != by_epoch[1]


def test_reader_meta(tmp_path):
    files = numbered_files(tmp_path, 7)
    pipe = pipeline(lambda: fn.readers.file(**files, name="R", num_shards=2, pad_last_batch=True))
    assert pipe.epoch_size() == {"R": 8}
    assert pipe.reader_meta("R")["epoch_size"] == 7
    with pytest.raises(feedline.ArgumentError, match=r"\['R'\], got 'S'"):
        pipe.epoch_size("S")


def test_relative_paths_survive_a_change_of_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(make_tree(tmp_path, "a/x.jpg"))
    pipes = [
        pipeline(lambda: fn.readers.file(file_root=".")[0], 1),
        pipeline(lambda: fn.readers.file(files=["a/x.jpg"])[0], 1),
    ]
    monkeypatch.chdir("/")
    assert [bytes(values(pipe.run()[0])) for pipe in pipes] == [b"a/x.jpg"] * 2


def test_the_folder_that_a_mac_adds_to_a_zip_is_no_class(tmp_path):
    for name in ("__MACOSX/cat/._a.jpg", "cat/a.jpg", "dog/a.jpg"):
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_bytes(b"-")
    assert values(pipeline(lambda: fn.readers.file(file_root=tmp_path)[1], 2).run()[0]) == [0, 1]
