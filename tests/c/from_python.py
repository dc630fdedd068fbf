"""Serializes the pipeline that from_python.c runs."""

import sys

from feedline import fn, pipeline_def, types


@pipeline_def(batch_size=1, num_threads=2, seed=5)
def flipping():
    images = fn.external_source(name="images", dtype=types.UINT8, layout="HWC")
    mirror = fn.external_source(name="mirror")
    return fn.cast(fn.flip(images, horizontal=mirror), dtype=types.INT16)


flipping().serialize(filename=sys.argv[1])
