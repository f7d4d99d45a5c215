"""Making a context short: the top N of what was kept, within a budget of tokens."""

from typing import TYPE_CHECKING

import numpy as np

from rankfilter.decisions import causes
from rankfilter.decisions.decide import Decisions
from rankfilter.llm import tokens
from rankfilter.support.arrays import Indexes

if TYPE_CHECKING:
    from rankfilter.decisions.snapshot import Outcome

MAX_TITLE_CHARS, MAX_SUMMARY_CHARS = 1_000, 20_000  # in a context
_KEYS_AND_SCORES, _KEYS_OF_A_CELL = 84, 14  # tokens of each source's JSON


def shortened(outcome: "Outcome") -> Decisions:
    decisions, budget = outcome.uncut, outcome.run.cut.max_tokens
    if not outcome.is_short:
        return decisions
    offered = decisions.keep & (outcome.novelty.undelivered if outcome.run.cut.only_new else True)
    ranked = outcome.order[offered[outcome.order]]
    fitting = _within(outcome, ranked, budget) if budget else ranked
    decisions = decisions.instead(np.setdiff1d(ranked, fitting), causes.PAST_MAX_TOKENS)
    if 0 < outcome.top_n <= len(fitting):
        last = np.flatnonzero(ranked == fitting[outcome.top_n - 1])[0]
        decisions = decisions.instead(ranked[last + 1 :], causes.PAST_TOP_N)
    return decisions


def tokens_given(outcome: "Outcome") -> int:
    """Return the size of the context's sources, by an estimate that errs high."""
    return sum(_size(outcome, index) for index in np.flatnonzero(outcome.given).tolist())


def _within(outcome: "Outcome", ranked: Indexes, budget: int) -> Indexes:
    """The best, up to the first that does not fit. One that could never fit does not stop the rest."""
    fitting, left = [], budget
    for index in ranked.tolist():
        if (size := _size(outcome, index)) <= left:
            fitting.append(index)
            left -= size
        elif size <= budget:
            break
    return np.array(fitting, dtype=np.intp)


def _size(outcome: "Outcome", index: int) -> int:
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
