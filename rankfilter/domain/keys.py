"""The keys that name a hit's document."""

from rankfilter.domain import addresses
from rankfilter.domain.records import Hit
from rankfilter.support.text import digest, fold


def document_keys(hit: Hit) -> list[str]:
    """Return every key of one hit, strongest first: its DOI, its address, its text."""
    keys = [f"url:{address}" for address in addresses.url_keys(hit.url)]
    if doi := addresses.doi(hit.doi) or addresses.doi(hit.url):
        keys.insert(0, f"doi:{doi}")
    # A bare title ("Editorial") is too weak to be an alias, and is the key only for want of another.
    if hit.snippet or not keys:
        keys.append(f"text:{_text_digest(hit)}")
    return keys


def fingerprint(hit: Hit) -> str:
    """Return a name for one hit that holds across runs.

    It is narrower than the key of the hit's document, so that the hit can be split from that document.
    """
    if hit.url or hit.doi:
        return f"hit:{digest(hit.url, hit.doi, fold(hit.title))}"
    return f"hit:{_text_digest(hit)}"


def _text_digest(hit: Hit) -> str:
    """Return a digest of a hit's title and of what else is known of it, since many works share a title."""
    citation = fold(f"{hit.authors} {hit.journal} {hit.volume} {hit.pages}")
    rest = fold(hit.snippet) or (hit.date[:4] if hit.title else hit.url)
    return digest(fold(hit.title), rest, citation)
