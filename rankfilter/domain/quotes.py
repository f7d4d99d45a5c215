"""Checking that a quote is in its text."""

import re
import unicodedata

from rankfilter.domain.records import Quote
from rankfilter.support.text import one_line, shorten

_MIN_CHARS = 12  # a word or two would be found in any page, and prove nothing
_MAX_CHARS = 2_000
_PLAIN_MARKS = str.maketrans("‘’‚“”„«»‐‑–—−", '\'\'\'"""""-----', "\u00ad\u200b^")
_HYPHEN_IN_WORD = re.compile(r"(?<=[^\W\d])[-‐‑–](?=\s?[^\W\d])")
_EDGES = re.compile(r"""^[\s"“'‘…]+|^\.{3}|[\s"”'’….]+$""")


def check(text: str, quotes: list[str]) -> tuple[Quote, ...]:
    """Look for each distinct quote in the text, and return it with its place if it is there.

    Spacing, case and the style of punctuation may differ. A quote that is found is returned in the text's own
    wording.
    """
    folded = _folded(text)
    places = [place for place, part in enumerate(folded) for _ in part]
    page = "".join(folded)
    checked = []
    for quote in dict.fromkeys(filter(None, map(one_line, quotes))):
        wanted = "".join(_folded(_EDGES.sub("", quote[:_MAX_CHARS])))
        at = page.find(wanted) if len(wanted.encode()) >= _MIN_CHARS else -1
        if at >= 0:
            start, end = places[at], places[at + len(wanted) - 1] + 1
            if text[end : end + 1] == "." and quote.rstrip('"”').endswith("."):
                end += 1  # the full stop was left out of the search, and belongs to the quote
        if at < 0 or _splits_a_word(text, start) or _splits_a_word(text, end):
            checked.append(Quote(shorten(quote, _MAX_CHARS)))
        else:
            checked.append(Quote(text[start:end], start))
    return tuple(checked)


def _folded(text: str) -> list[str]:
    """Return each character's form for comparing.

    A hyphen within a word is left out, since it may only mark the end of a line.
    """
    folded = [_fold(character) for character in text]
    for hyphen in _HYPHEN_IN_WORD.finditer(text):
        folded[hyphen.start()] = ""
    return folded


def _fold(character: str) -> str:
    if character.isspace():
        return ""
    return unicodedata.normalize("NFKC", character).casefold().translate(_PLAIN_MARKS)


def _splits_a_word(text: str, place: int) -> bool:
    """Return True where a quote would find "safe" in "unsafe", 5 in 5.8, or 10 in 10⁶."""
    before, after = text[max(place - 2, 0) : place], text[place : place + 2]
    return bool(
        re.search(r"[a-zA-Z0-9]\|[a-zA-Z0-9]|\d\|[.,]\d|\d[.,]\|\d|\d\|[⁰¹²³⁴-⁹⁻^]", f"{before}|{after}")
    )
