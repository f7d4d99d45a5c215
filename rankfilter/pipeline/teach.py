"""Letting a lesson move a run's scores."""

from collections.abc import Collection
from dataclasses import replace

from rankfilter.decisions.snapshot import Snapshot
from rankfilter.learning.teaching import teach
from rankfilter.store import Store
from rankfilter.support.progress import Progress


def teach_run(store: Store, snapshot: Snapshot, progress: Progress, only: Collection[int] = ()) -> bool:
    """Apply a lesson to the run's candidates, and return True if anything was stored.

    A run keeps the lesson that it has; `only` names candidates that were added later and should get it too. A
    further round takes the latest lesson instead, so that it obeys the labels that were given meanwhile.
    """
    run, candidates = snapshot.run, snapshot.findings.candidates
    if run.searches.later and not only:
        run = replace(run, lesson=None)
    if bool(run.lesson) != bool(only) or not candidates:
        return False
    lesson = store.lessons.get(run.lesson) if run.lesson else store.lessons.of(run.reviewed_policy)
    if lesson is None:
        return False
    closeness = snapshot.findings.closeness
    teachings = teach(
        store, lesson, run.reviewed_policy, run.question, candidates, closeness, progress
    ).teachings
    if not any(map(any, teachings)) and (only or not snapshot.run.lesson):
        return False
    store.candidates.save_teachings(
        run.id,
        lesson.number,
        {c.id: each for c, each in zip(candidates, teachings, strict=True) if not only or c.id in only},
    )
    return True
