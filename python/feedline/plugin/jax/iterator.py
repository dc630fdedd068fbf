"""Batches as JAX's arrays, on one device or spread over several."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from typing import Any

import jax
import jax.dlpack
import numpy as np
from jax.sharding import Mesh, NamedSharding, PartitionSpec

from ..._pipeline import Pipeline
from ..._pipeline_def import pipeline_def
from ...errors import ArgumentError
from ...tensors import TensorList
from .._named_outputs import NamedOutputsIterator, stacked
from ..base_iterator import LastBatchPolicy

__all__ = ["DALIGenericIterator", "data_iterator"]


def _devices_of(arrays: Sequence[Any]) -> list[Any]:
    return [device for array in arrays for device in array.devices()]


def _joined(arrays: list[Any], sharding: Any) -> Any:
    """One array, of which these are the parts along the first axis that this process holds."""
    devices = sharding.addressable_devices
    if set(_devices_of(arrays)) != set(devices):  # Outputs on the CPU, say.
        in_order = sorted(devices, key=lambda device: device.id)
        arrays = [jax.device_put(*pair) for pair in zip(arrays, in_order, strict=True)]
    rows, *rest = arrays[0].shape
    shape = (rows * len(sharding.device_set), *rest)
    return jax.make_array_from_single_device_arrays(shape, sharding, arrays)


def _stacked_for_pmap(arrays: list[Any]) -> Any:
    devices = _devices_of(arrays)
    if len(set(devices)) < len(devices):
        if devices[0].platform == "cpu":  # Bound to no device, so that `pmap` may deal it out.
            return jax.numpy.asarray(np.stack(arrays))
        return jax.numpy.stack([jax.device_put(array, devices[0]) for array in arrays])
    sharding = NamedSharding(Mesh(np.array(devices), ("pipelines",)), PartitionSpec("pipelines"))
    return _joined([array[None] for array in arrays], sharding)


class DALIGenericIterator(NamedOutputsIterator):
    """Yields a dict of arrays that `output_map` names, which share the pipelines' memory.

    The batches of several pipelines are stacked along a new first axis, for `jax.pmap`. With
    `sharding`, which needs a pipeline for each of its devices in this process, they are the parts
    of one global batch. `_DaliBaseIterator` has the other arguments; PARTIAL is not offered.
    """

    def __init__(
        self,
        pipelines: Pipeline | Sequence[Pipeline],
        output_map: Sequence[str],
        size: int = -1,
        reader_name: str | None = None,
        auto_reset: bool | str | None = False,
        last_batch_padded: bool = False,
        last_batch_policy: LastBatchPolicy = LastBatchPolicy.FILL,
        prepare_first_batch: bool = True,
        sharding: Any = None,
    ) -> None:
        if last_batch_policy is LastBatchPolicy.PARTIAL:
            raise ArgumentError("expected LastBatchPolicy.FILL or DROP for JAX, got PARTIAL")
        count = len(pipelines) if isinstance(pipelines, Sequence) else 1
        if sharding is not None and len(sharding.addressable_devices) != count:
            raise ArgumentError(
                f"expected a pipeline for each of the {len(sharding.addressable_devices)} devices "
                f"that `sharding` has in this process, got {count}"
            )
        self._sharding = sharding
        NamedOutputsIterator.__init__(
            self,
            pipelines,
            output_map,
            size=size,
            reader_name=reader_name,
            auto_reset=auto_reset,
            last_batch_padded=last_batch_padded,
            last_batch_policy=last_batch_policy,
            prepare_first_batch=prepare_first_batch,
        )

    def _make_batch(self, outputs: list[dict[str, TensorList]]) -> dict[str, Any]:
        return {name: self._gather(name, [x[name] for x in outputs]) for name in self.output_map}

    def _gather(self, name: str, batches: list[TensorList]) -> Any:
        arrays = [jax.dlpack.from_dlpack(stacked(name, batch)) for batch in batches]
        if len(shapes := {array.shape for array in arrays}) > 1:
            raise ArgumentError(f'expected one shape of "{name}" in all pipelines, got {shapes}')
        if self._sharding is not None:
            return _joined(arrays, self._sharding)
        return arrays[0] if len(arrays) == 1 else _stacked_for_pmap(arrays)


def _options_by_device(batch_size: int, sharding: Any, devices: Any) -> list[dict[str, int]]:
    everywhere = list(devices or sorted(sharding.device_set, key=lambda device: device.id))
    local = [device for device in everywhere if device.process_index == jax.process_index()]
    if devices and jax.process_count() > 1:
        raise ArgumentError("expected `sharding`, not `devices`, with several processes")
    return [
        {
            "batch_size": batch_size // len(everywhere),
            "device_id": device.local_hardware_id if device.platform == "gpu" else 0,
            "shard_id": everywhere.index(device),
            "num_shards": len(everywhere),
        }
        for device in local
    ]


def data_iterator(
    pipeline_fn: Callable[..., Any] | None = None,
    output_map: Sequence[str] = (),
    size: int = -1,
    reader_name: str | None = None,
    auto_reset: bool | str | None = False,
    last_batch_padded: bool = False,
    last_batch_policy: LastBatchPolicy = LastBatchPolicy.FILL,
    prepare_first_batch: bool = True,
    sharding: Any = None,
    devices: Sequence[Any] | None = None,
) -> Any:
    """Turns a function that returns nodes into one that returns a `DALIGenericIterator`.

    That takes the arguments of the function and of `Pipeline`, and `checkpoints` to resume from.
    With `sharding`, or `devices` for `jax.pmap`, it makes a pipeline for each device: `batch_size`
    is then that of all together, and the function is also given `shard_id` and `num_shards`.
    """
    if sharding is not None and devices is not None:
        raise ArgumentError("expected `sharding` or `devices`, got both")
    epochs = (size, reader_name, auto_reset, last_batch_padded, last_batch_policy)

    def decorate(function: Callable[..., Any]) -> Callable[..., DALIGenericIterator]:
        @functools.wraps(function)
        def create(*args: Any, checkpoints: Any = None, **options: Any) -> DALIGenericIterator:
            each = [{"device_id": options.get("device_id", 0)}]
            if sharding is not None or devices is not None:
                if "batch_size" not in options:
                    raise ArgumentError("expected a `batch_size`, to divide among the devices")
                each = _options_by_device(options["batch_size"], sharding, devices)
            if checkpoints and len(checkpoints) != len(each):
                raise ArgumentError(f"expected {len(each)} `checkpoints`, got {len(checkpoints)}")
            pipes = [
                pipeline_def(function)(*args, **options | own | {"checkpoint": checkpoint})
                for own, checkpoint in zip(each, checkpoints or [None] * len(each), strict=True)
            ]
            return DALIGenericIterator(pipes, output_map, *epochs, prepare_first_batch, sharding)

        return create

    return decorate(pipeline_fn) if pipeline_fn else decorate
