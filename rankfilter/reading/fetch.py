"""Fetching pages whose addresses strangers chose: politely, within bounds, and not from private networks."""

import threading
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any
from urllib.parse import urljoin, urlsplit

import requests
import urllib3
from protego import Protego
from requests_hardened import Config, HTTPSession
from requests_hardened.ip_filter import InvalidIPAddress

from rankfilter.domain import addresses
from rankfilter.errors import RankfilterError
from rankfilter.support import threads
from rankfilter.support.deadline import read_at_most, within
from rankfilter.workspace.settings import ReadingSettings

PAUSE_SECONDS = 0.5  # between two requests to one host, unless its robots.txt asks for more
_LONGEST_WAIT = 30
_MAX_REDIRECTS = 8
_ROBOTS_BYTES = 512_000
_REDIRECTS = (301, 302, 303, 307, 308)
_AGENT = "rankfilter"


class PageError(RankfilterError):
    """A page could not be read. The message says why, and is worded as the end of a sentence."""


@dataclass(frozen=True)
class Download:
    url: str
    status: int
    headers: Any
    body: bytes


class _Session(HTTPSession):
    def get_redirect_target(self, _: object) -> None:
        """Report no redirect. We follow them ourselves, since requests would read a body of any size."""


class Fetcher:
    """This fetches the pages of one run. Any number of threads may share it."""

    def __init__(self, settings: ReadingSettings, blocked_domains: Sequence[str], contact: str) -> None:
        self._settings = settings
        self._blocked = blocked_domains
        self._config = Config(
            ip_filter_enable=settings.reach != "any",
            ip_filter_allow_loopback_ips=settings.reach == "loopback",
            never_redirect=True,
            default_timeout=(settings.timeout_seconds, settings.timeout_seconds),
            user_agent_override=f"{_AGENT}/{version('rankfilter')} ({contact or 'a source filter'})",
        )
        self._robots: dict[str, Protego | PageError] = {}
        self._robots_locks: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)
        self._requests: Counter[str] = Counter()
        self._next_turn: dict[str, float] = {}
        self._lock = threading.Lock()

    def fetch(self, url: str) -> Download:
        """Return the page at an address, or raise PageError."""
        page = self._follow(url, self._settings.max_megabytes * 1_000_000, polite=True)
        if page.status != 200:
            raise PageError(f"the site answered {page.status}")
        if len(page.body) > self._settings.max_megabytes * 1_000_000:
            raise PageError(f"it is larger than {self._settings.max_megabytes} MB")
        return page

    def _follow(self, url: str, max_bytes: int, *, polite: bool) -> Download:
        """Request an address and follow its redirects, checking each address on the way.

        With `polite`, each request obeys its site's robots.txt and waits for its turn.
        """
        left = float(self._settings.timeout_seconds)
        for _ in range(_MAX_REDIRECTS + 1):
            if not addresses.link(url):
                raise PageError("it does not lead to a web address")
            if any(addresses.within(addresses.domain(url), domain) for domain in self._blocked):
                raise PageError("it leads to a blocked domain")
            if polite:
                self._wait_for_turn(url)
            started = time.monotonic()
            page = self._get(url, max_bytes, left)
            if page.status not in _REDIRECTS or "location" not in page.headers:
                return page
            left -= time.monotonic() - started
            try:
                url = urljoin(url, page.headers["location"].encode("latin-1").decode(errors="replace"))
            except ValueError:
                url = ""
        raise PageError("it redirects too often")

    def _wait_for_turn(self, url: str) -> None:
        robots = self._robots_of(url)
        host = urlsplit(url).hostname or ""
        if not robots.can_fetch(url, _AGENT):
            raise PageError("the site's robots.txt does not allow it")
        with self._lock:
            wait = max(self._next_turn.get(host, 0) - time.monotonic(), 0)
            if self._requests[host] >= self._settings.requests_per_host or wait > _LONGEST_WAIT:
                raise PageError("its site has been asked as often as one run may")
            self._requests[host] += 1
            self._next_turn[host] = (
                time.monotonic() + wait + max(robots.crawl_delay(_AGENT) or 0, PAUSE_SECONDS)
            )
        time.sleep(wait)

    def _robots_of(self, url: str) -> Protego:
        """Return the site's robots.txt, which is fetched only once.

        As RFC 9309 says, a missing file allows everything. One that cannot be fetched allows nothing, and
        raises PageError.
        """
        address = urljoin(url, "/robots.txt")
        with self._robots_locks[address]:
            if address not in self._robots:
                try:
                    file = self._follow(address, _ROBOTS_BYTES, polite=False)
                    if file.status >= 500 or file.status == 429:
                        raise PageError(f"the site answered {file.status} for its robots.txt")
                    text = file.body.decode("utf-8-sig", "replace") if file.status == 200 else ""
                    self._robots[address] = Protego.parse(text)
                except PageError as error:
                    self._robots[address] = error
        if isinstance(robots := self._robots[address], PageError):
            raise PageError(str(robots))
        return robots

    def _get(self, url: str, max_bytes: int, seconds: float) -> Download:
        """Make one request. It runs in a thread, since nothing can interrupt the lookup of a host's name."""

        def get() -> Download:
            session = _Session(self._config)
            # An `auth` that adds nothing stops requests from sending the passwords in .netrc.
            with (
                within(seconds, session),
                session.get(url, stream=True, auth=lambda request: request) as reply,
            ):
                body = read_at_most(reply, max_bytes) if reply.status_code == 200 else b""
                return Download(url, reply.status_code, reply.headers, body)

        try:
            return threads.start(get).result(max(seconds, 0))
        except InvalidIPAddress:
            raise PageError(
                "it leads to a private address, which only the setting reading.reach allows"
            ) from None
        except (TimeoutError, requests.Timeout, urllib3.exceptions.TimeoutError):
            raise PageError(f"it did not arrive within {self._settings.timeout_seconds} s") from None
        except requests.exceptions.SSLError:
            raise PageError("no secure connection could be made") from None
        except (requests.RequestException, urllib3.exceptions.HTTPError, ValueError):
            raise PageError("the site could not be reached") from None
