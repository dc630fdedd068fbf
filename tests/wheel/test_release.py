"""What holds for the wheels of a release. `make test-release` runs this."""

import itertools
import re
import struct
import tarfile
from collections import Counter
from pathlib import Path

import pytest
from installed import ENGINE, PACKAGE, run, run_main_job

ROOT = Path(__file__).resolve().parents[2]
RELEASE = ROOT / "dist/release"


def test_the_wheels_are_small_and_serve_every_python_and_old_systems():
    wheels = sorted(RELEASE.glob("*.whl"))
    assert [wheel.stem.split("-", 2)[2] for wheel in wheels] == [
        f"{python}-manylinux_2_34_x86_64" for python in ("cp310-cp310", "cp311-cp311", "cp312-abi3")
    ]
    assert max(wheel.stat().st_size for wheel in wheels) < 50e6


def test_every_kernel_has_code_for_ampere_to_blackwell():
    assert gpu_code(ENGINE) == {
        target: len([*ROOT.glob("src/**/*.cu")])
        for target in ("sm_80", "sm_90", "sm_100", "sm_120", "compute_120")
    }


def gpu_code(library):
    """How many files were compiled for each target. Not every toolkit comes with cuobjdump."""
    line = re.search(r"\.nv_fatbin +\w+ +\w+ (\w+) (\w+)", run("readelf", "-SW", library))
    start, size = (int(number, 16) for number in line.groups())
    data, counts, at = library.read_bytes()[start : start + size], Counter(), 0
    while (at := data.find(b"\x50\xed\x55\xba", at)) >= 0:
        header, size = struct.unpack_from("<HQ", data, at + 6)
        at, end = at + header, at + header + size
        while at < end:
            kind, header, size, architecture = struct.unpack_from("<H2xIQ12xI", data, at)
            counts[f"{'compute' if kind == 1 else 'sm'}_{architecture}"] += 1
            at += header + size
    return counts


def test_it_has_every_module():
    names = {path.stem.removeprefix("libfeedline_") for path in PACKAGE.glob("lib/*_*.so")}
    assert names == {"avif", "jpeg2000", "remote", "sndfile", "tiff"} | {
        f"ffmpeg{major}" for major in (5, 6, 7, 8)
    }


def test_the_source_distribution_is_the_repository():
    with tarfile.open(*RELEASE.glob("*.tar.gz")) as archive:
        packed = {name.partition("/")[2] for name in archive.getnames()}
    tracked = run("git", "ls-files", cwd=ROOT).splitlines()
    assert packed == {"PKG-INFO", *(name for name in tracked if not name.startswith(".ci/"))}


@pytest.mark.parametrize(
    "order",
    [*itertools.permutations(["feedline", "torchvision", "PIL.Image", "cv2"])],
    ids=" ".join,
)
def test_it_works_beside_other_libraries_in_any_order(order):
    run_main_job(*order)
