"""Turning a table's rows into hits."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rankfilter.domain import addresses
from rankfilter.domain.identity import question_key
from rankfilter.domain.records import Hit
from rankfilter.errors import RankfilterError
from rankfilter.sources.base import Gathered
from rankfilter.sources.columns import TEXT_FIELDS, find_columns, has_scholarly_columns
from rankfilter.sources.dates import Dates, read_dates
from rankfilter.sources.rows import Row, Table, places
from rankfilter.support.text import one_line, shorten, tidy

Fields = dict[str, str]

_ABSTRACT_CHARS = 600  # search engines' snippets are far shorter
# Some managers run a second address, or the next RIS field, into the same cell.
_RUN_ON = re.compile(r"[;,]? (?:https?://|[A-Z][A-Z0-9] - ).*")
_YEAR = re.compile(r"\d{4}")


@dataclass(frozen=True)
class HitFile:
    name: str
    hits: tuple[Hit, ...]
    questions: tuple[str, ...]  # of each hit; empty where the file names none
    warnings: tuple[str, ...]
    scholarly: bool
    ambiguous_dates: bool
    table: Table
    rows: tuple[Row, ...]  # of each hit

    def distinct_questions(self) -> list[str]:
        return list({question_key(text): text for text in dict.fromkeys(self.questions) if text}.values())

    def whole(self) -> Gathered:
        warnings = self.warnings
        if (count := len(self.distinct_questions())) > 1:
            warnings += (
                f"{self.name} holds hits for {count} questions, and all of them were scored against yours; "
                "split the file by question if you meant only some.",
            )
        return Gathered(self.hits, warnings)

    def only(self, question: str) -> Gathered:
        """The hits of one of the file's questions, and those that name none."""
        wanted = {text for text in set(self.questions) if question_key(text) in (question_key(question), "")}
        hits = (hit for hit, asked in zip(self.hits, self.questions, strict=True) if asked in wanted)
        return Gathered(tuple(hits), self.warnings)


def to_hits(table: Table, chosen: Mapping[str, str] | None = None, day_first: bool | None = None) -> HitFile:
    """`chosen` corrects the mapping: it gives a field's column, or "" for none."""
    columns = find_columns(table.columns) | {f: [c] * bool(c) for f, c in (chosen or {}).items()}
    usable, textless = [], []
    for row in table.rows:
        fields = _fields(row, columns)
        if any(map(fields.get, TEXT_FIELDS)) or (fields.get("authors") and fields.get("journal")):
            usable.append((row, fields))
        else:
            textless.append(row)
    if textless and not any(fields.get(field) for _, fields in usable for field in TEXT_FIELDS):
        raise RankfilterError(
            f"No {table.unit} of {table.name} has a title, snippet, abstract, text or url; rename its "
            f"columns ({shorten(one_line(', '.join(table.columns)), 80)}), or map them in the app."
        )

    dates = read_dates((fields.get("date", "") for _, fields in usable), table.day, day_first)
    warnings = [*table.warnings, *_date_warnings(table, usable, dates)]
    if textless:
        warnings.append(
            f"{table.name}: {places(table.unit, textless)} had no title, text or URL, and could not be used."
        )
    questions = tuple(fields.pop("question", "") for _, fields in usable)
    hits = tuple(
        Hit(table.name, rank, **fields | {"date": dates.read.get(fields.get("date", ""), "")})
        for rank, (_, fields) in enumerate(usable, start=1)
    )
    scholarly = table.scholarly or has_scholarly_columns(table.columns) or _read_like_papers(hits)
    return HitFile(
        table.name,
        hits,
        questions,
        tuple(warnings),
        scholarly,
        bool(dates.ambiguous),
        table,
        tuple(row for row, _ in usable),
    )


def _fields(row: Row, columns: Mapping[str, Sequence[str]]) -> Fields:
    fields = {}
    for field, names in columns.items():
        for name in names:
            if (value := row.values.get(name)) is not None and value != "":
                text = _text(value, "; " if field == "authors" else " ")
                if text := tidy(text) if field == "snippet" else one_line(text):
                    fields[field] = text
                    break
    for field in ("url", "doi"):
        if " " in fields.get(field, ""):
            fields[field] = _RUN_ON.sub("", fields[field])
    month, day, last_page = (fields.pop(field, "") for field in ("month", "day", "last page"))
    if month.isdecimal() and _YEAR.fullmatch(fields.get("date", "")):
        fields["date"] += f"-{month}" + f"-{day}" * day.isdecimal()
    if last_page and fields.get("pages", "").isalnum():
        fields["pages"] += f"-{last_page}"
    return fields


def _text(value: object, separator: str) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, list | tuple):
        return separator.join(filter(None, (_text(item, separator) for item in value)))
    if value is None or isinstance(value, Mapping) or (isinstance(value, float) and math.isnan(value)):
        return ""
    return str(value)


def _date_warnings(table: Table, usable: Sequence[tuple[Row, Fields]], dates: Dates) -> list[str]:
    warnings = []
    for spellings, trouble in (
        (dates.ambiguous, "could be day-first or month-first"),
        (dates.relative, "counts from a day that the file does not give"),
        (dates.unreadable, "is not a date that can be read"),
    ):
        if found := [(row, fields["date"]) for row, fields in usable if fields.get("date") in spellings]:
            rows = places(table.unit, [row for row, _ in found])
            cure = "; write dates like 2025-04-03" if table.editable else ""
            warnings.append(
                f"{table.name}: {shorten(found[0][1], 40)!r} {trouble}, "
                f"so {rows} went in without a date{cure}."
            )
    return warnings


def _read_like_papers(hits: Sequence[Hit]) -> bool:
    """Most have a DOI, or a title and an abstract from one database; web results span many sites."""
    one_database = len({addresses.domain(hit.url) for hit in hits[:200]}) <= 3
    papers = sum(
        bool(addresses.doi(hit.url) or (one_database and hit.title and len(hit.snippet) >= _ABSTRACT_CHARS))
        for hit in hits[:200]
    )
    return papers > len(hits[:200]) / 2
