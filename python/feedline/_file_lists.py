"""Puts the `files` and `labels` of file readers into the forms that the engine keeps cheaply."""

from __future__ import annotations

import os
from typing import Any

import numpy as np

from ._arguments import wrong_argument

FILE_READERS = ("readers.file", "readers.numpy")


def _packed(op: str, files: Any) -> Any:
    """One text in which a zero ends each path. What is no list of paths is left to be refused."""
    if not isinstance(files, (list, tuple, np.ndarray)) or not getattr(files, "ndim", 1):
        return files
    try:
        text = "\0".join(files)
    except TypeError:
        try:
            text = "\0".join(map(os.fsdecode, files))
        except TypeError:
            return files
    if text.count("\0") >= max(len(files), 1):
        raise wrong_argument(op, "expected `files` without zero bytes, got one")
    text += "\0"  # In place, where an expression would copy.
    return text if len(files) else []


def _is_nested(labels: Any) -> bool:
    if isinstance(labels, (list, tuple)):
        return len(labels) > 0 and np.ndim(labels[0]) > 0
    return getattr(labels, "ndim", 0) > 1


def with_compact_lists(op: str, options: dict[str, Any]) -> dict[str, Any]:
    options = {**options, "files": _packed(op, options.get("files"))}
    labels = options.get("labels", ())
    if _is_nested(labels) and options.get("label_counts") is None:
        rows = labels.tolist() if hasattr(labels, "tolist") else labels
        rows = [row if hasattr(row, "__len__") else [row] for row in rows]
        options["label_counts"] = [len(row) for row in rows]
        options["labels"] = [label for row in rows for label in row]
    return options
