"""Ranking candidates by how likely a reviewer is to keep them, from the labels so far.

It is kernel ridge regression on words and on meaning. The settings were chosen on four screened reviews; see
docs/measurements.md.
"""

import re
from collections.abc import Sequence

import numpy as np
from scipy.sparse.linalg import LinearOperator, cg

from rankfilter.support.arrays import Floats, Indexes, Mask, Vectors

_WORDS, _MEANING = 1.7, 0.7  # the two kernels' weights
_RIDGE = 6.0
_MOST_OF_A_KIND = 2_500  # keeps, and drops, that are fitted; this bounds time and memory
_STEM = re.compile(r"(\w{2,5})\w*")  # five letters join a word's forms in most languages


class Learner:
    def __init__(self, texts: Sequence[str], vectors: Vectors, prior: Floats, trust: float) -> None:
        """Texts and vectors go on past the candidates with the questions, each of which counts as a keep.

        `trust` is what a standard deviation of the prior adds to a score, where a keep is 1 and a drop -1.
        """
        from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer

        self._size = size = len(prior)
        self._prior: Floats = trust * (prior - prior.mean()) / (prior.std() or 1)
        counts = HashingVectorizer(
            token_pattern=_STEM.pattern,
            ngram_range=(1, 2),
            n_features=2**22,
            alternate_sign=False,
            norm=None,
            dtype=np.float32,
        ).transform(texts)
        shared = np.bincount(counts.indices, minlength=counts.shape[1]) > 1
        shared[0] = True  # texts may have no word in common
        self._words = TfidfTransformer(sublinear_tf=True).fit_transform(counts[:, shared])
        centred = vectors - vectors[:size].mean(axis=0)
        self._vectors = centred / np.maximum(np.linalg.norm(centred, axis=1, keepdims=True), 1e-6)
        # Centring on the whole pool keeps a text from ranking high only for being typical.
        some = _spread(np.arange(size))
        self._typical = self._likeness(some, np.full(len(some), 1 / len(some)))

    def scores(self, keeps: Mask, drops: Mask) -> Floats:
        if not (keeps.any() or drops.any()):
            return self._prior
        kept, dropped = _spread(np.flatnonzero(keeps)), _spread(np.flatnonzero(drops))
        asked = np.arange(self._size, len(self._vectors))
        rows, sizes = np.concatenate([kept, dropped, asked]), [len(kept), len(dropped), len(asked)]
        prior = np.append(self._prior, np.zeros(len(asked)))
        # All keeps together weigh as much as all drops.
        ridge = _RIDGE / np.repeat([max(len(dropped), 1) / max(len(kept), 1), 1, 1], sizes)
        words, typical, meaning = self._words[rows], self._typical[rows], self._meaning(rows, rows)
        constant = self._typical[: self._size].mean() + 1

        def system(weights: Floats) -> Floats:
            single = weights.astype(np.float32)
            raw = _WORDS * (words @ (words.T @ single)) + meaning @ single
            return np.asarray(
                raw + (constant - typical) * weights.sum() - typical @ weights + ridge * weights
            )

        weights, _ = cg(
            LinearOperator((len(rows), len(rows)), system, dtype=float),
            np.repeat([1, -1, 1], sizes) - prior[rows],
            rtol=1e-3,
            maxiter=200,
        )
        fitted: Floats = self._likeness(rows, weights) - self._typical * weights.sum() + prior
        return fitted[: self._size]

    def _likeness(self, rows: Indexes, weights: Floats) -> Floats:
        """Of every text to these, summed with their weights."""
        single = weights.astype(np.float32)
        parts = np.array_split(np.arange(len(self._vectors)), len(self._vectors) // 4_000 + 1)
        meaning = np.concatenate([self._meaning(part, rows) @ single for part in parts])
        return np.asarray(_WORDS * (self._words @ (self._words[rows].T @ single)) + meaning, dtype=float)

    def _meaning(self, some: Indexes, others: Indexes) -> Vectors:
        kernel: Vectors = _MEANING * np.exp(2 * (self._vectors[some] @ self._vectors[others].T - 1))
        return kernel


def _spread(indexes: Indexes) -> Indexes:
    return indexes[:: len(indexes) // _MOST_OF_A_KIND + 1]
