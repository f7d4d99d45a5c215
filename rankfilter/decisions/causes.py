"""What can settle a decision. Of those that hold, the first in this file decides.

Each has its wording in `reasons.py`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from rankfilter.decisions.scores import Scores
from rankfilter.domain.policy import Policy
from rankfilter.domain.records import Label
from rankfilter.support.arrays import Floats, Mask, falls_short

Stage = Literal["rules", "labels", "embed", "judge", "teach", "read", "cut"]
CAUSES: list["Cause"] = []


@dataclass(frozen=True, eq=False)
class Cause:
    """One ground for a decision, with a test for the candidates that it holds for.

    Making one adds it to `CAUSES`, so the order of the definitions is their order of precedence.
    """

    name: str
    outcome: Literal["keep", "drop", "unjudged"]
    stage: Stage
    fate: str  # the words that follow a count, as in "12 too old"
    holds: Callable[[Scores, Policy, NDArray[np.int8]], Mask | bool]
    warning: str = ""  # for when it drops most of a run, with {} for how many

    def __post_init__(self) -> None:
        CAUSES.append(self)


def _too_old(age_days: Floats | float, policy: Policy) -> Mask:
    return np.greater(age_days, policy.rules.max_age_days or np.inf)


def _passes(scores: Scores, policy: Policy) -> Mask:
    """Return which candidates reach the score that is needed. With no judge, all do."""
    final = scores.final
    if policy.min_score > scores.top:  # a threshold such as 10.4 asks for a ten with an embedding of 0.4
        final = np.where(final == scores.top, np.round(final + scores.embedding, 6), final)
    return (~np.isnan(final) & ~falls_short(final, policy.min_score)) | (not policy.has_judge)


def _lesson_may_drop(scores: Scores, policy: Policy) -> Mask:
    """Return which candidates a lesson may drop on evidence. Those on a trusted domain are spared."""
    return ~scores.trusted & (policy.learns and policy.learning.drops == "on evidence")


BLOCKED = Cause(
    "blocked",
    "drop",
    "rules",
    "on a blocked domain",
    lambda scores, policy, _: scores.facts.on(policy.rules.blocked_domains),
    "Blocked domains dropped {}; if that is too strict, check rules.blocked_domains.",
)
LABELLED_KEEP = Cause(
    "labelled keep",
    "keep",
    "labels",
    "labelled keep",
    lambda _, __, labels: labels == Label.KEEP.value,
)
LABELLED_DROP = Cause(
    "labelled drop",
    "drop",
    "labels",
    "labelled drop",
    lambda _, __, labels: labels == Label.DROP.value,
)
BLOCKED_KIND = Cause(
    "blocked kind",
    "drop",
    "rules",
    "of a blocked kind",
    lambda scores, policy, _: (
        scores.facts.of_kinds(policy.rules.blocked_kinds, policy.judge.kinds) & ~scores.trusted
    ),
    "Blocked kinds dropped {}; if that is too strict, check rules.blocked_kinds.",
)
TOO_SHORT = Cause(
    "too short",
    "drop",
    "rules",
    "with too short a text",
    lambda scores, policy, _: scores.facts.lengths < policy.rules.min_snippet_chars,
    "The rule on short texts dropped {}; if that is too strict, lower rules.min_snippet_chars.",
)
TOO_OLD = Cause(
    "too old",
    "drop",
    "rules",
    "too old",
    lambda scores, policy, _: _too_old(scores.facts.age_days, policy),
    "The rule on age dropped {}; if that is too strict, raise rules.max_age_days.",
)
OUTSIDE_DATES = Cause(
    "outside the dates",
    "drop",
    "rules",
    "outside the dates",
    lambda scores, policy, _: scores.facts.outside(policy.rules.since, policy.rules.until),
    "The dates dropped {}; if that is too strict, widen since and until.",
)
OTHER_SITE = Cause(
    "other site",
    "drop",
    "rules",
    "from other sites",
    lambda scores, policy, _: bool(policy.rules.sites) and ~scores.facts.on(policy.rules.sites),
    "The list of sites dropped {}; if that is too strict, add to it.",
)
FAILS_QUERY = Cause(
    "fails the query",
    "drop",
    "rules",
    "failing the rule on words",
    lambda scores, policy, _: scores.facts.failing(policy.rules.must),
    "The rule on words dropped {}; if that is too strict, loosen that query.",
)
RULED_OUT = Cause(
    "ruled out",
    "drop",
    "judge",
    "failing a criterion, by a reviewer",
    lambda scores, *_: scores.ruled_out,
)
NOT_EMBEDDED = Cause(
    "not embedded",
    "unjudged",
    "embed",
    "not scored",
    lambda scores, *_: np.isnan(scores.embedding) & np.isnan(scores.judge),
)
LOW_EMBEDDING = Cause(
    "low embedding",
    "drop",
    "embed",
    "too far from the question",
    lambda scores, policy, _: falls_short(scores.embedding, policy.min_embedding),
)
UNMET = Cause(
    "criterion not met",
    "drop",
    "judge",
    "failing a criterion",
    lambda scores, policy, _: policy.drop_unmet and scores.unmet,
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
)
DISMISSED = Cause(
    "dismissed by the lesson",
    "drop",
    "teach",
    "too like what you dropped",
    lambda scores, policy, _: _passes(scores, policy) & scores.dismissed & _lesson_may_drop(scores, policy),
)
PAGE_NOT_USEFUL = Cause(
    "page not useful",
    "drop",
    "read",
    "whose page was not useful",
    lambda scores, policy, _: _passes(scores, policy) & scores.page_useless,
)
PAGE_TOO_OLD = Cause(
    "page too old",
    "drop",
    "read",
    "whose page was too old",
    lambda scores, policy, _: _passes(scores, policy) & _too_old(scores.page_age_days, policy),
)
NO_JUDGE = Cause(
    "no judge",
    "keep",
    "judge",
    "with no judge",
    lambda _, policy, __: not policy.has_judge,
)
NOT_JUDGED = Cause(
    "not judged",
    "unjudged",
    "judge",
    "unjudged",
    lambda scores, *_: np.isnan(scores.judge),
)
HIGH_SCORE = Cause(
    "high score",
    "keep",
    "judge",
    "scored high enough",
    lambda scores, policy, _: _passes(scores, policy),
)
LOW_SCORE = Cause(
    "low score",
    "drop",
    "judge",
    "scored too low by the judge",
    lambda *_: True,
)

# These two never hold for one candidate alone: they go to kept ones when the context is cut short.
PAST_TOP_N = Cause(
    "past top_n",
    "drop",
    "cut",
    "cut to keep the context short",
    lambda *_: False,
)
PAST_MAX_TOKENS = Cause(
    "past max_tokens",
    "drop",
    "cut",
    "cut to fit the budget of tokens",
    lambda *_: False,
)
