"""Letting the entailment model check the best candidates against the criteria, where no LLM does."""

import time
from collections.abc import Collection

from rankfilter.decisions.criteria import unchecked
from rankfilter.decisions.snapshot import Outcome
from rankfilter.domain.columns import criteria_in
from rankfilter.domain.policy import LLM_BUDGET
from rankfilter.domain.records import Candidate
from rankfilter.errors import RankfilterError
from rankfilter.judges.hints import hints
from rankfilter.models.languages import is_foreign, language_of
from rankfilter.store import Store
from rankfilter.support.progress import Progress
from rankfilter.support.text import counted

SECONDS_A_CHECK = 0.12  # about, on two cores

_AT_ONCE = 8  # candidates, so that results appear every few seconds


def readable(outcome: Outcome) -> list[Candidate]:
    """Return the kept candidates that are not checked yet and that the model can read, best first."""
    findings, due = outcome.findings, unchecked(outcome)
    if outcome.run.policy.judge.is_llm or is_foreign(language_of(outcome.run.question.criteria)):
        return []
    return [
        candidate
        for index in findings.best_first[due[findings.best_first]].tolist()
        if (candidate := findings.candidates[index]).title or candidate.snippet
        if not is_foreign(findings.closeness_of(index).language)
    ]


def check(store: Store, outcome: Outcome, progress: Progress, only: Collection[int] = ()) -> None:
    """Check the candidates against the criteria, and store the hints as they come.

    Somebody is waiting for the answer to a call, so by default a call checks only the best candidates.
    """
    run = outcome.run
    waiting = [c for c in readable(outcome) if not only or c.id in only]
    if outcome.policy.max_judged != "auto":
        waiting = waiting[: outcome.policy.max_judged or None]
    elif run.is_a_call:
        waiting = waiting[:LLM_BUDGET]
    criteria = criteria_in(run.question.criteria)
    seconds_each = SECONDS_A_CHECK * len(criteria)
    for done in range(0, len(waiting), _AT_ONCE):
        left = about(seconds_each * (len(waiting) - done))
        progress(f"Checking the criteria, {left} left", done, len(waiting))
        chunk = waiting[done : done + _AT_ONCE]
        started = time.monotonic()
        try:
            found = hints(store, criteria, chunk, progress)
        except RankfilterError as error:
            store.runs.warn(run.id, [f"The criteria were not checked. {error}"])
            return
        store.candidates.save_hints(run.id, {c.id: cells for c, cells in zip(chunk, found, strict=True)})
        if done:  # the first chunk's time is no guide, since it includes loading the model
            seconds_each = 0.7 * seconds_each + 0.3 * (time.monotonic() - started) / len(chunk)


def about(seconds: float) -> str:
    """Return a rough duration in words."""
    if seconds < 60:
        return "under a minute"
    if seconds < 5_400:
        return f"about {counted(round(seconds / 60), 'minute')}"
    return f"about {counted(round(seconds / 3_600), 'hour')}"
