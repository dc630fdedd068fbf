"""The `feedline` command."""

from __future__ import annotations

import argparse
import io
import os
import signal
import sys
from collections.abc import Sequence

from .. import __version__
from .._text import printable
from ..errors import FeedlineError
from . import _bench, _check, _info, _preview, _run

__all__ = ["main"]

_COMMANDS = {"run": _run, "check": _check, "preview": _preview, "bench": _bench, "info": _info}
_CANNOT_RUN = 2


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="feedline",
        description="Loads and preprocesses data for machine learning.",
        epilog="`feedline COMMAND --help` describes a command.",
    )
    parser.add_argument("--version", action="version", version=f"feedline {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, module in _COMMANDS.items():
        commands.add_parser(name, help=module.SUMMARY)
    return parser


def _run_command(arguments: list[str]) -> int:
    name = _parser().parse_args(arguments[:1]).command
    module = _COMMANDS[name]
    parser = argparse.ArgumentParser(
        prog=f"feedline {name}",
        description=f"{module.SUMMARY[0].upper()}{module.SUMMARY[1:]}.\n\n{module.DETAILS}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    status: int = module.main(parser, arguments[1:])
    sys.stdout.flush()
    return status


def main(arguments: Sequence[str] | None = None) -> int:
    """Returns the exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return _run_command(list(sys.argv[1:] if arguments is None else arguments))
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except BrokenPipeError:  # As under `| head`. Python would complain again when it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 128 + signal.SIGPIPE
    except (FeedlineError, OSError) as error:
        lines = map(printable, str(error).split("\n"))
        print("feedline:", "\n".join(lines), file=sys.stderr)
        return _CANNOT_RUN
