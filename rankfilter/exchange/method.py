"""The few lines that end a brief: how its sources were found and chosen."""

from rankfilter.decisions import describe
from rankfilter.decisions.calibration import calibration, policy_number
from rankfilter.decisions.counts import count
from rankfilter.decisions.explain import all_warnings
from rankfilter.decisions.queries import yields
from rankfilter.decisions.snapshot import Outcome
from rankfilter.exchange.prisma import Box, Flow, flow
from rankfilter.review import final_check
from rankfilter.store import Store
from rankfilter.support.text import counted


def method(store: Store, outcome: Outcome) -> list[str]:
    """Return the lines of a brief's method: the searches, the counts, the policy, and any warnings."""
    numbers = flow(store, outcome)
    lines = [f"Where we searched: {_parts(numbers.identified)}."]
    if numbers.added.total:
        lines.append(f"Added by hand, beside those: {numbers.added.total:,}.")
    lines += [each.describe() for each in yields(store, outcome)]
    for run in outcome.runs:
        searches = run.searches
        if searches.ending:
            lines.append(f"{counted(1 + len(searches.later), 'round')} of searching. {searches.ending}")
    lines.append(_counts_line(outcome, numbers))
    lines.append(_policy_line(store, outcome))
    calibrated = calibration(store, outcome)
    if calibrated.promise and (issued := calibrated.certificate):
        lines.append(f"Certificate {issued.number}, on all that the filter keeps: {issued.body['guarantee']}")
    elif calibrated.caveat:
        lines.append(calibrated.caveat)
    if not outcome.whole and (conclusion := final_check.conclusion(store, outcome)):
        lines.append(conclusion)
    return [*lines, *all_warnings(outcome)]


def _counts_line(outcome: Outcome, numbers: Flow) -> str:
    """Return the sentences on how many records were duplicates, dropped, screened and kept."""
    kept = count(outcome, outcome.decisions.keep)
    text = (
        f"Of {counted(numbers.identified.total, 'record')}, "
        f"{counted(numbers.duplicates.total, 'was a duplicate', 'were duplicates')}. "
        f"The filter dropped {_with_parts(numbers.automated)}. "
        f"People screened {numbers.screened.total:,}, and dropped {_with_parts(numbers.excluded)}"
    )
    if numbers.undecided.total:
        text += f"; {numbers.undecided.total:,} still await a decision"
    return text + f". {'Still in' if kept.not_reviewed else 'Kept'}: {kept.total:,} ({kept})."


def _policy_line(store: Store, outcome: Outcome) -> str:
    """Return the sentences on which runs these are, and the policy and thresholds that they were under."""
    policy = outcome.policy
    number = policy_number(store, outcome)
    named = f"policy {number}" if number else "rules or thresholds that were changed in the review"
    runs = ", ".join(str(each.id) for each in outcome.runs)
    text = f"{'Runs' if len(outcome.runs) > 1 else 'Run'} {runs} of rankfilter, under {named}. "
    text += describe.policy_summary(policy)
    thresholds = []
    if policy.min_embedding:
        thresholds.append(f"an embedding score of {policy.min_embedding:g}")
    if policy.min_score and policy.has_judge:
        thresholds.append(f"a score of {policy.min_score:g}")
    if thresholds:
        text += f" A source needed {' and '.join(thresholds)}."
    if outcome.findings.purpose and policy.has_judge:
        text += f" They are ordered for {outcome.findings.purpose}."
    if outcome.run.lesson:
        text += f" Earlier labels moved the scores (lesson {outcome.run.lesson})."
    return text


def _parts(box: Box) -> str:
    return "; ".join(f"{name}: {number:,}" for name, number in box.parts.items())


def _with_parts(box: Box) -> str:
    return f"{box.total:,} ({_parts(box)})" if box.total else "none"
