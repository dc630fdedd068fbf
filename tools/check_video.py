#!/usr/bin/env python3
"""Decodes every video under a folder with feedline and with PyAV, and compares frame by frame.

Each is read straight through, and then again in shuffled clips, which must be exactly the same.
"""

from __future__ import annotations

import argparse
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import av
import numpy as np

import feedline
from feedline import fn

# In levels of 255. It is the error of FFmpeg's own conversion; feedline's is below 0.7.
TOLERANCE = 4


def clips(path: Path, device: str, **options: Any) -> Iterator[tuple[Any, ...]]:
    """The frames, the first one's number and the times of each clip."""
    notes = {"enable_frame_num": True, "enable_timestamps": True, "device": device}
    pipe = feedline.pipeline_def(
        lambda: fn.readers.video(filenames=[path], name="reader", **notes, **options),
        batch_size=1,
        num_threads=1,
        seed=0,
    )()
    for _ in range(pipe.epoch_size("reader")):
        yield tuple(np.asarray(output.as_cpu()[0]) for output in pipe.run())


def check(path: Path, device: str) -> str:
    sums, most, start = [], 0, None
    with av.open(str(path)) as file:
        ours = clips(path, device, sequence_length=1)
        for frame, (clip, _, times) in zip(file.decode(video=0), ours, strict=True):
            # FFmpeg repeats chroma as feedline does, but for deep video only if it is told to.
            rgb = frame.to_ndarray(format="rgb24", interpolation="POINT")
            expected = np.rot90(rgb, frame.rotation // 90)
            error = np.maximum(clip[0], expected)
            error -= np.minimum(clip[0], expected)
            most = max(most, int(error.max()))
            start = frame.time if start is None else start
            if most > TOLERANCE:
                raise ValueError(f"frame {len(sums)} differs by {most} levels")
            if abs(frame.time - start - times[0]) > 1e-6:
                raise ValueError(f"frame {len(sums)} is at {times[0]} s, not {frame.time - start}")
            sums.append(zlib.crc32(clip[0]))
    shuffled = {"random_shuffle": True, "pad_sequences": True, "step": len(sums) // 5 + 1}
    for clip, (first,), _ in clips(path, device, sequence_length=3, stride=2, **shuffled):
        expected_sums = sums[first : first + 5 : 2]
        if [zlib.crc32(frame) for frame in clip[: len(expected_sums)]] != expected_sums:
            raise ValueError(f"seeking to frame {first} gives other frames")
    return f"{len(sums)} frames, within {most} levels"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--device", choices=["cpu", "gpu"], default="cpu")
    arguments = parser.parse_args()
    paths = sorted(path for path in arguments.folder.rglob("*") if path.is_file())
    if not paths:
        parser.error(f"expected videos in {arguments.folder}, got no files")
    failures = 0
    for path in paths:
        try:
            print(f"ok    {path.name}: {check(path, arguments.device)}")
        except (ValueError, feedline.DataError) as error:
            print(f"FAIL  {path.name}: {error}")
            failures += 1
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
