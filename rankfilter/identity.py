"""When two questions, or two documents, are the same one."""

from dataclasses import dataclass

from rankfilter import addresses
from rankfilter.text import digest, fold

# Not every mark: "C#" and "C" are different questions.
_FINAL_PUNCTUATION = " .?!,;:。、؟।"


def question_key(wording: str) -> str:
    return fold(wording).rstrip(_FINAL_PUNCTUATION)


@dataclass(frozen=True, slots=True)
class Identity:
    """A document's own keys, and the weaker keys that it also goes by."""

    keys: tuple[str, ...]
    aliases: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return self.keys + self.aliases

    def matches(self, other: "Identity") -> bool:
        """A shared alias is not enough: two papers may share a landing page, and two pages a text."""
        return any(key in other.names for key in self.keys) or any(key in self.aliases for key in other.keys)


def document_keys(*, doi: str, url: str, title: str, snippet: str) -> list[str]:
    """Every key of one hit, strongest first: its DOI, its address, its text."""
    keys = []
    if found := addresses.doi(doi) or addresses.doi(url):
        keys.append(f"doi:{found}")
    if address := addresses.url_key(url):
        keys.append(f"url:{address}")
    # A bare title ("Editorial") is too weak to be an alias, and is the key only for want of another.
    if snippet or not keys:
        keys.append(f"text:{digest(fold(title), fold(snippet) or ('' if title else url))}")
    return keys
