"""Decisions and warnings in words."""

from collections import Counter

import numpy as np

from rankfilter.decisions import causes, criteria
from rankfilter.decisions.reasons import reason
from rankfilter.decisions.snapshot import Outcome
from rankfilter.domain.columns import unmet_criteria
from rankfilter.domain.records import Label
from rankfilter.support.text import counted

_IDLE_LABELS: dict[int, str] = {
    Label.KEEP: ", which no label overrides",
    Label.UNSURE: " (labelled unsure)",
    Label.CONFLICT: " (labels disagree)",
}


def why(outcome: Outcome, index: int) -> str:
    """Return why a candidate has its decision, with any part that a label or a cut had in it."""
    cause = outcome.decisions.cause(index)
    before = _uncut_why(outcome, index)
    return f"{reason(cause, outcome, index)}; otherwise kept: {before}" if cause.stage == "cut" else before


def _uncut_why(outcome: Outcome, index: int) -> str:
    """Return why a candidate had its decision before the context was cut short."""
    unaided = unaided_why(outcome, index)
    page = outcome.findings.reading(index)
    if page and page.problem:
        unaided = f"{unaided.rstrip('.')}; its page was not read: {page.problem}"
    if not outcome.policy.drop_unmet and (names := unmet_criteria(outcome.cells(index))):
        unaided += f"; “{names[0]}” is not met, so it ranks last"
    if outcome.findings.candidates[index].retracted:
        unaided += "; it was retracted, so it ranks last"
    if (cause := outcome.uncut.cause(index)).stage == "labels":
        joint = "overriding the filter" if outcome.overridden[index] else "the filter"
        return f"{reason(cause, outcome, index)}; {joint}: {unaided}"
    if cause is causes.RULED_OUT:
        return f"{reason(cause, outcome, index)}; the filter: {unaided}"
    if cause is not outcome.unaided.cause(index):
        return f"{reason(cause, outcome, index)}; a reviewer overruled the filter: {unaided}"
    return unaided + _IDLE_LABELS.get(outcome.standings.labels.item(index), "")


def unaided_why(outcome: Outcome, index: int) -> str:
    """Return the filter's own reason for a candidate, as it is without labels and corrections."""
    cause = outcome.unaided.cause(index)
    reasons = [reason(cause, outcome, index)]
    was_scored = cause.stage != "rules" and cause.outcome != "unjudged"
    if was_scored:
        reasons.append(outcome.findings.teaching(index).reason)
    return "; ".join(filter(None, reasons))


def rule_warnings(outcome: Outcome) -> list[str]:
    """Return a warning for any rule, or for the criteria, if it dropped more than half of the candidates."""
    total = len(outcome.findings.candidates)
    return [
        cause.warning.format(f"{count:,} of {counted(total, 'candidate')}")
        for cause, count in outcome.unaided.counts.items()
        if cause.warning and count > total / 2
    ]


def unjudged_warnings(outcome: Outcome) -> list[str]:
    """Return a warning for each reason why candidates are unjudged, the commonest first.

    Each kind of cause is put into words only once, since a budget may leave 100,000 candidates unjudged.
    """
    waiting, failed = outcome.decisions.unjudged, outcome.findings.failed
    whys = Counter(unaided_why(outcome, index) for index in failed if waiting[index])
    waiting[list(failed)] = False
    indexes = np.flatnonzero(waiting)
    kinds = 2 * outcome.unaided.codes[indexes] + outcome.as_run.by(causes.NOT_JUDGED)[indexes]
    for first, count in zip(*np.unique(kinds, return_index=True, return_counts=True)[1:], strict=True):
        whys[unaided_why(outcome, int(indexes[first]))] += int(count)
    return [
        f"{counted(count, 'candidate is', 'candidates are')} unjudged and left out of the context: {cause}"
        + ("" if cause.endswith(".") else '; "Judge the rest" in the app scores them.')
        for cause, count in whys.most_common()
    ]


def retraction_warnings(outcome: Outcome) -> list[str]:
    if count := int((outcome.decisions.keep & outcome.findings.scores.facts.retracted).sum()):
        return [f"{counted(count, 'kept source was', 'kept sources were')} retracted, and so put last."]
    return []


def page_warnings(outcome: Outcome) -> list[str]:
    readings = outcome.findings.readings.values()
    return [
        f"{counted(count, 'page was', 'pages were')} not read, which changes no decision: {problem}."
        for problem, count in Counter(page.problem for page in readings if page.problem).most_common()
    ]


def budget_warnings(outcome: Outcome) -> list[str]:
    if outcome.given.any() or not outcome.decisions.by(causes.PAST_MAX_TOKENS).any():
        return []
    return [f"No kept source fits the budget of {counted(outcome.run.cut.max_tokens, 'token')}; raise it."]


def all_warnings(outcome: Outcome) -> list[str]:
    unfinished = []
    if outcome.run.status != "done":
        unfinished.append(f"This run is not complete: it is marked {outcome.run.status}.")
    return [
        *outcome.run.warnings,
        *unfinished,
        *rule_warnings(outcome),
        *unjudged_warnings(outcome),
        *retraction_warnings(outcome),
        *criteria.warnings(outcome),
        *page_warnings(outcome),
        *budget_warnings(outcome),
    ]
