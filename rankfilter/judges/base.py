from collections.abc import Sequence
from typing import Protocol

from rankfilter.records import Candidate, Judgment


class Judge(Protocol):
    """A judge for one question."""

    batch_size: int

    def cache_key(self, candidate: Candidate) -> str:
        """A digest of all that affects this candidate's score."""

    def judge(self, candidates: Sequence[Candidate]) -> list[Judgment]:
        """One judgment each, in order. Raises `RankfilterError` if further batches would fail as well."""
