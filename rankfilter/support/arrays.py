"""The types of the arrays that have an entry for every candidate, and their comparison with a threshold."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Indexes = NDArray[np.intp]  # of candidates
Vectors = NDArray[np.float32]


def falls_short(scores: Floats, threshold: float) -> Mask:
    """Return a mask of the scores that are below the threshold.

    A threshold of 0 is off, and a missing score does not count as a low one.
    """
    return scores < (threshold or -np.inf)
