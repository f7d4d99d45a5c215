"""The one function that turns scores, a policy and labels into decisions."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from rankfilter.decisions.causes import CAUSES, LABELLED_KEEP, PAST_TOP_N, Cause, Stage
from rankfilter.decisions.scores import Scores
from rankfilter.domain.policy import Policy
from rankfilter.support.arrays import Floats, Indexes, Mask


@dataclass(frozen=True, eq=False)
class Decisions:
    """The cause that settled each candidate, from which its decision follows."""

    codes: NDArray[np.int8]  # for each candidate, the place of its cause in `CAUSES`

    def cause(self, index: int) -> Cause:
        return CAUSES[self.codes.item(index)]

    def word(self, index: int) -> str:
        """Return a candidate's decision: "keep", "drop" or "unjudged"."""
        return self.cause(index).outcome

    def by(self, *causes: Cause) -> Mask:
        """Return which candidates were settled by one of these causes."""
        return self._where(lambda cause: cause in causes)

    def at(self, *stages: Stage) -> Mask:
        """Return which candidates were settled at one of these stages, and went no further."""
        return self._where(lambda cause: cause.stage in stages)

    @property
    def keep(self) -> Mask:
        return self._where(lambda cause: cause.outcome == "keep")

    @property
    def drop(self) -> Mask:
        return self._where(lambda cause: cause.outcome == "drop")

    @property
    def unjudged(self) -> Mask:
        return self._where(lambda cause: cause.outcome == "unjudged")

    @property
    def counts(self) -> dict[Cause, int]:
        """Return how many candidates each cause settled, without the causes that settled none."""
        return {CAUSES[code]: count for code, count in enumerate(np.bincount(self.codes).tolist()) if count}

    def instead(self, indexes: Indexes, cause: Cause) -> "Decisions":
        """Return a copy in which this cause settles the candidates at these indexes."""
        codes = self.codes.copy()
        codes[indexes] = CAUSES.index(cause)
        return Decisions(codes)

    def _where(self, wanted: Callable[[Cause], bool]) -> Mask:
        return np.array(list(map(wanted, CAUSES))).take(self.codes)


def decide(scores: Scores, policy: Policy, labels: NDArray[np.int8] | None = None) -> Decisions:
    """Return each candidate's decision, by the first cause that holds for it.

    Whatever measures a policy must withhold the labels, which would make it look perfect.
    """
    if labels is None:
        labels = np.zeros(len(scores.embedding), dtype=np.int8)
    scores = scores.under(policy)
    holding = [cause.holds(scores, policy, labels) for cause in CAUSES]
    return Decisions(np.select(holding, list(np.arange(len(CAUSES), dtype=np.int8))))


def decide_many(
    scores: Scores,
    policy: Policy,
    questions: NDArray[np.int64],
    ahead: NDArray[np.int64] | int = 0,
    labels: NDArray[np.int8] | None = None,
) -> Decisions:
    """Decide as a run of each question would, with its budget and its `top_n`.

    `ahead` counts the candidates that rank higher, but are not among these scores.
    """
    if policy.budget and policy.has_judge:
        scores = replace(
            scores, judge=np.where(past_the_budget(scores, policy, questions, labels), np.nan, scores.judge)
        )
    decisions = decide(scores, policy, labels)
    if not policy.top_n:
        return decisions
    # In a short context, what a reviewer kept comes first.
    scores = scores.under(policy)
    by_people = decisions.by(LABELLED_KEEP)
    names, question_of = np.unique(questions, return_inverse=True)
    taken = np.bincount(question_of[by_people], minlength=len(names))[question_of]
    others = scores.ranks(questions, decisions.keep & ~by_people) + taken
    ranks = np.where(by_people, scores.ranks(questions, by_people), others) + ahead
    return decisions.instead(np.flatnonzero(decisions.keep & (ranks > policy.top_n)), PAST_TOP_N)


def reaching_the_judge(scores: Scores, policy: Policy) -> Mask:
    """Return which candidates pass the rules and the embedding threshold."""
    return ~decide(scores, policy).at("rules", "embed")


def past_the_budget(
    scores: Scores, policy: Policy, questions: NDArray[np.int64], labels: NDArray[np.int8] | None = None
) -> Mask:
    """Return which candidates the judge would not get to. It takes the unlabelled first, by embedding."""
    past = np.zeros(len(questions), dtype=bool)
    if policy.budget:
        is_labelled = decide(scores, policy, labels).at("labels")
        order = np.lexsort((-scores.embedding, is_labelled, questions))
        order = order[reaching_the_judge(scores, policy)[order]]
        past[order] = (
            np.arange(len(order)) - np.searchsorted(questions[order], questions[order]) >= policy.budget
        )
    return past


def relevance(scores: Scores) -> Floats:
    """Return each candidate's relevance from 0 to 10: the judge's score, or else ten times the embedding."""
    from_embedding = np.round(10 * np.clip(np.nan_to_num(scores.embedding), 0, 1), 2)
    return np.where(np.isnan(scores.judge), from_embedding, scores.judge)
