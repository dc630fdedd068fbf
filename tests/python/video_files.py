"""Videos for the tests, made with PyAV, and what PyAV reads from them.

For a machine without PyAV, `python video_files.py FOLDER` saves them, and the variable
FEEDLINE_TEST_VIDEOS names that folder.
"""

import functools
import io
import os
import sys
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import feedline
from feedline import fn
from support import apply, picture

FRAMES = 30
# NVDEC takes nothing much smaller.
HEIGHT, WIDTH = 144, 176
os.environ.setdefault("SVT_LOG", "0")


def scene(count, height, width):
    """Frames that pan over a picture, so that all differ and each is predicted from the others."""
    wide = picture(height, width + 2 * count)
    return [np.ascontiguousarray(wide[:, 2 * i : 2 * i + width]) for i in range(count)]


def encode_video(
    codec,
    container="mp4",
    options=None,
    *,
    pixels="yuv420p",
    size=(HEIGHT, WIDTH),
    times=range(FRAMES),
    muxing=None,
    turn=None,
    **settings,
):
    av = pytest.importorskip("av")
    with av.open(buffer := io.BytesIO(), "w", container, muxing or {}) as file:
        stream = file.add_stream(codec, 25, options or {})
        settings |= {"height": size[0], "width": size[1], "pix_fmt": pixels, "thread_count": 1}
        for name, value in {"gop_size": 8, **settings}.items():
            setattr(stream.codec_context, name, value)
        if turn:
            stream.set_display_rotation(*turn)
        for time, rgb in zip(times, scene(len(times), *size), strict=True):
            frame = av.VideoFrame.from_ndarray(rgb, "rgb24")
            frame.pts, frame.time_base = time, Fraction(1, 25)
            file.mux(stream.encode(frame))
        file.mux(stream.encode())
    return buffer.getvalue()


def h264(container="mp4", params="bframes=3", **settings):
    options = {"preset": "veryfast", "x264-params": f"scenecut=0:b-adapt=0:{params}"}
    return encode_video("libx264", container, options, **settings)


def hevc(container="mp4", params="open-gop=1", **settings):
    params = f"log-level=none:pools=none:frame-threads=1:keyint=8:min-keyint=8:{params}"
    options = {"preset": "ultrafast", "x265-params": params}
    return encode_video("libx265", container, options, **settings)


def vpx(codec="libvpx-vp9", **settings):
    options = {"cpu-used": "5", "auto-alt-ref": "1", "lag-in-frames": "8"}
    return encode_video(codec, "webm", options, **settings)


def remux(data, container, keep=slice(None), in_decoding_order=False):
    av = pytest.importorskip("av")
    with av.open(io.BytesIO(data)) as old, av.open(buffer := io.BytesIO(), "w", container) as new:
        stream = new.add_stream_from_template(old.streams.video[0])
        for number, packet in enumerate([p for p in old.demux() if p.size][keep]):
            if in_decoding_order:
                packet.pts = packet.dts = number * packet.duration
            packet.stream = stream
            new.mux(packet)
    return buffer.getvalue()


VIDEOS = {
    "b_frames.mp4": h264,
    "header_first.mp4": lambda: h264(muxing={"movflags": "frag_keyframe+empty_moov"}),
    "open_gop.mp4": lambda: h264(params="bframes=3:open-gop=1:keyint=6:min-keyint=6"),
    "open_gop.mkv": lambda: h264("matroska", "bframes=3:open-gop=1:keyint=6:min-keyint=6"),
    "refresh.mp4": lambda: h264(params="bframes=0:intra-refresh=1"),
    "variable_rate.mp4": lambda: h264(times=[i + i * i // 9 for i in range(FRAMES)]),
    "edit_list.mp4": lambda: h264(times=range(-11, FRAMES)),
    "wrong_times.mp4": lambda: remux(h264(), "mp4", in_decoding_order=True),
    "joined_late.ts": lambda: remux(h264("mpegts"), "mpegts", slice(3, None)),
    "two_sizes.h264": lambda: h264("h264") + h264("h264", size=(96, 128)),
    "h264.ts": lambda: h264("mpegts"),
    "h264.avi": lambda: h264("avi"),
    "h264.flv": lambda: h264("flv"),
    "cropped.mp4": lambda: h264(size=(150, 170), colorspace=1),
    "full_range.mp4": lambda: h264(color_range=2, colorspace=1),
    "turned.mp4": lambda: h264(turn=(90,)),
    "422.mp4": lambda: h264(pixels="yuv422p"),
    "444.mp4": lambda: h264(pixels="yuv444p"),
    "hevc.mp4": hevc,
    "layers.mp4": lambda: hevc(params="temporal-layers=3"),
    "ten_bits.mkv": lambda: hevc("matroska", pixels="yuv420p10le", colorspace=9),
    "vp8.webm": lambda: vpx("libvpx"),
    "vp9.webm": vpx,
    "odd.webm": lambda: vpx(size=(131, 133)),
    "av1.mp4": lambda: encode_video("libsvtav1", options={"preset": "11", "svtav1-params": "lp=1"}),
    "mpeg4.avi": lambda: encode_video("mpeg4", "avi", max_b_frames=2),
    "mpeg2.mpg": lambda: encode_video("mpeg2video", "mpeg", max_b_frames=2),
    "mjpeg.avi": lambda: encode_video("mjpeg", "avi", pixels="yuvj422p"),
    "rgb.mov": lambda: encode_video("png", "mov", pixels="rgb24", size=(24, 40)),
    "grey.mkv": lambda: encode_video("ffv1", "matroska", pixels="gray", size=(24, 40)),
    "palette.gif": lambda: encode_video("gif", "gif", pixels="rgb8", size=(24, 40)),
}


@functools.cache
def video(name):
    require_ffmpeg()
    if folder := os.environ.get("FEEDLINE_TEST_VIDEOS"):
        return (Path(folder) / name).read_bytes()
    return VIDEOS[name]()


def plain_video(rng, count=7):
    """An uncompressed file, which needs no encoder."""
    height, width = 2 * rng.integers(4, 12, 2)
    frames = [b"FRAME\n" + rng.bytes(height * width * 3 // 2) for _ in range(count)]
    return f"YUV4MPEG2 W{width} H{height} F25:1 C420jpeg\n".encode() + b"".join(frames)


@functools.cache
def missing_ffmpeg():
    try:
        decode(plain_video(np.random.default_rng(0)))
    except feedline.ArgumentError as error:
        return str(error)
    return None


def require_ffmpeg():
    # Beside PyAV, which the test environment has, a missing FFmpeg is a failure.
    if missing_ffmpeg():
        pytest.importorskip("av", reason=missing_ffmpeg())


def as_array(data):
    return np.frombuffer(data, np.uint8)


def decode(data, device="cpu", **options):
    def decoder(files):
        return fn.experimental.decoders.video(files, device=device, **options)

    return apply(decoder, [as_array(data)])[0]


@functools.cache
def all_frames(name):
    """From reading straight through on the CPU, which test_video_formats.py compares with PyAV."""
    return decode(video(name))


def pyav_frames(data):
    with pytest.importorskip("av").open(io.BytesIO(data)) as file:
        return list(file.decode(video=0))


def save(folder, *names):
    paths = [folder / name for name in names]
    for path in paths:
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(video(path.name))
    return paths


if __name__ == "__main__":
    save(Path(sys.argv[1]), *VIDEOS)
