"""Runs with_jax.py and with_tensorflow.py, each in a process of its own.

JAX needs several devices from its start, and TensorFlow is too heavy to load beside the others.
"""

import importlib.util
import os
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent


@pytest.mark.parametrize("framework", ["jax", "tensorflow"])
def test_with_the_framework(framework, device):
    if importlib.util.find_spec(framework) is None:
        pytest.skip(f"needs {framework}")
    settings = {"XLA_FLAGS": "--xla_force_host_platform_device_count=2"}
    if device == "cpu":
        settings |= {"JAX_PLATFORMS": "cpu", "CUDA_VISIBLE_DEVICES": ""}
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider"]
    command += ["-m", "gpu" if device == "gpu" else "not gpu", HERE / f"with_{framework}.py"]
    done = subprocess.run(
        command, env=os.environ | settings, capture_output=True, text=True, timeout=600
    )
    assert done.returncode == 0, done.stdout + done.stderr
    if "passed" not in done.stdout:
        pytest.skip(done.stdout)
