"""Searching, filtering and sorting a whole run. What an edit or a slider cannot change is computed once."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

import numpy as np

from rankfilter.decisions import counts, criteria
from rankfilter.decisions.findings import Findings
from rankfilter.decisions.snapshot import Outcome
from rankfilter.domain.columns import VERDICTS, Column, criteria_in
from rankfilter.domain.records import Label
from rankfilter.support import boolean
from rankfilter.support.arrays import Indexes, Mask
from rankfilter.support.text import fold

EVERYTHING, ANY_KIND = "All candidates", "Any kind"
FILTERS: dict[str, Callable[[Outcome], Mask]] = {
    EVERYTHING: lambda outcome: np.ones(len(outcome.findings.candidates), dtype=bool),
    "New": lambda outcome: outcome.novelty.new,
    "Kept": lambda outcome: outcome.decisions.keep,
    "Waiting for review": counts.waiting,
    "Dropped": lambda outcome: outcome.decisions.drop,
    "Dropped by a rule": lambda outcome: outcome.decisions.at("rules"),
    "Unjudged": lambda outcome: outcome.decisions.unjudged,
    "Not labelled": lambda outcome: outcome.standings.labels == Label.NONE.value,
    "Labelled": lambda outcome: outcome.standings.labels != Label.NONE.value,
    "Overridden": lambda outcome: outcome.overridden,
    "Unsure or in conflict": lambda outcome: outcome.standings.labels >= Label.UNSURE.value,
}

BEST_FIRST = "Best first"
# Each column's two orders. A click on its heading takes the first, then the other.
COLUMN_SORTS = {
    "judge": (BEST_FIRST, "Score, lowest first"),
    "embedding": ("Embedding, highest first", "Embedding, lowest first"),
    "date": ("Newest first", "Oldest first"),
    "title": ("Title, A to Z", "Title, Z to A"),
    "domain": ("Domain, A to Z", "Domain, Z to A"),
}
SORTS = {
    name: (column, bool(flipped))
    for column, pair in COLUMN_SORTS.items()
    for flipped, name in enumerate(pair)
}


def filters(outcome: Outcome) -> dict[str, Callable[[Outcome], Mask]]:
    """Return the filters that a run offers: the usual ones, and each criterion's verdicts."""

    def having(criterion: Column, verdict: str, outcome: Outcome) -> Mask:
        return np.asarray(criteria.values(outcome, criterion) == verdict, dtype=bool)

    return FILTERS | {
        f"Criterion {number}: {verdict or 'not checked'}": partial(having, criterion, verdict)
        for number, criterion in enumerate(criteria_in(outcome.run.question.criteria), start=1)
        for verdict in (*VERDICTS, "")
    }


def search_problem(search: str) -> str:
    """Return a sentence on what is wrong with a Boolean search, or "" if nothing is."""
    try:
        if boolean.has_syntax(search):
            boolean.parse(search)
    except ValueError as error:
        return f"The search {error}, so nothing matches it."
    return ""


def select(outcome: Outcome, show: str, sort: str, search: str, kind: str = ANY_KIND) -> Indexes:
    """Return the indexes that pass the filter named `show`, the search and the kind, in the order `sort`."""
    mask = filters(outcome)[show](outcome)
    if kind != ANY_KIND:
        mask = mask & outcome.findings.scores.facts.of_kinds([kind], outcome.policy.judge.kinds)
    if search_problem(search):
        return np.array([], dtype=np.intp)
    if boolean.has_syntax(search):
        mask = mask & ~np.asarray(outcome.findings.scores.facts.failing(search))
        mask &= _has_text(outcome.findings)
        search = ""  # no plain words are left to look for
    for word in fold(search).split():
        in_notes = np.zeros_like(mask)
        for index, events in outcome.standings.events.items():
            in_notes[index] = any(event.note and word in fold(event.note) for event in events)
        mask = mask & (_containing(outcome.findings, word) | in_notes)
    order = in_order(outcome.findings, sort)
    return order[mask[order]]


def among(outcome: Outcome, sort: str, ids: Sequence[int]) -> Indexes:
    """Return the indexes of the candidates with these ids, in the order `sort`."""
    order, places = in_order(outcome.findings, sort), outcome.findings.places
    return order[np.isin(order, [places[id_] for id_ in ids if id_ in places])]


@lru_cache(maxsize=8)
def in_order(findings: Findings, sort: str) -> Indexes:
    """Return all indexes in the order `sort`.

    Candidates without the value come last in either direction, and ties go by the embedding.
    """
    column, flipped = SORTS[sort]
    if column in ("title", "domain"):
        texts = [fold(c.heading[:200]) if column == "title" else c.domain for c in findings.candidates]
        places = {text: place for place, text in enumerate(sorted(set(texts))) if text}
        values = np.array([places.get(text) for text in texts], dtype=float)
    else:
        scores = findings.scores
        judged = np.where(np.isnan(scores.judge), np.nan, scores.order)
        if not flipped and np.isnan(scores.judge).all():  # a run without a judge still has a best first
            judged = scores.order
        values = {
            "judge": -judged,
            "embedding": -scores.embedding,
            "date": scores.facts.age_days,
        }[column]
    keys = [-findings.scores.embedding, -values if flipped else values]
    if sort == BEST_FIRST:
        keys.append(findings.scores.last.astype(float))
    return np.lexsort(keys)


@lru_cache(maxsize=2)
def _has_text(findings: Findings) -> Mask:
    return np.array([bool(c.title or c.snippet) for c in findings.candidates], dtype=bool)


@lru_cache(maxsize=16)
def _containing(findings: Findings, word: str) -> Mask:
    return np.array([word in text for text in _searchable(findings)], dtype=bool)


@lru_cache(maxsize=2)
def _searchable(findings: Findings) -> list[str]:
    """Return each candidate's text as a plain search sees it: folded, with its address, reason and flags."""
    return [
        fold(f"{c.title} {c.snippet} {c.url} {findings.reason(index)} {' '.join(findings.flags(index))}")
        for index, c in enumerate(findings.candidates)
    ]
