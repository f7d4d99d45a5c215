"""A stored run in memory, with its labels; and its decisions under a policy, cut to a short context."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from rankfilter.decisions import causes
from rankfilter.decisions.decide import Decisions, decide
from rankfilter.decisions.findings import Findings, Stored, facts_of, findings_of
from rankfilter.decisions.novelty import Novelty
from rankfilter.decisions.scores import Scores
from rankfilter.domain.citations import cited
from rankfilter.domain.columns import Cell, is_unmet
from rankfilter.domain.kinds import kind_of
from rankfilter.domain.label_state import Corrections, Standings
from rankfilter.domain.policy import Kind, Policy
from rankfilter.domain.records import Candidate, Hit, Member, Run
from rankfilter.llm import tokens
from rankfilter.store import Store
from rankfilter.support.arrays import Indexes, Mask

MAX_TITLE_CHARS, MAX_SUMMARY_CHARS = 1_000, 20_000  # in a context
_KEYS_AND_SCORES, _KEYS_OF_A_CELL = 84, 14  # tokens of each source's JSON


@dataclass(frozen=True, eq=False)
class Whole:
    """What a snapshot needs besides, if it joins all the runs of a question. The maps go by candidate id."""

    runs: tuple[Run, ...]  # oldest first
    members: Mapping[int, Sequence[Member]]
    homes: Mapping[int, Run]  # the run that each candidate was taken from
    found_by: Mapping[int, str]


@dataclass(frozen=True, eq=False)
class Snapshot:
    """A stored run with its findings, labels and corrections, before any policy is applied."""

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
        """Return the scores with the reviewers' verdicts on criteria in the place of the filter's."""
        if not self.corrections.standing:
            return scores
        unmet = np.array(scores.unmet)
        ruled_out = np.zeros(len(scores.embedding), dtype=bool)
        for index in self.corrections.standing:
            corrected = self.corrected_cells(index)
            ruled_out[index] = is_unmet(corrected)
            unmet[index] = is_unmet(
                {k: c for k, c in self.findings.cells(index).items() if k not in corrected}
            )
        return replace(scores, unmet=unmet, ruled_out=ruled_out)

    def under(self, policy: Policy | None = None) -> "Outcome":
        """Return the decisions under a policy's rules and thresholds.

        The default is the policy that the run is shown under.
        """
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
    """A snapshot with its decisions under one policy."""

    policy: Policy
    corrected: Scores  # with the reviewers' verdicts on criteria
    uncut: Decisions  # before the context is made short
    unaided: Decisions  # likewise, and with the labels and corrections withheld

    @cached_property
    def decisions(self) -> Decisions:
        """Return the final decisions: with the labels, and after the context has been cut short."""
        return _shortened(self)

    @property
    def top_n(self) -> int:
        return self.run.cut.top_n_under(self.policy)

    @property
    def is_short(self) -> bool:
        return self.run.cut.is_short_under(self.policy)

    @property
    def only_ranks(self) -> bool:
        return self.run.cut.only_ranks_under(self.policy)

    @cached_property
    def order(self) -> Indexes:
        """Return the indexes in the context's order. In a short context, what a reviewer kept comes first."""
        best = self.corrected.best_first
        if not self.is_short:
            return best
        return best[np.argsort(~self.uncut.by(causes.LABELLED_KEEP)[best], kind="stable")]

    @cached_property
    def given(self) -> Mask:
        """Return which candidates the caller's context holds."""
        if self.run.cut.only_new:
            return self.decisions.keep & self.novelty.undelivered
        return self.decisions.keep

    def kind(self, index: int) -> Kind:
        return kind_of(self.findings.candidates[index], self.policy.judge.kinds)

    @cached_property
    def as_run(self) -> Decisions:
        """Return what the run's own policy decided, without labels and corrections."""
        return decide(self.findings.scores, self.run.policy)

    @cached_property
    def overridden(self) -> Mask:
        """Return where a label turned the filter's keep into a drop, or its drop into a keep."""
        rescued = self.uncut.keep & self.unaided.drop
        if self.only_ranks:
            return rescued
        return rescued | (self.uncut.drop & self.unaided.keep)


def load(store: Store, run_id: int, previous: Snapshot | None = None) -> Snapshot:
    """Return a snapshot of a run. Given an earlier one, read only what has changed since."""
    # A split or a join changes groups and moves labels, so everything must then be read again.
    last_regrouping = store.regroupings.current().last_id
    links = store.questions.links()
    run = store.runs.get(run_id)
    known = previous and (previous.run.id, previous.run.candidate_count, previous.grouping)
    # A further round may add hits to the candidates that are there.
    has_grown = previous and run.searches.later and previous.run.revision != run.revision
    if previous is None or has_grown or known != (run.id, run.candidate_count, (last_regrouping, links)):
        candidates = store.candidates.of_run(run_id)
        run = replace(run, candidate_count=len(candidates))  # they may have arrived between the two reads
        findings = findings_of(run, facts_of(run, candidates), Stored.of(store, run))
        standings = Standings.blank(candidates)
        novelty = Novelty(store, run, candidates)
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
    """Return the snapshot with the labels and corrections that have been given since it was made."""
    question, corrections = snapshot.run.question, snapshot.corrections
    standings = snapshot.standings.after(store.labels.since(question.id, snapshot.standings.last_id))
    if question.columns and store.corrections.last_id(question.id) != corrections.last_id:
        corrections = Corrections.of(store.corrections.of_question(question.id), standings)
    return replace(snapshot, standings=standings, corrections=corrections)


def _shortened(outcome: Outcome) -> Decisions:
    """Return the decisions, with the keeps dropped that are past the budget of tokens or the top N."""
    decisions, budget = outcome.uncut, outcome.run.cut.max_tokens
    if not outcome.is_short:
        return decisions
    offered = decisions.keep
    if outcome.run.cut.only_new:
        offered = offered & outcome.novelty.undelivered
    ranked = outcome.order[offered[outcome.order]]
    fitting = _within(outcome, ranked, budget) if budget else ranked
    decisions = decisions.instead(np.setdiff1d(ranked, fitting), causes.PAST_MAX_TOKENS)
    if 0 < outcome.top_n <= len(fitting):
        last = np.flatnonzero(ranked == fitting[outcome.top_n - 1])[0]
        decisions = decisions.instead(ranked[last + 1 :], causes.PAST_TOP_N)
    return decisions


def tokens_given(outcome: Outcome) -> int:
    """Return the size of the context's sources, by an estimate that errs high."""
    return sum(_size(outcome, index) for index in np.flatnonzero(outcome.given).tolist())


def _within(outcome: Outcome, ranked: Indexes, budget: int) -> Indexes:
    """Return the best candidates, up to the first that does not fit the budget.

    One that could never fit is skipped, and does not stop the rest.
    """
    fitting = []
    left = budget
    for index in ranked.tolist():
        if (size := _size(outcome, index)) <= left:
            fitting.append(index)
            left -= size
        elif size <= budget:
            break
    return np.array(fitting, dtype=np.intp)


def _size(outcome: Outcome, index: int) -> int:
    """Return a high estimate of the tokens that a candidate takes in the context."""
    findings = outcome.findings
    c, page = findings.candidates[index], findings.page(index)
    texts = (
        *(c.title[:MAX_TITLE_CHARS], c.snippet[:MAX_SUMMARY_CHARS], c.url, c.domain, c.date),
        *(findings.reason(index), findings.teaching(index).reason, outcome.standings.notes(index)),
        *(page.extract, *page.found_quotes),
        *(cell.value + cell.quote for cell in outcome.cells(index).values()),
        *(field.name for field in outcome.run.question.fields),
    )
    return (
        _KEYS_AND_SCORES
        + _KEYS_OF_A_CELL * len(outcome.run.question.columns)
        + tokens.at_most("".join(texts))
    )
