"""Builds examples/plugin against the library that is loaded, and uses it."""

import ctypes
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from feedline import ArgumentError, plugin_manager, sysconfig

EXAMPLE = Path(__file__).parents[2] / "examples" / "plugin"
COMPILER = shlex.split(os.environ.get("CXX", "c++"))


@pytest.fixture(scope="module")
def plugin(tmp_path_factory):
    if not shutil.which(COMPILER[0]):
        pytest.skip("needs a C++ compiler")
    path = tmp_path_factory.mktemp("plugin") / "libexample_plugin.so"
    command = [*COMPILER, "-shared", "-fPIC", "-Wl,--no-undefined", *sysconfig.get_compile_flags()]
    command += [*sorted(EXAMPLE.glob("*.cpp")), *sysconfig.get_link_flags(), "-o", path]
    subprocess.run(command, check=True)
    return path


def test_plugin_operators(plugin):
    # A plugin stays loaded, and other tests go through every registered operator.
    command = [sys.executable, "-m", "pytest", "-q", Path(__file__).with_name("plugin_cases.py")]
    subprocess.run(command, check=True, env={**os.environ, "EXAMPLE_PLUGIN": str(plugin)})


def test_symbols_are_global_only_if_asked(tmp_path):
    if not shutil.which(COMPILER[0]):
        pytest.skip("needs a C++ compiler")
    (source := tmp_path / "shared.cpp").write_text("int shared_by_a_plugin = 7;")
    command = [*COMPILER, "-shared", "-fPIC", source, "-o", tmp_path / "shared.so"]
    subprocess.run(command, check=True, timeout=120)
    for is_global in (False, True):
        plugin_manager.load_library(tmp_path / "shared.so", global_symbols=is_global)
        assert hasattr(ctypes.CDLL(None), "shared_by_a_plugin") == is_global


def test_a_plugin_for_another_release_is_refused(tmp_path):
    if not shutil.which(COMPILER[0]):
        pytest.skip("needs a C++ compiler")
    declaration = "namespace feedline { const char* version(); }"
    (tmp_path / "old.cpp").write_text(
        declaration + 'const char* feedline::version() { return ""; }'
    )
    (tmp_path / "old.map").write_text("feedline_cxx_0.0.1 { global: *; };")
    (tmp_path / "plugin.cpp").write_text(declaration + "const char* used = feedline::version();")
    old = ["old.cpp", "-Wl,--version-script=old.map,-soname=libfeedline.so", "-o", "old.so"]
    for arguments in (old, ["plugin.cpp", "old.so", "-o", "plugin.so"]):
        command = [*COMPILER, "-shared", "-fPIC", *arguments]
        subprocess.run(command, cwd=tmp_path, check=True, timeout=120)
    with pytest.raises(ArgumentError, match=r"plugin\.so.*build it again.*0\.0\.1"):
        plugin_manager.load_library(tmp_path / "plugin.so")


def test_missing_or_wrong_file(tmp_path):
    with pytest.raises(ArgumentError, match=r"missing\.so.*No such file"):
        plugin_manager.load_library(tmp_path / "missing.so")
    (tmp_path / "text.so").write_text("not a library")
    with pytest.raises(ArgumentError, match=r"cannot load the plugin .*text\.so"):
        plugin_manager.load_library(tmp_path / "text.so")


def test_example_script(plugin):
    command = [sys.executable, EXAMPLE / "use_plugin.py", plugin]
    printed = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    assert printed.count("[  0 ") == 4


@pytest.mark.skipif(not shutil.which("cmake"), reason="needs CMake")
def test_cmake_finds_the_package(tmp_path):
    folder = sysconfig.get_cmake_dir()
    project = EXAMPLE.with_name("c")
    subprocess.run(["cmake", "-S", project, "-B", tmp_path, f"-Dfeedline_DIR={folder}"], check=True)
    assert f"={folder}\n" in (tmp_path / "CMakeCache.txt").read_text()
