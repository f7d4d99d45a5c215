from collections.abc import Sequence
from typing import Protocol

from rankfilter.domain.records import Candidate, Judgment


class Judge(Protocol):
    """A judge for one question."""

    concurrency: int

    def batches(self, candidates: Sequence[Candidate]) -> list[Sequence[Candidate]]:
        """What `judge` should be given at a time, in order."""

    def cache_key(self, candidate: Candidate) -> str:
        """A digest of all that affects this candidate's score."""

    def judge(self, candidates: Sequence[Candidate]) -> list[Judgment]:
        """One judgment each, in order. Raises `RankfilterError` if further batches would fail as well."""
