"""Asking an LLM to fill a question's columns, and checking what it wrote against the text."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from rankfilter.domain import quotes
from rankfilter.domain.columns import UNCLEAR, VERDICTS, Cell, Column
from rankfilter.llm.answers import TEXT, record
from rankfilter.support.text import one_line, shorten

ROOM_EACH = 90  # tokens reserved for each cell in a reply
LIKELY_EACH = 40  # tokens that a cell usually takes

_MAX_VALUE_CHARS = 300
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_NO_VALUE = re.compile(r"|n/?a|null|unknown|unclear|not (stated|reported|given|specified|mentioned)", re.I)
# The quote comes first, so that the model finds its evidence before it decides.
_VERDICT = record(quote=TEXT, verdict={"type": "string", "enum": list(VERDICTS)})
_VALUE = record(quote=TEXT, value=TEXT)


def request(columns: Sequence[Column]) -> dict[str, dict[str, str]]:
    """Return the part of a request that names the columns."""
    return {
        group: {
            label: f"{column.name}: {column.description}" if column.description else column.name
            for label, column in labelled.items()
        }
        for group, labelled in _groups(columns).items()
    }


def schema(columns: Sequence[Column]) -> dict[str, object]:
    """Return the properties that a reply needs for the columns."""
    return {
        group: record(**dict.fromkeys(labelled, _VERDICT if group == "criteria" else _VALUE))
        for group, labelled in _groups(columns).items()
    }


def read(entry: Mapping[str, Any], columns: Sequence[Column], text: str) -> dict[str, Cell]:
    """Return the cells that a reply filled properly. Without a true quote, nothing is claimed."""
    cells = {}
    for group, labelled in _groups(columns).items():
        given = entry.get(group)
        for label, column in labelled.items():
            if isinstance(given, dict) and label in given and (cell := _cell(given[label], column, text)):
                cells[column.key] = cell
    return cells


def _groups(columns: Sequence[Column]) -> dict[str, dict[str, Column]]:
    """Return the columns by group ("criteria" or "fields"), and within each by a label such as c1.

    Answers go by label and not by position, so that none can slip to a neighbouring column.
    """
    criteria = [column for column in columns if column.is_criterion]
    fields = [column for column in columns if not column.is_criterion]
    return {
        group: {f"{group[0]}{number}": column for number, column in enumerate(some, start=1)}
        for group, some in (("criteria", criteria), ("fields", fields))
        if some
    }


def _cell(said: object, column: Column, text: str) -> Cell | None:
    """Return the cell for the model's answer on one column, or None if the answer is malformed.

    An answer whose quote is not in the text gives an unclear verdict or an empty value.
    """
    if said is None and not column.is_criterion:
        return Cell("")
    if not isinstance(said, dict):
        return None
    claimed = said.get("quote")
    checked = quotes.check(text, [claimed]) if isinstance(claimed, str) else ()
    quote = next((one_line(each.text) for each in checked if each.start is not None), "")
    if column.is_criterion:
        verdict = str(said.get("verdict")).strip().lower().replace("_", " ")
        if verdict not in VERDICTS:
            return None
        return Cell(verdict, quote) if quote and verdict != UNCLEAR else Cell(UNCLEAR)

    if "value" not in said or isinstance(said["value"], dict | list):
        return None
    value = "" if said["value"] is None else one_line(str(said["value"]))
    if not quote or _NO_VALUE.fullmatch(value) or not _has_its_numbers(value, quote):
        return Cell("")
    return Cell(shorten(value, _MAX_VALUE_CHARS), quote)


def _has_its_numbers(value: str, quote: str) -> bool:
    """Return True if every number in the value is also in the quote, in digits or as a word.

    A true quote does not vouch for a number that is not in it.
    """

    def numbers(text: str) -> set[str]:
        return {re.sub(r",(?=\d{3}\b)", "", each).replace(",", ".") for each in _NUMBER.findall(text)}

    spelled = {str(number) for number, word in enumerate(_WORDS) if re.search(rf"(?i)\b{word}\b", quote)}
    return numbers(value) <= numbers(quote) | spelled
