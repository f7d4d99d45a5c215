from collections.abc import Mapping
from datetime import date
from typing import Any

from rankfilter.provider import Page, Provider, ProviderError, Search
from rankfilter.sources.providers.fields import pick, within


class Brave(Provider):
    label = "Brave"
    url = "https://api.search.brave.com/res/v1/web/search"
    key_variable, key_required = "BRAVE_API_KEY", True
    max_results = 200
    html = True
    takes_site_operator = True
    terms = "rankfilter stores what it gathers, and keeping Brave's results needs a plan with storage rights."

    def query(self, question: str) -> str:
        return within(question, 400, 50)

    def fetch(self, search: Search) -> Any:
        params = {"q": search.query, "count": search.size, "offset": search.page}  # it counts pages
        if search.since or search.until:
            params["freshness"] = f"{search.since or date(1990, 1, 1)}to{search.until or date.today()}"
        return search.get(params=params, headers={"X-Subscription-Token": self.key})

    def read(self, reply: Any) -> Page:
        if self.recognises(reply) and not reply.get("web"):
            return Page([])
        records = pick(
            reply["web"]["results"], title="title", snippet="description", url="url", date="page_age age"
        )
        return Page(records, more=bool(reply.get("query", {}).get("more_results_available")))

    def recognises(self, reply: Mapping[str, Any]) -> bool:
        return reply.get("type") == "search" and ("query" in reply or "web" in reply)

    def diagnose(self, status: int, body: str) -> ProviderError | None:
        if "SUBSCRIPTION_TOKEN_INVALID" in body:
            return ProviderError("wrong key", f"it refused the key; check {self.key_variable}")
        if "QUOTA_LIMITED" in body:
            return ProviderError(
                "out of credit", "the plan's quota is spent; raise it, or wait for the next month"
            )
        return None
