"""A score as a sum that a reader can check."""

import math

from rankfilter.decisions.findings import Findings
from rankfilter.decisions.scores import TRUST


def score_parts(findings: Findings, index: int) -> str:
    """Return a line such as "Relevance 8.2, source +0.4, your labels -1.0". Its parts add up to the score."""
    judgment, scores = findings.judgment(index), findings.scores
    if judgment is None or judgment.score is None:
        return ""
    untaught = scores.untaught.item(index)
    if judgment.parts and judgment.exact is not None:
        steps = [("Relevance", judgment.parts.relevance), ("source", judgment.exact)]
        if scores.trusted.item(index):
            steps.append(("trusted site", untaught))
    else:
        steps = [("Judge", judgment.score)]
        if scores.trusted.item(index):
            steps.append(("trusted site", min(judgment.score + TRUST, 10)))
        steps.append(("closeness", untaught))
    steps.append(("your labels", scores.final.item(index)))
    last_step = "retracted" if findings.candidates[index].retracted else "criteria"
    steps.append((last_step, scores.order.item(index)))

    # Each step is the difference of two rounded totals, so that rounding never spoils the sum.
    name, total = steps[0]
    parts = [f"{name} {tenths(total):.1f}"]
    for name, reached in steps[1:]:
        if change := round(tenths(reached) - tenths(total), 1):
            parts.append(f"{name} {change:+.1f}".replace("-", "−"))
        total = reached
    return ", ".join(parts)


def tenths(score: float) -> float:
    """Round a score down to one decimal, so that 5.97 never shows as the 6 that it failed to reach."""
    return math.floor(round(score * 10, 4)) / 10
