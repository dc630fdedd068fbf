"""Operators on transforms, points, boxes and masks."""

import numpy as np

from feedline import fn, types

ANCHORS = [x + side for x in np.linspace(0, 0.7, 300) for side in (0, 0.1, 0.2, 0.3)]


def make_boxes(rng):
    corners = rng.uniform(0, 0.5, (rng.integers(5), 2))
    return np.hstack([corners, corners + rng.uniform(0.1, 0.5, corners.shape)]).astype(np.float32)


SAMPLES = {
    "boxes": make_boxes,
    "labels": lambda rng: rng.integers(1, 80, rng.integers(5)).astype(np.int32) * 3,
    "mask": lambda rng: rng.integers(0, 3, rng.integers(1, 9, 3)).astype(np.uint8),
    "angles": lambda rng: rng.uniform(-80, 80, rng.integers(1, 4)).astype(np.float32),
}
LAYOUTS = {"angles": "F"}
ON_CPU = {"angles"}

CASES = {
    "transforms.combine": [
        lambda size, angles: fn.transforms.combine(
            fn.transforms.scale(scale=size), fn.transforms.rotation(angle=angles)
        )
    ],
    "transforms.crop": [
        lambda size: fn.transforms.crop(from_end=size),
        lambda size: fn.transforms.crop(fn.transforms.scale(scale=size), to_start=size),
    ],
    "transforms.rotation": [
        lambda angles, size: fn.transforms.rotation(angle=angles, center=size),
        lambda unit: fn.transforms.rotation(angle=unit, axis=[1, 2, 3], center=[4, 5, 6]),
    ],
    "transforms.scale": [lambda unit: fn.transforms.scale(scale=unit, ndim=3)],
    "transforms.shear": [
        lambda size: fn.transforms.shear(angles=size),
        lambda: fn.transforms.shear(shear=[1, 2, 3, 4, 5, 6], center=[1, 2, 3]),
    ],
    "transforms.translation": [lambda size: fn.transforms.translation(offset=size)],
    "coord_transform": [
        lambda rows, size: fn.coord_transform(rows, M=np.linspace(-1, 1, 12), T=size),
        lambda image: fn.coord_transform(image, MT=np.linspace(-1, 1, 8)),
        lambda hollow, unit: fn.coord_transform(hollow, M=unit, T=9, dtype=types.UINT8),
    ],
    "coord_flip": [
        lambda boxes, flag, unit: fn.coord_flip(boxes[:, :3], flip_z=flag, center_x=unit)
    ],
    "bb_flip": [lambda boxes, flag: fn.bb_flip(boxes, ltrb=True, vertical=flag)],
    "bbox_paste": [lambda boxes, unit: fn.bbox_paste(boxes, ratio=3, paste_x=unit)],
    "bbox_rotate": [
        lambda boxes, labels, size: fn.bbox_rotate(
            boxes, labels, angle=40, input_shape=size, keep_size=True
        ),
        lambda boxes, size: fn.bbox_rotate(boxes, angle=40, input_shape=size, size=[9, 7]),
    ],
    "box_encoder": [
        lambda boxes, labels: fn.box_encoder(boxes, labels, anchors=ANCHORS, criteria=0.2),
        lambda boxes, labels: fn.box_encoder(boxes, labels, anchors=ANCHORS, offset=True),
    ],
    "random_bbox_crop": [
        lambda boxes, labels: fn.random_bbox_crop(
            boxes, labels, scaling=[0.3, 1], aspect_ratio=[0.5, 2], thresholds=[0, 0.3]
        ),
        lambda boxes, size: fn.random_bbox_crop(
            boxes,
            crop_shape=size,
            input_shape=[9, 14],
            total_num_attempts=20,
            output_bbox_indices=True,
        ),
    ],
    "random_crop_generator": [lambda image: fn.random_crop_generator(image.shape())],
    "roi_random_crop": [
        lambda image: fn.roi_random_crop(
            image, crop_shape=[9, 9, 3], roi_start=[4, 5, 0], roi_shape=[2, 2, 3]
        ),
        lambda size: fn.roi_random_crop(crop_shape=size, roi_start=[1, 2], roi_end=[9, 5]),
    ],
    "segmentation.random_mask_pixel": [
        lambda mask, flag: fn.segmentation.random_mask_pixel(mask, foreground=flag),
        lambda mask: fn.segmentation.random_mask_pixel(mask, foreground=1, value=2),
    ],
    "segmentation.random_object_bbox": [
        lambda mask, unit: fn.segmentation.random_object_bbox(mask, foreground_prob=unit),
        lambda mask: fn.segmentation.random_object_bbox(
            mask, classes=[1, 2], class_weights=[1, 3], threshold=[1, 2, 1], output_class=True
        ),
        lambda hollow: fn.segmentation.random_object_bbox(hollow, k_largest=2),
    ],
    "segmentation.select_masks": [
        lambda flag, image: fn.segmentation.select_masks(flag, [[0, 0, 3], [1, 3, 9]], image[0])
    ],
}
