import gzip
import io
import os
import resource
import tarfile

import numpy as np
import pytest

from container_files import first_batches, read, read_epoch, saved, survive_damage, tar_bytes
from feedline import ArgumentError, DataError, fn, types
from support import assert_same, encode, picture, pillow, pipeline, samples

wds = fn.readers.webdataset
ROWS = [(bytes([65 + i]) * (300 * i + 1), b"%d" % i) for i in range(12)]
MEMBERS = [
    (f"s{i}.{ext}", row[k]) for i, row in enumerate(ROWS) for k, ext in enumerate(["jpg", "cls"])
]
TAR = tar_bytes(MEMBERS)
BOTH = {"ext": ["jpg", "cls"]}


def infos(data):
    with tarfile.open(fileobj=io.BytesIO(data)) as tar:
        return tar.getmembers()


def index_text(data, version="v1.2"):
    """As wds2idx writes it, for samples of two members."""
    words = [
        f"{m.name.split('.', 1)[1]} {m.offset_data} {m.size}" + f" {m.name}" * (version == "v1.2")
        for m in infos(data)
    ]
    lines = [" ".join(words[i : i + 2]) for i in range(0, len(words), 2)]
    return "\n".join([f"{version} {len(lines)}", *lines, ""])


def special(name, kind, link=""):
    info = tarfile.TarInfo(name)
    info.type, info.linkname = kind, link
    return info


def with_size_field(data, at, text):
    header = bytearray(data[at : at + 512])
    header[124:136], header[148:156] = text, b" " * 8
    header[148:155] = b"%06o\0" % sum(header)
    return data[:at] + header + data[at + 512 :]


@pytest.mark.parametrize("form", [tarfile.USTAR_FORMAT, tarfile.GNU_FORMAT, tarfile.PAX_FORMAT])
def test_long_and_dotted_names_in_each_format(tmp_path, form):
    keys = ["v2.0/s1", "./a b", "d" * 90 + "/" + "é" * 40, "d" * 90 + "/" + "é" * 41]
    keys += ["k" * 300 + end for end in "ab"] * (form != tarfile.USTAR_FORMAT)
    members = [
        (f"{key}.{ext}", f"{key}{ext}".encode()) for key in keys for ext in ("left.png", "cls")
    ]
    path = saved(tmp_path / "a.tar", data := tar_bytes(members, form))
    assert read(wds, paths=path, ext=["left.png", "cls"]) == [
        (f"{key}left.png".encode(), f"{key}cls".encode()) for key in keys
    ]
    batches = first_batches(wds, len(keys), paths=path, ext=["left.png", "cls"])
    assert [batch[i].source_info() for i in range(len(keys)) for batch in batches] == [
        f"{path}:{info.offset_data}:{info.name}" for info in infos(data)
    ]


def test_sizes_in_base_256_and_in_pax_headers(tmp_path):
    data = with_size_field(TAR, 0, b"\x80" + (1).to_bytes(11, "big"))
    assert read(wds, paths=saved(tmp_path / "a.tar", data), **BOTH) == ROWS
    info = tarfile.TarInfo("a.jpg")
    info.pax_headers = {"size": "3"}
    data = info.tobuf(tarfile.PAX_FORMAT) + b"abc".ljust(512, b"\0") + TAR
    assert read(wds, paths=saved(tmp_path / "b.tar", data), **BOTH) == [(b"abc", b""), *ROWS]


def test_a_member_of_more_than_8_gib_is_passed_over(tmp_path):
    info = tarfile.TarInfo("huge")
    info.size = 9 << 30
    with open(path := tmp_path / "a.tar", "wb") as file:
        file.write(info.tobuf(tarfile.GNU_FORMAT))
        file.seek(info.size, os.SEEK_CUR)
        file.write(TAR)
    assert read(wds, paths=path, **BOTH) == ROWS


def test_what_is_no_sample_does_not_split_one(tmp_path):
    members = [
        ("README", b"-"),
        special("d.x", tarfile.DIRTYPE),
        ("d.x/._a.jpg", b"-"),
        ("d.x/a.jpg", b"1"),
        ("d.x/._a.cls", b"-"),
        ("__MACOSX/d.x/a.cls", b"-"),
        special("b.jpg", tarfile.SYMTYPE, "l" * 200),
        ("d.x/a.cls", b"2"),
        (".DS_Store", b"-"),
    ]
    assert read(wds, paths=saved(tmp_path / "a.tar", tar_bytes(members)), **BOTH) == [(b"1", b"2")]


def test_choices_case_and_missing_components(tmp_path):
    members = [
        ("a.png", b"1"),
        ("a.jpg", b"2"),
        ("a.cls", b"3"),
        ("b.JPG", b"4"),
        ("c.txt", b"5"),
        ("a.jpg", b""),
    ]
    given = {"paths": saved(tmp_path / "a.tar", tar_bytes(members))}
    assert read(wds, **given, ext=["jpg;png", "cls", "jpg"]) == [
        (b"1", b"3", b"2"),
        *[(b"",) * 3] * 3,
    ]
    assert read(wds, **given, ext="jpg", missing_component_behavior="Skip") == [(b"2",), (b"",)]
    assert read(wds, **given, ext=["jPg", "JPG"], case_sensitive_extensions=False)[:2] == [
        (b"2", b"2"),
        (b"4", b"4"),
    ]
    with pytest.raises(DataError, match=r'a\.tar.*"jpg" in sample "b" at offset 3584'):
        read(wds, **given, **BOTH, missing_component_behavior="error")


def test_types_and_components_far_apart(tmp_path):
    floats, shorts = np.arange(9000, dtype=np.float32), np.arange(20000, dtype=np.int16)
    members = [
        ("a.f", floats.tobytes()),
        ("a.s", shorts.tobytes()),
        ("b.f", b"12345"),
        ("b.s", b""),
    ]
    path = saved(tmp_path / "a.tar", tar_bytes(members))
    rows, (lost,) = read_epoch(
        wds, "skip", paths=path, ext=["s", "f"], dtypes=[types.INT16, types.FLOAT]
    )
    assert rows == [(shorts.tolist(), floats.tolist())]
    assert 'whole float32 values in "b.f"' in lost.reason


def test_images_decode(tmp_path, decoder_device):
    files = [encode(picture(20 + i, 30, i)) for i in range(4)]
    members = [
        m for i, file in enumerate(files) for m in [(f"{i}.cls", b"1"), (f"{i}.jpg", bytes(file))]
    ]
    path = saved(tmp_path / "a.tar", tar_bytes(members))
    pipe = pipeline(lambda: fn.decoders.image(wds(paths=path, **BOTH)[0], device=decoder_device))
    assert_same(samples(pipe.run()[0]), [pillow(file) for file in files])


@pytest.mark.parametrize(
    ("pattern", "names"),
    [
        ("{08..10}", ["08", "09", "10"]),
        ("{10..8}", ["10", "9", "8"]),
        ("{a,b{1,2},}x{0..1}", ["ax0", "ax1", "b1x0", "b1x1", "b2x0", "b2x1", "x0", "x1"]),
        ("{a,b}", ["{a,b}"]),
        ("{x}{{a,b}", ["{x}{a", "{x}{b"]),
    ],
)
def test_brace_patterns(tmp_path, pattern, names):
    for name in names:
        saved(tmp_path / f"{name}.tar", tar_bytes([("a.txt", name.encode())]))
    assert read(wds, paths=tmp_path / f"{pattern}.tar", ext="txt") == [(n.encode(),) for n in names]


def test_more_shards_than_descriptors(tmp_path):
    for i in range(600):
        saved(tmp_path / f"{i}.tar", tar_bytes([("a.txt", b"%d" % i)])[:2048])
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (len(os.listdir("/proc/self/fd")) + 64, limits[1]))
    try:
        rows = read(wds, paths=tmp_path / "{0..599}.tar", ext="txt", random_shuffle=True)
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)
    assert sorted(int(text) for (text,) in rows) == list(range(600))


@pytest.mark.parametrize("store", [bytes, gzip.compress])
def test_joined_archives_and_a_missing_end_marker(tmp_path, caplog, store):
    path = tmp_path / "a.tar"
    assert read(wds, paths=saved(path, store(TAR + TAR)), **BOTH) == ROWS * 2
    assert not caplog.messages
    for data, rows in [
        (TAR + TAR.rstrip(b"\0"), ROWS * 2),
        (TAR[: infos(TAR)[10].offset], ROWS[:5]),
    ]:
        assert read(wds, paths=saved(path, store(data)), **BOTH) == rows
        ((logger, _, line),) = caplog.record_tuples
        assert logger == "feedline"
        assert f'"{path}": expected an end marker at offset {len(data)},' in line
        caplog.clear()


@pytest.mark.parametrize("kind", [tarfile.LNKTYPE, tarfile.SYMTYPE])
def test_links_in_place_of_components_are_reported_without_flooding(tmp_path, caplog, kind):
    data = tar_bytes([special("x.txt", kind, "s0.cls"), *MEMBERS, special("x.jpg", kind, "s0.jpg")])
    assert read(wds, paths=[saved(tmp_path / "a.tar", data)] * 12, **BOTH) == ROWS * 12
    lines = caplog.messages
    assert len(lines) == 10 and all('data for "x.jpg"' in line for line in lines)


@pytest.mark.parametrize("version", ["v1.1", "v1.2"])
def test_index_files(tmp_path, version):
    data = tar_bytes([(name.replace("s", "a 1 ", 1), body) for name, body in MEMBERS])
    text = "\ufeff" + index_text(data, version).replace("\n", "\r\n")
    paths, index = saved(tmp_path / "a.tar", data), saved(tmp_path / "a.idx", text)
    assert read(wds, paths=[paths] * 2, index_paths=[index] * 2, **BOTH) == ROWS * 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (index_text(tar_bytes(MEMBERS[2:])), "does not match: what it lists at offset"),
        (index_text(tar_bytes(MEMBERS[:-2])), 'ends before "s11.jpg"'),
        (index_text(tar_bytes(MEMBERS * 2)), "but the file ends after"),
        (index_text(TAR).rsplit("\n", 2)[0], "lists 11 of its 12 samples"),
        (index_text(TAR).replace("512 1 ", "511 1 ", 1), "on line 2 of"),
        ("0 100\n", "on line 1 of"),
        ("", "it is empty"),
    ],
    ids=range(7),
)
def test_an_index_of_another_file_is_refused(tmp_path, text, message):
    paths, index = saved(tmp_path / "a.tar", TAR), saved(tmp_path / "a.idx", text)
    with pytest.raises(DataError, match=message) as caught:
        read(wds, paths=paths, index_paths=index, **BOTH)
    assert str(paths) in str(caught.value) and str(index) in str(caught.value)


def test_one_wrong_index_entry_fails_its_sample(tmp_path):
    index = saved(tmp_path / "a.idx", index_text(TAR).replace(" 601 ", " 600 "))
    rows, (lost,) = read_epoch(
        wds, "skip", paths=saved(tmp_path / "a.tar", TAR), index_paths=index, **BOTH
    )
    assert rows == ROWS[:2] + ROWS[3:] and "does not match its index" in lost.reason


@pytest.mark.parametrize("member", [0, 8, 9, 23])
@pytest.mark.parametrize("filler", [b"\0", b"x"])
def test_a_damaged_header_costs_one_sample(tmp_path, member, filler):
    at = infos(TAR)[member].offset
    path = saved(tmp_path / "a.tar", TAR[:at] + filler * 512 + TAR[at + 512 :])
    rows, (lost,) = read_epoch(wds, "skip", paths=path, **BOTH)
    assert rows == ROWS[: member // 2] + ROWS[member // 2 + 1 :]
    assert lost.source == f"{path} at offset {at}"
    with pytest.raises(DataError, match=f"header at offset {at}"):
        read(wds, paths=path, **BOTH)


@pytest.mark.parametrize(
    "data",
    [
        TAR[: infos(TAR)[10].offset + 100],
        TAR[: infos(TAR)[10].offset_data + 100],
        TAR[: infos(TAR)[11].offset],
        TAR[: infos(TAR)[10].offset] + bytes(2 << 20),
        with_size_field(TAR, infos(TAR)[10].offset, b"\x80" + (1 << 50).to_bytes(11, "big")),
    ],
    ids=["in a header", "in data", "between members", "never filled", "huge claim"],
)
def test_a_lost_end_is_reported(tmp_path, data):
    rows, (lost,) = read_epoch(wds, "skip", paths=saved(tmp_path / "a.tar", data), **BOTH)
    assert rows == ROWS[:5] and "a.tar at offset" in lost.source


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "header at offset 0, got the end"),
        (b"<html>" * 200, "header at offset 0, got other bytes"),
        (b"\x28\xb5\x2f\xfd" + TAR, "got zstd data"),
        (tar_bytes([("README", b"")]), "got none"),
        (None, "No such file"),
    ],
    ids=range(5),
)
def test_a_file_without_samples_is_refused_on_opening(tmp_path, data, message):
    if data is not None:
        saved(tmp_path / "a.tar", data)
    with pytest.raises(DataError, match=rf"a\.tar.*{message}"):
        pipeline(lambda: wds(paths=tmp_path / "a.tar", ext="jpg"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"ext": []}, "`ext` to name"),
        ({"paths": []}, "`paths` to name"),
        ({"dtypes": [types.UINT8] * 2}, "one of `dtypes` for each"),
        ({"missing_component_behavior": "drop"}, 'got "drop"'),
        ({"index_paths": ["a", "b"]}, "one of `index_paths` for each"),
        ({"paths": "{0..99999999999}.tar"}, "at most 10000000 paths"),
    ],
)
def test_wrong_arguments(tmp_path, arguments, message):
    with pytest.raises(ArgumentError, match=message):
        read(wds, **{"paths": saved(tmp_path / "a.tar", TAR), "ext": "jpg", **arguments})


def test_random_damage_loses_nothing_silently(tmp_path, caplog):
    data = tar_bytes([("é" + name, body[:40]) for name, body in MEMBERS], tarfile.PAX_FORMAT)
    path = tmp_path / "a.tar"
    noticed = 0
    for _, rows, skipped in survive_damage(path, data, wds, 150, paths=path, **BOTH):
        assert len(rows) >= len(ROWS) or skipped or "end marker" in caplog.text
        caplog.clear()
        noticed += bool(skipped)
    assert noticed > 50
