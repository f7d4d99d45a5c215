"""Dates that are as precise as they were given: 2024, 2024-03 or 2024-03-15."""

import calendar
from datetime import date


def first_day(text: str) -> date:
    """Return the first day that a date covers, such as 1 March for 2024-03."""
    return date.fromisoformat(f"{text}-01-01"[:10])


def last_day(text: str) -> date:
    """Return the last day that a date covers, such as 31 March for 2024-03."""
    year, month, day = [*map(int, text.split("-")), 0, 0][:3]
    return date(year, month or 12, day or calendar.monthrange(year, month or 12)[1])


def is_before(one: str, other: str) -> bool:
    """Return True if one date surely is before the other. An empty one is before and after nothing."""
    precision = min(len(one), len(other))
    return one[:precision] < other[:precision]
