"""What to tell someone who is tuning: why nothing is kept, and how a setting sits with the labels."""

import math
from dataclasses import dataclass

import numpy as np

from rankfilter.decisions import causes
from rankfilter.decisions.snapshot import Outcome
from rankfilter.domain.records import Label
from rankfilter.support.text import counted

_BEST = 5


@dataclass(frozen=True)
class Advice:
    """An Advice says why nothing is kept, and offers a lower threshold where one would help."""

    why: str
    best: list[int]  # indexes of the candidates that came closest
    thresholds: dict[str, float]  # empty where no threshold would help
    offer: str = ""


def advise(outcome: Outcome) -> Advice:
    """Return advice on an outcome that keeps nothing, with a threshold that lets the best few through."""
    decisions, scores = outcome.decisions, outcome.findings.scores
    fates = [f"{count:,} {cause.fate}" for cause, count in decisions.counts.items()]
    why = f"Nothing is kept: {', '.join(fates) or 'the sources gave no hits'}."
    if decisions.by(causes.LOW_SCORE).any():
        cause, name, values, steps = causes.LOW_SCORE, "min_score", scores.final, 10
    elif decisions.by(causes.LOW_EMBEDDING).any() and not decisions.unjudged.any():
        cause, name, values, steps = causes.LOW_EMBEDDING, "min_embedding", scores.embedding, 100
    else:
        return Advice(why, outcome.findings.best_first[:_BEST].tolist(), {})

    missed = decisions.by(cause).nonzero()[0]
    best = missed[np.argsort(-values[missed], kind="stable")[:_BEST]]
    # Round down to a whole step, so that the last of the best still passes.
    threshold = max(math.floor(round(values[best[-1]] * steps, 4)) / steps, 0.0)
    lowered = outcome.under(outcome.policy.changed(**{name: threshold})).decisions
    gained = int((decisions.by(cause) & ~lowered.by(cause)).sum())
    if cause == causes.LOW_SCORE:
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
class LabelFit:
    """A LabelFit counts how the filter's own decisions compare with the labels."""

    keeps: int  # labelled keep
    drops: int  # labelled drop
    lost: int  # labelled keep, but the filter drops it
    let_in: int  # labelled drop, but the filter keeps it
    unjudged: int  # labelled, but the filter has no verdict

    @property
    def agreeing(self) -> int:
        return self.keeps + self.drops - self.lost - self.let_in - self.unjudged


def label_fit(outcome: Outcome) -> LabelFit:
    labels, unaided = outcome.standings.labels, outcome.unaided
    keeps, drops = labels == Label.KEEP.value, labels == Label.DROP.value
    masks = (keeps, drops, keeps & unaided.drop, drops & unaided.keep, (keeps | drops) & unaided.unjudged)
    return LabelFit(*(int(np.count_nonzero(mask)) for mask in masks))
