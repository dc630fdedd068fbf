"""Codecs, containers and colours against PyAV; and seeking against reading straight through."""

import numpy as np
import pytest

from feedline import fn, types
from support import assert_same, pipeline, samples, source
from video_files import VIDEOS, all_frames, as_array, decode, h264, pyav_frames, save, video

WEIGHTS = {1: (0.2126, 0.0722), 9: (0.2627, 0.0593)}


def stored_planes(frame):
    """Y, Cb and Cr at full resolution, in 8-bit levels."""
    bits = frame.format.components[0].bits
    planes = []
    for plane in frame.planes:
        rows = np.frombuffer(plane, np.uint8 if bits == 8 else np.uint16).reshape(plane.height, -1)
        y = np.arange(frame.height) >> (plane.height < frame.height)
        x = np.arange(frame.width) >> (plane.width < frame.width)
        planes.append(rows[y[:, None], x] / 2 ** (bits - 8))
    return np.stack(planes, -1)


def exact_rgb(frame):
    if not frame.format.name.startswith("yuv"):
        return frame.to_ndarray(format="rgb24").astype(float)
    ycbcr = stored_planes(frame) - [0, 128, 128]
    if frame.color_range != 2:
        ycbcr = (ycbcr - [16, 0, 0]) * 255 / np.array([219, 224, 224])
    kr, kb = WEIGHTS.get(frame.colorspace, (0.299, 0.114))
    red, blue = (ycbcr[..., 0] + 2 * (1 - k) * ycbcr[..., i] for k, i in [(kr, 2), (kb, 1)])
    green = (ycbcr[..., 0] - kr * red - kb * blue) / (1 - kr - kb)
    return np.rot90(np.stack([red, green, blue], -1).clip(0, 255), frame.rotation // 90)


@pytest.mark.parametrize("name", VIDEOS)
def test_all_frames_are_pyavs(name):
    got, frames = all_frames(name), pyav_frames(video(name))
    assert len(got) == len(frames) > 20
    for ours, frame in zip(got, frames, strict=True):
        if frame.width * frame.height * 3 == ours.size:
            assert np.abs(ours - exact_rgb(frame)).max() < 0.7


def test_frames_of_another_size_are_scaled_to_the_first():
    got, frames = all_frames("two_sizes.h264"), pyav_frames(video("two_sizes.h264"))
    scaled = frames[-1].reformat(got.shape[2], got.shape[1], interpolation="BICUBIC")
    assert frames[-1].width != got.shape[2]
    assert np.abs(got[-1] - exact_rgb(scaled)).mean() < 1


@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
@pytest.mark.parametrize("is_mirrored", [False, True])
def test_frames_stand_upright(degrees, is_mirrored):
    settings = {"size": (38, 70), "times": range(2)}
    expected = np.rot90(decode(h264(**settings)), degrees // 90, (1, 2))
    got = decode(h264(turn=(degrees, is_mirrored), **settings))
    np.testing.assert_array_equal(got, expected[:, :, ::-1] if is_mirrored else expected)


@pytest.mark.parametrize("name", ["ten_bits.mkv", "full_range.mp4", "turned.mp4", "edit_list.mp4"])
def test_floats_ycbcr_and_times(name, tmp_path):
    frames = pyav_frames(video(name))[:4]
    common = {"filenames": save(tmp_path, name), "sequence_length": 4, "dtype": types.FLOAT}

    def graph():
        stored = fn.readers.video(**common, image_type=types.YCbCr)
        return stored, *fn.readers.video(**common, normalized=True, enable_timestamps=True)

    stored, unit, times = (samples(output)[0] for output in pipeline(graph, 1).run())
    expected = [np.rot90(stored_planes(frame), frame.rotation // 90) for frame in frames]
    np.testing.assert_array_equal(stored, expected)
    np.testing.assert_allclose(255 * unit, list(map(exact_rgb, frames)), 0, 0.2)
    np.testing.assert_allclose(times, [frame.time - frames[0].time for frame in frames], 0, 1e-9)


@pytest.mark.parametrize("name", VIDEOS)
def test_any_frames_are_those_of_reading_straight_through(name, decoder_device):
    whole, rng = all_frames(name), np.random.default_rng(1)
    wanted = [[frame] for frame in range(len(whole))] + [range(len(whole))]
    wanted += [rng.integers(len(whole), size=rng.integers(2, 7)) for _ in range(6)]
    wanted = [np.int32(frames) for frames in wanted]

    def graph():
        files = source([as_array(video(name))] * len(wanted))
        return fn.experimental.decoders.video(files, frames=source(wanted), device=decoder_device)

    (clips,) = pipeline(graph, len(wanted), prefetch_queue_depth=1).run()
    for frames, clip in zip(wanted, samples(clips), strict=True):
        assert np.array_equal(clip, whole[frames]), frames


@pytest.mark.parametrize(
    ("name", "shuffle"),
    [(name, True) for name in VIDEOS] + [("open_gop.mp4", False), ("hevc.mp4", False)],
)
def test_a_reused_decoder_gives_the_same_frames(name, shuffle, device, tmp_path):
    whole = all_frames(name)
    options = {"sequence_length": 2, "stride": 3, "step": 1 if shuffle else 4}
    options |= {"filenames": save(tmp_path, name), "random_shuffle": shuffle, "device": device}
    pipe = pipeline(lambda: tuple(fn.readers.video(**options, enable_frame_num=True)), 9)
    for _ in range(3 if shuffle else 1):
        for clip, (first,) in zip(*map(samples, pipe.run()), strict=True):
            assert np.array_equal(clip, whole[[first, first + 3]]), first


def test_decoders_pass_from_file_to_file(decoder_device):
    names = ["b_frames.mp4", "edit_list.mp4", "variable_rate.mp4", "turned.mp4", "full_range.mp4"]
    names += ["h264.ts", "two_sizes.h264", "hevc.mp4", "layers.mp4", "vp9.webm"]
    names = np.random.default_rng(0).permutation(names * 4)

    def graph():
        files = source([as_array(video(name)) for name in names])
        return fn.experimental.decoders.video(files, frames=[3, 29], device=decoder_device)

    (clips,) = pipeline(graph, len(names), prefetch_queue_depth=1).run()
    assert_same(samples(clips), [all_frames(name)[[3, 29]] for name in names])


@pytest.mark.gpu
def test_what_the_cpu_decodes_is_counted(tmp_path):
    paths = save(tmp_path, "mpeg4.avi")
    pipe = pipeline(lambda: fn.readers.video(filenames=paths, sequence_length=2, device="gpu"), 3)
    pipe.run()
    assert pipe.stats().cpu_fallbacks == 3
