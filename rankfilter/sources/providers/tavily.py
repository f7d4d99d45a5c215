from collections.abc import Mapping
from typing import Any

from rankfilter.provider import Page, Provider, ProviderError, Search
from rankfilter.sources.providers.fields import given, pick, within


class Tavily(Provider):
    label = "Tavily"
    url = "https://api.tavily.com/search"
    key_variable, key_required = "TAVILY_API_KEY", True
    max_results = 20

    def query(self, question: str) -> str:
        return within(question, 399)

    def fetch(self, search: Search) -> Any:
        body = {"query": search.query, "max_results": search.size, "include_published_date": True}
        body |= given(start_date=search.since, end_date=search.until, include_domains=search.sites)
        return search.post(json=body, headers={"Authorization": f"Bearer {self.key}"})

    def read(self, reply: Any) -> Page:
        return Page(
            pick(reply["results"], title="title", snippet="content", url="url", date="published_date")
        )

    def recognises(self, reply: Mapping[str, Any]) -> bool:
        return {"results", "response_time"} <= reply.keys()

    def diagnose(self, status: int, body: str) -> ProviderError | None:
        if status in (432, 433):
            return ProviderError(
                "out of credit", f"it answered {status}, a usage limit; raise the plan's limit"
            )
        return None
