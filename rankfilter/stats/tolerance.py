"""Wilks and Tukey's tolerance limits: thresholds that reach a recall, however bad the scores are."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import ROUND_FLOOR, Decimal
from functools import cache
from itertools import count

import numpy as np
from scipy.special import bdtr

from rankfilter.support.arrays import Floats, Indexes, Mask

USUAL_CUTS = 3


@cache
def cuts(keeps: int, recall: float, confidence: float) -> int:
    """Return the number of cuts: how many of the lowest audited keeps the thresholds may reach up to."""
    return int(np.count_nonzero(bdtr(np.arange(keeps), keeps, 1 - recall) <= 1 - confidence))


@cache
def keeps_needed(recall: float, confidence: float, wanted_cuts: int = 1) -> int:
    """Return the fewest audited keeps that allow this many cuts."""
    return next(n for n in count(wanted_cuts) if bdtr(wanted_cuts - 1, n, 1 - recall) <= 1 - confidence)


@dataclass(frozen=True)
class Thresholds:
    min_embedding: float
    min_score: float


def split(total: int, has_judge: bool) -> tuple[int, int]:
    """Return how many of the cuts go to the embedding and how many to the score. No label affects this."""
    if not has_judge:
        return total, 0
    for_embedding = 1 if total >= 3 else 0
    return for_embedding, total - for_embedding


def thresholds(embedding: Floats, final: Floats, total_cuts: int, has_judge: bool) -> Thresholds:
    """Return the thresholds that the cuts allow, from the audited keeps' embedding and final scores."""
    first, second = split(total_cuts, has_judge)
    lowest_first = np.argsort(embedding, kind="stable")
    return Thresholds(
        _round_down(embedding[lowest_first[first - 1]]) if first else 0.0,
        _round_down(np.sort(final[lowest_first[first:]])[second - 1]) if second else 0.0,
    )


@dataclass(frozen=True)
class Sample:
    """The part of an audit's order that counts."""

    size: int
    keeps: int
    cuts: int  # 0 while it is too small
    census: bool


def sample(is_keep: Mask, pool_size: int, wanted_keeps: int, recall: float, confidence: float) -> Sample:
    """Return the part of an audit's order that counts. Nothing past the last wanted keep does.

    `is_keep` covers the start of the order, as far as it is labelled without a gap.
    """
    places = np.flatnonzero(is_keep)
    if len(places) >= wanted_keeps:
        return Sample(
            int(places[wanted_keeps - 1]) + 1, wanted_keeps, cuts(wanted_keeps, recall, confidence), False
        )
    if len(is_keep) == pool_size and len(places):
        # Every keep is known, and k cuts lose at most k - 1 of them.
        return Sample(pool_size, len(places), math.floor(round((1 - recall) * len(places), 9)) + 1, True)
    return Sample(len(is_keep), len(places), 0, False)


def up_to_keep(orders: Sequence[Indexes], is_keep: Mask, nth: int) -> tuple[list[int], list[int]]:
    """Return the candidates of a question that must be labelled to reach the n-th keep of each order.

    Return those n-th keeps too. An order with too few keeps is labelled to its end, and gives none.
    """
    labelled, found = [], []
    for order in orders:
        places = np.flatnonzero(is_keep[order])
        end = places[nth - 1] + 1 if len(places) >= nth else None
        labelled += order[:end].tolist()
        found += order[places[nth - 1 : nth]].tolist()
    return list(dict.fromkeys(labelled)), list(dict.fromkeys(found))


def with_copies(order: Indexes, copies: Indexes, uniform: Callable[[int], Floats]) -> list[Indexes]:
    """Return the random order of candidates and, if some stand for several hits, a second order by hits.

    The second is a random order of those hits, drawn to differ little from the first. Thresholds from the
    first keeps of both hold whether one counts candidates or hits.
    """
    if not len(repeated := np.flatnonzero(copies > 1)):
        return [order]
    places = np.sort(uniform(len(order)))
    earliest_other = 1 - uniform(len(repeated)) ** (1 / (copies[repeated] - 1))
    places[repeated] = np.minimum(places[repeated], earliest_other)
    return [order, order[np.argsort(places)]]


def _round_down(value: float) -> float:
    return max(float(Decimal(str(value)).quantize(Decimal("0.001"), ROUND_FLOOR)), 0.0) + 0.0
