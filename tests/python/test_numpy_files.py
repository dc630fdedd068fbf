import io
import os
import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import feedline
from feedline import fn, types
from support import apply, assert_same, pipeline, samples, source

TYPES = ["u1", "u2", "u4", "u8", "i1", "i2", "i4", "i8", "f2", "f4", "f8", "?"]


def make_array(shape, dtype="i2", order="C"):
    values = np.random.default_rng(1).integers(0, 30000, shape) % (2 if "?" in dtype else 30000)
    return np.asarray(values.astype(dtype), order=order)


def saved(array, save=np.save):
    save(buffer := io.BytesIO(), array)
    return buffer.getvalue()


def native(array):
    return array.astype(array.dtype.newbyteorder("="))


def read(count=1, device="cpu", **arguments):
    (batch,) = pipeline(lambda: fn.readers.numpy(**arguments, device=device), count).run()
    assert isinstance(batch, feedline.tensors.TensorListGPU) == (device == "gpu")
    return samples(batch)


def decode(*files, **arguments):
    batch = [np.frombuffer(file, np.uint8) for file in files]
    return apply(lambda x: fn.decoders.numpy(x, **arguments), batch)


@pytest.mark.parametrize("dtype", TYPES)
def test_every_type_and_order(tmp_path, device, dtype):
    arrays = [
        make_array(shape, endian + dtype, order)
        for shape in ((3, 5, 2), (2, 0, 4))
        for endian in "<>"
        for order in "CF"
    ]
    saves = [np.save, np.savez, np.savez_compressed]
    files = [saved(array, save) for save in saves for array in arrays]
    for number, file in enumerate(files):
        (tmp_path / f"{number:02}.npy").write_bytes(file)
    expected = [native(array) for array in arrays] * len(saves)
    assert_same(read(len(files), device, file_root=tmp_path), expected)
    assert_same(decode(*files), expected)


def test_scalars_versions_and_conversion():
    assert_same(decode(saved(np.float64(2.5))), [np.float64(2.5)])
    array = np.array([1.5, 2.5, -3.7, 300], ">f4")
    for version in ((2, 0), (3, 0)):
        file = saved(array, lambda f, a, v=version: np.lib.format.write_array(f, a, v))
        assert_same(decode(file, dtype=types.UINT8), [np.uint8([2, 3, 0, 255])])


def test_choosing_files(tmp_path):
    names = ["b.npy", "my dir/a 1.npy", "my dir/deep/c.npy", "._b.npy", "notes.txt"]
    (tmp_path / "my dir/deep").mkdir(parents=True)
    for number, name in enumerate(names):
        (tmp_path / name).write_bytes(saved(np.int32(number)))
    (tmp_path / "list").write_text("\ufeffmy dir/deep/c.npy\r\n\r\nmy dir/a 1.npy")
    assert read(3, file_root=tmp_path) == [0, 1, 0]
    assert read(2, file_root=tmp_path, file_filter="*.txt") == [4, 4]
    assert read(2, file_list=tmp_path / "list") == [2, 1]
    assert read(2, files=names[2:], file_root=tmp_path, cache_header_information=True) == [2, 3]
    with pytest.raises(feedline.DataError, match="`file_filter`"):
        read(file_root=tmp_path, file_filter="*.npz")


@given(data=st.data())
def test_regions(tmp_path_factory, device, data):
    # Long axes have gaps that are skipped, and short ones gaps that are read.
    shape = data.draw(st.permutations([3, 7, data.draw(st.sampled_from([5, 1500]))]))
    array = make_array(
        shape, data.draw(st.sampled_from(["<i4", ">i8"])), data.draw(st.sampled_from("CF"))
    )
    path = tmp_path_factory.getbasetemp() / "region.npy"
    path.write_bytes(saved(array, data.draw(st.sampled_from([np.save, np.savez_compressed]))))
    spans = [sorted(data.draw(st.integers(-3, n + 3)) for _ in "ab") for n in shape]
    start, end = zip(*spans, strict=True)
    region = {"files": [path], "roi_start": start, "roi_end": end, "device": device}
    padded = np.pad(native(array), 3, constant_values=-2)[
        tuple(slice(a + 3, b + 3) for a, b in spans)
    ]
    assert_same(read(**region, out_of_bounds_policy="pad", fill_value=-1.6), [padded])
    inside = native(array)[tuple(slice(max(a, 0), max(b, 0)) for a, b in spans)]
    assert_same(read(**region, out_of_bounds_policy="trim_to_shape"), [inside])


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ({"roi_start": 1}, np.s_[1:, 1:]),
        ({"roi_start": [1], "roi_axes": [-1]}, np.s_[:, 1:]),
        ({"roi_shape": [2, 3], "roi_axes": [1, 0]}, np.s_[:3, :2]),
        ({"rel_roi_start": [0.3, 0.3], "rel_roi_shape": [0.5, 0.5]}, np.s_[2:4, 2:5]),
        ({"rel_roi_start": [0.3, 0.25], "rel_roi_end": [0.7, 0.75]}, np.s_[2:4, 2:5]),
        ({"roi_start": [1, 1], "rel_roi_shape": [0.5, 0.45]}, np.s_[1:4, 1:4]),
    ],
)
def test_ways_to_give_a_region(tmp_path, arguments, expected):
    np.save(tmp_path / "a.npy", array := make_array((5, 6)))
    assert_same(read(file_root=tmp_path, **arguments), [array[expected]])


def test_regions_for_each_sample_feed_later_operators(tmp_path, device):
    np.save(tmp_path / "a.npy", array := make_array((5, 6)))

    def graph():
        start = source(np.array([[0, 1], [3, 2], [4, 9]]))
        part = fn.readers.numpy(file_root=tmp_path, roi_start=start, roi_shape=2, device=device)
        return fn.cast(part, dtype=types.INT32), part.cpu()

    pipe = pipeline(graph, 3, on_error="skip")
    cast, plain = map(samples, pipe.run())
    assert_same(plain, [array[:2, 1:3], array[3:, 2:4]])
    assert_same(cast, [part.astype(np.int32) for part in plain])
    assert "out of bounds" in pipe.skipped[0].reason


def test_a_region_of_a_huge_file_is_all_that_is_read(tmp_path):
    side = 200_000
    with open(tmp_path / "sparse.npy", "wb") as file:
        header = {"descr": "|u1", "fortran_order": False, "shape": (side, side)}
        np.lib.format.write_array_header_1_0(file, header)
        file.seek(side * side - 1, io.SEEK_CUR)
        file.write(b"\7")
    (got,) = read(file_root=tmp_path, roi_start=[0, side - 1], roi_end=[3, side])
    assert got.tolist() == [[0]] * 3
    assert read(file_root=tmp_path, roi_start=side - 2)[0].tolist() == [[0, 0], [0, 7]]
    (tmp_path / "sparse.npy").unlink()


def test_archives_of_several_arrays(monkeypatch):
    monkeypatch.setattr(zipfile, "ZIP64_LIMIT", 10)
    arrays = {"image": make_array((4, 5)), "mask": make_array((2,), "?")}
    for save in (np.savez, np.savez_compressed):
        file = saved(arrays, lambda f, a, save=save: save(f, **a))
        for key, array in arrays.items():
            assert_same(decode(file, key=key), [array])
        with pytest.raises(feedline.DataError, match=r'`key`.*"image", "mask"'):
            decode(file)


GOOD = saved(make_array((40, 50)))
PACKED = saved(make_array((40, 50)), np.savez_compressed)


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (b"", "NumPy .npy or .npz file"),
        (GOOD[:40], "whole NumPy header"),
        (GOOD[:-1], r"shape \(40, 50\), but the file ends"),
        (GOOD.replace(b"(40, 50), }" + b" " * 20, b"(99999999999, 9999999999999), }"), "ends"),
        (GOOD.replace(b"(40, 50)", b"(40, -5)"), "shape"),
        (saved(np.zeros(2, "c8")), "<c8"),
        (saved(np.zeros(2, "i4,f4")), "named fields"),
        (saved(np.array([None])), r"\|O"),
        (saved(np.zeros((1,) * 11)), "at most 10 axes"),
        (PACKED[:-30], "ZIP"),
        (PACKED[:2000] + bytes(9) + PACKED[2009:], "damaged"),
    ],
    ids=range(11),
)
def test_bad_files(tmp_path, file, cause):
    (tmp_path / "bad.npy").write_bytes(file)
    with pytest.raises(feedline.DataError, match=f"(?s){cause}.*bad.npy"):
        read(file_root=tmp_path)


def test_damage_anywhere_gives_an_array_or_an_error():
    rng = np.random.default_rng(3)
    for save in (np.save, np.savez, np.savez_compressed):
        file = np.frombuffer(saved(make_array((3, 4)), save), np.uint8)
        batch = [file[:cut] for cut in range(0, len(file), 5)]
        batch += [
            np.where(np.arange(len(file)) == at, rng.integers(256), file) for at in range(len(file))
        ]
        pipe = pipeline(lambda: fn.decoders.numpy(fn.external_source(name="x")), 1)
        errors = 0
        for damaged in batch:
            try:
                assert samples(pipe.run(x=[damaged.astype(np.uint8)])[0])[0].nbytes <= 24
            except feedline.DataError:
                errors += 1
        assert 0 < errors < len(batch)


@pytest.mark.parametrize("length", [10, 100_000])
def test_a_changed_element_of_an_uncompressed_archive_is_noticed(length):
    data = bytearray(saved(np.full(length, 7, np.uint8), np.savez))
    data[data.rindex(b"\7" * 10)] ^= 1
    with pytest.raises(feedline.DataError, match=r"arr_0\.npy.* is damaged"):
        apply(fn.decoders.numpy, [np.frombuffer(data, np.uint8)])


def test_a_header_that_claims_too_many_elements_is_a_fault_of_the_file():
    header = {"descr": "|u1", "fortran_order": False, "shape": (2**41,)}
    np.lib.format.write_array_header_1_0(file := io.BytesIO(), header)
    with pytest.raises(feedline.DataError, match="the file ends after"):
        apply(fn.decoders.numpy, [np.frombuffer(file.getvalue(), np.uint8)])


def test_the_reason_for_a_skip_can_be_printed_whatever_the_files_name(tmp_path):
    np.save(tmp_path / "a.npy", 1)
    names = ["a.npy", os.fsdecode(b"\xff.npy")]
    pipe = pipeline(lambda: fn.readers.numpy(file_root=tmp_path, files=names), 2, on_error="skip")
    pipe.run()
    (skipped,) = pipe.skipped
    assert skipped.source.endswith(names[1]) and rb"\xff.npy" in skipped.reason.encode()
