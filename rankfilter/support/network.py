"""What every client of a service needs: retries, and the proxy that the environment names."""

import os
import re
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import TypeVar
from urllib.parse import urlsplit
from urllib.request import proxy_bypass

from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

Value = TypeVar("Value")


class Again(Exception):
    """An attempt raises this to ask `retry` for another try.

    `error` is raised if no retry is left. `pause` is the wait that the service asked for, and `most` limits
    the retries further.
    """

    def __init__(self, error: Exception, pause: float | None = None, most: int | None = None) -> None:
        self.error, self.pause, self.most = error, pause, most


def retry(
    attempt: Callable[[], Value],
    pauses: Sequence[float],
    wait: Callable[[float, Exception], None] = lambda seconds, _: time.sleep(seconds),
) -> Value:
    """Return the attempt's result, trying again after a pause whenever it raises Again.

    There is one retry for each pause. After the last, the attempt's own error is raised.
    """
    retries = 0
    while True:
        try:
            return attempt()
        except Again as again:
            if retries >= len(pauses[: again.most]):
                raise again.error from None
            wait(pauses[retries] if again.pause is None else again.pause, again.error)
            retries += 1


def asked_pause(headers: Mapping[str, str]) -> float | None:
    """Return the seconds that a response's headers ask the client to wait, or None if they name none."""
    for name, per_second in (("retry-after-ms", 1000), ("retry-after", 1)):
        with suppress(KeyError, ValueError):
            return max(0.0, float(headers[name]) / per_second)
    with suppress(KeyError, InvalidHeader):
        return Retry().parse_retry_after(headers["retry-after"])  # it may be a date
    return None


def is_local(url: str) -> bool:
    """Return True if the address is on this machine.

    No proxy is used for such an address, since a proxy would look for it on its own machine.
    """
    return bool(re.fullmatch(r"localhost|127(\.\d+){3}|::1", urlsplit(url).hostname or ""))


def through(url: str) -> str:
    """Return words such as " through the proxy in HTTPS_PROXY", or "" if the address needs no proxy.

    The proxy's own address may hold a password, so it is not shown.
    """
    parts = urlsplit(url)
    names = (f"{scheme}_proxy" for scheme in (parts.scheme, "all"))
    found = next((name for each in names for name in (each, each.upper()) if os.environ.get(name)), "")
    used = found and not is_local(url) and not proxy_bypass(parts.hostname or "")
    return f" through the proxy in {found}" if used else ""
