#!/usr/bin/env python3
"""Checks that a pretrained ResNet predicts the same through our DataLoader and PyTorch's.

It needs torchvision, safetensors, and huggingface_hub to download the weights.
"""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file
from torchvision import datasets, models, transforms

import feedline.torch

MODEL = "timm/resnet18.a1_in1k"
MOST_DIFFERENCE = 1e-6


def load_model(weights: Path | None) -> Any:
    if weights is None:
        from huggingface_hub import hf_hub_download

        weights = Path(hf_hub_download(MODEL, "model.safetensors"))
    model = models.resnet18()
    model.load_state_dict(load_file(weights))
    return model.eval()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "photos", type=Path, help="a folder with a folder of pictures for each class"
    )
    parser.add_argument("--weights", type=Path, help=f"a safetensors file; by default {MODEL}")
    parser.add_argument("--device", default="cpu")
    args = parser.parse_args()

    model = load_model(args.weights).to(args.device)
    steps = [transforms.Resize(256), transforms.CenterCrop(224), transforms.ToTensor()]
    steps.append(transforms.Normalize((0.485, 0.456, 0.406), (0.229, 0.224, 0.225)))
    dataset = datasets.ImageFolder(args.photos, transforms.Compose(steps))
    ours = feedline.torch.DataLoader(dataset, 16, device=args.device)
    theirs = torch.utils.data.DataLoader(dataset, 16)

    same, classes, input_gap, logit_gap = 0, set(), 0.0, 0.0
    with torch.inference_mode():
        for (images, _), (reference, _) in zip(ours, theirs, strict=True):
            reference = reference.to(args.device)
            got, expected = model(images), model(reference)
            same += int((got.argmax(1) == expected.argmax(1)).sum())
            classes |= set(got.argmax(1).tolist())
            input_gap = max(input_gap, float((images - reference).abs().max()))
            logit_gap = max(logit_gap, float((got - expected).abs().max()))
    print(f"{same} of {len(dataset)} predictions agree, in {len(classes)} classes")
    print(f"largest differences: {input_gap:.1e} in the inputs, {logit_gap:.1e} in the logits")
    raise SystemExit(same != len(dataset) or input_gap > MOST_DIFFERENCE)


if __name__ == "__main__":
    main()
