"""Noticing a column that looks like a field which the file did not yield."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass

from rankfilter.sources.columns import find_label_columns, is_beside_the_point, plain
from rankfilter.sources.fields import as_text
from rankfilter.sources.rows import Table

_SAMPLE = 200
_DATE = re.compile(r"(?<![\w#/:.-])(1[89]|20)\d\d(?![\da-z])|^\d\d?[/.]\d\d?[/.]\d\d(\d\d)?$")


@dataclass(frozen=True)
class _Look:
    """How to recognise a column that holds a field, by its name and by its values."""

    plural: str
    name: str  # a pattern for the column's name
    if_so_named: Callable[[str], object]  # tests a value, in a column whose name matches
    under_any_name: Callable[[str], object]  # tests a value, in any column


def _is_address(value: str) -> bool:
    return value.lower().startswith(("http://", "https://", "www."))


def _is_date(value: str) -> object:
    return len(value) <= 35 and not _is_address(value) and _DATE.search(value)


def _is_text(value: str) -> bool:
    return not _is_address(value) and any(map(str.isalpha, value))


_LOOKS = {
    "url": _Look("addresses", "url|link|href", lambda value: re.search(r"\w\.\w+/", value), _is_address),
    "date": _Look("dates", "date|year|publ|time", _is_date, _is_date),
    "snippet": _Look(
        "texts",
        "abstr|summ|text|content|snippet|descr|body",
        _is_text,
        lambda value: _is_text(value) and len(value) >= 100,
    ),
    "title": _Look(
        "titles", "tit[el]|head", _is_text, lambda value: _is_text(value) and 3 <= len(value.split()) <= 30
    ),
}


def lookalikes(table: Table, missing: Collection[str], read: Iterable[str]) -> list[tuple[str, str, str]]:
    """Return the missing fields that an unread column may hold, each as its name, its plural and the column.

    Columns whose names suggest the field are tried first, and then any whose values mostly differ.
    """
    taken = {*read, *(name for names in find_label_columns(table.columns).values() for name in names)}
    sample = table.rows[:: max(len(table.rows) // _SAMPLE, 1)]
    unread = {
        name: values
        for name in table.columns[:_SAMPLE]
        if name not in taken and not is_beside_the_point(name)
        if (values := [text for row in sample if (text := as_text(row.values.get(name)).strip())])
    }
    found: dict[str, str] = {}
    for by_name in (True, False):
        for field, look in _LOOKS.items():
            if field not in missing:
                continue
            fits = look.if_so_named if by_name else look.under_any_name
            for name, values in unread.items():
                if by_name:
                    is_likely = bool(re.search(look.name, plain(name)))
                else:
                    is_likely = 2 * len(set(values)) > len(values)
                if (
                    is_likely
                    and name not in found.values()
                    and 2 * sum(map(bool, map(fits, values))) > len(values)
                ):
                    found.setdefault(field, name)
    return [(field, _LOOKS[field].plural, name) for field, name in found.items()]
