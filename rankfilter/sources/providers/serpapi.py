from collections.abc import Mapping
from datetime import date
from typing import Any

from rankfilter.provider import Page, Provider, ProviderError, Search
from rankfilter.sources.providers.fields import pick

_OPAQUE = "https://www.google.com/goto?"


class SerpApi(Provider):
    label = "Google, through SerpApi"
    url = "https://serpapi.com/search"
    key_variable, key_required = "SERPAPI_API_KEY", True
    page_size = 10
    max_results = 300
    takes_site_operator = True

    def fetch(self, search: Search) -> Any:
        # English, since Google translates its dates.
        params = {"engine": "google", "q": search.query, "hl": "en", "start": search.page * self.page_size}
        days = {"cd_min": search.since, "cd_max": search.until}
        if bounds := [f"{name}:{day.month}/{day.day}/{day.year}" for name, day in days.items() if day]:
            params["tbs"] = ",".join(["cdr:1", *bounds])
        return search.get(params=params | {"api_key": self.key})

    def read(self, reply: Any) -> Page:
        about = reply.get("search_metadata", {})
        if "organic_results" not in reply:
            if about.get("status") == "Success":  # an empty search has an error text too
                return Page([])
            raise ProviderError("failed", f"it reported: {reply['error']}")
        records = pick(reply["organic_results"], title="title", snippet="snippet", url="link", date="date")
        for record in records:
            if (record["url"] or "").startswith("/"):
                record["url"] = "https://www.google.com" + record["url"]
        warning = ""
        if any((record["url"] or "").startswith(_OPAQUE) for record in records):
            warning = "Google hid some addresses behind its own, so blocked domains cannot apply to those"
        return Page(
            records,
            more="serpapi_pagination" not in reply or "next" in reply["serpapi_pagination"],
            warning=warning,
            day=date.fromisoformat(about["created_at"][:10]) if "created_at" in about else None,
        )

    def recognises(self, reply: Mapping[str, Any]) -> bool:
        return "search_metadata" in reply or "organic_results" in reply

    def diagnose(self, status: int, body: str) -> ProviderError | None:
        if status == 429 and "run out of searches" in body:
            return ProviderError("out of credit", "the account has no searches left; add some")
        return None
