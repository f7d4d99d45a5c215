"""What the pipeline has found out about a run's candidates: their scores, judgments and pages."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from rankfilter.decisions.decide import relevance
from rankfilter.decisions.scores import Facts, Scores, ages
from rankfilter.domain.columns import Cell, Cells
from rankfilter.domain.policy import Policy
from rankfilter.domain.purposes import Purpose
from rankfilter.domain.records import Candidate, Closeness, Judgment, Reading, Run, Teaching
from rankfilter.store import Store
from rankfilter.support.arrays import Floats, Indexes, Mask

_UNREAD, _UNTAUGHT, _NOT_EMBEDDED = Reading(), Teaching(), Closeness(None)


@dataclass(frozen=True, eq=False)
class Findings:
    """The part of a snapshot that only the pipeline changes. An index is a place in `candidates`."""

    candidates: Sequence[Candidate]
    scores: Scores
    judgments: Mapping[int, Judgment]  # by candidate id
    readings: Mapping[int, Reading]
    teachings: Mapping[int, Teaching]
    closeness: Mapping[int, Closeness]
    purpose: Purpose | None  # the one that the judgments are for
    hints: Mapping[int, Cells]
    _variant: list["Findings"] = field(default_factory=list, init=False)

    def under(self, policy: Policy, purpose: Purpose | None) -> "Findings":
        """Return the findings with their scores under this policy and for this purpose.

        The latest variant is remembered, with all that was derived from it.
        """
        scores = self.scores.under(policy)
        for known in (self, *self._variant):
            if (known.scores.terms, known.purpose) == (scores.terms, purpose):
                return known
        variant = replace(self, scores=scores, purpose=purpose)
        if purpose and purpose != self.purpose:
            judgments = {id_: judgment.for_purpose(purpose) for id_, judgment in self.judgments.items()}
            judged = Scores.of(scores.facts, scores.embedding, [judgments.get(c.id) for c in self.candidates])
            variant = replace(
                variant, judgments=judgments, scores=replace(scores, judge=judged.judge, exact=judged.exact)
            )
        self._variant[:] = [variant]
        return variant

    def closeness_of(self, index: int) -> Closeness:
        return self.closeness.get(self.candidates[index].id, _NOT_EMBEDDED)

    def cells(self, index: int) -> dict[str, Cell]:
        """Return what the filter put in a candidate's columns. A value from its page beats its snippet's."""
        judgment = self.judgment(index)
        cells = {**self.hints.get(self.candidates[index].id, {}), **(judgment.cells if judgment else {})}
        for key, cell in self.page(index).cells.items():
            if cell.value or key not in cells:
                cells[key] = cell
        return cells

    def flags(self, index: int) -> tuple[str, ...]:
        """Return the fixed words that warn of a candidate."""
        flags = ["retracted"] if self.candidates[index].retracted else []
        if (judgment := self.judgment(index)) and judgment.parts:
            flags += judgment.parts.flags
        if self.teaching(index).site_distrusted:
            flags.append("dropped site")
        return tuple(flags)

    def taught_by(self, teachings: Mapping[int, Teaching]) -> "Findings":
        """Return a copy with what a lesson made of the candidates, which is given by their ids."""
        each = [teachings.get(candidate.id, _UNTAUGHT) for candidate in self.candidates]
        return replace(self, scores=self.scores.taught_by(each), teachings=teachings)

    def teaching(self, index: int) -> Teaching:
        return self.teachings.get(self.candidates[index].id, _UNTAUGHT)

    @cached_property
    def relevance(self) -> Floats:
        return relevance(self.scores)

    @cached_property
    def hit_count(self) -> int:
        return sum(candidate.hit_count for candidate in self.candidates)

    @cached_property
    def places(self) -> dict[int, int]:
        """Return each candidate's index, by its id."""
        return {candidate.id: index for index, candidate in enumerate(self.candidates)}

    @property
    def best_first(self) -> Indexes:
        return self.scores.best_first

    @cached_property
    def failed(self) -> dict[int, str]:
        """Return why the judge gave no score, by the index of each candidate that it failed on."""
        causes = {id_: j.reason for id_, j in self.judgments.items() if j.score is None}
        return {i: causes[c.id] for i, c in enumerate(self.candidates) if c.id in causes} if causes else {}

    def failures(self, among: Mask) -> list[str]:
        """Return the distinct reasons why the judge failed on these candidates."""
        return list(dict.fromkeys(cause for index, cause in self.failed.items() if among[index]))

    def judgment(self, index: int) -> Judgment | None:
        return self.judgments.get(self.candidates[index].id)

    def reading(self, index: int) -> Reading | None:
        return self.readings.get(self.candidates[index].id)

    def page(self, index: int) -> Reading:
        """Return the reading of a candidate's page, or an empty one if the page was not read."""
        return self.reading(index) or _UNREAD

    def embedding_score(self, index: int) -> float | None:
        return None if math.isnan(score := self.scores.embedding.item(index)) else score

    def score(self, index: int) -> float | None:
        """Return the score that the context is sorted by, or None if the candidate has none."""
        return None if math.isnan(score := self.scores.order.item(index)) else score

    def judge_score(self, index: int) -> int | None:
        return judgment.score if (judgment := self.judgment(index)) else None

    def reason(self, index: int) -> str:
        """Return the judge's explanation of a candidate's score, or "" if it gave no score."""
        judgment = self.judgment(index)
        return judgment.explanation if judgment and judgment.score is not None else ""


def facts_of(run: Run, candidates: Sequence[Candidate]) -> Facts:
    """Return what the rules look at in a run's candidates.

    Ages count from the day of the run, so that its decisions do not change as it grows old.
    """
    return Facts.of(candidates, ages([candidate.date for candidate in candidates], run.started_at.date()))


@dataclass(frozen=True)
class Stored:
    """What the pipeline has stored for candidates, by their ids."""

    closeness: dict[int, Closeness] = field(default_factory=dict)
    judgments: dict[int, Judgment] = field(default_factory=dict)
    readings: dict[int, Reading] = field(default_factory=dict)
    hints: dict[int, Cells] = field(default_factory=dict)
    teachings: dict[int, Teaching] = field(default_factory=dict)

    @classmethod
    def of(cls, store: Store, run: Run) -> "Stored":
        """Read what is stored for a run. The judgment of a page that was read replaces its snippet's."""
        judgments = store.candidates.judgments(run.id, run.judge_key)
        readings = store.candidates.readings(run.id)
        if readings:
            of_pages = store.candidates.judgments(run.id, run.judge_key.of_pages)
            judgments |= {id_: each for id_, each in of_pages.items() if id_ in readings}
        return cls(
            store.candidates.closeness(run.id),
            judgments,
            readings,
            store.candidates.hints(run.id) if run.question.criteria else {},
            store.candidates.teachings(run.id) if run.lesson else {},
        )


def findings_of(run: Run, facts: Facts, stored: Stored) -> Findings:
    """Return a run's findings, put together from what the pipeline stored."""
    candidates = facts.candidates
    purpose = run.purpose_under(run.reviewed_policy)
    closeness, judgments, readings, hints = stored.closeness, stored.judgments, stored.readings, stored.hints
    if purpose:
        judgments = {id_: judgment.for_purpose(purpose) for id_, judgment in judgments.items()}
    cosines = np.array([closeness.get(c.id, _NOT_EMBEDDED).score for c in candidates], dtype=float)
    scores = replace(Scores.of(facts, cosines, [judgments.get(c.id) for c in candidates]), top=run.top_score)
    if readings:
        pages = [readings.get(candidate.id, _UNREAD) for candidate in candidates]
        useless = np.array([page.useful is False for page in pages])
        scores = replace(
            scores,
            page_useless=useless,
            page_age_days=ages([page.date for page in pages], run.started_at.date()),
        )
    if hints:
        scores = scores.hinted_by([hints.get(candidate.id, {}) for candidate in candidates])
    findings = Findings(
        candidates, scores.under(run.policy), judgments, readings, {}, closeness, purpose, hints
    )
    if not run.lesson:
        return findings
    return findings.taught_by(stored.teachings).under(run.policy, purpose)
