"""How many requests may be under way, and when the next may start."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rankfilter.errors import RankfilterError

_CALM_SECONDS = 60  # without a sign of crowding, after which the full number may start again


class Pace:
    def __init__(self, limit: int) -> None:
        self._limit = self._most = limit
        self._active = 0
        self._not_before = 0.0
        self._changed = threading.Condition()

    @contextmanager
    def turn(self, stopped: Callable[[], str]) -> Iterator[None]:
        """`stopped` gives the cause, once the caller no longer wants its turn."""
        with self._changed:
            while not stopped():
                if (pause := self._not_before - time.monotonic()) < -_CALM_SECONDS:
                    self._limit = self._most
                if pause <= 0 and self._active < self._limit:
                    break
                self._changed.wait(pause if pause > 0 else None)
            if cause := stopped():
                raise RankfilterError(cause)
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

    def wake(self) -> None:
        with self._changed:
            self._changed.notify_all()


_paces: dict[tuple[str, int], Pace] = {}


def pace_of(address: str, limit: int) -> Pace:
    """All of a process's runs share it."""
    return _paces.setdefault((address, limit), Pace(limit))
