"""What people decided, counted apart from what the filter did, and from what nobody has looked at."""

from dataclasses import dataclass

import numpy as np

from rankfilter.decisions.snapshot import Outcome
from rankfilter.support.arrays import Mask

NOT_REVIEWED = "not reviewed"


@dataclass(frozen=True)
class Count:
    """A number of candidates, split by who decided them."""

    by_people: int
    by_filter: int
    not_reviewed: int = 0

    @property
    def total(self) -> int:
        return self.by_people + self.by_filter + self.not_reviewed

    def __str__(self) -> str:
        if self.not_reviewed:
            return f"{self.by_people:,} by people, {self.not_reviewed:,} {NOT_REVIEWED}"
        return f"{self.by_people:,} by people, {self.by_filter:,} by the filter"


def count(outcome: Outcome, among: Mask) -> Count:
    """Count how many of these candidates people decided, the filter decided, and nobody reviewed."""
    by_people = int((among & outcome.decisions.at("labels")).sum())
    unread = int((among & not_reviewed(outcome)).sum())
    return Count(by_people, int(among.sum()) - by_people - unread, unread)


def not_reviewed(outcome: Outcome) -> Mask:
    """Return which candidates are in the context only because nothing filtered them and nobody read them."""
    if not outcome.only_ranks:
        return np.zeros(len(outcome.findings.candidates), dtype=bool)
    return outcome.decisions.keep & ~outcome.decisions.at("labels")


def waiting(outcome: Outcome) -> Mask:
    """Return which candidates the filter did not drop, and no label has settled."""
    return ~outcome.decisions.drop & ~outcome.decisions.at("labels")
