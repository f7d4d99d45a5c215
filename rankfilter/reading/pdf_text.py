"""A PDF's text as it reads: with its exponents, and with the words whole that a line's end had broken."""

import math
import re
import unicodedata
from collections.abc import Sequence
from typing import Any, NamedTuple

import pypdf

from rankfilter.support.markup import raised

_BROKEN = re.compile(r"\b(\w+)[-‐\u00ad] ?\n ?(\w+)")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_EXPONENT = re.compile(r"[-−–+]?\d{0,3}")
_SMALLER, _HIGHER = 0.85, 0.15  # shares of the size of the type before it


class _Piece(NamedTuple):
    text: str
    size: float
    height: float  # of its baseline, above the page's foot


def page_text(page: pypdf.PageObject) -> str:
    """Return one page's lines. A PDF has no mark for an exponent, which is only smaller type set higher."""
    pieces: list[_Piece] = []
    rise = shown_rise = 0.0

    def before_operator(operator: bytes, operands: Sequence[Any], *_: Any) -> None:
        nonlocal rise, shown_rise
        if operator == b"Ts":
            rise = float(operands[0])
        elif operator in (b"Tj", b"TJ"):
            shown_rise = rise

    def on_text(text: str, page_matrix: list[float], text_matrix: list[float], _: Any, size: float) -> None:
        matrix = pypdf.mult(text_matrix, page_matrix)
        scale = math.hypot(matrix[2], matrix[3])
        if text:
            pieces.append(_Piece(text, size * scale, matrix[5] + shown_rise * scale))

    page.extract_text(visitor_operand_before=before_operator, visitor_text=on_text)
    text = ""
    line: _Piece | None = None
    for piece in pieces:
        words = piece.text.strip()
        if line and words and _EXPONENT.fullmatch(words) and _is_raised(piece, line):
            text = text.rstrip() + raised(words) + piece.text[len(piece.text.rstrip()) :]
        else:
            text += piece.text
            if words:
                line = piece
    return text


def _is_raised(piece: _Piece, line: _Piece) -> bool:
    return piece.size < _SMALLER * line.size and _HIGHER < (piece.height - line.height) / line.size < 1


def as_prose(lines: str) -> str:
    """Join the lines, which end where the paper does and not where a sentence does."""
    lines = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), lines)
    words = set(re.findall(r"\w+(?:-\w+)*", _BROKEN.sub(" ", lines).lower()))

    def joined(broken: re.Match[str]) -> str:
        first, second = broken.groups()
        whole, hyphenated = first + second, f"{first}-{second}"
        if not (first.isalpha() and second.isalpha() and second.islower()) or first.isupper():
            return hyphenated  # such as 10-20, or COVID-related
        if whole.lower() in words:
            return whole
        # The rest of the paper shows which hyphens belong to their word.
        is_compound = hyphenated.lower() in words or (len(first) > 3 and {first.lower(), second} <= words)
        return hyphenated if is_compound else whole

    return re.sub(r"(?<![.!?:])\n", " ", _BROKEN.sub(joined, lines))
