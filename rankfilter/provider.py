"""The public interface for adding a search provider, under the entry point `rankfilter.providers`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Literal

from rankfilter.errors import RankfilterError

__all__ = ["Failure", "Page", "Provider", "ProviderError", "Search"]

Failure = Literal["rate-limited", "wrong key", "out of credit", "timed out", "not set up", "failed"]


class ProviderError(RankfilterError):
    """A provider could not answer. The state and the message are stored with the run."""

    def __init__(self, state: Failure, message: str) -> None:
        super().__init__(message)
        self.state = state


@dataclass(frozen=True, kw_only=True)
class Search:
    """This describes one page of a search.

    `get` and `post` send a request to the provider's address, retry if necessary, and return the reply's
    JSON.
    """

    query: str
    page: int  # from 0
    size: int  # the same for every page
    offset: int = 0  # how many records the earlier pages held
    timeout: int  # seconds
    # The run's rules, for a service that can take them. They are applied to its results in any case.
    since: date | None = None
    until: date | None = None
    sites: tuple[str, ...] = ()
    _send: Callable[..., Any] = field(repr=False)

    def get(
        self, path: str = "", *, params: Mapping[str, object], headers: Mapping[str, str] | None = None
    ) -> Any:
        return self._send("GET", path, headers or {}, params=params)

    def post(self, path: str = "", *, json: object, headers: Mapping[str, str] | None = None) -> Any:
        return self._send("POST", path, headers or {}, json=json)


@dataclass(frozen=True)
class Page:
    """This holds the records of one reply."""

    records: Sequence[Mapping[str, object]]  # with a file's fields: title, snippet, url, date, id, doi, ...
    more: bool = field(default=False, kw_only=True)  # there may be another page
    partial: str = field(default="", kw_only=True)  # why results are missing from this one
    warning: str = field(default="", kw_only=True)
    day: date | None = field(default=None, kw_only=True)  # what a saved reply's "3 days ago" counts from


class Provider:
    """Subclass this to say how to ask a service, and where the fields are in its replies.

    rankfilter sets `url`, `key` and `options`.
    """

    label = ""
    url = ""  # the default address; without one, the user must give it
    key_variable = ""
    key_required = False
    key = ""
    options: Mapping[str, str] = {}  # further settings, with their defaults; users set them in Settings
    page_size = 20  # the most records that the service gives in one reply
    max_results = 1000
    html = False  # titles and snippets hold tags and entities
    scholarly = False  # its results are papers, which are ranked and not dropped by default
    terms = ""  # where the service limits storing results
    takes_site_operator = False  # it reads "site:example.org" in a query
    takes_boolean = False  # it reads AND, OR, phrases and brackets
    longest_wait = 10  # seconds that it may ask a caller to wait, before the search fails instead
    wants_contact = False  # it makes callers who give none wait

    def query(self, question: str) -> str:
        """Return the query to send for a question."""
        return question

    def fetch(self, search: Search) -> Any:
        """Ask the service for one page, and return its reply."""
        raise NotImplementedError

    def read(self, reply: Any) -> Page:
        """Return the page of records that a reply holds."""
        raise NotImplementedError

    def recognises(self, reply: Mapping[str, Any]) -> bool:
        """Return True if a JSON file's content is a saved reply of this service."""
        return False

    def diagnose(self, status: int, body: str) -> ProviderError | None:
        """Return the error for a refusal that does not mean what its HTTP status usually does, or None.

        This sees only error statuses. For an error in a reply with status 200, raise ProviderError in `read`.
        """
        return None

    def missing(self) -> str:
        """Return what the user must still set up, or "" if the provider is ready."""
        if self.key_required and not self.key:
            return f"set {self.key_variable} in the environment or a .env file"
        return "" if self.url else "give its address in Settings"
