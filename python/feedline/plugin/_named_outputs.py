"""What the iterators of PyTorch and JAX share."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .._pipeline import Pipeline
from ..errors import ArgumentError, FeedlineError
from ..tensors import TensorList
from .base_iterator import _DaliBaseIterator


def stacked(name: str, batch: TensorList) -> Any:
    try:
        return batch.as_tensor()
    except FeedlineError as error:
        raise type(error)(f'cannot make one tensor of the output "{name}": {error}') from None


class NamedOutputsIterator(_DaliBaseIterator):
    """Gives names to the outputs. A subclass makes its framework's batch of them."""

    def __init__(
        self, pipelines: Pipeline | Sequence[Pipeline], output_map: Sequence[str], **options: Any
    ) -> None:
        self.output_map = output_map
        self._output_categories = set(output_map)
        if len(self._output_categories) != len(output_map):
            raise ArgumentError(f"expected distinct names in `output_map`, got {output_map}")
        _DaliBaseIterator.__init__(self, pipelines, **options)
        for pipe in self._pipes:
            if pipe.num_outputs != len(output_map):
                raise ArgumentError(
                    f"expected a name in `output_map` for each of {pipe.num_outputs} outputs, "
                    f"got {output_map}"
                )
        if self._prepare_first_batch:
            try:
                # Not a subclass's `__next__`, which would then see the first batch twice.
                self._first_batch = NamedOutputsIterator.__next__(self)
                self._ever_consumed = self._is_in_epoch = False
            except StopIteration:
                self._report_no_data_in_pipeline()

    def __next__(self) -> Any:
        self._ever_consumed = True
        if self._first_batch is not None:
            batch, self._first_batch = self._first_batch, None
            return batch
        outputs = self._get_outputs()
        self._schedule_runs()
        self._advance_and_check_drop_last()
        return self._make_batch([dict(zip(self.output_map, x, strict=True)) for x in outputs])

    def _make_batch(self, outputs: list[dict[str, TensorList]]) -> Any:
        raise NotImplementedError
