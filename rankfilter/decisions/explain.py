"""Decisions and warnings in words."""

from collections import Counter

import numpy as np

from rankfilter.decisions.decide import Cause, Label
from rankfilter.decisions.snapshot import Outcome
from rankfilter.domain import addresses
from rankfilter.support.text import counted

_BY_LABEL = (Cause.LABELLED_KEEP, Cause.LABELLED_DROP)
_IDLE_LABELS: dict[int, str] = {
    Label.KEEP: ", which no label overrides",
    Label.UNSURE: " (labelled unsure)",
    Label.CONFLICT: " (labels disagree)",
}
_LITERATURE = "or use the preset literature"
_RULE_CURES = {
    Cause.BLOCKED: ("Blocked domains", "check rules.blocked_domains"),
    Cause.TOO_SHORT: ("The rule on short snippets", f"lower rules.min_snippet_chars, {_LITERATURE}"),
    Cause.TOO_OLD: ("The rule on age", f"raise rules.max_age_days, {_LITERATURE}"),
}


def why(outcome: Outcome, index: int) -> str:
    unaided, page = unaided_why(outcome, index), outcome.scored.reading(index)
    if page and page.problem:
        unaided += f"; its page was not read: {page.problem}"
    # `item` gives plain numbers: comparing NumPy's own with an enum is many times slower.
    if outcome.decisions.cause.item(index) in _BY_LABEL:
        word, events = outcome.decisions.word(index), outcome.standings.events[index]
        names = sorted({event.reviewer for event in events if event.label == word and not event.overruled})
        joint = "overriding the filter" if outcome.overridden[index] else "the filter"
        return f"labelled {word} by {', '.join(names)}; {joint}: {unaided}"
    return unaided + _IDLE_LABELS.get(outcome.standings.labels.item(index), "")


def unaided_why(outcome: Outcome, index: int) -> str:
    policy, scored = outcome.policy, outcome.scored
    candidate, embedding = scored.candidates[index], scored.scores.embedding.item(index)
    match outcome.unaided.cause.item(index):
        case Cause.BLOCKED:
            blocked = next(d for d in policy.rules.blocked_domains if addresses.within(candidate.domain, d))
            return f"{blocked} is blocked"
        case Cause.TOO_SHORT:
            length = counted(len(candidate.snippet), "character")
            return f"snippet of {length} is shorter than {policy.rules.min_snippet_chars}"
        case Cause.TOO_OLD:
            return f"dated {candidate.date}, more than {counted(policy.rules.max_age_days, 'day')} old"
        case Cause.NOT_EMBEDDED:
            return "not scored yet" if outcome.run.status == "running" else "the run ended before scoring it"
        case Cause.LOW_EMBEDDING | Cause.NO_JUDGE:
            return f"embedding {_against(embedding, policy.min_embedding)}"
        case Cause.PAGE_NOT_USEFUL:
            reason = scored.readings[candidate.id].reason
            return "its page was read, and is not useful" + (reason and f": {reason}")
        case Cause.PAGE_TOO_OLD:
            date = scored.readings[candidate.id].date
            return f"its page is dated {date}, more than {counted(policy.rules.max_age_days, 'day')} old"
        case Cause.NOT_JUDGED:
            return _unjudged_why(outcome, index)
        case _ if float(policy.min_score).is_integer():
            return f"judge's score {_against(scored.scores.judge.item(index), policy.min_score, digits=0)}"
        case _:
            return (
                f"judge's score plus embedding {_against(scored.scores.final.item(index), policy.min_score)}"
            )


def _against(value: float, threshold: float, digits: int = 2) -> str:
    """With as many digits as make it true: never "0.25 is below 0.25"."""
    if not threshold:
        return f"{value:z.{digits}f}, with the threshold off"
    while digits < 6 and (round(value, digits) < threshold) != (value < threshold):
        digits += 1
    return f"{value:z.{digits}f} {'is below' if value < threshold else 'reaches'} {threshold:.10g}"


def _unjudged_why(outcome: Outcome, index: int) -> str:
    run = outcome.run
    if judgment := outcome.scored.judgment(index):
        return f"the judge failed: {judgment.reason}"
    if run.policy.judge.is_imported:
        return "the imported file gave it no score."
    if run.status == "running":
        return "not judged yet"
    if outcome.as_run.cause.item(index) != Cause.NOT_JUDGED:
        return "not judged, since the run's own rules or threshold had dropped it"
    if run.status != "done" or not run.policy.max_judged:
        return "the run ended before judging it"
    return f"past the judge's budget of {run.policy.max_judged:,}"


def rule_warnings(outcome: Outcome) -> list[str]:
    total = len(outcome.scored.candidates)
    return [
        f"{rule} dropped {count:,} of {counted(total, 'candidate')}; if that is too strict, {cure}."
        for cause, (rule, cure) in _RULE_CURES.items()
        if (count := int(outcome.unaided.by(cause).sum())) > total / 2
    ]


def unjudged_warnings(outcome: Outcome) -> list[str]:
    """Each kind of cause is put into words once, since a budget may leave 100,000 candidates unjudged."""
    waiting, failed = outcome.decisions.unjudged, outcome.scored.failed
    causes = Counter(unaided_why(outcome, index) for index in failed if waiting[index])
    waiting[list(failed)] = False
    indexes = np.flatnonzero(waiting)
    kinds = 2 * outcome.unaided.cause[indexes] + outcome.as_run.by(Cause.NOT_JUDGED)[indexes]
    for first, count in zip(*np.unique(kinds, return_index=True, return_counts=True)[1:], strict=True):
        causes[unaided_why(outcome, int(indexes[first]))] += int(count)
    return [
        f"{counted(count, 'candidate is', 'candidates are')} unjudged and left out of the context: {cause}"
        + ("" if cause.endswith(".") else '; "Judge the rest" in the app scores them.')
        for cause, count in causes.most_common()
    ]


def page_warnings(outcome: Outcome) -> list[str]:
    readings = outcome.scored.readings.values()
    return [
        f"{counted(count, 'page was', 'pages were')} not read, which changes no decision: {problem}."
        for problem, count in Counter(page.problem for page in readings if page.problem).most_common()
    ]


def all_warnings(outcome: Outcome) -> list[str]:
    unfinished = (
        []
        if outcome.run.status == "done"
        else [f"This run is not complete: it is marked {outcome.run.status}."]
    )
    return [
        *outcome.run.warnings,
        *unfinished,
        *rule_warnings(outcome),
        *unjudged_warnings(outcome),
        *page_warnings(outcome),
    ]
