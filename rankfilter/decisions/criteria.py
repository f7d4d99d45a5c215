"""How each criterion has fared in a run, so that a badly worded one is plain to see."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from rankfilter.decisions import causes
from rankfilter.decisions.decide import decide
from rankfilter.decisions.findings import Findings
from rankfilter.decisions.snapshot import Outcome
from rankfilter.domain.columns import (
    MET,
    NOT_MET,
    UNCLEAR,
    Cell,
    Column,
    criteria_in,
    not_met,
    unmet_criteria,
)
from rankfilter.support.arrays import Mask
from rankfilter.support.text import counted


@dataclass(frozen=True)
class CriterionCounts:
    """The verdicts that one criterion has in a run, and what they changed."""

    criterion: Column
    verdicts: Counter[str]  # as they stand
    removes_alone: int  # sources that would be kept but for it
    overruled: int  # of the filter's verdicts, by a correction, or by a label that contradicts it

    def describe(self) -> str:
        parts = [f"{self.verdicts[each]:,} {each}" for each in (MET, NOT_MET, UNCLEAR) if self.verdicts[each]]
        if not parts:
            return ""
        sentences = [", ".join(parts)]
        if self.verdicts[NOT_MET]:
            sentences.append(f"Alone it removes {self.removes_alone:,}")
        if self.overruled:
            sentences.append(f"Overruled {counted(self.overruled, 'time')}")
        return ". ".join(sentences) + "."


def checked_by(findings: Findings, column: Column) -> str | None:
    """Return "llm" or "model", or None if the filter has checked no source for this column."""
    return _checkers(findings).get(column.key)


def how_checked(outcome: Outcome, column: Column, among: Mask) -> str:
    """Return who checked a column for these sources, and for how many nobody did."""
    lacking = int((among & _incomplete(outcome.findings, (column,)) & (values(outcome, column) == "")).sum())
    total = int(among.sum())
    who = checked_by(outcome.findings, column)
    if who is None and lacking == total:
        return "Not checked." if column.is_criterion else "Not filled."
    words = {"llm": "By an LLM, with quotes.", "model": "Hints of a small model, which drop nothing."}
    gap = f" Not checked for {lacking:,} of the {total:,} kept." if lacking else ""
    return words.get(who or "", "By reviewers alone.") + gap


def values(outcome: Outcome, column: Column) -> np.ndarray:
    """Return each candidate's value in a column as it stands; empty where it has none."""
    found = _values(outcome.findings, column.key).copy()
    for index, events in outcome.corrections.standing.items():
        if column.key in events:
            found[index] = events[column.key].value
    return found


def counts(outcome: Outcome) -> list[CriterionCounts]:
    """Return the counts for each criterion of the run's question."""
    criteria = criteria_in(outcome.run.question.criteria)
    if not criteria:
        return []
    standing = [values(outcome, criterion) for criterion in criteria]
    without = replace(outcome.corrected, unmet=False, ruled_out=False)
    removed = outcome.uncut.by(causes.UNMET, causes.RULED_OUT)
    removed &= decide(without, outcome.policy, outcome.standings.labels).keep
    removed &= np.sum([each == NOT_MET for each in standing], axis=0) == 1
    return [
        CriterionCounts(
            criterion,
            Counter({verdict: int((own == verdict).sum()) for verdict in (MET, NOT_MET, UNCLEAR)}),
            int((removed & (own == NOT_MET)).sum()),
            _overruled(outcome, criterion),
        )
        for criterion, own in zip(criteria, standing, strict=True)
    ]


def failed_criterion(outcome: Outcome, index: int) -> str:
    """Return the one criterion that a dropped source is counted under: a reviewer's, or else the first."""
    unmet = unmet_criteria(outcome.corrected_cells(index)) or unmet_criteria(outcome.cells(index))
    return next(each.name for each in criteria_in(outcome.run.question.criteria) if each.name in unmet)


def unchecked(outcome: Outcome) -> Mask:
    """Return the kept sources for which the filter lacks a cell that it could give."""
    question, findings = outcome.run.question, outcome.findings
    columns = question.columns if outcome.run.policy.judge.is_llm else criteria_in(question.criteria)
    if not columns:
        return np.zeros(len(findings.candidates), dtype=bool)
    return outcome.uncut.keep & _incomplete(findings, columns)


def warnings(outcome: Outcome) -> list[str]:
    """Return warnings about criteria and fields that were not checked, or were checked without an LLM."""
    found = []
    if outcome.run.status != "running" and (count := int(unchecked(outcome).sum())):
        kept = int(outcome.uncut.keep.sum())
        if outcome.run.policy.judge.is_llm:
            cause = "The LLM gave no usable answer for them, or was not asked."
        else:
            cause = (
                "A call checks only the best 100, unless the policy sets max_judged, and only English texts."
            )
        found.append(
            f"{count:,} of {counted(kept, 'kept source')} {'was' if count == 1 else 'were'} not checked "
            f'against the criteria or fields. {cause} "Check the rest" in the app goes on.'
        )
    if outcome.findings.hints:
        found.append(
            "With no LLM, the verdicts on criteria are hints: they order the sources, and drop none."
        )
    if outcome.run.question.fields and not outcome.run.policy.judge.is_llm:
        found.append("Only an LLM fills fields, so they hold just what reviewers entered.")
    return found


def _overruled(outcome: Outcome, criterion: Column) -> int:
    """Count the filter's verdicts on a criterion that a correction or a label contradicts."""
    own = _values(outcome.findings, criterion.key)
    count = 0
    for index in {*outcome.corrections.standing, *outcome.standings.events}:
        if correction := outcome.corrections.standing.get(index, {}).get(criterion.key):
            is_overruled = own[index] not in ("", correction.value)
        elif own[index] == NOT_MET:
            is_overruled = outcome.uncut.cause(index) is causes.LABELLED_KEEP
        elif own[index] == MET:
            events = outcome.standings.events.get(index, ())
            is_overruled = any(event.drop_reason == not_met(criterion.name) for event in events)
        else:
            is_overruled = False
        if is_overruled:
            count += 1
    return count


@lru_cache(maxsize=2)
def _all_cells(findings: Findings) -> list[dict[str, Cell]]:
    return [findings.cells(index) for index in range(len(findings.candidates))]


@lru_cache(maxsize=2)
def _checkers(findings: Findings) -> dict[str, str]:
    return {key: cell.by for cells in _all_cells(findings) for key, cell in cells.items()}


@lru_cache(maxsize=32)
def _values(findings: Findings, key: str) -> np.ndarray:
    return np.array(
        [cells[key].value if key in cells else "" for cells in _all_cells(findings)], dtype=object
    )


@lru_cache(maxsize=32)
def _incomplete(findings: Findings, columns: tuple[Column, ...]) -> Mask:
    """Return which candidates lack the filter's cell in any of these columns."""
    return np.array([any(c.key not in cells for c in columns) for cells in _all_cells(findings)], dtype=bool)
