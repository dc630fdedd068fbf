"""Containers that are streamed or remote, and what sampling and checkpoints ask of containers."""

import gzip
import itertools
import os
import shutil

import numpy as np
import pytest

from container_files import example, read, read_epoch, recordio_record, saved, tar_bytes, tf_record
from feedline import ArgumentError, DataError, Loader, fn, tfrecord
from servers import web_server
from support import encode, numbered_files, picture, pipeline

wds = fn.readers.webdataset
ROWS = [(bytes([i]) * (50 * i + 1), b"%d" % i) for i in range(24)]
STRING = tfrecord.FixedLenFeature([], tfrecord.string)


def as_tar(rows):
    return tar_bytes([(f"{b.decode()}.{e}", x) for a, b in rows for e, x in [("a", a), ("cls", b)]])


def as_tfrecord(rows):
    return b"".join(tf_record(example({"a": [a], "b": [b]})) for a, b in rows)


def tar_reader(path, **arguments):
    return wds(paths=path, ext=["a", "cls"], **arguments)


def tfrecord_reader(path, **arguments):
    return list(
        fn.readers.tfrecord(path=path, features={"a": STRING, "b": STRING}, **arguments).values()
    )


KINDS = pytest.mark.parametrize(
    ("pack", "reader"), [(as_tar, tar_reader), (as_tfrecord, tfrecord_reader)]
)


def shards(folder, pack):
    """One of gzip, one plain, and one of several gzip members; the names tell nothing."""
    first, second, third = (pack(ROWS[i : i + 8]) for i in (0, 8, 16))
    members = b"".join(gzip.compress(third[i : i + 999]) for i in range(0, len(third), 999))
    for i, data in enumerate([gzip.compress(first), second, members]):
        saved(folder / str(i), data)
    return folder / "{0..2}"


def loader(reader, path, seed=1, **arguments):
    return Loader(pipeline(lambda: tuple(reader(path, **arguments)), 4, seed=seed), "numpy")


def numbers(batches):
    return [[int(bytes(label)) for label in labels] for _, labels in batches]


@pytest.fixture
def web(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    with web_server() as server:
        yield server


@KINDS
def test_gzip_is_recognized_and_streamed(tmp_path, pack, reader):
    assert read(reader, path=shards(tmp_path, pack)) == ROWS
    with pytest.raises(TypeError, match="no length"):
        len(loader(reader, tmp_path / "0"))


@KINDS
def test_a_stream_resumes_after_any_batch_and_in_another_folder(tmp_path, pack, reader):
    (tmp_path / "a").mkdir()
    options = {"random_shuffle": True, "shuffle_window": 5}
    original = loader(reader, shards(tmp_path / "a", pack), **options)
    steps = [(numbers([batch])[0], original.state_dict()) for batch in original]
    batches = [batch for batch, _ in steps]
    assert sorted(itertools.chain(*batches)) == list(range(24))
    moved = shutil.copytree(tmp_path / "a", tmp_path / "b")
    for step, (_, state) in enumerate(steps[:-1]):
        resumed = loader(reader, moved / "{0..2}", seed=None, **options)
        resumed.load_state_dict(state)
        assert numbers(resumed) == batches[step + 1 :]


def test_a_stream_that_would_be_dropped_whole_says_so(tmp_path):
    path = saved(tmp_path / "a.tgz", gzip.compress(as_tar(ROWS[:3])))
    with pytest.raises(DataError, match=r'batch of 4 .*"drop", got 3 samples'):
        list(Loader(pipeline(lambda: tuple(tar_reader([path]))), "numpy", "drop"))


@pytest.mark.parametrize("last_batch", ["partial", "drop", "pad"])
@pytest.mark.parametrize("length", [None, 13])
def test_uneven_ranks_of_a_stream_stay_in_step_and_resume_anywhere(tmp_path, last_batch, length):
    cuts = itertools.pairwise([0, 1, 4, 13])
    paths = [saved(tmp_path / str(a), gzip.compress(as_tar(ROWS[a:b]))) for a, b in cuts]
    options = {"random_shuffle": True, "shuffle_window": 3, "samples_per_epoch": length}

    def rank(number, seed):
        pipe = pipeline(
            lambda: tuple(tar_reader(paths, shard_id=number, num_shards=3, **options)), seed=seed
        )
        return Loader(pipe, "numpy", last_batch)

    firsts = []
    for number in range(3):
        original = rank(number, seed=number)
        steps = [(numbers([batch])[0], original.state_dict()) for batch in original]
        first, second = [batch for batch, _ in steps], numbers(original)
        assert len(first) == len(second) == (1 if last_batch == "drop" else 2)
        assert all(len(batch) == 4 if last_batch != "partial" else batch for batch in first)
        for done, (_, state) in enumerate(steps, 1):
            resumed = rank(number, seed=None)
            resumed.load_state_dict(state)
            assert [numbers(resumed), numbers(resumed)] == [first[done:], second]
        firsts += itertools.chain(*first)
    if length is None:
        assert len(set(firsts)) == (12 if last_batch == "drop" else 13)
    assert len(firsts) == {"partial": 13, "drop": 12, "pad": 24}[last_batch]


@KINDS
@pytest.mark.parametrize("store", [bytes, gzip.compress])
def test_a_state_of_other_data_is_refused(tmp_path, pack, reader, store):
    first = loader(reader, saved(tmp_path / "a", store(pack(ROWS[:8]))))
    other = loader(reader, saved(tmp_path / "b", store(pack(ROWS[:8][::-1]))))
    with pytest.raises(ArgumentError, match="another data set"):
        other.load_state_dict(first.state_dict())


@KINDS
def test_a_stream_goes_on_after_damage(tmp_path, pack, reader):
    damaged = saved(tmp_path / "a", gzip.compress(b"x" * 9 + pack(ROWS[:8])[9:]))
    cut = saved(tmp_path / "b", gzip.compress(pack(ROWS[8:16]), 0)[: len(pack(ROWS[8:9])) // 10])
    paths = [damaged, cut, saved(tmp_path / "c", pack(ROWS[16:]))]
    rows, (first, second) = read_epoch(reader, "skip", path=paths)
    assert rows == ROWS[1:8] + ROWS[16:]
    assert first.source == f"{damaged} at offset 0"
    assert f'"{cut}": expected gzip data at offset {cut.stat().st_size}' in second.reason


@pytest.mark.parametrize(
    ("store", "options"),
    [
        (gzip.compress, {"samples_per_epoch": 6}),
        (bytes, {"batch_budget": 2, "sample_sizes": [1] * 6}),
    ],
)
def test_a_longer_reader_runs_on_beside_a_stream_or_buckets(tmp_path, store, options):
    files, path = numbered_files(tmp_path, 10), saved(tmp_path / "a", store(as_tar(ROWS[:6])))
    pipe = pipeline(lambda: (tar_reader(path, **options)[1], fn.readers.file(**files)[0]))
    epochs = [numbers(Loader(pipe, "numpy")) for _ in range(2)]
    assert [n for epoch in epochs for batch in epoch for n in batch] == [*range(10), 0, 1]


def test_a_streamed_sample_that_lacks_a_component(tmp_path):
    members = [("1.a", b"1"), ("2.a", b"2"), ("2.b", b"3"), ("3.b", b"4")]
    given = {
        "paths": saved(tmp_path / "a", gzip.compress(tar_bytes(members))),
        "ext": ["a", "b", "a;b"],
    }
    assert read(wds, **given) == [(b"1", b"", b"1"), (b"2", b"3", b"2"), (b"", b"4", b"4")]
    assert read(wds, **given, missing_component_behavior="skip") == [(b"2", b"3", b"2")]
    with pytest.raises(DataError, match='"b" in sample "1"'):
        read(wds, **given, missing_component_behavior="error")


@KINDS
def test_remote_files_stream_in_few_requests(web, pack, reader):
    web.files = {"/0": pack(ROWS[:12]), "/1": gzip.compress(pack(ROWS[12:]))}
    batches = loader(reader, web.url + "/{0,1}", samples_per_epoch=24)
    assert list(itertools.chain(*numbers(batches))) == list(range(24))
    assert len({(request["path"], request["range"]) for request in web.requests}) <= 4


def test_a_large_remote_tar_is_read_in_growing_ranges(web):
    rows = [(np.random.default_rng(i).bytes(300_000), b"%d" % i) for i in range(20)]
    web.files = {"/a": as_tar(rows)}
    assert read(tar_reader, path=web.url + "/a") == rows
    assert len({request["range"] for request in web.requests}) == 5


def test_remote_files_with_indexes_are_read_at_random(web):
    offsets = [0, *itertools.accumulate(len(as_tfrecord([row])) for row in ROWS)]
    index = "".join(f"{a} {b - a}\n" for a, b in itertools.pairwise(offsets))
    web.files = {"/a": as_tfrecord(ROWS), "/a.idx": index.encode()}
    given = {"path": web.url + "/a", "index_path": web.url + "/a.idx"}
    assert len(loader(tfrecord_reader, **given)) == 6
    rows = read(tfrecord_reader, **given, random_shuffle=True)
    assert sorted(rows) == ROWS != rows


def test_a_missing_remote_shard_is_found_on_opening(web):
    web.files = {"/0": as_tar(ROWS)}
    with pytest.raises(DataError, match=r"/1\?Signature=\.\.\..*404"):
        pipeline(lambda: tuple(tar_reader(web.url + "/{0,1}?Signature=hush")))


def test_classes_are_balanced(tmp_path):
    classes = [0] * 27 + [5] * 3
    members = [
        m for i, c in enumerate(classes) for m in [(f"{i}.a", b"-"), (f"{i}.cls", b"%d\n" % c)]
    ]
    rows = read(
        tar_reader,
        path=saved(tmp_path / "a", tar_bytes(members)),
        class_balanced=True,
        samples_per_epoch=400,
    )
    assert 150 < rows.count((b"-", b"5\n")) < 250
    records = b"".join(
        recordio_record(b"-", [c, 1.0] if i % 2 else c) for i, c in enumerate(classes)
    )
    rows = read(
        fn.readers.mxnet,
        path=saved(tmp_path / "b", records),
        class_balanced=True,
        samples_per_epoch=400,
    )
    assert 150 < sum(labels[0] == 5 for _, labels in rows) < 250


def test_a_tars_samples_are_bucketed_by_shape_or_length(tmp_path):
    rows = [(bytes(encode(picture(*[(16, 32), (32, 16)][i % 2]))), b"%d" % i) for i in range(16)]
    batches = numbers(
        loader(tar_reader, saved(tmp_path / "a", as_tar(rows)), bucket_shapes=[(8, 16), (16, 8)])
    )
    assert sorted(len({n % 2 for n in batch}) for batch in batches) == [1] * 4
    batches = numbers(
        loader(
            tar_reader,
            saved(tmp_path / "b", as_tar(ROWS[1:17])),
            bucket_lengths=[401, 2000],
            random_shuffle=True,
        )
    )
    assert sorted(len({n > 8 for n in batch}) for batch in batches) == [1] * 4
