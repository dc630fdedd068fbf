#!/usr/bin/env python3
"""Draws the JSON of run.py as an SVG bar chart, for light and dark backgrounds."""

from __future__ import annotations

import argparse
import json
from html import escape
from pathlib import Path
from typing import Any

from measure import Result
from report import LOWER_IS_BETTER, NAMES, advantage, by_row, number

WIDTH, LEFT, LONGEST = 760, 96, 500
BAR, BAR_PITCH, HEADING, GAP = 15, 20, 22, 14
# Mid-tones, which have contrast against both white and black. An image cannot know the page's
# background, and the system's colour scheme need not match it.
STYLE = """
text { font: 13px system-ui, "Segoe UI", Helvetica, Arial, sans-serif; fill: #767f89 }
.title { font-weight: 600; font-size: 14px }
.ours { fill: #2f81f7; font-weight: 600 }
rect { fill: #8c959f }
path { stroke: #6e7781; fill: none }
"""


def _text(x: float, y: float, content: str, attributes: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}"{attributes}>{escape(content)}</text>'


def _panel(row: dict[str, Result], top: int) -> list[str]:
    """One benchmark, on a scale of its own that starts at zero."""
    first = next(iter(row.values()))
    unit = first["unit"] + (", lower is better" if first["unit"] in LOWER_IS_BETTER else "")
    parts = [_text(0, top + 14, f"{first['title']} ({unit})", ' class="title"')]
    scale = LONGEST / max(result["max"] for result in row.values())
    ratio = advantage(row)
    for index, (library, result) in enumerate(row.items()):
        y, label = top + HEADING + index * BAR_PITCH, number(result["median"])
        style = ' class="ours"' if library == "feedline" else ""
        if style and ratio is not None:
            label += f" ({ratio:.0%})" if "resident" in row else f" ({ratio:.1f}\u00d7)"
        low, length, high = (scale * result[key] for key in ("min", "median", "max"))
        parts += [
            _text(LEFT - 8, y + 12, NAMES[library], f' text-anchor="end"{style}'),
            f'<rect x="{LEFT}" y="{y}" width="{length:.1f}" height="{BAR}" rx="2"{style}/>',
            f'<path d="M{LEFT + low:.1f} {y + BAR / 2}H{LEFT + high:.1f}"/>',
            _text(LEFT + high + 8, y + 12, label, style),
        ]
    return parts


def draw(saved: dict[str, Any], names: list[str] | None = None) -> str:
    """By default, draws the rows that have something to compare."""
    rows = by_row([result for result in saved["results"] if "error" not in result])
    if unknown := set(names or []) - set(rows):
        raise SystemExit(f"expected rows with results {list(rows)}, got {sorted(unknown)}")
    parts, top = [], 0
    for name in names or [name for name, row in rows.items() if len(row) > 1] or rows:
        parts += _panel(rows[name], top)
        top += HEADING + len(rows[name]) * BAR_PITCH + GAP
    machine = saved["machine"]
    hardware = ", ".join(
        filter(None, [machine["gpu"], f"{machine['cores']} cores", machine["cpu"]])
    )
    method = f"Medians of {saved['settings']['repeats']} runs; lines show the range."
    parts += [_text(0, top + 10, hardware), _text(0, top + 28, method)]
    height = top + 36
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" '
            f'viewBox="0 0 {WIDTH} {height}" role="img">',
            f"<title>Benchmarks on {escape(hardware)}</title>",
            f"<style>{STYLE}</style>",
            *parts,
            "</svg>\n",
        ]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("json", type=Path)
    parser.add_argument("svg", type=Path)
    parser.add_argument("--only", help="the rows to draw, in order, with commas")
    args = parser.parse_args()
    names = args.only.split(",") if args.only else None
    args.svg.write_text(draw(json.loads(args.json.read_text()), names), encoding="utf-8")


if __name__ == "__main__":
    main()
