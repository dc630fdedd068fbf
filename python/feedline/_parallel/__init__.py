"""Worker processes for `external_source(parallel=True)`.

A `reader` asks the `pool` for batches ahead of time. Each `worker` calls the source and writes the
arrays to its shared `memory`, which the engine then reads in place.
"""
