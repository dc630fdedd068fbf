"""DALI's iterator for JAX. `feedline.Loader` is the simpler way for new programs."""

from . import fn
from .iterator import DALIGenericIterator, data_iterator

__all__ = ["DALIGenericIterator", "data_iterator", "fn"]
