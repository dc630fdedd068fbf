"""Decodes a video with the module for the FFmpeg release that the command line names."""

import sys
from pathlib import Path

from feedline import eager

HEADER = b"YUV4MPEG2 W16 H8 F25:1 Ip A1:1 C420jpeg\n"
BLACK, WHITE = (b"FRAME\n" + bytes([luma] * 128 + [128] * 64) for luma in (16, 235))

frames = eager.experimental.decoders.video(HEADER + BLACK + WHITE)
assert frames.shape == (2, 8, 16, 3)
assert (frames[0] == 0).all() and (frames[1] == 255).all()
assert f"/libfeedline_ffmpeg{sys.argv[1]}.so" in Path("/proc/self/maps").read_text()
print("video works with FFmpeg", sys.argv[1])
