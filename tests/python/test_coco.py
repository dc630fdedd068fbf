import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from container_files import first_sample, read, read_epoch, saved, survive_damage
from feedline import ArgumentError, DataError, fn

coco = fn.readers.coco
SQUARE, TRIANGLE = [1, 1, 5, 1, 5, 4, 1, 4], [6, 0, 8, 0, 8, 3]
DATA = {
    "images": [
        {"id": id, "file_name": name, "width": 8, "height": 4}
        for id, name in [(9, "a é.jpg"), (2, "b.jpg"), (5, "c.jpg")]
    ],
    "categories": [{"id": 7}, {"id": 3}, {"id": 20}],
    "annotations": [
        {"image_id": 9, "category_id": 3, "bbox": [1, 1, 4, 3], "segmentation": [SQUARE, TRIANGLE]},
        {"image_id": 2, "category_id": 20, "bbox": [1, 1, 0.05, 3]},
        {"image_id": 77, "category_id": 20, "bbox": [1, 1, 2, 3]},
        {"image_id": 5, "category_id": 20, "bbox": [2, 2, 1, 1], "segmentation": None},
        {
            "image_id": 9,
            "category_id": 7,
            "bbox": [0, 0, 2, 2],
            "iscrowd": 1,
            "segmentation": {"size": [4, 8], "counts": [0, 7, 25]},
        },
    ],
}
ROWS = [(b"b", [], []), (b"c", [[2, 2, 1, 1]], [3]), (b"a", [[1, 1, 4, 3], [0, 0, 2, 2]], [2, 1])]
MASK = [
    [1, 1, 0, 0, 0, 0, 2, 2],
    [1, 2, 2, 2, 2, 0, 0, 2],
    [1, 2, 2, 2, 2, 0, 0, 0],
    [1, 2, 2, 2, 2, 0, 0, 0],
]


def data_set(folder, data=DATA, encoding="utf-8"):
    for image in DATA["images"]:
        saved(folder / image["file_name"], image["file_name"][0])
    text = json.dumps(data, indent=1, ensure_ascii=False)
    return {
        "file_root": folder,
        "annotations_file": saved(folder / "a.json", text.encode(encoding)),
    }


def changed(place, **members):
    data = json.loads(json.dumps(DATA))
    data[place][0] |= members
    return data


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_boxes_and_labels_in_order_of_image_id(tmp_path, encoding):
    assert read(coco, **data_set(tmp_path, encoding=encoding)) == ROWS


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ({"skip_empty": True}, ROWS[1:]),
        ({"size_threshold": 0}, [(b"b", [[1, 1, np.float32(0.05), 3]], [3]), *ROWS[1:]]),
        ({"size_threshold": 2.5, "skip_empty": True}, [(b"a", [[1, 1, 4, 3]], [2])]),
        ({"include_iscrowd": False}, [*ROWS[:2], (b"a", [[1, 1, 4, 3]], [2])]),
        ({"images": ["c.jpg", "b.jpg", "c.jpg"]}, [ROWS[1], ROWS[0], ROWS[1]]),
        ({"images": "c.jpg", "avoid_class_remapping": True}, [(b"c", [[2, 2, 1, 1]], [20])]),
        (
            {"images": "c.jpg", "ltrb": True, "save_img_ids": True},
            [(b"c", [[2, 2, 3, 3]], [3], [5])],
        ),
        (
            {"images": "c.jpg", "ratio": True, "file_root": None},
            [(b"c", [[0.25, 0.5, 0.125, 0.25]], [3])],
        ),
    ],
)
def test_options(tmp_path, arguments, expected):
    assert read(coco, **data_set(tmp_path) | arguments) == expected


def test_polygons(tmp_path):
    vertices = np.reshape(SQUARE + TRIANGLE, (-1, 2))
    *_, last = read(coco, **data_set(tmp_path), polygon_masks=True, ratio=True, image_ids=True)
    assert last[3:] == ([[0, 0, 4], [0, 4, 7]], (vertices / [8, 4]).tolist(), [9])
    *_, last = read(coco, **data_set(tmp_path), masks=True)
    assert last[3:] == ([[0, 0, 8], [0, 8, 14]], vertices.tolist())
    outputs = first_sample(coco, **data_set(tmp_path), polygon_masks=True)
    assert [(x.shape, x.dtype.name) for x in outputs[1:]] == [
        ((0, 4), "float32"),
        ((0,), "int32"),
        ((0, 3), "int32"),
        ((0, 2), "float32"),
    ]


def test_the_largest_label_wins_a_pixel(tmp_path):
    *_, last = read(coco, **data_set(tmp_path), pixelwise_masks=True, ratio=True)
    assert np.squeeze(last[3], 2).tolist() == MASK


@pytest.mark.filterwarnings("ignore::DeprecationWarning:pycocotools")
def test_masks_are_those_of_pycocotools(tmp_path):
    tools = pytest.importorskip("pycocotools.mask")
    rng, images, objects, expected = np.random.default_rng(0), [], [], []
    for i in range(400):
        height, width = map(int, rng.integers(1, 60, 2))
        points = rng.uniform(-20, 80, 2 * rng.integers(3, 9)).round(rng.integers(3))
        mask = [points.astype(np.float32).tolist()]
        encoded = tools.merge(tools.frPyObjects(mask, height, width))
        if i % 4 == 0:
            mask = encoded | {"counts": encoded["counts"].decode()}
        images.append({"id": i, "file_name": "b.jpg", "height": height, "width": width})
        objects.append(
            {"image_id": i, "category_id": 7, "bbox": [0, 0, 1, 1], "segmentation": mask}
        )
        expected.append(tools.decode(encoded)[..., None].tolist())
    given = data_set(tmp_path, DATA | {"images": images, "annotations": objects})
    rows = read(coco, **given, pixelwise_masks=True)
    assert [i for i, row in enumerate(rows) if row[3] != expected[i]] == [] and len(rows) == 400


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (
            changed("annotations", segmentation={"size": [4, 8], "counts": [30, 3]}),
            "cover 32 pixels",
        ),
        (changed("annotations", segmentation={"size": [8, 4], "counts": [32]}), "the image's size"),
        (changed("annotations", segmentation={"size": [4, 8], "counts": "1 1"}), "other text"),
        (changed("annotations", segmentation={"size": [4, 8], "counts": "1O"}), "from 1 to 0"),
        (changed("images", height=2**30, width=2**30), "a mask of at most"),
        (changed("images", height=None), "a height and a width"),
        (changed("images", file_name="a missing.jpg"), "No such file"),
    ],
)
def test_a_bad_sample_fails_alone(tmp_path, data, message):
    rows, (lost,) = read_epoch(coco, "skip", **data_set(tmp_path, data), pixelwise_masks=True)
    assert [row[:3] for row in rows] == ROWS[:2]
    assert message in lost.reason and Path(lost.source).name.startswith("a ")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (
            changed("annotations", bbox=[1, 2, 3]),
            r"four numbers at annotations\[0\]\.bbox on line \d+",
        ),
        (changed("annotations", bbox=[1, 2, 3, float("nan")]), r"annotations\[0\]\.bbox\[3\]"),
        (changed("annotations", category_id=8), '"categories" lists'),
        (changed("annotations", segmentation=[[1, 2, 3]]), "pairs of coordinates"),
        (changed("images", id=2), "no other image has"),
        (changed("images", file_name=3), r"images\[0\]\.file_name on line 5"),
        ({"images": []}, "images to read"),
        ([], "on line 1"),
    ],
)
def test_wrong_annotations_are_refused(tmp_path, data, message):
    with pytest.raises(DataError, match=message) as caught:
        read(coco, **data_set(tmp_path, data), polygon_masks=True)
    assert "a.json" in str(caught.value)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"annotations_file": None}, "got neither"),
        ({"preprocessed_annotations": "x"}, "got both"),
        ({"pixelwise_masks": True, "polygon_masks": True}, "got both"),
        ({"save_preprocessed_annotations": True}, "where to save"),
        ({"images": ["b.jpg", "z.jpg"]}, 'lists, got "z.jpg"'),
    ],
)
def test_wrong_arguments(tmp_path, arguments, message):
    with pytest.raises(ArgumentError, match=message):
        read(coco, **data_set(tmp_path) | arguments)


OPTIONS = {"ltrb": True, "skip_empty": True}


def save_annotations(folder):
    arguments = {"save_preprocessed_annotations_dir": folder / "saved", **OPTIONS}
    read(coco, **data_set(folder), save_preprocessed_annotations=True, **arguments)
    return {"file_root": folder, "preprocessed_annotations": folder / "saved"}


@pytest.mark.parametrize("stored", [None, "coco_annotations_v1.bin"])
def test_saved_annotations_read_like_the_json(tmp_path, stored):
    given = save_annotations(tmp_path)
    if stored:
        shutil.copy(
            Path(__file__).parent / "data" / stored, tmp_path / "saved/annotations.feedline"
        )
    for outputs in ({"polygon_masks": True}, {"pixelwise_masks": True, "image_ids": True}):
        assert read(coco, **given, **outputs) == read(
            coco, **data_set(tmp_path), **OPTIONS, **outputs
        )
    with pytest.raises(ArgumentError, match="`ratio` that the annotations were saved with"):
        read(coco, **given, ltrb=True, ratio=True)


def test_damaged_saved_annotations_are_refused(tmp_path):
    given = save_annotations(tmp_path)
    data = (path := tmp_path / "saved/annotations.feedline").read_bytes()
    assert all(copy == data for copy, _, _ in survive_damage(path, data, coco, 60, **given))


def test_damaged_json_is_read_or_refused(tmp_path):
    given = data_set(tmp_path) | {"pixelwise_masks": True}
    data = json.dumps(DATA, separators=",:").encode()
    for copy, rows, skipped in survive_damage(tmp_path / "a.json", data, coco, 200, **given):
        assert len(rows) + len(skipped) == len(json.loads(copy)["images"])
