#!/usr/bin/env python3
"""Loads COCO for SSD, with the classes of `ops`. It runs with DALI, or with `feedline run`."""

import argparse
import itertools
from typing import Any

import nvidia.dali.ops as ops
import nvidia.dali.types as types
import torch
from nvidia.dali.pipeline import Pipeline
from nvidia.dali.plugin.base_iterator import LastBatchPolicy
from nvidia.dali.plugin.pytorch import DALIGenericIterator

ON_GPU = torch.cuda.is_available()


def anchors() -> list[float]:
    """A square for each cell of three grids, as left, top, right and bottom."""
    return [
        edge / cells
        for cells in (10, 3, 1)
        for y, x in itertools.product(range(cells), repeat=2)
        for edge in (x, y, x + 1, y + 1)
    ]


class DetectionPipeline(Pipeline):  # type: ignore[misc]
    def __init__(self, images: str, annotations: str, batch_size: int) -> None:
        super().__init__(batch_size, num_threads=2, device_id=0 if ON_GPU else None, seed=1)
        device = "gpu" if ON_GPU else "cpu"
        self.read = ops.readers.COCO(
            file_root=images,
            annotations_file=annotations,
            ratio=True,
            ltrb=True,
            skip_empty=True,
            shuffle_after_epoch=True,
        )
        self.choose_window = ops.RandomBBoxCrop(
            scaling=[0.3, 1.0],
            aspect_ratio=[0.5, 2.0],
            thresholds=[0, 0.1, 0.3, 0.5, 0.7, 0.9],
            bbox_layout="xyXY",
            num_attempts=50,
        )
        self.decode = ops.decoders.ImageSlice(device="mixed" if ON_GPU else "cpu")
        self.resize = ops.Resize(device=device, resize_x=300, resize_y=300)
        self.hsv = ops.Hsv(device=device, dtype=types.FLOAT)
        self.tone = ops.BrightnessContrast(device=device, contrast_center=128, dtype=types.UINT8)
        self.normalize = ops.CropMirrorNormalize(device=device, mean=[118.0], std=[58.0])
        self.flip_boxes = ops.BbFlip(ltrb=True)
        self.encode = ops.BoxEncoder(criteria=0.5, anchors=anchors())
        self.factor = ops.random.Uniform(range=[0.5, 1.5])
        self.coin = ops.random.CoinFlip()

    def define_graph(self) -> Any:
        files, boxes, labels = self.read(name="Reader")
        corner, shape, boxes, labels = self.choose_window(boxes, labels)
        images = self.resize(self.decode(files, corner, shape))
        images = self.tone(self.hsv(images, saturation=self.factor()), contrast=self.factor())
        mirror = self.coin()
        boxes, labels = self.encode(self.flip_boxes(boxes, horizontal=mirror), labels)
        return self.normalize(images, mirror=mirror), boxes, labels


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("images")
    parser.add_argument("annotations")
    parser.add_argument("--batch-size", type=int, default=32)
    args = parser.parse_args()

    pipe = DetectionPipeline(args.images, args.annotations, args.batch_size)
    loader = DALIGenericIterator(
        [pipe],
        ["images", "boxes", "labels"],
        reader_name="Reader",
        last_batch_policy=LastBatchPolicy.FILL,
        auto_reset=True,
    )
    print(f"{pipe.epoch_size('Reader')} images")
    for epoch in range(2):
        steps = unmatched = 0
        for (batch,) in loader:
            steps += 1
            unmatched += (batch["labels"].amax(1) == 0).sum().item()
        shapes = [tuple(tensor.shape) for tensor in batch.values()]
        print(f"epoch {epoch}: {steps} steps of {shapes}, {unmatched} images without a target")


if __name__ == "__main__":
    main()
