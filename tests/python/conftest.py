import os

import pytest
from hypothesis import HealthCheck, settings

import feedline

settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    max_examples=40,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")

# Or JAX takes most of the GPU for itself.
os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")
# Tests run side by side, one for each core. PyTorch's threads wait for one another by spinning, so
# two trainings with a thread for each core can hold up the whole machine.
for library in ("OMP", "MKL", "OPENBLAS"):
    os.environ[f"{library}_NUM_THREADS"] = "1"

HAS_GPU = feedline.gpu_count() > 0


def pytest_runtest_setup(item):
    if item.get_closest_marker("gpu") and not HAS_GPU:
        pytest.skip("needs a GPU")
    feedline._core.take_warnings()  # An earlier test's pipeline may have read ahead.


@pytest.fixture(scope="session", params=["cpu", pytest.param("gpu", marks=pytest.mark.gpu)])
def device(request):
    return request.param


@pytest.fixture(scope="session")
def decoder_device(device):
    return "mixed" if device == "gpu" else "cpu"
