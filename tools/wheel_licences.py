"""Adds the licence of each library that a wheel bundles, from its Debian package."""

import re
import subprocess
import sys
from pathlib import Path

#: All that a wheel may bundle. Read a library's terms before adding it here.
LIBRARIES = {
    "libLerc": "Apache-2.0",
    "libdeflate": "MIT",
    "libfmt": "MIT",
    "libhwy": "Apache-2.0",
    "libisal": "BSD-3-Clause",
    "libjpeg": "IJG AND BSD-3-Clause AND Zlib",
    "liblzma": "public domain, or 0BSD",
    "libopenjp2": "BSD-2-Clause",
    "libsharpyuv": "BSD-3-Clause",
    "libsimdjson": "Apache-2.0",
    "libtiff": "libtiff",
    "libwebp": "BSD-3-Clause",
    "libwebpdemux": "BSD-3-Clause",
    "libzstd": "BSD-3-Clause",
}
#: Their headers are compiled in, so their licences are due even if they were linked statically.
ALWAYS_BUNDLED = ("libfmt", "libhwy", "libsimdjson")
#: The build has put these licences into the wheel; see cmake/Licences.cmake.
COMPILED_IN = {
    "dlpack": "Apache-2.0",
    "nanobind": "BSD-3-Clause",
    "pocketfft": "BSD-3-Clause",
    "robin_map": "MIT",
}
COMPILED_IN_WITH_CUDA = {
    "cuda_runtime": "NVIDIA's CUDA Toolkit licence, which allows distributing it",
    "nvtx": "Apache-2.0 WITH LLVM-exception",
}
NOTICE = """\
feedline is under the Apache License 2.0, whose text is in LICENSE. This wheel also holds the
software below. Each has its licence in third_party/NAME/, and is used under the terms named here;
Debian's copyright files also cover files that are not in the wheel.

This software is based in part on the work of the Independent JPEG Group.

"""


def copyright_files(libraries: dict[str, Path]) -> dict[str, Path]:
    # The package may know the file under /lib or under /usr/lib.
    patterns = {name: f"/{path.parent.name}/{path.name}" for name, path in libraries.items()}
    command = ["dpkg-query", "--search", *(f"*{pattern}" for pattern in patterns.values())]
    owners = subprocess.run(command, capture_output=True, text=True).stdout
    return {
        name: Path("/usr/share/doc", found[1], "copyright")
        for name, pattern in patterns.items()
        if (found := re.search(rf"^([^:]+):.*{re.escape(pattern)}$", owners, re.MULTILINE))
    }


def add_licences(metadata: Path, libraries: dict[str, Path], has_cuda: bool) -> None:
    """`libraries` has the file that each bundled library was copied from."""
    if unknown := sorted(libraries.keys() - LIBRARIES):
        sys.exit(f"expected only libraries that {__file__} lists, got {', '.join(unknown)}")
    root = metadata / "licenses"
    for name, source in copyright_files(libraries).items():
        if source.exists():
            (root / "third_party" / name).mkdir()
            (root / "third_party" / name / "LICENSE").write_bytes(source.read_bytes())

    terms = {name: LIBRARIES[name] for name in (*libraries, *ALWAYS_BUNDLED)} | COMPILED_IN
    terms |= COMPILED_IN_WITH_CUDA if has_cuda else {}
    if missing := [name for name in terms if not (root / f"third_party/{name}/LICENSE").exists()]:
        sys.exit(
            f"expected a licence for all that the wheel holds, got none for {', '.join(missing)}; "
            "libraries must be Debian's or Ubuntu's, and FEEDLINE_CUDA_LICENSE can name CUDA's"
        )
    (root / "NOTICE").write_text(NOTICE + "".join(f"{x}: {terms[x]}\n" for x in sorted(terms)))

    fields, _, description = (metadata / "METADATA").read_text("utf-8").partition("\n\n")
    lines = [line for line in fields.splitlines() if not line.startswith("License-File:")]
    files = sorted(path.relative_to(root) for path in root.rglob("*") if path.is_file())
    lines += [f"License-File: {path}" for path in files]
    (metadata / "METADATA").write_text("\n".join([*lines, "", description]), "utf-8")
