"""A file of questions, each with its hits or to be searched."""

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
from rankfilter.support.text import digest, one_line

MAX_QUESTIONS = 10_000


@dataclass(frozen=True)
class Asked:
    question: str
    hits: HitSource | None = None  # None: it is to be searched
    criteria: str | None = None
    content: str = ""  # a digest of its hits
    warnings: tuple[str, ...] = ()  # about its file, unless its hits already carry them


def read_questions(name: str, data: bytes) -> list[Asked]:
    is_text = PurePath(name).suffix.lower() in (".txt", "") and not signatures.of_bytes(data)
    text, warning = read_text(name, data) if is_text else ("", "")
    if is_text and not signatures.of_text(text):
        warnings = (warning,) if warning else ()
        lines = [line for line in map(one_line, text.splitlines()) if line]
        found = [
            Asked(line, warnings=warnings)
            for line in lines[bool(lines) and lines[0].lower() in QUESTION_NAMES :]
        ]
    else:
        found = of_table(read_table(name, data))
    if not 0 < len(found) <= MAX_QUESTIONS:
        raise RankfilterError(f"{name} holds {len(found):,} questions; give 1 to {MAX_QUESTIONS:,}.")
    return found


def of_table(table: Table) -> list[Asked]:
    """Rows are hits that name their question, or questions with a list of hits or with none."""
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
    return [_asked(table, column, rows) for rows in groups.values()]


def _asked(table: Table, column: str, rows: list[Row]) -> Asked:
    named = column_named(table.columns, "criteria")
    criteria = next(filter(None, (_cell(row, named) for row in rows)), None)
    asked = Asked(_cell(rows[0], column), criteria=criteria, warnings=table.warnings)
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
