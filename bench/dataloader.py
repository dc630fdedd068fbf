#!/usr/bin/env python3
"""Compares feedline.torch.DataLoader with PyTorch's, on one ImageFolder and one transform.

Both end with float32 batches on the GPU, if there is one. The data set is made in the temporary
folder (TMPDIR).
"""

from __future__ import annotations

import argparse
import os
import tempfile
from pathlib import Path
from typing import Any

import torch
from torchvision import datasets, transforms

import feedline.torch
from data_sets import DataSets, find_photos
from measure import children_cpu_seconds, run_for
from run import describe_machine
from workloads import MEAN, SIZE, STD

TRANSFORMS = {
    "training": [transforms.RandomResizedCrop(SIZE), transforms.RandomHorizontalFlip()],
    "validation": [transforms.Resize(256), transforms.CenterCrop(SIZE)],
}
#: More than feedline ever has in flight.
WARM_UP_BATCHES = 8


def measure(loader: Any, device: str, seconds: float, burst: int) -> tuple[float, float]:
    """Images a second, and CPU microseconds for each. Workers finish `burst` batches at a time."""
    batches = iter(loader)

    def step() -> None:
        for tensor in next(batches):
            tensor.to(device, non_blocking=True)
        if device == "cuda":
            torch.cuda.current_stream().synchronize()

    run_for(step, 0, max(burst, WARM_UP_BATCHES))
    if burst == 1:  # Its memory pools are still growing.
        run_for(step, seconds / 5)
    before = children_cpu_seconds()
    window = run_for(step, seconds, burst)
    cpu_seconds = window.cpu_seconds + children_cpu_seconds() - before
    images = window.steps * loader.batch_size
    return images / window.seconds, 1e6 * cpu_seconds / images


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, help="a folder with JPEG files")
    parser.add_argument("--transforms", nargs="+", choices=TRANSFORMS, default=["training"])
    parser.add_argument("--batch-size", type=int, default=256)
    parser.add_argument("--files", type=int, default=5120)
    parser.add_argument("--seconds", type=float, default=3, help="the least for each loader")
    args = parser.parse_args()

    device = "cuda" if feedline.gpu_count() and torch.cuda.is_available() else "cpu"
    cores = len(os.sched_getaffinity(0))
    print(describe_machine())
    print("| Transform | Loader | Images/s | CPU µs for each | Times as fast | Times less CPU |")
    print("|---|---|---:|---:|---:|---:|")
    with tempfile.TemporaryDirectory() as scratch:
        root = DataSets(find_photos(args.photos), Path(scratch), args.files, cores).make(
            "reference"
        )
        for name in args.transforms:
            steps = [*TRANSFORMS[name], transforms.ToTensor(), transforms.Normalize(MEAN, STD)]
            dataset = datasets.ImageFolder(root, transforms.Compose(steps))
            # One long epoch, so that neither loader is timed while it starts.
            sampler = torch.utils.data.RandomSampler(dataset, num_samples=1 << 30)
            common = {"batch_size": args.batch_size, "sampler": sampler, "num_workers": cores}
            theirs = torch.utils.data.DataLoader(dataset, pin_memory=device == "cuda", **common)
            ours: Any = feedline.torch.DataLoader(dataset, device=device, **common)
            results = {
                "PyTorch": measure(theirs, device, args.seconds, cores),
                "feedline": measure(ours, device, args.seconds, 1),
            }
            base_rate, base_cost = results["PyTorch"]
            for library, (rate, cost) in results.items():
                ratios = f"{rate / base_rate:.1f} | {base_cost / cost:.1f}"
                print(f"| {name} | {library} | {rate:,.0f} | {cost:,.0f} | {ratios} |", flush=True)


if __name__ == "__main__":
    main()
