"""Works that share a key and are plainly not one, such as a book's chapters."""

from collections import defaultdict
from collections.abc import Sequence

from rankfilter.domain import addresses
from rankfilter.domain.keys import fingerprint
from rankfilter.domain.records import Hit
from rankfilter.duplicates.works import Work

_MOST_COMPARED = 12


def can_be_told_apart(hit: Hit) -> bool:
    """Return True if the hit has a title and bibliographic details, which can tell it from another work.

    A web page's title and text cannot: they change from day to day, and from one engine to the next.
    """
    return bool(hit.title and (hit.authors or hit.pages or hit.doi or hit.journal))


def parts(hits: Sequence[Hit]) -> list[list[Hit]]:
    """Return the hits in one list for each work among them.

    If there are several works, the hits without a title make a list of their own.
    """
    repeats = defaultdict(list)
    for hit in hits:
        repeats[fingerprint(hit)].append(hit)
    if len(repeats) == 1:
        return [list(hits)]
    found: list[tuple[Work, list[Hit]]] = []
    nameless: list[Hit] = []
    for same in repeats.values():
        if not (work := Work("", same)).title:
            nameless += same
        elif part := next(
            (p for first, p in found[-_MOST_COMPARED:] if not plainly_differ(first, work)), None
        ):
            part += same
        else:
            found.append((work, list(same)))
    if len(found) <= 1:
        return [list(hits)]
    by_work = [part for _, part in found]
    if nameless:
        by_work.append(nameless)
    return by_work


def plainly_differ(one: Work, other: Work) -> bool:
    """Return True if these are clearly two works, although they share a key.

    A different title is not enough, since it may be a translation.
    """
    if not one.title or not other.title or one.title in other.title or other.title in one.title:
        return False
    overlap = _overlap(one.title_words, other.title_words)
    if overlap == 1 and one.marks == other.marks:
        return False
    if one.authors and other.authors and one.authors.isdisjoint(other.authors):
        same_script = one.hit.authors.isascii() == other.hit.authors.isascii()
        if overlap < 0.8 and (same_script or one.title.isascii() == other.title.isascii()):
            return True
    if one.pages and other.pages:
        return overlap < 0.8 and one.pages.start not in other.pages and other.pages.start not in one.pages
    if one.authors & other.authors and (one.hit.source != other.hit.source or not one.year):
        return False
    cited = all(map(can_be_told_apart, (one.hit, other.hit))) or _listed_twice_at_a_home_page(
        one.hit, other.hit
    )
    return cited and overlap < 0.5 and bool(one.text and other.text) and _overlap(one.text, other.text) < 0.5


def _listed_twice_at_a_home_page(one: Hit, other: Hit) -> bool:
    """Return True if these are two rows of one file, and the address is a site's home page.

    Only files count, because a search engine gives an address once.
    """
    from_one_file = one.source == other.source and one.rank != other.rank and not (one.query or other.query)
    return from_one_file and bool(one.url) and addresses.path(one.url).strip("/") == ""


def _overlap(one: Sequence[str], other: Sequence[str]) -> float:
    """Return the share of the smaller set of words that is in the other, by the longer words' stems."""
    first, second = ({w[:6] for w in words if len(w) > 3} or set(words) for words in (one, other))
    return len(first & second) / max(min(len(first), len(second)), 1)
