#!/usr/bin/env python3
"""Trains a torchvision ResNet on a folder that has a subfolder of images for each class."""

import argparse
import time
from pathlib import Path
from typing import Any

import torch
import torchvision

import feedline
from feedline import fn

MEAN = [123.675, 116.28, 103.53]
STD = [58.395, 57.12, 57.375]


@feedline.pipeline_def(on_error="skip")  # A damaged file shortens its batch, and is logged.
def training_input(root: Path, size: int) -> Any:
    files, labels = fn.readers.file(file_root=root, random_shuffle=True)
    images = fn.decoders.image(files, device="auto")  # The GPU if there is one.
    images = fn.random_resized_crop(images, size=size)
    images = fn.crop_mirror_normalize(
        images, mean=MEAN, std=STD, mirror=fn.random.coin_flip(), output_layout="HWC"
    )
    return images, labels


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--model", default="resnet18")
    parser.add_argument("--epochs", type=int, default=10)
    parser.add_argument("--batch-size", type=int, default=128)
    parser.add_argument("--size", type=int, default=224)
    parser.add_argument("--learning-rate", type=float, default=1e-3)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()

    pipe = training_input(args.data, args.size, batch_size=args.batch_size, seed=args.seed)
    loader = feedline.Loader(pipe, last_batch="drop")
    if len(loader) == 0:
        parser.error(f"expected at least {args.batch_size} images for a batch, got fewer")

    torch.manual_seed(args.seed)
    device = "cuda" if feedline.gpu_count() else "cpu"
    classes = sum(entry.is_dir() for entry in args.data.iterdir())
    model = torchvision.models.get_model(args.model, num_classes=classes)
    model.to(device, memory_format=torch.channels_last)
    optimizer = torch.optim.AdamW(model.parameters(), args.learning_rate)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimizer, args.epochs * len(loader))

    for epoch in range(1, args.epochs + 1):
        total, count, start = torch.zeros((), device=device), 0, time.perf_counter()
        for images, labels in loader:
            images = images.permute(0, 3, 1, 2)  # Channels-last, with no copy.
            labels = labels.view(-1).long().to(device, non_blocking=True)
            with torch.autocast(device, torch.bfloat16, enabled=device == "cuda"):
                loss = torch.nn.functional.cross_entropy(model(images), labels)
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            schedule.step()
            total += loss.detach() * len(labels)
            count += len(labels)
        mean_loss = total.item() / count
        rate = count / (time.perf_counter() - start)
        print(f"epoch {epoch}: loss {mean_loss:.4f}, {rate:,.0f} images/s", flush=True)


if __name__ == "__main__":
    main()
