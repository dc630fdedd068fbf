"""Bad files fail with their names, in silence, and open nothing else."""

import io

import numpy as np
import pytest

import feedline
from feedline import fn
from support import assert_same, pipeline, samples, source
from video_files import VIDEOS, all_frames, as_array, decode, h264, hevc, save, video

NAME = "b_frames.mp4"


@pytest.mark.parametrize(
    "name", [NAME, "header_first.mp4", "open_gop.mkv", "vp9.webm", "mpeg4.avi", "h264.flv"]
)
def test_a_truncated_file_fails_even_for_its_first_frame(name, capfd):
    data = video(name)
    for share in (0, 0.01, 0.5, 0.8):
        with pytest.raises(feedline.DataError, match="expected a"):
            decode(data[: int(share * len(data))], frames=[0])
    assert capfd.readouterr() == ("", "")


def test_a_bad_file_is_one_sample_that_fails(device, tmp_path):
    (good,) = save(tmp_path, NAME)
    (cut := tmp_path / "cut.webm").write_bytes(video("vp9.webm")[:-2000])
    paths = [cut, good, tmp_path / "gone.mp4"]

    def graph():
        return fn.readers.video(filenames=paths, sequence_length=15, device=device)

    with pytest.raises(feedline.DataError, match=r"(?s)truncated.*cut\.webm"):
        pipeline(graph).run()
    pipe = pipeline(graph, on_error="skip")
    assert_same(samples(pipe.run()[0]), np.split(all_frames(NAME), 2))
    assert [item.source for item in pipe.skipped] == [str(paths[0]), str(paths[2])]


@pytest.mark.parametrize("encoder", [h264, hevc])
def test_damage_fails_only_the_clips_near_it(encoder, tmp_path):
    data = bytearray(encoder(times=range(64), size=(64, 64)))
    whole = decode(data)
    with pytest.importorskip("av").open(io.BytesIO(data)) as file:
        key = [packet for packet in file.demux() if packet.is_keyframe][5]
    data[key.pos : key.pos + key.size] = bytes(key.size)
    (path := tmp_path / "holed.mp4").write_bytes(data)
    options = {"filenames": [path], "sequence_length": 8, "enable_frame_num": True}
    pipe = pipeline(lambda: fn.readers.video(**options), 8, on_error="skip")
    clips, firsts = map(samples, pipe.run())
    assert {0, 8, 16, 24, 56} <= {int(first) for (first,) in firsts} <= {0, 8, 16, 24, 32, 48, 56}
    assert_same(clips, [whole[first : first + 8] for (first,) in firsts])


@pytest.mark.parametrize(
    "playlist",
    [
        "ffconcat version 1.0\nfile h264.ts\n",
        "#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:1.2,\n{path}\n#EXT-X-ENDLIST\n",
        "#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:1.2,\nfile://{path}\n#EXT-X-ENDLIST\n",
    ],
)
def test_a_playlist_is_refused(playlist, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = playlist.format(path=save(tmp_path, "h264.ts")[0])
    (tmp_path / "list.m3u8").write_text(text)
    with pytest.raises(feedline.DataError, match="expected a video in a container"):
        decode(text.encode())
    with pytest.raises(feedline.DataError, match="expected a video in a container"):
        pipeline(lambda: fn.readers.video(filenames=["list.m3u8"], sequence_length=1)).run()


def test_a_name_is_never_a_protocol(tmp_path, monkeypatch):
    monkeypatch.chdir(save(tmp_path, "h264.ts")[0].parent)
    with pytest.raises(feedline.DataError, match="No such file"):
        pipeline(lambda: fn.readers.video(filenames=["concat:h264.ts"], sequence_length=1)).run()


def damaged(data, rng):
    data = as_array(data).copy()
    # Headers lie at either end.
    places = [rng.integers(len(data)), rng.integers(400), len(data) - 1 - rng.integers(900)]
    start = rng.choice(places)
    stretch = data[start : start + rng.choice([1, 4, 300])]
    stretch[:] = (
        rng.choice([0, 255]) if rng.random() < 0.4 else rng.integers(256, size=len(stretch))
    )
    return data[: rng.integers(len(data))] if rng.random() < 0.1 else data


@pytest.mark.parametrize("name", VIDEOS)
def test_random_damage_is_decoded_or_skipped(name, decoder_device, capfd):
    rng = np.random.default_rng(list(name.encode()))
    files = [damaged(video(name), rng) for _ in range(12)] + [as_array(video(name))]
    capfd.readouterr()

    def graph():
        return fn.experimental.decoders.video(source(files), frames=[19, 2], device=decoder_device)

    pipe = pipeline(graph, len(files), on_error="skip", prefetch_queue_depth=1)
    clips = samples(pipe.run()[0])
    assert len(clips) + len(pipe.skipped) == len(files)
    assert_same(clips[-1:], [all_frames(name)[[19, 2]]])
    assert capfd.readouterr() == ("", "")
