"""`DataLoader`."""

from __future__ import annotations

import functools
import os
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, TypeVar

import torch
from torch.utils import data

from .. import _core
from .._pipeline import Pipeline, SkippedSample
from .._ranks import find_rank
from ..errors import ArgumentError, DeviceError
from ._compile import FallbackWarning, Plan, describe
from ._datasets import Fetcher, open_source
from ._position import Epoch, Position
from ._runner import Finisher, Runner, map_tensors

#: The pipeline's batch size is only a limit, and a batch sampler does not tell its own.
_LARGEST_BATCH = 1 << 16

_Item = TypeVar("_Item")


class DataLoader(data.DataLoader[_Item]):  # type: ignore[misc]
    """PyTorch's DataLoader, with the images read, decoded and transformed by a pipeline.

    It takes all of PyTorch's arguments. `num_workers` processes are started only for what has to
    run in Python, which a `FallbackWarning` names.

    Args:
        dataset: An ImageFolder, perhaps in a Subset or a ConcatDataset; or a map-style data set
            whose items are the bytes of an image file, or a tuple or dict with them.
        device: Where the batches are made: "cpu", a CUDA device, or "auto" for this rank's GPU if
            there is one.
        transform: For the decoded images. By default an ImageFolder's own.
        on_error: As for `Pipeline`. The samples that failed are listed in `skipped`.
        num_threads: By default the cores, divided among the machine's ranks.
    """

    def __init__(
        self,
        dataset: data.Dataset[_Item],
        batch_size: int | None = 1,
        shuffle: bool | None = None,
        sampler: Any = None,
        batch_sampler: Any = None,
        *args: Any,
        device: Any = "cpu",
        transform: Callable[[Any], Any] | None = None,
        on_error: str = "raise",
        num_threads: int | None = None,
        **kwargs: Any,
    ) -> None:
        if isinstance(dataset, data.IterableDataset):
            raise ArgumentError(
                "expected a map-style data set, got an IterableDataset; give that to "
                "`fn.external_source`, and use a `Loader`"
            )
        super().__init__(dataset, batch_size, shuffle, sampler, batch_sampler, *args, **kwargs)
        # Lightning makes a loader again from the attributes that are named like its arguments.
        self.device, self.transform = device, transform
        self.on_error, self.num_threads = on_error, num_threads
        self.skipped: list[SkippedSample] = []
        self._position: Position | None = None
        self._stored: Position | None = None
        self._planned_for: tuple[int, str] | None = None
        self._idle: list[Runner] = []

        Pipeline(on_error=on_error, num_threads=num_threads)  # It checks them.
        self._gpu()
        needs_images = transform is not None or on_error != "raise"
        with torch.random.fork_rng(devices=[]):
            in_worker = functools.partial(self._in_workers, most=1)
            self._source = open_source(dataset, in_worker, needs_images)
        if self._source is not None:
            self._plan()
            return
        fault = f"{describe(dataset)} is no plain ImageFolder, and its items hold no encoded image"
        if needs_images:
            raise ArgumentError(f"cannot apply `transform` or `on_error`: {fault}")
        warnings.warn(f"{fault}, so it runs in Python", FallbackWarning, stacklevel=2)

    def __iter__(self) -> Iterator[Any]:
        return _Pass(self, self._results())

    def explain(self) -> str:
        """The pipeline as it runs, and then the steps that are left to Python."""
        if self._source is None:
            return f"in Python: {describe(self.dataset)}"
        plan = self._plan()
        self._idle.append(runner := self._take_runner(plan))
        rest = ", ".join(map(describe, plan.in_python))
        return runner.pipe.explain() + (f"in Python: {rest}\n" if rest else "")

    def state_dict(self) -> dict[str, Any]:
        """Where the loader stands after the last batch handed out. It can be stored as JSON."""
        position = self._stored or self._position
        if position is None or position.batches == position.sizes[2]:
            position = Position.before_epoch(self)
        return position.to_dict()

    def load_state_dict(self, state: Mapping[str, Any]) -> None:
        """Makes the next pass give the rest of the state's epoch, or the next if none was left."""
        self._stored = Position.of(state, self)

    def _gpu(self) -> int | None:
        if self.device == "auto":
            return find_rank().gpu if torch.cuda.is_available() else None
        device = torch.device("cpu" if self.device is None else self.device)
        if device.type == "cpu":
            return None
        if device.type != "cuda":
            raise ArgumentError(f'expected "cpu", "auto" or a CUDA `device`, got {self.device!r}')
        if _core.gpu_count() == 0 or not torch.cuda.is_available():
            raise DeviceError(f"expected a GPU for device={self.device!r}, got none")
        if device.index is not None:
            return int(device.index)
        return int(torch.cuda.current_device()) if torch.cuda.is_initialized() else 0

    def _plan(self) -> Plan:
        """Programs change the transform between epochs, to train at growing sizes."""
        assert self._source is not None
        transform = self._source.transform if self.transform is None else self.transform
        if self._planned_for != (now := (id(transform), repr(transform))):
            self._current_plan, self._planned_for, self._idle = Plan.of(transform), now, []
            if complaints := self._current_plan.complaints:
                rest = ", ".join(map(describe, self._current_plan.in_python))
                message = f"{'; '.join(complaints)}. So these run in Python: {rest}"
                warnings.warn(message, FallbackWarning, stacklevel=3)
        return self._current_plan

    def _take_runner(self, plan: Plan) -> Runner:
        assert self._source is not None
        gpu = self._gpu() if plan.is_whole else None
        while self._idle:
            if (runner := self._idle.pop()).process == os.getpid() and runner.gpu == gpu:
                return runner
        ranks = int(os.environ.get("LOCAL_WORLD_SIZE") or 1)
        # Reading, the bus and the GPU are busy at once only with several batches in flight.
        depth = 2 if gpu is None else min(max(2048 // (self.batch_size or 256), 3), 6)
        runner = Runner(
            plan,
            self._source.gives_paths,
            gpu,
            batch_size=self.batch_size or _LARGEST_BATCH,
            num_threads=self.num_threads or max(_core.usable_cores() // ranks, 1),
            prefetch_queue_depth=depth,
            on_error=self.on_error,
        )
        runner.pipe.skipped = self.skipped
        return runner

    def _in_workers(
        self, fetch: Any, keys: Iterable[Any], seed: int = 0, most: int | None = None
    ) -> Iterator[Any]:
        """Yields `fetch[key]`, or what it raised."""
        options = {}
        if workers := min(self.num_workers, most or self.num_workers):
            names = ("timeout", "multiprocessing_context", "prefetch_factor")
            options = {name: getattr(self, name) for name in names}
            options["worker_init_fn"] = functools.partial(
                _start_worker, self.dataset, self.worker_init_fn
            )
        options |= {"generator": torch.Generator().manual_seed(seed), "collate_fn": _unchanged}
        results = iter(data.DataLoader(fetch, None, sampler=keys, num_workers=workers, **options))
        while True:
            try:
                yield next(results)
            except StopIteration:
                return
            except Exception as error:
                yield error

    def _batches(self, epoch: Epoch, indices: Iterator[list[Any]]) -> Iterator[Any]:
        collate = self.collate_fn
        if self.batch_sampler is None:
            collate = functools.partial(_collate_one, collate)
        in_workers = functools.partial(self._in_workers, seed=epoch.key + epoch.offset)
        if self._source is None:
            yield from in_workers(Fetcher(self.dataset, collate), indices)
            return
        plan = self._plan()
        runner, finisher = self._take_runner(plan), Finisher(plan, self._source.field, collate)
        done = runner.run(self._source.jobs(indices, in_workers), epoch.key, epoch.offset)
        try:
            if plan.is_whole:
                yield from map(finisher.of_tensors, done)
            else:
                yield from in_workers(finisher, map(finisher.for_worker, done))
        finally:
            done.close()
            if plan is self._current_plan:
                self._idle = [runner]

    def _results(self) -> Iterator[Any]:
        """Nothing happens before the first batch is asked for: `set_epoch` may follow `iter`."""
        stored, self._stored = self._stored, None
        epoch = Epoch.begin(self, stored)
        self._position = epoch.position
        under_way: deque[list[Any]] = deque()

        def noted() -> Iterator[list[Any]]:
            for indices in epoch.batches:
                under_way.append(indices)
                yield indices

        gpu = self._gpu()
        pins = gpu is None and self.pin_memory and torch.cuda.is_available()
        for batch in self._batches(epoch, noted()):
            if gpu is not None:
                batch = map_tensors(lambda x: x.to(f"cuda:{gpu}", non_blocking=True), batch)
            elif pins:
                batch = map_tensors(torch.Tensor.pin_memory, batch)
            if under_way:  # An error may be the sampler's own.
                epoch.position.note_handed_out(self, under_way.popleft())
            yield batch
        if self._position is epoch.position:
            self._position = None


class _Pass(Iterator[Any]):
    """Not a generator, which an error would end: the epoch goes on after a failed batch."""

    def __init__(self, loader: DataLoader[Any], results: Iterator[Any]) -> None:
        self._loader, self._results = loader, results

    def __len__(self) -> int:
        return len(self._loader)

    def __next__(self) -> Any:
        if isinstance(batch := next(self._results), Exception):
            raise batch
        return batch


def _unchanged(batch: Any) -> Any:
    return batch


def _collate_one(collate: Callable[[Any], Any], items: list[Any]) -> Any:
    return collate(items[0])


def _start_worker(dataset: Any, initialize: Callable[[int], None] | None, number: int) -> None:
    """Shows the user's code its own data set in `get_worker_info()`, and not our wrapper."""
    object.__setattr__(data.get_worker_info(), "dataset", dataset)
    if initialize is not None:
        initialize(number)
