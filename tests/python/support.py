"""Small pipelines and generated pictures for the tests."""

import io

import numpy as np
from PIL import Image

import feedline
from feedline import _core, fn
from feedline._operators import call_operator


def pipeline(graph, batch_size=4, **options):
    """A built pipeline of what `graph()` returns."""
    options = {"num_threads": 2, "seed": 7, **options}
    pipe = feedline.pipeline_def(graph, batch_size=batch_size, **options)()
    pipe.build()
    return pipe


def samples(batch):
    """A batch on either device, as a list of NumPy arrays."""
    return [np.array(sample) for sample in batch.as_cpu()]


def source(batch, device="cpu", layout=None):
    """A node that gives the same batch in every iteration."""
    return fn.external_source(lambda: batch, device=device, layout=layout)


def apply(operator, batch, device="cpu", layout=None, **options):
    """The samples of `operator(node)` for one batch."""
    pipe = pipeline(lambda: operator(source(batch, device, layout)), len(batch), **options)
    return samples(pipe.run()[0])


def picture(height, width, seed=0):
    """An RGB array with gradients, edges and noise, which compresses like a photo."""
    rng = np.random.default_rng(seed)
    coarse = rng.integers(0, 256, (height // 12 + 2, width // 12 + 2, 3), np.uint8)
    pixels = np.array(Image.fromarray(coarse).resize((width, height), Image.BICUBIC), np.int16)
    pixels[height // 3 : height // 2, width // 4 :] //= 3
    return (pixels + rng.integers(-12, 13, pixels.shape)).clip(0, 255).astype(np.uint8)


def encode(pixels, kind="JPEG", mode=None, **options):
    """The bytes of an image file, as an array."""
    image = Image.fromarray(pixels)
    (image.convert(mode) if mode else image).save(buffer := io.BytesIO(), kind, **options)
    return np.frombuffer(buffer.getvalue(), np.uint8)


def pillow(data):
    """What Pillow decodes a file to, in RGB."""
    return np.array(Image.open(io.BytesIO(bytes(data))).convert("RGB"))


def assert_same(got, expected):
    """Two lists of arrays agree in length, shapes, types and values."""
    assert len(got) == len(expected)
    for a, b in zip(got, expected, strict=True):
        np.testing.assert_array_equal(a, b, strict=True)


def numbered_files(folder, count):
    """Reader arguments for files that hold their own number, which is also their label."""
    paths = [folder / f"{number}.jpg" for number in range(count)]
    for number, path in enumerate(paths):
        path.write_text(str(number))
    return {"files": paths}


def values(batch):
    """All elements of a batch, as one list."""
    return [value for sample in samples(batch) for value in sample.ravel().tolist()]


def hidden(name):
    """An operator that `fn` leaves out."""
    return lambda *inputs, **options: call_operator(_core.find_schema(name), inputs, options)
