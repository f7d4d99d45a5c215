"""Tidying, comparing and counting text."""

import hashlib
import json
import re
import unicodedata
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar, cast

Value = TypeVar("Value")

COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
# Colour codes and controls, marks that reverse the text after them, and what SQLite or XML refuses.
_UNPRINTABLE = re.compile(
    r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)
_IDEOGRAPH = re.compile("[\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]")  # says as much as three letters
_SYLLABLE = re.compile("[\u3040-\u30ff\uac00-\ud7af]")  # kana and hangul say as much as two

FILLER = frozenset(
    "a about an and are as at be been by can did do does for from has have how in is it its much of on or "  # noqa: SIM905
    "than that the their to very was were what when where which who why will with".split()
)


def printable(text: str) -> str:
    """Return the text without colour codes, control characters, and whatever SQLite or XML refuses."""
    return _UNPRINTABLE.sub("", text)


def tidy(text: str) -> str:
    """Return the same words, with one spelling for accents, spaces and line ends."""
    lines = unicodedata.normalize("NFC", printable(text)).splitlines()
    return "\n".join(" ".join(words) for line in lines if (words := line.split()))


def one_line(text: str) -> str:
    return tidy(text).replace("\n", " ")


def in_single_lines(value: Value) -> Value:
    """Return a record with each text in it, however deep, as one printable line.

    Whatever is written into a document passes through here, so that no text can start a block or break XML.
    """
    found: Any = value
    if isinstance(value, str):
        found = one_line(value)
    elif isinstance(value, list | tuple):
        found = [in_single_lines(item) for item in value]
    elif is_dataclass(value) and not isinstance(value, type):
        found = replace(
            value, **{each.name: in_single_lines(getattr(value, each.name)) for each in fields(value)}
        )
    return cast(Value, found)


def fold(text: str) -> str:
    """Return a form of the text for comparing, which ignores letter case, character width and spacing."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def shorten(text: str, limit: int) -> str:
    """Return the text in at most `limit` characters, with an ellipsis at the end if it was cut."""
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


def fair_length(text: str) -> int:
    """Return about how many characters the text would take in English."""
    return len(text) + 2 * len(_IDEOGRAPH.findall(text)) + len(_SYLLABLE.findall(text))


def digest(*parts: object) -> str:
    """Return a hash of the parts as 32 hexadecimal digits. The parts must be values that JSON can hold."""
    return hashlib.blake2b(json.dumps(parts).encode(), digest_size=16).hexdigest()


def short_digest(text: str) -> int:
    """Return a hash of the text that fits one of SQLite's integers."""
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest(), signed=True)


def counted(count: int, noun: str, plural: str = "") -> str:
    """Return a count with its noun, such as "1 label" or "1,200 labels"."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def percent(share: float) -> str:
    """Return a share as a percentage without needless zeros, such as "97.5%"."""
    return f"{round(share * 100, 6):g}%"
