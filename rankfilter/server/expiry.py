"""Letting unreviewed calls expire while a server runs."""

import logging
import threading
import time

from rankfilter.errors import RankfilterError
from rankfilter.review.pruning import expire_calls
from rankfilter.support.text import counted
from rankfilter.workspace import Workspace

log = logging.getLogger("rankfilter")

_PAUSE_SECONDS = 3_600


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
