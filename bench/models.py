"""A model fed by feedline, against the same loop on a batch that stays on the device."""

from __future__ import annotations

import itertools
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import torch
import torchvision

import feedline
from measure import Result, run_for, summary
from rows import Row
from workloads import image_pipeline

Step = Callable[[torch.Tensor, torch.Tensor], None]


def _training(device: str) -> Step:
    model = torchvision.models.resnet50().to(device, memory_format=torch.channels_last)
    optimizer = torch.optim.SGD(model.parameters(), lr=0.01, momentum=0.9)

    def step(images: torch.Tensor, labels: torch.Tensor) -> None:
        with torch.autocast(device, torch.bfloat16):
            loss: Any = torch.nn.functional.cross_entropy(model(images), labels.view(-1).long())
        loss.backward()
        optimizer.step()
        optimizer.zero_grad()

    return step


def _inference(device: str) -> Step:
    dtype = torch.float16 if device == "cuda" else torch.float32
    model = torchvision.models.resnet18().to(device, dtype, memory_format=torch.channels_last)
    model.eval()

    def step(images: torch.Tensor, labels: torch.Tensor) -> None:
        with torch.no_grad():
            model(images)

    return step


def _steps_per_second(step: Callable[[], None], device: str, seconds: float, warm_up: int) -> float:
    # Events mark the window on the GPU's own timeline. Waiting for the GPU before starting a clock
    # would give the loader a head start.
    def mark() -> Any:
        event = torch.cuda.Event(enable_timing=True)
        event.record()
        return event

    run_for(step, 0, warm_up)
    start: Any = mark() if device == "cuda" else time.perf_counter()
    steps = run_for(step, seconds).steps
    if device != "cuda":
        return float(steps / (time.perf_counter() - start))
    (stop := mark()).synchronize()
    return float(1e3 * steps / start.elapsed_time(stop))


def measure_model(row: Row, root: str, seconds: float, repeats: int, ahead: int) -> list[Result]:
    """ResNet-50 trains on the training input; ResNet-18 classifies the validation input."""
    device, trains = "cuda" if row.device == "gpu" else "cpu", row.workload == "resnet50"
    torch.backends.cudnn.benchmark = True
    model_step = (_training if trains else _inference)(device)
    graph = replace(row, workload="train" if trains else "validate")
    pipe = image_pipeline(feedline, graph, root, for_model=True)
    loader = feedline.Loader(pipe, last_batch="drop")
    if len(loader) == 0:
        raise ValueError(f"expected at least {row.batch} files for a batch, got fewer")
    batches = itertools.chain.from_iterable(itertools.repeat(loader))
    resident = [tensor.clone() for tensor in next(batches)]

    def consume(images: torch.Tensor, labels: torch.Tensor) -> None:
        model_step(images.permute(0, 3, 1, 2), labels)

    fed, alone = [], []
    for _ in range(repeats):
        alone.append(row.batch * _steps_per_second(lambda: consume(*resident), device, seconds, 3))
        fed.append(
            row.batch * _steps_per_second(lambda: consume(*next(batches)), device, seconds, ahead)
        )
    return [
        summary(fed, "images/s") | {"cpu_fallbacks": pipe.stats().cpu_fallbacks},
        summary(alone, "images/s") | {"library": "resident", "version": torch.__version__},
    ]
