"""Grouping hits: into documents by their keys, and documents into groups by regroupings and content."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import islice, product

from rankfilter.domain import addresses
from rankfilter.domain.citations import is_preprint
from rankfilter.domain.identity import Identity
from rankfilter.domain.keys import document_keys, fingerprint
from rankfilter.domain.records import BY_HAND, Candidate, Group, Hit, Member
from rankfilter.domain.regroupings import Regroupings
from rankfilter.duplicates import content, sharing
from rankfilter.duplicates.past import Past
from rankfilter.duplicates.works import Work

_SHARED = {"doi": "same DOI or arXiv id", "url": "same address", "text": "same text", "hit": "same address"}
_MAX_CHECKED = 12  # of each side, when two groups are to become one


def dedupe(
    hits: Sequence[Hit],
    blocked_domains: Sequence[str] = (),
    regroupings: Regroupings | None = None,
    past: Past | None = None,
    *,
    passages: bool = False,
    sites: Sequence[str] = (),
) -> list[Group]:
    """Return the hits in groups of duplicates.

    `passages` says that the hits are passages and not search results, even if they have titles.
    """
    regroupings = regroupings or Regroupings()
    documents, owners = _documents(hits, regroupings, _passages_of_one_page(hits, titled_too=passages))
    documents, ties = _without_shared_keys(documents, owners, regroupings, past)
    aliases = defaultdict(list)
    for key, owner in owners.items():
        aliases[owner].append(key)
    if past:
        for key, earlier in past.earlier_keys(documents).items():
            aliases[key].append(earlier)
    groups = []
    for cluster in _clusters(documents, owners, regroupings, ties):
        members: list[Member] = []
        for key, why in cluster.items():
            if not why and len(documents[key]) > 1:
                why = shared_key(key)
            members.extend(Member(hit, key, why) for hit in documents[key])
        names = [alias for key in cluster for alias in aliases.get(key, ())]
        groups.append(make_group(members, names, blocked_domains, sites))
    return groups


def shared_key(document: str) -> str:
    """Return the reason, in words, why hits with this key are one document."""
    return _SHARED[document.partition(":")[0]]


def make_group(
    members: Sequence[Member],
    aliases: Sequence[str],
    blocked_domains: Sequence[str],
    sites: Sequence[str] = (),
) -> Group:
    """Return a group of these members, with the candidate that stands for them.

    The hit with the longest snippet leads, but a published version comes before a preprint. A hit whose
    domain is blocked, or is not among the `sites` asked for, leads only if there is no other.
    """

    def blocked(hit: Hit) -> bool:
        host = addresses.domain(hit.url)
        return any(addresses.within(host, domain) for domain in blocked_domains)

    def elsewhere(hit: Hit) -> bool:
        return bool(sites) and not any(addresses.within(addresses.domain(hit.url), site) for site in sites)

    def precedence(hit: Hit) -> tuple[bool, bool, bool, bool, int]:
        return blocked(hit), elsewhere(hit), not hit.snippet, is_preprint(hit), -len(hit.snippet)

    if len(members) > 1:
        members = sorted(members, key=lambda member: precedence(member.hit))
    hits = [member.hit for member in members]
    keys = tuple(dict.fromkeys(member.document for member in members))
    identity = Identity(keys, tuple(sorted({*aliases, *map(fingerprint, hits)}.difference(keys))))
    lead = hits[0]
    # A blocked copy lends nothing: its address would have the whole group dropped.
    lenders = [lead, *(hit for hit in hits[1:] if not blocked(hit))]
    url = next((link for hit in lenders if (link := hit.link)), "")
    title = next((hit.title for hit in lenders if hit.title), "" if lead.snippet else lead.citation)
    date = next((hit.date for hit in lenders if hit.date), "")
    candidate = Candidate(
        identity,
        title,
        lead.snippet,
        url,
        addresses.domain(url),
        date,
        len(hits),
        by_hand=lead.source == BY_HAND,
        # A DOI in the path of an address does not count, since any site can put one there.
        scholarly=any(hit.is_in_a_journal or addresses.doi(hit.doi) for hit in hits),
        retracted=any(hit.retracted for hit in hits),
    )
    return Group(candidate, tuple(members))


def _passages_of_one_page(hits: Sequence[Hit], *, titled_too: bool) -> set[Hit]:
    """Return the hits that share an address with another text, and must each be scored.

    Two search results for one page differ in their snippets too, but they have titles, or come from two
    sources, or spell the address in two ways.
    """
    by_key: dict[object, list[Hit]] = defaultdict(list)
    for hit in hits:
        if not (hit.snippet and hit.link):
            continue
        if titled_too:
            by_key[document_keys(hit)[0]].append(hit)
        elif not hit.title:
            by_key[hit.source, hit.query, hit.link.partition("#")[0]].append(hit)
    passages = set()
    for same in by_key.values():
        longest = max((hit.snippet for hit in same), key=len)
        if any(hit.snippet not in longest for hit in same):
            passages.update(same)
    return passages


def _documents(
    hits: Sequence[Hit], regroupings: Regroupings, by_text: set[Hit]
) -> tuple[dict[str, list[Hit]], dict[str, str]]:
    """Return each document's hits by its key, and the document that each weaker key stands for.

    Hits group by their strongest key. A hit with only a weaker key joins the document that also goes by that
    key, unless several do: nothing tells which of two papers a journal's home page stands for.
    """

    def keys_of(hit: Hit) -> list[str]:
        if by_text and hit in by_text:
            return document_keys(hit)[-1:]
        if regroupings.detached and (mark := fingerprint(hit)) in regroupings.detached:
            return [mark]
        return document_keys(hit)

    keys = list(map(keys_of, hits))
    owners: dict[str, str] = {}  # a weaker key that several documents claim owns itself

    def document(key: str) -> str:
        return owners.get(key, key)

    # The order matters, since each kind's claimants may themselves have found an owner in the round before.
    for claimant, kind in (("doi:", "url:"), ("url:", "url:"), ("", "text:")):
        claims: dict[str, str] = {}
        for own, *weaker in keys:
            if own.startswith(claimant):
                for key in weaker:
                    if key.startswith(kind) and key not in owners:
                        owner = document(own)
                        is_contested = claims.get(key, owner) != owner
                        claims[key] = key if is_contested else owner
        owners |= claims

    documents = defaultdict(list)
    for hit, (own, *_) in zip(hits, keys, strict=True):
        documents[document(own)].append(hit)
    return documents, owners


def _without_shared_keys(
    documents: Mapping[str, list[Hit]], owners: dict[str, str], regroupings: Regroupings, past: Past | None
) -> tuple[dict[str, list[Hit]], list[tuple[str, str, str]]]:
    """Return the documents with different works under one key separated, and the ties between them.

    A hit whose key also names another work goes by its fingerprint instead. A tie is two fingerprints and a
    reason, and joins the hits of one work again. The aliases of a shared key are removed from `owners`.
    """
    taken = past.taken(documents) if past else set()
    found: dict[str, list[Hit]] = {}
    ties = []
    shared = set()
    for key, hits in documents.items():
        parts = sharing.parts(hits) if len(hits) > 1 else [hits]
        names_one_work = len(parts) == 1 and key not in taken
        if names_one_work or not regroupings.attached.isdisjoint(map(fingerprint, hits)):
            found[key] = hits
            continue
        shared.add(key)
        holders = [part for part in parts if any(document_keys(hit)[0] == key for hit in part)]
        for part in parts:
            if holders == [part] and key not in taken:
                found[key] = part
                continue
            for hit in part:
                found.setdefault(fingerprint(hit), []).append(hit)
                ties.append((fingerprint(part[0]), fingerprint(hit), shared_key(key)))
    if shared:
        for alias in [alias for alias, owner in owners.items() if owner in shared]:
            del owners[alias]
    return found, ties


def _clusters(
    documents: Mapping[str, list[Hit]],
    owners: Mapping[str, str],
    regroupings: Regroupings,
    ties: Sequence[tuple[str, str, str]],
) -> list[dict[str, str]]:
    """Return the clusters of duplicate documents, in the order that the hits came.

    A cluster maps each of its documents' keys to the reason why that document is in it.
    """
    works = {key: Work(key, hits) for key, hits in documents.items()}
    cluster_of: dict[str, dict[str, str]] = {}
    apart = defaultdict(set)
    for pair in regroupings.apart:
        one, other = (owners.get(key, key) for key in pair)  # a page may have come with its DOI since
        apart[one].add(other)
        apart[other].add(one)

    def merge(one: str, other: str, why: str, *, checked: bool) -> None:
        left, right = sorted((cluster_of.get(key, {key: why}) for key in (one, other)), key=len, reverse=True)
        if left is right or any(parted in left for key in right for parted in apart.get(key, ())):
            return
        # A record that fits two different works must not chain them together.
        sides = (list(islice(side, _MAX_CHECKED)) for side in (left, right))
        if checked and any(content.differ(works[a], works[b]) for a, b in product(*sides)):
            return
        left |= right
        cluster_of.update(dict.fromkeys((one, other, *right), left))

    for pair, reviewer in regroupings.joined.items():
        one, other = (owners.get(key, key) for key in sorted(pair))
        if one != other and one in works and other in works:
            merge(one, other, f"joined by {reviewer}", checked=False)
    for one, other, why in ties:
        if one != other:
            merge(one, other, why, checked=False)
    ordered = list(works.values())
    for first, second, why in content.matches(ordered):
        merge(ordered[first].key, ordered[second].key, why, checked=True)

    clusters: dict[object, dict[str, str]] = {}
    for key in works:
        cluster = cluster_of.get(key)
        clusters.setdefault(id(cluster) if cluster else key, {})[key] = cluster[key] if cluster else ""
    return list(clusters.values())
