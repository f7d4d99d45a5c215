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
    top: int
    lines: list[tuple[str, bool]]  # each with whether it is a part

    @property
    def height(self) -> int:
        return len(self.lines) * _LINE + 2 * _PADDING


def as_svg(flow: Flow) -> bytes:
    removed = [flow.duplicates, flow.automated, *[flow.unread] * bool(flow.unread.total)]
    steps: tuple[tuple[str, list[Box], list[Box]], ...] = (
        ("Identification", [flow.identified], removed),
        ("Screening", [flow.screened], [flow.excluded, *[flow.undecided] * bool(flow.undecided.total)]),
        ("Included", [flow.included], []),
    )
    rows, top = [], _TOP
    for phase, *sides in steps:
        left, right = (_Drawn(top, [line for box in side for line in _lines(box)]) for side in sides)
        height = max(left.height, right.height, 92)
        rows.append({"phase": phase, "left": left, "right": right, "top": top, "height": height})
        top += height + _GAP
    return render("prisma.svg", rows=rows, height=top + 6, line=_LINE, gap=_GAP).encode()


def _lines(box: Box) -> list[tuple[str, bool]]:
    entries = [(box.name, box.total, False), *((part, n, True) for part, n in box.parts.items() if part)]
    return [
        (line, is_part)
        for name, count, is_part in entries
        for line in textwrap.wrap(f"{shorten(name, 120)} (n\u00a0=\u00a0{count:,})", _COLUMN_CHARS)
    ]
