"""Removing old runs, without making their sources new again."""

from datetime import UTC, datetime, timedelta

from rankfilter.decisions.novelty import remember
from rankfilter.store import Store
from rankfilter.store.pruning import Pruned


def prune(store: Store, days: int, *, dry_run: bool = False) -> Pruned:
    before = datetime.now(UTC) - timedelta(days=days)
    if dry_run:
        return store.pruning.preview(before)
    remember(store)
    store.runs.sweep_locks()
    return store.pruning.prune(before)
