"""README.md and docs/: their examples, links and names. manual/__init__.py has the rules."""

import os
import pkgutil
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

import feedline
import loopback

if not (Path(__file__).parents[2] / "docs").exists():
    pytest.skip("needs the source tree", allow_module_level=True)
pytest.importorskip("markdown_it")

from manual import commands, pages
from manual.pages import PAGES, ROOT

SKIPPED = 77
DEFINED = "from feedline import *\n@pipeline_def(batch_size=1)\ndef f(): return fn.ones()\n"
#: Pages that must fail, by the complaint.
FAULTY = {
    "NameError": "```python\nimages = fn.flip(images)\n```",
    "never run: the pipelines of lines [1]": f"```python\n{DEFINED}```",
    "never run: the pipelines of lines [7]": f"```python\n{DEFINED}f().run()\n```\n```python\nf()",
    "expected the output": "```python\nprint(1)\n```\n```text\n2\n```",
    "exit status 3": "```sh\npython -c 'exit(3)'\n```",
    "expected a make target": "```sh\nmake nothing\n```",
    "has no --nothing": "```sh\npython bench/run.py --nothing\n```",
    "nothing reads the variable": "```sh\ncmake -DFEEDLINE_NOTHING=ON\n```",
    "or a known program": "```sh\nnothing\n```",
    "no test for a 'rust' block": "```rust\nfn main() {}\n```",
}


def each(chosen):
    return pytest.mark.parametrize("page", chosen, ids=lambda page: str(page.relative_to(ROOT)))


@pytest.fixture(scope="module")
def outcomes(request, tmp_path_factory):
    """The status and log of each selected page, from one process that imports PyTorch once."""
    folder = tmp_path_factory.mktemp("manual")
    selected = [item for item in request.session.items if item.originalname == "test_examples_run"]
    paths = {item.callspec.params["page"]: item.callspec.params["page"] for item in selected}
    for number, (complaint, text) in enumerate(FAULTY.items()):
        paths[complaint] = folder / f"faulty{number}.md"
        paths[complaint].write_text(text)

    settings = {k: v for k, v in loopback.environment().items() if not k.startswith("AWS_")}
    folders = [Path(feedline.__file__).parents[1], Path(__file__).parent]
    settings["PYTHONPATH"] = os.pathsep.join(map(str, folders))
    python = loopback.PYTHON if loopback.is_possible() else [sys.executable]
    command = [*python, "-m", "manual", folder, *paths.values()]
    subprocess.run(command, env=settings, stdin=subprocess.DEVNULL, check=True, timeout=900)
    return {
        key: (int((folder / f"{i}.status").read_text()), (folder / f"{i}.log").read_text())
        for i, key in enumerate(paths)
    }


@each([page for page in PAGES if pages.blocks(page)])
def test_examples_run(page, outcomes):
    status, log = outcomes[page]
    if status == SKIPPED:
        pytest.skip(log)
    if status:
        pytest.fail(log, pytrace=False)


@pytest.mark.parametrize("complaint", FAULTY)
def test_a_faulty_example_is_noticed(complaint, outcomes):
    status, log = outcomes[complaint]
    assert status == 1
    assert complaint in log.splitlines()[-1] or f"AssertionError: {complaint}" in log


def unindented(text):
    return "\n".join(line.strip() for line in ["", *text.strip().splitlines(), ""])


@each([page for page in PAGES if any(b.is_excerpt for b in pages.blocks(page))])
def test_excerpts_are_literal(page):
    patterns = ["*/*.c", "*/*.cpp", "*/CMakeLists.txt", "ray_*.py"]
    paths = [path for pattern in patterns for path in (ROOT / "examples").glob(pattern)]
    sources = [unindented(path.read_text("utf-8")) for path in paths]
    for block in pages.blocks(page):
        if block.is_excerpt:
            is_excerpt = any(unindented(block.text) in source for source in sources)
            assert is_excerpt, f"{page.name}:{block.line} is in no file of examples/"


def test_the_compiled_examples_are_built_and_run():
    """By tools/test_install.sh, or by a page's own commands."""
    blocks = [block for page in PAGES for block in pages.blocks(page)]
    shell = "".join(block.text for block in blocks if block.language in ("sh", "console"))
    script = (ROOT / "tools/test_install.sh").read_text("utf-8")
    for source in [*ROOT.glob("examples/*/*.c"), *ROOT.glob("examples/*/*.cpp")]:
        project = source.with_name("CMakeLists.txt").read_text("utf-8")
        target = re.search(rf"add_\w+\((\w+) [^)]*\b{source.name}", project)
        assert target, f"{source} is not built"
        runs = rf"(\$work/{source.parent.name}/(lib)?|\./){target[1]}\b"
        assert re.search(runs, script + shell), f"{source} is not run"


def test_the_examples_for_ray_are_run():
    job = (ROOT / "tests/python/jobs/on_ray.py").read_text("utf-8")
    assert all(path.name in job for path in ROOT.glob("examples/ray_*.py"))


@each(PAGES)
def test_links_lead_somewhere(page):
    for link in map(urlsplit, pages.links(page)):
        if not link.scheme:
            target = (page.parent / unquote(link.path)).resolve() if link.path else page
            assert target.exists() and target.is_relative_to(ROOT), link.geturl()
            assert not link.fragment or link.fragment in pages.anchors(target), link.geturl()


def test_the_readme_leads_to_every_guide():
    linked = {ROOT / urlsplit(link).path for link in pages.links(PAGES[0])}
    assert set(ROOT.glob("docs/*.md")) <= linked


@each(PAGES)
def test_what_the_text_names_exists(page):
    for code in (token.content for token in pages.inline(page, "code_inline")):
        if name := re.match(r"(?:feedline\.(?!h\b)|(?=fn\.|types\.))([\w.]*\w)", code):
            assert has_attribute(name[1]), code
        elif path := re.match(r"(bench|cmake|examples|include|src|tests|tools)/[\w/.*-]*", code):
            assert any(ROOT.glob(path[0].rstrip("/"))) or re.search("[A-Z]{3}", path[0]), code
        elif code.startswith("make "):
            commands.check(code)


def has_attribute(dotted):
    try:
        pkgutil.resolve_name(f"feedline.{dotted}")
    except (AttributeError, ImportError):
        # A module that is there may need a framework that is not.
        return (ROOT / "python/feedline" / dotted.replace(".", "/")).is_dir()
    return True
