"""bfloat16 from end to end, against PyTorch."""

import numpy as np
import pytest

import feedline
from feedline import Loader, fn, types
from support import apply, assert_same, encode, picture, pipeline, samples, source

torch = pytest.importorskip("torch")


def rounded(array):
    return torch.tensor(array).bfloat16().float().numpy()


def test_cast_rounds_as_torch_does(device):
    bits = np.random.default_rng(0).integers(0, 2**32, 9001, np.uint32)
    bits[:3000] = bits[:3000] >> 15 << 15  # Half of these are ties.
    batch = [bits.view(np.float32), np.float32([np.inf, -0.0, 3.4e38])]

    def graph():
        narrow = fn.cast(source(batch, device), dtype=types.BFLOAT16)
        return narrow, fn.cast(narrow, dtype=types.FLOAT)

    narrow, wide = pipeline(graph, 2).run()
    assert narrow.dtype == types.BFLOAT16
    assert torch.from_dlpack(narrow[0]).dtype == torch.bfloat16
    for got in (narrow, wide):
        assert_same(samples(got), [rounded(a) for a in batch])


@pytest.mark.parametrize("layout", ["CHW", "HWC"])
def test_the_fused_chain_gives_rounded_float32(layout, decoder_device):
    files = [encode(picture(60 + i, 81, i)) for i in range(3)]

    def chain(dtype, **options):
        def graph():
            images = fn.resize(
                fn.decoders.image(source(files), device=decoder_device), size=[33, 45]
            )
            return fn.crop_mirror_normalize(
                images, mean=[120, 110, 100], std=[58, 57, 56], dtype=dtype, output_layout=layout
            )

        return pipeline(graph, 3, **options)

    expected = torch.from_dlpack(chain(types.FLOAT).run()[0].as_tensor()).bfloat16()
    assert "= crop_mirror_normalize" not in chain(types.BFLOAT16).explain()
    for optimize in (True, False):
        (got,) = next(iter(Loader(chain(torch.bfloat16, optimize=optimize))))
        assert got.dtype == torch.bfloat16
        assert torch.equal(got, expected)


def test_feeding_and_computing(device):
    a, b = torch.randn(2, 3, 5, 7, generator=torch.Generator().manual_seed(0)).bfloat16()
    a, b = (x.to("cuda" if device == "gpu" else "cpu").transpose(1, 2) for x in (a, b))

    def graph():
        x, y = source(a, device), source(b, device)
        third = types.Constant(1 / 3, types.BFLOAT16)
        return x * y - x * third, x + b[0].cpu(), fn.reductions.max(x), x * 2.0

    got = [torch.from_dlpack(output.as_tensor()) for output in pipeline(graph, 3).run()]
    third = torch.tensor(1 / 3).bfloat16().item()
    expected = [a * b - a * third, a + b[0], a.amax((1, 2)), a.float() * 2]
    for result, wanted in zip(got, expected, strict=True):
        assert result.dtype == wanted.dtype
        assert torch.equal(result, wanted)


def test_resize(device):
    def resized(x, dtype):
        return fn.resize(fn.cast(x, dtype=dtype), size=[9, 7], dtype=types.FLOAT)

    batch = [picture(20, 30)]
    got = apply(lambda x: resized(x, types.BFLOAT16), batch, device, "HWC")
    assert_same(got, apply(lambda x: resized(x, types.FLOAT), batch, device, "HWC"))


def test_uniform_draws_stay_below_the_end():
    (x,) = pipeline(lambda: fn.random.uniform(range=[0, 1], shape=9000, dtype="bfloat16"), 1).run()
    assert x.at(0).max() == 1 - 2**-8


def test_numpy_gets_a_read_only_float32_copy():
    pipe = pipeline(lambda: types.Constant([[0.1, 2]], types.BFLOAT16), 2)
    (batch,) = pipe.run()
    assert_same([batch.at(0)], [rounded([[0.1, 2]])])
    assert not batch.at(0).flags.writeable
    assert "BFLOAT16" in repr(batch)
    with pytest.raises(feedline.ArgumentError, match="a type that NumPy has"):
        types.to_numpy_type(batch.dtype)


def test_jax(device):
    jnp = pytest.importorskip("jax.numpy")
    data = np.asarray([[0.1, 2], [3, -4]], jnp.bfloat16)
    for fed in (data, jnp.asarray(data)):
        pipe = pipeline(lambda fed=fed: -source(list(fed), device), 2)
        (got,) = next(iter(Loader(pipe, "jax")))
        assert got.dtype == jnp.bfloat16
        assert (np.asarray(got) == -data).all()
