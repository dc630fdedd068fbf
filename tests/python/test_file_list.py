import csv
import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import feedline
from feedline import fn, types
from support import pipeline, samples

NAMES = ["my dir/a b.jpg", "café.jpg", "2024 01.png"]
A, B, C = NAMES


def read(**arguments):
    """Each entry's name and labels, and the labels' type."""
    pipe = pipeline(lambda: fn.readers.file(**arguments, name="R"), 1)
    entries = []
    for _ in range(pipe.epoch_size("R")):
        data, labels = pipe.run()
        assert bytes(samples(data)[0]).decode() == data[0].source_info()
        entries.append((data[0].source_info(), samples(labels)[0].tolist()))
    return entries, samples(labels)[0].dtype.name


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    folder = tmp_path_factory.mktemp("listed")
    (folder / "my dir").mkdir()
    for name in [*NAMES, "a,b.jpg", "plain 7", "image_a"]:
        (folder / name).write_bytes(name.encode())
    return folder


def read_list(root, text, encoding="utf-8", **arguments):
    (root / "list").write_bytes(text.encode(encoding))
    return read(file_list=root / "list", **arguments)


@pytest.mark.parametrize(
    "text",
    [
        f"{A} 3\n{B} -4\n{C} 5",
        f"\n  {A}   +3 \n\n{B}\t-4\t\n \n{C} 5.0\n\n",
        f'"{A}" 3\n"{B}"\t-4\n{C} 5\n',
        f"# made by hand\npath label\n{A} 3\n{B} -4\nmy dir/._a b.jpg 3\n{C} 5\n.DS_Store 0\n",
        f"my dir\\a b.jpg 3\n{B} -4\n{C} 5\n",
        f"{A},3\n{B}, -4\n,\n{C},5,\n",
        f"3;{A}\n-4;{B}\n5;{C}\n",
        f"3\t{A}\n-4\t{B}\n5\t{C}\n",
        f'"Datei";"Klasse"\n"{A}";"3"\n"{B}";"-4"\n;\n"{C}";"5"\n',
        f"sep=|\nfile|class\n{A}|3\n{B}|-4\n{C}|5\n",
        f"label\timage path\n3\t{A}\n-4\t{B}\n5\t{C}\n",
        f",filename,y\n0,{A},3\n1,{B},-4\n2,{C},5\n",
        f'path,width,note,label\n{A},9,"x,\n""y""",3\n{B},9,,-4\n{C},9,z,5\n',
        f"path,class_name,class_id\n{A},cat,3\n{B},dog,-4\n{C},cow,5\n",
    ],
)
def test_forms_of_one_list(root, text):
    expected = ([(A, [3]), (B, [-4]), (C, [5])], "int32")
    assert read_list(root, text) == expected
    assert read_list(root, text.replace("\n", "\r"), "utf-8-sig") == expected
    for encoding in ("utf-16-le", "utf-16-be", "utf-32-le"):
        assert read_list(root, "\ufeff" + text.replace("\n", "\r\n"), encoding) == expected


@pytest.mark.parametrize(
    ("text", "arguments", "expected", "dtype"),
    [
        (f"{A} 1\n{B} 2.5e-1", {}, [(A, [1]), (B, [0.25])], "float32"),
        (f"{A} 1\n{B} {2**60 + 1}", {}, [(A, [1]), (B, [2**60 + 1])], "int64"),
        (f"{A} 1", {"label_dtype": types.FLOAT}, [(A, [1])], "float32"),
        (f"{A} 1 2\n{B} 3\n{C} [4, 5, 6]", {}, [(A, [1, 2]), (B, [3]), (C, [4, 5, 6])], "int32"),
        (f"{A},1,2\n{B},3,0.5", {}, [(A, [1, 2]), (B, [3, 0.5])], "float32"),
        (
            f'path,labels\n{A},1 2\n{B},"[3, 4]"\n{C},[]',
            {},
            [(A, [1, 2]), (B, [3, 4]), (C, [])],
            "int32",
        ),
        (f"path,x,y\n{A},1,2", {}, [(A, [1, 2])], "int32"),
        (f"path,x,y\n{A},1,2", {"label_columns": ["y", "x"]}, [(A, [2, 1])], "int32"),
        (f"image,mask,y\n{A},{B},2", {"path_column": "mask"}, [(B, [2])], "int32"),
        (f"{A}\nplain 7", {"label_columns": []}, [(A, [0]), ("plain 7", [1])], "int32"),
        ("image_a", {"label_columns": []}, [("image_a", [0])], "int32"),
        ("path\nimage_a", {"label_columns": []}, [("image_a", [0])], "int32"),
        ("a,b.jpg 1\nplain 7\t2", {}, [("a,b.jpg", [1]), ("plain 7", [2])], "int32"),
    ],
)
def test_labels_and_columns(root, text, arguments, expected, dtype):
    assert read_list(root, text, **arguments) == (expected, dtype)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{A} cat\n{B} 1", "another class name on line 2.*`class_names`"),
        (f"{A},1\n{B},N/A", "number as its label on line 2.*`class_names`"),
        (f"{A} big cat", "on line 1.*one tab or comma"),
        (f"{A},cat,dog", "on line 1"),
        (f"{A},cat\n{B},dog,3", "one class name, as the labels on line 2"),
        (f"{A},cat\n{B},", "path and a label on line 2"),
        (f"{A},cat\n{B},cat|dog", "one class name on line 2"),
        (f"{A},cat\n{B},dog\n{C},cat dog", 'one class for each file, got "cat dog"'),
        (f"{A},cat\n{B},Cat", '"Cat" and "cat"'),
        (f"{A} mask.png", "named like a file on line 1"),
        ("path,text\n" + "".join(f"{A},photo no{i}\n" for i in range(101)), "on every line"),
        ("file1,cat\nfile2,dog", "header from an entry on line 1"),
        (f"path,width,species\n{A},640,cat", "choose with `label_columns`"),
        (f"{A} 1\r\n\r\n{B}", "path and a label on line 3"),
        (f"{A} 1\nplain 7 2", 'where the path ends on line 2, got "plain 7 2"; put a tab'),
        (f"{A};1\n{B};0,5", "without commas on line 2.*write a fraction as 1.5"),
        (f"{A} 0,5", "without commas on line 1"),
        (f"path,label\n{A},1\n{B},", "path and a label on line 3"),
        (f'path,note,label\n{A},"x\ny",1\na,b.jpg,z,1', "3 cells on line 4"),
        (f'path,label\n{A},1\n"{B},2', "closing quote on line 3"),
        (f"left,right,label\n{A},{B},1", '"left", "right", "label"; choose with `path_column`'),
        (f"path,x,y,note\n{A},1,2,hello", "choose with `label_columns`"),
        ("path,label\n", "no entries"),
        (f"{A} 1\n\0", "zero byte on line 2"),
    ],
)
def test_what_is_in_doubt_names_the_line(root, text, cause):
    with pytest.raises(feedline.DataError, match=cause) as caught:
        read_list(root, text)
    assert str(root / "list") in str(caught.value)


@pytest.mark.parametrize(
    "text",
    [
        f"{A} dog\n{B}  cat\n._x.jpg ant\n{C} dog",
        f'{A}\tsea lion\n"{B}" big cat\n{C}\tsea lion',
        f"{A},dog\n{B}, cat\n{C},dog,",
        f"dog;{A}\ncat;{B}\ndog;{C}",
        f"{A},class 2\n{B},class 1\n{C},class 2",
        f'path,width,label\n{A},9,"tench, Tinca"\n{B},9,056.dog\n{C},9,"tench, Tinca"',
        f",Datei,Art\n0,{A},Éléphant\n1,{B},Zebra\n2,{C},Éléphant",
        f"path\tlabel\n{A}\tTRUE\n{B}\tFALSE\n{C}\tTRUE",
        f"path label\n{A} n02\n{B} n01\n{C} n02",
    ],
)
def test_class_names_are_numbered_like_folders(root, text):
    expected = ([(A, [1]), (B, [0]), (C, [1])], "int32")
    assert read_list(root, text) == expected
    assert read_list(root, text.replace("\n", "\r\n"), "utf-16") == expected


@pytest.mark.parametrize("gap", " \t,")
def test_given_class_names_fix_the_numbers(root, gap):
    text = f"{B}{gap}7\n{A}{gap}a\n{C}{gap}A"
    expected = [(B, [2]), (A, [0]), (C, [3])]
    assert read_list(root, text, class_names=["a", "b", "7", "A"])[0] == expected
    with pytest.raises(feedline.DataError, match="one of `class_names` as the label on line 2"):
        read_list(root, text, class_names=["7"])
    with pytest.raises(feedline.ArgumentError, match='"a" twice'):
        read_list(root, text, class_names=["a", "a"])


@given(
    st.lists(
        st.lists(st.sampled_from("ab é,;\"'\t\n|"), max_size=6).map("".join), min_size=1, max_size=4
    ),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_whatever_python_writes_as_csv(root, stems, delimiter, quoting):
    entries = [(f"x{stem}.jpg", [number]) for number, stem in enumerate(stems)]
    writer = csv.writer(text := io.StringIO(), delimiter=delimiter, quoting=quoting)
    writer.writerow(["path", "label"])
    for name, (label,) in entries:
        (root / name).write_bytes(name.encode())
        writer.writerow([name, label])
    assert read_list(root, text.getvalue())[0] == entries


@pytest.mark.parametrize(
    ("labels", "expected", "dtype"),
    [
        ([0.5, 2], [[0.5], [2]], "float32"),
        ([1.0, 2**40], [[1], [2**40]], "int64"),
        ([[1, 2], []], [[1, 2], []], "int32"),
        (np.array([[1, 0.5], [3, 4]]), [[1, 0.5], [3, 4]], "float32"),
        ([np.array([1, 2]), 3], [[1, 2], [3]], "int32"),
    ],
)
def test_labels_from_python(root, labels, expected, dtype):
    got = read(files=np.array([A, B]), labels=labels, file_root=root)
    assert got == (list(zip([A, B], expected, strict=True)), dtype)


def test_wrong_labels_and_names(root):
    with pytest.raises(feedline.ArgumentError, match="each of 1 `files`, got 2"):
        read(files=[A], labels=[[1], [2]])
    with pytest.raises(feedline.ArgumentError, match="zero bytes"):
        read(files=[A + "\0" + B])
    with pytest.raises(feedline.DataError, match="that uint8 holds, got 256"):
        read(files=[A], labels=[256], label_dtype=types.UINT8, file_root=root)
    with pytest.raises(feedline.DataError, match="accents are separate"):
        read_list(root, "cafe\u0301.jpg 1")
    with pytest.raises(feedline.DataError, match='one column "z"'):
        read_list(root, f"path,y\n{A},1", label_columns="z")
