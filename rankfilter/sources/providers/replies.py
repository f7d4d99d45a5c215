"""Reading a provider's reply, live or saved, into clean records."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import Any

from rankfilter.provider import Page, Provider, ProviderError
from rankfilter.sources.providers import registry
from rankfilter.sources.providers.fields import pick
from rankfilter.sources.rows import Table, as_row
from rankfilter.support.markup import without_markup

# Engines put a page's date before its snippet: "Mar 4, 2025 ... " or "3 days ago · ".
_LEADING_DATE = re.compile(r"(\w{3,9} \d\d?, \d{4}|\d\d? \w{3,9} \d{4}|\d\d? \w{3,7} ago) (?:\.\.\.|[·—]) ")


def read_page(provider: Provider, reply: Any) -> Page:
    """Return a reply as a page of clean records.

    Raise a `ProviderError` for a reply of another shape, since a failure must not look like no results.
    """
    try:
        page = provider.read(reply)
        return replace(page, records=[_clean(provider, dict(record)) for record in page.records])
    except (LookupError, TypeError, AttributeError, ValueError):
        raise ProviderError(
            "failed", f"its reply is not shaped like {provider.label}'s; check its address"
        ) from None


def as_table(name: str, records: Iterable[Mapping[str, object]], day: date | None) -> Table:
    """Return a provider's records as a table. `day` is what "3 days ago" counts from."""
    rows = [as_row(number, record, name) for number, record in enumerate(records, start=1)]
    return Table(name, rows, "result", day=day, editable=False)


def sender(reply: object) -> Provider | None:
    """Return the provider whose saved reply this is, or None if none recognises it."""
    if isinstance(reply, dict) and any(isinstance(value, dict | list) for value in reply.values()):
        for provider in _known():
            with suppress(LookupError, TypeError, AttributeError):
                if provider.recognises(reply):
                    return provider
    return None


def _known() -> Iterable[Provider]:
    """Yield every provider whose saved replies can be read."""
    yield from (Serper(), GoogleCustomSearch())
    for name in registry.names():
        with suppress(ProviderError):  # it is reported when that provider is asked
            yield registry.create(name)


def _clean(provider: Provider, record: dict[str, object]) -> dict[str, object]:
    for field in ("title", "snippet"):
        if provider.html and isinstance(text := record.get(field), str):
            record[field] = without_markup(text, known_html=True)
    if not record.get("date") and (found := _LEADING_DATE.match(str(record.get("snippet")))):
        record["date"] = found[1]
    return record


class Serper(Provider):
    """Reads saved replies only, and cannot search."""

    label = "Serper"

    def read(self, reply: Any) -> Page:
        results = reply["news"] if "news" in reply and "organic" not in reply else reply["organic"]
        return Page(pick(results, title="title", snippet="snippet", url="link", date="date"))

    def recognises(self, reply: Mapping[str, Any]) -> bool:
        return "searchParameters" in reply or "organic" in reply


class GoogleCustomSearch(Provider):
    """Reads saved replies only, and cannot search."""

    label = "Google Custom Search"

    def read(self, reply: Any) -> Page:
        return Page(pick(reply.get("items", ()), title="title", snippet="snippet", url="link"))

    def recognises(self, reply: Mapping[str, Any]) -> bool:
        return reply.get("kind") == "customsearch#search"
