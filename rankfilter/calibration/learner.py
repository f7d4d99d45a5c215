"""Ranking candidates by how likely a reviewer is to keep them, from the labels so far."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from rankfilter.calibration.tolerance import Floats, Mask


class Learner:
    def __init__(self, texts: Sequence[str], vectors: NDArray[np.float32], prior: Floats) -> None:
        self._prior = prior

    def scores(self, keeps: Mask, drops: Mask) -> Floats:
        return self._prior
