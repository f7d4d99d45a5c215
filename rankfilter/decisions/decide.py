"""The one function that turns scores, a policy and labels into decisions."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from rankfilter.decisions.scores import Scores
from rankfilter.domain.policy import Policy
from rankfilter.support.arrays import Floats, Mask


class Label(IntEnum):
    """Where a candidate's reviewers stand, taken together."""

    NONE = 0
    KEEP = 1
    DROP = 2
    UNSURE = 3
    CONFLICT = 4


class Cause(IntEnum):
    """What settled a decision, in the order of the stages."""

    BLOCKED = 0
    LABELLED_KEEP = 1
    LABELLED_DROP = 2
    TOO_SHORT = 3
    TOO_OLD = 4
    NOT_EMBEDDED = 5
    LOW_EMBEDDING = 6
    NO_JUDGE = 7
    NOT_JUDGED = 8
    HIGH_SCORE = 9
    LOW_SCORE = 10
    PAGE_NOT_USEFUL = 11
    PAGE_TOO_OLD = 12


_KEEPS = (Cause.LABELLED_KEEP, Cause.NO_JUDGE, Cause.HIGH_SCORE)
PAGE_DROPS = (Cause.PAGE_NOT_USEFUL, Cause.PAGE_TOO_OLD)
_UNJUDGED = (Cause.NOT_EMBEDDED, Cause.NOT_JUDGED)
_WORDS = ["keep" if cause in _KEEPS else "unjudged" if cause in _UNJUDGED else "drop" for cause in Cause]


@dataclass(frozen=True, eq=False)
class Decisions:
    cause: NDArray[np.int8]

    def by(self, *causes: Cause) -> Mask:
        mask = np.zeros(len(self.cause), dtype=bool)
        for cause in causes:
            mask |= self.cause == cause.value
        return mask

    @property
    def keep(self) -> Mask:
        return self.by(*_KEEPS)

    @property
    def unjudged(self) -> Mask:
        return self.by(*_UNJUDGED)

    @property
    def drop(self) -> Mask:
        return ~self.by(*_KEEPS, *_UNJUDGED)

    def word(self, index: int) -> str:
        return _WORDS[self.cause.item(index)]


def decide(scores: Scores, policy: Policy, labels: NDArray[np.int8] | None = None) -> Decisions:
    """Whatever measures a policy must withhold the labels, which would make it look perfect."""
    facts, rules = scores.facts, policy.rules
    if labels is None:
        labels = np.zeros(len(scores.embedding), dtype=np.int8)
    oldest, high = rules.max_age_days or np.inf, scores.final >= policy.min_score
    passes = high | (not policy.has_judge)
    steps: dict[Cause, Mask | bool] = {
        Cause.BLOCKED: facts.on(rules.blocked_domains),
        Cause.LABELLED_KEEP: labels == Label.KEEP.value,
        Cause.LABELLED_DROP: labels == Label.DROP.value,
        Cause.TOO_SHORT: facts.snippet_chars < rules.min_snippet_chars,
        Cause.TOO_OLD: facts.age_days > oldest,
        Cause.NOT_EMBEDDED: np.isnan(scores.embedding),
        Cause.LOW_EMBEDDING: scores.embedding < (policy.min_embedding or -np.inf),
        Cause.PAGE_NOT_USEFUL: passes & scores.page_useless,
        Cause.PAGE_TOO_OLD: passes & (scores.page_age_days > oldest),
        Cause.NO_JUDGE: not policy.has_judge,
        Cause.NOT_JUDGED: np.isnan(scores.judge),
        Cause.HIGH_SCORE: high,
    }
    first_that_holds = np.select(
        list(steps.values()), [np.int8(cause) for cause in steps], np.int8(Cause.LOW_SCORE)
    )
    return Decisions(first_that_holds)


def relevance(scores: Scores) -> Floats:
    """On the scale of 0 to 10: the judge's score, or ten times the embedding's where there is none."""
    from_embedding = np.round(10 * np.clip(np.nan_to_num(scores.embedding), 0, 1), 2)
    return np.where(np.isnan(scores.judge), from_embedding, scores.judge)
