import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import feedline
from feedline import fn, types
from support import apply, assert_same, pipeline, samples, source


def decode(operator, *files, **arguments):
    batch = [np.frombuffer(f.encode() if isinstance(f, str) else f, np.uint8) for f in files]
    (output,) = pipeline(lambda: operator(source(batch), **arguments), len(batch)).run()
    return [bytes(x).decode() if output.layout() == "U" else x for x in samples(output)]


@given(st.lists(st.sampled_from("a \r\n\x7f\x80é\u07ff\u0800語\uffff🙂\U0010ffff")).map("".join))
def test_text_in_any_encoding(text):
    files = [text.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-32")]
    assert decode(fn.decoders.text, *files) == [text] * 4


def test_stripping():
    assert decode(fn.decoders.text, " a b\r\n", "\n", strip=True) == ["a b", ""]


@pytest.mark.parametrize(
    "file",
    [b"a\ncaf\xe9", b"\n\xc0\x80", b"\n\xed\xa0\x80", b"\n\xf4\x90\x80\x80", b"\xff\xfe\n\0\0\xd8"],
)
def test_broken_text(file):
    with pytest.raises(feedline.DataError, match="on line 2"):
        decode(fn.decoders.text, file)


def test_numbers():
    got = decode(fn.decoders.numbers, "7\n", "\ufeff[1, -2;+3.0]", "")
    assert_same(got, [np.int32([7]), np.int32([1, -2, 3]), np.int32([])])
    got = decode(fn.decoders.numbers, "0 .5\r\n1e2 nan", "", dtype=types.FLOAT, shape=[-1, 2])
    assert_same(got, [np.float32([[0, 0.5], [100, np.nan]]), np.zeros((0, 2), np.float32)])
    assert decode(fn.decoders.numbers, str(2**63 - 1), dtype=types.INT64)[0] == 2**63 - 1
    for text, cause in (
        ("1\ncat", 'line 2, got "cat"'),
        ("1 0.5", "int32 holds, got 0.5"),
        ("1", "fill"),
    ):
        with pytest.raises(feedline.DataError, match=cause):
            decode(fn.decoders.numbers, text, shape=[-1, 2])


DOCUMENT = json.dumps(
    {
        "caption": 'a "café" 🙂',
        "id": 2**40 + 1,
        "quoted": "12",
        "faces": [{"box": [[1, 2.5], [3, 4]]}, {"box": []}],
        "exif.width": 640,
        "safe": True,
        "score": float("nan"),
        "ragged": [[1], [2, 3]],
    },
    indent=1,
)


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ({"field": "caption"}, 'a "café" 🙂'),
        ({"field": "id", "dtype": types.INT64}, np.int64(2**40 + 1)),
        ({"field": "quoted", "dtype": types.UINT8}, np.uint8(12)),
        ({"field": "faces[0].box"}, np.float32([[1, 2.5], [3, 4]])),
        ({"field": "faces[-1].box", "shape": [-1, 2]}, np.zeros((0, 2), np.float32)),
        ({"field": "exif.width"}, np.float32(640)),
        ({"field": "safe", "dtype": types.BOOL}, np.True_),
        ({"field": "score", "default": -1}, np.float32(-1)),
        ({"field": "faces[2].box", "default": [1, 2], "dtype": types.INT8}, np.int8([1, 2])),
        ({"field": "title", "default": ""}, ""),
    ],
)
def test_json_fields(arguments, expected):
    got = decode(fn.decoders.json, DOCUMENT, DOCUMENT.encode("utf-16"), **arguments)
    assert_same(got, [expected] * 2)


@pytest.mark.parametrize(
    ("text", "field", "cause"),
    [
        (DOCUMENT, "title", 'the field "title"'),
        (DOCUMENT, "id", "`dtype`, at id on line 3"),
        (DOCUMENT, "faces", r"a number at faces\[0\] on line 6"),
        (DOCUMENT, "ragged", r"list of 1 like the first at ragged\[1\] on line 29, got \[2,3\]"),
        ('{"a": 1,\n"b": 2,\r\n}', "a", 'name in double quotes on line 3, got "}"'),
        ('{"a": [1,\n2', "a", "comma or ] on line 2, got the end"),
        ("{}\n{}", "a", "end of the JSON text on line 2"),
        ("[[], {},\n'x']", "", "JSON value on line 2"),
        ("", "", "JSON value on line 1"),
        ("[" * 5000 + "]" * 5000, "", "deep"),
    ],
    ids=range(10),
)
def test_json_errors_name_the_line(text, field, cause):
    with pytest.raises(feedline.DataError, match=cause):
        decode(fn.decoders.json, text, field=field)


def test_only_bytes_are_decoded():
    with pytest.raises(feedline.ArgumentError, match="vector of uint8, got int32"):
        apply(fn.decoders.text, [np.int32([1])])


def test_an_index_too_large_for_an_integer_selects_nothing():
    with pytest.raises(feedline.DataError, match=r"a\[9+\]"):
        decode(fn.decoders.json, '{"a": [7, 8]}', field=f"a[{'9' * 20}]")
