import json
import re

import numpy as np
import pytest

from feedline import DataError, Loader, fn
from sounds import flac, loaded, saved, sound
from support import assert_same, pipeline, samples, values
from test_examples import run

TEXTS = ["héllo {world", 'a "quote" \\', ""]


def write(path, entries):
    path.write_text("".join(json.dumps(entry) + "\n" for entry in entries))
    return path


def reader(manifest, batch_size=3, on_error="raise", **options):
    def graph():
        return tuple(fn.readers.nemo_asr(manifest_filepaths=manifest, **options))

    return pipeline(graph, batch_size, on_error=on_error)


@pytest.fixture
def entries(tmp_path):
    for i in range(3):
        (tmp_path / f"{i}.wav").write_bytes(saved(sound(1001 * (i + 1), 2, i), rate=8000))
    return [{"audio_filepath": f"{i}.wav", "text": text} for i, text in enumerate(TEXTS)]


def test_outputs(tmp_path, entries):
    entries[0]["duration"] = 1001 / 8000
    entries[1]["duration"] = 99
    del entries[2]["text"]
    manifests = [write(tmp_path / "a.json", entries[:1]), write(tmp_path / "b.json", entries[1:])]
    sounds, rates, texts, indices = reader(manifests, downmix=False, read_idxs=True).run()
    assert_same(samples(sounds), [loaded((tmp_path / f"{i}.wav").read_bytes()) for i in range(3)])
    assert values(rates) == [8000] * 3
    assert [bytes(text).decode() for text in samples(texts)] == TEXTS
    assert texts.layout() == "U"
    assert_same(samples(indices), list(np.int64([[0], [1], [2]])))

    sounds, texts = reader(manifests, sample_rate=16000, read_sample_rate=False).run()
    assert [s.shape for s in samples(sounds)] == [(2002,), (4004,), (6006,)]


@pytest.mark.parametrize(
    "save",
    [
        lambda lines: "\r\n\r\n".join(map(json.dumps, lines)).encode("utf-8-sig"),
        lambda lines: "\n".join(json.dumps(x, ensure_ascii=False) for x in lines).encode("utf-16"),
        lambda lines: b"".join(json.dumps(x, indent=2).encode("utf-8-sig") for x in lines),
        lambda lines: json.dumps(
            [x | {"offset": None, "n": np.nan} for x in lines], indent=1
        ).encode(),
    ],
)
def test_manifests_as_people_save_them(tmp_path, entries, save):
    (tmp_path / "all.json").write_bytes(save(entries))
    ((_, _, texts),) = Loader(reader(tmp_path / "all.json", 4), framework="numpy")
    assert list(texts) == TEXTS


def test_paths_may_start_from_the_current_folder(tmp_path, entries, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "lists").mkdir()
    assert len(reader(write(tmp_path / "lists" / "all.json", entries)).run()[0]) == 3


@pytest.mark.parametrize(
    ("kind", "subtype", "frames", "bound"),
    [("WAV", None, 40000, 0), ("WAV", "GSM610", 40000, 0), ("FLAC", None, 40000, 0),
     ("FLAC", None, 400000, 0), ("OGG", None, 90000, 1e-6), ("OGG", "OPUS", 40000, 1e-2),
     ("MP3", None, 40000, 1e-6)],
)  # fmt: skip
def test_excerpts(tmp_path, kind, subtype, frames, bound):
    (tmp_path / "long").write_bytes(saved(sound(frames), kind, subtype))
    spans = [(0, None), (0, 801), (4096, 4096), (20011, 9999), (frames - 300, 999), (frames, 5)]
    lines = [
        {"audio_filepath": "long", "offset": start / 16000, "duration": size and size / 16000}
        for start, size in spans
    ]
    got = samples(reader(write(tmp_path / "all.json", lines), len(lines)).run()[0])
    for part, (start, size) in zip(got, spans, strict=True):
        np.testing.assert_allclose(part, got[0][start:][:size], 0, bound, strict=True)


@pytest.mark.parametrize("states_durations", [True, False])
def test_durations_filter_and_bucket(tmp_path, entries, states_durations):
    for i, entry in enumerate(entries if states_durations else []):
        entry["duration"] = 1001 * (i + 1) / 8000
    manifest = write(tmp_path / "all.json", entries * 4)
    kept = reader(manifest, min_duration=0.2, max_duration=2002 / 8000).run()[0]
    assert [len(clip) for clip in samples(kept)] == [2002] * 3

    pipe = reader(manifest, 4, random_shuffle=True, bucket_lengths=[1001, 2002, 3003])
    shapes = sorted(clips.shape for clips, _, _ in Loader(pipe, framework="numpy"))
    assert shapes == [(4, 1001), (4, 2002), (4, 3003)]


def test_bad_files_are_named_or_skipped(tmp_path, entries):
    (tmp_path / "0.wav").write_bytes((tmp_path / "0.wav").read_bytes()[:999])
    entries += [{"audio_filepath": "missing.wav"}, entries[1] | {"offset": 9}]
    manifest = write(tmp_path / "all.json", entries)
    with pytest.raises(DataError, match=r"(?s)truncated.*0\.wav"):
        reader(manifest).run()
    pipe = reader(manifest, 5, "skip", min_duration=0.01)
    assert len(pipe.run()[0]) == 2
    assert [item.source.rpartition("/")[2] for item in pipe.skipped] == [
        "0.wav",
        "missing.wav",
        "1.wav",
    ]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"text": "x"}', "audio_filepath"),
        ('{"audio_filepath": "a\\u0000b"}', "a path"),
        ('{"audio_filepath": "0.wav", "duration": -1}', "seconds at duration"),
        ('{"audio_filepath": "0.wav", "text": "cut', "JSON value"),
        ("0.wav 3.5", "JSON value"),
    ],
)
def test_errors_name_the_line(tmp_path, line, message):
    good = '{"audio_filepath": "0.wav"}\n'
    (tmp_path / "all.json").write_text(f"{good}\n{line}\n{good}")
    with pytest.raises(DataError, match=f"{message}.* line 3 of .*all.json"):
        reader(tmp_path / "all.json").run()


def test_the_example(tmp_path, device):
    lines = [{"audio_filepath": f"{i}.flac", "text": "é" * i} for i in range(6)]
    for i in range(6):
        file = flac(sound(4000 * (1 + i % 2), 1) * 100, 8, 8000)
        (tmp_path / f"{i}.flac").write_bytes(file[:-1] if i == 5 else file)
    done = run("speech.py", write(tmp_path / "all.json", lines), "--framework=numpy", device=device)
    assert done.returncode == 0, done.stderr
    used, padded = map(
        int, re.search(r"5 clips, 20 bytes of text, (\d+) of (\d+)", done.stdout).groups()
    )
    assert 310 <= used <= padded <= 390
    assert "5.flac" in done.stderr
