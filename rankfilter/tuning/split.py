"""Splitting the labels, once, into a part to work on and a part to test on."""

from dataclasses import dataclass

import numpy as np

from rankfilter.decisions import evidence
from rankfilter.decisions.pool import Pool
from rankfilter.store import Store
from rankfilter.support.text import counted, digest

FEWEST_LABELS = 40  # fewer could show no gain, so they are all for work
_FEWEST_QUESTIONS = 4  # fewer are split by document


@dataclass(frozen=True, eq=False)
class Split:
    """This holds the labelled candidates to work on, those to test on, and those that are held back."""

    work: Pool
    test: Pool
    held: Pool  # imported as independent, and so kept for certificates

    @property
    def both(self) -> Pool:
        return Pool([*self.work.items, *self.test.items])


def split(store: Store, everything: Pool) -> Split:
    """Return the settled labels that are not an audit's, in their parts."""
    labelled, held = evidence.for_comparing(store, everything.without_the_demo(), [])
    parts = store.tuning.parts()
    new = [question for question in labelled.by_question if question not in parts]
    if new and (parts or len(labelled) >= FEWEST_LABELS):
        store.tuning.assign(_parts_for(store, labelled, new, parts))
        parts = store.tuning.parts()
    tested = np.array([evidence.is_for_testing(store, parts, item) for item in labelled.items], dtype=bool)
    return Split(labelled.where(~tested), labelled.where(tested), held)


def about_the_audited(store: Store, everything: Pool) -> str:
    """Return a sentence on the candidates that an audit has taken out of tuning, or "" if there are none."""
    if not (count := int(evidence.audited(store, everything).sum())):
        return ""
    return (
        f"Tuning leaves out the {counted(count, 'candidate')} labelled in an audit, since a judge that was "
        "tuned on them could not be certified by them."
    )


def _parts_for(store: Store, labelled: Pool, new: list[int], parts: dict[int, str]) -> dict[int, str]:
    """Return the part for each new question.

    In an order that the workspace's random id fixes, each question goes to the part with fewer labels. If
    there are too few questions, they are split by document instead.
    """
    if len({*new, *parts}) < _FEWEST_QUESTIONS:
        return dict.fromkeys(new, "by document")
    sizes = {
        part: sum(len(places) for id_, places in labelled.by_question.items() if parts.get(id_) == part)
        for part in ("work", "test")
    }
    assigned = {}
    for question in sorted(new, key=lambda id_: digest(store.uid, "part", id_)):
        assigned[question] = part = min(sizes, key=sizes.__getitem__)
        sizes[part] += len(labelled.by_question[question])
    return assigned
