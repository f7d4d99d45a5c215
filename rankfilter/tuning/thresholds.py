"""Suggesting a threshold, and the scores for which a second opinion is worth its price."""

from itertools import combinations_with_replacement
from typing import Literal

import numpy as np

from rankfilter.decisions.pool import Pool
from rankfilter.domain.policy import JudgeChoice, Policy
from rankfilter.stats.measures import Confusion, kappa
from rankfilter.support.arrays import Floats, Mask
from rankfilter.tuning.agreement import Lists, agreement, comparable
from rankfilter.workspace import Workspace

_PRICE = 0.2  # in kappa, of sending everything to the second judge


def suggest(
    lists: Lists, policy: Policy, measure: Literal["recall", "precision"], wanted: float
) -> Policy | None:
    """Return the policy with the threshold that reaches `wanted` in one measure, and does best in the other.

    The embedding threshold is turned off only if it alone loses too much. Return None if no threshold reaches
    `wanted`.
    """
    if policy.has_judge:
        name, steps = "min_score", np.arange(101) / 10
    else:
        name, steps = "min_embedding", np.arange(101) / 100
    other = "precision" if measure == "recall" else "recall"
    for base in (policy, policy.changed(min_embedding=0.0)):
        tried = [base.model_copy(update={name: float(step)}) for step in steps]
        found = [Confusion.of(lists.labelled.keep, lists.kept(each)) for each in tried]
        if reaching := [place for place, each in enumerate(found) if getattr(each, measure) >= wanted - 1e-9]:
            best = max(
                reaching, key=lambda place: (getattr(found[place], other), getattr(found[place], measure))
            )
            if Confusion.of(lists.labelled.keep, lists.kept(policy)) == found[best]:
                return policy  # the labels give no reason to move
            # Of the thresholds that decide alike, the middle one is furthest from any label.
            alike = [place for place in reaching if found[place] == found[best]]
            return tried[alike[len(alike) // 2]]
    return None


def best_band(wanted: Mask, first_scores: Floats, by_first: Mask, by_second: Mask) -> tuple[int, ...]:
    """Return the range of the first judge's scores for which a second opinion gains most, net of its cost."""
    band: tuple[int, ...] = ()
    best = np.nan_to_num(kappa(wanted, by_first))
    for low, high in combinations_with_replacement(np.unique(first_scores).astype(int).tolist(), 2):
        sent = (low <= first_scores) & (first_scores <= high)
        worth = np.nan_to_num(kappa(wanted, np.where(sent, by_second, by_first))) - _PRICE * sent.mean()
        if worth > best:
            band, best = tuple(range(low, high + 1)), worth
    return band


def with_second_opinion(
    workspace: Workspace, work: Pool, first: Policy, second: Policy
) -> JudgeChoice | None:
    """Return the first judge with the second for the best band, or None if asking it would not pay."""
    if not len(shared := comparable(workspace, work, first, second)):
        return None
    one, other = (agreement(workspace, shared, policy) for policy in (first, second))
    if band := best_band(one.wanted, one.scores.judge, one.kept, other.kept):
        return first.judge.changed(second_opinion={"model": second.judge.model, "scores": band})
    return None
