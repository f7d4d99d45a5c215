"""Measures of scores against labels. Items have weights, so a resample is only another set of weights."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import betaincinv

from rankfilter.support.arrays import Floats, Mask

MIN_QUESTIONS = 5  # fewer cannot show how questions vary
RESAMPLES = 1_000


@dataclass(frozen=True)
class Estimate:
    """A value with its 95% interval."""

    value: float
    low: float
    high: float

    def widened_to(self, other: "Estimate") -> "Estimate":
        """Return this value with an interval that also holds the other's."""
        low, high = np.fmin(self.low, other.low), np.fmax(self.high, other.high)
        return Estimate(self.value, float(low), float(high))


@dataclass(frozen=True)
class Confusion:
    """How many labelled keeps and drops the filter kept, and how many it dropped."""

    kept_keeps: int
    lost: int
    let_in: int
    dropped_drops: int

    @classmethod
    def of(cls, wanted: Mask, kept: Mask) -> "Confusion":
        return cls(*(int(np.count_nonzero(a & b)) for a in (wanted, ~wanted) for b in (kept, ~kept)))

    @property
    def recall(self) -> float:
        return ratio(self.kept_keeps, self.kept_keeps + self.lost)

    @property
    def precision(self) -> float:
        return ratio(self.kept_keeps, self.kept_keeps + self.let_in)


def ratio(part: float, whole: float) -> float:
    """Return the part divided by the whole, or NaN if the whole is 0."""
    return float(part / whole) if whole else math.nan


def kappa(one: Mask, other: Mask, weights: Floats | None = None) -> float:
    """Return Cohen's kappa, or NaN if both sides always give one and the same answer."""
    agreed, first, second = (np.average(values, weights=weights) for values in (one == other, one, other))
    chance = first * second + (1 - first) * (1 - second)
    return ratio(agreed - chance, 1 - chance)


class Ranking:
    """Items in the order of their scores, with tied items at one level."""

    def __init__(self, wanted: Mask, scores: Floats) -> None:
        self._wanted = wanted
        self._levels = np.unique(-scores, return_inverse=True)[1]

    def auc(self, weights: Floats) -> float:
        """Return the chance that a keep outranks a drop (the area under the ROC curve). A tie counts half."""
        keeps, drops = self._by_level(weights)
        return ratio(float(drops @ (np.cumsum(keeps) - keeps / 2)), keeps.sum() * drops.sum())

    def _by_level(self, weights: Floats) -> tuple[Floats, Floats]:
        keeps, drops = (
            np.bincount(self._levels, weights * side).astype(float) for side in (self._wanted, ~self._wanted)
        )
        return keeps, drops


def resamples(groups: NDArray[np.int64]) -> Iterator[Floats]:
    """Yield, for each resample of whole groups, how often each item was drawn.

    The draws are seeded, so that a page shows the same figures each time.
    """
    names, group_of = np.unique(groups, return_inverse=True)
    rng = np.random.default_rng(0)
    for _ in range(RESAMPLES):
        times_drawn = np.bincount(rng.integers(len(names), size=len(names)), minlength=len(names))
        yield times_drawn[group_of].astype(float)


def estimate(value: float, resampled: Floats) -> Estimate:
    """Return the value with the middle 95% of its resampled values as the interval, leaving out NaN."""
    known = resampled[~np.isnan(resampled)]
    low, high = np.percentile(known, (2.5, 97.5)) if len(known) else (math.nan, math.nan)
    return Estimate(float(value), float(low), float(high))


def share(part: int, whole: int) -> Estimate:
    """Return the part's share of the whole, with a Clopper-Pearson interval."""
    low = betaincinv(part, whole - part + 1, 0.025) if part else 0
    high = betaincinv(part + 1, whole - part, 0.975) if part < whole else 1
    return Estimate(ratio(part, whole), float(low), float(high))


def share_reached(
    promise: str, at_least: int, questions: NDArray[np.int64], wanted: Mask, kept: Mask
) -> float:
    """Return the share that a promise is about.

    That is the recall for "pool", its mean over questions for "future", and the share of questions with
    enough keeps for "enough".
    """
    if promise == "pool":
        return Confusion.of(wanted, kept).recall
    question_of = np.unique(questions, return_inverse=True)[1]
    keeps, found = (np.bincount(question_of, mask) for mask in (wanted, wanted & kept))
    has = keeps >= at_least
    each = found[has] / keeps[has] if promise == "future" else found[has] >= at_least
    return ratio(float(each.sum()), len(each))
