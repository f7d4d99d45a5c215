"""How many requests may be under way, and when the next may start."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rankfilter.errors import RankfilterError

_CALM_SECONDS = 60  # without a sign of crowding, after which the full number may start again


class Pace:
    """A Pace limits how many requests go to an endpoint at once, and holds them back after a failure."""

    def __init__(self, limit: int) -> None:
        self._limit = self._most = limit
        self._active = 0
        self._not_before = 0.0
        self._changed = threading.Condition()

    @contextmanager
    def turn(self, stopped: Callable[[], str]) -> Iterator[None]:
        """Wait until a request may start, and count it as under way until the block ends.

        `stopped` returns a cause once the caller no longer wants its turn, and that is raised as an error.
        """
        with self._changed:
            while not stopped():
                pause = self._not_before - time.monotonic()
                if pause < -_CALM_SECONDS:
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
        """Hold back every request for this long, since a rate limit applies to the whole account.

        If the endpoint is `crowded`, also halve the number that may be under way at once.
        """
        with self._changed:
            self._not_before = max(self._not_before, time.monotonic() + seconds)
            if crowded:
                self._limit = max(self._limit // 2, 1)

    def wake(self) -> None:
        """Wake the waiting requests, so that they notice if they were stopped."""
        with self._changed:
            self._changed.notify_all()


_paces: dict[tuple[str, int], Pace] = {}


def pace_of(address: str, limit: int) -> Pace:
    """Return the pace for this address and limit, which all of a process's runs share."""
    return _paces.setdefault((address, limit), Pace(limit))
