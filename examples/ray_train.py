"""Gives a pipeline to the workers of Ray Train, which share each epoch among themselves."""

from typing import Any

from ray.train import ScalingConfig
from ray.train.torch import TorchTrainer

from feedline import Loader, Pipeline


def train_on_workers(pipe: Pipeline, step: Any, workers: int, **options: Any) -> None:
    def train() -> None:
        for images, labels in Loader(pipe, shard="auto"):
            step(images, labels)

    TorchTrainer(train, scaling_config=ScalingConfig(num_workers=workers), **options).fit()
