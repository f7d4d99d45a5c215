"""Giving candidates to a judge, best embedding first."""

from collections.abc import Collection, Sequence
from functools import partial

import numpy as np

from rankfilter.decisions import causes
from rankfilter.decisions.choosing import next_policy
from rankfilter.decisions.criteria import unchecked
from rankfilter.decisions.fingerprints import can_be_judged_further
from rankfilter.decisions.pool import Pool
from rankfilter.decisions.snapshot import Outcome
from rankfilter.domain.policy import JudgeChoice
from rankfilter.domain.records import Candidate, Run
from rankfilter.judges.batches import in_batches
from rankfilter.judges.registry import judge_key
from rankfilter.judges.task import task_for
from rankfilter.llm.endpoints import endpoint_of
from rankfilter.store import Store
from rankfilter.store.runs import judging_stage
from rankfilter.support.progress import Progress
from rankfilter.workspace import Workspace


def judge(workspace: Workspace, outcome: Outcome, progress: Progress, only: Collection[int] = ()) -> None:
    """Have the run's judge score the waiting candidates, within the budget.

    Cached scores count towards the budget, so that a rerun gives the same result.
    """
    if not can_be_judged_further(outcome.run):
        return
    waiting = [candidate for candidate in unjudged(outcome) if not only or candidate.id in only]
    budget = outcome.policy.budget
    if budget and len(waiting) > budget:
        if outcome.run.cut.only_new:
            waiting = _for_only_new(workspace.store, outcome, waiting)
        else:
            waiting = waiting[:budget]
    score(workspace, outcome.run, outcome.run.policy.judge, waiting, progress)


def _for_only_new(store: Store, outcome: Outcome, waiting: Sequence[Candidate]) -> list[Candidate]:
    """Return the candidates that were scored before, and as many others as the budget allows.

    The budget is spent only on what was never scored, and first on what was never delivered. Otherwise a
    repeated `only_new` call would never get past the same best candidates.
    """
    earlier = store.candidates.judgments_of([candidate.id for candidate in waiting], outcome.run.judge_key)
    scored = {id_ for id_, judgment in earlier.items() if judgment.score is not None}
    undelivered, places = outcome.novelty.undelivered, outcome.findings.places
    unscored = sorted((c for c in waiting if c.id not in scored), key=lambda c: not undelivered[places[c.id]])
    return [c for c in waiting if c.id in scored] + unscored[: outcome.policy.budget]


def unjudged(outcome: Outcome) -> list[Candidate]:
    """Return the candidates that pass the rules and the embedding threshold, and still need the judge.

    They lack either a score or an LLM's cells.
    """
    findings, waiting = outcome.findings, outcome.unaided.by(causes.NOT_JUDGED)
    if outcome.policy.judge.model != "local":  # another judge may read what the embedder could not
        unread = np.flatnonzero(outcome.unaided.by(causes.NOT_EMBEDDED)).tolist()
        waiting[[index for index in unread if findings.closeness_of(index).problem]] = True
    if outcome.run.policy.judge.is_llm:
        waiting |= unchecked(outcome) & ~np.isnan(findings.scores.judge)
    indexes = np.flatnonzero(waiting)
    # A label decides without the judge, so labelled candidates get what is left of the budget.
    order = indexes[np.lexsort((-findings.scores.embedding[indexes], outcome.uncut.at("labels")[indexes]))]
    return [findings.candidates[index] for index in order.tolist()]


def corrected_judge(store: Store, outcome: Outcome) -> JudgeChoice | None:
    """Return the question's judge if it can replace a run's judge that failed on everything, or else None.

    A model with a misspelt name fails in that way.
    """
    active = next_policy(store, outcome.run).judge
    findings = outcome.findings
    is_useless = findings.failed and np.isnan(findings.scores.judge).all()
    return active if is_useless and active.entry_point and active != outcome.run.policy.judge else None


def change_judge(store: Store, run: Run, choice: JudgeChoice) -> None:
    """Give another judge to a run whose own has scored nothing."""
    policy = run.policy.model_copy(update={"judge": choice})
    with store.transaction():
        store.runs.set_policy(run.id, policy, run.fingerprint._replace(judge=judge_key(choice).fingerprint))
        store.runs.set_reviewed_policy(run.id, run.reviewed_policy)


def score(
    workspace: Workspace, run: Run, choice: JudgeChoice, candidates: Sequence[Candidate], progress: Progress
) -> bool:
    """Judge the candidates, and store the judgments with the run. Return True if any got a score."""
    store = workspace.store
    any_score = False
    endpoint = ""
    if candidates and choice.entry_point:
        key = judge_key(choice)
        task = task_for(
            workspace,
            choice,
            run.question,
            run.started_at.date(),
            progress,
            partial(store.runs.count_usage, run.id, judging_stage(key)),
        )
        for judgments in in_batches(task, candidates):
            any_score |= any(judgment.score is not None for judgment in judgments.values())
            if not endpoint and choice.asks_an_llm and any_score:
                endpoint = endpoint_of(workspace).name
            # A failure to fill in the cells takes no stored score away.
            failed = {id_ for id_, judgment in judgments.items() if judgment.score is None}
            if failed and run.question.columns:
                stored = store.candidates.judgments(run.id, key)
                judgments = judgments | {
                    i: stored[i] for i in failed & stored.keys() if stored[i].score is not None
                }
            store.candidates.save_judgments(run.id, choice, key.fingerprint, judgments, endpoint)
    return any_score


def score_pool(workspace: Workspace, pool: Pool, choice: JudgeChoice, progress: Progress) -> None:
    """Judge the pool's candidates that have no score yet.

    A judge that can score nothing for one question is not asked about the rest.
    """
    lacking = pool.unjudged(workspace.store, choice)
    done = 0

    def report(activity: str, part: int, total: int) -> None:
        if activity == "Judging":
            progress(activity, done + part, len(lacking))
        else:
            progress(activity, part, total)

    for run, candidates in lacking.by_run():
        if not score(workspace, run, choice, candidates, report):
            return
        done += len(candidates)
