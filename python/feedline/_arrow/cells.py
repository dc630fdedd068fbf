"""Turns a column of many rows into a few flat arrays, with no Python for each row."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from ..errors import ArgumentError

# As CellKind in parquet_reader.cpp.
VALUE, PATH, NULL, UNEVEN = range(4)

_LISTS = (pa.ListType, pa.LargeListType, pa.FixedSizeListType)
Numbers = NDArray[np.int64]


class Cells(NamedTuple):
    values: NDArray[Any]
    #: For each row: where its elements start in `values`, its shape, and what kind of cell it is.
    starts: Numbers
    shapes: Numbers
    kinds: NDArray[np.uint8]
    layout: str


def _totals(counts: Any) -> Numbers:
    """Before each item, and after the last."""
    return np.concatenate([[0], np.cumsum(np.asarray(counts), dtype=np.int64)])


def _is_text(kind: Any) -> bool:
    return "string" in str(kind) and kind.num_fields == 0


def _is_bytes(kind: Any) -> bool:
    return "binary" in str(kind) and kind.num_fields == 0


class _Descent:
    """Goes down through structs and lists. Row `i` owns `array[bounds[i]:bounds[i + 1]]`."""

    def __init__(self, array: Any) -> None:
        self.array = array
        self.bounds = np.arange(len(array) + 1)
        self.extents: list[Numbers] = []
        self.kinds = np.zeros(len(array), np.uint8)

    def mark(self, flags: Any, kind: int) -> None:
        self.kinds[np.diff(_totals(flags)[self.bounds]) > 0] = kind

    def enter_list(self) -> None:
        lengths = np.asarray(pc.list_value_length(self.array).fill_null(0), np.int64)
        has_items = np.diff(self.bounds) > 0
        # So that a row with no boxes has the shape (0, 4).
        usual = lengths[0] if len(lengths) and (lengths == lengths[0]).all() else 0
        extent = np.full(len(has_items), getattr(self.array.type, "list_size", usual), np.int64)
        extent[has_items] = lengths[self.bounds[:-1][has_items]]
        self.mark(lengths != np.repeat(extent, np.diff(self.bounds)), UNEVEN)
        self.mark(self.array.is_null(), NULL)
        self.extents.append(extent)
        self.array, self.bounds = pc.list_flatten(self.array), _totals(lengths)[self.bounds]

    def to_leaf(self, fields: list[str]) -> None:
        while True:
            kind = self.array.type
            if isinstance(kind, pa.BaseExtensionType):
                chunks = [chunk.storage for chunk in self.array.chunks]
                self.array = pa.chunked_array(chunks, kind.storage_type)
            elif isinstance(kind, pa.DictionaryType):
                self.array = self.array.cast(kind.value_type)
            elif isinstance(kind, _LISTS):
                self.enter_list()
            elif not fields:
                return
            elif isinstance(kind, pa.StructType) and kind.get_field_index(fields[0]) >= 0:
                self.array = pc.struct_field(self.array, [kind.get_field_index(fields.pop(0))])
            else:
                raise ArgumentError(f'expected a struct with the field "{fields[0]}", got {kind}')

    def take_file(self) -> None:
        """From Hugging Face's struct of a file's bytes or, failing those, its path."""
        data = pc.struct_field(self.array, "bytes").cast(pa.large_binary())
        if data.null_count and self.array.type.get_field_index("path") >= 0:
            self.mark(data.is_null(), PATH)
            data = pc.coalesce(data, pc.struct_field(self.array, "path").cast(data.type))
        self.array = data

    def byte_cells(self, layout: str) -> Cells:
        chunks = self.array.cast(pa.large_binary())
        array = chunks.chunk(0) if chunks.num_chunks == 1 else chunks.combine_chunks()
        if self.extents:
            lines = pa.LargeListArray.from_arrays(self.bounds, array.fill_null(b""))
            array = pc.binary_join(lines, pa.scalar(b"\n", array.type))
        _, offsets, data = array.buffers()
        bounds = np.frombuffer(offsets, np.int64)[array.offset : array.offset + len(array) + 1]
        values = np.frombuffer(data or b"", np.uint8)
        return Cells(values, bounds[:-1], np.diff(bounds)[:, None], self.kinds, layout)

    def number_cells(self) -> Cells:
        array = self.array
        if array.null_count:
            array = array.fill_null(pa.array(np.zeros(1, array.type.to_pandas_dtype()))[0])
        shapes = np.array(self.extents, np.int64).reshape(len(self.extents), len(self.kinds)).T
        return Cells(array.to_numpy(), self.bounds[:-1], shapes.copy(), self.kinds, "")


def to_cells(column: Any, fields: list[str]) -> Cells:
    """`fields` name the way through the structs of a chunked array."""
    descent = _Descent(column)
    descent.to_leaf(list(fields))
    kind, is_listed = descent.array.type, bool(descent.extents)
    if isinstance(kind, pa.StructType) and kind.get_field_index("bytes") >= 0 and not is_listed:
        descent.take_file()
        kind = descent.array.type
    descent.mark(descent.array.is_null(), NULL)
    if _is_text(kind) or (_is_bytes(kind) and not is_listed):
        return descent.byte_cells("U" if _is_text(kind) else "")
    if pa.types.is_integer(kind) or pa.types.is_floating(kind) or pa.types.is_boolean(kind):
        return descent.number_cells()
    hint = '; name one field, as in "column.field"' * isinstance(kind, pa.StructType)
    raise ArgumentError(f"expected numbers, text, lists of them, or bytes, got {column.type}{hint}")
