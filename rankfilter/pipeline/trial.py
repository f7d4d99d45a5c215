"""Trying criteria and fields on a few records, and telling what the rest would take."""

from datetime import date

import numpy as np

from rankfilter.decisions.choosing import next_policy
from rankfilter.decisions.snapshot import Outcome
from rankfilter.domain.columns import Cells, criteria_in
from rankfilter.domain.records import Candidate, Question
from rankfilter.errors import RankfilterError
from rankfilter.judges.batches import forecast, in_batches
from rankfilter.judges.hints import hints
from rankfilter.judges.task import task_for
from rankfilter.pipeline.check import SECONDS_A_CHECK, about
from rankfilter.support.progress import Progress
from rankfilter.support.text import counted
from rankfilter.workspace import Workspace

RECORDS = 5


def try_out(
    workspace: Workspace, outcome: Outcome, asked: Question, progress: Progress
) -> list[tuple[Candidate, Cells]]:
    """Return a few records from across the best, each with its cells.

    The cells are cached, and no run changes.
    """
    due = _due(workspace, outcome)[:100]
    judge = next_policy(workspace.store, outcome.run).judge
    sample = due[:: max(len(due) // RECORDS, 1)][:RECORDS]
    if not judge.is_llm:
        return list(
            zip(sample, hints(workspace.store, criteria_in(asked.criteria), sample, progress), strict=True)
        )
    task = task_for(workspace, judge, asked, date.today(), progress)
    judgments = {id_: each for batch in in_batches(task, sample) for id_, each in batch.items()}
    if judgments and all(each.score is None for each in judgments.values()):
        raise RankfilterError(next(iter(judgments.values())).reason)
    return [(candidate, judgments[candidate.id].cells) for candidate in sample]


def cost(workspace: Workspace, outcome: Outcome, asked: Question) -> str:
    """Return a sentence on what checking the run's records would take, beyond what is cached."""
    due = _due(workspace, outcome)
    judge = next_policy(workspace.store, outcome.run).judge
    if judge.is_llm:
        usage = forecast(task_for(workspace, judge, asked, date.today()), due)
        return f"Checking {counted(len(due), 'record')} takes about {usage.describe()}."
    known = criteria_in(outcome.run.question.criteria) if outcome.findings.hints else ()
    new = [criterion for criterion in criteria_in(asked.criteria) if criterion not in known]
    seconds = SECONDS_A_CHECK * len(new) * len(due)
    return f"Checking {counted(len(due), 'record')} takes {about(seconds)}, and costs nothing."


def _due(workspace: Workspace, outcome: Outcome) -> list[Candidate]:
    """Return what a new run of these hits would check, best first."""
    policy = next_policy(workspace.store, outcome.run)
    findings = outcome.findings
    if policy.judge.is_llm:
        reaching = ~outcome.unaided.at("rules", "embed")
        order = np.argsort(-findings.scores.embedding, kind="stable")
    else:
        reaching = outcome.unaided.keep
        order = findings.best_first
    return [findings.candidates[index] for index in order[reaching[order]][: policy.budget or None].tolist()]
