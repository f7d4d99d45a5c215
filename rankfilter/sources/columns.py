"""Finding fields by their usual names, which are in columns.toml."""

import tomllib
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path

from rankfilter.errors import RankfilterError
from rankfilter.support.text import fold, one_line, shorten

TEXT_FIELDS = ("title", "snippet", "url", "doi")
MAIN_FIELDS = ("title", "snippet", "url", "date", "doi", "id")
QUESTION_NAMES = ("question", "query", "questions")
_NESTED_FIELDS = ("title", "snippet", "url", "doi", "date", "authors", "perhaps url")


@lru_cache(maxsize=4096)
def plain(name: str) -> str:
    """Return a column's name in a form for comparing: only its letters and digits, in lower case."""
    return "".join(filter(str.isalnum, fold(name)))


_HIT, _LABELLED, _OTHER = (
    {field: [plain(name) for name in names.split(",")] for field, names in part.items()}
    for part in tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")).values()
)
HIT_FIELDS = tuple(field for field in _HIT if " " not in field)
LABELLED_FIELDS = tuple(_LABELLED)


def find_columns(names: Iterable[str]) -> dict[str, list[str]]:
    """Return the columns that may hold each of a hit's fields, best first. Absent fields are left out."""
    spellings = [(plain(name), name) for name in names]
    found = _find(_HIT, spellings)
    nested = []
    for _, name in spellings:
        outer, _, inner = name.rpartition(".")
        if plain(outer.rpartition(".")[2]) in _OTHER["containers"]:
            nested.append((plain(inner), name))
    for field, columns in _find(_HIT, nested).items():
        if field in _NESTED_FIELDS:
            found[field] = list(dict.fromkeys([*found.get(field, ()), *columns]))
    return found


def find_label_columns(names: Iterable[str]) -> dict[str, list[str]]:
    """Return the columns that may hold each field of a labelled file, such as the label, best first."""
    return _find(_LABELLED, [(plain(name), name) for name in names])


def _find(table: Mapping[str, list[str]], spellings: list[tuple[str, str]]) -> dict[str, list[str]]:
    if not spellings:
        return {}
    by_spelling: dict[str, list[str]] = {}
    for spelling, name in spellings:
        by_spelling.setdefault(spelling, []).append(name)
    found = {
        field: [name for usual in usual_names for name in by_spelling.get(usual, ())]
        for field, usual_names in table.items()
    }
    return {field: columns for field, columns in found.items() if columns}


def column_named(names: Iterable[str], wanted: str) -> str:
    """Return the column with this name, in any letter case and spacing, or "" if there is none."""
    return next((name for name in names if plain(name) == plain(wanted)), "")


def chosen_column(file: str, names: list[str], wanted: str) -> str:
    """Return the column that a user named, or "" if they named none. Raise an error if the file lacks it."""
    if not wanted or wanted in names:
        return wanted
    if found := column_named(names, wanted) or column_named(names, f"tag {wanted}"):
        return found
    raise RankfilterError(
        f"{file} has no column {shorten(one_line(wanted), 40)}; use one of {listing(names)}."
    )


def listing(names: Iterable[str]) -> str:
    """Return the names as one short line for a message."""
    return shorten(one_line(", ".join(names)), 200)


def scholarly_columns(names: Iterable[str]) -> list[str]:
    """Return the columns that only a file of papers would have."""
    return [name for name in names if plain(name) in _OTHER["scholarly"]]


def is_beside_the_point(name: str) -> bool:
    """Return True for a column, such as keywords, that reads like a title, text, date or URL but is none."""
    return any(part in plain(name) for part in _OTHER["beside_the_point"])
