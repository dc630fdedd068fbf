"""Results as text."""

from __future__ import annotations

from collections.abc import Sequence

from measure import Result

NAMES = {"feedline": "feedline", "dali": "DALI", "torch": "DataLoader", "resident": "No loading"}
LOWER_IS_BETTER = ("µs", "MB")


def number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}"


def by_row(results: Sequence[Result]) -> dict[str, dict[str, Result]]:
    rows: dict[str, dict[str, Result]] = {}
    for result in results:
        rows.setdefault(result["row"], {})[result["library"]] = result
    return rows


def advantage(row: dict[str, Result]) -> float | None:
    """How many times better feedline is than the best of the others."""
    measured = {library: result for library, result in row.items() if "error" not in result}
    ours = measured.pop("feedline", None)
    if ours is None or not measured:
        return None
    others = [result["median"] for result in measured.values()]
    if ours["unit"] in LOWER_IS_BETTER:
        return float(min(others) / ours["median"])
    return float(ours["median"] / max(others))


def _figure(result: Result) -> str:
    if "error" in result:
        return "failed"
    if len(result["values"]) == 1:
        return number(result["median"])
    return f"{number(result['median'])} ({number(result['min'])} to {number(result['max'])})"


def line(result: Result) -> str:
    """All that is known about one result."""
    start = f"{result['row']:<13}{NAMES[result['library']]:<11}"
    if "error" in result:
        return f"{start}failed: {result['error']}"
    notes = [f"{_figure(result)} {result['unit']}"]
    if "cpu_us_per_image" in result:
        notes.append(f"{number(result['cpu_us_per_image'])} µs of CPU for an image")
    if result.get("cpu_fallbacks"):
        total = f" of {result['images']:,}" if "images" in result else ""
        notes.append(f"{result['cpu_fallbacks']:,}{total} images left to the CPU")
    if "driver_mb" in result:
        notes.append(f"over time {result['pool_mb']}, by the driver's count {result['driver_mb']}")
    settings = result.get("settings", {})
    notes += (f"{key}={value}" for key, value in settings.items() if not key.endswith("_hint"))
    return start + ", ".join(notes)


def table(results: Sequence[Result]) -> str:
    """Markdown, with the median (and the range) of each result."""
    libraries = [name for name in NAMES if any(r["library"] == name for r in results)]
    lines = [["Benchmark", "Unit", *(NAMES[name] for name in libraries), "Against the best other"]]

    def add(title: str, row: dict[str, Result]) -> None:
        unit = next((result["unit"] for result in row.values() if "unit" in result), "")
        figures = [_figure(row[name]) if name in row else "" for name in libraries]
        ratio = advantage(row)
        lines.append([title, unit, *figures, "" if ratio is None else f"{ratio:.2f}x"])

    def alone(value: float, unit: str) -> Result:
        return {"unit": unit, "median": value, "values": [value]}

    for name, row in by_row(results).items():
        add(next(iter(row.values()))["title"], row)
        key = "cpu_us_per_image"
        if name == "reference" and (timed := [lib for lib in row if key in row[lib]]):
            add("Host CPU time for an image", {lib: alone(row[lib][key], "µs") for lib in timed})
        if readings := row.get("feedline", {}).get("driver_mb"):
            add("The same, by the driver's count", {"feedline": alone(max(readings), "MB")})

    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    return "\n".join("| " + " | ".join(map(str.ljust, cells, widths)) + " |" for cells in lines)
