"""Trials for `isolation`: one operator, with a random walk away from the calls of its cases."""

import dataclasses
import random
from pathlib import Path
from unittest import mock

import numpy as np
import pytest

from case_graphs import CASES
from feedline import DataNode, FeedlineError, _core, _node, fn, types
from feedline._branches import branch, merge, narrow
from isolation import assert_same_contents, contents, dirty_memory, is_clear
from odd_values import Data, as_data, odd_constant, odd_data
from support import encode, hidden, picture, pipeline, samples

SIZE = 3
PHOTO = encode(picture(16, 16))
TRIALS_FOR_EACH_PART = 7
# No trial makes a request. A Python function and its count of outputs are wrapped together.
UNCHANGED = ("s3_", "ca_bundle", "request_", "function", "num_outputs")


@dataclasses.dataclass
class Call:
    op: str
    inputs: list
    arguments: dict
    on_gpu: bool | None
    #: Whether it is in a branch that no sample takes, so that its batches are empty.
    is_starved: bool = False

    def __str__(self):
        named = (f"{name}={value!r:.400}" for name, value in self.arguments.items())
        text = f"{self.op}({', '.join([*map(repr, self.inputs), *named])})"
        return text + " with no samples" * self.is_starved


def record(op, case, device):
    """The case's last call of the operator, with the batches that it gets."""
    add_operation, calls = _node.add_operation, []

    def spy(branch, name, inputs, arguments, /, **options):
        if name == op:
            calls.append(Call(op, list(inputs), dict(arguments), options.get("on_gpu")))
        return add_operation(branch, name, inputs, arguments, **options)

    def graph():
        with (
            mock.patch("feedline._node.add_operation", spy),
            mock.patch("feedline._branches.add_operation", spy),
        ):
            flag = case.graph(device)[-1]
        values = [*calls[-1].inputs, *calls[-1].arguments.values()]
        nodes.extend(value for value in values if isinstance(value, DataNode))
        return *nodes, flag

    nodes, case.folder = [], Path.cwd()
    pipe = pipeline(graph, SIZE)
    for name, arrays in case.make_batches([SIZE])[0].items():
        pipe.feed_input(name, arrays)
    batches = iter(pipe.run())

    def fetched(value):
        if not isinstance(value, DataNode):
            return value
        arrays = samples(batch := next(batches)) or [np.zeros(0, np.uint8)]
        return Data(
            (arrays * SIZE)[:SIZE], batch.layout() if len(batch) else "", value.device == "gpu"
        )

    call = calls[-1]
    call.inputs = [fetched(value) for value in call.inputs]
    call.arguments = {name: fetched(value) for name, value in call.arguments.items()}
    return call


def as_local_names(data):
    """For an input that holds paths: with no way out of the working folder."""
    harmless = bytes.maketrans(b"/:.", b"___")
    arrays = [
        np.frombuffer(a.tobytes().translate(harmless), a.dtype).reshape(a.shape)
        for a in data.arrays
    ]
    return Data(arrays, data.layout)


def change_argument(rng, call, info):
    old = call.arguments.get(info.name, info.default)
    if info.name in call.arguments and rng.random() < 0.15:
        del call.arguments[info.name]
    elif isinstance(old, Data) and rng.random() < 0.5:
        call.arguments[info.name] = odd_data(rng, old)
    else:
        old = old.arrays[0].ravel().tolist() if isinstance(old, Data) else old
        value = odd_constant(rng, info, old)
        if info.per_sample and rng.random() < 0.3:
            clips = call.inputs[0].arrays if call.inputs and rng.random() < 0.3 else []
            value = as_data(rng, value, SIZE, [min((*a.shape, 1)[0], 50) for a in clips])
            value = odd_data(rng, value) if rng.random() < 0.3 else value
        call.arguments[info.name] = value


def change_inputs(rng, call, schema):
    inputs = call.inputs
    if len(inputs) < schema.max_inputs and (not inputs or rng.random() < 0.25):
        value = [rng.choice([0, 0.5, 1, 2, 9]) for _ in range(rng.randrange(4))]
        inputs.append(rng.choice([*inputs, as_data(rng, value, SIZE)]))
    elif len(inputs) > schema.min_inputs and rng.random() < 0.15:
        inputs.pop()
    elif rng.random() < 0.03:
        call.is_starved = True
    elif rng.random() < 0.2:  # The same change to all, so that they still match.
        seed = rng.random()
        inputs[:] = [odd_data(random.Random(seed), data) for data in inputs]
    else:
        inputs[at] = odd_data(rng, inputs[at := rng.randrange(len(inputs))])
    if call.op == "io.file.read":
        inputs[:] = map(as_local_names, inputs)


def changeable_arguments(schema):
    return [info for info in schema.arguments if not info.name.startswith(UNCHANGED)]


def changed(rng, call):
    schema = _core.find_schema(call.op)
    call = dataclasses.replace(call, inputs=list(call.inputs), arguments=dict(call.arguments))
    infos = changeable_arguments(schema)
    for _ in range(rng.choice([1, 1, 1, 2, 2, 3])):
        if schema.max_inputs and rng.random() < (3 / (3 + min(len(infos), 6))):
            change_inputs(rng, call, schema)
        elif infos:
            change_argument(rng, call, rng.choice(infos))
    return call


def selected(node, predicate):
    with branch(predicate):
        return narrow(node)


def as_node(data, feeds):
    """A node with the batch. What is to be fed for it goes into `feeds`."""
    if data.stranger:
        own = dataclasses.replace(data, stranger=None)
        is_own = as_node(Data([np.int32(i != 1) for i in range(SIZE)]), feeds)
        return merge(selected(as_node(own, feeds), is_own), as_node(data.stranger, feeds))
    arrays, layout, device = data.arrays, data.layout, "gpu" if data.on_gpu else "cpu"
    is_decoded = data.route == "decoded" and all(
        a.dtype == np.uint8 and a.size and a.shape[2:] == (3,) for a in arrays
    )
    if is_decoded:
        arrays, layout, device = [encode(array) for array in arrays], "", "cpu"
    elif data.route == "strided":
        arrays = [np.flip(np.flip(array).copy("F")) for array in arrays]
    elif data.route == "scattered":
        arrays = arrays[::-1]
    node = fn.external_source(name=f"input {len(feeds)}", device=device, preserve=True)
    feeds.append((node, arrays, layout))
    if is_decoded:
        return fn.decoders.image(node, device="mixed" if data.on_gpu else "cpu")
    if data.route.endswith("lost"):
        files = [PHOTO[:-20] if i == 0 or data.route == "all lost" else PHOTO for i in range(SIZE)]
        nothing = fn.reductions.min(fn.decoders.image(as_node(Data(files), feeds))) > 255
        return fn.cast_like(node + fn.cast(nothing, dtype=types.UINT8), node)
    if data.route == "scattered":
        return fn.permute_batch(node, indices=list(range(SIZE))[::-1])
    return fn.cast(node, dtype=types.BFLOAT16) if data.route == "bfloat16" else node


def run(call, **options):
    """The contents of the outputs, or None after a clear error."""
    feeds = []

    def node(value):
        if not isinstance(value, Data):
            return value
        made = as_node(value, feeds)
        return hidden("_select")(made, 0, branch=True) if call.is_starved else made

    def graph():
        inputs = [node(data) for data in call.inputs]
        arguments = {name: node(value) for name, value in call.arguments.items()}
        outputs = _node.create_nodes(call.op, inputs, arguments, on_gpu=call.on_gpu)
        if any(data.stranger for data in call.inputs):
            # Outputs must be of one kind, which would stop most operators before they run.
            return [fn.cast(fn.reshape(x, shape=[-1]), dtype=types.FLOAT64) for x in outputs]
        return outputs

    # More runs after a sample's error when it is skipped than when it is raised.
    options |= {"on_error": "skip", "max_failure_share": 1}
    try:
        pipe = pipeline(graph, SIZE, prefetch_queue_depth=1, **options)
        for feed in feeds:
            pipe.feed_input(*feed)
        outputs = pipe.run()
    except FeedlineError as error:
        if is_clear(error):
            return None
        raise
    return None if len(pipe.skipped) == SIZE else [contents(batch) for batch in outputs]


def has_result(call):
    dirty_memory(0x5A)
    if (first := run(call, num_threads=2)) is None:
        return False
    dirty_memory(0xC3)
    if (second := run(call, num_threads=1, optimize=False)) is not None:
        assert_same_contents(first, second)
    return second is not None


def run_job(op, seed, device, trials):
    rng = random.Random(f"{op} {seed}")
    try:
        starts = [record(op, case, device) for case in CASES[op]]
    except pytest.skip.Exception:
        return
    schema, good = _core.find_schema(op), []
    parts = 2 * min(schema.max_inputs, 2) + min(len(changeable_arguments(schema)), 12)
    for _ in range(parts * TRIALS_FOR_EACH_PART):
        call = changed(rng, rng.choice(good if good and rng.random() < 0.6 else starts))
        with trials.trial(str(call)):
            if has_result(call):
                good += [call] * (not call.is_starved)
                trials.count("results")
            else:
                trials.count("errors")
