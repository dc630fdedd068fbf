"""`feedline check`."""

import gzip
import io
import os
import sys

import numpy as np
import pytest

from container_files import tar_bytes
from feedline import DataError, eager, limits, set_limits
from feedline.cli import main
from sounds import flac
from support import encode, picture
from video_files import plain_video, require_ffmpeg, video

GOOD = bytes(encode(picture(40, 50)))


@pytest.fixture
def check(tmp_path, capsys, monkeypatch):
    """Writes files, and gives the status, the reasons by name, and the summary."""
    monkeypatch.chdir(tmp_path)

    def run(files, *options):
        for name, data in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(data)
        status = main(["check", ".", *options])
        out, err = capsys.readouterr()
        return status, dict(line[2:].split(": ", 1) for line in out.splitlines()), err

    return run


def test_a_good_folder_passes(check):
    status, bad, summary = check({"a/b/c/1.JPG": GOOD, "a/._1.jpg": b"x", "notes.txt": b"x"})
    assert (status, bad) == (0, {})
    assert (
        summary.startswith("Checked 1 image at") and "all good. Left out 1 other file." in summary
    )
    assert "\r" not in summary
    assert check({}, "--all")[1].keys() == {"notes.txt"}


def test_each_bad_file_is_listed_once(check, device):
    files = {f"{i % 3}/deep/{i}.jpg": GOOD[:-200] if i % 50 == 7 else GOOD for i in range(300)}
    status, bad, summary = check(files | {"empty.png": b""}, "--device", device)
    assert status == 1 and "301 images" in summary and "7 bad" in summary
    assert bad.pop("empty.png") == "expected an image, got an empty file"
    assert bad.keys() == {name for name, data in files.items() if data != GOOD}


def test_nothing_but_bad_files(check):
    status, bad, _ = check({f"{i}.jpg": b"<html>" for i in range(260)})
    assert (status, len(bad)) == (1, 260)


def test_the_verdict_is_that_of_decoding_the_whole_image(check, device):
    rng, files, expected = np.random.default_rng(0), {}, set()
    kinds = [(k, {}) for k in ("JPEG", "PNG", "WEBP", "GIF", "BMP")]
    kinds += [("JPEG", {"progressive": True}), ("JPEG", {"restart_marker_rows": 1})]
    kinds += [("TIFF", {"compression": "tiff_adobe_deflate", "strip_size": 1000})]
    for number, (kind, options) in enumerate(kinds * 12):
        data = encode(picture(70, 60, number), kind, **options).copy()
        start = rng.integers(64, len(data))
        data[start : start + 9] = rng.choice([0, 255, 217], len(data[start : start + 9]))
        files[f"{number}.jpg"] = bytes(data[: start if number % 5 == 0 else None])
        try:
            eager.decoders.image(files[f"{number}.jpg"])
        except DataError:
            expected.add(f"{number}.jpg")
    assert 20 < len(expected) < len(files) - 20
    assert check(files, "--device", device)[1].keys() == expected


def test_links_and_pipes_neither_hang_nor_hide(check, tmp_path):
    (tmp_path / "loop").symlink_to(tmp_path)
    (tmp_path / "self.jpg").symlink_to("self.jpg")
    (tmp_path / "lost.jpg").symlink_to("nowhere")
    os.mkfifo(tmp_path / "pipe.jpg")
    status, bad, summary = check({"a.jpg": GOOD})
    assert status == 1 and "Checked 1 image " in summary
    assert bad.keys() == {"self.jpg", "lost.jpg", "pipe.jpg"} and "broken link" in bad["lost.jpg"]


def test_odd_names_are_escaped_or_exact(tmp_path, capfdbinary):
    path = os.fsencode(tmp_path) + b"/\x1b[2J\n\xff \xc3\xa9.jpg"
    open(path, "wb").close()
    assert main(["check", str(tmp_path)]) == 1
    expected = rf"{tmp_path}/\x1b[2J\n\xff é.jpg: expected an image, got an empty file" + "\n"
    assert capfdbinary.readouterr().out == expected.encode()
    assert main(["check", "-0", str(tmp_path)]) == 1
    assert capfdbinary.readouterr().out == path + b"\0"


def test_tars_are_looked_into(check, device):
    members = [(f"{i}.left.jpg", b"x" if i == 140 else GOOD) for i in range(150)]
    whole = tar_bytes([*members, ("150.txt", b"x"), ("._1.jpg", b"x")])
    small = tar_bytes(members[:4])
    second = small.index(b"1.left.jpg")
    files = {
        "a.tar": whole,
        "b.tgz": gzip.compress(tar_bytes(members[139:142]), 1),
        "joined.tar": small + tar_bytes([("e.png", b"")]),
        "cut.tar": small[: second + 700],
        "cut.tar.gz": gzip.compress(small)[:-4],
        "header.tar": small[:second] + b"?" + small[second + 1 :],
        "empty.tar": b"",
    }
    status, bad, _ = check(files, "--device", device)
    inside = {"a.tar:140.left.jpg", "b.tgz:140.left.jpg", "joined.tar:e.png"}
    assert status == 1
    assert bad.keys() == inside | {"cut.tar", "cut.tar.gz", "header.tar", "empty.tar"}


def test_members_have_the_readers_limit(check):
    before = limits()
    try:
        set_limits(max_record_bytes=len(GOOD))
        assert check({"a.tar": tar_bytes([("0.jpg", GOOD)])})[:2] == (0, {})
        set_limits(max_record_bytes=len(GOOD) - 1)
        assert "FEEDLINE_MAX_RECORD_BYTES" in check({})[1]["a.tar"]
    finally:
        set_limits(**before)


def test_sounds_and_videos_are_checked_loose_and_in_tars(check):
    require_ffmpeg()
    rng = np.random.default_rng(0)
    sound, long = flac(rng.integers(-99, 99, (60, 1))), plain_video(rng, 600)
    files = {f"{i}.flac": sound[:-5] if i == 17 else sound for i in range(20)}
    files |= {f"{i}.y4m": b"<html>" if i == 17 else plain_video(rng) for i in range(20)}
    files |= {"long.y4m": long, "none.y4m": plain_video(rng, 0), "a.jpg": GOOD, "a.bin": sound}
    tar = tar_bytes([*files.items(), ("last.jpg", GOOD)])
    expected = {"17.flac", "17.y4m", "none.y4m"}

    status, bad, summary = check(files | {"a.tar": tar[: tar.index(b"last.jpg") + 600]})
    assert status == 1 and "2 images, 40 sounds, 44 videos and 1 tar at" in summary
    assert bad.keys() == {"a.tar"} | expected | {f"a.tar:{name}" for name in expected}
    assert all(bad[name] == bad[f"a.tar:{name}"] for name in expected) and "7 bad" in summary

    _, bad, summary = check({}, "--only", "sound", "--all")
    assert bad.keys() == {"a.tar", "17.flac", "a.tar:17.flac"}
    assert "42 sounds and 1 tar" in summary and "Left out 23 other files" in summary


def test_damage_within_a_video_is_found(check):
    good = video("b_frames.mp4")
    middle = len(good) // 2
    damaged = good[:middle] + b"\xff" * 2000 + good[middle + 2000 :]
    name = os.fsdecode(b"\xff.mp4")
    status, bad, _ = check({"good.mp4": good, name: damaged, "cut.mp4": good[:middle]})
    assert status == 1 and bad.keys() == {r"\xff.mp4", "cut.mp4"}


def test_a_terminal_gets_a_progress_bar(check, monkeypatch):
    monkeypatch.setattr(sys, "stderr", terminal := io.StringIO())
    terminal.isatty = lambda: True
    check({"a.jpg": GOOD})
    assert "####] 100%  1 checked" in terminal.getvalue()
    assert terminal.getvalue().rpartition("\r\x1b[K")[2].startswith("Checked")


def test_checking_nothing_is_an_error(check):
    status, _, message = check({"a.txt": b""})
    assert status == 2 and "got none; --all" in message
    status, _, message = check({}, "absent")
    assert status == 2 and '"absent" does not exist' in message
