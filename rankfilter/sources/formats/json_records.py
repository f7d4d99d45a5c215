"""JSON and JSON Lines: records, or a search service's saved replies."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from rankfilter.errors import RankfilterError
from rankfilter.provider import Provider, ProviderError
from rankfilter.sources.providers import replies
from rankfilter.sources.rows import Table, as_row, within_limit

_LIST_KEYS = ("hits", "results", "candidates", "sources", "items", "records", "documents", "data")

# Numbers stay as they were written, so that a title 1.10 or a long id is not changed.
_json = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False)


def read(text: str, name: str) -> Table:
    """One reader for both forms, since each is often saved under the other's ending."""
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
    if isinstance(document, list):
        return document
    if isinstance(document, dict):
        for key in _LIST_KEYS:
            inner = document.get(key)
            if isinstance(inner, list) and all(isinstance(record, dict) for record in inner):
                asked = {"question": document["question"]} if "question" in document else {}
                return [asked | record for record in inner] or [document] * bool(asked)
    return [document]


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
