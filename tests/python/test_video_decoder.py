"""The operators that decode videos in memory."""

import numpy as np
import pytest

import feedline
from feedline import fn
from support import assert_same, pipeline, samples, source
from video_files import FRAMES, all_frames, as_array, decode, video

NAME = "b_frames.mp4"
FILL = [1, 2, 250]


def frames_or_fill(numbers, fill=FILL):
    whole = all_frames(NAME)
    return np.concatenate([whole, np.full_like(whole[:1], fill)])[numbers]


@pytest.mark.parametrize(
    ("options", "numbers"),
    [
        ({"start_frame": 25, "stride": 2}, [25, 27, 29]),
        ({"start_frame": 1, "end_frame": 6, "stride": 2}, [1, 3, 5]),
        ({"start_frame": 28, "end_frame": 32}, [28, 29, -1, -1]),
        ({"start_frame": 28, "end_frame": 2**31 - 1, "pad_mode": "none"}, [28, 29]),
        ({"start_frame": 26, "sequence_length": 5, "stride": 2, "pad_mode": "none"}, [26, 28]),
        ({"start_frame": -1, "sequence_length": 2}, [-1, 0]),
        ({"sequence_length": 0}, []),
        ({"frames": [9, 30, 2, 9, -4]}, [9, -1, 2, 9, -1]),
        ({"frames": [30]}, [-1]),
    ],
)
def test_choosing_frames(options, numbers, decoder_device):
    got = decode(video(NAME), decoder_device, fill_value=FILL, **options)
    assert_same([got], [frames_or_fill(numbers)])


@pytest.mark.parametrize(
    ("mode", "numpys"),
    [(mode, mode) for mode in ["edge", "symmetric", "reflect"]]
    + [("repeat", "edge"), ("reflect_1001", "symmetric"), ("reflect_101", "reflect")],
)
def test_padding_is_numpys(mode, numpys, decoder_device):
    numbers = np.pad(np.arange(FRAMES), (5, 100), numpys)[:120:6]
    options = {"start_frame": -5, "sequence_length": 20, "stride": 6, "pad_mode": mode}
    assert_same([decode(video(NAME), decoder_device, **options)], [frames_or_fill(numbers)])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"frames": [1], "stride": 2}, "`frames` or `stride`"),
        ({"end_frame": 2, "sequence_length": 2}, "`end_frame` or `sequence_length`"),
        ({"start_frame": 30}, "below the video's 30 frames, got 30"),
        ({"start_frame": 3, "end_frame": 3}, "above `start_frame`"),
        ({"stride": 0}, "`stride` from 1"),
        ({"sequence_length": 2**31 - 1}, "`sequence_length` from 0"),
        ({"sequence_length": 2**20}, "max_sample_bytes"),
        ({"frames": [30], "pad_mode": "none"}, "from 0 to 29, or a `pad_mode`, got frame 30"),
        ({"pad_mode": "wrap"}, 'got "wrap"'),
        ({"fill_value": [1, 2]}, "one or three"),
        ({"fill_value": 256}, "from 0 to 255"),
    ],
)
def test_wrong_arguments(options, message):
    with pytest.raises((feedline.ArgumentError, feedline.DataError), match=message):
        decode(video(NAME), **options)


def test_image_operators_draw_once_for_a_clip(decoder_device):
    def graph():
        files = source([as_array(video(NAME))] * 4)
        clips = fn.experimental.decoders.video(files, frames=[5, 5, 5], device=decoder_device)
        clips = fn.random_resized_crop(clips, size=32)
        clips = fn.color_twist(clips, hue=fn.random.uniform(range=(-40, 40)))
        clips = fn.rotate(clips, angle=fn.random.uniform(range=(-9, 9)), keep_size=True)
        return fn.crop_mirror_normalize(clips, mirror=fn.random.coin_flip(), output_layout="FCHW")

    clips = np.stack(samples(pipeline(graph).run()[0]))
    assert clips.shape == (4, 3, 3, 32, 32)
    assert (clips == clips[:, :1]).all()
    assert len({clip.tobytes() for clip in clips}) == 4


@pytest.mark.parametrize("policy", ["partial", "pad"])
@pytest.mark.parametrize("no_copy", [False, True])
def test_fed_videos_come_in_consecutive_clips(policy, no_copy, decoder_device):
    options = {"last_sequence_policy": policy, "no_copy": no_copy, "device": decoder_device}
    pipe = pipeline(
        lambda: fn.experimental.inputs.video(name="in", sequence_length=4, **options), 3
    )
    names = [NAME, "odd.webm"]
    for name in names:
        pipe.feed_input("in", [data := as_array(video(name)).copy()])
        if not no_copy:
            data.fill(0)
    for name in names:
        batches = [samples(pipe.run()[0]) for _ in range(3)]
        assert [len(batch) for batch in batches] == [3, 3, 2]
        whole = np.pad(all_frames(name), [(0, 2 * (policy == "pad")), (0, 0), (0, 0), (0, 0)])
        assert_same(
            [clip for batch in batches for clip in batch], np.split(whole, range(4, FRAMES, 4))
        )
    with pytest.raises(RuntimeError, match='"in"'):
        pipe.run()


def test_a_fed_video_that_is_damaged_fails_in_its_turn(decoder_device):
    with feedline.Pipeline(2, 2, on_error="skip") as pipe:
        node = fn.experimental.inputs.video(sequence_length=FRAMES, device=decoder_device)
        pipe.set_outputs(node)
    pipe.feed_input(node, [as_array(video(NAME)[:900]), as_array(video(NAME))])
    assert len(pipe.run()[0]) == 0
    assert "expected a video" in pipe.skipped[0].reason
    assert_same(samples(pipe.run()[0]), [all_frames(NAME)])
