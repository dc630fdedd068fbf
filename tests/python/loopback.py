"""Runs Python in a network that has only loopback."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ALONE = ["unshare", "--map-root-user", "--net", "--pid", "--kill-child", "--mount-proc"]
PYTHON = [*ALONE, sys.executable, Path(__file__).parent / "jobs/on_loopback.py"]
SETTINGS = {
    "CUDA_VISIBLE_DEVICES": "",
    "GLOO_SOCKET_IFNAME": "lo",
    "JAX_PLATFORMS": "cpu",
    "JAX_CPU_COLLECTIVES_IMPLEMENTATION": "gloo",
    "OMP_NUM_THREADS": "1",
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
}


def is_possible():
    return shutil.which("unshare") and not subprocess.run([*ALONE, "true"], timeout=60).returncode


def environment():
    return {k: v for k, v in os.environ.items() if "proxy" not in k.lower()} | SETTINGS
