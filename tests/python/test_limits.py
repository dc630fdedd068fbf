"""Each limit can be read and changed, and its refusal names the file, the limit and the cure."""

import gzip
import os
import tarfile
import threading

import numpy as np
import pytest

import feedline
import numbered_pipelines as kinds
from children import TIGHT_MALLOC, isolated, run_child, spare_memory
from container_files import saved, tar_bytes
from feedline import ArgumentError, DataError, Loader, OutOfMemoryError, fn
from numbered_pipelines import ALL, epoch_of, loader_of
from sounds import flac
from support import apply, encode, picture, pipeline, values
from video_files import as_array, require_ffmpeg

DEFAULTS = {
    "max_pixels": 178_956_970,
    "max_audio_samples": 2**30,
    "max_video_frames": 2**25,
    "max_record_bytes": 4 << 30,
    "max_sample_bytes": 16 << 30,
    "max_nesting": 1024,
    "max_queued_bytes": 16 << 30,
    "max_read_ahead_bytes": 1600 << 20,
    "max_listed_skips": 100_000,
}


@pytest.fixture(autouse=True)
def restore_limits():
    yield
    feedline.set_limits(**DEFAULTS)


def test_limits_change_all_together_or_not_at_all():
    assert feedline.limits() == DEFAULTS
    feedline.set_limits(max_pixels=1e9)
    for wrong in (
        {"max_pixel": 1},
        {"max_nesting": 10**6},
        {"max_nesting": 0},
        {"max_nesting": "2"},
    ):
        with pytest.raises(ArgumentError, match=next(iter(wrong))):
            feedline.set_limits(max_record_bytes=5, **wrong)
    assert feedline.limits() == DEFAULTS | {"max_pixels": 10**9}


def print_a_limit():
    pipeline(fn.random.coin_flip)
    print(feedline.limits()["max_record_bytes"])


def test_the_environment_sets_the_first_values():
    assert run_child(print_a_limit, (), {"FEEDLINE_MAX_RECORD_BYTES": "77"}).stdout == "77\n"
    wrong = run_child(print_a_limit, (), {"FEEDLINE_MAX_PIXELS": "1e9"})
    assert "expected FEEDLINE_MAX_PIXELS to be a whole number" in wrong.stderr


def check_limit(folder, name, data, operator, least):
    """The file passes with a limit of `least`, and not below."""
    path = saved(folder / "file", bytes(data))

    def run(limit):
        feedline.set_limits(**{name: limit})
        return pipeline(lambda: operator(fn.readers.file(files=[path])[0]), 1).run()

    assert len(run(least)[0]) == 1
    with pytest.raises(DataError, match=rf"(?s)most {least - 1} .*FEEDLINE_{name.upper()}.*{path}"):
        run(least - 1)


@pytest.mark.parametrize(
    ("name", "data", "operator", "least"),
    [
        ("max_pixels", encode(picture(9, 7)), fn.decoders.image, 63),
        ("max_audio_samples", flac(np.zeros((50, 2), int)), fn.decoders.audio, 100),
        ("max_record_bytes", bytes(99), fn.copy, 99),
        ("max_sample_bytes", bytes(99), lambda x: fn.cast(x, dtype=np.float32), 396),
    ],
    ids=["pixels", "audio", "record", "sample"],
)
def test_a_limit_is_exact(tmp_path, name, data, operator, least):
    check_limit(tmp_path, name, data, operator, least)


def test_the_limits_on_videos(tmp_path):
    require_ffmpeg()
    video = b"YUV4MPEG2 W8 H6 F25:1 C420jpeg\n" + (b"FRAME\n" + bytes(72)) * 5
    check_limit(tmp_path, "max_video_frames", video, fn.experimental.decoders.video, 5)
    feedline.set_limits(**DEFAULTS)
    feedline.set_limits(max_pixels=47)
    with pytest.raises(DataError, match=r"47 pixels, got 8x6.*max_pixels"):
        apply(fn.experimental.decoders.video, [as_array(video)])


def test_the_limit_on_nesting(tmp_path):
    text = '{"a": 1, "b": ' + "[" * 2000 + "1" + "]" * 2000 + "}"
    check_limit(
        tmp_path, "max_nesting", text.encode(), lambda x: fn.decoders.json(x, field="a"), 2001
    )


def test_a_decoders_own_limit_comes_before_the_processs():
    feedline.set_limits(max_pixels=1)
    assert apply(lambda x: fn.decoders.image(x, max_pixels=63), [encode(picture(9, 7))])


@pytest.mark.parametrize("kind", ["tars", "tar_stream", "records", "record_stream", "lmdb"])
def test_the_limit_on_records_holds_in_containers(tmp_path, kind):
    graph = getattr(kinds, kind)(tmp_path)
    feedline.set_limits(max_record_bytes=599)
    with pytest.raises(DataError, match=rf"(?s)599 bytes.*max_record_bytes.*{tmp_path}"):
        epoch_of(loader_of(graph, on_error="raise"))
    feedline.set_limits(max_record_bytes=700)
    assert epoch_of(loader_of(graph)) == ALL


@isolated(**TIGHT_MALLOC)
def test_what_inflates_past_a_limit_is_refused_without_the_memory(tmp_path):
    size = 128 << 20
    header = tarfile.TarInfo("1.bin")
    header.size = size
    parts = [gzip.compress(header.tobuf()), gzip.compress(bytes(1 << 20)) * (size >> 20)]
    tar = saved(tmp_path / "tar", b"".join(parts) + gzip.compress(tar_bytes([("2.bin", b"next")])))
    with open(sparse := tmp_path / "sparse", "wb") as file:
        file.truncate(5 << 30)
    array = np.lib.format.open_memmap(tmp_path / "a.npy", "w+", np.uint8, (17 << 30,))
    del array

    def reasons(loader):
        assert epoch_of(loader) == []
        return loader.pipe.skipped[0].reason

    options = {"num_threads": 1, "max_failure_share": 1}
    whole = loader_of(lambda: fn.readers.file(files=[sparse]), **options)
    arrays = loader_of(lambda: fn.readers.numpy(files=[tmp_path / "a.npy"]), **options)
    with spare_memory(100 << 20):
        assert "max_record_bytes" in reasons(whole) and "max_sample_bytes" in reasons(arrays)
        feedline.set_limits(max_record_bytes=size - 1)
        pipe = pipeline(lambda: fn.readers.webdataset(paths=[tar], ext=["bin"]), 1, on_error="skip")
        assert [bytes(values(pipe.run()[0])) for _ in range(2)] == [b"", b"next"]
        assert "1.bin" in pipe.skipped[0].reason


def test_feeding_is_refused_while_too_much_waits():
    feedline.set_limits(max_queued_bytes=1000)
    pipe = pipeline(lambda: fn.external_source(name="x"), 1)
    for number in range(3):
        pipe.feed_input("x", np.full((1, 500), number, np.uint8))
    with pytest.raises(OutOfMemoryError, match=r'"x".*1000 bytes.*got 1500.*max_queued_bytes'):
        pipe.feed_input("x", np.zeros((1, 1), np.uint8))
    assert [values(pipe.run()[0])[0] for _ in range(3)] == [0, 1, 2]
    for _ in range(9):
        pipe.run(x=np.zeros((1, 5000), np.uint8))


def test_only_the_latest_skipped_samples_are_listed():
    feedline.set_limits(max_listed_skips=3)
    names = [f"/no/{number}" for number in range(8)]
    pipe = pipeline(lambda: fn.readers.file(files=names), on_error="skip", max_failure_share=1)
    list(Loader(pipe, "numpy"))
    assert [sample.source for sample in pipe.skipped] == names[5:] and pipe.stats().skipped == 8


@isolated
def test_graphs_and_expressions_have_no_limit_on_depth():
    def graph():
        number = fn.external_source(lambda: np.zeros(1, np.int32))
        for _ in range(5000):
            number = fn.copy(number) + 1
        for _ in range(5000):
            number = 1 + number
        return number

    def work():
        pipe = pipeline(graph, 1)
        results.extend(values(pipe.run()[0]))
        results.append(len(pipe.explain()) > 0)

    results = []
    threading.stack_size(256 << 10)  # Far too small for a call at each level.
    (thread := threading.Thread(target=work)).start()
    thread.join()
    assert results == [10_000, True]


@isolated
def test_the_default_thread_count_follows_the_affinity_mask():
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    assert pipeline(fn.random.coin_flip, num_threads=None).num_threads == 1


@pytest.mark.parametrize("name", ["max_pixels", "max_record_bytes"])
def test_the_limits_hold_for_sequences_of_images(tmp_path, name):
    (tmp_path / "clip").mkdir()
    saved(tmp_path / "clip/0.jpg", bytes(encode(picture(9, 7))))
    feedline.set_limits(**{name: 62})
    with pytest.raises(DataError, match=rf"0\.jpg.*{name}"):
        pipeline(lambda: fn.readers.sequence(file_root=tmp_path, sequence_length=1)).run()
