#!/usr/bin/env python3
"""Makes a wheel self-contained: adds the codec libraries, under private symbols, and licences."""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

from wheel_licences import add_licences

#: Their libraries are small, and go into the wheel. The other modules use the system's, which are
#: large (codecs), differently licensed (FFmpeg), or must follow its security updates (libcurl).
SELF_CONTAINED = re.compile(r"libfeedline(_tiff|_jpeg2000)?\.so")
JBIG = "libjbig.so.0"


def run(*command: object) -> str:
    # patchelf is installed beside the interpreter.
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    words = [str(word) for word in command]
    return subprocess.check_output(words, text=True, env=os.environ | {"PATH": path})


def unpack(wheel: Path, folder: Path) -> Path:
    run(sys.executable, "-m", "wheel", "unpack", wheel, "--dest", folder)
    (tree,) = folder.iterdir()
    return tree


def needed_by(files: Iterable[Path]) -> set[str]:
    return {name for file in files for name in run("patchelf", "--print-needed", file).split()}


def symbols(option: str, file: Path) -> set[str]:
    names = run("nm", "--dynamic", "--portability", option, file).splitlines()
    # Those of type A are the names of versions.
    return {name.partition("@")[0] for name, kind, *_ in map(str.split, names) if kind != "A"}


def replace_jbig(libraries: Path) -> None:
    stand_in = libraries / "libfeedline_no_jbig.so"
    for library in [path for path in libraries.iterdir() if JBIG in needed_by([path])]:
        source = Path(__file__).with_name("no_jbig.c")
        run(os.environ.get("CC", "cc"), "-shared", "-fPIC", "-s", source, "-o", stand_in)
        run("patchelf", "--replace-needed", JBIG, stand_in.name, library)


def rename_symbols(tree: Path, work: Path) -> None:
    """A copy's new file name is not enough: the loader binds a symbol to the first library that has
    it, which mixes our libjpeg with one that is loaded globally, or with that of FFmpeg."""
    bundled = [*tree.glob("feedline.libs/*")]
    defined = set().union(*(symbols("--defined-only", library) for library in bundled))
    # Templates of the standard library are the same everywhere, and libstdc++ has some of them too.
    standard = re.compile(r"_Z(T[ISV]|GV)?Z?N?K?(S[tasiod]|9__gnu_cxx)")
    names = work / "symbols.txt"
    names.write_text("".join(f"{x} feedline_{x}\n" for x in defined if not standard.match(x)))
    for file in [*bundled, *tree.glob("feedline/**/*.so")]:
        run("patchelf", "--rename-dynamic-symbols", names, file)


def originals(tree: Path, users: list[Path]) -> dict[str, Path]:
    """The file that each bundled library was copied from."""
    loaded = [Path(path).resolve() for path in re.findall(r"=> (/.*) \(0x", run("ldd", *users))]
    by_name = {path.name.partition(".so")[0]: path for path in loaded}
    names = [path.name.rpartition("-")[0] for path in tree.glob("feedline.libs/*")]
    return {name: by_name[name] for name in names}


def repair(wheel: Path, destination: Path, work: Path) -> None:
    modules = [*unpack(wheel, work / "plain").glob("feedline/lib/*.so")]
    inside = [path for path in modules if SELF_CONTAINED.fullmatch(path.name)]
    excluded = [f"--exclude={name}" for name in {JBIG, *needed_by(modules) - needed_by(inside)}]
    run(sys.executable, "-m", "auditwheel", "repair", "-w", work, *excluded, wheel)

    tree = unpack(*work.glob("*.whl"), work / "repaired")
    has_cuda = ".nv_fatbin" in run("readelf", "-SW", tree / "feedline/lib/libfeedline.so")
    add_licences(*tree.glob("*.dist-info"), originals(tree, inside), has_cuda)
    replace_jbig(tree / "feedline.libs")
    rename_symbols(tree, work)
    destination.mkdir(parents=True, exist_ok=True)
    run(sys.executable, "-m", "wheel", "pack", tree, "--dest-dir", destination)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wheel", type=Path)
    parser.add_argument("destination", type=Path, help="a folder")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        repair(arguments.wheel, arguments.destination, Path(work))


if __name__ == "__main__":
    main()
