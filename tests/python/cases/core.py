import numpy as np

from cases import on_anything, on_images, read_files
from feedline import fn, types
from support import hidden

select, merge = hidden("_select"), hidden("_merge")


def normalize(x, flag, unit, size):
    layout = {"output_layout": "", "dtype": types.FLOAT16}
    return fn.crop_mirror_normalize(x, crop=size, crop_pos_y=unit, mirror=flag, mean=unit, **layout)


def either(x):
    predicate = fn.random.coin_flip()
    first, second = (select(x, predicate, branch=branch) for branch in (True, False))
    return merge(fn.copy(first), second)


CASES = {
    "_constant": [lambda device: types.Constant(np.eye(3), device=device)],
    "_merge": on_anything(either),
    "_select": on_anything(either),
    "_shape": on_anything(lambda x: x.shape()),
    "_to_cpu": on_anything(lambda x: x.cpu()),
    "_to_gpu": [lambda unit, device: unit.gpu() if device == "gpu" else unit],
    "_fused_decode": [
        lambda file, decoder, size, flag: fn.flip(
            fn.resize(fn.decoders.image(file, device=decoder), size=size), vertical=flag
        )
    ],
    "_fused_edit": [
        lambda file, decoder, size, flag: (
            image := fn.decoders.image(file, device=decoder),
            fn.crop_mirror_normalize(fn.resize(image, size=size), mirror=flag),
        )
    ],
    "batch_permutation": [lambda: fn.batch_permutation()],
    "cast": on_anything(lambda x: fn.cast(x, dtype=types.INT8)),
    "copy": on_anything(fn.copy),
    "crop": [
        *on_images(lambda x, flag, unit, size: fn.crop(x, crop=size, crop_pos_x=unit)),
        lambda hollow, size: fn.crop(hollow, crop=size, out_of_bounds_policy="pad", fill_values=7),
    ],
    "crop_mirror_normalize": [
        *on_images(normalize),
        lambda hollow, flag: fn.crop_mirror_normalize(hollow, mirror=flag),
    ],
    "decoders.image": [lambda file, decoder: fn.decoders.image(file, device=decoder)],
    "decoders.image_crop": [
        lambda file, decoder, size, unit: fn.decoders.image_crop(
            file, device=decoder, crop=size, crop_pos_x=unit
        )
    ],
    "decoders.image_random_crop": [
        lambda file, decoder: fn.decoders.image_random_crop(file, device=decoder)
    ],
    "decoders.image_slice": [
        lambda file, decoder, size: fn.decoders.image_slice(
            file, device=decoder, start=[1, 0], shape=size
        )
    ],
    "expand_dims": [
        *on_anything(lambda x: fn.expand_dims(x, axes=[0, 2])),
        lambda rows, flag: fn.expand_dims(rows, axes=flag),
    ],
    "external_source": on_anything(lambda x: x),
    "flip": [
        *on_images(lambda x, flag, unit, size: fn.flip(x, horizontal=flag, vertical=1)),
        lambda hollow, flag: fn.flip(hollow, vertical=flag),
    ],
    "peek_image_shape": [lambda file: fn.peek_image_shape(file)],
    "permute_batch": [
        lambda clip, index: fn.permute_batch(clip, indices=index),
        lambda hollow, index: fn.permute_batch(hollow, indices=index),
    ],
    "dl_tensor_python_function": on_anything(
        lambda x: fn.dl_tensor_python_function(x, function=lambda capsules: capsules)
    ),
    "python_function": on_anything(lambda x: fn.python_function(x, function=np.flip, device="cpu")),
    "random.coin_flip": [
        lambda device, unit, size: fn.random.coin_flip(probability=unit, shape=size, device=device),
        *on_anything(fn.random.coin_flip),
    ],
    "random.uniform": [
        lambda device, size: fn.random.uniform(values=size, shape=[5], device=device),
        *on_anything(fn.random.uniform),
    ],
    "random_resized_crop": on_images(lambda x, *_: fn.random_resized_crop(x, size=[7, 9])),
    "readers.file": [lambda folder: read_files(folder, 5)],
    "reinterpret": [lambda rows: fn.reinterpret(rows, dtype=types.UINT16)],
    "reshape": [
        *on_anything(lambda x: fn.reshape(x, shape=[-1, 3])),
        lambda image: fn.reshape(image, src_dims=[1, -1, 0, 2], rel_shape=[1, 1, 3, -1]),
        lambda image: fn.reshape(image, image.shape()[::-1]),
    ],
    "resize": [
        *on_images(lambda x, flag, unit, size: fn.resize(x, size=size, interp_type=flag)),
        lambda hollow: fn.resize(hollow, size=[4, 5]),
        lambda image, size: fn.resize(image, resize_shorter=9, roi_start=size, roi_end=[15, 2]),
        lambda clip: fn.resize(fn.reshape(clip, layout="DHWC"), resize_z=2, dtype=types.FLOAT),
    ],
    "slice": [
        *on_images(
            lambda x, flag, unit, size: fn.slice(x, start=[0, 1], shape=size, axis_names="HW")
        ),
        lambda image, size: fn.slice(image, size / 16, size / 12, out_of_bounds_policy="pad"),
        lambda rows, flag: fn.slice(rows, start=flag, shape=[3], axes=[1]),
    ],
    "squeeze": on_anything(lambda x: fn.squeeze(fn.expand_dims(x, axes=[1]), axes=[1])),
}
