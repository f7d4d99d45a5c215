from collections.abc import Mapping
from typing import Any
from urllib.parse import quote, urljoin

from rankfilter.provider import Failure, Page, Provider, ProviderError, Search
from rankfilter.sources.providers.fields import as_expression, pick


class Wikipedia(Provider):
    label = "Wikipedia"
    url = "https://en.wikipedia.org/w/api.php"
    page_size = 100
    html = True
    terms = "Its text is under CC BY-SA: credit it when you pass it on."
    wants_contact = True
    longest_wait = 60  # it limits callers by the minute

    def query(self, question: str) -> str:
        return as_expression(question, 300)

    def fetch(self, search: Search) -> Any:
        paging = {"srlimit": search.size, "sroffset": search.page * search.size}
        return search.get(
            params={"action": "query", "list": "search", "format": "json", "srsearch": search.query, **paging}
        )

    def read(self, reply: Any) -> Page:
        if error := reply.get("error"):
            state: Failure = "rate-limited" if error.get("code") == "ratelimited" else "failed"
            raise ProviderError(state, f"it reported: {error['info']}")
        # The date is the last edit's.
        records = pick(
            reply["query"]["search"], id="pageid", title="title", snippet="snippet", date="timestamp"
        )
        for record in records:
            record["url"] = urljoin(self.url, "/wiki/") + quote(record["title"].replace(" ", "_"), "/:(),")
        return Page(records, more="continue" in reply)

    def recognises(self, reply: Mapping[str, Any]) -> bool:
        return isinstance(reply["query"]["search"], list)
