"""Decodes a folder of images in the actors of Ray Data."""

from typing import Any

import ray.data

from feedline import fn, pipeline_def
from feedline.ray import Stage


@pipeline_def(num_threads=1, on_error="skip")
def decode() -> Any:
    return {"image": fn.decoders.image(fn.external_source(name="bytes"))}


def decoded_images(folder: str, at_once: int = 64, **options: Any) -> Any:
    """A data set with the columns "path" and "image"."""
    files = ray.data.read_binary_files(folder, include_paths=True)
    return files.map_batches(Stage, fn_constructor_args=[decode(batch_size=at_once)], **options)
