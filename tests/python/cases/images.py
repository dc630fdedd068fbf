from PIL import Image

from feedline import fn, types
from support import encode, picture


def turned_file(rng):
    exif = Image.Exif()
    exif[0x0112] = int(rng.integers(1, 9))
    pixels = picture(*rng.integers(13, 40, 2), rng.integers(1000))
    kind = rng.choice(["JPEG", "JPEG", "JPEG", "PNG", "WEBP", "GIF", "BMP"])
    return encode(pixels, kind, exif=exif)


SAMPLES = {"turned": turned_file}
ON_CPU = {"turned"}

decoders = fn.experimental.decoders
CASES = {
    "experimental.decoders.image": [
        lambda turned, decoder, size: fn.resize(decoders.image(turned, device=decoder), size=size),
        lambda turned, decoder: decoders.image(
            turned, device=decoder, dtype=types.FLOAT, alpha=True
        ),
    ],
    "experimental.decoders.image_crop": [
        lambda turned, decoder, size, unit: decoders.image_crop(
            turned, device=decoder, crop=size, crop_pos_x=unit
        )
    ],
    "experimental.decoders.image_random_crop": [
        lambda turned, decoder: decoders.image_random_crop(
            turned, device=decoder, dtype=types.INT16
        )
    ],
    "experimental.decoders.image_slice": [
        lambda turned, decoder, size: decoders.image_slice(
            turned, device=decoder, start=[1, 0], shape=size
        )
    ],
    "experimental.peek_image_shape": [lambda turned: fn.experimental.peek_image_shape(turned)],
}
