"""Audits and queues on a labelled file, whose labels stand in for the reviewer. Rules and budget are off."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from rankfilter.audits.setting import can_draw, trial
from rankfilter.decisions.decide import decide_many
from rankfilter.decisions.scores import Facts, Scores
from rankfilter.domain.columns import Cells, criteria_in
from rankfilter.domain.policy import IMPORTED, Policy, load_policy
from rankfilter.domain.promises import Terms
from rankfilter.domain.records import Candidate
from rankfilter.errors import RankfilterError
from rankfilter.exchange.labelled import LabelledFile, LabelledRow
from rankfilter.judges.hints import hints
from rankfilter.models import closeness
from rankfilter.models.languages import is_foreign, language_of
from rankfilter.review.likeliest import Ranker, review
from rankfilter.sources.rows import places
from rankfilter.stats import tolerance
from rankfilter.store import Store
from rankfilter.support.arrays import Mask
from rankfilter.support.progress import Progress
from rankfilter.support.text import counted, one_line, shorten


@dataclass(frozen=True)
class Simulated:
    """A Simulated is a labelled file, grouped and scored, on which audits and queues can be tried."""

    policy: Policy
    questions: Sequence[str]
    candidates: Sequence[Candidate]  # one for each group of duplicates
    ids: Sequence[Sequence[str]]
    scores: Scores
    question_of: NDArray[np.int64]
    is_keep: Mask  # unsure and disputed labels count as keeps
    is_sure_keep: Mask


def prepare(store: Store, file: LabelledFile, progress: Progress, *, every_score: bool = True) -> Simulated:
    """Group and score a labelled file for a simulation. Every row needs a label.

    The file's scores stand in for the judge's. Without any, the embedding decides. With `every_score`, a file
    that has only some scores is refused.
    """
    if unlabelled := [entry.row for entry in file.entries if not entry.label]:
        raise RankfilterError(
            f"A simulation needs every label, but {file.name} has none in {places('row', unlabelled)}."
        )
    grouped = {question: file.grouped(question) for question in file.questions}
    groups = [pair for pairs in grouped.values() for pair in pairs]
    judged = np.array(
        [next((e.judgment.score for e in entries if e.judgment), None) for _, entries in groups], dtype=float
    )
    if every_score and np.isnan(judged).any() and not np.isnan(judged).all():
        lacking = [
            entries[0].row for (_, entries), score in zip(groups, judged, strict=True) if np.isnan(score)
        ]
        raise RankfilterError(
            f"{file.name} has no judge's score in {places('row', lacking)}; give all of them, or none."
        )
    policy = load_policy("literature").changed(
        judge={"model": "none" if np.isnan(judged).all() else f"{IMPORTED}{file.judge_column}"}
    )
    asked = {question: [group.candidate for group, _ in pairs] for question, pairs in grouped.items()}
    by_question = closeness.of_questions(store, policy.embedder, asked, progress)
    found = [each for some in by_question.values() for each in some]
    if problem := next((each.problem for each in found if each.problem), ""):
        raise RankfilterError(problem)
    cosines = [each.score for each in found]
    candidates = [group.candidate for group, _ in groups]
    return Simulated(
        policy=policy,
        questions=list(grouped),
        candidates=candidates,
        ids=[list(map(_id, entries)) for _, entries in groups],
        scores=Scores(Facts.of(candidates, np.full(len(groups), np.nan)), np.array(cosines), judged),
        question_of=np.repeat(np.arange(len(grouped)), list(map(len, grouped.values()))),
        is_keep=np.array([any(entry.label != "drop" for entry in entries) for _, entries in groups]),
        is_sure_keep=np.array([{e.label for e in entries} - {"unsure"} == {"keep"} for _, entries in groups]),
    )


def with_criteria(store: Store, pool: Simulated, criteria: str, progress: Progress) -> Simulated:
    """Return the pool with the hints that the entailment model gives every English record."""
    found: list[Cells] = []
    for start in range(0, len(pool.candidates), 8):
        progress("Checking the criteria", start, len(pool.candidates))
        some = pool.candidates[start : start + 8]
        for candidate, cells in zip(some, hints(store, criteria_in(criteria), some, progress), strict=True):
            found.append({} if is_foreign(language_of(candidate.text)) else cells)
    return replace(pool, scores=pool.scores.hinted_by(found))


def audits(
    policy: Policy,
    terms: Terms,
    scores: Scores,
    questions: NDArray[np.int64],
    is_keep: Mask,
    trials: int,
    seed: int,
) -> Iterator[tuple[list[int], Mask]]:
    """Simulate audits. For each, yield the labelled indexes and a mask of what the certified policy keeps."""
    if not tolerance.cuts(terms.keeps, terms.recall, terms.confidence):
        needed = tolerance.keeps_needed(terms.recall, terms.confidence)
        raise RankfilterError(
            f"{counted(terms.keeps, terms.draw)} cannot certify a share of {terms.recall:g}; that takes at "
            f"least {needed}."
        )
    if not can_draw(terms, questions, is_keep):
        raise RankfilterError(
            f"No question has {terms.wanted} labelled keep, so there is nothing to certify."
        )
    rng = np.random.default_rng(seed)
    for _ in range(trials):
        labelled, certified = trial(policy, terms, scores, questions, is_keep, rng)
        yield labelled, decide_many(scores, certified, questions).keep


def queue_order(store: Store, pool: Simulated, starts: Sequence[str], batch: int) -> list[str]:
    """Return every id in the order that the queue of likeliest keeps would show them.

    The ids in `starts` come first. Other duplicates follow the first of their group.
    """
    group_of = {id_: index for index, ids in enumerate(pool.ids) for id_ in ids}
    if unknown := [id_ for id_ in starts if id_ not in group_of]:
        raise RankfilterError(
            f"The file has no id {shorten(one_line(unknown[0]), 40)}; 'rankfilter preview' shows its ids."
        )
    ranker = Ranker(store, pool.policy.embedder, pool.questions, pool.candidates, pool.scores)
    order = review(ranker, pool.is_keep, [group_of[id_] for id_ in starts], batch)
    return [*dict.fromkeys(starts), *(id_ for index in order for id_ in pool.ids[index] if id_ not in starts)]


def _id(entry: LabelledRow) -> str:
    return entry.hit.id or str(entry.hit.rank)
