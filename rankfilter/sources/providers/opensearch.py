import base64
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

from rankfilter.provider import Page, Provider, ProviderError, Search
from rankfilter.sources.rows import flatten
from rankfilter.support.queries import wanted

_FIELDS = ("title", "snippet", "url", "date", "doi")


class OpenSearch(Provider):
    """Searches the user's own index. A field that is not mapped is found by its usual names, as in a file."""

    label = "OpenSearch index"
    key_variable = "OPENSEARCH_PASSWORD"
    options: Mapping[str, str] = dict.fromkeys(("index", "username", *(f"{f}_field" for f in _FIELDS)), "")
    page_size = 100

    def missing(self) -> str:
        return super().missing() or ("" if self.options["index"] else "name its index in Settings")

    def query(self, question: str) -> str:
        return wanted(question)

    def fetch(self, search: Search) -> Any:
        index = "/" + quote(self.options["index"], ",*")
        mapped = self._mapped()
        text = [mapped[field] for field in ("title", "snippet") if field in mapped]
        # Unlike query_string, multi_match reads no syntax in the question.
        query = {"query": search.query, "fields": text if "snippet" in mapped else ["*"], "lenient": True}
        body = {"query": {"multi_match": query}, "from": search.page * search.size, "size": search.size}
        reply = search.post(f"{index}/_search", json=body, headers=self._headers())
        found = self.read(reply).records
        # A misspelt field matches nothing, and would pass for an empty result or an empty field.
        if not search.page and (
            unseen := [name for field, name in mapped.items() if not any(r[field] for r in found)]
        ):
            known = search.get(
                f"{index}/_field_caps", params={"fields": ",".join(unseen)}, headers=self._headers()
            )
            if absent := [name for name in unseen if name not in known["fields"]]:
                raise ProviderError(
                    "not set up", f"the index has no field {absent[0]}; correct the mapping in Settings"
                )
        return reply

    def read(self, reply: Any) -> Page:
        records = []
        for hit in reply["hits"]["hits"]:
            source = flatten(hit.get("_source") or {})
            mapped = {field: source.get(name) for field, name in self._mapped().items()}
            records.append(source | mapped | {"id": hit["_id"]})
        gap = reply.get("timed_out") or reply.get("_shards", {}).get("failed")
        return Page(
            records, more=True, partial="some of the index's shards failed or timed out" if gap else ""
        )

    def recognises(self, reply: Mapping[str, Any]) -> bool:
        return isinstance(reply["hits"]["hits"], list)

    def _mapped(self) -> dict[str, str]:
        """Return the index's name for each field that the user has mapped."""
        return {field: name for field in _FIELDS if (name := self.options[f"{field}_field"])}

    def _headers(self) -> dict[str, str]:
        if user := self.options["username"]:
            return {"Authorization": "Basic " + base64.b64encode(f"{user}:{self.key}".encode()).decode()}
        return {"Authorization": f"ApiKey {self.key}"} if self.key else {}


class Elasticsearch(OpenSearch):
    label = "Elasticsearch index"

    @property
    def key_variable(self) -> str:  # type: ignore[override]
        return "ELASTICSEARCH_PASSWORD" if self.options["username"] else "ELASTICSEARCH_API_KEY"
