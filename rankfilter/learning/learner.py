"""The learner: kernel ridge regression on words and on meaning, from texts that reviewers kept and dropped.

docs/measurements.md has the figures behind its settings.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from rankfilter.support.arrays import Floats, Indexes, Mask, Vectors

VERSION = "2"  # raise it when the results change, so that certificates of pinned lessons notice

_WORDS, _MEANING = 1.7, 0.7  # the two kernels' weights
_RIDGE = 6.0
_MOST_OF_A_KIND = 2_500  # the most keeps, and the most drops, to fit; this bounds time and memory
_FOLDS = 10
_STEM = r"(\w{2,5})\w*"  # five letters join a word's forms in most languages
_AT_ONCE = 4_000  # texts; this bounds the memory


@dataclass(frozen=True)
class Texts:
    """Texts holds the features of some texts, one row each: their word counts and their embeddings."""

    words: Any  # a sparse matrix
    vectors: Vectors

    @classmethod
    def of(cls, texts: Sequence[str], vectors: Vectors) -> "Texts":
        """Count the texts' word stems and pairs of stems, and put the counts beside their vectors."""
        from sklearn.feature_extraction.text import HashingVectorizer

        hashing = HashingVectorizer(
            token_pattern=_STEM,
            ngram_range=(1, 2),
            n_features=2**22,
            alternate_sign=False,
            norm=None,
            dtype=np.float32,
        )
        return cls(hashing.transform(texts), vectors)

    def __getitem__(self, rows: Indexes | slice) -> "Texts":
        return Texts(self.words[rows], self.vectors[rows])

    def __len__(self) -> int:
        return len(self.vectors)


class Space:
    """A Space weighs texts by what sets them apart from a background: the labelled texts, or a whole run."""

    def __init__(self, background: Texts) -> None:
        size = len(background)
        terms, counts = np.unique(background.words.indices, return_counts=True)
        fewest_texts = 2 if size > 500 else 1  # among many texts, a word that only one has is noise
        common = counts >= fewest_texts
        self._terms = np.append(terms[common], 2**22)  # the last entry stands for every unknown word
        self._rarity = (np.log((1 + size) / (1 + np.append(counts[common], 1))) + 1).astype(np.float32)
        # The mean of a few texts is mostly themselves, and taking it away would leave only their quirks.
        self._centre = background.vectors.sum(axis=0) / (size + 20)

    def weighed(self, texts: Texts) -> Texts:
        """Return the texts as a `Learner` takes them: TF-IDF weights and centred vectors, both normalised."""
        from scipy.sparse import csr_array
        from sklearn.preprocessing import normalize

        words, unknown = texts.words.copy(), len(self._terms) - 1
        places = np.searchsorted(self._terms, words.indices)
        places[self._terms[places] != words.indices] = unknown
        words.data = (1 + np.log(words.data)) * self._rarity[places]
        # Unknown words count in a text's length, or new texts would score further out than labelled ones.
        weights = normalize(words, copy=False).data
        weights[places == unknown] = 0
        known = csr_array((weights, places, words.indptr), shape=(len(texts), len(self._terms)))
        known.eliminate_zeros()
        return Texts(known, normalize(texts.vectors - self._centre))


class Learner:
    """A Learner is a fitted model that tells how much a text is like the keeps rather than the drops."""

    def __init__(
        self,
        texts: Texts,
        keeps: Indexes,
        drops: Indexes,
        questions: Indexes,
        assumed: Sequence[int] = (),
        *,
        gain: float | None = None,
        meaning_weight: float = _MEANING,
    ) -> None:
        """Fit the model. `keeps`, `drops`, `questions` and `assumed` are row numbers in the weighed `texts`.

        A question counts as a keep, with a weight that is full from 50 labels on. The `assumed` rows count as
        drops, but not as labels, so they do not raise the default gain. `gain` turns the fit into points of
        the score.
        """
        from scipy.sparse.linalg import LinearOperator, cg

        keeps, drops = (rows[:: len(rows) // _MOST_OF_A_KIND + 1] for rows in (keeps, drops))
        labels = len(keeps) + len(drops)
        drops = np.append(drops, np.array(assumed, dtype=int))
        rows = np.concatenate([keeps, drops, questions])
        self._examples = examples = texts[rows]
        sizes = [len(keeps), len(drops), len(questions)]
        meaning = _meaning(examples.vectors, examples.vectors) * meaning_weight
        # All keeps together weigh as much as all drops.
        weight = [max(len(drops), 1) / max(len(keeps), 1), 1, min(max(labels, 1) / 50, 1)]
        ridge = _RIDGE / np.repeat(weight, sizes)

        def system(weights: Floats) -> Floats:
            single = weights.astype(np.float32)
            by_words = examples.words @ (examples.words.T @ single)
            return np.asarray(_WORDS * by_words + meaning @ single + weights.sum() + ridge * weights)

        equations = LinearOperator((len(rows),) * 2, system, dtype=float)
        targets = np.repeat([1.0, -1, 1], sizes)
        self._weights: Floats = cg(equations, targets, rtol=1e-4, maxiter=200)[0]
        self._by_word: Floats = _WORDS * (examples.words.T @ self._weights)
        # The judge's score gives way only as the labels earn it: five hardly move it, and fifty outweigh it.
        self._gain = min(labels**2 / 100, 30) if gain is None else gain
        self._meaning_weight = meaning_weight

    def lifts(self, texts: Texts) -> Floats:
        """Return the points to add to each score: up if it is like the keeps, down if like the drops."""
        parts = (texts.vectors[start : start + _AT_ONCE] for start in range(0, len(texts), _AT_ONCE))
        meaning = np.concatenate([_meaning(part, self._examples.vectors) @ self._weights for part in parts])
        return np.asarray(self._gain * (texts.words @ self._by_word + self._meaning_weight * meaning))


def held_out_lifts(texts: Texts, is_keep: Mask, questions: Indexes) -> Floats:
    """Return each labelled text's lift from a fit that did not see its label.

    The labelled texts are the first rows of `texts`. The folds are stratified by label.
    """
    lifts, folds = np.zeros(len(is_keep)), np.empty(len(is_keep), dtype=int)
    folds[np.argsort(is_keep, kind="stable")] = np.arange(len(is_keep)) % _FOLDS
    for fold in np.unique(folds):
        held = folds == fold
        learner = Learner(texts, np.flatnonzero(is_keep & ~held), np.flatnonzero(~is_keep & ~held), questions)
        lifts[held] = learner.lifts(texts[np.flatnonzero(held)])
    return lifts


def _meaning(some: Vectors, others: Vectors) -> Vectors:
    """Return the Gaussian (RBF) kernel between two sets of unit vectors."""
    kernel: Vectors = np.exp(2 * (some @ others.T - 1))
    return kernel
