"""Blocking a domain from a run. What the dialog shows is what the block then checks, and does."""

import uuid
from dataclasses import dataclass

from rankfilter.decisions.choosing import next_policy
from rankfilter.decisions.snapshot import Outcome, load
from rankfilter.domain.records import Label
from rankfilter.errors import Overtaken
from rankfilter.review import policies
from rankfilter.store import Store
from rankfilter.store.actions import Action
from rankfilter.workspace.sign_in import Person


@dataclass(frozen=True)
class Effect:
    on_it: int
    lost: tuple[int, ...]  # the ids of those that are now kept
    labelled_keep: int  # among them
    gained: int  # that move up into a short context


def effect(outcome: Outcome, domain: str) -> Effect:
    findings, kept = outcome.findings, outcome.decisions.keep
    still = outcome.under(outcome.policy.blocking(domain)).decisions.keep
    return Effect(
        int(findings.scores.facts.on((domain,)).sum()),
        tuple(findings.candidates[index].id for index in (kept & ~still).nonzero()[0].tolist()),
        int((kept & ~still & (outcome.standings.labels == Label.KEEP.value)).sum()),
        int((still & ~kept).sum()),
    )


def block(
    store: Store, outcome: Outcome, domain: str, shown: Effect, by: Person, *, for_all: bool = False
) -> None:
    """Block a domain in this run, and in later runs of its question or of all questions."""
    with store.transaction():
        now = load(store, outcome.run.id, outcome).under(outcome.policy)
        if domain in now.run.reviewed_policy.rules.blocked_domains:
            return
        if effect(now, domain) != shown:
            raise Overtaken("The run has changed since these counts were made; check them again.")
        # Undo lifts the block only where this action put it.
        body = {
            "domain": domain,
            "in_policy": for_all and domain not in store.policies.active()[1].rules.blocked_domains,
            "in_question": not for_all and domain not in next_policy(store, now.run).rules.blocked_domains,
        }
        action = Action(uuid.uuid4().hex, now.run.id, "block", f"block {domain}", body)
        set_blocked(store, action, True, by)
        store.actions.add(action, by.name)


def set_blocked(store: Store, action: Action, blocked: bool, by: Person) -> None:
    policies.require_admin(by)
    domain, run = action.body["domain"], store.runs.get(action.run_id)
    if action.body["in_policy"]:
        policies.list_site(store, "blocked_domains", domain, blocked, by)
    if action.body["in_question"]:
        policies.set_blocked_for_question(store, run.question.id, domain, blocked, by)
    store.runs.set_reviewed_policy(run.id, run.reviewed_policy.listing("blocked_domains", domain, blocked))
