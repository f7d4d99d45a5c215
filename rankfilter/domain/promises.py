"""What a certificate can promise."""

from dataclasses import dataclass
from typing import Literal

from rankfilter.support.text import percent

Promise = Literal["pool", "future", "enough"]


@dataclass(frozen=True)
class Terms:
    """What an audit sets out to promise. The terms are fixed before any label is given."""

    promise: Promise
    recall: float  # the share that is promised: of keeps, or for `enough` of questions
    confidence: float
    keeps: int  # the draws: keeps of the pool, or else questions that have one
    at_least: int = 1  # for `enough`: the keeps that the top N must hold

    @property
    def by_question(self) -> bool:
        """Return True if the audit draws whole questions, and not single candidates."""
        return self.promise != "pool"

    @property
    def draw(self) -> str:
        """Return the word for what the audit counts: "question" or "keep"."""
        return "question" if self.by_question else "keep"

    @property
    def wanted(self) -> str:
        """Return, in words, how many sources worth keeping a question must have."""
        return "a source" if self.at_least == 1 else f"{self.at_least} sources"

    def describe(self) -> str:
        share = percent(self.recall)
        return {
            "pool": f"keep {share} of these results' keeps",
            "future": f"keep {share} on future questions",
            "enough": f"a short context for {share} of questions",
        }[self.promise]
