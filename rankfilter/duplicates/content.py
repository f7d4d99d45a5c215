"""Finding one work under two keys.

When in doubt, two documents stay apart: a missed duplicate costs a glance, and a wrong one costs a source.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rapidfuzz import fuzz

from rankfilter.duplicates import titles
from rankfilter.duplicates.works import SPECIFIC_TITLE_WORDS, Work

_NEIGHBOURS = 8  # within a block, each is compared with this many, so a block of "Editorial"s stays cheap
_LONG_TITLE_WORDS = 6
_MIN_TEXT_WORDS = 8
_LONG_TEXT_WORDS = 40
_ARTICLE_PAGES = 4  # letters, replies and conference abstracts share pages; articles do not


def matches(works: Sequence[Work]) -> Iterator[tuple[int, int, str]]:
    """Yield the indexes of each pair of works that are duplicates, with the reason."""
    first_in: dict[str, int] = {}
    blocks = defaultdict(list)
    for index, work in enumerate(works):
        for block in work.blocks():
            if first_in.setdefault(block, index) != index:
                blocks[block].append(index)
    for block, later in blocks.items():
        indexes = [first_in[block], *later]
        if len(indexes) > _NEIGHBOURS:
            indexes.sort(key=lambda index: _place(works[index]))
        for place, one in enumerate(indexes):
            for other in indexes[place + 1 : place + 1 + _NEIGHBOURS]:
                if not differ(works[one], works[other]) and (why := _evidence(works[one], works[other])):
                    yield one, other, why


def differ(one: Work, other: Work) -> bool:
    """Return True if anything shows these to be two works, however alike they read."""
    if one.key.startswith("doi:") and other.key.startswith("doi:"):
        return True
    if one.year and other.year and abs(one.year - other.year) > 1:  # online first, in print the next year
        return True
    if one.volume and other.volume and one.volume != other.volume:
        return True
    if _same_article_pages(one, other):
        return False
    if one.title != other.title and one.marks != other.marks:
        return True
    if one.authors and other.authors and one.authors.isdisjoint(other.authors):
        return True
    if _other_pages(one, other) and not _same_paper_paged_twice(one, other):
        return True
    # One site's pages often share a title and a description.
    return bool(one.site) and one.site == other.site and not _same_page(one, other)


def _evidence(one: Work, other: Work) -> str:
    """Return the reason to take these for one work, or "" if there is none."""
    specific = min(len(one.title_words), len(other.title_words)) >= SPECIFIC_TITLE_WORDS
    same_title = one.title == other.title
    same_authors = bool(one.authors & other.authors)
    if _same_page(one, other) and one.title and other.title:
        if same_title and (specific or same_authors or _same_journal(one, other)):
            return "same title, volume and page"
        if specific and same_authors and (_alike(one, other) or _retitled(one, other)):
            return "same authors, volume and page, and nearly the same title"
    same_volume = bool(one.volume) and one.volume == other.volume
    if specific and same_authors and (same_volume or _same_journal(one, other) is not False):
        if same_title:
            return "same title and authors"
        if _most_authors_shared(one, other) and _alike(one, other, cut=not _pages_unknown(one, other)):
            return "same authors, and nearly the same title"
    if same_title and specific and _same_text(one, other, _MIN_TEXT_WORDS):
        return "same title and text"
    if same_title and specific and one.slug and one.slug == other.slug:
        return "same title, and the same headline in the address"
    if (specific and _alike(one, other)) or not one.title + other.title:
        return "same text" if _same_text(one, other, _LONG_TEXT_WORDS) else ""
    return ""


def _place(work: Work) -> tuple[object, ...]:
    """Return a sort key that puts likely duplicates next to each other."""
    return work.title, work.volume, work.pages.start, work.hit.snippet[:80]


def _pages_unknown(one: Work, other: Work) -> bool:
    return not (one.pages and other.pages)


def _other_pages(one: Work, other: Work) -> bool:
    """Return True if both works give their pages, and those do not overlap."""
    overlap = one.pages.start in other.pages or other.pages.start in one.pages
    return not overlap and not _pages_unknown(one, other)


def _same_page(one: Work, other: Work) -> bool:
    """Return True if both works start on the same page of the same volume."""
    return bool(one.volume and one.pages and other.pages) and _place(one)[1:3] == _place(other)[1:3]


def _same_article_pages(one: Work, other: Work) -> bool:
    return _same_page(one, other) and one.pages == other.pages and len(one.pages) >= _ARTICLE_PAGES


def _same_paper_paged_twice(one: Work, other: Work) -> bool:
    """Return True if these are one paper in spite of their different pages.

    A database may give an article's number, its pages in print, or the pages of its PDF.
    """
    if one.title != other.title or len(one.title_words) < _LONG_TITLE_WORDS or one.year != other.year:
        return False
    if one.text and other.text and not _same_text(one, other, _MIN_TEXT_WORDS):
        return False
    if len(one.authors & other.authors) < 2:  # one editor's column keeps its title
        return False
    return (
        one.names[0] == other.names[0]
        and _most_authors_shared(one, other)
        and bool(_same_journal(one, other))
    )


def _most_authors_shared(one: Work, other: Work) -> bool:
    return 2 * len(one.authors & other.authors) > min(len(one.authors), len(other.authors))


def _same_journal(one: Work, other: Work) -> bool | None:
    """Return whether the journals' initials agree, or None if either journal is unknown."""
    shorter, longer = sorted((one.journal, other.journal), key=len)
    return longer.startswith(shorter) if shorter else None


def _alike(one: Work, other: Work, *, cut: bool = True) -> bool:
    """Return True if the titles are the same but for a misspelling.

    With `cut`, one title may also lack a section's name or a subtitle that the other has.
    """
    if cut and (one.title in other.title or other.title in one.title):
        return True
    return one.title == other.title or titles.same_but_for_spelling(one.title_words, other.title_words)


def _retitled(one: Work, other: Work) -> bool:
    """Return True if these have the same pages and roughly the same title.

    Two databases may translate or garble a title differently.
    """
    return _same_article_pages(one, other) and fuzz.ratio(one.title, other.title) >= 70


def _same_text(one: Work, other: Work, min_words: int) -> bool:
    """Return True if the shorter text has at least `min_words`, and nearly all of it is in the longer.

    The texts need not be equal, since sites cut a text at different places.
    """
    shorter, longer = sorted((one.text, other.text), key=len)
    pairs = set(pairwise(shorter))
    return len(shorter) >= min_words and len(pairs.intersection(pairwise(longer))) >= 0.8 * len(pairs)
