import json

from container_files import (
    caffe2_tensors,
    example,
    field,
    recordio_record,
    saved,
    small_lmdb,
    tar_bytes,
    tf_record,
)
from feedline import fn, tfrecord

PAYLOADS = [bytes([i]) * (i * 7 % 11) for i in range(9)]


def webdataset(folder):
    members = [(f"{i}.{ext}", data) for i, data in enumerate(PAYLOADS) for ext in ("jpg", "txt")]
    path = saved(folder / "a.tar", tar_bytes(members))
    return fn.readers.webdataset(paths=path, ext=["jpg", "txt", "cls"], random_shuffle=True)


def tf_examples(folder):
    records = [example({"data": [data], "list": [*data, 1]}) for data in PAYLOADS]
    features = {
        "data": tfrecord.FixedLenFeature([], tfrecord.string, ""),
        "list": tfrecord.VarLenFeature(tfrecord.int64, 0),
    }
    path = saved(folder / "a.tfrecord", b"".join(map(tf_record, records)))
    return list(fn.readers.tfrecord(path=path, features=features).values())


def mxnet(folder):
    records = [recordio_record(data, len(data)) for data in PAYLOADS]
    return fn.readers.mxnet(path=saved(folder / "a.rec", b"".join(records)))


def caffe(folder):
    records = [field(4, data) + field(5, len(data)) for data in PAYLOADS]
    return fn.readers.caffe(path=small_lmdb(folder / "db", records))


def caffe2(folder):
    records = [caffe2_tensors(data, [len(data)]) for data in PAYLOADS]
    return fn.readers.caffe2(path=small_lmdb(folder / "db", records))


def coco(folder):
    images = [
        {"id": i, "file_name": saved(folder / f"{i}.jpg", data).name, "height": 9, "width": 5 + i}
        for i, data in enumerate(PAYLOADS)
    ]
    objects = [
        {
            "image_id": i % 7,
            "category_id": 1,
            "bbox": [0, 1, i, 4],
            "segmentation": [[0, 1, i, 1, 2, 5]],
        }
        for i in range(12)
    ]
    text = json.dumps({"images": images, "annotations": objects, "categories": [{"id": 1}]})
    return fn.readers.coco(annotations_file=saved(folder / "a.json", text), pixelwise_masks=True)


CASES = {
    "readers.caffe": [caffe],
    "readers.caffe2": [caffe2],
    "readers.coco": [coco],
    "readers.mxnet": [mxnet],
    "readers.tfrecord": [tf_examples],
    "readers.webdataset": [webdataset],
}
