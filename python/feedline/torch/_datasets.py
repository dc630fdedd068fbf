"""Gets encoded images, and what goes with them, out of PyTorch's data sets."""

from __future__ import annotations

import bisect
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from torch.utils import data

from .. import eager
from ..errors import DataError

#: Iterates over `fetch[key]` for some keys, in the loader's worker processes if it has any.
InWorkers = Callable[[Any, Iterable[Any]], Iterator[Any]]
#: Where an item has its image: an index, a key, or None if the item is the image.
Field = int | str | None


class Job(NamedTuple):
    """One batch on its way to the engine."""

    #: Paths or encoded images, one for each item.
    encoded: Any
    items: Sequence[Any]


def _folder_of(dataset: Any) -> Any:
    """The ImageFolder whose transforms and way of loading the whole data set has, or None."""
    if type(dataset) is data.Subset:
        return _folder_of(dataset.dataset)
    if type(dataset) is data.ConcatDataset:
        folders = [_folder_of(part) for part in dataset.datasets]
        if any(folder is None for folder in folders):
            return None
        kinds = {(id(folder.transform), id(folder.target_transform)) for folder in folders}
        return folders[0] if len(kinds) == 1 else None
    module = sys.modules.get("torchvision.datasets.folder")
    is_plain = (
        module is not None
        and getattr(type(dataset), "__getitem__", None) is module.DatasetFolder.__getitem__
        and not hasattr(dataset, "__getitems__")
        and dataset.loader in (module.default_loader, module.pil_loader)
    )
    return dataset if is_plain else None


def _entries(dataset: Any, indices: Iterable[Any]) -> list[Any]:
    """The (path, target) of each index."""
    if type(dataset) is data.Subset:
        return _entries(dataset.dataset, map(dataset.indices.__getitem__, indices))
    if type(dataset) is not data.ConcatDataset:
        return list(map(dataset.samples.__getitem__, indices))
    ends, found = dataset.cumulative_sizes, []
    for index in map(range(len(dataset)).__getitem__, indices):
        part = bisect.bisect_right(ends, index)
        found += _entries(dataset.datasets[part], [index - (ends[part - 1] if part else 0)])
    return found


class Folder:
    """An ImageFolder, whose files the engine reads."""

    gives_paths = True
    field: Field = 0

    def __init__(self, dataset: Any) -> None:
        self._dataset, self._folder = dataset, _folder_of(dataset)

    @property
    def transform(self) -> Any:
        return self._folder.transform

    def jobs(self, batches: Iterable[Any], _: InWorkers) -> Iterator[Job | Exception]:
        for indices in batches:
            try:
                yield self._job(indices)
            except Exception as error:
                yield error

    def _job(self, indices: Any) -> Job:
        items = _entries(self._dataset, indices)
        paths, targets = zip(*items, strict=True)
        if (change := self._folder.target_transform) is not None:
            items = list(zip(paths, map(change, targets), strict=True))
        text = os.fsencode("\0".join(map(os.fspath, paths)))
        return Job(np.array(text.split(b"\0")).view(np.uint8).reshape(len(items), -1), items)


def _is_encoded(value: Any) -> bool:
    if isinstance(value, (np.ndarray, torch.Tensor)):
        return value.ndim == 1 and value.dtype in (np.dtype(np.uint8), torch.uint8)
    return isinstance(value, (bytes, bytearray, memoryview))


def _as_bytes(encoded: Any) -> bytes:
    """A worker would send each tensor in a file of its own."""
    return np.asarray(encoded).tobytes() if hasattr(encoded, "dtype") else bytes(encoded)


def with_field(item: Any, field: Field, value: Any) -> Any:
    if field is None:
        return value
    if isinstance(item, Mapping):
        return {**item, field: value}
    values = [value if place == field else old for place, old in enumerate(item)]
    return type(item)(*values) if hasattr(item, "_fields") else tuple(values)


class Fetcher:
    """Gives a whole batch for a list of indices, as PyTorch's workers do."""

    def __init__(self, dataset: Any, finish: Callable[[list[Any]], Any]) -> None:
        self.dataset, self._finish = dataset, finish

    def __getitem__(self, indices: Any) -> Any:
        if fetch := getattr(self.dataset, "__getitems__", None):
            return self._finish(fetch(indices))
        return self._finish([self.dataset[index] for index in indices])


class Encoded:
    """A data set whose items are, or hold, the bytes of an image file."""

    gives_paths = False
    transform = None

    def __init__(self, dataset: Any, field: Field) -> None:
        self._dataset, self.field = dataset, field

    def jobs(self, batches: Iterable[Any], in_workers: InWorkers) -> Iterator[Job | Exception]:
        return in_workers(Fetcher(self._dataset, self._job), batches)

    def _job(self, items: list[Any]) -> Job:
        files = items if self.field is None else [item[self.field] for item in items]
        return Job([*map(_as_bytes, files)], [with_field(item, self.field, 0) for item in items])


def _encoded_parts(items: list[Any]) -> list[tuple[Field, bytes]]:
    """The bytes in an item, the longest first: the others may be keys or labels."""
    item = items[0]
    if _is_encoded(item):
        return [(None, _as_bytes(item))]
    if not isinstance(item, (Mapping, tuple, list)):
        return []
    parts = dict(item if isinstance(item, Mapping) else enumerate(item))
    # Beside a picture, bytes are something else.
    if any(getattr(x, "ndim", 0) > 1 or hasattr(x, "getpixel") for x in parts.values()):
        return []
    found = [(key, _as_bytes(value)) for key, value in parts.items() if _is_encoded(value)]
    return sorted(found, key=lambda part: -len(part[1]))


def _is_image(encoded: bytes) -> bool:
    try:
        eager.peek_image_shape(encoded)
    except DataError:
        return False
    return True


def open_source(dataset: Any, in_workers: InWorkers, needs_images: bool) -> Folder | Encoded | None:
    """None if the data set has no encoded images. With `needs_images`, its first may all be bad."""
    if _folder_of(dataset) is not None:
        return Folder(dataset)
    guess = None
    # In a worker, since a data set may open files that must not be shared with later ones.
    for parts in in_workers(Fetcher(dataset, _encoded_parts), ([i] for i in range(8))):
        if isinstance(parts, Exception):
            continue
        if not parts:
            break
        for field, encoded in parts:
            if _is_image(encoded):
                return Encoded(dataset, field)
        guess = Encoded(dataset, parts[0][0])
    return guess if needs_images else None
