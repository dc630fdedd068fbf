from cases import on_anything
from feedline import fn, types


def on_some_axes(operator):
    return [
        *on_anything(operator),
        lambda clip: operator(clip, axis_names="HW"),
        lambda clip: operator(clip, axes=[0, -1]),
    ]


def about_the_mean(operator):
    return on_some_axes(lambda x, **axes: operator(x, fn.reductions.mean(x, **axes), **axes))


CASES = {
    "normalize": [
        *on_some_axes(fn.normalize),
        lambda image: fn.normalize(image, axis_names="HW", batch=True, dtype=types.FLOAT16),
        lambda image, unit: fn.normalize(image, mean=unit, scale=30, dtype=types.INT8),
    ],
    "reductions.max": on_some_axes(fn.reductions.max),
    "reductions.mean": on_some_axes(fn.reductions.mean),
    "reductions.mean_square": on_some_axes(fn.reductions.mean_square),
    "reductions.min": on_some_axes(fn.reductions.min),
    "reductions.rms": on_some_axes(fn.reductions.rms),
    "reductions.std_dev": about_the_mean(fn.reductions.std_dev),
    "reductions.sum": on_some_axes(fn.reductions.sum),
    "reductions.variance": about_the_mean(fn.reductions.variance),
}
