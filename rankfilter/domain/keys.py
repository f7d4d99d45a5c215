"""The keys that name a hit's document."""

from rankfilter.domain import addresses
from rankfilter.domain.records import Hit
from rankfilter.support.text import digest, fold


def document_keys(hit: Hit) -> list[str]:
    """Every key of one hit, strongest first: its DOI, its address, its text."""
    keys = [f"url:{address}" for address in addresses.url_keys(hit.url)]
    if doi := addresses.doi(hit.doi) or addresses.doi(hit.url):
        keys.insert(0, f"doi:{doi}")
    # A bare title ("Editorial") is too weak to be an alias, and is the key only for want of another.
    if hit.snippet or not keys:
        keys.append(f"text:{_text_digest(hit)}")
    return keys


def fingerprint(hit: Hit) -> str:
    """Names one hit across runs, more narrowly than its document's key, so that it can be split from it."""
    return f"hit:{digest(hit.url, hit.doi, fold(hit.title)) if hit.url or hit.doi else _text_digest(hit)}"


def _text_digest(hit: Hit) -> str:
    """Many works share a title, so what else is known of one counts too."""
    citation = fold(f"{hit.authors} {hit.journal} {hit.volume} {hit.pages}")
    rest = fold(hit.snippet) or (hit.date[:4] if hit.title else hit.url)
    return digest(fold(hit.title), rest, citation)
