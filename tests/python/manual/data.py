"""Small data sets, under the names that the examples use. A page gets those that it mentions."""

import json
import wave
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import numpy as np
from PIL import Image

from container_files import example, tar_bytes, tf_record
from image_folders import make_folder
from sounds import sound
from support import encode, picture
from video_files import plain_video

from .pages import ROOT


def write(path, data):
    (path := Path(path)).parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data.encode() if isinstance(data, str) else data)


def jpeg(seed=0):
    return encode(picture(48, 64, seed)).tobytes()


def classes(root):
    make_folder(root, [(48, 64), (64, 48), (50, 50)] * 4)


def classes_with_a_bad_file(root):
    classes(root)
    write(root / "cat/0042.jpg", b"")


def file_list(path):
    classes(Path("photos"))
    names = sorted(file.relative_to("photos") for file in Path("photos").glob("*/*"))
    write(path, "path,label\n" + "".join(f"{name},{name.parent}\n" for name in names))


def masks(root):
    for i in range(4):
        write(root / f"images/{i}.jpg", jpeg(i))
        write(root / f"masks/{i}.png", encode(picture(48, 64, i), "PNG", "P").tobytes())


def arrays(root):
    root.mkdir()
    for i in range(4):
        np.save(root / f"{i}.npy", np.full((40, 50, 60), i, np.float32))


def tars(root):
    meta = json.dumps({"caption": "a cat", "faces": [{"boxes": [1, 2, 3, 4]}]}).encode()
    members = {"jpg": jpeg(), "txt": b"a cat", "cls": b"3", "json": meta}
    for shard in range(4):
        samples = [(f"{i}.{ext}", data) for i in range(4) for ext, data in members.items()]
        write(root / f"{shard:03}.tar", tar_bytes(samples))


def tfrecords(root):
    record = example({"image/encoded": [jpeg()], "label": [3], "boxes": [0.1, 0.2, 0.6, 0.7]})
    for shard in range(4):
        write(root / f"train-{shard}.tfrecord", tf_record(record) * 4)


def coco(root):
    images = [{"id": i, "file_name": f"{i}.jpg", "width": 64, "height": 48} for i in range(4)]
    shape = {"bbox": [9, 8, 30, 25], "segmentation": [[9, 8, 39, 8, 39, 33]], "category_id": 3}
    objects = [{"id": i, "image_id": i, **shape} for i in range(4)]
    everything = {"images": images, "annotations": objects, "categories": [{"id": 3}]}
    write(root / "instances_val2017.json", json.dumps(everything))
    for i in range(4):
        write(root / f"val2017/{i}.jpg", jpeg(i))


def parquet(root):
    import pyarrow.parquet

    root.mkdir()
    rows = [{"image": {"bytes": jpeg(i), "path": f"{i}.jpg"}, "label": i} for i in range(4)]
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), root / "train-0.parquet")


def speech(root):
    root.mkdir()
    for i in range(4):
        with wave.open(str(root / f"{i}.wav"), "wb") as file:
            file.setparams((1, 2, 22050, 0, "NONE", ""))
            file.writeframes((sound(22050 + 5000 * i, seed=i) * 32767).astype("<i2").tobytes())
    entries = [{"audio_filepath": f"{i}.wav", "text": "hello"} for i in range(4)]
    write(root / "train.json", "\n".join(map(json.dumps, entries)))


def videos(root):
    # The format is told from the contents, and this one needs no encoder.
    for i, name in enumerate(["a.mp4", "b.mp4"]):
        write(root / "talks" / name, plain_video(np.random.default_rng(i), 25 * 21))


DALI_SCRIPT = """
from nvidia.dali import fn, pipeline_def
pipeline_def(lambda: fn.ones(), batch_size=1, num_threads=1, device_id=None)().run()
"""
MAKERS = {
    "train_with_dali.py": lambda path: write(path, DALI_SCRIPT),
    "photos": classes,
    "sketches": classes,
    "imagenet/train": classes,
    "downloads": classes_with_a_bad_file,
    "train.csv": file_list,
    "cat.jpg": lambda path: Image.fromarray(picture(48, 64)).save(path),
    "scenes": masks,
    "volumes": arrays,
    "shards": tars,
    "records": tfrecords,
    "coco": coco,
    "tables": parquet,
    "speech": speech,
    "videos": videos,
    "examples": lambda path: path.symlink_to(ROOT / "examples"),
}


def make(text):
    """Makes, in the current folder, the data sets whose names start a path in `text`."""
    for name, maker in MAKERS.items():
        if any(f"{start}{name}{end}" in text for start in '" =' for end in '"/ \n'):
            maker(Path(name))


def serve(server):
    """The web site has a list of files, and the S3 bucket has class folders."""
    animals = ["cat", "dog"]
    keys = [f"train/{name}/{i}.jpg" for name in animals for i in range(2)]
    server.files = {f"/{top}/{key}": jpeg() for top in ("bucket", "set") for key in keys}
    server.files["/set/list.csv"] = "".join(f"{key},0\n" for key in keys).encode()

    def answer(handler):
        if not (prefix := parse_qs(urlsplit(handler.path).query).get("prefix")):
            return handler.serve()
        if prefix == ["train/"]:
            form, names = "<CommonPrefixes><Prefix>train/{}/</Prefix></CommonPrefixes>", animals
        else:
            form, names = "<Contents><Key>{}</Key></Contents>", [k for k in keys if prefix[0] in k]
        listing = "".join(map(form.format, names))
        return handler.reply(200, f"<ListBucketResult>{listing}</ListBucketResult>".encode())

    server.answer = answer
