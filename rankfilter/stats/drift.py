"""Whether recent runs differ from earlier ones by more than questions usually do."""

import numpy as np

from rankfilter.support.arrays import Floats

_LARGE_GAP = 0.2


def fell_sharply(earlier: Floats, recent: Floats) -> bool:
    """Return True if the recent values are far below the earlier ones.

    The median must have halved, and four in five recent values must be in the lowest quarter of the earlier
    ones.
    """
    halved = np.median(recent) <= np.median(earlier) / 2
    return bool(halved and np.mean(recent < np.quantile(earlier, 0.25)) >= 0.8)


def shift(before: Floats, now: Floats) -> int:
    """Compare two histograms. Return 1 if the scores are now higher, -1 if lower, and 0 if they are alike.

    They differ only if the Kolmogorov-Smirnov distance is large, after allowing for both samples' noise.
    """
    if not (before.sum() and now.sum()):
        return 0
    gaps = np.cumsum(before) / before.sum() - np.cumsum(now) / now.sum()
    widest = gaps[np.argmax(abs(gaps))]
    noise = 1.36 * np.sqrt(1 / before.sum() + 1 / now.sum())
    return int(np.sign(widest)) if abs(widest) > _LARGE_GAP + noise else 0


def took_over(earlier: Floats, recent: Floats) -> bool:
    """Return True if a domain that was rare now makes up much of what is kept, and is in most runs.

    Each value is the domain's share of what one run kept.
    """
    return bool(earlier.mean() < 0.05 and recent.mean() >= 0.25 and np.mean(recent > 0) > 0.5)
