"""Finds table files, and reads one group of rows from them at a time."""

from __future__ import annotations

import glob
import json
import logging
import os
import re
from collections.abc import Iterator, Sequence
from typing import Any, Protocol

import pyarrow as pa
import pyarrow.parquet as pq

from ..errors import DataError


class TableFile(Protocol):
    schema: Any
    #: The number of rows in each group.
    sizes: list[int]

    def read(self, group: int, columns: list[str]) -> Any: ...


class _Parquet:
    def __init__(self, path: str) -> None:
        self._path = path
        with pq.ParquetFile(path) as file:
            self.schema, metadata = file.schema_arrow, file.metadata
        self.sizes = [metadata.row_group(i).num_rows for i in range(metadata.num_row_groups)]

    def read(self, group: int, columns: list[str]) -> Any:
        with pq.ParquetFile(self._path, page_checksum_verification=True) as file:
            return file.read_row_group(group, columns, use_threads=False)


# These two map their file only to count rows without reading them. Data comes by plain reads,
# since a mapped file that shrinks kills the process.
class _ArrowFile:
    def __init__(self, path: str) -> None:
        self._path = path
        with pa.memory_map(path) as file:
            reader = pa.ipc.open_file(file)
            self.schema = reader.schema
            self.sizes = [reader.get_batch(i).num_rows for i in range(reader.num_record_batches)]

    def read(self, group: int, columns: list[str]) -> Any:
        with pa.OSFile(self._path) as file:
            return _checked(pa.ipc.open_file(file).get_batch(group), columns)


class _ArrowStream:
    def __init__(self, path: str) -> None:
        self._path = path
        self.sizes: list[int] = []
        with pa.memory_map(path) as file:
            reader = pa.ipc.open_stream(file)
            self.schema, self._offsets = reader.schema, [file.tell()]
            for batch in reader:
                self.sizes.append(batch.num_rows)
                self._offsets.append(file.tell())
            if reader.stats.num_dictionary_batches:
                raise DataError("expected an Arrow stream without dictionaries; save it as Parquet")
            if file.tell() == self._offsets[-1]:
                logging.getLogger("feedline").warning(
                    '"%s": expected an end marker at offset %d, got the end of the file: it was '
                    "cut short between groups of rows, or its writer did not close it",
                    path,
                    file.tell(),
                )

    def read(self, group: int, columns: list[str]) -> Any:
        with pa.OSFile(self._path) as file:
            file.seek(self._offsets[group])
            return _checked(
                pa.ipc.read_record_batch(pa.ipc.read_message(file), self.schema), columns
            )


def _checked(batch: Any, columns: list[str]) -> Any:
    """Arrow's own format is memory as it is, and pyarrow trusts the offsets in it."""
    table = pa.Table.from_batches([batch]).select(columns)
    table.validate(full=True)
    return table


def open_table(path: str) -> TableFile:
    with open(path, "rb") as file:
        start = file.read(8)
    for mark, kind in ((b"PAR1", _Parquet), (b"ARROW1", _ArrowFile), (b"\xff" * 4, _ArrowStream)):
        if start.startswith(mark):
            return kind(path)
    hint = "; run `git lfs pull`" * (start == b"version ")
    raise DataError(f"expected a Parquet or Arrow file, got one that starts with {start!r}{hint}")


def _is_table(name: str) -> bool:
    # Hugging Face keeps the results of `map` and `shuffle` beside the data.
    return name.endswith((".parquet", ".arrow")) and not re.match(r"[._]|cache-", name)


def _names_in(folder: str) -> list[str]:
    # `save_to_disk` lists its shards, and leaves those of an earlier call beside them.
    try:
        with open(os.path.join(folder, "state.json"), "rb") as file:
            return [os.fspath(shard["filename"]) for shard in json.load(file)["_data_files"]]
    except (OSError, ValueError, LookupError, TypeError):
        return [name for name in os.listdir(folder) if _is_table(name)]


def find_tables(paths: Sequence[str]) -> Iterator[str]:
    """Absolute paths, from files, folders and glob patterns."""
    for path in map(os.path.expanduser, paths):
        if os.path.isdir(path):
            found = [os.path.join(path, name) for name in _names_in(path)]
        else:
            found = [path] if os.path.exists(path) else glob.glob(path, recursive=True)
        if not found:
            has_splits = os.path.exists(os.path.join(path, "dataset_dict.json"))
            hint = "; name the folder of one split" * has_splits
            raise DataError(f'expected local Parquet or Arrow files at "{path}", got none{hint}')
        yield from map(os.path.abspath, sorted(found))
