"""Making a caller's result from a run, and recording it as the run ends."""

from dataclasses import replace

from rankfilter.decisions import causes
from rankfilter.decisions.context import build_result
from rankfilter.decisions.novelty import Novelty
from rankfilter.decisions.snapshot import Outcome, Snapshot, tokens_given
from rankfilter.result import Result
from rankfilter.store import Store
from rankfilter.support.progress import Progress, silent
from rankfilter.support.text import counted


def deliver(
    store: Store, snapshot: Snapshot, printer: str = "", most_tokens: int = 0, listener: Progress = silent
) -> Result:
    """Return the caller's result. The run is marked as done in the transaction that records what it gave.

    A context that is larger than `most_tokens` is cut to fit, with a warning. `Deliveries` describes
    `printer`.
    """
    run = replace(snapshot.run, status="done")
    deliveries = store.deliveries
    while True:
        # The result is built outside the transaction, so that no label waits for a large one.
        before = run.cut.only_new and deliveries.state_of(run.question.id)
        novelty = Novelty(store, run, snapshot.findings.candidates)
        outcome = replace(snapshot, run=run, novelty=novelty).under()
        if most_tokens and tokens_given(outcome) > most_tokens:
            outcome = replace(outcome, run=replace(run, cut=replace(run.cut, max_tokens=most_tokens))).under()
        result = build_result(store, outcome)
        if outcome.run.cut != run.cut:
            result = replace(result, warnings=(*result.warnings, _what_was_cut(outcome)))
        listener("Delivering", 0, 0)  # the caller's last chance to say that it has gone
        with store.transaction():
            if before and deliveries.state_of(run.question.id) != before:
                continue  # another call has just been given some of these
            _record(store, outcome, result, printer)
            store.runs.set_cut(run.id, outcome.run.cut)
            store.runs.finish(run.id, "done")
        return result


def _what_was_cut(outcome: Outcome) -> str:
    count = int(outcome.decisions.by(causes.PAST_MAX_TOKENS).sum())
    return (
        f"{counted(count, 'more kept source was', 'more kept sources were')} cut, to fit "
        f"{outcome.run.cut.max_tokens:,} tokens; for the rest, ask again with only_new, or raise max_tokens."
    )


def _record(store: Store, outcome: Outcome, result: Result, printer: str) -> None:
    """Store what the caller was given, each candidate's decision, and which had been delivered before."""
    ids = [candidate.id for candidate in outcome.findings.candidates]
    decisions = {
        ids[index]: (each.decision, each.why)
        for index, each in zip(outcome.order.tolist(), result.candidates, strict=True)
    }
    given = [ids[index] for index in outcome.given.nonzero()[0].tolist()]
    known = [ids[index] for index in (~outcome.novelty.undelivered).nonzero()[0].tolist()]
    store.deliveries.record(outcome.run.id, given, result.context(), decisions, known, printer)
