#!/usr/bin/env python3
"""Feeds files from Python: by the batch, and from workers. It runs with DALI, or `feedline run`."""

import argparse
from pathlib import Path
from typing import Any

import numpy as np
from nvidia.dali import Pipeline, fn, types
from nvidia.dali.plugin.pytorch import DALIClassificationIterator, LastBatchPolicy


def sample(paths: list[Path], index: int) -> tuple[Any, Any]:
    return np.fromfile(paths[index], np.uint8), np.array([index], np.int32)


class Batches:
    """Pads the last batch with the last file."""

    def __init__(self, paths: list[Path], batch_size: int) -> None:
        self.paths, self.batch_size = paths, batch_size

    def __iter__(self) -> Any:
        for start in range(0, len(self.paths), self.batch_size):
            indices = np.arange(start, start + self.batch_size).clip(max=len(self.paths) - 1)
            yield [*map(list, zip(*(sample(self.paths, i) for i in indices), strict=True))]


class Samples:
    """Shuffles anew in each epoch. Any worker can give any sample."""

    def __init__(self, paths: list[Path]) -> None:
        self.paths = paths

    def __call__(self, info: Any) -> tuple[Any, Any]:
        if info.idx_in_epoch >= len(self.paths):
            raise StopIteration
        order = np.random.default_rng(info.epoch_idx).permutation(len(self.paths))
        return sample(self.paths, order[info.idx_in_epoch])


def pipeline(batch_size: int, **source: Any) -> Any:
    pipe = Pipeline(batch_size, 2, device_id=None, py_num_workers=2, py_start_method="spawn")
    with pipe:
        files, labels = fn.external_source(
            num_outputs=2, dtype=[types.UINT8, types.INT32], **source
        )
        images = fn.resize(fn.decoders.image(files), resize_x=64, resize_y=48)
        pipe.set_outputs(images, labels)
    return pipe


def report(name: str, loader: Any) -> None:
    for epoch in range(2):
        batches = [data[0] for data in loader]
        labels = [batch["label"].flatten().tolist() for batch in batches]
        print(f"{name}, epoch {epoch}: {tuple(batches[0]['data'].shape)} {labels}")
        loader.reset()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds JPEG files")
    parser.add_argument("--batch-size", type=int, default=4)
    args = parser.parse_args()
    paths = sorted(args.folder.rglob("*.jpg"))

    pipe = pipeline(args.batch_size, source=Batches(paths, args.batch_size), cycle="raise")
    options = {"last_batch_padded": True, "last_batch_policy": LastBatchPolicy.PARTIAL}
    report("batches", DALIClassificationIterator(pipe, size=len(paths), **options))

    pipe = pipeline(args.batch_size, source=Samples(paths), batch=False, parallel=True)
    report("workers", DALIClassificationIterator(pipe))


if __name__ == "__main__":
    main()
