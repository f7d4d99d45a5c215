"""How much of a ranking's bottom the labels show to be safe to drop. An estimate, and no certificate."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from rankfilter.support.arrays import Floats, Mask

MOST_LOST = 0.07  # of the keeps, in all but the unluckiest of the curves that fit the labels
_SURE = 0.95
FEWEST_KEEPS, FEWEST_BELOW = 5, 10


@dataclass(frozen=True)
class SafeCut:
    below: float = -np.inf  # scores under it may be dropped
    wanted: int = 0  # labels from the lower half that are missing before any may be


def safe_cut(held_out: Floats, is_keep: Mask, unlabelled: Floats) -> SafeCut:
    """Return the score below which candidates are safe to drop, or how many more labels that would take.

    `held_out` has the scores of the labelled candidates, and `unlabelled` those of the others. Both must come
    from fits that did not see the items that they score.
    """
    ordered = np.sort(unlabelled)
    missing = FEWEST_BELOW - int(np.count_nonzero(held_out <= np.median(ordered)))
    if missing > 0 or min(is_keep.sum(), (~is_keep).sum()) < FEWEST_KEEPS:
        return SafeCut(wanted=max(missing, 0))
    steps = ordered[np.linspace(0, len(ordered) - 1, min(len(ordered), 200)).astype(int)]
    chances = _chances(held_out, is_keep, steps)
    lost = np.quantile(np.cumsum(chances, axis=1) / chances.sum(axis=1, keepdims=True), _SURE, axis=0)
    # The curve is only a model. The labels must reach this far down, and must not speak against it.
    seen_below, kept_below = (
        np.searchsorted(np.sort(each), steps, "right") for each in (held_out, held_out[is_keep])
    )
    expected = np.arange(1, len(steps) + 1) / len(steps) * len(held_out)
    safe = (
        (lost <= MOST_LOST)
        & (seen_below >= np.maximum(FEWEST_BELOW, np.minimum(expected / 2, 50)))
        & (kept_below <= 0.03 * is_keep.sum())
    )
    return SafeCut(float(np.nextafter(steps[safe][-1], np.inf))) if safe.any() else SafeCut()


def _chances(scores: Floats, is_keep: Mask, at: Floats) -> Floats:
    """Return the chance of being a keep at each score in `at`, with a row for each of many logistic curves.

    The curves are drawn by how well they fit the labels, with a fixed seed.
    """
    centre, spread = scores.mean(), scores.std() or 1
    known, asked = (np.stack([np.ones(len(each)), (each - centre) / spread], axis=1) for each in (scores, at))
    prior = np.diag([0.01, 1])  # the slope is doubted until the labels show it
    fitted = np.zeros(2)
    for _ in range(25):
        chance = expit(known @ fitted)
        curvature = known.T * (chance * (1 - chance)) @ known + prior
        fitted += np.linalg.solve(curvature, known.T @ (is_keep - chance) - prior @ fitted)
    draws = np.random.default_rng(0).multivariate_normal(
        fitted, np.linalg.inv(curvature), 400, method="cholesky"
    )
    return np.asarray(expit(draws @ asked.T))
