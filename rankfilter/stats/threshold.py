import numpy as np

from rankfilter.support.arrays import Floats, Mask


def falls_short(scores: Floats, threshold: float) -> Mask:
    """A threshold of 0 is off, and a missing score is not a low one."""
    return scores < (threshold or -np.inf)
