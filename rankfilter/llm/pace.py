"""How many requests may be under way, and when the next may start."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from rankfilter.errors import RankfilterError


class Pace:
    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._active = 0
        self._not_before = 0.0
        self._stopped = ""
        self._changed = threading.Condition()

    @contextmanager
    def turn(self) -> Iterator[None]:
        with self._changed:
            while not self._stopped:
                pause = self._not_before - time.monotonic()
                if pause <= 0 and self._active < self._limit:
                    break
                self._changed.wait(pause if pause > 0 else None)
            if self._stopped:
                raise RankfilterError(self._stopped)
            self._active += 1
        try:
            yield
        finally:
            with self._changed:
                self._active -= 1
                self._changed.notify_all()

    def back_off(self, seconds: float, *, crowded: bool) -> None:
        """Every request waits, since a limit is the account's. Each sign of crowding halves their number."""
        with self._changed:
            self._not_before = max(self._not_before, time.monotonic() + seconds)
            if crowded:
                self._limit = max(self._limit // 2, 1)

    def stop(self, cause: str) -> None:
        with self._changed:
            self._stopped = self._stopped or cause
            self._changed.notify_all()
