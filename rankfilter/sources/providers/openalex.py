from collections.abc import Mapping
from typing import Any

from rankfilter.provider import Page, Provider, ProviderError, Search
from rankfilter.sources.providers.fields import as_expression, given

_FIELDS = (
    "id,ids,doi,title,type,publication_date,primary_location,authorships,biblio,abstract_inverted_index,"
    "is_retracted"
)


class OpenAlex(Provider):
    label = "OpenAlex"
    url = "https://api.openalex.org/works"
    key_variable = "OPENALEX_API_KEY"  # without one, there is a small daily allowance
    page_size = 100
    html = True
    scholarly = True
    takes_boolean = True
    longest_wait = 60  # under load, it asks callers without a key to wait

    def query(self, question: str) -> str:
        return as_expression(question, 500)

    def fetch(self, search: Search) -> Any:
        params = {"search": search.query, "page": search.page + 1, "per_page": search.size, "select": _FIELDS}
        if days := given(from_publication_date=search.since, to_publication_date=search.until):
            params["filter"] = ",".join(f"{name}:{day}" for name, day in days.items())
        return search.get(params=params, headers={"Authorization": f"Bearer {self.key}"} if self.key else {})

    def read(self, reply: Any) -> Page:
        meta = reply.get("meta") or {}
        more = (meta.get("page") or 0) * (meta.get("per_page") or 0) < (meta.get("count") or 0)
        return Page([_record(work) for work in reply["results"]], more=more)

    def recognises(self, reply: Mapping[str, Any]) -> bool:
        return "results" in reply and "db_response_time_ms" in reply["meta"]

    def diagnose(self, status: int, body: str) -> ProviderError | None:
        cure = "try again later" if self.key else f"a free key in {self.key_variable} raises the allowance"
        if status == 429 and any(word in body.lower() for word in ("budget", "credit")):
            return ProviderError("out of credit", f"today's allowance is spent; {cure}")
        if status in (403, 429, 503) and "invalid" not in body.lower():
            return ProviderError("rate-limited", f"it answered {status}; {cure}")
        return None


def _record(work: Mapping[str, Any]) -> dict[str, object]:
    """Return a work under our fields' names, with its abstract rebuilt from the positions of its words."""
    place = work.get("primary_location") or {}
    biblio = work.get("biblio") or {}
    source = place.get("source") or {}
    words = (work.get("abstract_inverted_index") or {}).items()
    return {
        "id": work["id"],
        "title": work.get("title") or work.get("display_name"),
        "snippet": [word for _, word in sorted((at, word) for word, places in words for at in places)],
        "url": place.get("landing_page_url") or work.get("doi") or work["id"],
        "doi": work.get("doi"),
        "date": work.get("publication_date"),
        "authors": [(each.get("author") or {}).get("display_name") for each in work.get("authorships") or ()],
        "type": work.get("type"),
        "journal": source.get("display_name"),
        "publisher": source.get("host_organization_name"),
        "issn": source.get("issn_l"),
        "pmid": (work.get("ids") or {}).get("pmid"),
        "volume": biblio.get("volume"),
        "issue": biblio.get("issue"),
        "pages": biblio.get("first_page"),
        "is_retracted": work.get("is_retracted"),
        "last page": biblio.get("last_page"),
    }
