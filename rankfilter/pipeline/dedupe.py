"""Grouping the hits that are one document."""

from collections import defaultdict
from collections.abc import Sequence

from rankfilter import addresses
from rankfilter.identity import Identity, document_keys
from rankfilter.records import Candidate, Group, Hit


def dedupe(hits: Sequence[Hit], blocked_domains: Sequence[str] = ()) -> list[Group]:
    """Hits group by their strongest key. One with only a weaker key joins the document that also goes by
    it, unless several do: nothing tells which of two papers a journal's home page stands for."""
    keys = [document_keys(doi=hit.doi, url=hit.url, title=hit.title, snippet=hit.snippet) for hit in hits]
    owners: defaultdict[str, set[str]] = defaultdict(set)

    def document(key: str) -> str:
        return next(iter(owners[key])) if len(owners.get(key, ())) == 1 else key

    for kind in ("url:", "text:"):  # in this order, since a text's owner may be a URL that a DOI owns
        for own, *weaker in keys:
            for key in weaker:
                if key.startswith(kind):
                    owners[key].add(document(own))

    members: defaultdict[str, list[int]] = defaultdict(list)
    for index, (own, *_) in enumerate(keys):
        members[document(own)].append(index)

    groups = []
    for key, indexes in members.items():
        aliases = {name for index in indexes for name in keys[index] if name != key and document(name) == key}
        groups.append(
            _group(
                [hits[index] for index in indexes], Identity((key,), tuple(sorted(aliases))), blocked_domains
            )
        )
    return groups


def _group(hits: list[Hit], identity: Identity, blocked_domains: Sequence[str]) -> Group:
    def standing(hit: Hit) -> tuple[bool, int]:
        host = addresses.domain(hit.url)
        return any(addresses.within(host, blocked) for blocked in blocked_domains), -len(hit.snippet)

    if len(hits) > 1:
        hits.sort(key=standing)

    def first(field: str) -> str:
        return next((value for hit in hits if (value := getattr(hit, field))), "")

    doi = addresses.doi(first("doi"))
    url = first("url") or (f"https://doi.org/{doi}" if doi else "")
    candidate = Candidate(
        identity, first("title"), hits[0].snippet, url, addresses.domain(url), first("date"), len(hits)
    )
    return Group(candidate, tuple(hits))
