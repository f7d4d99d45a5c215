"""Callaghan and Müller-Hansen's (2020) test of "recall is still below the target"."""

import numpy as np
from scipy.special import gammaln

from rankfilter.support.arrays import Floats, Mask

TARGET, _CONFIDENCE = 0.95, 0.95
_MOST_KEEPS = 60  # in a trailing run; leaving runs out can only make the test more careful


def can_stop(is_keep: Mask, total: int) -> bool:
    return p_value(is_keep, total, TARGET) < 1 - _CONFIDENCE


def p_value(is_keep: Mask, total: int, recall: float) -> float:
    """The smallest over the trailing runs of labels, each taken as a random draw from what was left."""
    seen, places = len(is_keep), np.flatnonzero(is_keep)
    if not len(places):
        return 1.0
    missed = int(len(places) / recall + 1e-9) + 1 - len(places)  # the fewest that would put recall below
    if missed > total - seen:
        return 0.0
    # Of runs with equally many keeps, the longest is the strongest evidence.
    drawn = seen - np.append(0, places + 1)[::-1][: _MOST_KEEPS + 1, None]
    found, fewer = np.arange(len(drawn))[:, None], np.arange(len(drawn))[None, :]
    urn, keeps = total - seen + drawn, found + missed
    chances = np.exp(
        _log_choose(keeps, fewer) + _log_choose(urn - keeps, drawn - fewer) - _log_choose(urn, drawn)
    )
    return float(min(np.where(fewer <= found, chances, 0).sum(axis=1).min(), 1))


def _log_choose(n: np.ndarray, k: np.ndarray) -> Floats:
    return np.where(
        (k >= 0) & (k <= n),
        gammaln(n + 1) - gammaln(np.maximum(k, 0) + 1) - gammaln(np.maximum(n - k, 0) + 1),
        -np.inf,
    )
