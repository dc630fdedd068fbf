"""What holds for every self-contained wheel. `make wheel` runs this on the one that it builds."""

import io
import os
import re
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
from installed import BUNDLED, ENGINE, METADATA, PACKAGE, run, run_main_job
from PIL import Image

import feedline

ON_EVERY_SYSTEM = r"linux-vdso|ld-linux|lib(c|m|dl|rt|pthread|z|stdc\+\+|gcc_s)\.so"
STANDARD_LIBRARY = r"(.* )?(std|__gnu_cxx)::"


def exports(file):
    lines = run("nm", "--dynamic", "--defined-only", "--demangle", file).splitlines()
    found = (line.split(" ", 2) for line in lines)
    return [name.partition("@")[0] for _, kind, name in found if kind != "A"]


def test_the_engine_and_the_image_modules_need_nothing_from_outside():
    for name in ("libfeedline", "libfeedline_tiff", "libfeedline_jpeg2000"):
        for line in run("ldd", PACKAGE / f"lib/{name}.so").splitlines():
            assert str(PACKAGE.parent) in line or re.search(ON_EVERY_SYSTEM, line), name


def test_it_looks_for_libraries_in_no_folder_of_the_builder():
    headers = run("objdump", "--private-headers", *PACKAGE.rglob("*.so"), *BUNDLED)
    folders = ":".join(re.findall(r"R(?:UN)?PATH +(.*)", headers)).split(":")
    assert all(folder.startswith("$ORIGIN") for folder in folders), folders


def test_it_bundles_no_copyleft_library():
    assert not [x for x in BUNDLED if re.match("lib(jbig|av|sw|sndfile|mpg123)", x.name)]


def test_all_that_it_holds_has_a_licence():
    names = {x.name.partition("-")[0] for x in BUNDLED if not x.name.startswith("libfeedline")}
    names |= {"dlpack", "nanobind", "pocketfft", "robin_map"}
    if b"cudaMalloc" in ENGINE.read_bytes():
        names |= {"cuda_runtime", "nvtx"}
    for name in names:
        path = f"third_party/{name}/LICENSE"
        assert "copyright" in (METADATA / "licenses" / path).read_text("utf-8").lower()
        assert f"\nLicense-File: {path}\n" in (METADATA / "METADATA").read_text("utf-8")
        assert f"\n{name}: " in (METADATA / "licenses/NOTICE").read_text()


def test_it_has_every_file_of_the_package():
    source = Path(__file__).parents[2] / "python/feedline"
    names = {str(x.relative_to(source)) for x in source.rglob("*") if x.is_file()}
    assert {"py.typed", "_core.pyi", "fn/readers.pyi"} <= names
    assert not [x for x in names if "__pycache__" not in x and not (PACKAGE / x).exists()]


def test_it_exports_only_its_own_names():
    for file in [*PACKAGE.rglob("*.so"), *BUNDLED]:
        own = f"feedline|dali|PyInit__core|{STANDARD_LIBRARY}" if file in BUNDLED else "dali|PyInit"
        assert not [x for x in exports(file) if "feedline" not in x and not re.match(own, x)], file


def test_other_copies_of_its_libraries_are_never_called(tmp_path):
    prefix = "feedline_"
    names = {x for library in BUNDLED for x in exports(library)}
    names = {
        x.removeprefix(prefix) for x in names if re.match(prefix + "(jpeg_|TIFF|opj_|WebP)", x)
    }
    assert {"jpeg_CreateDecompress", "TIFFReadEncodedStrip", "opj_decode"} <= names
    source = "".join(f"void {name}(void) {{ __builtin_trap(); }}\n" for name in names)
    run("cc", "-shared", "-fPIC", "-o", tmp_path / "traps.so", "-xc", "-", input=source)
    for ending in ("jpg", "tiff", "jp2", "webp"):
        options = {"compression": "jpeg"} if ending == "tiff" else {}
        Image.new("CMYK" if ending == "jpg" else "RGB", (16, 8)).save(
            tmp_path / f"image.{ending}", **options
        )
    code = (
        "import pathlib, feedline\n"
        "for path in pathlib.Path().glob('image.*'):\n"
        "    print(feedline.eager.decoders.image(path).shape)"
    )
    environment = os.environ | {"LD_PRELOAD": str(tmp_path / "traps.so")}
    assert run(sys.executable, "-c", code, cwd=tmp_path, env=environment) == "(8, 16, 3)\n" * 4


def test_a_jbig_image_is_a_bad_sample():
    file = io.BytesIO()
    Image.new("1", (16, 8)).save(file, "TIFF")
    entry = bytes.fromhex("0301 0300 01000000")  # Compression: one short.
    jbig = file.getvalue().replace(entry + b"\1\0", entry + (34661).to_bytes(2, "little"))
    with pytest.raises(feedline.DataError, match=r"JBIG|number 34661"):
        feedline.eager.decoders.image(jbig)


@pytest.mark.parametrize("step", [1, -1])
def test_the_main_job_runs_whether_it_is_imported_first_or_last(step):
    others = [name for name in ("PIL.Image", "cv2", "torch") if find_spec(name)]
    run_main_job(*["feedline", *others][::step])
