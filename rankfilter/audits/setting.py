"""From an audit's draws to the policy that keeps its promise. Real and simulated audits share this."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict

import numpy as np
from numpy.typing import NDArray

from rankfilter.decisions.scores import Scores
from rankfilter.domain.policy import Policy
from rankfilter.domain.promises import Terms
from rankfilter.stats import tolerance
from rankfilter.support.arrays import Floats, Mask


def certified_policy(
    policy: Policy,
    terms: Terms,
    scores: Scores,
    questions: NDArray[np.int64],
    draws: Sequence[int],
    cuts: int,
    *,
    has_criteria: bool = False,
) -> Policy:
    """Return the policy with the thresholds, or the top N, that the audited keeps in `draws` allow.

    `cuts` is how many of the lowest of those keeps the thresholds may reach up to. The budget and the reading
    of pages are turned off, since they would drop sources that the audit did not account for.
    """
    if terms.promise == "enough":
        ranks = scores.ranks(questions, np.ones(len(questions), dtype=bool))
        found = {"min_embedding": 0.0, "min_score": 0.0, "top_n": int(np.sort(ranks[draws])[-cuts])}
    else:
        thresholds = tolerance.thresholds(
            scores.embedding[draws], audited_scores(scores, policy)[draws], cuts, policy.has_judge
        )
        found = asdict(thresholds) | {"top_n": 0}
    if has_criteria and not found["min_score"]:
        # The audit allows no cut by the judge, so its verdicts on criteria may only order.
        policy = policy.changed(drop_unmet=False)
    return policy.changed(**found, max_judged=0, reading={"max_pages": 0})


def audited_scores(scores: Scores, policy: Policy) -> Floats:
    """Return the scores that thresholds are set on. What a criterion drops fails every threshold."""
    return np.where(policy.drop_unmet and scores.unmet, 0, scores.final)


def trial(
    policy: Policy,
    terms: Terms,
    scores: Scores,
    questions: NDArray[np.int64],
    is_keep: Mask,
    rng: np.random.Generator,
) -> tuple[list[int], Policy]:
    """Simulate one audit on known labels. Return the indexes that were labelled, and the certified policy.

    Questions are drawn with replacement, since they stand for all that may be asked.
    """
    if terms.by_question:
        labelled, draws, in_hand = [], [], 0
        for orders in _drawn(terms, scores, questions, rng):
            asked, found = tolerance.up_to_keep(orders, is_keep, terms.at_least)
            labelled += asked
            draws += found
            if found:
                in_hand += 1
            if in_hand == terms.keeps:
                break
        cuts = tolerance.cuts(terms.keeps, terms.recall, terms.confidence)
    else:
        order = rng.permutation(len(is_keep))
        sample = tolerance.sample(is_keep[order], len(order), terms.keeps, terms.recall, terms.confidence)
        labelled, cuts = order[: sample.size].tolist(), sample.cuts
        draws = sorted(index for index in labelled if is_keep[index])
    return labelled, certified_policy(policy, terms, scores, questions, draws, cuts)


def can_draw(terms: Terms, questions: NDArray[np.int64], is_keep: Mask) -> bool:
    """Return True if some question has as many keeps as the terms ask for. Otherwise no trial could end."""
    _, keeps_per_question = np.unique(questions[is_keep], return_counts=True)
    return bool(keeps_per_question.max(initial=0) >= terms.at_least)


def _drawn(
    terms: Terms, scores: Scores, questions: NDArray[np.int64], rng: np.random.Generator
) -> Iterator[list[NDArray[np.intp]]]:
    """Draw random questions without end, and yield the orders in which each one's candidates are labelled."""
    names, ranked = np.unique(questions), questions[scores.best_first]
    copies = scores.facts.copies
    while True:
        own = scores.best_first[ranked == rng.choice(names)]
        if terms.promise == "enough":
            yield [own]
        else:
            order = rng.permutation(own)
            yield tolerance.with_copies(order, copies[order], rng.random)
