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
    """Yield judgments by candidate id, batch by batch.

    If the judge fails, each remaining candidate gets a judgment with no score and the error as its reason.
    With a second opinion, the candidates whose first score is in its band go to the second judge.
    """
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
    """Estimate the LLM usage of judging the candidates that are not cached. Nothing is sent.

    A second opinion is counted for every candidate, unless its cached first score is outside the band.
    """
    choice = task.choice
    if choice.second and not choice.is_imported:
        first = task.given_to(choice.first)
        with closing(registry.create(first)) as first_judge:
            known = _cached(task, first_judge, _passages_by_place(task, candidates))
        band = choice.second_opinion.scores
        doubtful = [
            c for place, c in enumerate(candidates) if place not in known or known[place].score in band
        ]
        return forecast(first, candidates) + forecast(task.given_to(choice.second), doubtful)
    if not choice.is_llm:
        return Usage()
    judge = LlmJudge(task)
    passages = _passages_by_place(task, candidates)
    cached = _cached(task, judge, passages)
    return judge.forecast([passage for place, passage in passages.items() if place not in cached])


def _passages_by_place(task: WorkspaceTask, candidates: Sequence[Candidate]) -> dict[int, Passage]:
    return {place: registry.passage(task, candidate) for place, candidate in enumerate(candidates)}


def _cached(task: WorkspaceTask, judge: Judge, passages: dict[int, Passage]) -> dict[int, Judgment]:
    """Return the cached judgments by id, leaving out those that lack a cell that the LLM should fill."""
    keys = {id_: judge.cache_key(passage) for id_, passage in passages.items()}
    known = task.workspace.store.caches.judgments(list(keys.values()))
    found = {id_: known[key].for_purpose(judge.task.purpose) for id_, key in keys.items() if key in known}
    if not (isinstance(judge, LlmJudge) and judge.task.columns):
        return found
    cells = zip(found, judge.known_cells([passages[id_] for id_ in found]), strict=True)
    return {id_: found[id_]._replace(cells=own) for id_, own in cells if len(own) == len(judge.task.columns)}


def _judged(task: WorkspaceTask, judge: Judge, waiting: dict[int, Passage]) -> Iterator[dict[int, Judgment]]:
    """Yield the cached judgments, and then each batch's as it finishes.

    The caller removes each judged passage from `waiting`, whose size gives the progress.
    """
    yield _cached(task, judge, waiting)
    total = len(waiting)
    ids = iter(list(waiting))
    passages = list(waiting.values())
    if waiting and isinstance(judge, LlmJudge):
        log.info(
            "Judging %s will take about %s.", counted(total, "candidate"), judge.forecast(passages).describe()
        )

    def work(batch: Sequence[Passage], own_ids: Sequence[int]) -> dict[int, Judgment]:
        judgments = registry.ask(judge, batch)
        # The worker saves them, so that a reply that arrives after a cancel need not be paid for again.
        task.workspace.store.caches.save_judgments(
            dict(zip(map(judge.cache_key, batch), judgments, strict=True))
        )
        return dict(zip(own_ids, judgments, strict=True))

    tasks = [partial(work, batch, [next(ids) for _ in batch]) for batch in judge.batches(passages)]
    for _, judgments in as_finished(
        tasks, judge.concurrency, lambda: task.progress("Judging", total - len(waiting), total)
    ):
        yield judgments
