"""The blocks, links and headings of a Markdown page."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).resolve().parents[3]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


@dataclass
class Block:
    language: str
    text: str
    #: Of the opening fence.
    line: int
    #: The `text` block that shows what this one prints.
    output: str | None = None

    @property
    def file_name(self):
        found = re.match(r"# (\w+\.\w+)(:|\n)", self.text)
        return found and found[1]

    @property
    def is_excerpt(self):
        """Whether another test runs it, which has a compiler or a cluster already."""
        needs_ray = re.search(r"(?m)^(from|import) ray\b", self.text)
        return self.language in ("c", "cpp", "cmake") or bool(needs_ray)


@cache
def tokens(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text("utf-8"))


def inline(page, *kinds):
    return [x for token in tokens(page) for x in token.children or [] if x.type in kinds]


def blocks(page):
    found = []
    for token in tokens(page):
        if token.type in ("fence", "code_block"):
            block = Block(token.info.strip(), token.content, token.map[0] + 1)
            follows_code = found and found[-1].language in ("python", "sh") and not found[-1].output
            if block.language == "text" and not block.file_name and follows_code:
                found[-1].output = block.text
            else:
                found.append(block)
    return found


def links(page):
    return [x.attrGet("href") or x.attrGet("src") for x in inline(page, "link_open", "image")]


@cache
def anchors(page):
    """As GitHub makes them from the headings."""
    found, seen = set(), Counter()
    for before, token in zip(tokens(page), tokens(page)[1:], strict=False):
        if before.type == "heading_open":
            words = "".join(child.content for child in token.children)
            name = re.sub(r"[^\w\- ]", "", words.lower()).replace(" ", "-")
            found.add(f"{name}-{seen[name]}" if seen[name] else name)
            seen[name] += 1
    return found
