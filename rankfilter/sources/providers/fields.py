"""Helpers for the providers' own files."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import Any

from rankfilter.support.queries import expression, keywords


def pick(results: Iterable[Mapping[str, Any]], **names: str) -> list[dict[str, Any]]:
    """Return the results with their fields under our names.

    Each keyword maps one of our fields to the service's name for it. Of several names, separated by spaces,
    the first that has a value is used.
    """
    return [
        {field: next(filter(None, map(result.get, theirs.split())), None) for field, theirs in names.items()}
        for result in results
    ]


def given(**options: object) -> dict[str, Any]:
    """Return the options that have a value, with dates as ISO text."""
    return {
        name: str(value) if isinstance(value, date) else value for name, value in options.items() if value
    }


def within(text: str, max_chars: int, max_words: int = 1000) -> str:
    """Return as many of the text's whole words as fit within a service's limits."""
    text = " ".join(text.split()[:max_words])
    return text if len(text) <= max_chars else text[: max_chars + 1].rsplit(" ", 1)[0][:max_chars]


def as_expression(question: str, max_chars: int) -> str:
    """Return the question as a search expression of at most `max_chars` characters.

    An expression that is too long is sent as plain words instead, since half of one would not be valid.
    """
    whole = expression(question) or question
    return whole if len(whole) <= max_chars else within(" ".join(keywords(question)) or question, max_chars)
