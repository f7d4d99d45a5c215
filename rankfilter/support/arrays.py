"""The kinds of array, each with an entry for every candidate; and comparing one with a threshold."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Indexes = NDArray[np.intp]  # of candidates
Vectors = NDArray[np.float32]


def falls_short(scores: Floats, threshold: float) -> Mask:
    """A threshold of 0 is off, and a missing score is not a low one."""
    return scores < (threshold or -np.inf)
