"""The command line of the scripts that `make reference` runs."""

import argparse
import sys
from collections.abc import Iterable
from pathlib import Path


def update(wanted: dict[Path, str], written: Iterable[Path]) -> None:
    """Writes the wanted files, and removes the others that were written before."""
    parser = argparse.ArgumentParser(description=sys.modules["__main__"].__doc__)
    parser.add_argument("--check", action="store_true", help="only fail if a file is out of date")
    check = parser.parse_args().check
    present = {path: path.read_text("utf-8") for path in written}
    stale = sorted(path for path in wanted | present if wanted.get(path) != present.get(path))
    if check and stale:
        sys.exit(f"out of date: {', '.join(path.name for path in stale)}; run `make reference`")
    for path in stale:
        if path in wanted:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(wanted[path], "utf-8")
        else:
            path.unlink()
