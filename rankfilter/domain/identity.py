"""When two questions, or two documents, are the same one."""

from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from rankfilter.domain import addresses
from rankfilter.support.text import digest, fold

if TYPE_CHECKING:
    from rankfilter.domain.records import Hit

# Not every mark: "C#" and "C" are different questions.
_FINAL_PUNCTUATION = " .?!,;:。、؟।"


def question_key(wording: str) -> str:
    return fold(wording).rstrip(_FINAL_PUNCTUATION)


class Identity(NamedTuple):
    """A document's own keys, and the weaker keys that it also goes by."""

    keys: tuple[str, ...]
    aliases: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return self.keys + self.aliases

    def matches(self, other: "Identity") -> bool:
        """A shared alias is not enough: two papers may share a landing page, and two pages a text."""
        return not (set(self.keys).isdisjoint(other.names) and set(other.keys).isdisjoint(self.aliases))


def matching(wanted: Sequence[Identity], among: Sequence[Identity]) -> list[int | None]:
    """For each, the index of the first that is the same document."""
    by_name = defaultdict(list)
    for index, identity in enumerate(among):
        for name in identity.names:
            by_name[name].append(index)
    return [
        min((i for name in each.names for i in by_name.get(name, ()) if among[i].matches(each)), default=None)
        for each in wanted
    ]


def document_keys(hit: "Hit") -> list[str]:
    """Every key of one hit, strongest first: its DOI, its address, its text."""
    keys = [f"url:{address}" for address in addresses.url_keys(hit.url)]
    if doi := addresses.doi(hit.doi) or addresses.doi(hit.url):
        keys.insert(0, f"doi:{doi}")
    # A bare title ("Editorial") is too weak to be an alias, and is the key only for want of another.
    if hit.snippet or not keys:
        keys.append(f"text:{_text_digest(hit)}")
    return keys


def fingerprint(hit: "Hit") -> str:
    """Names one hit across runs, more narrowly than its document's key, so that it can be split from it."""
    return f"hit:{digest(hit.url, hit.doi, fold(hit.title)) if hit.url or hit.doi else _text_digest(hit)}"


def _text_digest(hit: "Hit") -> str:
    """Many works share a title, so what else is known of one counts too."""
    citation = fold(f"{hit.authors} {hit.journal} {hit.volume} {hit.pages}")
    rest = fold(hit.snippet) or (hit.date[:4] if hit.title else hit.url)
    return digest(fold(hit.title), rest, citation)
