"""Wording that gives a page away. cues.toml holds the phrases."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from rankfilter.judges.substance import terms

FINDINGS = "Reports findings"
_WEAK_CHARS, _STRONG_CHARS, _FINDINGS_CHARS = (
    320,
    600,
    1_500,
)  # how far to look; a long text may mention anything


@dataclass(frozen=True)
class Cue:
    sign: str  # of what
    phrase: str  # as the text has it
    strong: bool


def cues(question: str, title: str, snippet: str) -> list[Cue]:
    """A phrase that is the question's own subject is none: a page on free trials will name them."""
    text, asked, found = f"{title}\n{snippet}", set(terms(question)), list[Cue]()
    for sign, strong, pattern, unless in _patterns():
        if unless and unless.search(question):
            continue
        reach = _FINDINGS_CHARS if sign == FINDINGS else _STRONG_CHARS if strong else _WEAK_CHARS
        for match in pattern.finditer(text, 0, reach):
            phrase, words = match[0].strip(), set(terms(match[0]))
            is_subject = sign != FINDINGS and 2 * len(words & asked) >= len(words) > 0
            if not is_subject and not any(phrase.lower() in cue.phrase.lower() for cue in found):
                found.append(Cue(sign, phrase, strong))
    return found


@cache
def signs() -> dict[str, Any]:
    """Return the contents of cues.toml."""
    return tomllib.loads((files("rankfilter.judges") / "cues.toml").read_text(encoding="utf-8"))


@cache
def _patterns() -> list[tuple[str, bool, re.Pattern[str], re.Pattern[str] | None]]:
    """The strong ones first."""
    found = []
    for strength in ("strong", "weak"):
        for sign, table in signs().items():
            phrases = table.get(strength, [])
            if strength == "weak" and "words" in table:
                phrases = [*phrases, rf"(?:{'|'.join(table['words'].split())})\b"]
            if phrases:
                pattern = re.compile(rf"(?:(?<!\w)|(?=[!?™®]))(?:{'|'.join(phrases)})", re.IGNORECASE)
                unless = re.compile(table["unless"], re.IGNORECASE) if "unless" in table else None
                found.append((sign, strength == "strong", pattern, unless))
    return found
