"""Whether one set of decisions agrees better with labels than another, by more than chance."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtrit

from rankfilter.support.arrays import Floats, Mask

_RISK = 0.05  # of ever calling a variant better by chance, over all looks
_FEWEST_CHANGES = 6  # fewer changed decisions could all go one way by chance


class Gain(NamedTuple):
    """A change in Cohen's kappa, with its interval and a verdict."""

    value: float
    low: float
    high: float
    confidence: float
    verdict: str  # "better", "worse" or "no clear difference"


def gain(wanted: Mask, before: Mask, after: Mask, groups: NDArray[np.int64], look: int = 1) -> Gain:
    """Return the gain in kappa, with a t interval from leaving out one group at a time.

    The k-th look may err with a chance of 5% / (k (k + 1)), and those chances add up to 5%.
    """
    risk = _RISK / (look * (look + 1))
    names, group_of = np.unique(groups, return_inverse=True)
    old, old_without = _kappas(wanted, before, group_of)
    new, new_without = _kappas(wanted, after, group_of)
    value = new - old
    count = len(names)
    margin = 2.0  # more than any gain can be
    if count > 1:
        error = np.sqrt((count - 1) * np.var(new_without - old_without))
        margin = float(stdtrit(count - 1, 1 - risk) * error)
    verdict = "no clear difference"
    if abs(value) > margin and np.count_nonzero(before != after) >= _FEWEST_CHANGES:
        verdict = "better" if value > 0 else "worse"
    return Gain(value, max(value - margin, -2), min(value + margin, 2), 1 - 2 * risk, verdict)


def _kappas(wanted: Mask, kept: Mask, group_of: NDArray[np.intp]) -> tuple[float, Floats]:
    """Return kappa on all items, and without each group. Where it is not defined, it counts as 0."""
    sums = np.array(
        [np.bincount(group_of, each) for each in (np.ones(len(kept)), wanted, kept, wanted == kept)]
    )
    whole = sums.sum(axis=1, keepdims=True)
    size, *counts = np.hstack([whole, whole - sums])
    with np.errstate(all="ignore"):
        first, second, agreed = (count / size for count in counts)
        chance = first * second + (1 - first) * (1 - second)
        kappas = np.nan_to_num((agreed - chance) / (1 - chance), posinf=0, neginf=0)
    return float(kappas[0]), kappas[1:]
