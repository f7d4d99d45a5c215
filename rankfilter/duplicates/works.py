"""What a document is compared by. Features that only a comparison needs are computed when it asks."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from rankfilter.domain import addresses
from rankfilter.domain.records import Hit
from rankfilter.duplicates import titles

SPECIFIC_TITLE_WORDS = 4

_PAGES = re.compile(r"[a-z]{0,2}(\d{1,7})(?:\D{1,5}(\d{1,7}))?")
_NO_NAMES = {"and", "the", "van", "von", "der", "del", "group", "study", "anonymous"}
_LANGUAGE_HOST = re.compile(r"^[a-z]{2}(-[a-z]{2,4})?\.(?=.+\.)")


class Work:
    """This holds the features of one document, taken from its fullest hit."""

    def __init__(self, key: str, hits: Sequence[Hit]) -> None:
        hit = hits[0] if len(hits) == 1 else max(hits, key=lambda hit: (bool(hit.title), len(hit.snippet)))
        self.key, self.hit = key, hit
        self.domain = addresses.domain(hit.url)
        self.bare_title = titles.bare(hit.title, self.domain)
        self.title = "".join(titles.words(self.bare_title))
        self.year = int(hit.date[:4]) if hit.date else 0
        self.volume = ""
        if hit.volume and (found := re.search(r"\d+", hit.volume)):
            self.volume = found[0]
        self.pages = _span(hit.pages) if hit.pages else range(0)

    @cached_property
    def title_words(self) -> list[str]:
        return titles.words(self.bare_title)

    @cached_property
    def marks(self) -> tuple[bool, tuple[str, ...]]:
        """Return what sets similar titles apart: whether this one is a notice's, and its numbering."""
        return titles.is_notice(self.bare_title), titles.numbering(self.title_words)

    @cached_property
    def text(self) -> list[str]:
        return titles.words(self.hit.snippet[:2000])

    @cached_property
    def names(self) -> list[str]:
        """Return the authors' names without their initials, on which databases disagree."""
        names = titles.words(re.sub(r"\b[A-Z]{1,2}\b", "", self.hit.authors[:300]))
        return [name for name in names if name not in _NO_NAMES and (len(name) > 1 or not name.isascii())]

    @cached_property
    def authors(self) -> set[str]:
        return set(self.names)

    @cached_property
    def journal(self) -> str:
        """Return the journal's initials, since its name is often abbreviated."""
        words = titles.words(re.sub(r"[(:].*", "", self.hit.journal))
        return "".join(word[0] for word in words if word not in ("the", "of", "and", "for"))

    @cached_property
    def site(self) -> str:
        """Return the domain without a language's prefix, or "" for doi.org."""
        return "" if self.domain == "doi.org" else _LANGUAGE_HOST.sub("", self.domain)

    @cached_property
    def slug(self) -> str:
        """Return the headline in the address, which a page keeps when it moves or is mirrored."""
        parts = (titles.words(part) for part in re.split(r"[/.?#]", self.hit.url)[3:])
        longest = max(parts, key=len, default=[])
        return " ".join(longest) if len(longest) >= SPECIFIC_TITLE_WORDS else ""

    def blocks(self) -> Iterator[str]:
        """Yield the work's blocking keys. Two works are compared only if they share one."""
        if self.title:
            yield f"t{self.title[:60]}"
        if self.volume and self.pages:
            yield f"c{self.volume}:{self.pages.start}"
        if self.title and self.hit.authors:  # a misspelling rarely touches the words' initials
            yield "i" + "".join(word[0] for word in self.title_words[:12])
        if len(self.hit.snippet) >= 200:
            yield "s" + "".join(titles.words(self.hit.snippet[:160])[:12])


def _span(pages: str) -> range:
    if not (found := _PAGES.match(pages.lower())):
        return range(0)
    first, last = found[1], found[2] or found[1]
    last = first[: -len(last)] + last  # 1383-92 ends on page 1392
    return range(int(first), max(int(first), int(last)) + 1)
