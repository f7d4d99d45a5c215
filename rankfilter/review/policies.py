"""Changing the active policy, and what a change would do."""

from itertools import compress

from rankfilter.decisions.decide import decide
from rankfilter.decisions.pool import Pool
from rankfilter.domain.policy import Policy
from rankfilter.errors import RankfilterError
from rankfilter.pipeline.examples import with_examples
from rankfilter.store import Store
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
