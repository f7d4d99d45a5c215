"""Recognising a document from digests alone.

When in doubt, a document is not recognised, since a new source must be shown.
"""

from collections.abc import Iterator

from rankfilter.domain.keys import document_keys
from rankfilter.domain.records import Member
from rankfilter.duplicates.works import SPECIFIC_TITLE_WORDS, Work
from rankfilter.support.text import short_digest

Mark = tuple[int, int]  # a digest, and its site's; one site's pages often share a title and a description
ANY_SITE = 0

_OPENING_WORDS, _TEXT_WORDS = 8, 20


def left_by(member: Member) -> Iterator[Mark]:
    """Yield the marks by which this hit can be recognised later."""
    yield short_digest(f"key {member.document}"), ANY_SITE
    yield from ((short_digest(f"name {name}"), ANY_SITE) for name in {member.document, *_names(member)})
    yield from _of_content(member, [member.document.startswith("doi:")])


def sought_by(member: Member) -> Iterator[Mark]:
    """Yield the marks that an earlier copy of this hit may have left.

    As with identities, a shared alias is not enough, and two DOIs are two works.
    """
    yield short_digest(f"name {member.document}"), ANY_SITE
    yield from ((short_digest(f"key {name}"), ANY_SITE) for name in _names(member))
    yield from _of_content(member, [False] if member.document.startswith("doi:") else [False, True])


def _names(member: Member) -> list[str]:
    if member.document.startswith("hit:"):  # it was split off, so its keys name another document
        return []
    return document_keys(member.hit)


def _of_content(member: Member, with_doi: list[bool]) -> Iterator[Mark]:
    """Return the marks of a hit's title and content, once for each value in `with_doi`."""
    work = Work(member.document, [member.hit])
    signs = []
    if len(work.title_words) >= SPECIFIC_TITLE_WORDS:
        if len(work.text) >= _OPENING_WORDS:
            signs.append(f"opening {work.text[:_OPENING_WORDS]}")
        if work.names and work.year:
            signs.append(f"author {work.names[:1]} {work.year} {work.volume}")
        if work.slug:
            signs.append(f"headline {work.slug}")
    elif len(work.text) >= (_OPENING_WORDS if work.title else _TEXT_WORDS):
        signs.append(f"text {work.text}")
    site = short_digest(work.site) if work.site else ANY_SITE
    return ((short_digest(f"{work.title} {sign} {doi}"), site) for sign in signs for doi in with_doi)
