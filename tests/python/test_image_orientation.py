import numpy as np
import pytest
from PIL import Image, ImageOps

from feedline import fn, types
from image_files import decode, opened, saved, tiff
from support import apply, assert_same, picture, pillow, pipeline, samples, source

IMAGE = Image.fromarray(picture(65, 70))


def turned(code, kind="JPEG", image=IMAGE, order=">", **options):
    exif = Image.Exif()
    exif.endian = order
    exif[0x010F], exif[0x0112] = "A camera", code
    return np.frombuffer(saved(image, kind, exif=exif, **options), np.uint8)


def upright(file):
    return np.array(ImageOps.exif_transpose(opened(file)).convert("RGB"))


JPEGS = [turned(code, order="<>"[code % 2]) for code in range(10)]
FILES = [
    *JPEGS,
    *(turned(code, kind) for kind in ("PNG", "WEBP") for code in (2, 6, 7)),
    turned(8, progressive=True),
    turned(5, image=IMAGE.convert("L")),
    np.frombuffer(saved(IMAGE, "JPEG", xmp=b'<x tiff:Orientation="6"/>'), np.uint8),
    np.frombuffer(saved(IMAGE, "BMP"), np.uint8),
]
UPRIGHT = [upright(file) for file in FILES]


def test_it_is_off_by_default_and_on_under_experimental(decoder_device):
    stored = [pillow(file) for file in FILES]
    for operator, default in [
        (fn.decoders.image, stored),
        (fn.experimental.decoders.image, UPRIGHT),
    ]:
        assert_same(decode(FILES, operator, device=decoder_device, hw_decoder_load=0.5), default)
        for adjusts, expected in [(False, stored), (True, UPRIGHT)]:
            got = decode(FILES, operator, device=decoder_device, adjust_orientation=adjusts)
            assert_same(got, expected)


def test_tiff_is_always_upright_as_in_pillow():
    files = [tiff(np.array(IMAGE), 2, tags={274: [code]}) for code in range(1, 9)]
    assert_same(decode(files), [pillow(file) for file in files])
    assert decode(files[5:6], fn.peek_image_shape)[0].tolist() == [70, 65, 3]


def test_peeking():
    def shapes(operator, **options):
        return [shape.tolist() for shape in decode(FILES[-3:], operator, **options)]

    peek = fn.experimental.peek_image_shape
    assert shapes(fn.peek_image_shape) == [[65, 70, 1], [65, 70, 3], [65, 70, 3]]
    assert shapes(peek) == [[70, 65, 3], [70, 65, 3], [65, 70, 3]]
    assert shapes(peek, image_type=types.ANY_DATA)[0] == [70, 65, 1]
    assert shapes(peek, image_type=types.GRAY, adjust_orientation=False) == [[65, 70, 1]] * 3


def test_windows_refer_to_the_upright_image(decoder_device):
    def got(operator, **options):
        return decode(FILES, operator, device=decoder_device, **options)

    decoders = fn.experimental.decoders
    sliced = got(
        decoders.image_slice, start=[3, 17], shape=[30, 9], axes=[0, 1], dtype=types.UINT16
    )
    assert_same(sliced, [np.uint16(image[3:33, 17:26]) * 257 for image in UPRIGHT])
    cropped = got(decoders.image_crop, crop=(11, 20), crop_pos_x=1, crop_pos_y=0)
    assert_same(cropped, [image[:11, -20:] for image in UPRIGHT])
    plain = [saved(Image.fromarray(image), "BMP") for image in UPRIGHT]
    expected = decode(plain, fn.decoders.image_random_crop, seed=4)
    assert_same(got(decoders.image_random_crop, seed=4), expected)


@pytest.mark.parametrize("alpha", [False, True])
@pytest.mark.parametrize("resizes", [False, True])
def test_fused_chains_see_the_upright_image(decoder_device, resizes, alpha):
    def edit(image):
        image = fn.crop(image, crop=(31, 40), crop_pos_x=0.9, crop_pos_y=0.2)
        return fn.flip(fn.random_resized_crop(image, size=[9, 14], seed=2)) if resizes else image

    def graph():
        return edit(
            fn.experimental.decoders.image(source(FILES), device=decoder_device, alpha=alpha)
        )

    images = [np.array(Image.fromarray(i).convert("RGBA" if alpha else "RGB")) for i in UPRIGHT]
    expected = apply(edit, images, layout="HWC", optimize=False)
    fused, plain = (pipeline(graph, len(FILES), optimize=on) for on in (True, False))
    assert fused.explain() != plain.explain()
    for pipe in (fused, plain):
        assert_same(samples(pipe.run()[0]), expected)


@pytest.mark.gpu
def test_turned_jpegs_stay_on_the_gpu_unless_damaged():
    damaged = JPEGS[6].copy()
    damaged[-300:-260] = np.arange(200, 240)
    files = [*JPEGS, damaged]

    def graph():
        return fn.experimental.decoders.image(source(files), device="mixed", dtype=types.UINT16)

    pipe = pipeline(graph, len(files))
    assert_same(samples(pipe.run()[0]), [np.uint16(upright(file)) * 257 for file in files])
    assert pipe.stats().cpu_fallbacks <= 1
