"""Removing old runs, without making their sources new again."""

from datetime import UTC, datetime, timedelta

from rankfilter.decisions.novelty import remember, remember_deliveries
from rankfilter.store import Store
from rankfilter.store.pruning import Pruned
from rankfilter.workspace import Workspace


def prune(store: Store, days: int, *, dry_run: bool = False) -> Pruned:
    before = datetime.now(UTC) - timedelta(days=days)
    if dry_run:
        return store.pruning.preview(before)
    remember(store)
    remember_deliveries(store)
    store.runs.sweep_locks()
    return store.pruning.prune(before)


def expire_calls(workspace: Workspace) -> int:
    """Remove agents' calls that nobody has reviewed in time, and return their number."""
    store, days = workspace.store, workspace.settings().keep_calls_days
    before = datetime.now(UTC) - timedelta(days=days)
    if not days or not store.pruning.expired(before):
        return 0
    remember(store)
    remember_deliveries(store)
    return store.pruning.expire(before)
