"""`python -m manual FOLDER PAGE...` runs each page's examples, in a fork and a folder of its own.

FOLDER/NUMBER.log gets what a page printed, and FOLDER/NUMBER.status its exit status.
"""

import atexit
import contextlib
import doctest
import faulthandler
import importlib.util
import io
import linecache
import os
import re
import shlex
import subprocess
import sys
import traceback
import types
from pathlib import Path

from servers import web_server

from . import commands, data, pages
from .unrun import Watch

SECONDS_FOR_A_PAGE = 300
SKIPPED = 77
#: By a word that shows the need. Pages that need a missing one are skipped.
OPTIONAL = {"torch": "torch", "Loader": "torch", "torchvision": "torchvision"}
OPTIONAL |= {"jax": "jax", "tensorflow": "tensorflow", "parquet": "pyarrow"}


def code_of(page):
    return "\n".join(block.text for block in pages.blocks(page))


def packages_of(page):
    code = "\n".join(block.text for block in pages.blocks(page) if block.language == "python")
    return {OPTIONAL[word] for word in re.findall(r"\w+", code) if word in OPTIONAL}


def compare(printed, shown):
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    same = shown is None or doctest.OutputChecker().check_output(shown, printed, flags)
    assert same, f"expected the output\n{shown}got\n{printed}"


def run_python(page, block, namespace):
    # Tracebacks get the page's line numbers, and conditionals find their source.
    name, source = f"{page.name}@{block.line}", "\n" * block.line + block.text
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(compile(source, name, "exec"), namespace)
    return printed.getvalue()


def run_shell(block):
    printed = ""
    for command, shown in commands.split(block):
        if not commands.runs(command, Path.cwd()):
            assert not shown, f"expected no output for a command that cannot be run: {command}"
            commands.check(command)
            continue
        done = subprocess.run(
            ["bash", "-c", command],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT if shown else None,
            text=True,
            timeout=SECONDS_FOR_A_PAGE,
        )
        # A console block may show a failure.
        assert shown or done.returncode == 0, f"exit status {done.returncode} from {command}"
        compare(done.stdout, shown)
        printed += done.stdout
    return printed


def run_blocks(page, server_url):
    watch, blocks = Watch(), pages.blocks(page)
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    for number, block in enumerate(blocks):
        print(f"== {page.name}:{block.line}", flush=True)
        watch.line = block.line
        block.text = re.sub(r"\bhttps?://[\w.:-]+", server_url, block.text)
        if name := block.file_name:
            assert any(name in later.text for later in blocks[number + 1 :]), f"{name} is unused"
            Path(name).write_text(block.text, "utf-8")
        elif block.is_excerpt:
            continue
        elif block.language == "python":
            compare(run_python(page, block, vars(main)), block.output)
            watch.note_functions(vars(main))
        elif block.language in ("sh", "console"):
            compare(run_shell(block), block.output)
        else:
            raise AssertionError(f"no test for a {block.language!r} block")
    assert not watch.unrun_lines(), f"never run: the pipelines of lines {watch.unrun_lines()}"


def run_page(page):
    packages = packages_of(page)
    if missing := [name for name in packages if not importlib.util.find_spec(name)]:
        print("needs", *missing)
        return SKIPPED
    with web_server() as server:
        data.serve(server)
        os.environ["AWS_ENDPOINT_URL"] = server.url
        data.make(code_of(page))
        run_blocks(page, server.url)
    return 0


def run_in_fork(page, folder):
    if child := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    status = 1
    try:
        with open(folder.with_suffix(".log"), "wb") as log:
            os.dup2(log.fileno(), 1)
            os.dup2(log.fileno(), 2)
        faulthandler.dump_traceback_later(SECONDS_FOR_A_PAGE, exit=True)
        folder.mkdir()
        os.chdir(folder)
        os.environ["HOME"] = str(folder)
        status = run_page(page)
    except BaseException:
        traceback.print_exc()
    finally:
        atexit._run_exitfuncs()
        sys.stdout.flush()
        os._exit(status)


def provide_commands(folder):
    """`python` and `feedline` become this interpreter's, whether or not feedline is installed."""
    for name, arguments in {"python": "", "feedline": "-m feedline"}.items():
        data.write(folder / name, f'#!/bin/sh\nexec {shlex.quote(sys.executable)} {arguments} "$@"')
        (folder / name).chmod(0o755)
    os.environ["PATH"] = f"{folder}{os.pathsep}{os.environ['PATH']}"


def main(folder, *paths):
    provide_commands(folder / "bin")
    for name in {"torch", "torchvision"} & {name for path in paths for name in packages_of(path)}:
        with contextlib.suppress(ModuleNotFoundError):
            importlib.import_module(name)  # Once, for all forks.
    for number, page in enumerate(paths):
        status = run_in_fork(page, folder / str(number))
        (folder / f"{number}.status").write_text(str(status))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
