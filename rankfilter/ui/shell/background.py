"""Work that goes on when the page is reloaded or left. It reports through the store, never to Streamlit."""

import threading
from collections.abc import Callable
from contextlib import suppress

from rankfilter.errors import RankfilterError
from rankfilter.support.progress import Cancelled


def start(work: Callable[[], object]) -> None:
    def quietly() -> None:
        with suppress(RankfilterError, Cancelled):  # the work itself records these
            work()

    threading.Thread(target=quietly, name="rankfilter-run", daemon=True).start()
