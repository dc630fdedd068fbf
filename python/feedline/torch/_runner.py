"""Runs jobs through the compiled pipeline, and makes batches of the results."""

from __future__ import annotations

import copy
import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Mapping, MutableMapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch

from .. import fn
from .._pipeline import Pipeline
from ..errors import FeedlineError
from ._compile import Plan
from ._datasets import Field, Job, with_field


class Done(NamedTuple):
    #: A `TensorList`, or arrays for a worker.
    images: Any
    #: Of the samples that did not fail.
    items: Sequence[Any]
    #: Any item, to give an empty batch its form.
    example: Any


class Runner:
    """A pipeline, which serves one pass at a time."""

    def __init__(self, plan: Plan, gives_paths: bool, gpu: int | None, **options: Any) -> None:
        self.process, self.gpu = os.getpid(), gpu
        #: Samples of this pass.
        self._fed = self._taken = 0
        with Pipeline(device_id=gpu, seed=0, **options) as self.pipe:
            files = fn.external_source(name="files")
            files = fn.io.file.read(files) if gives_paths else files
            images = fn.decoders.image(files, device="cpu" if gpu is None else "mixed")
            self.pipe.set_outputs(plan.apply(images), fn.external_source(name="places"))

    def run(
        self, jobs: Iterable[Job | Exception], key: int, offset: int
    ) -> Generator[Done | Exception, None, None]:
        """An error takes its batch's place, so that the pass can go on."""
        engine = self.pipe._built()
        for name in engine.input_names():  # A pass that was broken off leaves batches.
            engine.clear_input(name)
        engine.seek(key, offset)
        ahead: deque[Job | Exception] = deque()
        self._fed = self._taken = 0
        for job in jobs:
            if not isinstance(job, Exception):
                self._feed(job)
            ahead.append(job)
            if len(ahead) > self.pipe.prefetch_queue_depth:
                yield self._take(ahead.popleft(), ahead)
        while ahead:
            yield self._take(ahead.popleft(), ahead)

    def _feed(self, job: Job) -> None:
        self.pipe.feed_input("files", job.encoded)
        self.pipe.feed_input("places", np.arange(self._fed, self._fed + len(job.items)))
        self._fed += len(job.items)
        self.pipe._built().prefetch()

    def _take(self, job: Job | Exception, later: Iterable[Job | Exception]) -> Done | Exception:
        if isinstance(job, Exception):
            return job
        first, skipped = self._taken, self.pipe._skipped_count
        self._taken += len(job.items)
        try:
            images, places = self.pipe.run()
        except FeedlineError as error:
            return error
        items = job.items
        if self.pipe._skipped_count > skipped:
            # A batch with no good sample may have borrowed those of a later one.
            known = [item for x in (job, *later) if isinstance(x, Job) for item in x.items]
            items = [known[place - first] for place in places.as_cpu().as_array().tolist()]
        return Done(images, items, job.items[0])


def _collate_around(
    images: Any, items: Sequence[Any], field: Field, count: int | None = None
) -> Any:
    """What `default_collate` gives, for images that are a batch already."""

    def collate(values: Any) -> Any:
        batch = torch.utils.data.default_collate(values)
        return batch if count is None or isinstance(batch, Mapping) else batch[:count]

    if field is None:
        return images
    if isinstance(first := items[0], Mapping):
        return {key: images if key == field else collate([x[key] for x in items]) for key in first}
    columns = enumerate(zip(*items, strict=True))
    batch = [images if place == field else collate(column) for place, column in columns]
    return type(first)(*batch) if hasattr(first, "_fields") else batch


class Finisher:
    """Runs the steps that were not compiled, and collates."""

    def __init__(self, plan: Plan, field: Field, collate: Callable[[list[Any]], Any]) -> None:
        self._plan, self._field, self._collate = plan, field, collate

    def of_tensors(self, done: Done | Exception) -> Any:
        """For a plan that is whole. The batch shares the engine's memory."""
        if isinstance(done, Exception):
            return done
        try:
            is_default = self._collate is torch.utils.data.default_collate
            if done.items and not (is_default and done.images._batch.is_uniform):
                return self._collated(map(torch.from_dlpack, done.images), done)
            images = torch.from_dlpack(done.images.as_tensor())
            if not done.items:
                return _collate_around(images, [done.example], self._field, 0)
            return _collate_around(images, done.items, self._field)
        except Exception as error:
            return error

    @staticmethod
    def for_worker(done: Done | Exception) -> Done | Exception:
        if isinstance(done, Exception):
            return done
        # As bytes, since NumPy lacks bfloat16 and a tensor would be sent in a file of its own.
        tensors = map(torch.from_dlpack, done.images)
        return done._replace(images=[(x.view(torch.uint8).numpy(), x.dtype) for x in tensors])

    def __getitem__(self, done: Done | Exception) -> Any:
        if isinstance(done, Exception):
            return done
        if not done.items:
            return _collate_around(torch.empty(0), [done.example], self._field, 0)
        return self._collated((torch.from_numpy(x).view(dtype) for x, dtype in done.images), done)

    def _collated(self, tensors: Iterable[Any], done: Done) -> Any:
        pairs = zip(done.items, map(self._transformed, tensors), strict=True)
        return self._collate([with_field(item, self._field, image) for item, image in pairs])

    def _transformed(self, image: Any) -> Any:
        if self._plan.kind == "pil":
            import PIL.Image

            image = PIL.Image.fromarray(image.squeeze(2).numpy())
        elif self._plan.kind == "tv_tensor":
            import torchvision.tv_tensors

            image = torchvision.tv_tensors.Image(image)
        for step in self._plan.in_python:
            image = step(image)
        return image


def map_tensors(change: Callable[[Any], Any], batch: Any) -> Any:
    if isinstance(batch, torch.Tensor):
        return change(batch)
    if isinstance(batch, MutableMapping):
        changed = copy.copy(batch)
        changed.update({key: map_tensors(change, value) for key, value in batch.items()})
        return changed
    if not isinstance(batch, (list, tuple)):
        return batch
    parts = [map_tensors(change, value) for value in batch]
    return type(batch)(*parts) if hasattr(batch, "_fields") else type(batch)(parts)
