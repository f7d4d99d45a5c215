"""Reading a column of dates, without guessing."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, timedelta

_YEAR_FIRST = re.compile(r"(\d{4})(?:\.0|[-/.](\d\d?)(?:[-/.](\d\d?)(?:[T ].*)?)?)?/*")
_COMPACT = re.compile(r"(\d{4})(\d\d)(\d\d)")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)(?:[T ,].*)?")
_SERIAL = re.compile(r"[2-6]\d{4}(\.\d+)?")  # a spreadsheet's day count, for 1954 to 2091
_TIMESTAMP = re.compile(r"(\d{10})(\d{3}|\.\d+)?")
_NO_DATE = {"", "-", "na", "n/a", "nan", "nat", "none", "null", "n.d.", "unknown"}


@dataclass(frozen=True)
class Dates:
    read: dict[str, str]  # from the spelling to 2024, 2024-03 or 2024-03-15
    ambiguous: frozenset[str]
    unreadable: frozenset[str]


def read_dates(spellings: Iterable[str]) -> Dates:
    """Dates such as 31/01/2024 settle the order of day and month for the whole column."""
    texts = {text for text in spellings if text.lower() not in _NO_DATE}
    year_last = {text: match for text in texts if (match := _YEAR_LAST.fullmatch(text))}
    day_first = any(int(match[1]) > 12 >= int(match[3]) for match in year_last.values())
    month_first = any(int(match[3]) > 12 >= int(match[1]) for match in year_last.values())
    read, ambiguous = {}, set()
    for text in texts:
        if match := year_last.get(text):
            first, second = int(match[1]), int(match[3])
            if first != second and max(first, second) <= 12 and day_first == month_first:
                ambiguous.add(text)
                continue
            day, month = (first, second) if first > 12 or (second <= 12 and day_first) else (second, first)
            year = int(match[4]) if len(match[4]) == 4 else datetime.strptime(match[4], "%y").year
            found = _iso(year, month, day)
        else:
            found = _unambiguous(text)
        if found:
            read[text] = found
    return Dates(read, frozenset(ambiguous), frozenset(texts - ambiguous - read.keys()))


def _unambiguous(text: str) -> str:
    if match := _YEAR_FIRST.fullmatch(text) or _COMPACT.fullmatch(text):
        return _iso(*(int(part) for part in match.groups() if part))
    if _SERIAL.fullmatch(text):
        return (date(1899, 12, 30) + timedelta(days=int(float(text)))).isoformat()
    if match := _TIMESTAMP.fullmatch(text):
        return (date(1970, 1, 1) + timedelta(seconds=int(match[1]))).isoformat()
    # Without a year, a date would be read as this year's; "3 days ago" counts from an unknown day.
    return _in_words(text) if len(text) <= 50 and re.search(r"\d{4}", text) else ""


def _in_words(text: str) -> str:
    from dateparser.date import DateDataParser  # slow to import, and most files never need it

    settings = {"PARSERS": ["absolute-time"], "REQUIRE_PARTS": ["year"], "PREFER_DAY_OF_MONTH": "first"}
    found = DateDataParser(settings=settings).get_date_data(text)
    if found["date_obj"] is None:
        return ""
    return str(found["date_obj"].date().isoformat())[: {"year": 4, "month": 7}.get(str(found["period"]), 10)]


def _iso(*parts: int) -> str:
    try:
        whole = date(*(*parts, 1, 1)[:3])
    except ValueError:
        return ""
    return whole.isoformat()[: 1 + 3 * len(parts)]
