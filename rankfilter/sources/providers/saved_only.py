"""Services whose saved replies can be read, but which are not asked."""

from collections.abc import Mapping
from typing import Any

from rankfilter.provider import Page, Provider
from rankfilter.sources.providers.fields import pick


class Serper(Provider):
    label = "Serper"

    def read(self, reply: Any) -> Page:
        results = reply["news"] if "news" in reply and "organic" not in reply else reply["organic"]
        return Page(pick(results, title="title", snippet="snippet", url="link", date="date"))

    def recognises(self, reply: Mapping[str, Any]) -> bool:
        return "searchParameters" in reply or "organic" in reply


class GoogleCustomSearch(Provider):
    label = "Google Custom Search"

    def read(self, reply: Any) -> Page:
        return Page(pick(reply.get("items", ()), title="title", snippet="snippet", url="link"))

    def recognises(self, reply: Mapping[str, Any]) -> bool:
        return reply.get("kind") == "customsearch#search"
