"""A pipeline that resumes must give what an unbroken one gives."""

import itertools
import json

import numpy as np
import pytest

from feedline import ArgumentError, DataError, Loader, fn
from support import pipeline, values

pytestmark = pytest.mark.filterwarnings("ignore:.*fork")


def by_sample(info):
    if info.idx_in_epoch == 10:
        raise StopIteration
    return np.array(100 * info.epoch_idx + info.idx_in_epoch)


def by_batch(info):
    if info.iteration == 3:
        raise StopIteration
    return np.full(1 + info.iteration, info.epoch_idx)


def batches():
    yield from (np.arange(n, 2 * n) for n in range(1, 5))


class Indexed:
    def __init__(self):
        self.asked = []

    def __len__(self):
        return 10

    def __getitem__(self, index):
        self.asked.append(index)
        return np.array(12 // (index - 2))


SOURCES = {
    "samples": lambda: {"source": by_sample, "batch": False},
    "batches": lambda: {"source": by_batch, "batch_info": True},
    "list": lambda: {"source": list(batches()), "cycle": "raise"},
    "indexed": lambda: {"source": Indexed(), "batch": False, "cycle": "raise"},
    "generator function": lambda: {"source": batches, "cycle": "raise"},
    "endless": lambda: {"source": batches, "cycle": "quiet"},
    "iterator": lambda: {"source": (np.full(2, n) for n in itertools.count())},
    "counter": lambda: {"source": (lambda numbers: lambda: [next(numbers)])(itertools.count())},
}
CASES = [(kind, False) for kind in SOURCES]
CASES += [(kind, True) for kind in ("samples", "batches", "list", "endless", "iterator")]


def make(arguments, parallel=False, **options):
    def graph():
        return fn.external_source(**arguments, parallel=parallel), fn.random.uniform()

    return pipeline(graph, on_error="skip", py_num_workers=2, **options)


def step(pipe):
    try:
        return [values(output) for output in pipe.run()]
    except StopIteration:
        return pipe.reset()


@pytest.mark.parametrize(("kind", "parallel"), CASES)
def test_a_checkpoint_at_any_step(kind, parallel):
    pipe, checkpoints, results = make(SOURCES[kind](), parallel), [], []
    for _ in range(11):
        checkpoints.append(pipe.checkpoint())
        results.append(step(pipe))
    for done in range(0, 9, 1 + parallel):
        resumed = make(SOURCES[kind](), parallel, checkpoint=checkpoints[done])
        assert [step(resumed) for _ in results[done:]] == results[done:], done


@pytest.mark.parametrize(("kind", "parallel"), [c for c in CASES if c[0] in list(SOURCES)[:5]])
def test_a_loaders_state_in_a_new_pipeline_and_in_its_own(kind, parallel):
    def epochs(loader, count):
        return ([x.tolist() for x in batch] for _ in range(count) for batch in loader)

    loader = Loader(make(SOURCES[kind](), parallel), "numpy")
    found = [(batch, json.dumps(loader.state_dict())) for batch in epochs(loader, 3)]
    for done, (_, state) in list(enumerate(found, 1))[:5]:
        rest = [batch for batch, _ in found[done:]]
        for resumed in (Loader(make(SOURCES[kind](), parallel), "numpy"), loader):
            resumed.load_state_dict(json.loads(state))
            assert list(itertools.islice(epochs(resumed, 3), len(rest))) == rest


def test_an_indexable_source_is_not_asked_for_what_was_done():
    pipe = make(SOURCES["indexed"]())
    assert values(pipe.run()[0]) == [-6, -12, 12]
    pipe.run()
    arguments = SOURCES["indexed"]()
    make(arguments, checkpoint=pipe.checkpoint()).run()
    assert arguments["source"].asked == [8, 9]


@pytest.mark.parametrize("parallel", [False, True])
def test_a_source_that_has_become_shorter_is_refused(parallel):
    pipe = make(SOURCES["list"](), parallel)
    for _ in range(3):
        pipe.run()
    with pytest.raises(ArgumentError, match=r"at least 3 items.*got 1"):
        make({"source": [[1]], "cycle": "raise"}, parallel, checkpoint=pipe.checkpoint()).run()


def test_an_iterator_cannot_go_back():
    loader = Loader(make(SOURCES["iterator"]()), "numpy")
    next(iter(loader))
    with pytest.raises(ArgumentError, match="cannot start again"):
        loader.load_state_dict(loader.state_dict())


def test_a_damaged_state_of_the_sources_is_refused_and_changes_nothing():
    loader = Loader(pipeline(lambda: fn.external_source(range(8), batch=False)), "numpy")
    batches, state = iter(loader), loader.state_dict()
    next(batches)
    whole = state["sources"]
    damaged = [{key: whole[key] for key in whole if key != lost} for lost in whole]
    damaged += [whole | {key: value} for key in whole for value in (None, "1", -1, 1.5, [None])]
    for sources in [*damaged, [], 7, "text"]:
        with pytest.raises(DataError, match="what `state_dict`"):
            loader.load_state_dict(state | {"sources": sources})
    assert next(batches)[0].tolist() == [4, 5, 6, 7]
