"""Imports the modules named on the command line, in that order. Each library among them must then
decode files to Pillow's pixels, and a training pipeline must give Pillow's results too."""

import importlib
import sys
import tempfile
from pathlib import Path

FORMATS = {
    "jpg": {"subsampling": 0},
    "png": {},
    "lzw.tiff": {"compression": "tiff_lzw"},
    "zip.tiff": {"compression": "tiff_adobe_deflate"},
    "jpeg.tiff": {"compression": "jpeg"},
    "webp": {"lossless": True},
    "jp2": {},
}


def decoders():
    from feedline import eager

    yield "feedline", lambda path: eager.decoders.image(path)
    if cv2 := sys.modules.get("cv2"):
        yield "cv2", lambda path: cv2.imread(str(path))[..., ::-1]
    if vision := sys.modules.get("torchvision"):

        def decode(path):
            if path.suffix in (".jpg", ".png", ".webp"):
                return vision.io.decode_image(str(path)).permute(1, 2, 0).numpy()

        yield "torchvision", decode


def check(folder):
    import numpy as np
    from PIL import Image

    from feedline import Loader, fn, pipeline_def

    (folder / "class").mkdir()
    picture = Image.fromarray(np.random.default_rng(0).integers(0, 256, (48, 64, 3), np.uint8))
    paths = [folder / "class" / f"picture.{ending}" for ending in FORMATS]
    for path, options in zip(paths, FORMATS.values(), strict=True):
        picture.save(path, **options)
        for name, decode in decoders():
            if (pixels := decode(path)) is not None:
                np.testing.assert_array_equal(pixels, Image.open(path), f"{name} {path.name}")

    @pipeline_def(batch_size=len(paths))
    def training_input():
        files, labels = fn.readers.file(files=paths)
        images = fn.resize(fn.decoders.image(files, device="auto"), size=(24, 24))
        return fn.crop_mirror_normalize(images, mean=128, std=64).cpu(), labels

    framework = "torch" if "torch" in sys.modules else "numpy"
    ((images, _),) = Loader(training_input(), framework=framework)
    resized = np.stack([Image.open(path).resize((24, 24), Image.BILINEAR) for path in paths])
    np.testing.assert_array_equal(images, (resized.transpose(0, 3, 1, 2) - 128.0) / 64)


if __name__ == "__main__":
    for module in sys.argv[1:]:
        importlib.import_module(module)
    with tempfile.TemporaryDirectory() as temporary:
        check(Path(temporary))
    print("the main job works with", sys.modules["feedline"].__file__)
