"""What an audit will likely cost, and what a certified policy is worth."""

import numpy as np
from numpy.typing import NDArray

from rankfilter.audits.audit import Plan
from rankfilter.decisions.scores import Scores
from rankfilter.domain.policy import Policy
from rankfilter.stats import keep_model, measures
from rankfilter.stats.measures import Estimate
from rankfilter.support.arrays import Mask

SMALL_GAIN = 0.15  # to drop less than this share of the candidates is a small gain
_USUAL_SHARES = (0.5, 0.1)  # a high and a low share of keeps among a search's results


def likely_labels(planned: Plan) -> tuple[int, int]:
    """Return the fewest and the most labels that an audit usually takes."""
    terms, keeps = planned.terms, planned.terms.keeps * planned.terms.at_least
    fewest, most = (round(keeps / share) for share in _USUAL_SHARES)
    if terms.promise == "enough":  # it labels from the top, where nearly all may be keeps
        fewest = keeps
    return min(fewest, len(planned.pool)), min(most, len(planned.pool))


def precisions(
    policy: Policy, scores: Scores, questions: NDArray[np.int64], labelled: Mask, is_keep: Mask, kept: Mask
) -> tuple[Estimate, Estimate]:
    """Estimate the precision of what is kept, and that of keeping everything.

    Only some of each question's candidates are labelled, so a model gives the others a chance of being keeps.
    """
    chances = keep_model.chances(scores.order, questions, labelled, is_keep, _slope(policy), 200)
    draws = np.array([(chance[kept].mean(), chance.mean()) for chance in chances])
    of_kept, of_all = draws[:, 0], draws[:, 1]
    return measures.estimate(of_kept.mean(), of_kept), measures.estimate(of_all.mean(), of_all)


def _slope(policy: Policy) -> float:
    """Return how steeply the chance of a keep is expected to rise with the score, before any label.

    The two values give an AUC of about 0.8 and 0.7.
    """
    return 1.5 if policy.judge.is_llm or policy.judge.is_imported else 0.9


def what_would_help(promise: str, *, has_llm: bool) -> str:
    """Return a sentence of advice on how to get a certificate that drops more."""
    cures = ["a rubric or criteria that say what you want" if has_llm else "an LLM as the judge"]
    cures.append("a lower share" if promise == "enough" else "more effort, or a lower share")
    if promise == "pool":
        cures.append("labelling 100 candidates in the Queue first, to teach the filter")
    if promise != "enough":
        cures.append("the promise of a short context, if you do not need every good source")
    return f"What would help: {'; '.join(cures)}."
