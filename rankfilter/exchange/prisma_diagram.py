"""The flow diagram as SVG, laid out as PRISMA 2020's template is."""

import textwrap
from dataclasses import dataclass

from rankfilter.exchange.prisma import Box, Flow
from rankfilter.exchange.templates import render
from rankfilter.support.text import shorten

_LINE, _PADDING, _GAP, _TOP = 17, 12, 30, 56
_COLUMN_CHARS = 41


@dataclass(frozen=True)
class _Drawn:
    lines: list[tuple[str, bool]]  # each with whether it is a part

    @property
    def height(self) -> int:
        return len(self.lines) * _LINE + 2 * _PADDING


def as_svg(flow: Flow) -> bytes:
    """Draw three rows. Sources that were added by hand get two more columns, as "other methods"."""
    removed = [flow.duplicates, flow.automated, flow.unread]
    set_aside = [flow.excluded, flow.undecided] if flow.undecided.total else [flow.excluded]
    grid = [[[flow.identified], removed], [[flow.screened], set_aside], [[flow.sought], []]]
    if flow.added.total:
        grid[0] += [[flow.added], [flow.added_not_sought] if flow.added_not_sought.total else []]
        grid[2] += [[flow.added_sought]]
    rows, top = [], _TOP
    for cells in grid:
        drawn = [_Drawn([line for box in cell for line in _lines(box)]) for cell in cells]
        height = max(92, *(cell.height for cell in drawn))
        rows.append({"cells": drawn, "top": top, "height": height})
        top += height + _GAP
    return render("prisma.svg", rows=rows, height=top + 6, line=_LINE, has_added=flow.added.total).encode()


def _lines(box: Box) -> list[tuple[str, bool]]:
    entries = [(box.name, box.total, False), *((part, n, True) for part, n in box.parts.items() if part)]
    return [
        (line, is_part)
        for name, count, is_part in entries
        for line in textwrap.wrap(f"{shorten(name, 120)} (n\u00a0=\u00a0{count:,})", _COLUMN_CHARS)
    ]
