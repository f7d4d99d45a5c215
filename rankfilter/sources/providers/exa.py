from collections.abc import Mapping
from typing import Any

from rankfilter.provider import Page, Provider, Search
from rankfilter.sources.providers.fields import given, pick


class Exa(Provider):
    label = "Exa"
    url = "https://api.exa.ai/search"
    key_variable, key_required = "EXA_API_KEY", True
    page_size = max_results = 100

    def fetch(self, search: Search) -> Any:
        body = {"query": search.query, "numResults": search.size, "contents": {"highlights": True}}
        body |= given(
            startPublishedDate=search.since and f"{search.since}T00:00:00.000Z",
            endPublishedDate=search.until and f"{search.until}T23:59:59.999Z",
            includeDomains=search.sites,
        )
        return search.post(json=body, headers={"x-api-key": self.key})

    def read(self, reply: Any) -> Page:
        fields = {"snippet": "highlights text summary", "date": "publishedDate", "authors": "author"}
        return Page(pick(reply["results"], id="id", title="title", url="url", **fields))

    def recognises(self, reply: Mapping[str, Any]) -> bool:
        return "results" in reply and not reply.keys().isdisjoint(("requestId", "costDollars"))
