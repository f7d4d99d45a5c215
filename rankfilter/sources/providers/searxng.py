from collections.abc import Mapping
from typing import Any

from rankfilter.provider import Page, Provider, ProviderError, Search
from rankfilter.sources.providers.fields import pick


class SearXng(Provider):
    label = "SearXNG"
    page_size = 10  # it takes no page size, and gives about this many or more
    max_results = 300
    takes_site_operator = True

    def query(self, question: str) -> str:
        """Return the question without any "!", ":" or "<" at the start of a word.

        A word that starts with one of these would choose an engine, a language or a timeout.
        """
        return " ".join(word.lstrip("!:<") for word in question.split())

    def fetch(self, search: Search) -> Any:
        path = "" if self.url.rstrip("/").endswith("/search") else "/search"
        return search.get(path, params={"q": search.query, "format": "json", "pageno": search.page + 1})

    def read(self, reply: Any) -> Page:
        records = pick(reply["results"], title="title", snippet="content", url="url", date="publishedDate")
        silent = ", ".join(": ".join(map(str, engine)) for engine in reply.get("unresponsive_engines") or ())
        return Page(records, more=True, partial=silent and f"some of its engines did not answer ({silent})")

    def recognises(self, reply: Mapping[str, Any]) -> bool:
        return {"results", "unresponsive_engines"} <= reply.keys()

    def diagnose(self, status: int, body: str) -> ProviderError | None:
        if status == 403:
            return ProviderError(
                "not set up", "it refuses JSON; add json to search.formats in its settings.yml"
            )
        return None
