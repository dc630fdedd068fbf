"""How Jupyter shows tensors and batches. None leaves one that holds no images to its text."""

from __future__ import annotations

import base64
import html
import os

from .._enums import DALIDataType
from .._text import printable
from ..tensors import _Data, _Tensor
from ._pictures import Strip, image_layout, strips
from ._sheet import arrange, encode_png, first_samples, grid

_COLUMNS, _SIZE_IN_BATCH, _SIZE_ALONE = 8, 128, 512
#: Without a layout, anything narrower is more likely a table, such as one of boxes.
_SHORTEST_SIDE = 8


def is_image(sample: _Tensor) -> bool:
    shape = sample.shape()
    layout = image_layout(shape, sample.layout())
    if layout is None or sample.layout():
        return layout is not None
    is_large = min(shape[layout.index(axis)] for axis in "HW") >= _SHORTEST_SIDE
    return is_large and ("C" in layout or sample.dtype in (DALIDataType.UINT8, DALIDataType.BOOL))


def _shown(data: _Data) -> tuple[list[Strip], tuple[float, float], int] | None:
    samples, total = first_samples(data, None, None)
    if not any(map(is_image, samples)):
        return None
    is_alone = total == 1 and samples[0].ndim() <= 3 and not set(samples[0].layout()) & set("FD")
    shown, limits = strips(
        samples, _COLUMNS, _SIZE_ALONE if is_alone else _SIZE_IN_BATCH, None, None
    )
    return (shown, limits, total) if any(strip.frames for strip in shown) else None


def as_png(data: _Data) -> bytes | None:
    found = _shown(data)
    return None if found is None else encode_png(arrange(found[0], _COLUMNS))


def _figure(strip: Strip) -> str:
    pixels = grid([strip.frames])
    source = html.escape(printable(strip.sample.source_info()))
    name = html.escape(printable(os.path.basename(strip.sample.source_info())))
    shape = " &times; ".join(map(str, strip.sample.shape()))
    encoded = base64.b64encode(encode_png(pixels)).decode()
    # The classes keep MathJax from taking what is between two dollars in a name as a formula.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore" title="{source}" style="text-align:center;'
        f"width:{max(pixels.shape[1], _SIZE_IN_BATCH + 4)}px;max-width:100%;font-size:11px;"
        'overflow:hidden;text-overflow:ellipsis;white-space:nowrap">'
        f'<img src="data:image/png;base64,{encoded}"><br>{shape}<br>{name}</div>'
    )


def as_html(data: _Data) -> str | None:
    if (found := _shown(data)) is None:
        return None
    shown, (black, white), total = found
    facts = [type(data).__name__, data.dtype.name, data.layout()]
    if total > 1:
        facts.append(f"{total} samples" + f", the first {len(shown)} shown" * (len(shown) < total))
    if (black, white) != (0, 255):
        facts.append(f"black is {black:.3g} and white {white:.3g}")
    heading = html.escape(printable(", ".join(filter(None, facts))))
    figures = "".join(map(_figure, shown))
    return (
        f"<div><code>{heading}</code>"
        f'<div style="display:flex;flex-wrap:wrap;align-items:flex-end;gap:4px">'
        f"{figures}</div></div>"
    )
