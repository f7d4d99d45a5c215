"""What is known about a run's candidates, as arrays that decisions are derived from."""

import calendar
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from rankfilter.domain.kinds import kind_of
from rankfilter.domain.policy import KINDS, KindLists, Policy
from rankfilter.domain.records import Candidate
from rankfilter.support.arrays import Floats, Mask

TRUST = 2  # points for being on a trusted domain


@dataclass(frozen=True, eq=False)
class Facts:
    """What the rules look at."""

    candidates: Sequence[Candidate]
    snippet_chars: NDArray[np.int64]
    age_days: Floats  # NaN without a date
    _remembered: dict[object, Any] = field(default_factory=dict)  # so that sliders stay quick

    @classmethod
    def of(cls, candidates: Sequence[Candidate], age_days: Floats) -> "Facts":
        lengths = np.array([len(candidate.snippet) for candidate in candidates], dtype=np.int64)
        return cls(candidates, lengths, age_days)

    def on(self, domains: tuple[str, ...]) -> Mask:
        """Which are on these domains or their subdomains."""
        if not domains:
            return np.zeros(len(self.candidates), dtype=bool)
        if domains not in self._remembered:
            endings = tuple(f".{domain}" for domain in domains)
            self._remembered[domains] = np.array(
                [f".{c.domain}".endswith(endings) for c in self.candidates], bool
            )
        return cast(Mask, self._remembered[domains])

    def of_kinds(self, kinds: Sequence[str], own: KindLists) -> Mask:
        if not kinds:
            return np.zeros(len(self.candidates), dtype=bool)
        if own not in self._remembered:
            self._remembered[own] = np.array([KINDS.index(kind_of(c, own)) for c in self.candidates], np.int8)
        return np.isin(self._remembered[own], [place for place, kind in enumerate(KINDS) if kind in kinds])


@dataclass(frozen=True, eq=False)
class Scores:
    facts: Facts
    embedding: Floats  # NaN until scored
    judge: Floats  # NaN unless judged
    page_useless: Mask | bool = False
    page_age_days: Floats | float = np.nan  # NaN unless the page was read and has a date
    trusted_domains: tuple[str, ...] = ()

    def under(self, policy: Policy) -> "Scores":
        trusted = policy.rules.trusted_domains
        return self if trusted == self.trusted_domains else replace(self, trusted_domains=trusted)

    @property
    def trusted(self) -> Mask:
        return self.facts.on(self.trusted_domains)

    @cached_property
    def final(self) -> Floats:
        """The judge's score, with the embedding breaking ties. Rounded, so that 5 + 0.4 reaches 5.4."""
        return np.round(
            np.minimum(self.judge + TRUST * self.trusted, 10) + np.clip(self.embedding, 0, 0.999999), 6
        )

    @cached_property
    def order(self) -> Floats:
        """What the context is sorted by: the final score, or ten times the embedding where there is none."""
        unjudged = np.round(10 * np.clip(self.embedding, 0, 1) + TRUST * self.trusted, 5)
        return np.where(np.isnan(self.judge), unjudged, self.final)


def ages(dates: Sequence[str], today: date) -> Floats:
    days = {text: (today - _last_day(text)).days for text in set(dates) if text}
    return np.array([days.get(text, np.nan) for text in dates], dtype=float)


def _last_day(text: str) -> date:
    """A source dated only by its year or month is taken to be as young as it can be."""
    year, month, day = [*map(int, text.split("-")), 0, 0][:3]
    return date(year, month or 12, day or calendar.monthrange(year, month or 12)[1])
