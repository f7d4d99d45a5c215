"""Turning a table's rows into hits."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from rankfilter.domain import addresses
from rankfilter.domain.identity import question_key
from rankfilter.domain.records import Hit
from rankfilter.errors import RankfilterError
from rankfilter.sources.base import Gathered
from rankfilter.sources.columns import (
    TEXT_FIELDS,
    chosen_column,
    find_columns,
    listing,
    scholarly_columns,
)
from rankfilter.sources.dates import Dates, read_dates
from rankfilter.sources.fields import Fields, as_text, read_fields
from rankfilter.sources.rows import Row, Table, places
from rankfilter.sources.unread import lookalikes
from rankfilter.support.text import one_line, shorten

_ABSTRACT_CHARS = 600  # search engines' snippets are far shorter
_IN_APP = "choose it under “Preview and columns”"


@dataclass(frozen=True)
class HitFile:
    """The hits that were read from a table, with the question and the row of each."""

    name: str
    hits: tuple[Hit, ...]
    questions: tuple[str, ...]  # of each hit; empty where the file names none
    warnings: tuple[str, ...]
    scholarly: bool
    ambiguous_dates: bool
    table: Table
    rows: tuple[Row, ...]  # of each hit

    def distinct_questions(self) -> list[str]:
        """Return the questions that the file names, with one wording for each."""
        return list({question_key(text): text for text in dict.fromkeys(self.questions) if text}.values())

    def whole(self) -> Gathered:
        """Return all the hits, with a warning if they belong to several questions."""
        warnings = self.warnings
        if (count := len(self.distinct_questions())) > 1:
            warnings += (
                f"{self.name} holds hits for {count} questions, and all of them were scored against yours; "
                "split the file by question if you meant only some.",
            )
        return Gathered(self.hits, warnings, scholarly=self.scholarly)

    def only(self, question: str) -> Gathered:
        """Return the hits of one of the file's questions, and the hits that name no question."""
        wanted = {text for text in set(self.questions) if question_key(text) in (question_key(question), "")}
        hits = (hit for hit, asked in zip(self.hits, self.questions, strict=True) if asked in wanted)
        return Gathered(tuple(hits), self.warnings, scholarly=self.scholarly)


def to_hits(
    table: Table,
    chosen: Mapping[str, str] | None = None,
    day_first: bool | None = None,
    *,
    in_app: bool = False,
) -> HitFile:
    """Turn a table's rows into hits, with warnings about whatever could not be read.

    `chosen` corrects the columns that were found: it maps a field to its column, or to "" for none.
    `day_first` says how to read a date such as 03/04/2025. With `in_app`, the advice in messages refers to
    the app and not to the command line.
    """
    chosen = {field: chosen_column(table.name, table.columns, name) for field, name in (chosen or {}).items()}
    columns = {
        field: [name for name in names if name not in chosen.values()]
        for field, names in find_columns(table.columns).items()
        if field.removeprefix("perhaps ") not in chosen
    } | {field: [name] for field, name in chosen.items() if name}
    markup = not table.is_clean
    from_r = _is_from_r(table, columns)
    usable, textless = [], []
    for row in table.rows:
        fields = read_fields(row, columns, markup=markup, from_r=from_r)
        if any(map(fields.get, TEXT_FIELDS)) or (fields.get("authors") and fields.get("journal")):
            usable.append((row, fields))
        else:
            textless.append(row)
    if textless and not any(fields.get(field) for _, fields in usable for field in TEXT_FIELDS):
        cure = f"find the one that holds them, and {_IN_APP}" if in_app else "give --column title=NAME"
        raise RankfilterError(
            f"No {table.unit} of {table.name} has a title, snippet, abstract, text or url; rename its "
            f"columns ({shorten(listing(table.columns), 80)}), or {cure}."
        )

    dates = read_dates((fields.get("date", "") for _, fields in usable), table.day, day_first)
    warnings = [*table.warnings, *_date_warnings(table, usable, dates)]
    if table.editable:
        warnings += _unread_warnings(table, columns, [fields for _, fields in usable], chosen, in_app)
    if textless:
        warnings.append(
            f"{table.name}: {places(table.unit, textless)} had no title, text or URL, and could not be used."
        )
    questions = tuple(fields.pop("question", "") for _, fields in usable)
    hits = tuple(_hit(table.name, rank, fields, dates) for rank, (_, fields) in enumerate(usable, start=1))
    scholarly = table.scholarly or _has_scholarly_fields(table) or read_like_papers(hits)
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


def _hit(source: str, rank: int, fields: Fields, dates: Dates) -> Hit:
    retracted = bool(fields.pop("retracted", ""))
    fields["date"] = dates.read.get(fields.get("date", ""), "")
    return Hit(source, rank, retracted=retracted, **fields)


def _has_scholarly_fields(table: Table) -> bool:
    """Return True if most rows fill in a column that only papers have. One DOI is not enough."""
    names = scholarly_columns(table.columns)
    rows = table.rows[:200]
    return sum(any(as_text(row.values.get(name)) for name in names) for row in rows) > len(rows) / 2


def _is_from_r(table: Table, columns: Mapping[str, Sequence[str]]) -> bool:
    """Return True if the table seems to come from R, which writes "NA" for a missing value.

    A single title or id "NA" may be meant. Two in one column are not, nor is one in a table that also has an
    "NA" in a column of another field.
    """
    named = {*columns.get("title", ()), *columns.get("id", ())}

    def holding_na(names: Iterable[str]) -> list[str]:
        return [
            n for n in names for row in table.rows if isinstance(c := row.values.get(n), str) and c == "NA"
        ]

    if table.is_clean or not (found := holding_na(named)):
        return False
    return len(found) > len(set(found)) or bool(holding_na(set(table.columns) - named))


def _unread_warnings(
    table: Table,
    columns: Mapping[str, Sequence[str]],
    rows: Sequence[Fields],
    chosen: Mapping[str, str],
    in_app: bool,
) -> list[str]:
    """Return a warning for each field that is empty in every row, but that an unread column seems to hold."""

    def yielded(*names: str) -> bool:
        return any(fields.get(name) for fields in rows for name in names)

    missing = [field for field in ("title", "snippet", "date") if not yielded(field)]
    if not yielded("url", "doi"):
        missing.append("url")
    missing = [field for field in missing if field not in chosen]
    if not missing:
        return []
    read = (name for names in columns.values() for name in names)
    warnings = []
    for field, plural, column in lookalikes(table, missing, read):
        name = shorten(one_line(column), 60)
        cure = _IN_APP if in_app else f'rename it to {field}, or give --column "{field}={name}"'
        warnings.append(
            f"{table.name}: no {plural} were read, but the column {name} looks like them; {cure}."
        )
    return warnings


def _date_warnings(table: Table, usable: Sequence[tuple[Row, Fields]], dates: Dates) -> list[str]:
    """Return a warning for each reason why some rows went in without their date."""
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


def read_like_papers(hits: Sequence[Hit]) -> bool:
    """Return True if most hits have a DOI, or have a title and an abstract and come from one database.

    Hits from at most three sites count as one database's, since web results span many sites.
    """
    one_database = len({addresses.domain(hit.url) for hit in hits[:200]}) <= 3
    papers = sum(
        bool(hit.doi or addresses.doi(hit.url))
        or bool(one_database and hit.title and len(hit.snippet) >= _ABSTRACT_CHARS)
        for hit in hits[:200]
    )
    return papers > len(hits[:200]) / 2
