"""Helpers for the providers' own files."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import Any

from rankfilter.support.queries import expression, keywords


def pick(results: Iterable[Mapping[str, Any]], **names: str) -> list[dict[str, Any]]:
    """Renames each result's fields. Of several names, split by spaces, the first with a value wins."""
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
    """As many whole words as a service accepts."""
    text = " ".join(text.split()[:max_words])
    return text if len(text) <= max_chars else text[: max_chars + 1].rsplit(" ", 1)[0][:max_chars]


def as_expression(question: str, max_chars: int) -> str:
    """One that is too long goes as plain words, since half an expression is none."""
    whole = expression(question) or question
    return whole if len(whole) <= max_chars else within(" ".join(keywords(question)) or question, max_chars)
