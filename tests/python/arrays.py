"""Random arrays, and one-batch runs that keep layouts, for tests of operators on any tensor."""

import numpy as np

from support import pipeline, samples

TYPES = [np.uint8, np.uint8, np.float16, np.int32, np.float32, np.uint64]


def random_array(rng, shape, dtype=np.uint8):
    return rng.integers(1, 250, tuple(shape)).astype(dtype)


def random_shape(rng, rank, least=0):
    """Extents around the engine's thresholds: a few channels, and rows of more than one vector."""
    return [
        int(rng.integers(least, rng.choice([5, 5, 40 if rank < 4 else 9]))) for _ in range(rank)
    ]


def outputs(graph, batch_size=1, **options):
    """The samples of each output of `graph()`."""
    return [samples(batch) for batch in pipeline(graph, batch_size, **options).run()]


def layout_of(graph):
    return pipeline(graph, 1).run()[0].layout()
