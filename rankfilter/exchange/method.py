"""The few lines that end a brief: how its sources were found and chosen."""

from rankfilter.decisions import describe
from rankfilter.decisions.calibration import calibration, policy_number
from rankfilter.decisions.counts import count
from rankfilter.decisions.explain import all_warnings
from rankfilter.decisions.queries import yields
from rankfilter.decisions.snapshot import Outcome
from rankfilter.exchange.prisma import Box, flow
from rankfilter.review import final_check
from rankfilter.store import Store
from rankfilter.support.text import counted


def method(store: Store, outcome: Outcome) -> list[str]:
    run, policy, numbers = outcome.run, outcome.policy, flow(store, outcome)
    number = policy_number(store, outcome)
    named = f"policy {number}" if number else "rules or thresholds that were changed in the review"
    runs = ", ".join(str(each.id) for each in outcome.runs)
    kept = count(outcome, outcome.decisions.keep)
    thresholds = [f"an embedding score of {policy.min_embedding:g}"] * bool(policy.min_embedding)
    thresholds += [f"a score of {policy.min_score:g}"] * bool(policy.min_score and policy.has_judge)
    lines = [
        f"Where we searched: {_parts(numbers.identified)}.",
        *([f"Added by hand, beside those: {numbers.added.total:,}."] if numbers.added.total else []),
        *(each.describe() for each in yields(store, outcome)),
        *(
            f"{counted(1 + len(s.later), 'round')} of searching. {s.ending}"
            for each in outcome.runs
            if (s := each.searches).ending
        ),
        f"Of {counted(numbers.identified.total, 'record')}, "
        f"{counted(numbers.duplicates.total, 'was a duplicate', 'were duplicates')}. "
        f"The filter dropped {_with_parts(numbers.automated)}. "
        f"People screened {numbers.screened.total:,}, and dropped {_with_parts(numbers.excluded)}"
        + f"; {numbers.undecided.total:,} still await a decision" * bool(numbers.undecided.total)
        + f". {'Still in' if kept.not_reviewed else 'Kept'}: {kept.total:,} ({kept}).",
        f"{'Runs' if len(outcome.runs) > 1 else 'Run'} {runs} of rankfilter, under {named}. "
        + describe.policy_summary(policy)
        + f" A source needed {' and '.join(thresholds)}." * bool(thresholds)
        + (
            f" They are ordered for {outcome.findings.purpose}."
            if outcome.findings.purpose and policy.has_judge
            else ""
        )
        + f" Earlier labels moved the scores (lesson {run.lesson})." * bool(run.lesson),
    ]
    calibrated = calibration(store, outcome)
    if calibrated.promise and (issued := calibrated.certificate):
        lines.append(f"Certificate {issued.number}, on all that the filter keeps: {issued.body['guarantee']}")
    elif calibrated.caveat:
        lines.append(calibrated.caveat)
    if not outcome.whole and (conclusion := final_check.conclusion(store, outcome)):
        lines.append(conclusion)
    return [*lines, *all_warnings(outcome)]


def _parts(box: Box) -> str:
    return "; ".join(f"{name}: {number:,}" for name, number in box.parts.items())


def _with_parts(box: Box) -> str:
    return f"{box.total:,} ({_parts(box)})" if box.total else "none"
