"""What to tell someone who is tuning: why nothing is kept, and how a setting sits with the labels."""

import math
from dataclasses import dataclass

import numpy as np

from rankfilter.decisions.decide import Cause, Label
from rankfilter.decisions.snapshot import Outcome
from rankfilter.support.text import counted

_BEST = 5
_FATES = {
    Cause.BLOCKED: "on a blocked domain",
    Cause.LABELLED_DROP: "labelled drop",
    Cause.TOO_SHORT: "with too short a snippet",
    Cause.TOO_OLD: "too old",
    Cause.NOT_EMBEDDED: "not scored",
    Cause.LOW_EMBEDDING: "too far from the question",
    Cause.NOT_JUDGED: "unjudged",
    Cause.LOW_SCORE: "scored too low by the judge",
    Cause.PAGE_NOT_USEFUL: "whose page was not useful",
    Cause.PAGE_TOO_OLD: "whose page was too old",
}


@dataclass(frozen=True)
class Advice:
    why: str
    best: list[int]  # indexes of the candidates that came closest
    thresholds: dict[str, float]  # empty where no threshold would help
    offer: str = ""


def advise(outcome: Outcome) -> Advice:
    """For an outcome that keeps nothing."""
    decisions, scores = outcome.decisions, outcome.scored.scores
    fates = [
        f"{count:,} {fate}" for cause, fate in _FATES.items() if (count := int(decisions.by(cause).sum()))
    ]
    why = f"Nothing is kept: {', '.join(fates) or 'the sources gave no hits'}."
    if decisions.by(Cause.LOW_SCORE).any():
        cause, name, values, steps = Cause.LOW_SCORE, "min_score", scores.final, 10
    elif decisions.by(Cause.LOW_EMBEDDING).any() and not decisions.unjudged.any():
        cause, name, values, steps = Cause.LOW_EMBEDDING, "min_embedding", scores.embedding, 100
    else:
        return Advice(why, outcome.scored.best_first[:_BEST].tolist(), {})

    missed = decisions.by(cause).nonzero()[0]
    best = missed[np.argsort(-values[missed], kind="stable")[:_BEST]]
    threshold = max(math.floor(round(values[best[-1]] * steps, 4)) / steps, 0.0)
    lowered = outcome.under(outcome.policy.changed(**{name: threshold})).decisions
    gained = int((decisions.by(cause) & ~lowered.by(cause)).sum())
    if cause == Cause.LOW_SCORE:
        offer = f"Lower the score needed to {threshold:g}, and keep {gained:,}"
    else:
        fate = (
            f"let {counted(gained, 'candidate')} reach the judge"
            if outcome.policy.has_judge
            else f"keep {gained:,}"
        )
        offer = f"Lower the embedding needed to {threshold:g}, and {fate}"
    return Advice(why, best.tolist(), {name: threshold}, offer)


@dataclass(frozen=True)
class Agreement:
    keeps: int  # labels
    drops: int
    lost: int  # labelled keep, but the filter drops it
    let_in: int  # labelled drop, but the filter keeps it
    unjudged: int  # labelled, but the filter has no verdict

    @property
    def agreeing(self) -> int:
        return self.keeps + self.drops - self.lost - self.let_in - self.unjudged


def agreement(outcome: Outcome) -> Agreement:
    labels, unaided = outcome.standings.labels, outcome.unaided
    keeps, drops = labels == Label.KEEP.value, labels == Label.DROP.value
    masks = (keeps, drops, keeps & unaided.drop, drops & unaided.keep, (keeps | drops) & unaided.unjudged)
    return Agreement(*(int(np.count_nonzero(mask)) for mask in masks))
