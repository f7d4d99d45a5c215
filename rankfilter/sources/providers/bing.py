from collections.abc import Mapping
from typing import Any

from rankfilter.provider import Page, Provider, Search
from rankfilter.sources.providers.fields import pick


class Bing(Provider):
    """Searches a gateway that still speaks the v7 protocol of Bing Web Search, which has closed."""

    label = "Bing v7 protocol"
    key_variable = "BING_API_KEY"
    page_size = 50
    takes_site_operator = True

    def missing(self) -> str:
        if self.url:
            return ""
        return (
            "Bing Web Search closed in August 2025; use ddgs, brave, tavily, exa or serpapi instead, "
            "or give the address of a service that speaks its v7 protocol"
        )

    def fetch(self, search: Search) -> Any:
        params = {"q": search.query, "count": search.size, "offset": search.page * search.size}
        return search.get(params=params, headers={"Ocp-Apim-Subscription-Key": self.key} if self.key else {})

    def read(self, reply: Any) -> Page:
        if reply.get("_type") == "SearchResponse" and "webPages" not in reply:
            return Page([])
        results = reply["webPages"]["value"]
        return Page(
            pick(results, title="name", snippet="snippet", url="url", date="datePublished"), more=True
        )

    def recognises(self, reply: Mapping[str, Any]) -> bool:
        return reply.get("_type") == "SearchResponse" or "webPages" in reply
