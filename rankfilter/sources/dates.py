"""Reading a column of dates, without guessing."""

import re
import threading
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from itertools import takewhile
from typing import Any

_YEAR_FIRST = re.compile(r"(\d{4})(?:\.0|[-/.](\d\d?)(?:[-/.](\d\d?)(?:[T ].*)?)?)?/*")
_COMPACT = re.compile(r"(\d{4})(\d\d)(\d\d)")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)(?:[T ,].*)?")
_SERIAL = re.compile(r"[2-6]\d{4}(\.\d+)?")  # a spreadsheet's day count, for 1954 to 2091
_TIMESTAMP = re.compile(r"(\d{10})(\d{3}|\.\d+)?")
_NO_DATE = {"", "-", "na", "n/a", "nan", "nat", "none", "null", "n.d.", "unknown"}
_RELATIVE = re.compile(r"(\d+|an?) \w+ ago|yesterday|today", re.IGNORECASE)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?:{'|'.join(_MONTHS)})[a-z]*\.?"
_YEAR = re.compile(r"(?<!\d)(?:1[5-9]|20)\d\d(?!\d)")
# A journal's issue may span months, a season or two years.
_SPAN = re.compile(
    rf"{_MONTH}[ \d]*[-–/][ \d]*{_MONTH}|spring|summer|autumn|fall|winter|quarter|\bq[1-4]\b|suppl|"
    r"^\d{4} ?[-–/] ?\d{4}$",
    re.IGNORECASE,
)
_DAYS = re.compile(rf"(\d{{4}}) ({_MONTH}) \d\d? ?[-–] ?\d\d?", re.IGNORECASE)
# A spreadsheet turns "SEP 22" into "22-Sep".
_WITHOUT_YEAR = re.compile(rf"(?:(\d\d?)[ -])?({_MONTH})(?: (\d\d?)|-\d\d)?", re.IGNORECASE)
_MAX_FAILURES = 50  # each is tried in every language, so a column that holds no dates would take hours
_parsing = threading.Lock()  # dateparser shares its caches between threads


@dataclass(frozen=True)
class Dates:
    """The spellings in a column of dates, sorted into those that were read and those that could not be."""

    read: dict[str, str]  # from the spelling to 2024, 2024-03 or 2024-03-15
    ambiguous: frozenset[str]
    relative: frozenset[str]  # "3 days ago", where the day that it counts from is unknown
    unreadable: frozenset[str]


def put_together(dates: Sequence[str], month: str = "", day: str = "") -> str:
    """Return one date from a record's date columns, and from its month and day if it has them.

    That is usually the first of `dates`. If the first is only a year, or lacks one, and one of `dates` is a
    bare year, that year is joined with whatever names the month and the day.
    """
    first = dates[0]
    year = next((text[:4] for text in dates if re.fullmatch(r"\d{4}(\.0)?", text)), "")
    if not year:
        return first
    if _WITHOUT_YEAR.fullmatch(first):
        month = first
    elif not first.startswith(year) or len(first.removesuffix(".0")) > 4:
        has_year = _YEAR.search(first) or not any(map(str.isalpha, first))
        return first if has_year else year
    if named := _WITHOUT_YEAR.fullmatch(month):
        month = str(_MONTHS.index(named[2][:3].lower()) + 1)
        day = named[1] or named[3] or day
    parts = [int(part) for part in takewhile(re.compile(r"\d{1,4}").fullmatch, (year, month, day))]
    return _iso(*parts) or _iso(*parts[:2]) or year


def read_dates(spellings: Iterable[str], today: date | None = None, day_first: bool | None = None) -> Dates:
    """Read a column's dates, and say which could not be read and why.

    Dates such as 31/01/2024 settle the order of day and month for the whole column. If there are none, or
    they disagree, `day_first` settles it. "3 days ago" counts from `today`.
    """
    texts = [text for text in dict.fromkeys(spellings) if text.lower() not in _NO_DATE]
    year_last = {text: match for text in texts if (match := _YEAR_LAST.fullmatch(text))}
    orders = {int(m[1]) > 12 for m in year_last.values() if (int(m[1]) > 12) != (int(m[3]) > 12)}
    if len(orders) == 1:
        day_first = orders.pop()
    read, ambiguous, relative = {}, set(), set()
    failures = 0
    for text in texts:
        found: str | None = ""
        if match := year_last.get(text):
            first, second = int(match[1]), int(match[3])
            if first != second and max(first, second) <= 12 and day_first is None:
                ambiguous.add(text)
                continue
            day, month = (first, second) if first > 12 or (second <= 12 and day_first) else (second, first)
            year = int(match[4]) if len(match[4]) == 4 else datetime.strptime(match[4], "%y").year
            found = _iso(year, month, day)
        elif len(text) <= 50 and _SPAN.search(text) and (years := _YEAR.findall(text)):
            found = max(years)
        elif match := _DAYS.fullmatch(text):
            found = put_together([match[1]], match[2])
        elif _RELATIVE.fullmatch(text):
            if today:
                found = _in_words(text, today)
            else:
                relative.add(text)
        elif (found := _in_figures(text)) is None:
            # Without a year, a date would be read as this year's.
            worth_trying = len(text) <= 50 and re.search(r"\d{4}", text) and failures < _MAX_FAILURES
            found = _in_words(text) if worth_trying else ""
            if worth_trying and not found:
                failures += 1
        if found:
            read[text] = found
    unreadable = set(texts) - ambiguous - relative - read.keys()
    return Dates(read, frozenset(ambiguous), frozenset(relative), frozenset(unreadable))


def _in_figures(text: str) -> str | None:
    """Return a date that is written in figures as ISO text.

    Return "" if there is no such day, and None if the text has none of the known forms.
    """
    if match := _YEAR_FIRST.fullmatch(text) or _COMPACT.fullmatch(text):
        return _iso(*(int(part) for part in match.groups() if part))
    if _SERIAL.fullmatch(text):
        return (date(1899, 12, 30) + timedelta(days=int(float(text)))).isoformat()
    if match := _TIMESTAMP.fullmatch(text):
        return (date(1970, 1, 1) + timedelta(seconds=int(match[1]))).isoformat()
    return None


def _in_words(text: str, today: date | None = None) -> str:
    """Return a date in words as ISO text, or "" if it cannot be read. With `today`, read a relative date."""
    from dateparser.date import DateDataParser  # slow to import, and most files never need it

    settings: Any = (
        {"PARSERS": ["relative-time"], "RELATIVE_BASE": datetime.combine(today, time.max)}
        if today
        else {"PARSERS": ["absolute-time"], "REQUIRE_PARTS": ["year"], "PREFER_DAY_OF_MONTH": "first"}
    )
    with _parsing:
        found = DateDataParser(settings=settings).get_date_data(text)
    if found["date_obj"] is None:
        return ""
    length = {"year": 4, "month": 7}.get(str(found["period"]), 10)  # no more exact than the text was
    return str(found["date_obj"].date().isoformat())[:length]


def _iso(*parts: int) -> str:
    """Return a year, with its month and day if given, as ISO text, or "" if there is no such date."""
    try:
        whole = date(*(*parts, 1, 1)[:3])
    except ValueError:
        return ""
    return whole.isoformat()[: 1 + 3 * len(parts)]
