"""Trials for `isolation`: random graphs, mostly of what the passes rewrite."""

import functools
import random
import re
from pathlib import Path

from PIL import Image

from feedline import FeedlineError, fn, math, types
from feedline._branches import branch, merge, narrow
from isolation import assert_same_contents, contents, dirty_memory, is_clear
from odd_values import odd_number
from support import encode, picture, pipeline

GRAPHS, SIZE, ITERATIONS = 250, 5, 2
INTERPS = list(types.DALIInterpType)
NUMBERS = [types.UINT8, types.INT8, types.INT16, types.UINT32, types.INT32, types.INT64]
NUMBERS += [types.FLOAT16, types.BFLOAT16, types.FLOAT, types.FLOAT, types.FLOAT64]


def write_files(rng):
    """Pictures of many kinds and a few bad files, in the working folder."""

    def pixels(least=20):
        return picture(rng.randint(least, 70), rng.randint(least, 70), rng.randrange(1000))

    def turned():
        (exif := Image.Exif())[0x0112] = rng.randint(2, 8)
        return encode(pixels(), exif=exif)

    whole = encode(pixels(50))
    files = [
        *(encode(pixels(), subsampling=i % 3, progressive=i == 4) for i in range(8)),
        *(encode(pixels(), kind) for kind in ("PNG", "BMP", "WEBP")),
        *(encode(pixels(), mode=mode) for mode in ("L", "CMYK")),
        *(encode(picture(*shape)) for shape in ((1, 1), (2, 33), (17, 3))),
        *(turned() for _ in range(3)),
        whole[: len(whole) * 9 // 10],
        whole[:100],
        encode(pixels(), "PNG")[:-200],
    ]
    for number, data in enumerate(files):
        data.tofile(f"{number}.jpg")
    return [Path.cwd() / f"{number}.jpg" for number in range(len(files))]


class Writer:
    """Writes one graph. The same seed gives the same graph."""

    def __init__(self, seed, files, device):
        self.rng, self.files = random.Random(seed), files
        self.decoder = "mixed" if device == "gpu" else "cpu"
        self.oddness = self.rng.choice([0, 0, 0, 0.06])
        self.images, self.tensors, self.labels, self.notes = [], [], [], []

    def one_of(self, *choices):
        return self.rng.choice(choices)

    def maybe(self, share=0.5, **options):
        return options if self.rng.random() < share else {}

    def number(self, low, high):
        """A constant, or a draw for each sample."""
        if self.rng.random() < self.oddness:
            return odd_number(self.rng, "float")
        if self.rng.random() < 0.5:
            return fn.random.uniform(range=[low, high])
        return self.one_of(low, high, self.rng.uniform(low, high), self.rng.uniform(low, high))

    def pair(self, low, high):
        if self.rng.random() < 0.4:
            return fn.random.uniform(range=[low, high], shape=[2])
        pair = [self.rng.uniform(low, high) for _ in range(2)]
        if self.rng.random() < self.oddness:
            pair[self.one_of(0, 1)] = odd_number(self.rng, "float")
        return pair

    def flag(self):
        return fn.random.coin_flip() if self.rng.random() < 0.5 else self.one_of(0, 1)

    def window(self, largest):
        places = {"crop_pos_x": self.number(0, 1), "crop_pos_y": self.number(0, 1)}
        return {"crop": self.pair(1, largest), **places, **self.maybe(0.2, rounding="truncate")}

    def bounds(self):
        policy = self.one_of("error", "pad", "trim_to_shape", "trim_to_shape", "trim_to_shape")
        return {"out_of_bounds_policy": policy, **self.window(10 if policy == "error" else 50)}

    def filters(self):
        return {
            **self.maybe(0.6, interp_type=self.one_of(*INTERPS)),
            **self.maybe(0.3, antialias=False),
            **self.maybe(0.07, dtype=types.FLOAT),
        }

    def sizes(self):
        size = self.one_of(
            {"size": self.pair(1, 60), **self.maybe(0.3, mode="not_larger")},
            {"resize_shorter": self.number(4, 30), "max_size": 90},
            {"resize_longer": self.number(4, 60), **self.maybe(subpixel_scale=False)},
            {"resize_x": self.number(-40, 40), "resize_y": self.number(-40, 40)},
        )
        region = {"roi_start": self.pair(-0.1, 0.6), "roi_end": self.pair(0.3, 1.1)}
        return size | self.filters() | self.maybe(0.25, **region, roi_relative=True)

    def decoded(self):
        files, labels = fn.readers.file(files=self.files, random_shuffle=True)
        self.labels.append(labels)
        options = {
            "device": self.decoder,
            **self.maybe(0.3, output_type=self.one_of(*types.DALIImageType)),
            **self.maybe(0.1, allow_truncated=True),
            **self.maybe(0.1, adjust_orientation=False),
            **self.maybe(0.05, alpha=True),
        }
        region = {"rel_start": self.pair(0, 0.5), "rel_shape": self.pair(0.1, 0.5)}
        name, options = self.one_of(
            ("image", options),
            ("image", options),
            ("image_random_crop", options),
            ("image_crop", options | self.window(20)),
            ("image_slice", options | region),
        )
        return self.call(f"decoders.{name}", files, **options)

    def call(self, name, *inputs, **options):
        self.notes.append(f"{name}({ {k: getattr(v, 'name', v) for k, v in options.items()} })")
        return functools.reduce(getattr, name.split("."), fn)(*inputs, **options)

    def normalized(self, x, layout):
        return self.call(
            "crop_mirror_normalize",
            x,
            mirror=self.flag(),
            mean=self.one_of(0, 99.5, self.number(0, 200), [124, 116, 104]),
            std=self.one_of(1, 57.5, self.number(1, 60)),
            dtype=self.one_of(types.FLOAT, types.FLOAT16, types.BFLOAT16, types.UINT8, types.INT8),
            output_layout=layout,
            **self.maybe(0.4, **self.bounds()),
            **self.maybe(0.2, pad_output=True),
            **self.maybe(0.2, scale=64, shift=128),
        )

    def fusable_step(self, x):
        call, extent = self.call, self.rng.randint(1, 50)
        return self.one_of(
            lambda: call("crop", x, **self.bounds()),
            lambda: call("crop", x, **self.bounds(), **self.maybe(0.2, dtype=types.INT16)),
            lambda: call("flip", x, horizontal=self.flag(), vertical=self.flag()),
            lambda: call("flip", x, horizontal=self.flag()),
            lambda: call("resize", x, **self.sizes()),
            lambda: call("resize", x, **self.sizes()),
            lambda: call("random_resized_crop", x, size=[extent, 24], **self.filters()),
            lambda: call(
                "resize_crop_mirror",
                x,
                **self.sizes(),
                **self.window(8),
                mirror=self.rng.randrange(4),
            ),
        )()

    def other_step(self, x):
        call, number = self.call, self.number
        return self.one_of(
            lambda: call("slice", x, rel_start=self.pair(0, 0.5), rel_shape=self.pair(0, 0.5)),
            lambda: x[:: self.one_of(1, -1, 2), self.rng.randrange(3) :],
            lambda: call("brightness_contrast", x, brightness=number(0, 2), contrast=number(0, 2)),
            lambda: call("hsv", x, hue=number(-90, 90)),
            lambda: call("rotate", x, angle=number(-180, 180), fill_value=7, keep_size=True),
            lambda: call("warp_affine", x, matrix=fn.transforms.scale(scale=self.pair(0.5, 2))),
            lambda: call("gaussian_blur", x, window_size=3),
            lambda: call("pad", x, axes=[0, 1]),
            lambda: call("multi_paste", x, in_ids=fn.batch_permutation()),
            lambda: call("permute_batch", x, indices=fn.batch_permutation()),
            lambda: call("resize", x, size=self.one_of(*self.images).shape(dtype=types.FLOAT)[:2]),
            lambda: call("cast", self.formula(x), dtype=types.UINT8),
            lambda: self.normalized(x, "HWC"),
            lambda: self.either(x, self.image_step),
            lambda: self.either(x, self.image_step),
        )()

    def image_step(self, x):
        return self.fusable_step(x) if self.rng.random() < 0.7 else self.other_step(x)

    def either(self, x, step):
        """A conditional. Both parts end in one type, as a merge needs."""
        predicate, parts = fn.random.coin_flip(probability=self.one_of(0.1, 0.5, 1.0)), []
        self.notes.append("if")
        for value in (True, False):
            with branch(predicate, value):
                part = narrow(x)
                for _ in range(self.rng.randrange(4)):
                    part = step(part)
                parts.append(fn.cast_like(part, x))
            self.notes.append("else" if value else "end")
        return merge(*parts)

    def operand(self, x, depth):
        return self.one_of(
            lambda: self.one_of(0, 1, 2, -3, 255, 0.5, 1 / 255, -1e9),
            lambda: types.Constant(self.rng.randrange(9), self.one_of(*NUMBERS)),
            lambda: fn.random.uniform(range=[-2, 2]) * self.one_of(1, 100),
            lambda: x,
            lambda: self.formula(x, depth + 1),
            lambda: self.formula(x, depth + 1),
        )()

    def formula(self, x, depth=0):
        if depth > 2:
            return x
        a = self.formula(x, depth + 1) if self.rng.random() < 0.5 else x
        b = functools.partial(self.operand, x, depth)
        return self.one_of(
            lambda: a + b(),
            lambda: b() - a,
            lambda: a * b(),
            lambda: a / b(),
            lambda: a // b(),
            lambda: -a,
            lambda: (a < b()) * self.one_of(1, 2.5),
            lambda: (fn.cast(a, dtype=types.UINT8) & 0x3C) ^ 5,
            lambda: self.one_of(math.min, math.max, math.fpow, math.atan2)(a, b()),
            lambda: self.one_of(math.abs, math.sqrt, math.sin, math.floor, math.log)(a),
            lambda: math.clamp(a, b(), b()),
            lambda: fn.cast(a, dtype=self.one_of(*NUMBERS)),
        )()

    def tensor_step(self, x):
        return self.one_of(
            *[lambda: self.formula(x)] * 5,
            lambda: self.call("normalize", x, batch=self.rng.random() < 0.3, epsilon=1),
            lambda: self.call("reductions.max", x, keep_dims=True) - x,
            lambda: self.call("lookup_table", fn.cast(x, dtype=types.UINT8), keys=1, values=9),
            lambda: self.call("mixup", fn.pad(x), self.flag(), num_classes=2, per_batch=True)[0],
            lambda: self.either(x, self.formula),
        )()

    def graph(self):
        rng, outputs = self.rng, []
        for _ in range(self.one_of(1, 1, 2, 3)):
            x = rng.choice(self.images) if self.images and rng.random() < 0.7 else self.decoded()
            self.images.append(x)
            for _ in range(rng.randrange(5)):
                self.images.append(x := self.image_step(x))
            if rng.random() < 0.4:
                x = self.normalized(x, self.one_of("CHW", "CHW", "HWC", "WHC"))
            for _ in range(self.one_of(0, 0, 1, 2)):
                self.tensors.append(x := self.tensor_step(x))
            outputs.append(x)
        for _ in range(self.one_of(0, 0, 1, 2)):
            x = rng.choice(self.images + self.tensors)
            outputs.append(self.one_of(x, x.shape(), x.source_info()))
        return *outputs, *self.labels  # The labels tell which slots are left.


def run(writer, **options):
    """The graph as optimized, and each iteration's results; no results after a clear error."""
    explanation, results = "", []
    try:
        pipe = pipeline(writer.graph, SIZE, on_error="skip", max_failure_share=1, **options)
        explanation = pipe.explain()
        for _ in range(ITERATIONS):
            results += map(contents, pipe.run())
            # A slot with two bad files names the one that failed first, which passes may change.
            files = [item.source for item in pipe.skipped]
            results.append({"skips": files if len(writer.labels) == 1 else bool(files)})
    except FeedlineError as error:
        if not is_clear(error):
            raise
        results = []
    return explanation, results


def run_job(_, seed, device, trials):
    files = write_files(random.Random(seed))
    for number in range(GRAPHS):
        writer = functools.partial(Writer, f"{seed} {number}", files, device)
        with trials.trial(f"graph {number}"):
            dirty_memory(0x5A)
            explanation, plain = run(written := writer(), optimize=False, num_threads=1)
            assert "fused[" not in explanation
            trials.write("trial", "\n".join([f"graph {number}", *written.notes, explanation]))
            dirty_memory(0xC3)
            threads = 1 + number % 4
            explanation, optimized = run(
                writer(), num_threads=threads, prefetch_queue_depth=threads
            )
            assert_same_contents(plain, optimized)
            count_features(explanation, plain, trials)


def count_features(explanation, results, trials):
    trials.count("graphs")
    if not any(result.get("shapes") for result in results):
        return
    heads = re.findall(r"fused\[%\d+ (\w+)", explanation)
    features = {
        "samples": True,
        "skips": results[-1]["skips"],
        "branches": "merge(" in explanation,
        "fused decoding": "decoders" in heads,
        "fused edits": {"crop", "flip", "resize"} & set(heads),
        "fused arithmetic": {"arithmetic", "math"} & set(heads),
    }
    for name in filter(features.get, features):
        trials.count(name)
