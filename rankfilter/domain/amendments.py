"""What reviewers changed in one run's policy after it ran. The run is shown, and handed on, under these."""

from functools import lru_cache

from pydantic import BaseModel

from rankfilter.domain.policy import Policy, Rules


class Amendments(BaseModel, frozen=True):
    rules: Rules | None = None  # in the place of its own
    blocked: tuple[str, ...] = ()
    thresholds: tuple[float, float] | None = None  # for the embedding and the score

    def applied_to(self, policy: Policy) -> Policy:
        return _applied(self, policy) if self.rules or self.blocked or self.thresholds else policy


@lru_cache(maxsize=32)
def _applied(amendments: Amendments, policy: Policy) -> Policy:
    if amendments.rules:
        policy = policy.changed(rules=amendments.rules.model_dump())
    if amendments.thresholds:
        policy = policy.changed(min_embedding=amendments.thresholds[0], min_score=amendments.thresholds[1])
    return policy.blocking(*amendments.blocked)
