"""The generated operator reference and stubs."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from feedline import _core

ROOT = Path(__file__).resolve().parents[2]
pytestmark = pytest.mark.skipif(not (ROOT / "docs").exists(), reason="needs the source tree")


@pytest.mark.parametrize("script", ["make_reference.py", "make_stubs.py"])
def test_the_committed_files_are_current(script):
    # In a process of its own, since other tests load plugins.
    command = [sys.executable, ROOT / "tools" / script, "--check"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr


def test_the_index_leads_to_every_operator_and_argument():
    index = (ROOT / "docs/operators.md").read_text("utf-8")
    sections = {}
    for name, page in re.findall(r"\[`([\w.]+)`\]\((operators/\w+\.md)#", index):
        text = (ROOT / "docs" / page).read_text("utf-8")
        parts = {x.partition("\n")[0].lower(): x for x in text.split("\n## ")}
        shared = re.findall(r"\[([a-z ]+)\]\(#", parts[name])
        sections[name] = "".join(parts[heading] for heading in [name, *shared])
    assert "| `min_visible` | `float` | `0.1` | A box is dropped" in sections["mosaic"]
    for schema in _core.all_schemas():
        if schema.is_internal or schema.name.startswith("example."):
            continue
        for argument in schema.arguments:
            if "python_function" not in schema.name:  # Their wrappers set some themselves.
                assert f"| `{argument.name}` |" in sections[schema.name], schema.name
