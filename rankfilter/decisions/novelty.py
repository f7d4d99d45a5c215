"""Which of a run's candidates are new: to the question's earlier runs, and to the programs that ask it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rankfilter.domain.records import Candidate, Member, Run
from rankfilter.duplicates import marks
from rankfilter.duplicates.marks import Mark
from rankfilter.store import Store
from rankfilter.support.arrays import Mask


def remember(store: Store, before: Run | None = None) -> None:
    """Store digests of what the question's runs before this one had, or what all runs had if none is given.

    A candidate that the judge failed on is left out, so that it stays new.
    """
    for run_id in store.sightings.due(before):
        run = store.runs.get(run_id)
        judgments = store.candidates.judgments(run.id, run.judge_key)
        groups = store.candidates.members_of_run(run.id)
        had = (
            group for id_, group in groups.items() if id_ not in judgments or judgments[id_].score is not None
        )
        store.sightings.enter(
            run, {mark for group in had for member in group for mark in marks.left_by(member)}
        )


def remember_deliveries(store: Store) -> None:
    """Store digests of all that programs were given, so that pruning makes nothing new again."""
    for run_id in store.deliveries.unentered():
        store.deliveries.enter_marks(store.runs.get(run_id), _delivered_by(store, run_id))


def _delivered_by(store: Store, run_id: int) -> set[Mark]:
    delivery = store.deliveries.of_run(run_id)
    groups = store.candidates.members_of_run(run_id)
    given = delivery.given if delivery else ()
    return {mark for id_ in given for member in groups[id_] for mark in marks.left_by(member)}


@dataclass(frozen=True, eq=False)
class Novelty:
    """Which of a run's candidates are new. Each answer is worked out when it is first asked for."""

    _store: Store
    _run: Run
    _candidates: Sequence[Candidate]
    _members: Mapping[int, Sequence[Member]] | None = None  # if they are not just the run's own

    @cached_property
    def is_repeat(self) -> bool:
        """Return True if an earlier run of this question had any sources.

        If none did, every candidate is new, which is not worth pointing out.
        """
        remember(self._store.on_disk, self._run)
        return self._store.sightings.any_before(self._run)

    @cached_property
    def new(self) -> Mask:
        """Return which candidates this run added to its question. These are the ones new in the app."""
        if not self.is_repeat:
            return self._without(())
        return self._without(self._store.sightings.before(self._run, list(self._seekers)))

    def stands_out(self, index: int) -> bool:
        """Return True if a candidate is new, and the question had sources before this run."""
        return self.is_repeat and bool(self.new[index])

    @cached_property
    def undelivered(self) -> Mask:
        """Return which candidates are new to the run's caller. This is fixed once it has its context."""
        if not self._run.is_a_call:
            return self.new
        delivery = self._store.deliveries.of_run(self._run.id)
        if delivery is None or delivery.printer:
            return self._without(self._delivered())
        if delivery.known is None:  # earlier formats went by what the runs had
            return self.new
        return np.array([candidate.id not in delivery.known for candidate in self._candidates], dtype=bool)

    def _delivered(self) -> set[Mark]:
        """Return the marks of what the question's other runs delivered, or at least those that match ours."""
        on_disk = self._store.on_disk
        question = self._run.question
        found: set[Mark] = set()
        for run_id in on_disk.deliveries.unentered(question.id):
            if run_id != self._run.id:
                left = _delivered_by(on_disk, run_id)
                found |= left
                if self._store is on_disk:  # a call that leaves no trace writes nothing at all
                    on_disk.deliveries.enter_marks(on_disk.runs.get(run_id), left)
        if on_disk.deliveries.has_marks(question):
            found.update(on_disk.deliveries.marks_among(question, list(self._seekers)))
        return found

    @cached_property
    def _seekers(self) -> dict[int, list[tuple[int, int]]]:
        """Return, for each mark that would show candidates to be known, their indexes and sites."""
        groups = self._members or self._store.candidates.members_of_run(self._run.id)
        seekers = defaultdict(list)
        for index, candidate in enumerate(self._candidates):
            for member in groups[candidate.id]:
                for mark, site in marks.sought_by(member):
                    seekers[mark].append((index, site))
        return seekers

    def _without(self, known: Iterable[Mark]) -> Mask:
        """Return which candidates match none of these known marks."""
        new = np.ones(len(self._candidates), dtype=bool)
        for mark, earlier in known:
            seekers = self._seekers.get(mark, ())
            new[[index for index, site in seekers if site == marks.ANY_SITE or site != earlier]] = False
        return new
