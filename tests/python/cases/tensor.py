"""Operators that rearrange, join and fill arrays."""

from cases import on_anything, on_images
from feedline import fn, types

CASES = {
    "_subscript": [
        lambda clip, flag: clip[-1, flag:, ::-2, flag],
        lambda hollow, flag: hollow[flag:, ..., ::-1],
    ],
    "cat": [*on_anything(lambda x: fn.cat(x, x)), *on_anything(lambda x: fn.cat(x, x, axis=-1))],
    "erase": [
        *on_images(
            lambda x, flag, unit, size: fn.erase(
                x, anchor=size, shape=size, axis_names="HW", fill_value=[1, 2, 3]
            )
        ),
        lambda hollow, size, unit: fn.erase(hollow, anchor=[1, 2], shape=size, fill_value=unit),
    ],
    "per_frame": on_anything(lambda x: fn.per_frame(x, replace=True)),
    "stack": [
        *on_anything(lambda x: fn.stack(x, x, x, axis=-1)),
        lambda unit: fn.stack(unit, unit),
    ],
    "transpose": [*on_anything(fn.transpose), lambda image: fn.transpose(image, perm=[2, 0, 1])],
    "pad": [
        *on_anything(lambda x: fn.pad(x, shape=1, align=4, fill_value=7)),
        lambda hollow, unit: fn.pad(hollow, axis_names="HW", shape=[40, 41], fill_value=unit),
    ],
    "paste": [
        *on_images(
            lambda x, _, unit, size: fn.paste(x, ratio=1.7, paste_x=unit, fill_value=[1, 2, 3])
        ),
        lambda hollow: fn.paste(hollow, ratio=2, min_canvas_size=5, fill_value=9),
    ],
    "multi_paste": [
        *on_images(
            lambda x, *_: fn.multi_paste(x, x, output_size=[50, 60], out_anchors=[0, 0, 5, 7])
        ),
        lambda hollow: fn.multi_paste(hollow, dtype=types.FLOAT),
        lambda image, size: fn.multi_paste(
            image, shapes=size, in_anchors=[1, 0], out_anchors_rel=[0.1, 0], output_size=[20, 20]
        ),
    ],
    "element_extract": [lambda clip: fn.element_extract(clip, element_map=[0, 0])],
    "sequence_rearrange": [lambda clip: fn.sequence_rearrange(clip, new_order=[0, 0])],
    "zeros": [lambda size: fn.zeros(shape=size)],
    "ones": [lambda size: fn.ones(shape=size, dtype=types.FLOAT16)],
    "full": [lambda unit, size: fn.full(unit, shape=size)],
    "zeros_like": on_anything(fn.zeros_like),
    "ones_like": on_anything(fn.ones_like),
    "full_like": [lambda hollow, unit: fn.full_like(hollow, unit)],
    "dump_image": [lambda image, folder: fn.dump_image(image)],
    "resize_crop_mirror": [
        *on_images(
            lambda x, flag, unit, size: fn.resize_crop_mirror(
                x, size=[9, 10], crop=size, crop_pos_x=unit, mirror=flag
            )
        ),
        lambda file, decoder, size, flag: fn.resize_crop_mirror(
            fn.flip(fn.decoders.image(file, device=decoder), vertical=flag),
            size=[9, 10],
            crop=size,
            mirror=3,
        ),
    ],
    "experimental.tensor_resize": [
        *on_images(
            lambda x, flag, unit, size: fn.experimental.tensor_resize(
                x, sizes=size, axis_names="WH"
            )
        ),
        *on_anything(lambda x: fn.experimental.tensor_resize(x, scales=1.7, axes=[-1])),
    ],
}
