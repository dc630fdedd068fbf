"""Draws the listing of `Pipeline.explain` as SVG."""

from __future__ import annotations

import html
import itertools
import re
import unicodedata
from dataclasses import dataclass

from .._text import printable
from ._layers import Place, lay_out

_STEP = re.compile(r"%(\d+) = (.*) on (cpu|gpu)")
_TOKEN = re.compile(
    r'name="(?P<name>(?:[^"\\]|\\.)*)"'
    r"|%\d+ (?P<member>[^(]+)\("
    r"|(?:(?P<argument>\w+)=)?%(?P<source>\d+)(?:\.(?P<output>\d+))?"
)
_COLOURS = {
    "cpu": ("#e7f0fb", "#3f72af"),
    "gpu": ("#e6f5e4", "#3d8b37"),
    "": ("#f3f3f3", "#777777"),
}
_LETTER, _LINE, _PADDING, _BORDER = 7.3, 16, 8, 12
_SMALL_LETTER, _LABEL_ROW = 6.1, 13
_LONGEST_NAME = 40


@dataclass
class _Box:
    #: Operators; and notes, which are drawn fainter.
    lines: list[tuple[str, bool]]
    device: str
    place: Place


@dataclass
class _Edge:
    source: Place
    target: Place
    label: str
    is_argument: bool

    @property
    def room(self) -> float:
        """The width that it needs on its target's top side."""
        return _SMALL_LETTER * len(self.label) + 12


def _letters(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)


def _box(lines: list[tuple[str, bool]], device: str) -> _Box:
    width = _LETTER * max(_letters(text) for text, _ in lines) + 2 * _PADDING
    return _Box(lines, device, Place(width, _LINE * len(lines) + _PADDING))


def _parse(listing: str) -> tuple[list[_Box], list[_Edge]]:
    *steps, returned = listing.rstrip("\n").split("\n")
    boxes: dict[str, _Box] = {}
    edges: list[_Edge] = []

    def add(key: str, box: _Box, tokens: list[re.Match[str]]) -> None:
        boxes[key] = box
        for token in tokens:
            # An argument of a fused step may be the shape of another, which has no box.
            if token["source"] in boxes:
                label = " ".join(
                    filter(None, [token["output"] and f".{token['output']}", token["argument"]])
                )
                source = boxes[token["source"]].place
                edges.append(_Edge(source, box.place, label, bool(token["argument"])))

    for step in filter(None, map(_STEP.fullmatch, steps)):
        number, call, device = step.groups()
        is_fused = call.startswith("fused[")
        lines = [] if is_fused else [(call.partition("(")[0], False)]
        tokens = list(_TOKEN.finditer(call))
        for token in tokens:
            if token["member"]:
                lines.append((token["member"], False))
            elif name := token["name"]:
                name = re.sub(r'\\(["\\])', r"\1", name)
                shown = name[:_LONGEST_NAME] + "…" * (len(name) > _LONGEST_NAME)
                lines.append((f'"{printable(shown)}"', True))
        lines.append((f"%{number} · {device.upper()}" + " · fused" * is_fused, True))
        add(number, _box(lines, device), tokens)
    for index, token in enumerate(_TOKEN.finditer(returned)):
        add(f"output {index}", _box([(f"output {index}", False)], ""), [token])
    return list(boxes.values()), edges


def _draw_box(box: _Box) -> str:
    place, (fill, stroke) = box.place, _COLOURS[box.device]
    parts = [
        f'<rect x="{place.x - place.width / 2:.1f}" y="{place.top}" width="{place.width:.1f}" '
        f'height="{place.height}" rx="6" fill="{fill}" stroke="{stroke}"/>'
    ]
    top = place.top + place.height - _PADDING - _LINE * len(box.lines)
    for row, (text, is_note) in enumerate(box.lines, 1):
        parts.append(
            f'<text x="{place.x:.1f}" y="{top + _LINE * row}" text-anchor="middle" '
            f'fill="{stroke if is_note else "#1b1b1b"}">{html.escape(text)}</text>'
        )
    return "".join(parts)


def _draw_edge(edge: _Edge, route: list[Place], end: float) -> tuple[str, str]:
    """The arrow, and the label under its tip."""
    x, y = edge.source.x, edge.source.bottom
    path = f"M{x:.1f} {edge.source.top + edge.source.height}V{y}"
    for place in route[1:]:
        is_last = place is edge.target
        to_x, to_y = (end, place.top - 6) if is_last else (place.x, place.top)
        middle = (y + to_y) / 2
        path += f"C{x:.1f} {middle} {to_x:.1f} {middle} {to_x:.1f} {to_y}"
        path += "" if is_last else f"V{place.bottom}"
        x, y = to_x, place.bottom
    top, dashes = edge.target.top, ' stroke-dasharray="4 3"' * edge.is_argument
    arrow = (
        f'<path d="{path}" fill="none" stroke="#8a8a8a"{dashes}/>'
        f'<path d="M{end:.1f} {top}l-3.5 -7h7z" fill="#8a8a8a"/>'
    )
    label = (
        f'<text x="{end:.1f}" y="{top + 12}" text-anchor="middle" font-size="10" fill="#666666">'
        f"{html.escape(edge.label)}</text>"
    )
    return arrow, label if edge.label else ""


def draw(listing: str) -> str:
    boxes, edges = _parse(listing)
    arriving: dict[Place, list[int]] = {box.place: [] for box in boxes}
    for index, edge in enumerate(edges):
        arriving[edge.target].append(index)
    for place, indices in arriving.items():
        place.width = max(place.width, sum(edges[index].room for index in indices))
        place.height += _LABEL_ROW * any(edges[index].label for index in indices)
    routes, width, height = lay_out(list(arriving), [(edge.source, edge.target) for edge in edges])

    drawn = []
    for place, indices in arriving.items():
        indices.sort(key=lambda index: routes[index][-2].x)
        rooms = [edges[index].room for index in indices]
        for index, room, right in zip(indices, rooms, itertools.accumulate(rooms), strict=True):
            end = place.x + place.width * ((right - room / 2) / sum(rooms) - 0.5)
            drawn.append(_draw_edge(edges[index], routes[index], end))
    width, height = round(width) + 2 * _BORDER, round(height) + 2 * _BORDER
    parts = [*(arrow for arrow, _ in drawn), *map(_draw_box, boxes), *(label for _, label in drawn)]
    # The background keeps it legible in a dark theme.
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="DejaVu Sans Mono, Menlo, monospace" '
        f'font-size="12"><rect width="{width}" height="{height}" rx="8" fill="white"/>'
        f'<g transform="translate({_BORDER} {_BORDER})">\n' + "\n".join(parts) + "\n</g></svg>"
    )
