"""Which policy a run gets. Every door comes through here."""

from collections.abc import Iterable, Mapping
from typing import Any

from rankfilter.domain.policy import QUESTION_KEYS, RANK_ONLY, Policy
from rankfilter.domain.purposes import PurposeChoice
from rankfilter.domain.records import Run
from rankfilter.store import Store

BLOCKED = "rules.blocked_domains"


def choose_policy(
    store: Store,
    question_id: int | None,
    *,
    scholarly: bool = False,
    named: Policy | None = None,
    read: bool = False,
    purpose: PurposeChoice | None = None,
    rules: Mapping[str, Any] | None = None,
) -> Policy:
    """Return the policy for a new run: the one that its caller named, or else its question's.

    A question's policy is the active one, with whatever was saved for that question alone. For scholarly
    records, a threshold that nobody has changed from its default is off. `read`, `purpose` and `rules` are
    a call's options.
    """
    policy = named
    if policy is None:
        policy = store.policies.active()[1]
        if scholarly:
            chosen = policy.changes_from(Policy())
            policy = policy.with_values({key: off for key, off in RANK_ONLY.items() if key not in chosen})
        if question_id and (own := store.policies.of_question(question_id)):
            policy = _with_own_values(policy, own)
    if purpose:
        policy = policy.changed(judge={"purpose": purpose})
    if rules:
        policy = policy.changed(rules=dict(rules))
    return policy.with_reading() if read else policy


def has_own_policy(store: Store, question_id: int) -> bool:
    """Return True if something other than its dates, sites and words was saved for this question alone."""
    return bool(store.policies.of_question(question_id).keys() - set(QUESTION_KEYS))


def next_policy(store: Store, run: Run) -> Policy:
    """Return the policy that the question's next run on such sources would get."""
    return choose_policy(store, run.question.id, scholarly=run.scholarly)


def shared_policy(store: Store, runs: Iterable[Run]) -> Policy:
    """Return the policy to measure these runs by: their questions' if those agree, or else the active one."""
    kinds = {(run.question.id, run.scholarly): run for run in runs}
    own = store.policies.questions_with_their_own()
    # Questions with no values of their own get the same policy, so one of each kind stands for them all.
    distinct = {(id_ if id_ in own else None, scholarly): run for (id_, scholarly), run in kinds.items()}
    policies = {next_policy(store, run) for run in distinct.values()}
    return policies.pop() if len(policies) == 1 else store.policies.active()[1]


def _with_own_values(policy: Policy, own: Mapping[str, Any]) -> Policy:
    """Return the policy with a question's own values. A domain blocked for all questions stays blocked."""
    return policy.with_values(own).blocking(*policy.rules.blocked_domains)
