"""What a title or a text says, once a database's markup and placeholders are gone."""

import re

from rankfilter.support.markup import without_markup
from rankfilter.support.text import tidy

_NO_TEXT = re.compile(
    r"[\[(]?(no (abstract|summary|title|description|author name)( is)?( available| provided| found)?"
    r"( for this (article|item|record))?|(abstract|summary|title) (is )?(not "
    r"available|unavailable|missing))\.?[\])]?\.?",
    re.IGNORECASE,
)
_MISSING = {"NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null", "None", "-"}


def is_missing(value: str) -> bool:
    """Return True if the value is how R, pandas or a spreadsheet writes an empty cell."""
    return value in _MISSING


def cleaned(text: str, *, markup: bool = True) -> str:
    """Return the tidied text, or "" if it is only a placeholder such as "No abstract available".

    Markup is removed too, unless `markup` is False.
    """
    text = tidy(without_markup(text) if markup else text)
    return "" if len(text) < 60 and _NO_TEXT.fullmatch(text) else text
