"""A stored run in memory."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from rankfilter.decisions import causes, cuts
from rankfilter.decisions.decide import Decisions, decide, relevance
from rankfilter.decisions.novelty import Novelty
from rankfilter.decisions.scores import Facts, Scores, ages
from rankfilter.domain.citations import cited
from rankfilter.domain.columns import Cell, Cells, is_unmet
from rankfilter.domain.kinds import kind_of
from rankfilter.domain.label_state import Corrections, Standings
from rankfilter.domain.policy import Kind, Policy
from rankfilter.domain.purposes import Purpose
from rankfilter.domain.records import Candidate, Closeness, Hit, Judgment, Member, Reading, Run, Teaching
from rankfilter.store import Store
from rankfilter.support.arrays import Floats, Indexes, Mask

_UNREAD, _UNTAUGHT, _NOT_EMBEDDED = Reading(), Teaching(), Closeness(None)


@dataclass(frozen=True, eq=False)
class Findings:
    """The part that only the pipeline changes. Everything is in the order of `candidates`."""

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
        """The latest is remembered, with all that was derived from it."""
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
        """Return what the filter put in a candidate's columns. Its page says more than its snippet."""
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
        return {candidate.id: index for index, candidate in enumerate(self.candidates)}

    @property
    def best_first(self) -> Indexes:
        return self.scores.best_first

    @cached_property
    def failed(self) -> dict[int, str]:
        """By index, why the judge gave no score."""
        causes = {id_: j.reason for id_, j in self.judgments.items() if j.score is None}
        return {i: causes[c.id] for i, c in enumerate(self.candidates) if c.id in causes} if causes else {}

    def failures(self, among: Mask) -> list[str]:
        """The distinct causes for which the judge failed on these candidates."""
        return list(dict.fromkeys(cause for index, cause in self.failed.items() if among[index]))

    def judgment(self, index: int) -> Judgment | None:
        return self.judgments.get(self.candidates[index].id)

    def reading(self, index: int) -> Reading | None:
        return self.readings.get(self.candidates[index].id)

    def page(self, index: int) -> Reading:
        return self.reading(index) or _UNREAD

    def embedding_score(self, index: int) -> float | None:
        return None if math.isnan(score := self.scores.embedding.item(index)) else score

    def score(self, index: int) -> float | None:
        return None if math.isnan(score := self.scores.order.item(index)) else score

    def judge_score(self, index: int) -> int | None:
        return judgment.score if (judgment := self.judgment(index)) else None

    def reason(self, index: int) -> str:
        judgment = self.judgment(index)
        return judgment.explanation if judgment and judgment.score is not None else ""


@dataclass(frozen=True, eq=False)
class Whole:
    """What a snapshot needs besides, if it joins all the runs of a question. The maps go by candidate id."""

    runs: tuple[Run, ...]  # oldest first
    members: Mapping[int, Sequence[Member]]
    homes: Mapping[int, Run]  # the run that each candidate was taken from
    found_by: Mapping[int, str]


@dataclass(frozen=True, eq=False)
class Snapshot:
    run: Run
    findings: Findings
    standings: Standings
    grouping: object  # changes when documents or questions are split or joined
    novelty: Novelty
    corrections: Corrections
    whole: Whole | None = field(default=None, kw_only=True)

    @property
    def runs(self) -> tuple[Run, ...]:
        return self.whole.runs if self.whole else (self.run,)

    def run_of(self, candidate: Candidate) -> Run:
        return self.whole.homes[candidate.id] if self.whole else self.run

    def members(self, store: Store) -> Mapping[int, Sequence[Member]]:
        """Return each candidate's hits, the leading one first."""
        return self.whole.members if self.whole else store.candidates.members_of_run(self.run.id)

    def citations(self, store: Store) -> dict[int, Hit]:
        """Return the record to cite for each candidate, by its id."""
        members = self.members(store)
        return {
            candidate.id: cited(candidate, [member.hit for member in members[candidate.id]])
            for candidate in self.findings.candidates
        }

    def corrected_cells(self, index: int) -> dict[str, Cell]:
        """Return the cells that reviewers gave, in the columns that this run has."""
        cells = self.corrections.cells(index)
        return {column.key: cells[column.key] for column in self.run.question.columns if column.key in cells}

    def cells(self, index: int) -> dict[str, Cell]:
        """Return a candidate's cells as they stand."""
        return self.findings.cells(index) | self.corrected_cells(index)

    def _corrected(self, scores: Scores) -> Scores:
        if not self.corrections.standing:
            return scores
        unmet, ruled_out = np.array(scores.unmet), np.zeros(len(scores.embedding), dtype=bool)
        for index in self.corrections.standing:
            corrected = self.corrected_cells(index)
            ruled_out[index] = is_unmet(corrected)
            unmet[index] = is_unmet(
                {k: c for k, c in self.findings.cells(index).items() if k not in corrected}
            )
        return replace(scores, unmet=unmet, ruled_out=ruled_out)

    def under(self, policy: Policy | None = None) -> "Outcome":
        """The decisions under a policy's rules and thresholds; by default, the one that it is shown under."""
        policy = policy or self.run.reviewed_policy
        findings = self.findings.under(policy, self.run.purpose_under(policy))
        scores = findings.scores
        corrected = self._corrected(scores)
        return Outcome(
            self.run,
            findings,
            self.standings,
            self.grouping,
            self.novelty,
            self.corrections,
            policy,
            corrected,
            decide(corrected, policy, self.standings.labels),
            decide(scores, policy),
            whole=self.whole,
        )


@dataclass(frozen=True, eq=False)
class Outcome(Snapshot):
    policy: Policy
    corrected: Scores  # with the reviewers' verdicts on criteria
    uncut: Decisions  # before the context is made short
    unaided: Decisions  # likewise, and with the labels and corrections withheld

    @cached_property
    def decisions(self) -> Decisions:
        return cuts.shortened(self)

    @property
    def top_n(self) -> int:
        return self.policy.top_n if self.run.cut.top_n is None else self.run.cut.top_n

    @property
    def is_short(self) -> bool:
        return bool(self.top_n or self.run.cut.max_tokens)

    @cached_property
    def order(self) -> Indexes:
        """The context's. In a short one, what a reviewer kept comes first."""
        best = self.corrected.best_first
        return (
            best[np.argsort(~self.uncut.by(causes.LABELLED_KEEP)[best], kind="stable")]
            if self.is_short
            else best
        )

    @cached_property
    def given(self) -> Mask:
        """What the caller's context holds."""
        return (
            self.decisions.keep & self.novelty.undelivered if self.run.cut.only_new else self.decisions.keep
        )

    def kind(self, index: int) -> Kind:
        return kind_of(self.findings.candidates[index], self.policy.judge.kinds)

    @cached_property
    def as_run(self) -> Decisions:
        """What the run's own policy decided, unaided."""
        return decide(self.findings.scores, self.run.policy)

    @cached_property
    def overridden(self) -> Mask:
        """Where a label turned the filter's keep into a drop, or its drop into a keep."""
        return (self.uncut.keep & self.unaided.drop) | (self.uncut.drop & self.unaided.keep)


def load(store: Store, run_id: int, previous: Snapshot | None = None) -> Snapshot:
    """Given an earlier snapshot of the run, this reads only what has changed since."""
    last_regrouping = (
        store.regroupings.current().last_id
    )  # a split or a join changes groups, and moves labels
    links = store.questions.links()
    run = store.runs.get(run_id)
    known = previous and (previous.run.id, previous.run.candidate_count, previous.grouping)
    # A further round may add hits to the candidates that are there.
    has_grown = previous and run.searches.later and previous.run.revision != run.revision
    if previous is None or has_grown or known != (run.id, run.candidate_count, (last_regrouping, links)):
        candidates = store.candidates.of_run(run_id)
        run = replace(run, candidate_count=len(candidates))  # they may have arrived between the two reads
        findings = findings_of(run, facts_of(run, candidates), Stored.of(store, run))
        standings, novelty = Standings.blank(candidates), Novelty(store, run, candidates)
        corrections = Corrections()
    else:
        findings, standings, novelty = previous.findings, previous.standings, previous.novelty
        corrections = previous.corrections
        if previous.run.revision != run.revision:
            findings = findings_of(run, findings.scores.facts, Stored.of(store, run))
    return with_labels(
        store, Snapshot(run, findings, standings, (last_regrouping, links), novelty, corrections)
    )


def with_labels(store: Store, snapshot: Snapshot) -> Snapshot:
    """Return it with the labels and corrections that have been given since it was made."""
    question, corrections = snapshot.run.question, snapshot.corrections
    standings = snapshot.standings.after(store.labels.since(question.id, snapshot.standings.last_id))
    if question.columns and store.corrections.last_id(question.id) != corrections.last_id:
        corrections = Corrections.of(store.corrections.of_question(question.id), standings)
    return replace(snapshot, standings=standings, corrections=corrections)


def facts_of(run: Run, candidates: Sequence[Candidate]) -> Facts:
    """Ages count from the day of the run, so that its decisions do not change as it grows old."""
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
        """A page that was read and scored speaks for itself, in the place of its snippet."""
        judgments, readings = (
            store.candidates.judgments(run.id, run.judge_key),
            store.candidates.readings(run.id),
        )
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
    candidates, purpose = facts.candidates, run.purpose_under(run.reviewed_policy)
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
