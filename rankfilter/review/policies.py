"""Changing the active policy, and what a change would do."""

from itertools import compress

from rankfilter.decisions.decide import decide
from rankfilter.decisions.pool import Pool
from rankfilter.domain.policy import Policy, preset
from rankfilter.errors import RankfilterError
from rankfilter.pipeline.examples import with_examples
from rankfilter.store import Store
from rankfilter.support.text import tidy
from rankfilter.workspace import Workspace
from rankfilter.workspace.sign_in import Person


def activate(store: Store, policy: Policy, by: Person) -> list[str]:
    """Gives any warnings."""
    if not by.is_admin:
        raise RankfilterError("Only an admin can change the policy; ask one of them.")
    store.lessons.of(policy)  # refuses a lesson that is not here
    frozen, warnings = with_examples(store, policy)
    store.policies.activate(frozen, by.name)
    return warnings


def save_thresholds(store: Store, run_id: int, policy: Policy, by: Person) -> None:
    """For new runs, and for the one on which they were tuned."""
    with store.transaction():
        activate(store, policy, by)
        store.runs.amend(run_id, thresholds=(policy.min_embedding, policy.min_score))


def apply_active_rules(store: Store, run_id: int, applied: bool, by: Person) -> None:
    if not by.is_admin:
        raise RankfilterError("Only an admin can change a run's rules; ask one of them.")
    store.runs.amend(run_id, rules=store.policies.active()[1].rules if applied else None)


def check_criteria(store: Store, wording: str, criteria: str, by: Person) -> None:
    """They are the judge's input for everyone who asks the question."""
    if not by.is_admin and (known := store.questions.find(wording)) and known.criteria != tidy(criteria):
        raise RankfilterError("Only an admin can change a question's criteria; ask one of them.")


def for_records(active: Policy) -> Policy:
    """The preset literature, with what the user has saved: the judge, and the domains."""
    return preset("literature").changed(
        embedder=active.embedder,
        max_judged=active.max_judged * active.judge.is_llm,
        judge=active.judge.model_dump(),
        rules=active.rules.model_dump(include={"blocked_domains", "trusted_domains"}),
    )


def flips(workspace: Workspace, pool: Pool, old: Policy, new: Policy) -> dict[int, tuple[str, str]]:
    """By index, the decisions before and after. From stored scores, with the labels."""
    labels = pool.labelled(workspace.store.labels.since).labels
    before, after = (decide(pool.scores(workspace, policy), policy, labels) for policy in (old, new))
    flipped = ((before.keep != after.keep) | (before.drop != after.drop)).nonzero()[0].tolist()
    return {index: (before.word(index), after.word(index)) for index in flipped}


def recently_judged(workspace: Workspace, policy: Policy) -> Pool:
    """Enough of what the policy's judge scored lately to try another on."""
    store = workspace.store
    pool = Pool.of_runs(
        store, [run for run in store.runs.unarchived(50) if run.policy.judge == policy.judge][:5]
    )
    judged = (judgment and judgment.score is not None for judgment in pool.judgments(store, policy.judge))
    return Pool(list(compress(pool.items, judged))[:300])


def forget_site(store: Store, site: str, by: Person) -> None:
    if not by.is_admin:
        raise RankfilterError("Only an admin can make the filter forget a site; ask one of them.")
    store.lessons.forget(site, by.name)


def list_site(store: Store, rule: str, site: str, listed: bool, by: Person) -> None:
    """Changes the policy that is active now, so that a stale page takes back no other change."""
    with store.transaction():
        activate(store, store.policies.active()[1].listing(rule, site, listed), by)
