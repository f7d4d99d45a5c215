"""Knowing a document again from digests alone. In doubt it is not known, since a new source must be shown."""

from collections.abc import Iterator

from rankfilter.domain.keys import document_keys
from rankfilter.domain.records import Member
from rankfilter.duplicates.works import SPECIFIC_TITLE_WORDS, Work
from rankfilter.support.text import short_digest

Mark = tuple[int, int]  # a digest, and its site's; one site's pages often share a title and a description
ANY_SITE = 0

_OPENING_WORDS, _TEXT_WORDS = 8, 20


def left_by(member: Member) -> Iterator[Mark]:
    yield short_digest(f"key {member.document}"), ANY_SITE
    yield from ((short_digest(f"name {name}"), ANY_SITE) for name in {member.document, *_names(member)})
    yield from _of_content(member, [member.document.startswith("doi:")])


def sought_by(member: Member) -> Iterator[Mark]:
    """As for identities, a shared alias is not enough; and two DOIs are two works."""
    yield short_digest(f"name {member.document}"), ANY_SITE
    yield from ((short_digest(f"key {name}"), ANY_SITE) for name in _names(member))
    yield from _of_content(member, [False] if member.document.startswith("doi:") else [False, True])


def _names(member: Member) -> list[str]:
    return [] if member.document.startswith("hit:") else document_keys(member.hit)  # that one was split off


def _of_content(member: Member, with_doi: list[bool]) -> Iterator[Mark]:
    work = Work(member.document, [member.hit])
    signs = []
    if len(work.title_words) >= SPECIFIC_TITLE_WORDS:
        signs += [f"opening {work.text[:_OPENING_WORDS]}"] * (len(work.text) >= _OPENING_WORDS)
        signs += [f"author {work.names[:1]} {work.year} {work.volume}"] * bool(work.names and work.year)
        signs += [f"headline {work.slug}"] * bool(work.slug)
    elif len(work.text) >= (_OPENING_WORDS if work.title else _TEXT_WORDS):
        signs.append(f"text {work.text}")
    site = short_digest(work.site) if work.site else ANY_SITE
    return ((short_digest(f"{work.title} {sign} {doi}"), site) for sign in signs for doi in with_doi)
