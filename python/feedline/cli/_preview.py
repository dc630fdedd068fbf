"""`feedline preview`."""

from __future__ import annotations

import argparse
from typing import Any

from .. import fn
from .._pipeline import Pipeline
from .._text import printable
from ..display import contact_sheet
from ..display._notebook import is_image
from ..errors import ArgumentError
from ..loader import Loader
from . import _target
from ._progress import counted
from ._target import positive

SUMMARY = "save a contact sheet of a pipeline's output"
DETAILS = f"""\
{_target.DETAILS.format("picked at random")}

  feedline preview train.py:training_input root=data/train -o sheet.png"""


def _first_outputs(pipe: Pipeline, count: int) -> list[list[Any]]:
    """At least `count` samples of each output, unless the epoch is shorter."""
    outputs: list[list[Any]] = [[] for _ in range(pipe.num_outputs)]
    for batches in _Batches(pipe, "numpy"):
        for samples, batch in zip(outputs, batches, strict=True):
            samples += batch
        if len(outputs[0]) >= count:
            break
    if not outputs[0]:
        raise ArgumentError("expected samples from the pipeline, got none")
    return outputs


class _Batches(Loader):
    """Keeps the pipeline's own tensors, which know their layout."""

    def _batch(self, outputs: Any) -> Any:
        return outputs


def _choose(outputs: list[list[Any]], names: list[str], wanted: str | None) -> int:
    keys = [str(index) for index in range(len(outputs))]
    if wanted is None:
        for index, samples in enumerate(outputs):
            if any(map(is_image, samples)):
                return index
        shapes = ", ".join(str(samples[0].shape()) for samples in outputs)
        raise ArgumentError(f"expected an output with images, got samples of shapes {shapes}")
    if wanted not in names + keys:
        raise ArgumentError(f"expected --output to be one of {names + keys}, got {wanted!r}")
    return (names if wanted in names else keys).index(wanted)


def main(parser: argparse.ArgumentParser, arguments: list[str]) -> int:
    _target.add_arguments(parser)
    add = parser.add_argument
    add("-o", "--save", default="preview.png", metavar="FILE", help="by default preview.png")
    add("-n", "--count", type=positive, metavar="N", help="by default 32 images, or 8 sequences")
    add("--output", metavar="WHICH", help="a number or name; by default the first with images")
    add("--columns", type=positive, default=8, metavar="N", help="pictures in a row (8)")
    add(
        "--size",
        type=positive,
        default=224,
        metavar="PIXELS",
        help="a picture's longest side (224)",
    )
    options = parser.parse_intermixed_args(arguments)
    if not options.save.lower().endswith(".png"):
        parser.error(f"expected a name that ends in .png, got {options.save!r}")

    def thumbnails(files: Any) -> Any:
        images = fn.decoders.image(files, adjust_orientation=True)
        return fn.resize(images, resize_longer=options.size)

    with _target.users_errors():
        pipe = _target.load(options, thumbnails)
        outputs = _first_outputs(pipe, options.count or 32)
    index = _choose(outputs, pipe.output_names, options.output)
    sheet = contact_sheet(
        outputs[index], columns=options.columns, size=options.size, limit=options.count
    )
    sheet.save(options.save)
    print(f"Saved {counted(sheet.count, 'sample')} of output {index} in {printable(options.save)}")
    return 0
