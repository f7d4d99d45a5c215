"""What the labels given since a run would change in it, and questions whose labels could be shared."""

from dataclasses import dataclass, replace

import numpy as np

from rankfilter.decisions.snapshot import Outcome, Snapshot
from rankfilter.domain.records import Question, Run, Teaching
from rankfilter.learning.teaching import teach
from rankfilter.models.similarity import similarities
from rankfilter.store import Store
from rankfilter.store.lessons import Lesson
from rankfilter.support.arrays import Indexes
from rankfilter.support.progress import silent

_ALIKE = 0.8  # the cosine from which two questions are much alike
_EARLIER = 300  # the most questions that are compared


@dataclass(frozen=True)
class Change:
    """A Change holds the candidates that a lesson would newly drop and keep, and how many scores it moves."""

    drops: Indexes
    keeps: Indexes
    moved: int


@dataclass(frozen=True)
class Proposal:
    """A Proposal is what the latest lesson would teach a stored run.

    It is shown and applied as it stands, even if labels have come since.
    """

    lesson: Lesson
    teachings: dict[int, Teaching]  # by candidate id
    wanted: list[int]  # candidates' ids: their labels would show whether any can be dropped

    def change(self, now: Outcome) -> Change:
        """Return what applying the proposal would change, among the rows that no label decides."""
        after = replace(now, findings=now.findings.taught_by(self.teachings)).under(now.policy)
        scored = ~now.decisions.at("labels", "rules")
        gap = abs(after.findings.scores.order - now.findings.scores.order)
        return Change(
            np.flatnonzero(now.decisions.keep & ~after.decisions.keep),
            np.flatnonzero(after.decisions.keep & ~now.decisions.keep),
            int(np.count_nonzero(scored & (gap >= 0.05))),
        )

    def apply(self, store: Store, run: Run) -> None:
        with store.runs.held(run.id):
            store.candidates.save_teachings(run.id, self.lesson.number, self.teachings)


def propose(store: Store, snapshot: Snapshot) -> Proposal | None:
    """Return what the latest lesson would teach this run.

    Return None if there is no lesson, or if the run's policy does not follow the latest.
    """
    run, candidates = snapshot.run, snapshot.findings.candidates
    if run.reviewed_policy.learning.lesson != "latest" or not (lesson := store.lessons.latest()):
        return None
    taught = teach(store, lesson, run.reviewed_policy, run.question, candidates, snapshot.findings.closeness)
    ids = [candidate.id for candidate in candidates]
    return Proposal(
        lesson, dict(zip(ids, taught.teachings, strict=True)), [ids[place] for place in taught.wanted]
    )


def much_like(store: Store, run: Run) -> Question | None:
    """Return an earlier question much like this run's, whose labels would teach it if the two were linked.

    Return None if there is none, or if this is not the question's only run.
    """
    if run.question.demo or len(store.runs.of_questions([run.question.id])) > 1:
        return None
    earlier = [store.questions.get(id_) for id_ in store.lessons.questions(_EARLIER) if id_ < run.question.id]
    cosines = similarities(
        store, run.policy.embedder, run.question.text, [each.text for each in earlier], silent
    )
    return earlier[int(np.argmax(cosines))] if earlier and max(cosines) >= _ALIKE else None
