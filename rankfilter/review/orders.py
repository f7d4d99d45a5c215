"""The queues that need no learning."""

import numpy as np

from rankfilter.decisions import causes
from rankfilter.decisions.snapshot import Outcome
from rankfilter.domain.records import Label
from rankfilter.support.arrays import Floats, Indexes


def closest_to_the_threshold(outcome: Outcome) -> Indexes:
    """By the threshold that decided each. Those that a rule dropped, or that are unjudged, come last."""
    scores, policy, unaided = outcome.findings.scores, outcome.policy, outcome.unaided
    distance = np.select(
        [unaided.by(causes.HIGH_SCORE, causes.LOW_SCORE), unaided.by(causes.LOW_EMBEDDING, causes.NO_JUDGE)],
        [abs(scores.final - policy.min_score) / 10, abs(scores.embedding - policy.min_embedding)],
        np.inf,
    )
    return np.argsort(distance, kind="stable")


def scores_disagree(outcome: Outcome) -> Indexes:
    """Judged candidates, by how far apart the embedding and the judge place them."""
    scores = outcome.findings.scores
    judged = np.flatnonzero(~np.isnan(scores.judge))
    return judged[
        np.argsort(-abs(_places(scores.judge[judged]) - _places(scores.embedding[judged])), kind="stable")
    ]


def standing_at(outcome: Outcome, label: Label) -> Indexes:
    order = outcome.findings.best_first
    return order[np.flatnonzero(outcome.standings.labels[order] == label.value)]


def _places(values: Floats) -> Floats:
    ordered = np.sort(values)
    return (np.searchsorted(ordered, values, "left") + np.searchsorted(ordered, values, "right")) / 2
