"""Reading JSON and JSON Lines, which hold records or a search service's saved replies."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from rankfilter.errors import RankfilterError
from rankfilter.provider import Provider, ProviderError
from rankfilter.sources.columns import TEXT_FIELDS, find_columns
from rankfilter.sources.providers import replies
from rankfilter.sources.rows import Table, as_row, flatten, within_limit

_LIST_KEYS = ("hits", "results", "candidates", "sources", "items", "records", "documents", "data")
_OF_ONE_RECORD = re.compile(
    r"(author|creator|editor|reference|citation|link|image|tag|keyword|attachment|comment|licen[cs]e|location)s?$",
    re.IGNORECASE,
)

# Numbers stay as they were written, so that a title 1.10 or a long id is not changed.
_json = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False)


def read(text: str, name: str) -> Table:
    """Return the rows of JSON or JSON Lines. One reader takes both, as each often has the other's ending."""
    values = _values(text, name, _json)
    first = list(islice(values, 2))
    listed = len(first) == 1 and isinstance(first[0], list)
    if provider := replies.sender(next(iter(first[0]), None) if listed else first[0]):
        exact = _values(text, name, json.JSONDecoder(strict=False))
        return _saved_replies(provider, next(exact) if listed else exact, name)
    records = _records_in(first[0]) if len(first) == 1 else chain(first, values)
    rows = (as_row(number, record, name) for number, record in enumerate(records, start=1))
    return Table(name, within_limit(rows, name), "record")


def _values(text: str, name: str, decoder: json.JSONDecoder) -> Iterator[Any]:
    """Yield the JSON values that follow one another in a text."""
    position = 0
    while True:
        while position < len(text) and text[position].isspace():
            position += 1
        if position == len(text):
            return
        try:
            value, position = decoder.raw_decode(text, position)
        except json.JSONDecodeError as error:
            raise RankfilterError(
                f"{name} is not valid JSON at line {error.lineno}, column {error.colno} ({error.msg}); "
                "correct it there, or export the file again."
            ) from error
        except RecursionError:
            raise RankfilterError(f"{name} is nested too deeply; give a flat list of hits.") from None
        yield value


def _records_in(document: object) -> list[object]:
    """Return the records in a JSON document. If none are found inside it, it is itself the one record."""
    if not isinstance(document, dict):
        return document if isinstance(document, list) else [document]
    asked = {"question": document["question"]} if "question" in document else {}
    for key in _LIST_KEYS:
        inner = document.get(key)
        if isinstance(inner, list) and all(isinstance(record, dict) for record in inner):
            if asked and not inner:  # a question without hits is still a record
                return [document]
            return [asked | record for record in inner]
    return _of_columns(document) or [asked | record for record in _nested(document)] or [document]


def _of_columns(document: dict[str, Any]) -> list[object]:
    """Return the records of a table in one of the forms that pandas and R write, or else an empty list."""
    names, parts = list(document), list(document.values())
    if isinstance(header := document.get("columns"), list) and isinstance(rows := document.get("data"), list):
        return [dict(zip(map(str, header), row, strict=False)) for row in rows if isinstance(row, list)]
    if all(isinstance(part, list) and len(part) == len(parts[0]) for part in parts) and _names_text(names):
        return [dict(zip(names, row, strict=True)) for row in zip(*parts, strict=True)]
    if not all(isinstance(part, dict) for part in parts):
        return []
    if _names_text(names) and all(part.keys() == parts[0].keys() for part in parts):
        return [{name: document[name][key] for name in names} for key in parts[0]]
    return [{"id": name} | part for name, part in document.items()] if all(map(_names_text, parts)) else []


def _nested(document: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Yield the records that are listed under names that we do not know.

    Lists that belong to one record, such as its authors or references, are passed over.
    """
    for name, value in flatten(document).items():
        if isinstance(value, list) and not _OF_ONE_RECORD.search(name):
            records = [record for record in value if isinstance(record, dict)]
            if any(_names_text(record.keys() - {"name"}) for record in map(flatten, records[:20])):
                yield from records


def _names_text(names: Iterable[str]) -> bool:
    """Return True if any of the names is that of a text field, such as a title or an address."""
    return not find_columns(names).keys().isdisjoint(TEXT_FIELDS)


def _saved_replies(provider: Provider, saved: Iterable[object], name: str) -> Table:
    pages = []
    for number, reply in enumerate(saved, start=1):
        try:
            pages.append(replies.read_page(provider, reply))
        except ProviderError as error:
            raise RankfilterError(
                f"Reply {number} in {name} holds no results of {provider.label} "
                f"({str(error).partition(';')[0]}); save a successful one."
            ) from None
    days = {page.day for page in pages}
    table = replies.as_table(
        name, (r for page in pages for r in page.records), days.pop() if len(days) == 1 else None
    )
    notes = dict.fromkeys(
        f"{name}: {note}." for page in pages for note in (page.partial, page.warning) if note
    )
    return replace(table, rows=within_limit(table.rows, name), warnings=tuple(notes))
