"""Changing the policy of all questions or of one, and what a change would do."""

from collections.abc import Container, Mapping, Sequence
from typing import Any

from rankfilter.decisions.choosing import BLOCKED, choose_policy, next_policy
from rankfilter.decisions.decide import decide_many
from rankfilter.decisions.pool import Pool
from rankfilter.domain.policy import QUESTION_KEYS, RANK_ONLY, Policy
from rankfilter.domain.purposes import Purpose, purpose_of
from rankfilter.domain.records import Run
from rankfilter.errors import RankfilterError
from rankfilter.pipeline.examples import with_examples
from rankfilter.store import Store
from rankfilter.workspace import Workspace
from rankfilter.workspace.sign_in import Person


def require_admin(by: Person) -> None:
    if not by.is_admin:
        raise RankfilterError("Only an admin can change the policy; ask one of them.")


def activate(store: Store, policy: Policy, by: Person) -> list[str]:
    """Make a policy the active one, and return any warnings."""
    require_admin(by)
    store.lessons.of(policy)  # refuses a lesson that is not here
    frozen, warnings = with_examples(store, policy)
    with store.transaction():
        is_new_judge = frozen.judge != store.policies.active()[1].judge
        if is_new_judge and (ids := store.tuning.labels_that_tested(frozen.judge)):
            store.labels.mark_compared(ids)
            warnings.append(
                "This judge was compared on your labels, so audits now leave those candidates out."
            )
        store.policies.activate(frozen, by.name)
    return warnings


def save_tuned(store: Store, runs: Sequence[Run], tuned: Policy, by: Person, *, for_all: bool) -> None:
    """Give a judge and its thresholds to the questions of these runs, or to all, for their later runs."""
    require_admin(by)
    values = {
        key: value
        for key, value in tuned.flat().items()
        if key.startswith("judge.") or key in (*RANK_ONLY, "max_judged")
    }
    with store.transaction():
        if for_all:
            activate(store, store.policies.active()[1].with_values(values), by)
        for run in {run.question.id: run for run in runs}.values():
            own = {
                key: value
                for key, value in store.policies.of_question(run.question.id).items()
                if key not in values
            }
            # A threshold at its default is off for scholarly records, so a question may still need it.
            usual = choose_policy(store, None, scholarly=run.scholarly)
            own |= _only(usual.with_values(values).changes_from(usual), values)
            store.policies.set_for_question(run.question.id, own, by.name)


def save(store: Store, run: Run, tried: Policy, by: Person, *, for_all: bool = False) -> None:
    """Keep what was changed on a run: for that run, and for later runs of its question or of all questions.

    Only the values that were changed reach other questions, so a scholarly run leaves web runs their
    embedding threshold.
    """
    require_admin(by)
    changes = unsaved_values(store, run, tried, for_all=for_all)
    with store.transaction():
        store.runs.set_reviewed_policy(run.id, store.runs.get(run.id).reviewed_policy.with_values(changes))
        own = store.policies.of_question(run.question.id)
        if for_all:
            active = store.policies.active()[1]
            activate(store, active.with_values(changes).blocking(*active.rules.blocked_domains), by)
            own = {key: value for key, value in own.items() if key not in changes}
            store.policies.set_for_question(run.question.id, own, by.name)
            # A threshold at its default is off for scholarly records, so the question may still need it.
            changes = _only(tried.changes_from(next_policy(store, run)), changes)
        store.policies.set_for_question(run.question.id, own | changes, by.name)


def unsaved_values(store: Store, run: Run, tried: Policy, *, for_all: bool) -> dict[str, Any]:
    """Return what `save` would store: the changes on screen, or else what was saved for the question."""
    changes = tried.changes_from(run.reviewed_policy)
    if for_all:
        return _only(tried.flat(), _tuned_for_question(store, run)) | changes
    if changes.keys() & RANK_ONLY.keys():  # the strictness is both thresholds together
        return _only(tried.changes_from(next_policy(store, run)), RANK_ONLY) | changes
    return changes


def _tuned_for_question(store: Store, run: Run) -> dict[str, Any]:
    """Return the thresholds and rules in which the run's question differs from all others."""
    differing = next_policy(store, run).changes_from(choose_policy(store, None, scholarly=run.scholarly))
    for key in QUESTION_KEYS:  # these say what this question is after
        differing.pop(key, None)
    return {key: value for key, value in differing.items() if key in RANK_ONLY or key.startswith("rules.")}


def go_back(store: Store, run: Run, by: Person) -> None:
    """Let a question follow the active policy again, in this run and its later ones.

    Its dates, sites and required words stay, as its criteria do.
    """
    require_admin(by)
    with store.transaction():
        own = store.policies.of_question(run.question.id)
        kept = _only(own, QUESTION_KEYS)
        store.policies.set_for_question(
            run.question.id, {key: value for key, value in kept.items() if value}, by.name
        )
        catch_up(store, run, by)


def catch_up(store: Store, run: Run, by: Person) -> None:
    """Show a run under the policy that its question has now."""
    require_admin(by)
    store.runs.set_reviewed_policy(run.id, caught_up(store, run))


def caught_up(store: Store, run: Run) -> Policy:
    """Return the question's policy as far as it can apply to a run that is scored already."""
    policy = next_policy(store, run).on_scores_of(run.policy)
    return policy.model_copy(update={"reading": run.reviewed_policy.reading})


def set_purpose(store: Store, run: Run, purpose: Purpose, by: Person) -> None:
    """Give a question a purpose, for this run and its later ones."""
    require_admin(by)
    with store.transaction():
        own = store.policies.of_question(run.question.id) | {"judge.purpose": purpose}
        shared = store.policies.active()[1].judge.purpose
        if purpose == purpose_of(run.question.text, shared):  # it needs nothing of its own for that
            del own["judge.purpose"]
        store.policies.set_for_question(run.question.id, own, by.name)
        choice = own.get("judge.purpose", shared)
        store.runs.set_reviewed_policy(
            run.id, store.runs.get(run.id).reviewed_policy.changed(judge={"purpose": choice})
        )


def set_blocked_for_question(store: Store, question_id: int, domain: str, blocked: bool, by: Person) -> None:
    require_admin(by)
    own = store.policies.of_question(question_id)
    domains = set(own.pop(BLOCKED, ())) - {domain}
    if blocked:
        domains.add(domain)
    if domains:
        own[BLOCKED] = sorted(domains)
    store.policies.set_for_question(question_id, own, by.name)


def _only(values: Mapping[str, Any], keys: Container[str]) -> dict[str, Any]:
    """Return the values whose keys are also in `keys`."""
    return {key: value for key, value in values.items() if key in keys}


def flips(workspace: Workspace, pool: Pool, old: Policy, new: Policy) -> dict[int, tuple[str, str]]:
    """Return the decisions before and after, by index, of the candidates that a change of policy flips.

    They come from the stored scores, and the labels count.
    """
    labels = pool.labelled(workspace.store.labels.since).labels
    before, after = (
        decide_many(pool.scores(workspace, policy), policy, pool.questions, labels=labels)
        for policy in (old, new)
    )
    flipped = ((before.keep != after.keep) | (before.drop != after.drop)).nonzero()[0].tolist()
    return {index: (before.word(index), after.word(index)) for index in flipped}


def forget_site(store: Store, site: str, by: Person) -> None:
    if not by.is_admin:
        raise RankfilterError("Only an admin can make the filter forget a site; ask one of them.")
    store.lessons.forget(site, by.name)


def list_site(store: Store, rule: str, site: str, listed: bool, by: Person) -> None:
    """Put a site on one of the active policy's lists, or take it off.

    The policy is read afresh, so that a stale page takes back no other change.
    """
    with store.transaction():
        activate(store, store.policies.active()[1].listing(rule, site, listed), by)
