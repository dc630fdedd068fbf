"""Names that DALI's operators once had, and that programs still use."""

from __future__ import annotations

import functools
import warnings
from collections.abc import Callable
from types import ModuleType
from typing import Any

from . import _core
from ._constants import as_node
from ._enums import DALIDataType
from ._operators import call_operator, submodule

OLD_NAMES = {
    "audio_decoder": "decoders.audio",
    "caffe2_reader": "readers.caffe2",
    "caffe_reader": "readers.caffe",
    "coco_reader": "readers.coco",
    "coin_flip": "random.coin_flip",
    "experimental.audio_resample": "audio_resample",
    "fast_resize_crop_mirror": "resize_crop_mirror",
    "file_reader": "readers.file",
    "image_decoder": "decoders.image",
    "image_decoder_crop": "decoders.image_crop",
    "image_decoder_random_crop": "decoders.image_random_crop",
    "image_decoder_slice": "decoders.image_slice",
    "mxnet_reader": "readers.mxnet",
    "nemo_asr_reader": "readers.nemo_asr",
    "normal_distribution": "random.normal",
    "numpy_reader": "readers.numpy",
    "sequence_reader": "readers.sequence",
    "tfrecord_reader": "readers.tfrecord",
    "transform_translation": "transforms.translation",
    "uniform": "random.uniform",
    "video_reader": "readers.video",
    "video_reader_resize": "readers.video_resize",
}


def _warn(old: str, new: str) -> None:
    warnings.warn(f"`fn.{old}` is an old name; use `{new}`", DeprecationWarning, stacklevel=3)


def shapes(
    input: Any,
    /,
    *,
    dtype: DALIDataType | None = None,
    type: DALIDataType | None = None,
    device: str | None = None,
    name: str | None = None,
    preserve: bool = False,
    bytes_per_sample_hint: Any = None,
    seed: int | None = None,
) -> Any:
    """An old name for `input.shape()`, except that the result is on the input's device."""
    _warn("shapes", "DataNode.shape")
    if isinstance(input, (list, tuple)):
        return [
            x.shape(dtype=dtype or type, device=device or x.device) for x in map(as_node, input)
        ]
    node = as_node(input)
    return node.shape(dtype=dtype or type, device=device or node.device)


def ssd_random_crop(
    images: Any,
    boxes: Any,
    labels: Any,
    /,
    *,
    num_attempts: int | None = 1,
    device: str | None = None,
    name: str | None = None,
    seed: int | None = None,
    preserve: bool = False,
    bytes_per_sample_hint: Any = None,
) -> list[Any]:
    """An old name for `random_bbox_crop` with SSD's settings, followed by `slice`."""
    _warn("ssd_random_crop", "fn.random_bbox_crop")
    settings = {
        "thresholds": [0, 0.1, 0.3, 0.5, 0.7, 0.9],
        "aspect_ratio": [0.5, 2.0],
        "scaling": [0.3, 1.0],
        "bbox_layout": "xyXY",
    }
    given = {"num_attempts": num_attempts, "device": device, "name": name, "seed": seed}
    anchor, shape, boxes, labels = call_operator(
        _core.find_schema("random_bbox_crop"), [boxes, labels], settings | given
    )
    return [call_operator(_core.find_schema("slice"), [images, anchor, shape], {}), boxes, labels]


def _renamed(old: str, function: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(function)
    def operator(*inputs: Any, **options: Any) -> Any:
        _warn(old, f"fn.{OLD_NAMES[old]}")
        return function(*inputs, **options)

    operator.__name__ = operator.__qualname__ = old.rpartition(".")[2]
    operator.__doc__ = f"An old name for `fn.{OLD_NAMES[old]}`."
    return operator


def publish_old_names(root: ModuleType) -> None:
    """Adds those whose operator `root` has."""
    for old, new in OLD_NAMES.items():
        function: Any = root
        for part in new.split("."):
            function = getattr(function, part, None)
        if function is not None:
            *path, name = old.split(".")
            vars(submodule(root, path)).setdefault(name, _renamed(old, function))
