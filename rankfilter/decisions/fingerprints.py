"""Telling whether scores came from the builds that would give them today."""

from rankfilter.domain.policy import Policy
from rankfilter.domain.records import Fingerprint, Run
from rankfilter.judges.registry import judge_key
from rankfilter.learning import learner
from rankfilter.models import closeness


def fingerprint_of(policy: Policy) -> Fingerprint:
    """Return the fingerprint that a run with this policy gets today."""
    return Fingerprint(
        embedder=closeness.fingerprint(policy.embedder),
        judge=judge_key(policy.judge).fingerprint,
        learner=learner.VERSION if policy.learns else "",
    )


def can_be_judged_further(run: Run) -> bool:
    """Return True if the run's judge is still today's. The scores of two builds must not mix in a run."""
    return run.judge_key == judge_key(run.policy.judge)


def differing_part(one: Fingerprint, other: Fingerprint) -> str:
    """Return the name of the first part that differs, or an empty string."""
    if one.judge != other.judge:
        return "judge"
    if one.embedder != other.embedder:
        return "embedder"
    if one.learner and other.learner and one.learner != other.learner:
        return "learner"
    return ""
