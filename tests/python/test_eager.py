"""Operators run at once on arrays."""

import functools
import inspect
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

import feedline
from feedline import ArgumentError, DataError, DataNode, _operators, eager, fn, types
from feedline.tensors import TensorListCPU, TensorListGPU
from support import assert_same, encode, picture, pillow, pipeline, samples
from test_every_operator import ALL, SIZES, _folder  # noqa: F401

IMAGES = [picture(20 + i, 30, i) for i in range(3)]


def named(module, name):
    return functools.reduce(getattr, name.split("."), module)


def is_generated(op):
    is_hidden = any(part.startswith("_") for part in op.split("."))
    return not is_hidden and inspect.unwrap(named(fn, op)).__globals__ is vars(_operators)


def listed(results):
    if isinstance(results, dict):
        return list(results.values())
    return list(results) if isinstance(results, (list, tuple)) else [results]


@pytest.mark.parametrize(("op", "case"), [p for p in ALL if is_generated(p.values[0])])
def test_each_operator_gives_what_it_gives_in_a_pipeline(op, case, device, monkeypatch):
    """The pipeline also hands out what went into the operator, which eager then gets."""
    batch, calls, original = case.make_batches(SIZES)[0], [], _operators.call_operator
    size = len(batch["flag"])

    def record(schema, inputs, options):
        options = options | {"seed": 11} if schema.is_random else options
        results = original(schema, inputs, dict(options))
        if schema.name == op:
            calls.append((inputs, options, results))
        return results

    nodes = []

    def graph():
        given = {"device": device, "decoder": "mixed" if device == "gpu" else "cpu"}
        given["folder"] = case.folder
        for name in batch:
            where, layout = "cpu" if name in case.on_cpu else device, case.layouts.get(name)
            given[name] = fn.external_source(name=name, device=where, layout=layout, preserve=True)
        case.function(*(given[name] for name in case.parameters))
        inputs, options, results = calls[-1]
        used = [*inputs, *options.values(), *listed(results), given["flag"]]
        nodes.extend(x for x in used if isinstance(x, DataNode))
        return nodes

    with monkeypatch.context() as patch:
        patch.setattr(_operators, "call_operator", record)
        pipe = pipeline(graph, size)
    data = dict(zip(map(id, nodes), pipe.run(**batch), strict=True))
    inputs, options, results = calls[-1]
    arguments = {key: data.get(id(value), value) for key, value in options.items()}
    got = named(eager, op)(*(data.get(id(x), x) for x in inputs), batch_size=size, **arguments)
    got = [got] if isinstance(got, eager.each) else listed(got)
    for found, node in zip(got, listed(results), strict=True):
        expected = data[id(node)]
        if isinstance(found, eager.each):
            found = [np.uint8([*x.encode()]) if isinstance(x, str) else x for x in found]
            assert_same([np.asarray(x) for x in found], samples(expected))
        else:
            assert (type(found), found.layout()) == (type(expected), expected.layout())
            assert_same(samples(found), samples(expected))


def test_it_mirrors_fn_with_its_help():
    from feedline.eager.random import uniform

    assert {name for name in dir(fn) if not name.startswith("_")} <= set(dir(eager))
    assert inspect.signature(uniform) == inspect.signature(fn.random.uniform)
    assert fn.resize.__doc__ in eager.resize.__doc__


def test_importing_feedline_loads_no_tool():
    code = "import feedline, sys; print(*sys.modules); feedline.eager.flip, feedline.display"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"feedline.eager", "feedline.display", "feedline.cli", "PIL"} & set(loaded)


def test_one_sample_equals_pillow(device):
    expected = np.array(Image.fromarray(IMAGES[0]).resize((9, 7), Image.BILINEAR))
    for image in (IMAGES[0], np.asfortranarray(IMAGES[0]), Image.fromarray(IMAGES[0])):
        got = eager.resize(image, size=[7, 9], device=device)
        assert type(got) is np.ndarray
        assert_same([got], [expected])
    grey = Image.fromarray(IMAGES[0]).convert("L")
    assert_same([eager.flip(grey)], [np.array(grey)[:, ::-1, None]])


def test_files_are_bytes_or_paths(tmp_path, decoder_device):
    data = bytes(encode(IMAGES[0]))
    (path := tmp_path / "a.jpg").write_bytes(data)
    forms = [data, bytearray(data), memoryview(data), path]
    alone = [eager.decoders.image(form, device=decoder_device) for form in forms]
    assert_same(alone + eager.decoders.image(forms, device=decoder_device), [pillow(data)] * 8)
    assert eager.decoders.json('{"a": "é"}', field="a") == "é"


def test_batches_keep_their_form(device):
    assert_same(eager.flip(IMAGES, device=device), [x[:, ::-1] for x in IMAGES])
    stack = np.stack([x[:20] for x in IMAGES])
    assert_same([eager.flip(stack, batched=True, device=device)], [stack[:, :, ::-1]])
    ragged = eager.crop(stack, crop_h=eager.each([1, 2, 3]), crop_w=4, batched=True)
    assert [x.shape for x in ragged] == [(1, 4, 3), (2, 4, 3), (3, 4, 3)]
    kept = eager.transpose(TensorListCPU(IMAGES, "HWC"), perm=[2, 0, 1], device=device)
    assert isinstance(kept, TensorListGPU if device == "gpu" else TensorListCPU)
    assert kept.layout() == eager.flip(kept[0]).layout() == "CHW"


def test_a_sample_beside_a_batch_serves_for_all(device):
    row = IMAGES[0][:1]
    assert_same(eager.cat(IMAGES, row, device=device), [np.vstack([x, row]) for x in IMAGES])
    total = eager.reductions.sum([1, 2, 4])
    assert isinstance(total, np.integer) and total == 7


def test_arguments_may_vary_by_sample(device):
    flags = eager.random.coin_flip(batch_size=3, seed=2)
    for given in (flags, eager.each([1, 0, True]), eager.each(np.array([0, 1, 1]))):
        expected = [x[:, ::-1] if flag else x for x, flag in zip(IMAGES, given, strict=True)]
        assert_same(eager.flip(IMAGES, horizontal=given, device=device), expected)
    resized = eager.resize(IMAGES, size=eager.each([(4, 5), (6.0, 7), [8, 9]]), device=device)
    assert [x.shape[:2] for x in resized] == [(4, 5), (6, 7), (8, 9)]


def test_torch_in_gives_torch_out(device):
    torch = pytest.importorskip("torch")
    if device == "gpu" and not torch.cuda.is_available():
        pytest.skip("needs PyTorch with CUDA")
    image = torch.from_numpy(IMAGES[0]).to("cuda" if device == "gpu" else "cpu").permute(2, 0, 1)
    got = eager.flip(image, sample_layout="CHW")
    assert got.device == image.device and torch.equal(got, image.flip(2))
    assert torch.equal(eager.flip([image], sample_layout="CHW")[0], got)


def test_only_a_seed_repeats_draws():
    draw = functools.partial(eager.random.uniform, shape=[8])
    assert (draw() != draw()).any() and (draw(seed=1) != draw(seed=2)).any()
    first, second = draw(seed=1, batch_size=2)
    assert (first == draw(seed=1)).all() and (first != second).any()


def test_the_hand_written_operators_work():
    calls = []
    assert eager.python_function(function=lambda: calls.append(1), num_outputs=0) is None
    assert calls == [1]
    assert_same(eager.python_function(IMAGES, function=np.flipud), [x[::-1] for x in IMAGES])
    assert eager.constant(idata=[1, 2]).tolist() == [1, 2]
    assert_same(eager.external_source(lambda: IMAGES, batch_size=3), IMAGES)
    boxes, labels = [np.float32([[0, 0, 1, 1]])] * 3, [np.int32([5])] * 3
    images, _, labels = eager.mosaic(IMAGES, boxes, labels, size=32, seed=1)
    assert images[2].shape == (32, 32, 3) and set(labels[2]) == {5}


def test_apply_runs_any_function_of_nodes():
    def darken(image, by):
        if by > 0:
            image = fn.cast(image // 2, dtype=types.UINT8)
        return {"image": image, "by": by}

    got = eager.apply(darken, IMAGES, by=eager.each([0, 1, 0]))
    assert_same(got["image"], [IMAGES[0], IMAGES[1] // 2, IMAGES[2]])
    assert got["by"] == [0, 1, 0]


def test_it_works_while_a_pipeline_is_written():
    @feedline.pipeline_def(batch_size=8, enable_conditionals=True, seed=1)
    def graph():
        flag, value = fn.random.coin_flip(), 0
        if flag:
            value = int(eager.reductions.max(np.int32([3, 9])))
        return flag, value

    flags, values = (batch.as_array() for batch in graph().run())
    assert flags.any() and (values == 9 * flags).all()


@pytest.mark.parametrize(
    ("call", "kind", "message"),
    [
        (lambda: eager.flip([]), ArgumentError, "at least one sample"),
        (lambda: eager.flip(IMAGES, vertical=eager.each([])), ArgumentError, "at least one sample"),
        (lambda: eager.flip(IMAGES, vertical=eager.each([1])), ArgumentError, "size, got 1 and 3"),
        (lambda: eager.flip(fn.random.uniform()), ArgumentError, "use `fn`"),
        (lambda: eager.flip(IMAGES, sideways=1), ArgumentError, r"(?s)sideways.*test_eager\.py"),
        (lambda: eager.decoders.image(b""), DataError, "an empty file"),
    ],
)
def test_mistakes_are_named(call, kind, message):
    with pytest.raises(kind, match=message):
        call()
    assert feedline.Pipeline.current() is None
