"""Which of a run's candidates no earlier run of its question had."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rankfilter.domain.records import Candidate, Run
from rankfilter.duplicates import marks
from rankfilter.store import Store
from rankfilter.support.arrays import Mask


def remember(store: Store, before: Run | None = None) -> None:
    """What a run failed to deliver does not count, or a scheduled job would never show it."""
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


@dataclass(frozen=True, eq=False)
class Novelty:
    _store: Store
    _run: Run
    _candidates: Sequence[Candidate]

    @cached_property
    def is_repeat(self) -> bool:
        """If not, all are new, which is no news."""
        remember(self._store.lasting, self._run)
        return self._store.sightings.any_before(self._run)

    @cached_property
    def new(self) -> Mask:
        new = np.ones(len(self._candidates), dtype=bool)
        if self.is_repeat:
            groups, seekers = self._store.candidates.members_of_run(self._run.id), defaultdict(list)
            for index, candidate in enumerate(self._candidates):
                for member in groups[candidate.id]:
                    for mark, site in marks.sought_by(member):
                        seekers[mark].append((index, site))
            for mark, earlier in self._store.sightings.before(self._run, list(seekers)):
                new[[i for i, site in seekers[mark] if site == marks.ANY_SITE or site != earlier]] = False
        return new

    def stands_out(self, index: int) -> bool:
        return self.is_repeat and bool(self.new[index])
