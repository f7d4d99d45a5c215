"""Which query found each source, and what each query added."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rankfilter.decisions.snapshot import Outcome, Snapshot
from rankfilter.domain.records import Member, Run
from rankfilter.store import Store
from rankfilter.support.text import counted


@dataclass(frozen=True)
class Yield:
    """What one query found, how much of that was new, and how much of the new was kept."""

    query: str  # empty for the question itself, with any files
    hits: int
    added: int  # the sources that no query before it had found
    kept: int  # of those

    @property
    def name(self) -> str:
        return f"“{self.query}”" if self.query else "The question itself"

    def describe(self) -> str:
        return (
            f"{self.name}: {counted(self.hits, 'record')}, {self.added:,} new, {self.kept:,} of those kept."
        )


def first_query(run: Run, members: Sequence[Member]) -> str:
    """Return the earliest of a run's queries that found one of these hits."""
    found = {member.hit.found_by for member in members}
    return next((query for query in ("", *run.other_queries) if query in found), members[0].hit.found_by)


def first_queries(store: Store, snapshot: Snapshot) -> Mapping[int, str]:
    """Return the earliest query that found each candidate, by its id; or {} if only the question was sent."""
    if snapshot.whole:
        return snapshot.whole.found_by
    if not snapshot.run.other_queries and not store.candidates.were_found_by_queries(snapshot.run.id):
        return {}
    return {id_: first_query(snapshot.run, group) for id_, group in snapshot.members(store).items()}


def yields(store: Store, outcome: Outcome) -> list[Yield]:
    """Return what each query added, in the order of sending; nothing if there was only the question."""
    first = first_queries(store, outcome)
    kept = outcome.decisions.keep
    if not any(first.values()) and not any(run.other_queries for run in outcome.runs):
        return []
    members = outcome.members(store)
    hits, added, keeps = Counter[str](), Counter[str](), Counter[str]()
    for index, candidate in enumerate(outcome.findings.candidates):
        hits.update(member.hit.found_by for member in members[candidate.id])
        added[first[candidate.id]] += 1
        if kept[index]:
            keeps[first[candidate.id]] += 1
    sent: list[str] = []
    for run in outcome.runs:
        sent += run.other_queries if run.searches.given else ("", *run.other_queries)
    return [Yield(query, hits[query], added[query], keeps[query]) for query in dict.fromkeys([*sent, *hits])]
