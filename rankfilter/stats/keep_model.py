"""How likely each candidate is to be a keep, from its score and any labels: for forecasts and estimates only.

The log-odds are a + b * (its standardised score) + a normal effect of its question. The posterior is taken
on a grid. Labels that stop at a question's first keep do not bias it, as they would a plain share.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, logsumexp

from rankfilter.support.arrays import Floats, Mask

_LEVELS, _SLOPES, _SPREADS = np.linspace(-6, 3, 37), np.linspace(-0.4, 3, 18), np.array([0.4, 0.8, 1.3, 2])
_EFFECTS = np.linspace(-2.5, 2.5, 11)
_MOST_LABELS = 600


def chances(
    scores: Floats, questions: NDArray[np.int64], labelled: Mask, is_keep: Mask, slope: float, count: int
) -> Iterator[Floats]:
    """Yield `count` random draws, each with every candidate's chance of being a keep.

    `slope` is what to expect of b before any label is seen.
    """
    rng = np.random.default_rng(0)
    z = (scores - scores.mean()) / (scores.std() or 1)
    names, question_of = np.unique(questions, return_inverse=True)
    a, b, spread = (axis.ravel() for axis in np.meshgrid(_LEVELS, _SLOPES, _SPREADS))
    weights = -(((a + 1.1) / 0.9) ** 2 + ((b - slope) / 0.35) ** 2 + (np.log(spread) / 0.5) ** 2) / 2
    known = np.flatnonzero(labelled)
    # The labels are shuffled question by question, so that the limit leaves out whole questions.
    shuffled = np.argsort(rng.permutation(len(names))[question_of[known]] + rng.random(len(known)))
    known = known[shuffled][:_MOST_LABELS]
    prior = -(_EFFECTS**2) / 2
    effects = {}
    for question in np.unique(question_of[known]).tolist():
        likelihood = np.tile(prior, (len(a), 1))
        for index in known[question_of[known] == question].tolist():
            odds = (a + b * z[index])[:, None] + spread[:, None] * _EFFECTS
            likelihood -= np.logaddexp(0, -odds if is_keep[index] else odds)
        weights += logsumexp(likelihood, axis=1)
        effects[question] = likelihood
    for point in rng.choice(len(a), count, p=np.exp(weights - logsumexp(weights))).tolist():
        effect = rng.standard_normal(len(names))
        for question, likelihood in effects.items():
            effect[question] = _EFFECTS[np.argmax(likelihood[point] + rng.gumbel(size=len(_EFFECTS)))]
        yield np.where(
            labelled, is_keep, expit(a[point] + b[point] * z + spread[point] * effect[question_of])
        )
