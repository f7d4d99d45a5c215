"""Splitting CSV, JSON and JSON Lines into numbered rows."""

import csv
import io
import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

from rankfilter.decoding import MAX_BYTES
from rankfilter.errors import RankfilterError
from rankfilter.sources.columns import TEXT_FIELDS, find_columns
from rankfilter.spreadsheet import unguard

_SEPARATORS = ",;\t|"
_HEADER_WITHIN_ROWS = 30
_LIST_KEYS = ("hits", "results", "candidates", "sources", "items", "records", "documents", "data")

# Numbers stay as they were written, so that a title 1.10 or a long id is not changed.
_json = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False)

csv.field_size_limit(MAX_BYTES)


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    values: Mapping[str, object]


def json_rows(text: str, name: str) -> Iterator[Row]:
    """One reader for both JSON forms, since each is often saved under the other's ending."""
    values = _json_values(text, name)
    first = list(islice(values, 2))
    if len(first) == 1:
        records: Iterator[object] = iter(_records_in(first[0]))
    else:
        records = (record for part in (first, values) for record in part)
    for number, record in enumerate(records, start=1):
        yield as_row(number, record, name)


def as_row(number: int, record: object, name: str) -> Row:
    if isinstance(record, Mapping):
        return Row(number, {str(key): value for key, value in record.items()})
    raise RankfilterError(
        f'Record {number} of {name} is not an object; write a hit like {{"title": "...", "url": "..."}}.'
    )


def _json_values(text: str, name: str) -> Iterator[object]:
    position = 0
    while True:
        while position < len(text) and text[position].isspace():
            position += 1
        if position == len(text):
            return
        try:
            value, position = _json.raw_decode(text, position)
        except json.JSONDecodeError as error:
            raise RankfilterError(
                f"{name} is not valid JSON at line {error.lineno}, column {error.colno} ({error.msg}); "
                "correct it there, or export the file again."
            ) from error
        except RecursionError:
            raise RankfilterError(f"{name} is nested too deeply; give a flat list of hits.") from None
        yield value


def _records_in(document: object) -> list[object]:
    if isinstance(document, list):
        return document
    if isinstance(document, dict):
        for key in _LIST_KEYS:
            inner = document.get(key)
            if isinstance(inner, list) and all(isinstance(record, dict) for record in inner):
                return inner
    return [document]


def csv_rows(text: str, name: str) -> Iterator[Row]:
    """Rows are numbered as a spreadsheet shows them."""
    separator, header_number = _find_header(text, name)
    header: list[str] = []
    number = 0
    try:
        for number, cells in enumerate(_cells(text, separator, strict=True), start=1):
            if number == header_number:
                header = cells
            elif number > header_number:
                if any(cell.strip() for cell in cells[len(header) :]):
                    raise RankfilterError(
                        f"Row {number} of {name} has {len(cells)} cells for {len(header)} columns; "
                        f"put quotes round any text that holds {separator!r}."
                    )
                values: dict[str, str] = {}
                for column, cell in zip(header, cells, strict=False):
                    values[column] = values.get(column) or unguard(cell)  # a name may head two columns
                yield Row(number, values)
    except csv.Error as error:
        raise RankfilterError(
            f"Row {number + 1} of {name} has a quotation mark that is not closed; close it, or export again."
        ) from error


def _cells(text: str, separator: str, *, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict
    )


def _find_header(text: str, name: str) -> tuple[str, int]:
    """The separator and row that name the most fields, which passes over a title above the table."""
    best = (0, 0, ",")
    for separator in _SEPARATORS:
        for number, cells in enumerate(
            islice(_cells(text[:200_000], separator), _HEADER_WITHIN_ROWS), start=1
        ):
            fields = find_columns(cell for cell in cells if len(cell) < 50)
            if any(field in fields for field in TEXT_FIELDS) and len(fields) > best[0]:
                best = (len(fields), number, separator)
    if not best[0]:
        raise RankfilterError(
            f"{name} has no column named title, snippet, abstract, text or url; add a header row."
        )
    return best[2], best[1]
