"""Callaghan and Müller-Hansen's (2020) test of "recall is still below the target", and what is left."""

from bisect import bisect_left

import numpy as np
from scipy.special import gammaln, softmax

from rankfilter.support.arrays import Floats, Mask

TARGET, _CONFIDENCE = 0.95, 0.95
_DEVIATIONS = 2.5  # more than the usual 1.6, since the test is made after every label
_FEWEST_SEEN = 30
_MOST_KEEPS = 60  # in a trailing run; leaving runs out can only make the test more careful


def can_stop(is_keep: Mask, total: int) -> bool:
    """Return True if the labels so far, in their order, show that most keeps have been found."""
    return keeps_came_early(is_keep) and p_value(is_keep, total, TARGET) < 1 - _CONFIDENCE


def keeps_came_early(is_keep: Mask) -> bool:
    """Return True if keeps came before drops far more often than chance gives, by a rank-sum test.

    The stopping test needs that. In a random order it stops too soon about one time in five.
    """
    keeps, drops = int(is_keep.sum()), int((~is_keep).sum())
    if not keeps or not drops:
        return False
    share_before = is_keep.cumsum()[~is_keep].sum() / (keeps * drops)
    deviation = np.sqrt((keeps + drops + 1) / (12 * keeps * drops))
    return bool(share_before - 0.5 > _DEVIATIONS * deviation)


def p_value(is_keep: Mask, total: int, recall: float) -> float:
    """Return the p-value for the hypothesis that recall is still below `recall`.

    Each trailing run of labels is taken as a random draw from what was left, and the smallest value counts.
    """
    seen = len(is_keep)
    places = np.flatnonzero(is_keep)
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


def still_to_read(is_keep: Mask, total: int) -> int:
    """Return how many more labels it takes until `can_stop` holds, if none of them is a keep."""
    unread = range(total - len(is_keep))
    return bisect_left(unread, True, key=lambda more: can_stop(np.pad(is_keep, (0, more)), total))


def remaining_keeps(is_keep: Mask, total: int) -> tuple[int, int, int] | None:
    """Return a low, a likeliest and a high estimate of the unread keeps, or None if it is too early to tell.

    The range holds about four times in five. It continues the fall in the rate of keeps along many curves,
    which are weighted by how well they fit.
    """
    seen = len(is_keep)
    if seen < max(_FEWEST_SEEN, total / 20) or not is_keep.any():
        return None
    start, unread = seen // 4, total - seen
    past, keeps = (np.arange(start, seen) + 0.5) / seen, is_keep[start:]
    future = 1 + (np.arange(200) + 0.5) / 200 * unread / seen
    falls, bends = (grid.reshape(-1, 1) for grid in np.meshgrid(np.linspace(0, 4, 21), (0.1, 0.4, 0.7, 1)))

    def log_rates(places: Floats) -> Floats:
        return np.asarray(-falls * (places**bends - 1) / bends)

    exposure = np.exp(log_rates(past[:: len(past) // 500 + 1])).mean(axis=1) * len(past)
    shape = keeps.sum() + 0.5
    fit = log_rates(past[keeps]).sum(axis=1) - shape * np.log(exposure)
    rng = np.random.default_rng(0)
    curves = rng.choice(len(fit), 2_000, p=softmax(fit))
    expected = (
        rng.gamma(shape, 1 / exposure[curves]) * np.exp(log_rates(future)).mean(axis=1)[curves] * unread
    )
    counts = np.minimum(rng.poisson(expected * rng.lognormal(0, 0.4, len(curves))), unread)
    low, likeliest, high = np.quantile(counts, (0.1, 0.5, 0.9)).round().astype(int).tolist()
    return low, likeliest, high
