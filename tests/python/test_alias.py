"""`alias_dali`, each time in a process of its own."""

import os
import subprocess
import sys
import textwrap

import pytest


def run(folder, script):
    path = folder / "script.py"
    path.write_text(textwrap.dedent(script))
    result = subprocess.run([sys.executable, path], capture_output=True, text=True, timeout=120)
    assert result.returncode == 0, result.stderr
    return result.stdout.split()


def test_every_spelling_of_an_import_gives_feedline(tmp_path):
    script = """
        import importlib.metadata, importlib.util, feedline
        feedline.alias_dali()
        feedline.alias_dali()
        assert importlib.util.find_spec("nvidia.dali")
        assert not importlib.util.find_spec("nvidia.dali.absent")
        import nvidia.dali.fn.decoders as decoders
        import nvidia.dali.auto_aug.core
        from nvidia import dali
        from nvidia.dali import Pipeline, fn, ops
        from nvidia.dali.backend_impl import TensorListCPU
        from nvidia.dali.ops.readers import File
        from nvidia.dali.pipeline.experimental import pipeline_def

        assert (Pipeline, fn, decoders) == (feedline.Pipeline, feedline.fn, feedline.fn.decoders)
        assert nvidia.dali.auto_aug.core is feedline.auto_aug.core
        assert (File, pipeline_def) == (feedline.ops.readers.File, feedline.pipeline_def)
        assert fn.__spec__.name == "feedline.fn" and feedline.__version__ != dali.__version__
        print(dali.__version__)
        for name in ("nvidia-dali", "nvidia_dali_cuda110", "nvidia-dali-cuda120"):
            print(importlib.metadata.version(name))
    """
    assert run(tmp_path, script) == ["1.53.0"] * 4


def test_pkg_resources_sees_the_version(tmp_path):
    script = """
        import feedline
        try:
            import pkg_resources
        except ImportError:
            raise SystemExit from None
        feedline.alias_dali()
        print(pkg_resources.get_distribution("nvidia-dali-cuda130").version)
    """
    if not (printed := run(tmp_path, script)):
        pytest.skip("needs pkg_resources")
    assert printed == ["1.53.0"]


@pytest.fixture(params=["namespace", "regular"])
def installed(request, tmp_path, monkeypatch):
    """Another `nvidia` package, and a DALI, as pip would install them."""
    root = tmp_path / "packages" / "nvidia"
    for name in ("other", "dali"):
        (root / name).mkdir(parents=True)
        (root / name / "__init__.py").write_text(f"__version__ = '{name}'")
    if request.param == "regular":
        (root / "__init__.py").touch()
    monkeypatch.setenv("PYTHONPATH", str(root.parent), prepend=os.pathsep)


def test_children_have_the_alias_and_other_packages_stay(tmp_path, installed):
    script = """
        import multiprocessing, subprocess, sys
        REPORT = "from nvidia import dali, other; print(dali.__version__, other.__version__)"
        if __name__ == "__main__":
            import nvidia.other, feedline
            feedline.alias_dali()
            exec(REPORT)
            child = multiprocessing.get_context("spawn").Process(target=exec, args=(REPORT, {}))
            child.start()
            child.join()
            subprocess.run([sys.executable, "-c", REPORT], check=True)
    """
    assert run(tmp_path, script) == ["1.53.0", "other"] * 3


def test_it_is_refused_once_dali_is_loaded(tmp_path, installed):
    script = """
        import nvidia.dali, feedline
        try:
            feedline.alias_dali()
        except feedline.FeedlineError as error:
            print(error)
    """
    assert "already loaded" in " ".join(run(tmp_path, script))
