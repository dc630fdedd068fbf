"""Runs a test in a process of its own, where it may use up or break what it likes."""

import contextlib
import functools
import os
import pickle
import resource
import signal
import subprocess
import sys
import time
import traceback
from pathlib import Path

# So that `malloc` holds no reserves of address space, which would blur a cap.
TIGHT_MALLOC = {"MALLOC_ARENA_MAX": "1", "MALLOC_MMAP_THRESHOLD_": "65536"}
_START = """
import faulthandler, importlib, logging, pickle, signal, sys, warnings
signal.signal(signal.SIGALRM, signal.SIG_DFL)
faulthandler.register(signal.SIGALRM, chain=True)
signal.alarm(280)
signal.signal(signal.SIGINT, signal.default_int_handler)
warnings.filterwarnings("ignore", ".*fork")
logging.getLogger("feedline").setLevel(logging.ERROR)
sys.path.insert(0, sys.argv[1])
module, name, arguments = pickle.loads(bytes.fromhex(sys.argv[2]))
test = getattr(importlib.import_module(module), name)
getattr(test, "__wrapped__", test)(**arguments)
"""


def run_child(function, prefix=(), variables=None, **arguments):
    """Calls a module's function in a new interpreter, and returns how that ended."""
    call = pickle.dumps((function.__module__, function.__name__, arguments)).hex()
    command = [*prefix, sys.executable, "-c", _START, Path(__file__).parent, call]
    options = {"env": os.environ | (variables or {}), "stdin": subprocess.DEVNULL}
    return subprocess.run(command, capture_output=True, text=True, timeout=300, **options)


def isolated(test=None, **variables):
    """The test must also end its process cleanly, and print no complaint."""
    if test is None:
        return functools.partial(isolated, **variables)

    @functools.wraps(test)
    def in_child(**arguments):
        ended = run_child(test, variables=variables, **arguments)
        print(ended.stdout)
        assert (ended.returncode, ended.stderr) == (0, ""), ended.stderr

    return in_child


def status(field):
    """A number of /proc/self/status, with sizes in bytes."""
    line = next(x for x in Path("/proc/self/status").read_text().splitlines() if field + ":" in x)
    return int(line.split()[1]) * (1024 if line.endswith("kB") else 1)


def descriptors():
    return len(os.listdir("/proc/self/fd"))


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@contextlib.contextmanager
def limited(kind, value):
    before = resource.getrlimit(kind)
    resource.setrlimit(kind, (value, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(kind, before)


def spare_memory(size):
    """Within this, the process can grow by only `size` bytes."""
    return limited(resource.RLIMIT_AS, status("VmSize") + size)


def press_ctrl_c():
    os.kill(os.getpid(), signal.SIGINT)


def in_fork(work, leave=os._exit):
    """With `sys.exit`, the child goes through all that Python does at its end."""
    if (child := os.fork()) == 0:
        signal.alarm(120)
        try:
            work()
        except BaseException:
            traceback.print_exc()
        leave(0)
    assert os.waitpid(child, 0)[1] == 0
