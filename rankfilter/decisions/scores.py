"""What is known about a run's candidates, as arrays that decisions are derived from."""

import calendar
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from rankfilter.domain.records import Candidate
from rankfilter.support.arrays import Floats, Mask


@dataclass(frozen=True, eq=False)
class Facts:
    """What the rules look at."""

    domains: Sequence[str]
    snippet_chars: NDArray[np.int64]
    age_days: Floats  # NaN without a date
    _blocked: dict[tuple[str, ...], Mask] = field(default_factory=dict)

    @classmethod
    def of(cls, candidates: Sequence[Candidate], age_days: Floats) -> "Facts":
        lengths = np.array([len(candidate.snippet) for candidate in candidates], dtype=np.int64)
        return cls([candidate.domain for candidate in candidates], lengths, age_days)

    def on(self, domains: tuple[str, ...]) -> Mask:
        """Which are on these domains or their subdomains. Remembered, so that sliders stay quick."""
        if domains not in self._blocked:
            endings = tuple(f".{domain}" for domain in domains)
            self._blocked[domains] = np.array(
                [f".{host}".endswith(endings) for host in self.domains], dtype=bool
            )
        return self._blocked[domains]


@dataclass(frozen=True, eq=False)
class Scores:
    facts: Facts
    embedding: Floats  # NaN until scored
    judge: Floats  # NaN unless judged
    page_useless: Mask | bool = False
    page_age_days: Floats | float = np.nan  # NaN unless the page was read and has a date

    @cached_property
    def final(self) -> Floats:
        """The judge's score, with the embedding breaking ties. Rounded, so that 5 + 0.4 reaches 5.4."""
        return np.round(self.judge + np.clip(self.embedding, 0, 0.999999), 6)


def ages(dates: Sequence[str], today: date) -> Floats:
    days = {text: (today - _last_day(text)).days for text in set(dates) if text}
    return np.array([days.get(text, np.nan) for text in dates], dtype=float)


def _last_day(text: str) -> date:
    """A source dated only by its year or month is taken to be as young as it can be."""
    year, month, day = [*map(int, text.split("-")), 0, 0][:3]
    return date(year, month or 12, day or calendar.monthrange(year, month or 12)[1])
