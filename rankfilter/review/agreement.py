"""How far reviewers agree."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from rankfilter.domain.records import DUPLICATE_ROW, LabelEvent
from rankfilter.stats.measures import kappa


@dataclass(frozen=True)
class Agreement:
    reviewers: tuple[str, str]
    both_labelled: int
    agreed: int
    kappa: float


def agreements(candidates: Iterable[Sequence[LabelEvent]]) -> list[Agreement]:
    """Return the agreement of each pair of reviewers, given each candidate's label events.

    Each reviewer's first keep or drop counts, whatever they or a ruling said later.
    """
    pairs = defaultdict(list)
    for events in candidates:
        keeps = {
            e.reviewer: e.first_label == "keep"
            for e in events
            if e.first_label in ("keep", "drop") and not e.is_ruling and DUPLICATE_ROW not in e.reviewer
        }
        for one, other in combinations(sorted(keeps), 2):
            pairs[one, other].append((keeps[one], keeps[other]))
    return [
        Agreement(names, len(both), sum(a == b for a, b in both), kappa(*np.array(both).T))
        for names, both in sorted(pairs.items())
    ]
