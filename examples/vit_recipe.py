#!/usr/bin/env python3
"""Trains a small vision transformer with DeiT's augmentations, on a subfolder for each class."""

import argparse
from pathlib import Path
from typing import Any

import torch
from torchvision.models import VisionTransformer

import feedline
from feedline import fn
from feedline.auto_aug.rand_augment import rand_augment

MEAN = [123.675, 116.28, 103.53]
STD = [58.395, 57.12, 57.375]


@feedline.pipeline_def(on_error="skip")
def training_input(root: Path, size: int, classes: int) -> Any:
    files, labels = fn.readers.file(file_root=root, random_shuffle=True)
    images = fn.decoders.image(files, device="auto")
    images = fn.random_resized_crop(images, size=size)
    images = fn.flip(images, horizontal=fn.random.coin_flip())
    images = rand_augment(images, n=2, m=9, shape=(size, size))
    images = fn.crop_mirror_normalize(images, mean=MEAN, std=STD)
    images = fn.random_erasing(images, probability=0.25, noise=True)
    return fn.mixup_or_cutmix(images, labels, num_classes=classes, label_smoothing=0.1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--epochs", type=int, default=10)
    parser.add_argument("--batch-size", type=int, default=256)
    parser.add_argument("--size", type=int, default=224, help="a multiple of 16")
    parser.add_argument("--layers", type=int, default=12)
    args = parser.parse_args()

    classes = sum(entry.is_dir() for entry in args.data.iterdir())
    pipe = training_input(args.data, args.size, classes, batch_size=args.batch_size, seed=0)
    loader = feedline.Loader(pipe)

    torch.manual_seed(0)
    device = "cuda" if feedline.gpu_count() else "cpu"
    model = VisionTransformer(args.size, 16, args.layers, 3, 192, 768, num_classes=classes)
    optimizer = torch.optim.AdamW(model.to(device).parameters(), 5e-4, weight_decay=0.05)

    for epoch in range(1, args.epochs + 1):
        total = torch.zeros((), device=device)
        for images, soft_labels in loader:  # Both are on the model's device.
            with torch.autocast(device, torch.bfloat16, enabled=device == "cuda"):
                loss = torch.nn.functional.cross_entropy(model(images), soft_labels)
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            total += loss.detach()
        print(f"epoch {epoch}: loss {total.item() / len(loader):.4f}", flush=True)


if __name__ == "__main__":
    main()
