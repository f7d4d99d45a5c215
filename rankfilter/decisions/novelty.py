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
    """Keep digests of what a question's earlier runs had, or all runs. A judge's failure stays new."""
    for run_id in store.sightings.due(before):
        run = store.runs.get(run_id)
        judgments, groups = (
            store.candidates.judgments(run.id, run.judge_key),
            store.candidates.members_of_run(run.id),
        )
        had = (
            group for id_, group in groups.items() if id_ not in judgments or judgments[id_].score is not None
        )
        store.sightings.enter(
            run, {mark for group in had for member in group for mark in marks.left_by(member)}
        )


def remember_deliveries(store: Store) -> None:
    """Keep digests of all that programs were given, so that pruning makes nothing new again."""
    for run_id in store.deliveries.unentered():
        store.deliveries.enter_marks(store.runs.get(run_id), _delivered_by(store, run_id))


def _delivered_by(store: Store, run_id: int) -> set[Mark]:
    delivery, groups = store.deliveries.of_run(run_id), store.candidates.members_of_run(run_id)
    given = delivery.given if delivery else ()
    return {mark for id_ in given for member in groups[id_] for mark in marks.left_by(member)}


@dataclass(frozen=True, eq=False)
class Novelty:
    _store: Store
    _run: Run
    _candidates: Sequence[Candidate]
    _members: Mapping[int, Sequence[Member]] | None = None  # if they are not just the run's own

    @cached_property
    def is_repeat(self) -> bool:
        """If not, all are new, which is no news."""
        remember(self._store.on_disk, self._run)
        return self._store.sightings.any_before(self._run)

    @cached_property
    def new(self) -> Mask:
        """Those that this run added to its question, which is what the app shows."""
        if not self.is_repeat:
            return self._without(())
        return self._without(self._store.sightings.before(self._run, list(self._seekers)))

    def stands_out(self, index: int) -> bool:
        return self.is_repeat and bool(self.new[index])

    @cached_property
    def undelivered(self) -> Mask:
        """Those that are new to the run's caller. Once the caller has its context, that stays as it was."""
        if not self._run.is_a_call:
            return self.new
        delivery = self._store.deliveries.of_run(self._run.id)
        if delivery is None or delivery.printer:
            return self._without(self._delivered())
        if delivery.known is None:  # earlier formats went by what the runs had
            return self.new
        return np.array([candidate.id not in delivery.known for candidate in self._candidates], dtype=bool)

    def _delivered(self) -> set[Mark]:
        """Return the marks of what the question's other runs have delivered, where they may be ours."""
        on_disk, question, found = self._store.on_disk, self._run.question, set[Mark]()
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
        """For each mark that would show a candidate to be known: its index, and its site."""
        groups, seekers = (
            self._members or self._store.candidates.members_of_run(self._run.id),
            defaultdict(list),
        )
        for index, candidate in enumerate(self._candidates):
            for member in groups[candidate.id]:
                for mark, site in marks.sought_by(member):
                    seekers[mark].append((index, site))
        return seekers

    def _without(self, known: Iterable[Mark]) -> Mask:
        new = np.ones(len(self._candidates), dtype=bool)
        for mark, earlier in known:
            seekers = self._seekers.get(mark, ())
            new[[index for index, site in seekers if site == marks.ANY_SITE or site != earlier]] = False
        return new
