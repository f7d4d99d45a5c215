"""Blocking a domain from a run. What the dialog shows is what the block then checks, and does."""

import uuid
from contextlib import nullcontext
from dataclasses import dataclass

from rankfilter.decisions.choosing import next_policy
from rankfilter.decisions.snapshot import Outcome, load
from rankfilter.domain import addresses
from rankfilter.domain.policy import Policy
from rankfilter.domain.records import Group, Label
from rankfilter.domain.regroupings import Regrouping
from rankfilter.duplicates.grouping import make_group
from rankfilter.errors import Overtaken
from rankfilter.review import policies
from rankfilter.review.regroup import score_now
from rankfilter.store import Store
from rankfilter.store.actions import Action
from rankfilter.workspace import Workspace
from rankfilter.workspace.sign_in import Person


@dataclass(frozen=True)
class Effect:
    """An Effect is what blocking a domain would change in a run."""

    on_it: int  # candidates on the domain
    lost: tuple[int, ...]  # the ids of kept candidates that the block would drop
    labelled_keep: int  # how many of the lost are labelled keep
    gained: int  # how many move up into a short context
    with_copies: tuple[int, ...]  # the ids of those on it whose copy on another site takes their place


def effect(store: Store, outcome: Outcome, domain: str) -> Effect:
    """Return what blocking the domain would change in this outcome, without changing anything."""
    findings, policy = outcome.findings, outcome.policy.blocking(domain)
    kept_before, kept_after = outcome.decisions.keep, outcome.under(policy).decisions.keep
    on_it = findings.scores.facts.on((domain,))
    groups = [findings.candidates[index] for index in on_it.nonzero()[0].tolist()]
    with_copies = tuple(
        each.id for each in groups if each.hit_count > 1 and _led_anew(store, each.id, policy)
    )
    lost = kept_before & ~kept_after
    lost[[findings.places[id_] for id_ in with_copies]] = False
    return Effect(
        int(on_it.sum()),
        tuple(findings.candidates[index].id for index in lost.nonzero()[0].tolist()),
        int((lost & (outcome.standings.labels == Label.KEEP.value)).sum()),
        int((kept_after & ~kept_before).sum()),
        with_copies,
    )


def _led_anew(store: Store, candidate_id: int, policy: Policy) -> Group | None:
    """Return a group as a new run under this policy would make it, or None if that would be blocked too."""
    old, rules = store.candidates.group(candidate_id), policy.rules
    new = make_group(old.members, old.candidate.identity.aliases, rules.blocked_domains, rules.sites)
    is_blocked = any(addresses.within(new.candidate.domain, each) for each in rules.blocked_domains)
    return None if is_blocked else new


def block(
    workspace: Workspace, outcome: Outcome, domain: str, shown: Effect, by: Person, *, for_all: bool = False
) -> None:
    """Block a domain in this run, and in later runs of its question or of all questions."""
    store, run_id = workspace.store, outcome.run.id
    with store.runs.held(run_id) if shown.with_copies else nullcontext():
        with store.transaction():
            now = load(store, run_id, outcome).under(outcome.policy)
            if domain in now.run.reviewed_policy.rules.blocked_domains:
                return
            if effect(store, now, domain) != shown:
                raise Overtaken("The run has changed since these counts were made; check them again.")
            uid = uuid.uuid4().hex
            new = _put_copies_first(
                store, now, domain, shown.with_copies, Regrouping("redo", uid, "", by.name)
            )
            # Undo lifts the block only where this action put it.
            in_policy = for_all and domain not in store.policies.active()[1].rules.blocked_domains
            in_question = not for_all and domain not in next_policy(store, now.run).rules.blocked_domains
            body = {
                "domain": domain,
                "in_policy": in_policy,
                "in_question": in_question,
                "old": shown.with_copies,
                "new": new,
            }
            action = Action(uid, run_id, "block", f"block {domain}", body)
            set_blocked(store, action, True, by)
            store.actions.add(action, by.name)
        if new:
            score_now(workspace, run_id, new)


def _put_copies_first(
    store: Store, outcome: Outcome, domain: str, ids: tuple[int, ...], cause: Regrouping
) -> list[int]:
    """Let a copy on another site lead each of these groups, and return the new groups' ids."""
    if not ids:
        return []
    findings, policy = outcome.findings, outcome.policy.blocking(domain)
    old = [findings.candidates[findings.places[id_]] for id_ in ids]
    new = [group for id_ in ids if (group := _led_anew(store, id_, policy))]
    return store.candidates.replace(outcome.run.id, old, new, [cause])


def set_blocked(store: Store, action: Action, blocked: bool, by: Person) -> None:
    """Apply or lift an action's block: in its run, and in the shared or the question's policy, as it says."""
    policies.require_admin(by)
    domain, run = action.body["domain"], store.runs.get(action.run_id)
    if action.body["in_policy"]:
        policies.list_site(store, "blocked_domains", domain, blocked, by)
    if action.body["in_question"]:
        policies.set_blocked_for_question(store, run.question.id, domain, blocked, by)
    store.runs.set_reviewed_policy(run.id, run.reviewed_policy.listing("blocked_domains", domain, blocked))
