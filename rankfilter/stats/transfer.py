"""How thresholds from some questions fare on others."""

import numpy as np
from numpy.typing import NDArray

from rankfilter.stats import measures
from rankfilter.stats.measures import Estimate
from rankfilter.stats.tolerance import thresholds
from rankfilter.support.arrays import Floats, falls_short


def recall_on_new_questions(
    questions: NDArray[np.int64], embedding: Floats, final: Floats, cuts: int, has_judge: bool
) -> Estimate | None:
    """From the audited keeps: resample whole questions, set the thresholds on them, and try those left out.

    Recall on the very keeps that set the thresholds would always look perfect.
    """
    if len(set(questions.tolist())) < measures.MIN_QUESTIONS:
        return None
    recalls = []
    for weights in measures.resamples(questions):
        drawn, left_out = np.repeat(np.arange(len(weights)), weights.astype(int)), weights == 0
        if left_out.any():
            found = thresholds(embedding[drawn], final[drawn], min(cuts, len(drawn)), has_judge)
            kept = ~falls_short(embedding, found.min_embedding) & ~falls_short(final, found.min_score)
            recalls.append(kept[left_out].mean())
    return measures.estimate(float(np.mean(recalls)), np.array(recalls))
