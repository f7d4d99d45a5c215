"""The kinds of array. Unless it says otherwise, each has an entry for every candidate."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Indexes = NDArray[np.intp]  # of candidates
Vectors = NDArray[np.float32]
