"""Turning markup into plain text that says the same. Exponents stay, as do `x < 5` and `List<int>`."""

import html
import re

_INLINE = "strong|b|em|i|u|span|mark|sub|sup|inf|scp|sc|italic|bold|a|font|small|ext-link|underline"
_BLOCKS = "p|br|div|h[1-6]|li|ul|ol|sec|title|abstract|abstracttext"
_TAG = re.compile(
    rf"<(/?)((?:jats|mml|ns\d):[\w-]+|{_INLINE}|{_BLOCKS})(?:\s+[\w:-]+=[^<>]{{0,500}})?\s*(/?)>",
    re.IGNORECASE,
)
_BLOCK = re.compile(rf"(jats:)?({_BLOCKS})", re.IGNORECASE)
_ENTITY = re.compile(r"&(#\d{1,7}|#x[0-9a-f]{1,6}|[a-z][a-z0-9]{1,30});", re.IGNORECASE)
_RAISED = re.compile(r"<(?:jats:)?sup\b[^<>]{0,200}>(.{0,200}?)</(?:jats:)?sup>", re.IGNORECASE | re.DOTALL)
_LOWERED = re.compile(
    r"(\d?)<(?:jats:)?(?:sub|inf)>([^<>]{1,30})</(?:jats:)?(?:sub|inf)>(?=(\d?))", re.IGNORECASE
)
_STRUCK = re.compile(r"<(s|del|strike)(?:\s[^<>]{0,200})?>.{0,500}?</\1>", re.IGNORECASE | re.DOTALL)
_MATH_POWER = re.compile(r"(<mml:msup>\s*<(mml:\w+)[^<>]*>.{0,200}?</\2>)(.{0,300}?)</mml:msup>", re.DOTALL)
_FOOTNOTE = re.compile(r"<(a|(jats:)?xref)\s", re.IGNORECASE)
_SUPERSCRIPTS = str.maketrans("0123456789+-−–=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿ")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def raised(text: str) -> str:
    """Return a superscript as plain text: "⁶" where Unicode has its signs, and else as in "^(0.5)"."""
    text = text.strip()
    if not any(map(str.isalnum, text)) and text not in ("+", "-", "−", "–"):  # such as ®
        return text
    if text in ("st", "nd", "rd", "th", "TM"):
        return text
    if all(ord(character) in _SUPERSCRIPTS or character in ", " for character in text):
        return text.translate(_SUPERSCRIPTS)
    return f"^{text}" if len(text) == 1 else f"^({text})"


def _superscript(found: re.Match[str]) -> str:
    if _FOOTNOTE.search(found[1]):
        return ""
    return raised(html.unescape(re.sub("<[^<>]*>", "", found[1])))


def _subscript(found: re.Match[str]) -> str:
    """Leave CO2 as people type it, and lower only digits that would run into another number."""
    before, lowered, after = found.groups()
    return before + (lowered.translate(_SUBSCRIPTS) if before or after else lowered)


def without_markup(text: str, *, known_html: bool = False) -> str:
    """Return plain text. Unless it is known to be HTML, a lone `<b>` may be a type's parameter, and stays."""
    if "</" in text:
        text = _MATH_POWER.sub(r"\1<sup>\3</sup>", _STRUCK.sub("", text))
        text = _LOWERED.sub(_subscript, _RAISED.sub(_superscript, text))
    if "<" in text:
        closed = {tag[2].lower() for tag in _TAG.finditer(text) if tag[1] or tag[3]} | {"br", "p"}

        def instead(tag: re.Match[str]) -> str:
            if known_html or ":" in tag[2] or tag[2].lower() in closed:
                return "\n" if _BLOCK.fullmatch(tag[2]) else ""
            return tag[0]

        text = _TAG.sub(instead, text)
    if "&" in text:
        text = html.unescape(text) if known_html else _ENTITY.sub(_character, text)
    return text


def _character(entity: re.Match[str]) -> str:
    """Return the character that an entity stands for, or the entity itself if it is unknown.

    `unescape` alone would also read the start of a longer name, as in "&notes;".
    """
    found = html.unescape(entity[0])
    return found if len(found) <= 2 else entity[0]
