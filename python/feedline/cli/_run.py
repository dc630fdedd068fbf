"""`feedline run`."""

from __future__ import annotations

import argparse
import os
import sys

from .. import alias_dali
from .._graph import PACKAGE_FOLDER

SUMMARY = "run a Python program with feedline in the place of nvidia.dali"
DETAILS = """\
All that follows `run` goes to Python, so the program's arguments, input, signals
and exit status are as under `python`. The processes that it starts get feedline too.

  feedline run train.py --epochs 90
  feedline run -m torch.distributed.run --nproc-per-node 8 train.py"""


def main(parser: argparse.ArgumentParser, arguments: list[str]) -> int:
    parser.usage = "%(prog)s [PYTHON'S OPTIONS] (SCRIPT | -m MODULE | -c CODE) [ARGUMENT ...]"
    if not arguments:
        parser.error("expected a script, or -m and a module")
    if arguments[0] in ("-h", "--help"):
        parser.print_help()
        return 0
    if arguments[0] in ("-E", "-I"):
        parser.error(
            f"{arguments[0]} ignores PYTHONPATH, through which feedline takes DALI's place"
        )
    alias_dali()
    # `-m` may have found it in the current folder.
    if os.path.join(sys.path[0], "feedline", "") == PACKAGE_FOLDER:
        os.environ["PYTHONPATH"] += os.pathsep + sys.path[0]
    # A new interpreter inherits the alias and has imported nothing, so a script can still set
    # variables such as OMP_NUM_THREADS before NumPy reads them.
    os.execv(sys.executable, [sys.executable, *arguments])
