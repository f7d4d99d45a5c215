"""Reading a file of questions, each of which comes with its hits or is still to be searched."""

from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import Any

from rankfilter.domain.identity import question_key
from rankfilter.errors import RankfilterError
from rankfilter.sources.base import HitSource
from rankfilter.sources.columns import QUESTION_NAMES, TEXT_FIELDS, column_named, find_columns
from rankfilter.sources.files import read_table, read_text, records_source
from rankfilter.sources.formats import signatures
from rankfilter.sources.hits import to_hits
from rankfilter.sources.rows import Row, Table, places
from rankfilter.support.text import digest, one_line, tidy

MAX_QUESTIONS = 10_000


@dataclass(frozen=True)
class Asked:
    """One question from a file, with the hits and criteria that the file gives for it."""

    question: str
    hits: HitSource | None = None  # None if the question is to be searched
    criteria: str | None = None
    content: str = ""  # a digest of its hits
    warnings: tuple[str, ...] = ()  # about its file, unless its hits already carry them


def read_questions(name: str, data: bytes) -> list[Asked]:
    """Return the questions in a file, which is a table or plain text with one question on each line."""
    is_text = PurePath(name).suffix.lower() in (".txt", "") and not signatures.of_bytes(data)
    text, warning = read_text(name, data) if is_text else ("", "")
    if is_text and not signatures.of_text(text):
        warnings = (warning,) if warning else ()
        lines = [line for line in map(one_line, text.splitlines()) if line]
        has_header = bool(lines) and lines[0].lower() in QUESTION_NAMES
        if has_header:
            lines = lines[1:]
        found = [Asked(line, warnings=warnings) for line in lines]
    else:
        found = of_table(read_table(name, data))
    if not 0 < len(found) <= MAX_QUESTIONS:
        raise RankfilterError(f"{name} holds {len(found):,} questions; give 1 to {MAX_QUESTIONS:,}.")
    return found


def of_table(table: Table) -> list[Asked]:
    """Return the questions in a table, in the order of their first rows.

    A row is either a hit that names its question, or a question with a list of hits or with none.
    """
    if not (column := next(filter(None, (column_named(table.columns, name) for name in QUESTION_NAMES)), "")):
        raise RankfilterError(
            f"{table.name} has no column question; add one, or give a question a line in a .txt file."
        )
    groups: dict[str, list[Row]] = defaultdict(list)
    for row in table.rows:
        groups[question_key(_cell(row, column))].append(row)
    unasked = groups.get("")
    if unasked and any(_has_text(row) for row in unasked):
        raise RankfilterError(f"{table.name} names no question in {places(table.unit, unasked)}; fill it in.")
    named = column_named(table.columns, "criteria")
    parts = [part for rows in groups.values() for part in _by_criteria(rows, named).items()]
    parts.sort(key=lambda part: part[1][0].number)
    return [_asked(table, column, criteria, rows) for criteria, rows in parts]


def _by_criteria(rows: list[Row], column: str) -> dict[str, list[Row]]:
    """Split a question's rows by their criteria. A row that is a hit need not repeat those above it."""
    written = [tidy(str(row.values.get(column) or "")) for row in rows]
    latest = next(filter(None, written), "")
    parts = defaultdict(list)
    for row, criteria in zip(rows, written, strict=True):
        if criteria or not _has_text(row):
            latest = criteria
        parts[latest].append(row)
    return parts


def _asked(table: Table, column: str, criteria: str, rows: list[Row]) -> Asked:
    """Return the question that some rows share, with their hits if they have any."""
    asked = Asked(_cell(rows[0], column), criteria=criteria or None, warnings=table.warnings)
    if listed := [hits for row in rows if (hits := row.values.get("hits")) is not None]:
        records: list[Any] = [
            record for hits in listed for record in (hits if isinstance(hits, list) else [hits])
        ]
        return replace(asked, hits=records_source(records, table.name), content=digest(records))
    if any(map(_has_text, rows)):
        source = HitSource(table.name, lambda _: to_hits(replace(table, rows=rows)).whole())
        return replace(asked, hits=source, warnings=(), content=digest(repr([row.values for row in rows])))
    return asked


def _has_text(row: Row) -> bool:
    columns = find_columns(row.values)
    return any(_cell(row, name) for field in TEXT_FIELDS for name in columns.get(field, ()))


def _cell(row: Row, column: str) -> str:
    return "" if (value := row.values.get(column)) is None else one_line(str(value))
