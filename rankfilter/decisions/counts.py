"""What people decided, counted apart from what the filter did."""

from dataclasses import dataclass

from rankfilter.decisions.snapshot import Outcome
from rankfilter.support.arrays import Mask


@dataclass(frozen=True)
class Count:
    by_people: int
    by_filter: int

    @property
    def total(self) -> int:
        return self.by_people + self.by_filter

    def __str__(self) -> str:
        return f"{self.by_people:,} by people, {self.by_filter:,} by the filter"


def count(outcome: Outcome, among: Mask) -> Count:
    by_people = int((among & outcome.decisions.at("labels")).sum())
    return Count(by_people, int(among.sum()) - by_people)


def waiting(outcome: Outcome) -> Mask:
    """What the filter did not drop, and no label has settled."""
    return ~outcome.decisions.drop & ~outcome.decisions.at("labels")
