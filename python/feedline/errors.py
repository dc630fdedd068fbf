"""The exceptions that feedline raises."""

__all__ = [
    "ArgumentError",
    "DataError",
    "DeviceError",
    "FeedlineError",
    "NothingFedError",
    "OutOfMemoryError",
    "WorkerError",
]


class FeedlineError(RuntimeError):
    """The base of all of them."""


class ArgumentError(FeedlineError, ValueError, TypeError):
    """The graph, an argument or a call is wrong.

    DALI raises any of the three built-in types for this, so it is all of them.
    """


class DataError(FeedlineError):
    """A file or sample cannot be read, decoded or processed."""


class NothingFedError(FeedlineError):
    """A pipeline was run while one of its inputs had no batch."""


class OutOfMemoryError(FeedlineError, MemoryError):
    """Memory, threads or file descriptors ran out."""


class DeviceError(FeedlineError):
    """The GPU is missing or has failed."""


class WorkerError(FeedlineError):
    """A worker process of a parallel source has died."""


# In the order of ErrorKind in error.h.
_BY_KIND = (ArgumentError, DataError, NothingFedError, OutOfMemoryError, DeviceError, FeedlineError)
