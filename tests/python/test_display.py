"""Pictures of batches and drawings of graphs."""

import base64
import io
import itertools
import os
import pickle
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from feedline import ArgumentError, eager, fn, types
from feedline.display import contact_sheet
from feedline.tensors import TensorCPU, TensorListCPU
from support import encode, picture, pipeline, source

IMAGE = picture(64, 80)
IMAGE[0, :2] = [[0] * 3, [255] * 3]
GREY = np.repeat(IMAGE[..., :1], 3, 2)
ODD_NAME = '<b>&"x\\" %0 ](%1) on gpu\n\x07é'


def opened(png):
    return np.array(Image.open(io.BytesIO(png)))


def cell(pixels, row=0, column=0):
    return pixels[68 * row + 2 :, 84 * column + 2 :][:64, :80]


@pytest.fixture(scope="module")
def formatted():
    formatters = pytest.importorskip("IPython.core.formatters")
    return lambda value: formatters.DisplayFormatter().format(value)[0]


@pytest.mark.parametrize(
    ("sample", "layout", "expected"),
    [
        (IMAGE, "HWC", IMAGE),
        (IMAGE, "", IMAGE),
        (IMAGE.transpose(2, 0, 1), "CHW", IMAGE),
        (IMAGE.transpose(2, 0, 1), "", IMAGE),
        (IMAGE.transpose(1, 0, 2), "WHC", IMAGE),
        (np.pad(IMAGE, [(0, 0), (0, 0), (0, 1)]), "HWC", IMAGE),
        (IMAGE[..., 0], "HW", GREY),
        (IMAGE[..., 0], "", GREY),
        (IMAGE[..., :2], "HWC", GREY),
        (IMAGE[..., 0] > 99, "", (GREY > 99) * 255),
        (IMAGE[..., 0] / 4 - 80, "ft", GREY),
        (IMAGE / 255, "HWC", IMAGE),
        (np.float16(IMAGE // 2), "HWC", IMAGE // 2),
        (np.float32(IMAGE) / 58 - 2, "HWC", IMAGE),
        (np.uint16(IMAGE) * 257, "HWC", IMAGE),
        (np.where(IMAGE == 7, np.nan, IMAGE / 58 - 2), "HWC", np.where(IMAGE == 7, 0, IMAGE)),
    ],
)
def test_any_image_shows_its_pixels(sample, layout, expected, device):
    batch = TensorListCPU([sample] * 10, layout)
    batch = batch._as_gpu() if device == "gpu" else batch
    np.testing.assert_array_equal(cell(opened(batch._repr_png_()), 1, 1), expected)
    np.testing.assert_array_equal(cell(opened(batch.as_tensor()._repr_png_()), 0, 1), expected)
    np.testing.assert_array_equal(cell(opened(batch[0]._repr_png_())), expected)


def test_bfloat16_and_known_normalizing():
    batch = eager.cast(TensorListCPU([IMAGE], "HWC"), dtype=types.BFLOAT16)
    np.testing.assert_array_equal(cell(contact_sheet(batch).pixels), IMAGE)
    for white in (1, 255):
        mean, std = np.array([0.4, 0.5, 0.6]) * white, np.array([0.2, 0.3, 0.25]) * white
        sheet = contact_sheet((IMAGE / 255 * white - mean) / std, mean=mean, std=std)
        np.testing.assert_array_equal(cell(sheet.pixels), IMAGE)


@pytest.mark.parametrize("layout", ["FHWC", "FCHW", "CFHW", "DHWC"])
def test_a_sequence_is_a_row_of_spaced_frames(layout):
    clip = np.stack([np.roll(IMAGE, i, 0) for i in range(15)])
    arranged = clip.transpose(["FHWC".index(axis) for axis in layout.replace("D", "F")])
    pixels = opened(TensorListCPU([arranged] * 20, layout)._repr_png_())
    assert pixels.shape == (8 * 68, 8 * 84, 3)
    for column in range(8):
        np.testing.assert_array_equal(cell(pixels, 7, column), clip[2 * column])


def test_large_and_ragged_batches_are_bounded():
    large = np.full((1000, 2000, 3), 90, np.uint8)
    batch = TensorListCPU([IMAGE[:0], IMAGE[:1], *[large] * 998], "HWC")
    pixels = opened(batch._repr_png_())
    assert pixels.shape == (4 * 68, 8 * 132, 3) and (pixels[-66:-2, -130:-2] == 90).all()
    assert "1000 samples, the first 32 shown" in batch._repr_html_()


def test_a_sheet_takes_arrays_and_saves_a_png(tmp_path):
    sheet = contact_sheet(np.stack([IMAGE] * 9), columns=2, limit=3)
    sheet.save(tmp_path / "sheet.png")
    np.testing.assert_array_equal(np.array(Image.open(tmp_path / "sheet.png")), sheet.pixels)
    assert sheet.count == 3 and (cell(sheet.pixels, 1, 1) == 255).all()
    np.testing.assert_array_equal(cell(contact_sheet([Image.fromarray(IMAGE)]).pixels), IMAGE)
    for wrong, message in [([], "an empty batch"), ([np.zeros(5)], r"shape \[5\]")]:
        with pytest.raises(ArgumentError, match=message):
            contact_sheet(wrong)


def test_ipython_shows_pictures_of_images_only(formatted):
    shown = formatted(TensorListCPU([IMAGE], "HWC"))
    (embedded,) = re.findall(r"base64,([^\"]+)", shown["text/html"])
    np.testing.assert_array_equal(cell(opened(base64.b64decode(embedded))), IMAGE)
    assert "image/png" in shown and "image/png" in formatted(contact_sheet(IMAGE))
    others = [np.int32(3), np.zeros(99, np.uint8), np.zeros((50, 4), np.float32), IMAGE[:0]]
    for other in others:
        assert formatted(TensorCPU(other)).keys() == {"text/plain"}
        assert formatted(TensorListCPU([other])).keys() == {"text/plain"}
    assert formatted(TensorListCPU(np.zeros((0, 9, 9, 3)), "HWC")).keys() == {"text/plain"}


def test_a_files_name_stays_text(tmp_path):
    encode(IMAGE).tofile(path := tmp_path / os.fsdecode(b'"><script>\xff&.jpg'))
    (batch,) = pipeline(lambda: fn.decoders.image(fn.readers.file(files=[path])[0]), 1).run()
    page = batch._repr_html_().encode().decode()
    assert "<script" not in page and page.count("&quot;&gt;&lt;script&gt;\\xff&amp;.jpg") == 2


def training_input(name):
    files, labels = fn.readers.file(files=[__file__], name=name)
    images = fn.resize(fn.decoders.image(files), size=8)
    return fn.flip(images, vertical=fn.random.coin_flip()), labels


def elements(svg, tag):
    return list(ElementTree.fromstring(svg).find("{*}g").iterfind(f"{{*}}{tag}"))


def test_explain_is_text_that_ipython_draws(formatted):
    listing = pipeline(lambda: training_input("Reader")).explain()
    assert isinstance(listing, str) and pickle.loads(pickle.dumps(listing)) == listing
    shown = formatted(listing)
    assert shown["text/plain"] + "\n" == str(listing)
    texts = {text.text for text in elements(shown["image/svg+xml"], "text")}
    assert texts >= {"readers.file", '"Reader"', "decoders.image", "flip", "vertical", "output 1"}


def test_a_nodes_name_stays_text():
    plain, odd = (pipeline(lambda n=n: training_input(n)).explain().svg() for n in ("a", ODD_NAME))
    for tag in ("rect", "path", "text"):
        assert len(elements(odd, tag)) == len(elements(plain, tag))
    assert r'"<b>&"x\" %0 ](%1) on gpu\n\x07é"' in [text.text for text in elements(odd, "text")]


@given(st.lists(st.lists(st.integers(0, 99), min_size=1, max_size=4), max_size=14))
def test_any_graph_has_separate_boxes_and_all_its_arrows(uses):
    def graph():
        nodes = [source([IMAGE]), source([IMAGE])]
        for inputs in uses:
            nodes.append(fn.cat(*(nodes[i % len(nodes)] for i in inputs), preserve=True))
        return nodes[0], nodes[1], nodes[-1]

    svg = pipeline(graph, 1, num_threads=1, optimize=False).explain().svg()
    boxes = [
        [float(r.get(k)) for k in ("x", "y", "width", "height")] for r in elements(svg, "rect")
    ]
    assert len(boxes) == len(uses) + 5
    assert len(elements(svg, "path")) == 2 * (sum(map(len, uses)) + 3)
    for (x, y, w, h), (x2, y2, w2, h2) in itertools.combinations(boxes, 2):
        assert x + w < x2 or x2 + w2 < x or y + h < y2 or y2 + h2 < y
    root = ElementTree.fromstring(svg)
    for x, y, w, h in boxes:
        assert -1 < x < float(root.get("width")) - w and -1 < y < float(root.get("height")) - h
