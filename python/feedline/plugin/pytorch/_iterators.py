"""Batches as PyTorch's tensors."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch

from ..._pipeline import Pipeline
from ...errors import ArgumentError
from ...tensors import TensorList
from .._named_outputs import NamedOutputsIterator, stacked
from ..base_iterator import LastBatchPolicy


class DALIGenericIterator(NamedOutputsIterator):
    """Yields a list with, for each pipeline, a dict of tensors that `output_map` names.

    The tensors share the pipeline's memory, and are the caller's to keep. Their shapes may change
    from batch to batch, whatever `dynamic_shape` says. `_DaliBaseIterator` has the other arguments.
    """

    def __init__(
        self,
        pipelines: Pipeline | Sequence[Pipeline],
        output_map: Sequence[str],
        size: int = -1,
        reader_name: str | None = None,
        auto_reset: bool | str | None = False,
        fill_last_batch: bool | None = None,
        dynamic_shape: bool | None = False,
        last_batch_padded: bool = False,
        last_batch_policy: LastBatchPolicy = LastBatchPolicy.FILL,
        prepare_first_batch: bool = True,
    ) -> None:
        NamedOutputsIterator.__init__(
            self,
            pipelines,
            output_map,
            size=size,
            reader_name=reader_name,
            auto_reset=auto_reset,
            fill_last_batch=fill_last_batch,
            last_batch_padded=last_batch_padded,
            last_batch_policy=last_batch_policy,
            prepare_first_batch=prepare_first_batch,
        )

    def _make_batch(self, outputs: list[dict[str, TensorList]]) -> list[dict[str, Any]]:
        return [
            {name: self._convert_output(name, batch, count) for name, batch in named.items()}
            for named, count in zip(outputs, self._counts_in_epoch(), strict=False)
        ]

    def _convert_output(self, name: str, batch: TensorList, count: int) -> Any:
        tensor = torch.from_dlpack(stacked(name, batch))
        return tensor[:count] if count < len(batch) else tensor


class DALIClassificationIterator(DALIGenericIterator):
    """A `DALIGenericIterator` whose two outputs are named "data" and "label"."""

    def __init__(
        self, pipelines: Pipeline | Sequence[Pipeline], *args: Any, **options: Any
    ) -> None:
        super().__init__(pipelines, ["data", "label"], *args, **options)


class DALIRaggedIterator(DALIGenericIterator):
    """A `DALIGenericIterator` for outputs whose samples differ in shape.

    `output_types` has a tag for each output: DENSE_TAG for one tensor, SPARSE_LIST_TAG for a list
    of them, or SPARSE_COO_TAG for a sparse matrix whose rows are the samples, which are vectors.
    """

    DENSE_TAG = "dense"
    SPARSE_LIST_TAG = "sparse_list"
    SPARSE_COO_TAG = "sparse_coo"

    def __init__(
        self,
        pipelines: Pipeline | Sequence[Pipeline],
        output_map: Sequence[str],
        size: int = -1,
        reader_name: str | None = None,
        output_types: Sequence[str] | None = None,
        *args: Any,
        **options: Any,
    ) -> None:
        known = (self.DENSE_TAG, self.SPARSE_LIST_TAG, self.SPARSE_COO_TAG)
        tags = [self.DENSE_TAG] * len(output_map) if output_types is None else output_types
        if len(tags) != len(output_map) or not all(tag in known for tag in tags):
            raise ArgumentError(
                f"expected one of {known} in `output_types` for each of {output_map}, got {tags}"
            )
        self._tags = dict(zip(output_map, tags, strict=True))
        super().__init__(pipelines, output_map, size, reader_name, *args, **options)

    def _convert_output(self, name: str, batch: TensorList, count: int) -> Any:
        if self._tags[name] == self.DENSE_TAG:
            return super()._convert_output(name, batch, count)
        if self._tags[name] == self.SPARSE_LIST_TAG:
            return [torch.from_dlpack(sample) for sample in batch][:count]
        if batch.ndim() != 1:
            raise ArgumentError(
                f'expected vectors in the sparse output "{name}", got {batch.ndim()} axes'
            )
        return _sparse_rows(batch, count)


def _sparse_rows(batch: TensorList, count: int) -> Any:
    lengths = [length for (length,) in batch.shape()]
    values = torch.from_dlpack(batch.as_reshaped_tensor([sum(lengths)]))
    lengths = lengths[:count]
    shape = (len(lengths), max(lengths, default=0))
    is_present = torch.arange(shape[1]) < torch.tensor(lengths).reshape(-1, 1)
    indices = is_present.nonzero().T.to(values.device)
    return torch.sparse_coo_tensor(indices, values[: sum(lengths)], shape, check_invariants=False)
