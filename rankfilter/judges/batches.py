"""Putting candidates to any judge: from the cache where it can be, else batch by batch."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial

from rankfilter.domain.records import Candidate, Judgment, Usage
from rankfilter.errors import RankfilterError
from rankfilter.judge import Judge, Passage
from rankfilter.judges import registry
from rankfilter.judges.llm import LlmJudge
from rankfilter.judges.task import WorkspaceTask
from rankfilter.support.text import counted
from rankfilter.support.threads import as_finished

log = logging.getLogger("rankfilter")


def in_batches(task: WorkspaceTask, candidates: Sequence[Candidate]) -> Iterator[dict[int, Judgment]]:
    """Judgments by candidate id, as they come. If the judge fails, each of the rest gets the cause."""
    choice = task.choice
    if choice.second is None:
        yield from _by_one_judge(task, candidates)
        return
    doubtful: set[int] = set()
    for judgments in _by_one_judge(task.given_to(choice.first), candidates):
        doubtful.update(id_ for id_, each in judgments.items() if each.score in choice.second_opinion.scores)
        yield {id_: each for id_, each in judgments.items() if id_ not in doubtful}
    if doubtful:
        yield from _by_one_judge(task.given_to(choice.second), [c for c in candidates if c.id in doubtful])


def _by_one_judge(task: WorkspaceTask, candidates: Sequence[Candidate]) -> Iterator[dict[int, Judgment]]:
    waiting = {candidate.id: registry.passage(task, candidate) for candidate in candidates}
    try:
        with closing(registry.create(task)) as judge:
            for judgments in _judged(task, judge, waiting):
                yield judgments
                for id_ in judgments:
                    del waiting[id_]
    except RankfilterError as error:
        yield dict.fromkeys(waiting, Judgment(None, str(error)))


def forecast(task: WorkspaceTask, candidates: Sequence[Candidate]) -> Usage:
    """What an LLM would be asked for those that are not in the cache. Nothing is sent.

    A second opinion counts wherever the first judge's score is not known to spare it.
    """
    choice = task.choice
    if choice.second and not choice.is_imported:
        first = task.given_to(choice.first)
        with closing(registry.create(first)) as asked:
            known = _cached(task, asked, dict(enumerate(registry.passage(task, c) for c in candidates)))
        band = choice.second_opinion.scores
        doubtful = [
            c for place, c in enumerate(candidates) if place not in known or known[place].score in band
        ]
        return forecast(first, candidates) + forecast(task.given_to(choice.second), doubtful)
    if not choice.is_llm:
        return Usage()
    judge, passages = LlmJudge(task), dict(enumerate(registry.passage(task, c) for c in candidates))
    cached = _cached(task, judge, passages)
    return judge.forecast([passage for place, passage in passages.items() if place not in cached])


def _cached(task: WorkspaceTask, judge: Judge, passages: dict[int, Passage]) -> dict[int, Judgment]:
    keys = {id_: judge.cache_key(passage) for id_, passage in passages.items()}
    known = task.workspace.store.caches.judgments(list(keys.values()))
    found = {id_: known[key].for_purpose(judge.task.purpose) for id_, key in keys.items() if key in known}
    if not (isinstance(judge, LlmJudge) and judge.task.columns):
        return found
    cells = zip(found, judge.known_cells([passages[id_] for id_ in found]), strict=True)
    return {id_: found[id_]._replace(cells=own) for id_, own in cells if len(own) == len(judge.task.columns)}


def _judged(task: WorkspaceTask, judge: Judge, waiting: dict[int, Passage]) -> Iterator[dict[int, Judgment]]:
    """The caller takes each judged one out of `waiting`."""
    yield _cached(task, judge, waiting)
    total, ids, passages = len(waiting), iter(list(waiting)), list(waiting.values())
    if waiting and isinstance(judge, LlmJudge):
        log.info(
            "Judging %s will take about %s.", counted(total, "candidate"), judge.forecast(passages).describe()
        )

    def work(batch: Sequence[Passage], own_ids: Sequence[int]) -> dict[int, Judgment]:
        judgments = registry.ask(judge, batch)
        # Here, so that what arrives after a cancel need not be paid for again.
        task.workspace.store.caches.save_judgments(
            dict(zip(map(judge.cache_key, batch), judgments, strict=True))
        )
        return dict(zip(own_ids, judgments, strict=True))

    tasks = [partial(work, batch, [next(ids) for _ in batch]) for batch in judge.batches(passages)]
    for _, judgments in as_finished(
        tasks, judge.concurrency, lambda: task.progress("Judging", total - len(waiting), total)
    ):
        yield judgments
