"""Giving candidates to a judge, best embedding first."""

import logging
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, date, datetime
from functools import partial

import numpy as np

from rankfilter.decisions.decide import Cause
from rankfilter.decisions.snapshot import Outcome
from rankfilter.domain.policy import DEFAULT_EMBEDDER, JudgeChoice
from rankfilter.domain.records import Candidate, Judgment, Question, Run, Usage
from rankfilter.errors import RankfilterError
from rankfilter.judges.base import Judge
from rankfilter.judges.llm import LlmJudge
from rankfilter.judges.local import LocalJudge
from rankfilter.llm.chat import Chat
from rankfilter.pipeline.embed import similarities
from rankfilter.store.runs import judging_stage
from rankfilter.support.progress import Progress
from rankfilter.support.text import counted
from rankfilter.support.threads import as_finished
from rankfilter.workspace import Workspace

log = logging.getLogger("rankfilter")


def judge(workspace: Workspace, outcome: Outcome, progress: Progress, only: Collection[int] = ()) -> None:
    """Cached scores count towards the budget, so that a rerun gives the same result."""
    waiting = [candidate for candidate in unjudged(outcome) if not only or candidate.id in only]
    score(
        workspace,
        outcome.run,
        outcome.run.policy.judge,
        waiting[: outcome.policy.max_judged or None],
        progress,
    )


def unjudged(outcome: Outcome) -> list[Candidate]:
    """What passes the rules and the embedding threshold, and has no score."""
    scored, indexes = outcome.scored, outcome.unaided.by(Cause.NOT_JUDGED).nonzero()[0]
    order = indexes[np.argsort(-scored.scores.embedding[indexes], kind="stable")]
    return [scored.candidates[index] for index in order.tolist()]


def score(
    workspace: Workspace, run: Run, choice: JudgeChoice, candidates: Sequence[Candidate], progress: Progress
) -> bool:
    """Stores the judgments with the run. False if the judge gave not one score."""
    store, scored = workspace.store, set[bool]()

    def save(judgments: dict[int, Judgment]) -> None:
        store.candidates.save_judgments(run.id, choice, judgments)
        scored.update(judgment.score is not None for judgment in judgments.values())

    if candidates and not choice.is_imported:
        count = partial(store.runs.count_usage, run.id, judging_stage(choice))
        judge_in_batches(
            workspace, run.question, run.started_at.date(), choice, candidates, progress, save, count
        )
    return True in scored


def judge_in_batches(
    workspace: Workspace,
    question: Question,
    day: date,
    choice: JudgeChoice,
    candidates: Sequence[Candidate],
    progress: Progress,
    save: Callable[[dict[int, Judgment]], None],
    count: Callable[[Usage], None],
) -> None:
    store = workspace.store
    with _open(workspace, question, day, choice, progress, count) as chosen:
        keys = {candidate.id: chosen.cache_key(candidate) for candidate in candidates}
        cached = store.caches.judgments(list(keys.values()))
        save({id_: cached[key] for id_, key in keys.items() if key in cached})
        waiting = {candidate.id: candidate for candidate in candidates if keys[candidate.id] not in cached}
        total = len(waiting)
        if waiting and isinstance(chosen, LlmJudge):
            expected = chosen.forecast(list(waiting.values())).describe()
            log.info("Judging %s will take about %s.", counted(total, "candidate"), expected)

        def work(batch: Sequence[Candidate]) -> dict[int, Judgment]:
            judgments = {c.id: judgment for c, judgment in zip(batch, chosen.judge(batch), strict=True)}
            # Here, so that what arrives after a cancel need not be paid for again.
            store.caches.save_judgments({keys[id_]: judgment for id_, judgment in judgments.items()})
            return judgments

        tasks = [partial(work, batch) for batch in chosen.batches(list(waiting.values()))]
        try:
            for _, judgments in as_finished(
                tasks, chosen.concurrency, lambda: progress("Judging", total - len(waiting), total)
            ):
                save(judgments)
                for id_ in judgments:
                    del waiting[id_]
        except RankfilterError as error:
            save(dict.fromkeys(waiting, Judgment(None, str(error))))


def forecast(
    workspace: Workspace,
    question: Question,
    choice: JudgeChoice,
    candidates: Sequence[Candidate],
    day: date | None = None,
) -> Usage:
    """What an LLM would be asked for those that are not in the cache. Nothing is sent."""
    if not choice.is_llm:
        return Usage()
    caches = workspace.store.caches
    chat = Chat(workspace.endpoint(), choice.models, caches, lambda _: None)
    chosen = LlmJudge(question, choice, chat, day or datetime.now(UTC).date())
    keys = [chosen.cache_key(candidate) for candidate in candidates]
    cached = caches.judgments(keys)
    return chosen.forecast([c for c, key in zip(candidates, keys, strict=True) if key not in cached])


@contextmanager
def _open(
    workspace: Workspace,
    question: Question,
    day: date,
    choice: JudgeChoice,
    progress: Progress,
    count: Callable[[Usage], None],
) -> Iterator[Judge]:
    if choice.is_llm:
        with Chat(workspace.endpoint(), choice.models, workspace.store.caches, count) as chat:
            yield LlmJudge(question, choice, chat, day)
    else:
        asked = question.text
        yield LocalJudge(
            asked,
            lambda texts: similarities(workspace.store, DEFAULT_EMBEDDER, asked, texts, progress),
            progress,
        )
