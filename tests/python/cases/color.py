from feedline import fn, types

enhance = fn.enhance


def on_pictures(operator):
    """The operator, given a number from 0 to 1, on sequences and on images that may be empty."""
    return [
        lambda clip, unit: operator(clip, unit),
        lambda hollow, unit: operator(hollow, unit),
    ]


def to_ycbcr(x, unit):
    return fn.color_space_conversion(x, image_type=types.BGR, output_type=types.YCbCr)


CASES = {
    "brightness": on_pictures(lambda x, u: fn.brightness(x, brightness_shift=u, dtype=types.INT16)),
    "contrast": on_pictures(lambda x, u: fn.contrast(x, contrast=u)),
    "brightness_contrast": on_pictures(
        lambda x, u: fn.brightness_contrast(x, brightness=u, contrast=1.7, dtype=types.FLOAT)
    ),
    "hue": on_pictures(lambda x, u: fn.hue(x, hue=u, dtype=types.FLOAT16)),
    "saturation": on_pictures(lambda x, u: fn.saturation(x, saturation=u)),
    "hsv": on_pictures(lambda x, u: fn.hsv(x, hue=100, value=u, dtype=types.FLOAT)),
    "color_twist": on_pictures(lambda x, u: fn.color_twist(x, hue=-70, contrast=u, brightness=1.4)),
    "color_space_conversion": on_pictures(to_ycbcr),
    "grid_mask": on_pictures(lambda x, u: fn.grid_mask(x, tile=7, angle=u, shift_y=u)),
    "experimental.equalize": on_pictures(lambda x, u: fn.experimental.equalize(x)),
    "enhance.brightness": on_pictures(lambda x, u: enhance.brightness(x, factor=u)),
    "enhance.contrast": on_pictures(lambda x, u: enhance.contrast(x, factor=u)),
    "enhance.saturation": on_pictures(lambda x, u: enhance.saturation(x, factor=u)),
    "enhance.sharpness": on_pictures(lambda x, u: enhance.sharpness(x, factor=u)),
    "enhance.hue": on_pictures(lambda x, u: enhance.hue(x, factor=-0.3)),
    "enhance.posterize": [lambda image, flag: enhance.posterize(image, bits=flag)],
    "enhance.solarize": on_pictures(lambda x, u: enhance.solarize(x, threshold=100)),
    "enhance.solarize_add": [lambda image, flag: enhance.solarize_add(image, addend=flag)],
    "enhance.invert": on_pictures(lambda x, u: enhance.invert(x)),
    "enhance.autocontrast": on_pictures(lambda x, u: enhance.autocontrast(x)),
    "enhance.equalize": on_pictures(lambda x, u: enhance.equalize(x)),
    "enhance.grayscale": on_pictures(lambda x, u: enhance.grayscale(x)),
}
