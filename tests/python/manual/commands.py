"""Shell commands: which of them run, and what can be checked of the others.

Those that build the project, install packages, take measurements or reach another machine cannot
run in a test. Their make targets, scripts, options and variables must exist.
"""

import re
import shlex
import subprocess
from functools import cache
from pathlib import Path

from .pages import ROOT

OTHERS_PROGRAMS = {
    *("apt", "apt-get", "conda", "micromamba", "pip", "uv", "venv", "build", "pytest", "cmake"),
    *("cd", "export", "source", "git", "rsync", "ssh"),
}
OTHERS_VARIABLES = {"PYTHONPATH", "PYTEST_ADDOPTS", "PATH", "LD_LIBRARY_PATH", "CC", "CXX"}


def split(block):
    """Each command of a block, with the output that a `console` block shows for it."""
    text = block.text.replace("\\\n", "")
    if block.language == "console":
        assert text.startswith("$ "), "expected a console block to start with a prompt"
        return [tuple(part.split("\n", 1)) for part in re.split(r"(?m)^\$ ", text)[1:]]
    return [(line, None) for line in text.splitlines() if shlex.split(line, comments=True)]


def parts(command):
    """The variables that a command sets, its program, and the arguments. Python is seen through."""
    words = [word for word in shlex.split(command, comments=True) if word != "sudo"]
    count = next((i for i, word in enumerate(words) if not re.match(r"\w+=", word)), len(words))
    variables, (program, *arguments) = words[:count], words[count:] or ["export"]
    if re.fullmatch(r"python[\d.]*", Path(program).name) and arguments[0] != "-c":
        program, *arguments = arguments[arguments[0] == "-m" :]
    return variables, program, arguments


def runs(command, folder):
    _, program, _ = parts(command)
    is_the_readers = program.startswith(("./", "examples/")) or (folder / program).is_file()
    return program in ("feedline", "python", "cc", "c++") or is_the_readers


@cache
def build_files():
    names = ["Makefile", "CMakeLists.txt", "pyproject.toml", ".ci/run", "cmake/*", "tools/*.*"]
    return "\n".join(path.read_text("utf-8") for name in names for path in ROOT.glob(name))


def check(command):
    subprocess.run(["bash", "-n", "-c", command], check=True, timeout=60)
    for step in re.split(r" (?:&&|\|) ", command):
        variables, program, arguments = parts(step)
        if program == "make":
            variables += [word for word in arguments if "=" in word]
            targets = re.findall(r"(?m)^([\w-]+):", (ROOT / "Makefile").read_text("utf-8"))
            for word in arguments:
                assert "=" in word or word in targets, f"expected a make target, got {word}"
        elif Path(program).name not in OTHERS_PROGRAMS:
            source = source_of(program).read_text("utf-8")
            for option in re.findall(r"(?<!\S)--?[a-z][\w-]*", " ".join(arguments)):
                assert re.search(rf"{option}(?![\w-])", source), f"{program} has no {option}"
        names = [word.partition("=")[0] for word in variables] + re.findall(r"FEEDLINE_\w+", step)
        for name in set(names) - OTHERS_VARIABLES:
            assert re.search(rf"\b{name}\b", build_files()), f"nothing reads the variable {name}"


def source_of(program):
    source = re.sub(r"^build/(bench/cpp/)bench_(\w+)$", r"\1\2.cpp", program)
    path = ROOT / {"./feedline_fuzz": "tests/fuzz/target.cpp"}.get(program, source)
    assert path.is_file(), f"expected a script of the project or a known program, got {program}"
    return path
