"""Tidying, comparing and counting text."""

import hashlib
import json
import re
import unicodedata

# Terminal colour codes, control characters, and half surrogate pairs, which SQLite refuses.
_UNPRINTABLE = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff\ufeff]")
_IDEOGRAPH = re.compile("[\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]")  # says as much as three letters
_SYLLABLE = re.compile("[\u3040-\u30ff\uac00-\ud7af]")  # kana and hangul say as much as two

FILLER = frozenset(
    "a about an and are as at be been by can did do does for from has have how in is it its much of on or "  # noqa: SIM905
    "than that the their to very was were what when where which who why will with".split()
)


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("", text)


def tidy(text: str) -> str:
    """The same words, with one spelling for accents, spaces and line ends."""
    lines = unicodedata.normalize("NFC", printable(text)).splitlines()
    return "\n".join(" ".join(words) for line in lines if (words := line.split()))


def one_line(text: str) -> str:
    return tidy(text).replace("\n", " ")


def fold(text: str) -> str:
    """A form for comparing, blind to letter case, character width and spacing."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


def fair_length(text: str) -> int:
    """Return about how many characters the text would take in English."""
    return len(text) + 2 * len(_IDEOGRAPH.findall(text)) + len(_SYLLABLE.findall(text))


def digest(*parts: object) -> str:
    return hashlib.blake2b(json.dumps(parts).encode(), digest_size=16).hexdigest()


def short_digest(text: str) -> int:
    """Fits one of SQLite's integers."""
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest(), signed=True)


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def percent(share: float) -> str:
    return f"{round(share * 100, 6):g}%"
