"""What is known about a run's candidates, as arrays that decisions are derived from."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from datetime import date
from functools import cached_property
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from rankfilter.domain.columns import Cells, is_unmet
from rankfilter.domain.dates import is_before, last_day
from rankfilter.domain.kinds import kind_of
from rankfilter.domain.policy import KINDS, KindLists, Policy
from rankfilter.domain.records import Candidate, Judgment, Teaching
from rankfilter.support import boolean
from rankfilter.support.arrays import Floats, Indexes, Mask
from rankfilter.support.text import fold

TRUST = 2  # points for being on a trusted domain
_HINT_WEIGHT, _USUAL_LOG_CHANCE = 0.3, -3.5  # a source that the model has not checked counts as usual
_ANY_LENGTH = 2**62  # a source that a reviewer added by its title alone is not too short


@dataclass(frozen=True, eq=False)
class Facts:
    """The properties of candidates that the rules look at."""

    candidates: Sequence[Candidate]
    lengths: NDArray[np.int64]
    age_days: Floats  # NaN without a date
    _remembered: dict[object, Any] = field(default_factory=dict)  # so that sliders stay quick

    @classmethod
    def of(cls, candidates: Sequence[Candidate], age_days: Floats) -> "Facts":
        lengths = np.array(
            [_ANY_LENGTH if c.by_hand else c.counted_length for c in candidates], dtype=np.int64
        )
        return cls(candidates, lengths, age_days)

    @cached_property
    def copies(self) -> Indexes:
        """Return how many hits each candidate stands for."""
        return np.array([candidate.hit_count for candidate in self.candidates])

    @cached_property
    def retracted(self) -> Mask:
        return np.array([candidate.retracted for candidate in self.candidates], dtype=bool)

    def on(self, domains: tuple[str, ...]) -> Mask:
        """Return which candidates are on these domains or their subdomains."""
        if not domains:
            return np.zeros(len(self.candidates), dtype=bool)
        if domains not in self._remembered:
            endings = tuple(f".{domain}" for domain in domains)
            self._remembered[domains] = np.array(
                [f".{c.domain}".endswith(endings) for c in self.candidates], bool
            )
        return cast(Mask, self._remembered[domains])

    def outside(self, since: str, until: str) -> Mask | bool:
        """Return which candidates are surely dated before `since` or after `until`. A missing date passes."""
        if not (since or until):
            return False
        if (key := ("dates", since, until)) not in self._remembered:
            found = [is_before(c.date, since) or is_before(until, c.date) for c in self.candidates]
            self._remembered[key] = np.array(found, bool)
        return cast(Mask, self._remembered[key])

    def failing(self, query: str) -> Mask | bool:
        """Return which candidates' title and text fail a Boolean query. A bare address always passes."""
        if not query:
            return False
        if (key := ("query", query)) not in self._remembered:
            test = boolean.parse(query)
            texts = (fold(f"{c.title} | {c.snippet}") for c in self.candidates)
            self._remembered[key] = np.array([text != "|" and not test(text) for text in texts], bool)
        return cast(Mask, self._remembered[key])

    def of_kinds(self, kinds: Sequence[str], own: KindLists) -> Mask:
        """Return which candidates are of one of these kinds, going by the policy's own lists first."""
        if not kinds:
            return np.zeros(len(self.candidates), dtype=bool)
        if own not in self._remembered:
            self._remembered[own] = np.array([KINDS.index(kind_of(c, own)) for c in self.candidates], np.int8)
        return np.isin(self._remembered[own], [place for place, kind in enumerate(KINDS) if kind in kinds])


class ScoreSettings(NamedTuple):
    """The part of a policy that changes scores."""

    trusted_domains: tuple[str, ...] = ()
    taught: bool = False
    floor: float = 0
    hint_floor: float = 0


@dataclass(frozen=True, eq=False)
class Scores:
    """All that `decide` needs to know of candidates, as arrays. A single value holds for every candidate."""

    facts: Facts
    embedding: Floats  # NaN until scored
    judge: Floats  # NaN unless judged
    page_useless: Mask | bool = False
    page_age_days: Floats | float = np.nan  # NaN unless the page was read and has a date
    lift: Floats | float = 0  # what a lesson adds
    dismissed: Mask | bool = False  # by a lesson, on evidence
    site_dismissed: Mask | bool = False
    exact: Floats | float = np.nan  # the judge's score before it was rounded down; NaN if it has none
    unmet: Mask | bool = False  # the LLM found a criterion not met
    ruled_out: Mask | bool = False  # a reviewer found a criterion not met
    hint: Floats | float = 0  # what the entailment model's verdicts add, to the order alone
    top: int = 10  # the end of the scale
    terms: ScoreSettings = field(default_factory=ScoreSettings)

    @classmethod
    def of(cls, facts: Facts, embedding: Floats, judgments: Sequence[Judgment | None]) -> "Scores":
        judge = np.array([each and each.score for each in judgments], dtype=float)
        exact = np.array([each and each.exact for each in judgments], dtype=float)
        unmet = np.array([bool(each and each.cells and is_unmet(each.cells)) for each in judgments], bool)
        return cls(facts, embedding, judge, exact=exact, unmet=unmet)

    def hinted_by(self, hints: Sequence[Cells]) -> "Scores":
        """Return a copy in which the entailment model's hints on criteria change the order."""
        usual = [[cell.log_chance for cell in cells.values()] or [_USUAL_LOG_CHANCE] for cells in hints]
        means = np.array([sum(each) / len(each) for each in usual])
        return replace(self, hint=_HINT_WEIGHT * (means - _USUAL_LOG_CHANCE))

    def taught_by(self, teachings: Sequence[Teaching]) -> "Scores":
        """Return a copy with what a lesson made of each candidate."""
        lift, dismissed, site_dismissed = (
            np.array([getattr(each, name) for each in teachings], dtype=float)
            for name in ("lift", "dismissed", "site_dismissed")
        )
        return replace(self, lift=lift, dismissed=dismissed > 0, site_dismissed=site_dismissed > 0)

    def under(self, policy: Policy) -> "Scores":
        """Return the scores with this policy's trusted domains, use of the lesson and threshold."""
        taught = policy.learns and bool(np.any(self.lift))
        floor = policy.min_score if taught and policy.learning.drops == "on evidence" else 0
        terms = ScoreSettings(
            policy.rules.trusted_domains, taught, floor, policy.min_score if np.any(self.hint) else 0
        )
        return self if terms == self.terms else replace(self, terms=terms)

    @property
    def trusted(self) -> Mask:
        return self.facts.on(self.terms.trusted_domains)

    @cached_property
    def untaught(self) -> Floats:
        """Return the judge's scores with any points for trust, before the lesson moves them.

        Where the judge gave only a whole score, the embedding supplies the decimals.
        """
        points = np.minimum(self.judge + TRUST * self.trusted, 10)
        closeness = np.clip(np.nan_to_num(self.embedding), 0, 0.999999)
        decimals = np.where(np.isnan(self.exact), closeness, self.exact - self.judge)
        # Rounded, so that 5 + 0.4 reaches 5.4.
        return np.asarray(np.minimum(points + decimals, self.top).round(6), dtype=float)

    @cached_property
    def final(self) -> Floats:
        """Return the scores that must reach `min_score`: the judge's, with trust and the lesson applied."""
        return self._taught(self.untaught, self.terms.floor)

    @cached_property
    def order(self) -> Floats:
        """Return what the context is sorted by: the final score, or else ten times the embedding.

        A retracted paper has 0.
        """
        unjudged: Floats = np.round(10 * np.clip(self.embedding, 0, 1) + TRUST * self.trusted, 5).astype(
            float
        )
        order = np.where(np.isnan(self.judge), self._taught(unjudged, 0), self.final)
        if np.any(self.hint):
            # A hint changes no decision, so it takes no score across the threshold.
            floor = np.where(np.isnan(self.judge), 0, self.terms.hint_floor)
            hinted = self.top - _above(self.top - _above(order + self.hint, floor, 0.5), 0, 0.5)
            order = np.where(order >= floor, np.maximum(hinted, floor).round(6), order)
        return np.where(self.facts.retracted, 0, order)

    @cached_property
    def best_first(self) -> Indexes:
        """Return the indexes from best to worst. Ties go by the embedding, and then by order of arrival."""
        return np.lexsort((-self.embedding, -self.order, self.last))

    @property
    def last(self) -> Mask:
        """Return which candidates come after all others, whatever their score."""
        return self.facts.retracted | self.unmet | self.ruled_out

    def at(self, indexes: Sequence[int]) -> "Scores":
        """Return the scores of just the candidates at these indexes."""
        facts, chosen = self.facts, np.array(indexes, dtype=np.intp)
        own = Facts([facts.candidates[i] for i in indexes], facts.lengths[chosen], facts.age_days[chosen])
        arrays: dict[str, Any] = {
            each.name: value[chosen]
            for each in fields(self)
            if isinstance(value := getattr(self, each.name), np.ndarray)
        }
        return replace(self, facts=own, **arrays)

    def ranks(self, questions: NDArray[np.int64], among: Mask) -> NDArray[np.int64]:
        """Return the rank of each candidate in `among` within its question, from 1. The others get 0."""
        order = self.best_first[among[self.best_first]]
        order = order[np.argsort(questions[order], kind="stable")]
        ranks = np.zeros(len(among), dtype=np.int64)
        ranks[order] = np.arange(1, len(order) + 1) - np.searchsorted(questions[order], questions[order])
        return ranks

    def _taught(self, scores: Floats, floor: float) -> Floats:
        """Return the scores as the lesson moves them, kept within the scale.

        A score that reaches the floor without the lesson still does, and only ranks lower.
        """
        if not self.terms.taught:
            return scores
        moved = self.top - _above(self.top - _above(scores + self.lift, 0, 0.5), 0, 0.5)
        if floor:
            moved = np.where(np.maximum(scores, moved) >= floor, _above(moved, floor, 0.1), moved)
        # Bending at an end must not move a score against its lift.
        bounded = np.where(np.greater(self.lift, 0), np.maximum(moved, scores), np.minimum(moved, scores))
        return np.asarray(np.where(np.equal(self.lift, 0), scores, bounded).round(6), dtype=float)


def _above(values: Floats, floor: Floats | float, margin: float) -> Floats:
    """Return the values, with those below `floor + margin` bent to stay above the floor and in order."""
    return np.where(
        values >= floor + margin, values, floor + margin**2 / np.maximum(2 * margin + floor - values, margin)
    )


def ages(dates: Sequence[str], today: date) -> Floats:
    """Return the ages in days. A source dated only by its year or month is as young as it can be."""
    days = {text: (today - last_day(text)).days for text in set(dates) if text}
    return np.array([days.get(text, np.nan) for text in dates], dtype=float)
