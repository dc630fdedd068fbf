"""Batches (``TensorList``) and samples (``Tensor``), on the CPU or the GPU.

They share memory with whatever is made from them, and keep it alive.
"""

from __future__ import annotations

import ctypes
import operator
import textwrap
import types
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arrays import address_of, stream_handle
from ._enums import NUMPY_TYPES, DALIDataType, to_dali_type
from .errors import ArgumentError

if TYPE_CHECKING:
    from typing_extensions import Self

__all__ = ["TensorCPU", "TensorGPU", "TensorList", "TensorListCPU", "TensorListGPU"]


_DLPACK_CPU, _DLPACK_CUDA = 1, 2


class _Data:
    """What samples and batches have in common. A sample is held as a batch of one."""

    __slots__ = ("__weakref__", "_batch")
    _batch: _core.Batch
    _on_gpu = False

    @classmethod
    def _of(cls, batch: _core.Batch) -> Self:
        self = object.__new__(cls)
        self._batch = batch
        return self

    def _wrap(self, data: Any, is_batch: bool, layout: str | None) -> None:
        self._batch = _core.Batch.wrap(data, is_batch, layout or "")
        if self._batch.on_gpu != self._on_gpu:
            wanted, found = ("GPU", "CPU") if self._on_gpu else ("CPU", "GPU")
            raise ArgumentError(f"expected data on the {wanted}, got it on the {found}")

    def _shapes(self) -> list[tuple[int, ...]]:
        return [self._batch.shape(i) for i in range(len(self._batch))]

    @property
    def dtype(self) -> DALIDataType:
        """The type of the elements."""
        return DALIDataType(self._batch.dtype)

    def layout(self) -> str:
        """One letter for each axis of a sample, or an empty string."""
        return self._batch.layout

    def set_layout(self, layout: str | None) -> None:
        """Names the axes of a sample, with a letter each; None removes the names."""
        self._batch = self._batch.described(self.dtype, self._shapes(), layout or "")

    def reinterpret(self, dtype: DALIDataType) -> None:
        """Takes the same bytes as another type of the same size."""
        self._batch = self._batch.described(to_dali_type(dtype), self._shapes(), self.layout())

    def ndim(self) -> int:
        """The number of axes of a sample."""
        return self._batch.ndim

    def data_ptr(self) -> int:
        """The address of the first element."""
        self._batch.note_use(0)
        return self._batch.address

    def copy_to_external(
        self,
        ptr: int | ctypes.c_void_p,
        cuda_stream: Any = None,
        non_blocking: bool = False,
        use_copy_kernel: bool = False,
    ) -> None:
        """Copies all elements to an address, which must have room for them."""
        stream = stream_handle(cuda_stream) or 0
        self._batch.copy_to_address(address_of(ptr), stream, not non_blocking)

    def _repr_png_(self) -> bytes | None:
        from .display._notebook import as_png

        return as_png(self)

    def _repr_html_(self) -> str | None:
        from .display._notebook import as_html

        return as_html(self)

    def _describe(self, contents: str, **fields: object) -> str:
        shown: dict[str, object] = {"dtype": self.dtype}
        if self.layout():
            shown["layout"] = self.layout()
        lines = [contents, *(f"{name}={value}" for name, value in (shown | fields).items())]
        return "{}(\n{})".format(type(self).__name__, textwrap.indent(",\n".join(lines), "    "))


class _Tensor(_Data):
    __slots__ = ()

    def __init__(self, data: Any, layout: str | None = None, is_pinned: bool = False) -> None:
        """Wraps an array, without a copy if it is dense."""
        self._wrap(data, False, layout)

    def shape(self) -> list[int]:
        """The extent of each axis."""
        return list(self._batch.shape(0))

    def source_info(self) -> str:
        """The name of the file or record that the sample came from, if any."""
        return self._batch.source(0)

    def get_property(self, name: str) -> str | None:
        """The value of "layout" or "source_info"; None for any other name."""
        return {"layout": self.layout(), "source_info": self.source_info()}.get(name)

    def squeeze(self, dim: int | None = None) -> bool:
        """Removes one axis, or all axes, of extent 1; tells whether there was any."""
        shape = self.shape()
        chosen = range(len(shape)) if dim is None else [range(len(shape))[dim]]
        kept = [axis for axis, extent in enumerate(shape) if extent != 1 or axis not in chosen]
        layout = "".join(self.layout()[axis] for axis in kept if self.layout())
        self._batch = self._batch.described(self.dtype, [[shape[axis] for axis in kept]], layout)
        return len(kept) < len(shape)

    def as_cpu(self) -> TensorCPU:
        """The sample itself if it is on the CPU, or else a copy."""
        return self if isinstance(self, TensorCPU) else TensorCPU._of(self._batch.copied(False))

    def _as_gpu(self) -> TensorGPU:
        return self if isinstance(self, TensorGPU) else TensorGPU._of(self._batch.copied(True))

    def _interface(self) -> dict[str, Any]:
        batch = self._batch
        if batch.dtype == DALIDataType.BFLOAT16:
            raise AttributeError("the array interfaces have no bfloat16; use `from_dlpack`")
        return {
            "shape": batch.shape(0),
            "typestr": NUMPY_TYPES[batch.dtype].str,
            "data": (self.data_ptr(), False),
            "strides": None,
            "version": 3,
        }

    def __dlpack_device__(self) -> tuple[int, int]:
        return (_DLPACK_CUDA, self._batch.device_id) if self._on_gpu else (_DLPACK_CPU, 0)

    def __dlpack__(
        self,
        stream: int | None = None,
        *,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> Any:
        batch = self._batch
        if dl_device is not None and tuple(dl_device) != self.__dlpack_device__():
            if dl_device[0] != _DLPACK_CPU or copy is False:
                raise BufferError(f"cannot export to the DLPack device {dl_device} as asked")
            batch = batch.copied(False)
        elif copy:
            batch = batch.copied(self._on_gpu)
        # The data is complete, so the stream matters only for when the memory may be reused.
        # Values up to 2 are the protocol's names for default streams.
        batch.note_use(stream if stream is not None and stream > 2 else 0)
        return batch.dlpack(max_version is not None and max_version[0] >= 1)

    def __repr__(self) -> str:
        return self._describe(np.array2string(np.asarray(self.as_cpu())), shape=self.shape())


class TensorCPU(_Tensor):
    """One sample in host memory. ``numpy.asarray`` and ``from_dlpack`` share its memory.

    NumPy has no bfloat16, so it gets a read-only copy of that as float32.
    """

    __slots__ = ()

    @property
    def __array_interface__(self) -> dict[str, Any]:
        if self._batch.dtype == DALIDataType.BFLOAT16:
            bits = TensorCPU._of(self._batch.described(DALIDataType.UINT16, self._shapes(), ""))
            widened = np.asarray(bits).ravel().astype(np.uint32) << 16
            shape = tuple(self.shape())
            return {"shape": shape, "typestr": "<f4", "data": widened.tobytes(), "version": 3}
        interface = self._interface()
        if not interface["data"][0]:  # NumPy wants an address even where there are no elements.
            interface["data"] = bytearray()
        return interface

    def __buffer__(self, flags: int) -> memoryview:
        """Python calls this from version 3.12 on."""
        return self._numpy().data

    def _numpy(self) -> NDArray[Any]:
        """`np.asarray` would ignore what `__buffer__` raises, even for Ctrl-C."""
        plain = types.SimpleNamespace(__array_interface__=self.__array_interface__, owner=self)
        return np.asarray(plain)


class TensorGPU(_Tensor):
    """One sample in GPU memory, ready for use on any stream."""

    __slots__ = ()
    _on_gpu = True

    def device_id(self) -> int:
        """The number of the GPU that holds it."""
        return self._batch.device_id

    @property
    def __cuda_array_interface__(self) -> dict[str, Any]:
        return self._interface() | {"stream": None}


class _TensorList(_Data):
    __slots__ = ()
    _sample_type: type[_Tensor]

    def __init__(self, data: Any, layout: str | None = None, is_pinned: bool = False) -> None:
        """Wraps a list of samples, or an array whose first axis counts them."""
        self._wrap(data._batch if isinstance(data, _TensorList) else data, True, layout)

    @classmethod
    def broadcast(cls, tensor: Any, num_samples: int) -> Self:
        """A batch in which every sample is the same memory."""
        return cls([tensor] * num_samples)

    def __len__(self) -> int:
        return len(self._batch)

    def __getitem__(self, index: int) -> Any:
        index = operator.index(index)
        if not -len(self) <= index < len(self):
            raise IndexError(f"expected an index into {len(self)} samples, got {index}")
        return self._sample_type._of(self._batch.sample(index % len(self)))

    def __iter__(self) -> Iterator[Any]:
        return (self[index] for index in range(len(self)))

    def shape(self) -> list[tuple[int, ...]]:
        """Each sample's shape."""
        return self._shapes()

    def is_dense_tensor(self) -> bool:
        """Whether ``as_tensor`` needs no copy."""
        return self._batch.is_uniform and self._batch.is_contiguous

    def as_tensor(self) -> Any:
        """The samples, which must have one shape, as one tensor with a leading axis."""
        return self._sample_type._of(self._batch.whole())

    def as_reshaped_tensor(self, new_shape: Sequence[int]) -> Any:
        """All elements, in order, as one tensor of the given shape."""
        return self._sample_type._of(self._batch.joined().described(self.dtype, [new_shape], ""))

    def as_cpu(self) -> TensorListCPU:
        """The batch itself if it is on the CPU, or else a copy."""
        if isinstance(self, TensorListCPU):
            return self
        return TensorListCPU._of(self._batch.copied(False))

    def _as_gpu(self) -> TensorListGPU:
        if isinstance(self, TensorListGPU):
            return self
        return TensorListGPU._of(self._batch.copied(True))

    def __repr__(self) -> str:
        on_cpu = self.as_cpu()
        if self._batch.is_uniform:
            contents = np.array2string(on_cpu.as_array())
        else:
            contents = "[" + ",\n ".join(np.array2string(np.asarray(s)) for s in on_cpu) + "]"
        return self._describe(contents, num_samples=len(self), shape=self.shape())


class TensorListCPU(_TensorList):
    """A batch in host memory. Its samples may differ in shape."""

    __slots__ = ()
    _sample_type = TensorCPU

    def at(self, index: int) -> NDArray[Any]:
        """One sample, as a NumPy array that shares its memory."""
        return self[index]._numpy()  # type: ignore[no-any-return]

    def as_array(self) -> NDArray[Any]:
        """The samples, which must have one shape, as one NumPy array that shares their memory."""
        return self.as_tensor()._numpy()  # type: ignore[no-any-return]


class TensorListGPU(_TensorList):
    """A batch in GPU memory, ready for use on any stream. Its samples may differ in shape."""

    __slots__ = ()
    _on_gpu = True
    _sample_type = TensorGPU

    def at(self, index: int) -> TensorGPU:
        """One sample, which shares the batch's memory."""
        return self[index]  # type: ignore[no-any-return]

    def device_id(self) -> int:
        """The number of the GPU that holds it."""
        return self._batch.device_id


TensorList = TensorListCPU | TensorListGPU


def _tensor_list(batch: _core.Batch) -> TensorList:
    return TensorListGPU._of(batch) if batch.on_gpu else TensorListCPU._of(batch)
