"""Many table files as one numbered set of row groups."""

from __future__ import annotations

import contextlib
import hashlib
import os
from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa

from .._exhaustion import is_exhaustion
from ..errors import ArgumentError, DataError, OutOfMemoryError
from .cells import VALUE, Cells, to_cells
from .files import TableFile, find_tables, open_table


@contextlib.contextmanager
def _naming(what: str) -> Iterator[None]:
    try:
        yield
    except ArgumentError as error:
        raise ArgumentError(f"{what}: {error}") from None
    except (DataError, OSError, ValueError, pa.ArrowException) as error:
        kind = OutOfMemoryError if is_exhaustion(error) else DataError
        raise kind(f"cannot read {what}: {error}") from None


def _split(name: str, schema: Any) -> tuple[str, list[str]]:
    column, *fields = [name] if name in schema.names else name.split(".")
    if column not in schema.names:
        raise ArgumentError(f'expected one of the columns {schema.names}, got "{name}"')
    return column, fields


def _cells(table: Any, names: list[str]) -> list[Cells]:
    found = []
    for name in names:
        column, fields = _split(name, table.schema)
        with _naming(f'the column "{name}"'):
            found.append(to_cells(table[column], fields))
    return found


def _kind(cells: Cells) -> str:
    return "text" if cells.layout else f"{cells.values.dtype} with {cells.shapes.shape[1]} axes"


class Tables:
    def __init__(self, paths: list[str], columns: list[str]) -> None:
        self._columns = columns
        self._groups: list[tuple[TableFile, int]] = []
        self._examples: list[Cells] = []
        #: For each group that has rows: its file, its first row in that, and its number of rows.
        self.groups: list[tuple[str, int, int]] = []
        checked = None
        for path in find_tables(paths):
            with _naming(f'"{path}"'):
                file = open_table(path)
                if any(file.sizes) and (checked is None or not checked.equals(file.schema)):
                    self._check(checked := file.schema)
            first = 0
            for index, size in enumerate(file.sizes):
                if size > 0:
                    self._groups.append((file, index))
                    self.groups.append((path, first, size))
                first += size
        layout = [(os.path.basename(path), size) for path, _, size in self.groups]
        self.fingerprint = int.from_bytes(
            hashlib.sha256(ascii(layout).encode()).digest()[:8], "big"
        )

    def _check(self, schema: Any) -> None:
        columns = [pa.nulls(1, field.type) for field in schema]
        found = _cells(pa.table(columns, names=schema.names), self._columns)
        self._examples = self._examples or found
        for name, cells, example in zip(self._columns, found, self._examples, strict=True):
            if _kind(cells) != _kind(example):
                raise DataError(
                    f'expected {_kind(example)} in the column "{name}", as in the files before, '
                    f"got {_kind(cells)}"
                )

    def read(self, group: int, names: list[str] | None = None) -> list[Cells]:
        (file, index), (path, first, size) = self._groups[group], self.groups[group]
        names = names or self._columns
        with _naming(f'rows {first} to {first + size - 1} of "{path}"'):
            table = file.read(index, list({_split(name, file.schema)[0] for name in names}))
            if table.num_rows != size:
                raise DataError(f"expected {size} rows, got {table.num_rows}")
            return _cells(table, names)

    def labels(self) -> list[int]:
        """All rows' values in the first column that holds one integer."""
        for name, example in zip(self._columns, self._examples, strict=True):
            if example.values.dtype.kind in "biu" and example.shapes.shape[1] == 0:
                groups = (self.read(group, [name])[0] for group in range(len(self.groups)))
                labels = [np.where(x.kinds == VALUE, x.values.astype(np.int64), -1) for x in groups]
                return np.concatenate(labels).tolist()  # type: ignore[no-any-return]
        raise ArgumentError(f"expected a column of integer labels among {self._columns}, got none")
