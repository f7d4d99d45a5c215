"""Removing old runs, on request or while a server runs, without making their sources new again."""

import logging
import threading
import time
from datetime import UTC, datetime, timedelta

from rankfilter.decisions.novelty import remember, remember_deliveries
from rankfilter.errors import RankfilterError
from rankfilter.store import Store
from rankfilter.store.pruning import Pruned
from rankfilter.support.text import counted
from rankfilter.workspace import Workspace

log = logging.getLogger("rankfilter")

_PAUSE_SECONDS = 3_600


def prune(store: Store, days: int, *, dry_run: bool = False) -> Pruned:
    """Remove runs and cache entries older than `days`, and return their counts. A dry run only counts.

    Digests of the runs' sources are stored first, so that those do not count as new again.
    """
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


def keep_expiring(workspace: Workspace) -> None:
    """Remove expired calls now and every hour, in the background, until the process ends."""
    if days := workspace.settings().keep_calls_days:
        log.info("Calls that nobody reviews are kept for %s (keep_calls_days).", counted(days, "day"))

    def work() -> None:
        while True:
            try:
                if removed := expire_calls(workspace):
                    log.info("Removed %s that nobody reviewed.", counted(removed, "old call"))
            except RankfilterError as error:
                log.warning("Old calls were not removed. %s", error)
            time.sleep(_PAUSE_SECONDS)

    threading.Thread(target=work, daemon=True).start()
