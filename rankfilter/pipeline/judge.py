"""Giving candidates to the policy's judge, best embedding first."""

from collections.abc import Collection

import numpy as np

from rankfilter.errors import RankfilterError
from rankfilter.judges.base import Judge
from rankfilter.judges.local import LocalJudge
from rankfilter.pipeline.decide import Cause
from rankfilter.pipeline.embed import similarities
from rankfilter.pipeline.snapshot import Outcome
from rankfilter.policy import DEFAULT_EMBEDDER
from rankfilter.progress import Progress
from rankfilter.records import Judgment, Run
from rankfilter.workspace import Workspace


def judge(workspace: Workspace, outcome: Outcome, progress: Progress, only: Collection[int] = ()) -> None:
    """Judges what passes the policy's rules and embedding threshold, up to its budget.

    Cached scores count towards the budget, so that a rerun gives the same result. `only` names candidates.
    """
    store, run, scored = workspace.store, outcome.run, outcome.scored
    indexes = outcome.unaided.by(Cause.NOT_JUDGED).nonzero()[0]
    indexes = indexes[np.argsort(-scored.scores.embedding[indexes], kind="stable")]
    waiting = [scored.candidates[index] for index in indexes.tolist()]
    waiting = [c for c in waiting if not only or c.id in only][: outcome.policy.max_judged or None]
    if not waiting:
        return

    def save(judgments: dict[int, Judgment]) -> None:
        store.candidates.save_judgments(run.id, run.policy.judge, judgments)

    chosen = _choose(workspace, run, progress)
    keys = {candidate.id: chosen.cache_key(candidate) for candidate in waiting}
    cached = store.caches.judgments(list(keys.values()))
    save({id_: cached[key] for id_, key in keys.items() if key in cached})

    waiting = [candidate for candidate in waiting if keys[candidate.id] not in cached]
    for start in range(0, len(waiting), chosen.batch_size):
        progress("Judging", start, len(waiting))
        batch = waiting[start : start + chosen.batch_size]
        try:
            judgments = {c.id: judgment for c, judgment in zip(batch, chosen.judge(batch), strict=True)}
        except RankfilterError as error:
            save({candidate.id: Judgment(None, str(error)) for candidate in waiting[start:]})
            return
        store.caches.save_judgments({keys[id_]: judgment for id_, judgment in judgments.items()})
        save(judgments)


def _choose(workspace: Workspace, run: Run, progress: Progress) -> Judge:
    question = run.question.text
    if run.policy.judge.model == "local":
        return LocalJudge(
            question,
            lambda texts: similarities(workspace.store, DEFAULT_EMBEDDER, question, texts, progress),
            progress,
        )
    from rankfilter.judges.llm import LlmJudge  # importing the client takes longer than a small run

    return LlmJudge(run.question, run.policy.judge, workspace.endpoint(), run.started_at.date())
