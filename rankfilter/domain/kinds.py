"""What kind of publisher a source has. That is a fact about who publishes, and no rating of what they say."""

import tomllib
from functools import cache, lru_cache
from importlib.resources import files

from publicsuffixlist import PublicSuffixList

from rankfilter.domain import addresses
from rankfilter.domain.policy import Kind, KindLists
from rankfilter.domain.records import Candidate
from rankfilter.support.text import digest


def kind_of(candidate: Candidate, own: KindLists) -> Kind:
    """Return the kind in the policy's own lists, or else the one that the candidate was stored with."""
    return _listed(candidate.domain, _own_domains(own)) or candidate.kind or built_in_kind(candidate)


def built_in_kind(candidate: Candidate) -> Kind:
    """Return a candidate's kind by today's built-in lists."""
    host, lists = candidate.domain, _built_in()
    listed = _listed(host, lists["domains"]) or _by_suffix(host)
    first, _, rest = host.partition(".")
    by_host = lists["hosts"].get(first) if "." in rest and host not in lists["domains"] else None
    if by_host in ("forum", "shop"):  # an agency's forum is a forum
        return by_host
    by_path = next(filter(None, map(lists["paths"].get, _folders(candidate))), None) if host else None
    if listed == "news" and by_path == "press release":
        return by_path
    if listed:
        return listed
    if candidate.scholarly:
        return "academic"
    return by_host or by_path or "unknown"


@cache
def lists_digest() -> str:
    """Return a name for the built-in lists that changes whenever they do."""
    return digest(_built_in())


def _listed(host: str, domains: dict[str, Kind]) -> Kind | None:
    """Return the kind of the longest listed domain that the host is on, or None."""
    while host and host not in domains:
        host = host.partition(".")[2]
    return domains.get(host)


def _by_suffix(host: str) -> Kind | None:
    """Return the kind of a host under a suffix such as gov.uk, or None.

    Only a real public suffix counts, since anyone could register a lookalike.
    """
    parts = host.split(".")[-2:]
    kind = _built_in()["suffixes"].get(parts[0])
    return kind if kind and _public_suffixes().is_public(".".join(parts)) and len(parts) == 2 else None


@cache
def _public_suffixes() -> PublicSuffixList:
    return PublicSuffixList(only_icann=True)


def _folders(candidate: Candidate) -> list[str]:
    return addresses.path(candidate.url).lower().split("/")[1:4]


@lru_cache(maxsize=16)
def _own_domains(own: KindLists) -> dict[str, Kind]:
    return {domain: name.replace("_", " ") for name, domains in own for domain in domains}  # type: ignore[misc]


@cache
def _built_in() -> dict[str, dict[str, Kind]]:
    tables = tomllib.loads((files("rankfilter.domain") / "kinds.toml").read_text(encoding="utf-8"))
    return {
        name: {word: kind for kind, words in table.items() for word in words.split()}
        for name, table in tables.items()
    }
