"""Finding the wording that gives a web page away. cues.toml holds the patterns."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from rankfilter.judges.substance import terms

_MAX_CHARS = 600  # a long text may mention anything


@dataclass(frozen=True)
class Cue:
    flag: str  # such as "sales"
    words: str  # the same, for people
    phrase: str  # as the text has it


def cues(question: str, title: str, snippet: str) -> list[Cue]:
    """Return the cues in a text's opening.

    A phrase that is the question's own subject is none: a page on free trials will name them.
    """
    text, asked, found = f"{title}\n{snippet}"[:_MAX_CHARS], set(terms(question)), []
    for flag, words, pattern in _patterns():
        if match := pattern.search(text):
            own = set(terms(match[0]))
            if not own or 2 * len(own & asked) < len(own):
                found.append(Cue(flag, words, match[0].strip()))
    return found


@cache
def signs() -> dict[str, Any]:
    """Return the contents of cues.toml."""
    return tomllib.loads((files("rankfilter.judges") / "cues.toml").read_text(encoding="utf-8"))


@cache
def _patterns() -> list[tuple[str, str, re.Pattern[str]]]:
    return [
        (flag, sign["words"], re.compile(rf"(?<!\w)(?:{pattern})", re.IGNORECASE))
        for flag, sign in signs().items()
        for pattern in sign["patterns"]
    ]
