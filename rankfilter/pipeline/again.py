"""Asking a question again, as its last run did."""

from dataclasses import dataclass

from rankfilter.domain.policy import Policy
from rankfilter.domain.records import Run
from rankfilter.sources.base import HitSource
from rankfilter.sources.named import named_sources, source_names
from rankfilter.workspace import Workspace


@dataclass(frozen=True)
class Repeat:
    sources: list[HitSource]
    left_out: list[str]  # files, which are not kept, and providers that are gone
    policy: Policy
    expand: int


def repeat_of(workspace: Workspace, run: Run) -> Repeat:
    """A run that followed the active policy follows today's; one that named its own keeps that."""
    policies, known = workspace.store.policies, source_names(workspace)
    then, policy = policies.active_at(run.started_at), run.policy
    if _but_for_the_run(policy) == _but_for_the_run(then):
        policy = policies.active()[1]
        if run.policy.reading != then.reading:
            policy = policy.with_reading()
    return Repeat(
        named_sources(workspace, [name for name in run.sources if name in known], run.results or None),
        [name for name in run.sources if name not in known],
        policy,
        len(run.queries) * policy.judge.is_llm,
    )


def _but_for_the_run(policy: Policy) -> Policy:
    """Without what a run adds to a policy."""
    return policy.changed(reading={"max_pages": 0}, judge={"examples": 0, "example": []})
