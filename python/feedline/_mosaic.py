"""`fn.mosaic`, which is two operators: boxes stay on the CPU, wherever the images are."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from . import _core
from ._node import DataNode
from ._operators import call_operator


def _call(op: str, *inputs: Any, **options: Any) -> Any:
    return call_operator(_core.find_schema(op), inputs, options)


def mosaic(
    images: DataNode,
    boxes: DataNode,
    labels: DataNode,
    *,
    size: int | Sequence[int],
    center_range: Sequence[float] = (0.25, 0.75),
    fill_value: float | Sequence[float] = 114,
    min_visible: float = 0.1,
    normalized: bool = True,
    seed: int | None = None,
) -> tuple[DataNode, DataNode, DataNode]:
    """Joins each image with three others of its batch, and returns images, boxes and labels.

    The four meet at a random point of a canvas, in random order. They keep their scale, and lose
    what does not fit. Samples that were skipped are never chosen.

    Args:
        images: Of any sizes.
        boxes: float32 rows of (left, top, right, bottom).
        labels: One element or row for each box.
        size: The canvas's (height, width), or one number for both.
        center_range: Where the images may meet, as shares of the canvas's sides.
        fill_value: The canvas's colour: one value, or one for each channel.
        min_visible: A box is dropped if less than this share of its area is left.
        normalized: Whether boxes are in shares of their image's sides, and not in pixels.
        seed: Two mosaics with one seed choose and place alike, as images and masks must.
    """
    # An empty part of each image, which reaches the CPU only once the image is known to be good.
    verdict = _call("slice", images, start=[0], shape=[0], axes=[0]).cpu()
    layout, boxes, labels = _call(
        "_mosaic_layout",
        *(images, boxes, labels, verdict),
        size=size,
        center_range=center_range,
        min_visible=min_visible,
        normalized=normalized,
        seed=seed,
        device="cpu",
    )
    return _call("_mosaic_paste", images, layout, fill_value=fill_value), boxes, labels
