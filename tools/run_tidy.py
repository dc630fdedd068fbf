"""Runs clang-tidy on C and C++ files:  run_tidy.py BUILD_FOLDER FILE...

Most of its time goes into the standard headers. So the files of a folder are joined and checked as
one (or apart, if they do not compile together), and a plugin keeps the checks to our own code.
"""

import itertools
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TIDY = [
    "clang-tidy-19",
    "--quiet",
    f"--config-file={ROOT / '.clang-tidy'}",
]
PLUGIN = ROOT / "tools" / "tidy_scope.cpp"


def plugin_flags() -> list[str]:
    flags = subprocess.check_output(["llvm-config-19", "--cxxflags"], text=True)
    return flags.replace("-I/", "-isystem/").split()


def load_plugin(build: str) -> None:
    library = Path(build, "tidy_scope.so").resolve()
    if not library.exists() or library.stat().st_mtime < PLUGIN.stat().st_mtime:
        command = ["c++", "-shared", "-fPIC", *plugin_flags(), str(PLUGIN), "-o", str(library)]
        subprocess.run(command, check=True)
    TIDY.append(f"--load={library}")
    with tempfile.NamedTemporaryFile("w", suffix=".cpp") as faulty:
        faulty.write("#include <cstddef>\nint* pointer = 0;\n")
        faulty.flush()
        if "modernize-use-nullptr" not in tidy(faulty.name, []):
            sys.exit(f"with {PLUGIN}, clang-tidy misses a plain fault")


def read_commands(build: str) -> dict[Path, str]:
    """How the build compiles each file, also where it joins several."""
    commands = {}
    for entry in json.loads(Path(build, "compile_commands.json").read_text()):
        path = Path(entry["file"])
        joined = re.findall(r'#include "(.+)"', path.read_text()) if "Unity" in path.parts else []
        commands |= {Path(source): entry["command"] for source in joined or [path]}
    return commands


def flags_for(path: Path, commands: dict[Path, str]) -> list[str]:
    if path == PLUGIN:
        return plugin_flags()
    if path.is_relative_to(ROOT / "examples"):  # They are projects of their own.
        return ["-std=c99" if path.suffix == ".c" else "-std=c++20", f"-I{ROOT / 'include'}"]
    # A file that this build leaves out borrows the flags of its nearest neighbour.
    nearest = max(
        (other for other in commands if other.suffix == path.suffix),
        key=lambda other: len(Path(os.path.commonpath([other, path])).parts),
    )
    return [
        flag
        for before, flag in itertools.pairwise(shlex.split(commands[nearest]))
        if flag.startswith(("-D", "-I", "-isystem", "-std=")) or before == "-isystem"
    ]


def join(files: list[Path]) -> tuple[str, list[str]]:
    """One text, and where each of its lines comes from."""
    lines, origins, included = [], [], set()
    for path in files:
        own = path.read_text().splitlines()
        lines += ["" if line in included else line for line in own]
        origins += [f"{path.relative_to(ROOT)}:{number + 1}" for number in range(len(own))]
        included |= {line for line in own if line.startswith("#include")}
    return "\n".join(lines) + "\n", origins


def tidy(path: Path | str, flags: list[str]) -> str:
    command = [*TIDY, str(path), "--", *flags]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    return result.stdout or result.stderr or "clang-tidy failed\n" if result.returncode else ""


def check(files: list[Path], flags: list[str]) -> str:
    """What clang-tidy finds; empty if nothing."""
    if len(files) == 1:
        return tidy(files[0], flags)
    text, origins = join(files)
    with tempfile.NamedTemporaryFile("w", suffix=".cpp") as joined:
        joined.write(text)
        joined.flush()
        found = tidy(joined.name, [*flags, f"-iquote{files[0].parent}"])
    if "clang-diagnostic-error" in found:
        print(f"checking {len(files)} files of {files[0].parent} in halves", file=sys.stderr)
        half = len(files) // 2
        return check(files[:half], flags) + check(files[half:], flags)
    return re.sub(rf"{re.escape(joined.name)}:(\d+)", lambda m: origins[int(m[1]) - 1], found)


def group_of(path: Path) -> Path:
    # Highway's files include themselves, and programs each have a `main`.
    is_alone = path.suffix == ".c" or re.search(r"foreach_target\.h|int main\(", path.read_text())
    return path if is_alone else path.parent


def main() -> int:
    build, *names = sys.argv[1:]
    commands = read_commands(build)
    load_plugin(build)
    groups: dict[tuple[Path | str, ...], list[Path]] = {}
    for path in sorted(Path(name).resolve() for name in names):
        groups.setdefault((group_of(path), *flags_for(path, commands)), []).append(path)
    largest_first = sorted(groups.values(), key=len, reverse=True)
    failed = False
    with ThreadPoolExecutor(int(os.environ.get("JOBS", len(os.sched_getaffinity(0))))) as pool:
        for found in pool.map(lambda g: check(g, flags_for(g[0], commands)), largest_first):
            print(found, end="", flush=True)
            failed |= bool(found)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
