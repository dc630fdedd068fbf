"""The same work, for feedline and DALI (which share an API) and for PyTorch's DataLoader.

The reference workload: shuffled JPEG files, a random crop (area 0.08 to 1, aspect 3/4 to 4/3), an
antialiased linear resize to 224x224, a random flip, and normalizing into CHW batches (float16 on a
GPU, float32 on a CPU).
"""

from __future__ import annotations

from collections.abc import Callable
from types import ModuleType
from typing import Any

import numpy as np

from rows import Row

MEAN = [255 * value for value in (0.485, 0.456, 0.406)]
STD = [255 * value for value in (0.229, 0.224, 0.225)]
RANDOM_CROP = {"random_area": [0.08, 1.0], "random_aspect_ratio": [0.75, 4 / 3]}
SIZE = [224, 224]


def _pipeline(lib: ModuleType, row: Row, graph: Callable[[], Any], **options: Any) -> Any:
    device_id = 0 if row.device == "gpu" else None
    pipe = lib.pipeline_def(
        batch_size=row.batch, num_threads=row.threads, device_id=device_id, seed=1, **options
    )(graph)()
    pipe.build()
    return pipe


def image_pipeline(
    lib: ModuleType,
    row: Row,
    root: str | Callable[[], Any],
    for_model: bool = False,
    **decoder: Any,
) -> Any:
    """`root` is a folder, or a function that makes a reader.

    With `for_model`, images are channels-last and labels are on the images' device.
    """
    fn, types, on_gpu = lib.fn, lib.types, row.device == "gpu"
    decoder |= {"device": "mixed" if on_gpu else "cpu", "output_type": types.RGB}
    linear = {"interp_type": types.INTERP_LINEAR, "antialias": True}

    def graph() -> Any:
        files, labels = (
            root() if callable(root) else fn.readers.file(file_root=root, random_shuffle=True)
        )
        if row.workload == "train":
            images = fn.decoders.image_random_crop(files, **RANDOM_CROP, **decoder)
            images = fn.resize(images, size=SIZE, **linear)
            last = {"mirror": fn.random.coin_flip()}
        elif row.workload == "decode_first":
            images = fn.decoders.image(files, **decoder)
            images = fn.random_resized_crop(images, size=SIZE, **RANDOM_CROP, **linear)
            last = {"mirror": fn.random.coin_flip()}
        elif row.workload == "validate":
            images = fn.resize(fn.decoders.image(files, **decoder), resize_shorter=256, **linear)
            last = {"crop": SIZE}
        elif row.workload == "shrink":
            images = fn.resize(fn.decoders.image(files, **decoder), size=SIZE, **linear)
            last = {}
        else:
            raise ValueError(f"expected the name of a graph, got {row.workload!r}")
        images = fn.crop_mirror_normalize(
            images,
            dtype=types.FLOAT16 if on_gpu else types.FLOAT,
            output_layout="HWC" if for_model else "CHW",
            mean=MEAN,
            std=STD,
            **last,
        )
        return images, labels.gpu() if for_model and on_gpu else labels

    return _pipeline(lib, row, graph, prefetch_queue_depth=2)


def check_images(row: Row, images: Any) -> None:
    """Guards against timing a pipeline that does not do the work."""
    if images.shape != (row.batch, 3, *SIZE):
        raise ValueError(f"expected {row.batch} images of 3x224x224, got {images.shape}")
    spread = images[:, :, ::8, ::8].astype(np.float32).std()
    if not spread > 0.05:
        raise ValueError(f"expected pictures, got values with a deviation of {spread}")


def feed_step(lib: ModuleType, row: Row, **options: Any) -> Callable[[], Any]:
    """Feeds one small array, and waits for it to come back as floats."""

    def graph() -> Any:
        return lib.fn.cast(lib.fn.external_source(name="input"), dtype=lib.types.FLOAT)

    pipe = _pipeline(lib, row, graph, prefetch_queue_depth=1, **options)
    batch = np.arange(64, dtype=np.uint8).reshape(1, 64)

    def step() -> Any:
        pipe.feed_input("input", batch)
        return pipe.run()

    np.testing.assert_array_equal(step()[0].as_array(), batch)
    return step


def trivial_step(lib: ModuleType, row: Row, **options: Any) -> Callable[[], Any]:
    """One coin flip for a batch, so that only the executor's own cost is left."""
    step: Callable[[], Any] = _pipeline(lib, row, lambda: lib.fn.random.coin_flip(), **options).run
    return step


def data_loader_step(row: Row, root: str) -> Callable[[], Any]:
    """torchvision at its best: its own decoder, 8-bit tensors, normalizing on the device."""
    import torch
    from torchvision import datasets, io
    from torchvision.transforms import v2

    on_gpu = row.device == "gpu"
    torch.set_num_threads(row.threads)
    crop = v2.Compose([v2.RandomResizedCrop(SIZE, antialias=True), v2.RandomHorizontalFlip()])
    data = datasets.ImageFolder(root, crop, loader=lambda path: io.decode_image(path, mode="RGB"))
    loader = torch.utils.data.DataLoader(
        data,
        row.batch,
        sampler=torch.utils.data.RandomSampler(data, num_samples=10**9),
        num_workers=row.threads,
        pin_memory=on_gpu,
        multiprocessing_context="fork",
    )
    batches = iter(loader)
    device, dtype = ("cuda", torch.float16) if on_gpu else ("cpu", torch.float32)
    mean, std = (torch.tensor(v, dtype=dtype, device=device).view(3, 1, 1) for v in (MEAN, STD))
    return lambda: next(batches)[0].to(device, non_blocking=True).to(dtype).sub_(mean).div_(std)
