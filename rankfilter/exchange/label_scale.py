"""What a file's label values mean. An unknown scale is never guessed at."""

import re
from collections import Counter
from collections.abc import Mapping

from rankfilter.support.text import fold

LABELS = ("keep", "drop", "unsure")
_SPELLINGS = {
    "keep": "keep, kept, 1, yes, y, true, include, included, relevant",
    "drop": "drop, dropped, 0, no, n, false, exclude, excluded, irrelevant, not relevant",
    "unsure": "unsure, maybe",
    "": "na, n/a, #n/a, <na>, nan, null, undecided, unscreened, not seen, not_seen",
}
USUAL = {word: label for label, words in _SPELLINGS.items() for word in words.split(", ")}
_GRADE = re.compile(r"[-+]?\d\d?([.,]\d+)?")
NONE = "none"  # an empty cell as Python writes it, or a scale's lowest grade
_STRAY_SHARE = 0.2


def spelling(value: str) -> str:
    """Return a label value in a form for comparing: in lower case, and with "1.0" as "1"."""
    return re.sub(r"^([-+]?\d+)[.,]0+$", r"\1", fold(value).replace("−", "-"))


def meanings(values: Counter[str], mapped: Mapping[str, str]) -> dict[str, str | None]:
    """Return the label that each spelling means: "" for no label, and None where the user must still say.

    `mapped` holds what the user has said. Beside another grade, 0 and 1 mean nothing by themselves. Nor does
    "none" beside unknown words.
    """
    graded = any(_GRADE.fullmatch(value) and value not in USUAL for value in values)
    usual = dict(USUAL)
    if all(value in USUAL or value == NONE or _GRADE.fullmatch(value) for value in values):
        usual[NONE] = ""
    return {
        value: mapped.get(value, None if graded and _GRADE.fullmatch(value) else usual.get(value))
        for value in sorted(values)
    }


def unmatched(mapped: Mapping[str, str], values: Counter[str]) -> list[str]:
    """Return the mapped values that the file lacks. A numbered scale need not use each of its grades."""
    absent = [value for value in mapped if value not in values]
    if len(absent) < len(mapped):
        return [value for value in absent if not _GRADE.fullmatch(value)]
    return absent


def are_strays(unknown: list[str], values: Counter[str]) -> bool:
    """Return True if the unknown values look like slips of the hand: few, each used once, and no grades.

    A slip here and there casts no doubt on the known labels around it.
    """
    once = all(values[value] == 1 and not _GRADE.fullmatch(value) for value in unknown)
    return once and len(unknown) <= _STRAY_SHARE * values.total()
