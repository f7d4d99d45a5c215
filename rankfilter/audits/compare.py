"""Judges side by side, on the labelled candidates that all of them scored."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rankfilter.decisions import evidence
from rankfilter.decisions.pool import Item, Pool
from rankfilter.domain.policy import JudgeChoice, Learning, Policy
from rankfilter.domain.records import Judgment
from rankfilter.stats import measures
from rankfilter.stats.measures import Estimate, Ranking
from rankfilter.support.arrays import Floats, Mask
from rankfilter.workspace import Workspace

MEASURES = ("kappa", "auc", "precision")


@dataclass(frozen=True)
class Merit:
    choice: JudgeChoice
    measures: dict[str, Estimate]
    behind: dict[
        str, Estimate
    ]  # by how much the best judge on each measure leads this one; none for that judge
    disagreements: list[tuple[Item, bool, Judgment]]  # sharpest first, with whether people keep it


@dataclass(frozen=True)
class Comparison:
    merits: list[Merit]
    items: int
    questions: int


def compare(
    workspace: Workspace,
    labelled: Pool,
    policy: Policy,
    choices: Sequence[JudgeChoice],
    cut: int,
    recall: float,
) -> Comparison | None:
    """None unless the judges share both keeps and drops. The labels that it uses can no longer certify."""
    if not choices:
        return None
    store = workspace.store
    scored = [
        labelled.scores(workspace, policy.model_copy(update={"judge": choice, "learning": Learning()}))
        for choice in choices
    ]
    shared = ~np.isnan(np.sum([scores.judge for scores in scored], axis=0))
    pool = labelled.where(shared)
    wanted = pool.labelled(store.labels.since).keep
    if wanted.all() or not wanted.any():
        return None
    evidence.give_up(store, pool)
    questions = len(set(pool.questions.tolist()))
    groups = pool.questions if questions >= measures.MIN_QUESTIONS else np.arange(len(pool))
    # Every judge gets the same resamples, so that their differences are paired.
    values = np.array(
        [_measure(wanted, s.judge[shared], s.final[shared], groups, cut, recall) for s in scored]
    )
    best = np.nan_to_num(values[:, 0], nan=-np.inf).argmax(axis=0)

    merits = []
    for place, (choice, scores) in enumerate(zip(choices, scored, strict=True)):
        judge, judgments = scores.judge[shared], pool.judgments(store, choice)
        distance = np.where(wanted, cut - judge, judge - cut + 1)
        sharpest = [index for index in np.argsort(-distance, kind="stable").tolist() if distance[index] > 0]
        merits.append(
            Merit(
                choice,
                {name: _estimate(values[place, :, m]) for m, name in enumerate(MEASURES)},
                {
                    name: _estimate(values[best[m], :, m] - values[place, :, m])
                    for m, name in enumerate(MEASURES)
                    if best[m] != place
                },
                [(pool.items[i], bool(wanted[i]), judgment) for i in sharpest if (judgment := judgments[i])],
            )
        )
    return Comparison(merits, len(pool), questions)


def _measure(
    wanted: Mask, judge: Floats, final: Floats, groups: np.ndarray, cut: int, recall: float
) -> Floats:
    """A row for the items as they are, then one for each resample."""
    alone, with_ties_broken = Ranking(wanted, judge), Ranking(wanted, final)
    return np.array(
        [
            (
                measures.kappa(wanted, judge >= cut, weights),
                alone.auc(weights),
                with_ties_broken.precision_at(recall, weights),
            )
            for weights in (np.ones(len(wanted)), *measures.resamples(groups))
        ]
    )


def _estimate(values: Floats) -> Estimate:
    return measures.estimate(values[0], values[1:])
