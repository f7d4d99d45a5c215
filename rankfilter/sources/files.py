"""Reading a file, or a caller's own records, into hits."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path, PurePath

from rankfilter import addresses
from rankfilter.decoding import decode, read_bytes
from rankfilter.errors import RankfilterError
from rankfilter.identity import question_key
from rankfilter.records import Hit
from rankfilter.sources.base import Gathered, Source
from rankfilter.sources.columns import TEXT_FIELDS, find_columns, has_scholarly_columns
from rankfilter.sources.dates import read_dates
from rankfilter.sources.rows import Row, as_row, csv_rows, json_rows
from rankfilter.text import counted, one_line, shorten, tidy

MAX_RECORDS = 200_000
_READERS = {".csv": csv_rows, ".tsv": csv_rows, ".json": json_rows, ".jsonl": json_rows, ".ndjson": json_rows}
ENDINGS = tuple(_READERS)
_ABSTRACT_CHARS = 600  # search engines' snippets are far shorter


@dataclass(frozen=True)
class HitFile:
    name: str
    hits: tuple[Hit, ...]
    questions: tuple[str, ...]  # of each hit; empty where the file names none
    warnings: tuple[str, ...]
    scholarly: bool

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


def file_source(path: Path) -> Source:
    name = one_line(path.name)
    return Source(name, lambda _: read_file(name, read_bytes(path)).whole())


def records_source(records: Iterable[Mapping[str, object]], name: str = "hits") -> Source:
    rows = (as_row(number, record, name) for number, record in enumerate(records, start=1))
    return Source(name, lambda _: read_rows(name, rows, "record").whole())


def read_file(name: str, data: bytes) -> HitFile:
    reader = _READERS.get(PurePath(name).suffix.lower())
    if reader is None:
        raise RankfilterError(
            f"{name} is not of a format that can be read; give a {', '.join(ENDINGS)} file."
        )
    text = decode(data, name)
    rows = reader(text, name) if text.strip() else iter(())
    file = read_rows(name, rows, "row" if reader is csv_rows else "record")
    if not file.hits:
        raise RankfilterError(f"{name} holds no records; check that the export worked.")
    return file


def read_rows(name: str, rows: Iterable[Row], unit: str) -> HitFile:
    listed = list(islice(rows, MAX_RECORDS + 1))
    if len(listed) > MAX_RECORDS:
        raise RankfilterError(f"{name} has more than the limit of {MAX_RECORDS:,} records; split it.")
    filled = [
        row
        for row in listed
        if any(value not in (None, "") and str(value).strip() for value in row.values.values())
    ]
    usable, textless = [], []
    for row in filled:
        fields = _fields(row)
        if any(fields.get(field) for field in TEXT_FIELDS):
            usable.append((row.number, fields))
        else:
            textless.append(row.number)
    if textless and not usable:
        raise RankfilterError(
            f"No {unit} of {name} has a title, snippet, abstract, text or url; rename its fields."
        )

    dates = read_dates(fields.get("date", "") for _, fields in usable)
    warnings = [
        f"{name}: {_numbers(unit, textless)} had no title, text or URL, and could not be used."
    ] * bool(textless)
    for spellings, trouble in (
        (dates.ambiguous, "could be day-first or month-first"),
        (dates.unreadable, "is not a date that can be read"),
    ):
        if found := [
            (number, fields["date"]) for number, fields in usable if fields.get("date") in spellings
        ]:
            warnings.append(
                f"{name}: {shorten(found[0][1], 40)!r} {trouble}, so {_numbers(unit, [n for n, _ in found])} "
                "went in without a date; write dates like 2025-04-03."
            )
    questions = tuple(fields.pop("question", "") for _, fields in usable)
    hits = tuple(
        Hit(name, rank, **fields | {"date": dates.read.get(fields.get("date", ""), "")})
        for rank, (_, fields) in enumerate(usable, start=1)
    )
    scholarly = has_scholarly_columns(filled[0].values if filled else ()) or _read_like_papers(hits)
    return HitFile(name, hits, questions, tuple(warnings), scholarly)


_columns = lru_cache(find_columns)


def _fields(row: Row) -> dict[str, str]:
    fields = {}
    for field, columns in _columns(tuple(row.values)).items():
        clean = tidy if field == "snippet" else one_line
        fields[field] = next((text for column in columns if (text := clean(_text(row.values[column])))), "")
    return fields


def _text(value: object) -> str:
    if isinstance(value, list | tuple):
        return " ".join(map(_text, value))
    if value is None or isinstance(value, Mapping) or (isinstance(value, float) and math.isnan(value)):
        return ""
    return str(value)


def _numbers(unit: str, numbers: Sequence[int]) -> str:
    shown = ", ".join(map(str, numbers[:20]))
    rest = f" and {counted(len(numbers) - 20, 'other')}" if len(numbers) > 20 else ""
    return f"{unit}{'s' if len(numbers) > 1 else ''} {shown}{rest}"


def _read_like_papers(hits: Sequence[Hit]) -> bool:
    """Most have a DOI, or a title and an abstract from one database; web results span many sites."""
    one_database = len({addresses.domain(hit.url) for hit in hits[:200]}) <= 3
    papers = sum(
        bool(addresses.doi(hit.url) or (one_database and hit.title and len(hit.snippet) >= _ABSTRACT_CHARS))
        for hit in hits[:200]
    )
    return papers > len(hits[:200]) / 2
