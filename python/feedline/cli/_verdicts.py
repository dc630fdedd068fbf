"""Decodes images, sounds and videos, to tell which of them are bad."""

from __future__ import annotations

import itertools
import os
import tempfile
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from .. import fn
from .._enums import DALIInterpType
from .._pipeline import Pipeline, SkippedSample
from ..loader import Loader

#: Decoded sounds are far larger than their files, and a pipeline indexes all its videos at once.
_BATCH_SIZES = {"image": 128, "sound": 16, "video": 16}
_BATCH_BYTES = 64 << 20
#: Each clip is decoded from the key frame before it, so short ones would repeat much of the work.
_CLIP_FRAMES = 512

#: A name, and the file's bytes.
Member = tuple[str, bytes]


class Verdicts(NamedTuple):
    checked: int
    #: Names and reasons.
    bad: list[tuple[str, str]]


class _Tolerant(Pipeline):
    """No failure stops it, and none is logged."""

    def __init__(self, batch_size: int, threads: int | None) -> None:
        super().__init__(batch_size, threads, on_error="skip", max_failure_share=1)

    def _note_skipped(self, skipped: list[tuple[str, str]]) -> None:
        self.skipped += itertools.starmap(SkippedSample, skipped)


def _in_batches(members: Iterator[Member], most: int) -> Iterator[list[Member]]:
    while True:
        batch, size = [], 0
        for name, data in itertools.islice(members, most):
            batch.append((name, data))
            if (size := size + len(data)) > _BATCH_BYTES:
                break
        if not batch:
            return
        yield batch


@dataclass
class Checker:
    """For the files of one kind."""

    kind: str
    #: For images. NVDEC notices less damage than the CPU, so videos are never left to it.
    device: str
    threads: int | None

    def check_files(self, paths: list[str]) -> Iterable[Verdicts]:
        size = _BATCH_SIZES[self.kind]
        batches = deque(paths[start : start + size] for start in range(0, len(paths), size))
        if self.kind == "video":
            return (self._check_videos(batch, batch) for batch in batches)
        with _Tolerant(size, self.threads) as pipe:
            files, numbers = fn.readers.file(files=paths)
            pipe.set_outputs(numbers, self._decoded(files))
        return self._follow(pipe, batches)

    def check_members(self, members: Iterator[Member]) -> Iterable[Verdicts]:
        batches = _in_batches(members, _BATCH_SIZES[self.kind])
        if self.kind == "video":
            return map(self._check_unpacked, batches)
        names: deque[list[str]] = deque()

        def numbered() -> Iterator[tuple[Any, Any]]:
            first = 0
            for batch in batches:
                names.append([name for name, _ in batch])
                files = [np.frombuffer(data, np.uint8) for _, data in batch]
                yield np.arange(first, first := first + len(batch)), files

        with _Tolerant(_BATCH_SIZES[self.kind], self.threads) as pipe:
            numbers, files = fn.external_source(numbered(), 2, no_copy=True)
            pipe.set_outputs(numbers, self._decoded(files))
        return self._follow(pipe, names)

    def _decoded(self, files: Any) -> Any:
        """A small result that only a good file has."""
        if self.kind == "sound":
            return fn.decoders.audio(files, downmix=True)[1]
        # A file's verdict does not depend on the window, and a small one spares most of the work.
        images = fn.decoders.image(files, device=self.device)
        return fn.crop(images, crop=(1, 1), crop_pos_x=1, crop_pos_y=1)

    @staticmethod
    def _follow(pipe: Pipeline, batches: deque[list[str]]) -> Iterator[Verdicts]:
        """The pipeline's first output numbers the files that were good."""
        first = 0
        for numbers, _ in Loader(pipe, "numpy"):
            names, good = batches.popleft(), set(np.ravel(numbers).tolist())
            bad = [name for number, name in enumerate(names, first) if number not in good]
            reasons = [sample.reason for sample in pipe.skipped]
            yield Verdicts(len(names), list(zip(bad, reasons, strict=True)))
            pipe.skipped.clear()
            first += len(names)

    def _check_videos(self, paths: list[str], names: list[str]) -> Verdicts:
        with _Tolerant(_BATCH_SIZES["video"], self.threads) as pipe:
            pipe.set_outputs(
                fn.readers.video_resize(
                    filenames=paths,
                    sequence_length=_CLIP_FRAMES,
                    pad_sequences=True,
                    size=1,
                    interp_type=DALIInterpType.INTERP_NN,
                    antialias=False,
                )
            )
        deque(Loader(pipe, "numpy"), maxlen=0)
        first_reasons = dict(reversed(pipe.skipped))
        pairs = zip(paths, names, strict=True)
        return Verdicts(len(names), [(n, first_reasons[p]) for p, n in pairs if p in first_reasons])

    def _check_unpacked(self, videos: list[Member]) -> Verdicts:
        """Only a reader goes through a video without holding all of its frames."""
        with tempfile.TemporaryDirectory() as folder:
            paths = [os.path.join(folder, str(number)) for number in range(len(videos))]
            for path, (_, data) in zip(paths, videos, strict=True):
                Path(path).write_bytes(data)
            return self._check_videos(paths, [name for name, _ in videos])
