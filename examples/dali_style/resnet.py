#!/usr/bin/env python3
"""Trains a ResNet on a folder of classes. It runs with DALI, or with `feedline run resnet.py`."""

import argparse
from typing import Any

import nvidia.dali
import nvidia.dali.fn as fn
import nvidia.dali.types as types
import torch
import torchvision
from nvidia.dali.pipeline import pipeline_def
from nvidia.dali.plugin.pytorch import DALIClassificationIterator, LastBatchPolicy

ON_GPU = torch.cuda.is_available()


@pipeline_def  # type: ignore[untyped-decorator]
def images_and_labels(root: str, size: int, is_training: bool) -> Any:
    decoder = "mixed" if ON_GPU else "cpu"
    files, labels = fn.readers.file(
        file_root=root,
        shard_id=0,
        num_shards=1,
        random_shuffle=is_training,
        pad_last_batch=True,
        name="Reader",
    )
    if is_training:
        images = fn.decoders.image_random_crop(
            files,
            device=decoder,
            output_type=types.RGB,
            device_memory_padding=2**26,
            random_area=[0.1, 1.0],
            num_attempts=100,
        )
        images = fn.resize(
            images, resize_x=size, resize_y=size, interp_type=types.INTERP_TRIANGULAR
        )
        mirror = fn.random.coin_flip(probability=0.5)
    else:
        images = fn.decoders.image(files, device=decoder, output_type=types.RGB)
        images = fn.resize(images, size=size * 8 // 7, mode="not_smaller")
        mirror = False
    images = fn.crop_mirror_normalize(
        images,
        dtype=types.FLOAT,
        output_layout="CHW",
        crop=(size, size),
        mean=[123.675, 116.28, 103.53],
        std=[58.395, 57.12, 57.375],
        mirror=mirror,
    )
    return images, labels.gpu() if ON_GPU else labels


def loader(args: argparse.Namespace, is_training: bool) -> Any:
    options = {"batch_size": args.batch_size, "num_threads": 2, "device_id": 0 if ON_GPU else None}
    pipe = images_and_labels(args.root, args.size, is_training, seed=12, **options)
    pipe.build()
    policy = LastBatchPolicy.FILL if is_training else LastBatchPolicy.PARTIAL
    return DALIClassificationIterator(pipe, reader_name="Reader", last_batch_policy=policy)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", help="holds a folder of images for each class")
    parser.add_argument("--classes", type=int, default=1000)
    parser.add_argument("--epochs", type=int, default=5)
    parser.add_argument("--batch-size", type=int, default=64)
    parser.add_argument("--size", type=int, default=224)
    args = parser.parse_args()
    if tuple(map(int, nvidia.dali.__version__.split(".")[:2])) < (1, 30):
        raise SystemExit("this needs DALI 1.30 or later")

    torch.manual_seed(0)
    model = torchvision.models.resnet18(num_classes=args.classes).to("cuda" if ON_GPU else "cpu")
    optimizer = torch.optim.Adam(model.parameters(), 3e-4)
    training, validation = loader(args, True), loader(args, False)
    for epoch in range(args.epochs):
        total = 0.0
        for data in training:
            images, labels = data[0]["data"], data[0]["label"].squeeze(-1).long()
            loss = torch.nn.functional.cross_entropy(model(images), labels)
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            total += loss.item()
        print(f"epoch {epoch}: {len(training)} steps, loss {total / len(training):.3f}")
        training.reset()

    model.eval()
    right = seen = 0
    with torch.no_grad():
        for data in validation:
            labels = data[0]["label"].squeeze(-1)
            right += (model(data[0]["data"]).argmax(1) == labels).sum().item()
            seen += len(labels)
    print(f"{right} of {seen} right")


if __name__ == "__main__":
    main()
