import os

import numpy as np
import pytest

import feedline
from feedline import fn, types
from support import assert_same, pipeline, samples
from video_files import all_frames, save

NAME = "b_frames.mp4"
READER, PADDING_READER = fn.readers.video, fn.experimental.readers.video


def epoch(reader, **options):
    """For each clip, its outputs."""
    pipe = pipeline(lambda: reader(name="reader", **options), 1)
    count = pipe.epoch_size("reader")
    return [[samples(output)[0] for output in pipe.run()] for _ in range(count)]


@pytest.mark.parametrize(
    ("reader", "options", "clips"),
    [
        (READER, {"stride": 4}, [[0, 4, 8], [12, 16, 20]]),
        (READER, {"stride": 4, "step": 21}, [[0, 4, 8], [21, 25, 29]]),
        (
            READER,
            {"stride": 9, "step": 13, "pad_sequences": True},
            [[0, 9, 18], [13, 22, -1], [26, -1, -1]],
        ),
        (PADDING_READER, {"stride": 4, "step": 21}, [[0, 4, 8]]),
        (
            PADDING_READER,
            {"stride": 9, "step": 13, "pad_mode": "constant", "fill_value": 7},
            [[0, 9, 18], [13, 22, -1]],
        ),
        (PADDING_READER, {"stride": 9, "pad_mode": "edge"}, [[0, 9, 18], [27, 29, 29]]),
        (PADDING_READER, {"stride": 9, "pad_mode": "reflect"}, [[0, 9, 18], [27, 22, 13]]),
        (PADDING_READER, {"stride": 20, "pad_mode": "symmetric"}, [[0, 20, 19]]),
    ],
)
def test_cutting_a_video(reader, options, clips, device, tmp_path):
    whole = all_frames(NAME)
    whole = np.concatenate([whole, np.full_like(whole[:1], options.get("fill_value", 0))])
    notes = {"labels": [8], "enable_frame_num": True, "enable_timestamps": True, "device": device}
    got = epoch(reader, filenames=save(tmp_path, NAME), sequence_length=3, **notes, **options)
    for outputs, frames in zip(got, map(np.int32, clips), strict=True):
        times = np.where(frames < 0, -1, frames / 25)
        assert_same(outputs, [whole[frames], np.int32([8]), frames[:1], times])


def test_videos_that_give_no_clip_are_named(tmp_path, caplog):
    names = save(tmp_path, NAME, "joined_late.ts")
    assert len(epoch(READER, filenames=names, sequence_length=20)) == 2
    assert not caplog.messages
    assert len(epoch(READER, filenames=names, sequence_length=30)) == 1
    (warning,) = caplog.messages
    assert "1 of 2 videos give no clip" in warning and str(names[1]) in warning


@pytest.mark.parametrize(
    ("reader", "options", "bounds", "frames"),
    [
        (READER, {}, "", range(30)),
        (READER, {}, "1.01", range(26, 30)),
        (READER, {}, "0.1 0.3", range(3, 7)),
        (READER, {}, "0.12 0.28", range(3, 7)),
        (READER, {}, "-0.2 -0.04", range(25, 29)),
        (READER, {"file_list_include_preceding_frame": True}, "0.1 0.3", range(2, 8)),
        (READER, {"file_list_frame_num": True}, "2.5 5.5", range(3, 5)),
        (READER, {"file_list_frame_num": True}, "-4 0", range(26, 30)),
        (PADDING_READER, {}, "0.1 0.3", range(2, 8)),
        (PADDING_READER, {}, "1.1 99", range(27, 30)),
        (PADDING_READER, {"file_list_rounding": "start_up_end_down"}, "0.1 0.3", range(3, 7)),
        (PADDING_READER, {"file_list_rounding": "all_up"}, "0.1 0.3", range(3, 8)),
        (PADDING_READER, {"file_list_rounding": "all_down"}, "0.1 0.3", range(2, 7)),
        (PADDING_READER, {"file_list_format": "frames"}, "-4 -1", range(26, 29)),
    ],
)
def test_bounds_in_a_list(reader, options, bounds, frames, tmp_path):
    save(tmp_path, f"my videos/{NAME}")
    (listed := tmp_path / "list.txt").write_text(f"my videos/{NAME} 3 {bounds}\r\n")
    got = epoch(reader, file_list=listed, sequence_length=1, enable_frame_num=True, **options)
    assert [(label[0], first[0]) for _, label, first in got] == [(3, frame) for frame in frames]


def test_times_follow_a_variable_rate(tmp_path, monkeypatch):
    monkeypatch.chdir(save(tmp_path, "variable_rate.mp4")[0].parent)
    (tmp_path / "lists").mkdir()
    (tmp_path / "lists/a.csv").write_text("variable_rate.mp4,0,1,2\nvariable_rate.mp4,1,4,0\n")
    got = epoch(READER, file_list="lists/a.csv", sequence_length=1, enable_timestamps=True)
    times = [(i + i * i // 9) / 25 for i in range(30)]
    expected = [(0, t) for t in times[12:17]] + [(1, t) for t in times[26:]]
    assert [(label[0], time[0]) for _, label, time in got] == expected


def test_labels(tmp_path):
    paths = save(tmp_path, f"cats/{NAME}", "dogs/hevc.mp4", "dogs/vp9.webm")
    (tmp_path / "dogs/notes.txt").write_text("not a video")

    def labels(**options):
        return [[x[0] for x in clip[1:]] for clip in epoch(READER, sequence_length=20, **options)]

    assert labels(file_root=tmp_path) == [[0], [1], [1]]
    assert labels(filenames=paths) == [[], [], []]
    assert labels(filenames=paths, labels=[]) == [[0], [1], [2]]
    assert labels(filenames=[f"cats/{NAME}"], file_root=tmp_path, labels=[-5]) == [[-5]]


@pytest.mark.parametrize("dtype", [types.UINT8, types.FLOAT])
@pytest.mark.parametrize(
    "resizing",
    [
        {"resize_shorter": 40, "interp_type": types.INTERP_CUBIC},
        {"size": (200, 31), "roi_start": (0.9, 0.1), "roi_end": (0.2, 1), "roi_relative": True},
    ],
)
def test_resizing_is_that_of_resize(resizing, dtype, device, tmp_path):
    options = {"filenames": save(tmp_path, "turned.mp4", "odd.webm"), "dtype": dtype}
    options |= {"sequence_length": 3, "stride": 6, "pad_sequences": True}

    def graph():
        resized = fn.readers.video_resize(**options, **resizing, device=device)
        return resized, fn.resize(READER(**options), **resizing)

    assert_same(*map(samples, pipeline(graph).run()))


def test_shards_and_resuming(tmp_path):
    options = {"filenames": save(tmp_path, NAME, "hevc.mp4"), "labels": [0, 100], "num_shards": 2}
    options |= {"sequence_length": 5, "random_shuffle": True, "enable_frame_num": True}

    def loader(shard):
        def graph():
            _, labels, firsts = READER(**options, shard_id=shard)
            return labels + firsts

        return feedline.Loader(pipeline(graph, 2), framework="numpy")

    shards = [[int(x) for (batch,) in loader(shard) for x in batch.ravel()] for shard in range(2)]
    assert sorted(shards[0] + shards[1]) == [*range(0, 30, 5), *range(100, 130, 5)]
    first, second = loader(0), loader(0)
    next(iter(first))
    second.load_state_dict(first.state_dict())
    assert [int(x) for (batch,) in second for x in batch.ravel()] == shards[0][2:]


def test_few_files_stay_open(tmp_path):
    (path,) = save(tmp_path, "mpeg4.avi")
    links = [tmp_path / f"{number}.avi" for number in range(200)]
    for link in links:
        link.symlink_to(path)
    before = len(os.listdir("/proc/self/fd"))
    pipe = pipeline(lambda: READER(filenames=links, sequence_length=1, step=99), 200)
    pipe.run()
    assert len(os.listdir("/proc/self/fd")) - before < 80


@pytest.mark.parametrize(
    ("reader", "options", "message"),
    [
        (READER, {"filenames": None}, "got none of them"),
        (READER, {"file_list": "list.txt"}, "got both"),
        (READER, {"labels": [1, 2]}, "each of 1 `filenames`, got 2"),
        (READER, {"sequence_length": 0}, "`sequence_length` from 1"),
        (READER, {"sequence_length": 31}, "got at most 30 frames"),
        (READER, {"channels": 1}, "`channels` of 3"),
        (READER, {"dtype": types.INT16}, "uint8 or float32"),
        (READER, {"normalized": True}, "float32 with `normalized`"),
        (READER, {"image_type": types.BGR}, "RGB or YCbCr"),
        (READER, {"filenames": None, "file_list": "list.txt"}, "list.txt.*label.*b_frames"),
        (PADDING_READER, {"file_list_format": "hours"}, 'got "hours"'),
        (PADDING_READER, {"file_list_rounding": "near"}, 'got "near"'),
    ],
)
def test_wrong_arguments(reader, options, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "list.txt").write_text(f"{NAME} 0.5 1 2\n")
    options = {"filenames": save(tmp_path, NAME), "sequence_length": 2, **options}
    with pytest.raises((feedline.ArgumentError, feedline.DataError), match=message):
        pipeline(lambda: reader(**options))
