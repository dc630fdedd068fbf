"""Times operators with one library. As a program, it answers each case's name with its timing."""

from __future__ import annotations

import importlib
import json
import sys
from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from measure import Result, steady_windows
from operators_cases import most_used, others

#: Batches in flight: on a GPU, enough to hide the time that the host takes for one.
PREFETCH = {"cpu": 2, "gpu": 4}


@dataclass(frozen=True)
class Settings:
    photos: str  # An .npz file with one batch.
    device: str
    threads: int
    seconds: float
    enlarge: int = 1

    def as_json(self) -> str:
        return json.dumps(asdict(self))


class Timer:
    """Keeps one batch on the device, so that no iteration copies its input."""

    def __init__(self, module: str, settings: Settings) -> None:
        self._lib, self._settings = importlib.import_module(module), settings
        self._cases = most_used(self._lib, settings.enlarge) | others(self._lib)
        self._depth = PREFETCH[settings.device]
        with np.load(settings.photos) as saved:
            photos = list(saved.values())
        self._count, self._photo_bytes = len(photos), sum(photo.size for photo in photos)
        self._owner = self._pipeline(lambda: self._source(photos, no_copy=False))
        (self._resident,) = self._owner.run()

    def _source(self, batch: Any, no_copy: bool) -> Any:
        return self._lib.fn.external_source(
            lambda: batch, device=self._settings.device, layout="HWC", no_copy=no_copy
        )

    def _pipeline(self, graph: Callable[[], Any]) -> Any:
        pipe = self._lib.pipeline_def(
            graph,
            batch_size=self._count,
            num_threads=self._settings.threads,
            device_id=0 if self._settings.device == "gpu" else None,
            prefetch_queue_depth=self._depth,
            seed=1,
        )()
        pipe.build()
        return pipe

    def measure(self, name: str) -> Result:
        """Seconds and bytes for one batch, or an error."""
        case = self._cases[name]
        try:
            pipe = self._pipeline(lambda: case.apply(self._source(self._resident, no_copy=True)))
            (made,) = pipe.run()
            elements = sum(int(np.prod(shape)) for shape in made.shape())
            size = np.dtype(self._lib.types.to_numpy_type(made.dtype)).itemsize
            del made
            (window,) = steady_windows(
                pipe.run, self._settings.seconds, 1, self._depth, self._depth
            )
        except Exception as error:
            return {"error": f"{type(error).__name__}: {' '.join(str(error).split())[:150]}"}
        return {
            "seconds": window.seconds / window.steps,
            "cpu_seconds": window.cpu_seconds / window.steps,
            "bytes": elements * size
            + (elements if case.reads_what_it_makes else self._photo_bytes),
        }


def main() -> None:
    module, settings, results_fd = sys.argv[1:]
    timer = Timer(module, Settings(**json.loads(settings)))
    with open(int(results_fd), "w", buffering=1) as results:
        for name in sys.stdin:
            print(json.dumps(timer.measure(name.strip())), file=results)


if __name__ == "__main__":
    main()
