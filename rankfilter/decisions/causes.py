"""What can settle a decision. Of those that hold, the first in this file decides."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

import numpy as np
from numpy.typing import NDArray

from rankfilter.decisions.scores import Scores
from rankfilter.domain import addresses
from rankfilter.domain.columns import Column, unmet_criteria
from rankfilter.domain.dates import is_before
from rankfilter.domain.policy import Policy
from rankfilter.domain.records import Label
from rankfilter.support.arrays import Floats, Mask, falls_short
from rankfilter.support.text import counted, shorten

if TYPE_CHECKING:
    from rankfilter.decisions.snapshot import Outcome

Stage = Literal["rules", "labels", "embed", "judge", "teach", "read", "cut"]
CAUSES: list["Cause"] = []


@dataclass(frozen=True, eq=False)
class Cause:
    name: str
    outcome: Literal["keep", "drop", "unjudged"]
    stage: Stage
    fate: str  # of many, after their number
    holds: Callable[[Scores, Policy, NDArray[np.int8]], Mask | bool]
    why: Callable[["Outcome", int], str]  # of one
    warning: str = ""  # for when it drops most of a run, with {} for how many

    def __post_init__(self) -> None:
        CAUSES.append(self)


def _blocked(outcome: "Outcome", index: int) -> str:
    host = outcome.findings.candidates[index].domain
    return f"{next(d for d in outcome.policy.rules.blocked_domains if addresses.within(host, d))} is blocked"


def _labelled(outcome: "Outcome", index: int) -> str:
    word, events = outcome.uncut.word(index), outcome.standings.events[index]
    names = sorted({event.reviewer for event in events if event.label == word and not event.overruled})
    return f"labelled {word} by {', '.join(names)}"


def _too_old(age_days: Floats | float, policy: Policy) -> Mask:
    return np.greater(age_days, policy.rules.max_age_days or np.inf)


def _dated(date: str, policy: Policy) -> str:
    return f"dated {date}, more than {counted(policy.rules.max_age_days, 'day')} old"


def _outside_dates(outcome: "Outcome", index: int) -> str:
    dated, rules = outcome.findings.candidates[index].date, outcome.policy.rules
    if is_before(dated, rules.since):
        return f"dated {dated}, before {rules.since}"
    return f"dated {dated}, after {rules.until}"


def _other_site(outcome: "Outcome", index: int) -> str:
    sites = shorten(" or ".join(outcome.policy.rules.sites), 100)
    if outcome.findings.candidates[index].domain:
        return f"not from {sites}"
    return f"it has no address, and must be from {sites}"


def _unmet(outcome: "Outcome", index: int) -> str:
    """Name what still stands against it; or, if reviewers overruled it all, what the LLM had found."""
    cells, corrected = outcome.findings.cells(index), outcome.corrections.cells(index)
    names = unmet_criteria(cells)
    standing = [name for name in names if Column("criterion", name).key not in corrected]
    return "; ".join(
        f"“{name}” is not met: “{shorten(cells[Column('criterion', name).key].quote, 200)}”"
        for name in standing or names
    )


def _ruled_out(outcome: "Outcome", index: int) -> str:
    events = outcome.corrections.standing[index]
    names = unmet_criteria(outcome.corrected_cells(index))
    return "; ".join(
        f"“{name}” is not met, says {events[Column('criterion', name).key].reviewer}" for name in names
    )


def _embedding(outcome: "Outcome", index: int) -> str:
    return f"embedding {against(outcome.findings.scores.embedding.item(index), outcome.policy.min_embedding)}"


def _passes(scores: Scores, policy: Policy) -> Mask:
    final = scores.final
    if policy.min_score > scores.top:  # a threshold such as 10.4 asks for a ten with an embedding of 0.4
        final = np.where(final == scores.top, np.round(final + scores.embedding, 6), final)
    return (~np.isnan(final) & ~falls_short(final, policy.min_score)) | (not policy.has_judge)


def _lesson_may_drop(scores: Scores, policy: Policy) -> Mask:
    return ~scores.trusted & (policy.learns and policy.learning.drops == "on evidence")


def _score(outcome: "Outcome", index: int) -> str:
    scores, needed = outcome.findings.scores, outcome.policy.min_score
    final = scores.final.item(index)
    trust = ", raised for a trusted site" * scores.trusted.item(index)
    if final == scores.top < needed:
        return f"judge's score plus embedding {against(final + scores.embedding.item(index), needed)}{trust}"
    if outcome.findings.hints and not outcome.findings.candidates[index].retracted:
        final = scores.order.item(index)  # as it is shown, and on the same side of the threshold
    judgment = outcome.findings.judgment(index)
    if final != scores.untaught.item(index) or (judgment and judgment.parts):
        return f"score {against(final, needed)}{trust}"
    if float(needed).is_integer():
        return f"judge's score {against(final // 1, needed, digits=0)}{trust}"
    return f"judge's score plus embedding {against(final, needed)}{trust}"


def _useless(outcome: "Outcome", index: int) -> str:
    reason = outcome.findings.page(index).reason
    return "its page was read, and is not useful" + (reason and f": {reason}")


def against(value: float, threshold: float, digits: int = 2) -> str:
    """With as many digits as make it true: never "0.25 is below 0.25"."""
    if not threshold:
        return f"{value:z.{digits}f}, with the threshold off"
    while digits < 6 and (round(value, digits) < threshold) != (value < threshold):
        digits += 1
    return f"{value:z.{digits}f} {'is below' if value < threshold else 'reaches'} {threshold:.10g}"


def _unjudged(outcome: "Outcome", index: int) -> str:
    run = outcome.run
    if judgment := outcome.findings.judgment(index):
        return f"the judge failed: {judgment.reason}"
    if run.policy.judge.is_imported:
        return "the imported file gave it no score."
    if run.status == "running":
        return "not judged yet"
    if outcome.as_run.cause(index) is not NOT_JUDGED:
        return "not judged, since the run's own rules or threshold had dropped it"
    if run.status != "done":
        return "the run ended before judging it"
    if 0 < run.policy.budget <= len(outcome.findings.judgments):
        return f"past the judge's budget of {run.policy.budget:,}"
    return "not judged yet"


def _not_embedded(outcome: "Outcome", index: int) -> str:
    if outcome.findings.candidates[index].is_bare and outcome.findings.page(index).problem:
        return "it is only an address, so there is no text to score."
    if problem := outcome.findings.closeness_of(index).problem:
        return f"its language needs the multilingual model. {problem}"
    return "not scored yet" if outcome.run.status == "running" else "the run ended before scoring it"


def _too_short(outcome: "Outcome", index: int) -> str:
    candidate, needed = outcome.findings.candidates[index], outcome.policy.rules.min_snippet_chars
    length = counted(candidate.counted_length, "character")
    if candidate.counted_length == len(candidate.snippet):
        return f"snippet of {length} is shorter than {needed}"
    return f"title and snippet count as {length}, fewer than {needed}"


BLOCKED = Cause(
    "blocked",
    "drop",
    "rules",
    "on a blocked domain",
    lambda scores, policy, _: scores.facts.on(policy.rules.blocked_domains),
    _blocked,
    "Blocked domains dropped {}; if that is too strict, check rules.blocked_domains.",
)
LABELLED_KEEP = Cause(
    "labelled keep",
    "keep",
    "labels",
    "labelled keep",
    lambda _, __, labels: labels == Label.KEEP.value,
    _labelled,
)
LABELLED_DROP = Cause(
    "labelled drop",
    "drop",
    "labels",
    "labelled drop",
    lambda _, __, labels: labels == Label.DROP.value,
    _labelled,
)
BLOCKED_KIND = Cause(
    "blocked kind",
    "drop",
    "rules",
    "of a blocked kind",
    lambda scores, policy, _: (
        scores.facts.of_kinds(policy.rules.blocked_kinds, policy.judge.kinds) & ~scores.trusted
    ),
    lambda outcome, index: f"its kind, {outcome.kind(index)}, is blocked",
    "Blocked kinds dropped {}; if that is too strict, check rules.blocked_kinds.",
)
TOO_SHORT = Cause(
    "too short",
    "drop",
    "rules",
    "with too short a text",
    lambda scores, policy, _: scores.facts.lengths < policy.rules.min_snippet_chars,
    _too_short,
    "The rule on short texts dropped {}; if that is too strict, lower rules.min_snippet_chars.",
)
TOO_OLD = Cause(
    "too old",
    "drop",
    "rules",
    "too old",
    lambda scores, policy, _: _too_old(scores.facts.age_days, policy),
    lambda outcome, index: _dated(outcome.findings.candidates[index].date, outcome.policy),
    "The rule on age dropped {}; if that is too strict, raise rules.max_age_days.",
)
OUTSIDE_DATES = Cause(
    "outside the dates",
    "drop",
    "rules",
    "outside the dates",
    lambda scores, policy, _: scores.facts.outside(policy.rules.since, policy.rules.until),
    _outside_dates,
    "The dates dropped {}; if that is too strict, widen since and until.",
)
OTHER_SITE = Cause(
    "other site",
    "drop",
    "rules",
    "from other sites",
    lambda scores, policy, _: bool(policy.rules.sites) and ~scores.facts.on(policy.rules.sites),
    _other_site,
    "The list of sites dropped {}; if that is too strict, add to it.",
)
FAILS_QUERY = Cause(
    "fails the query",
    "drop",
    "rules",
    "without the required words",
    lambda scores, policy, _: scores.facts.failing(policy.rules.must),
    lambda outcome, _: f"its text does not match {shorten(outcome.policy.rules.must, 200)}",
    "The required words dropped {}; if that is too strict, loosen that query.",
)
RULED_OUT = Cause(
    "ruled out",
    "drop",
    "judge",
    "failing a criterion, by a reviewer",
    lambda scores, *_: scores.ruled_out,
    _ruled_out,
)
NOT_EMBEDDED = Cause(
    "not embedded",
    "unjudged",
    "embed",
    "not scored",
    lambda scores, *_: np.isnan(scores.embedding) & np.isnan(scores.judge),
    _not_embedded,
)
LOW_EMBEDDING = Cause(
    "low embedding",
    "drop",
    "embed",
    "too far from the question",
    lambda scores, policy, _: falls_short(scores.embedding, policy.min_embedding),
    _embedding,
)
UNMET = Cause(
    "criterion not met",
    "drop",
    "judge",
    "failing a criterion",
    lambda scores, policy, _: policy.drop_unmet and scores.unmet,
    _unmet,
    "The criteria dropped {}; if that is too strict, Review shows which one removes most.",
)
SITE_DISMISSED = Cause(
    "dropped site",
    "drop",
    "teach",
    "from a site that you keep dropping",
    lambda scores, policy, _: (
        _passes(scores, policy) & scores.site_dismissed & _lesson_may_drop(scores, policy)
    ),
    lambda *_: "you dropped several of this site's pages as unreliable, and kept none",
)
DISMISSED = Cause(
    "dismissed by the lesson",
    "drop",
    "teach",
    "too like what you dropped",
    lambda scores, policy, _: _passes(scores, policy) & scores.dismissed & _lesson_may_drop(scores, policy),
    lambda *_: "by your labels, hardly anything that ranks this low is worth keeping",
)
PAGE_NOT_USEFUL = Cause(
    "page not useful",
    "drop",
    "read",
    "whose page was not useful",
    lambda scores, policy, _: _passes(scores, policy) & scores.page_useless,
    _useless,
)
PAGE_TOO_OLD = Cause(
    "page too old",
    "drop",
    "read",
    "whose page was too old",
    lambda scores, policy, _: _passes(scores, policy) & _too_old(scores.page_age_days, policy),
    lambda outcome, index: f"its page is {_dated(outcome.findings.page(index).date, outcome.policy)}",
)
NO_JUDGE = Cause(
    "no judge", "keep", "judge", "with no judge", lambda _, policy, __: not policy.has_judge, _embedding
)
NOT_JUDGED = Cause(
    "not judged", "unjudged", "judge", "unjudged", lambda scores, *_: np.isnan(scores.judge), _unjudged
)
HIGH_SCORE = Cause(
    "high score",
    "keep",
    "judge",
    "scored high enough",
    lambda scores, policy, _: _passes(scores, policy),
    _score,
)
LOW_SCORE = Cause("low score", "drop", "judge", "scored too low by the judge", lambda *_: True, _score)

# These two never hold for one candidate alone: `cuts.py` gives them to some of those that were kept.
PAST_TOP_N = Cause(
    "past top_n",
    "drop",
    "cut",
    "cut to keep the context short",
    lambda *_: False,
    lambda outcome, _: f"cut: it is not among the top {outcome.top_n:,} (top_n)",
)
PAST_MAX_TOKENS = Cause(
    "past max_tokens",
    "drop",
    "cut",
    "cut to fit the budget of tokens",
    lambda *_: False,
    lambda outcome, _: f"cut: it does not fit the budget of {counted(outcome.run.cut.max_tokens, 'token')}",
)
