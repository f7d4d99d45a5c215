"""What labels teach about a site, across questions."""

import threading
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import partial

from cachetools import LRUCache, cached

from rankfilter.domain import addresses
from rankfilter.domain.identity import Identity
from rankfilter.domain.kinds import kind_of
from rankfilter.domain.policy import Policy
from rankfilter.domain.records import Candidate
from rankfilter.learning.examples import settled
from rankfilter.store import Store
from rankfilter.store.lessons import Given, Lesson
from rankfilter.support.text import fold

_LATEST = 100  # events of a site that count; this bounds a run's time, however many there are
_SEVERAL = 3  # a site with this many unreliable pages and no keep is dropped
# Resolvers, archives and indexes pass on what others publish.
_NO_PUBLISHERS = tuple(
    """doi.org handle.net archive.org archive.today archive.ph archive.is perma.cc arxiv.org biorxiv.org
    medrxiv.org chemrxiv.org ssrn.com osf.io zenodo.org hal.science repec.org ncbi.nlm.nih.gov europepmc.org
    eric.ed.gov openalex.org semanticscholar.org researchgate.net academia.edu core.ac.uk doaj.org jstor.org
    scopus.com embase.com webofscience.com proquest.com ebscohost.com ebsco.com ovid.com scholar.google.com
    books.google.com news.google.com""".split()  # noqa: SIM905
)
_UNSPECIFIC = ("", "without substance", "no substance")
_ESTABLISHED = ("official", "academic", "reference")


@dataclass(frozen=True)
class SiteRecord:
    """A SiteRecord counts a site's labelled pages.

    A drop says something of the site only if it is counted as unreliable or as unexplained.
    """

    kept: int
    unreliable: int
    unexplained: int  # dropped with no reason for this very question, where the filter had kept them
    labelled: int
    partial: bool  # only the latest labels were counted, and there may be earlier ones

    def lift(self, kind: str) -> float:
        """Return the points to add to the score of a page from this site, given the site's kind."""
        against: float
        doubts: float
        if kind in _ESTABLISHED:  # most of what a review drops is from such sites, and no fault of theirs
            against = max(self.unreliable - 1, 0)
            doubts = max(self.unreliable, self.unexplained)
        else:
            against = self.unreliable + 0.4 * self.unexplained
            doubts = against
        return (0.75 * self.kept - 4 * against) / (self.kept + doubts + 0.5)

    def is_dismissed(self, kind: str) -> bool:
        """Return True if the labels are bad enough to drop every page from this site."""
        return self.unreliable >= _SEVERAL and not self.kept and kind not in _ESTABLISHED

    def reason(self, kind: str) -> str:
        """Return the words that explain the site's lift to a reviewer."""
        pages = f"the latest {self.labelled:,}" if self.partial else f"{self.labelled:,}"
        if self.lift(kind) > 0:
            return f"Higher: you kept {self.kept:,} of {pages} from this site"
        return f"Lower: you dropped {self.labelled - self.kept:,} of {pages} from this site"


def site_records(
    store: Store, lesson: Lesson, sites: Sequence[str], family: tuple[int, ...] = ()
) -> dict[str, SiteRecord]:
    """Return the record of each site that the lesson has labels on.

    `family` holds the ids of the question that the sites are scored for, and of those linked to it.
    """
    publishers = {
        site for site in sites if site and not any(addresses.within(site, each) for each in _NO_PUBLISHERS)
    }
    spans = store.lessons.site_spans(lesson, sorted(publishers))
    links = tuple(lesson.links.items())
    return {
        site: _cached_record(
            (site, span, links, family, store.lessons.event_uid(span[1])),
            partial(_record, store, lesson, site, span, family),
        )
        for site, span in spans.items()
    }


def labelled_sites(store: Store, policy: Policy, search: str) -> list[tuple[str, str, SiteRecord]]:
    """Return the sites that were labelled lately, each with its kind and its record.

    The lowered sites come first and then the raised ones, each with the largest move first.
    """
    lesson = store.lessons.latest()
    records = site_records(store, lesson, store.lessons.sites(search, 1_000)) if lesson else {}
    found: list[tuple[str, str, SiteRecord]] = [
        (site, kind_of(Candidate(Identity(()), "", "", "", site, "", 1), policy.judge.kinds), record)
        for site, record in records.items()
        if record.kept + record.unreliable
    ]

    def order(entry: tuple[str, str, SiteRecord]) -> tuple[bool, float]:
        _, kind, record = entry
        lift = record.lift(kind)
        return lift >= 0, -abs(lift)

    return sorted(found, key=order)


def _record(
    store: Store, lesson: Lesson, site: str, span: tuple[int, int], family: tuple[int, ...]
) -> SiteRecord:
    """Count what the latest labels say of a site's pages."""
    log = store.lessons.of_site(site, span, _LATEST)
    by_question = defaultdict(list)
    for each in log:
        by_question[lesson.links.get(each.question_id, each.question_id)].append(each)
    pages: dict[str, set[str]] = defaultdict(set)  # one page counts once, whatever it was labelled for
    for some in by_question.values():
        for each in settled(some):
            pages[each.event.identity.keys[0]].add(_verdict(each, family))
    unreliable = sum("unreliable" in said for said in pages.values())
    kept = sum("keep" in said and "unreliable" not in said for said in pages.values())
    unexplained = sum(said - {"other"} == {"unexplained"} for said in pages.values())
    return SiteRecord(kept, unreliable, unexplained, len(pages), len(log) == _LATEST)


def _verdict(given: Given, family: tuple[int, ...]) -> str:
    """Return what a label says of its site: "keep", "unreliable", "unexplained" or "other"."""
    reason = fold(given.event.drop_reason)
    if given.event.label == "keep":
        return "keep"
    if reason == "unreliable":
        return "unreliable"
    if reason in _UNSPECIFIC and given.decision == "keep" and given.question_id in family:
        return "unexplained"
    return "other"


@cached(LRUCache(5_000), key=lambda key, _: key, lock=threading.Lock())
def _cached_record(key: Hashable, work: Callable[[], SiteRecord]) -> SiteRecord:
    """Return the record that is cached under the key, or else work it out."""
    return work()
