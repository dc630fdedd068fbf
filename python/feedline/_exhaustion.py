"""Tells a machine that has run out of something from a bad sample, which may be skipped."""

import errno

_CODES = {errno.EMFILE, errno.ENFILE, errno.ENOMEM, errno.ENOSPC}
#: From Python's threads, Arrow's, PyTorch's allocator for the CPU, and JAX.
_PHRASES = (
    "can't start new thread",
    "Failed to launch worker thread",
    "can't allocate memory",
    "RESOURCE_EXHAUSTED",
)


def is_exhaustion(error: BaseException) -> bool:
    if isinstance(error, OSError):
        return error.errno in _CODES
    if isinstance(error, MemoryError) or type(error).__name__ == "OutOfMemoryError":  # PyTorch's.
        return True
    return any(
        phrase in text for text in error.args if isinstance(text, str) for phrase in _PHRASES
    )
