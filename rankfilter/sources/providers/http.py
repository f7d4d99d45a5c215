"""Asking a provider over HTTP, with timeouts and retries, and putting its refusals into words.

No message holds the request's full address.
"""

import json
import logging
import re
import time
from collections.abc import Mapping
from importlib.metadata import version
from typing import Any
from urllib.parse import quote, quote_plus, urlsplit

import requests
import urllib3

from rankfilter.provider import Provider, ProviderError
from rankfilter.support import network
from rankfilter.support.deadline import read_at_most, within
from rankfilter.support.network import Again, asked_pause, retry
from rankfilter.support.text import one_line, shorten
from rankfilter.workspace.settings import SearchSettings

PAUSES = (1.0, 2.0)  # seconds before each retry, where the service names none
_MAX_BYTES = 50_000_000
_PASSING = (429, 500, 502, 503, 504)  # statuses of failures that may pass, so a retry is worth it
_MIN_KEY_CHARS = 8  # a shorter one may occur in results by chance

_waiting_until: dict[str, float] = {}  # by the provider's label


def _hide_key_in_log(record: logging.LogRecord) -> bool:
    record.msg, record.args = re.sub(r"(?i)(key|token)=[^&\s]+", r"\1=[key]", record.getMessage()), ()
    return True


# A program that turns on debug logging would otherwise write SerpApi's key, which sits in the URL.
for _name in ("urllib3.connectionpool", "urllib3.connection"):
    logging.getLogger(_name).addFilter(_hide_key_in_log)


def without_key(text: str, key: str) -> str:
    """Return the text with "[key]" in the place of the key, whether plain or escaped for a URL or JSON."""
    if not key:
        return text
    for spelling in {key, quote(key), quote_plus(key), json.dumps(key)[1:-1]}:
        text = text.replace(spelling, "[key]")
    return text


def send(
    provider: Provider,
    settings: SearchSettings,
    method: str,
    path: str,
    headers: Mapping[str, str],
    **content: Any,
) -> Any:
    """Send a request to a provider, and return its reply's JSON.

    Retry after a failure that may pass. Raise a `ProviderError` if the request still fails.
    """
    url = provider.url.rstrip("/") + path if path else provider.url
    agent = f"rankfilter/{version('rankfilter')} ({settings.contact or 'a source filter'})"
    headers = {"User-Agent": agent, "Accept": "application/json", **headers}

    def attempt() -> Any:
        try:
            response, body = _exchange(method, url, headers, settings.timeout_seconds, content)
        except ProviderError as error:
            raise Again(error) if error.state == "failed" else error from None
        if len(provider.key) >= _MIN_KEY_CHARS or response.status_code != 200:
            body = without_key(body, provider.key)
        if response.status_code == 200:
            return _parse(body)
        refusal = provider.diagnose(response.status_code, body) or _refusal(provider, response, body)
        pause = asked_pause(response.headers) or _pause_within(body)
        passing = response.status_code in _PASSING and refusal.state != "out of credit"
        if pause and f"{pause:.0f} s" not in str(refusal):
            refusal = ProviderError(refusal.state, f"{refusal} (it asked for a wait of {pause:.0f} s)")
        if passing and (pause or 0) <= provider.longest_wait:
            raise Again(refusal, pause)
        raise refusal

    def wait(seconds: float, _: Exception) -> None:
        _waiting_until[provider.label] = time.monotonic() + seconds
        time.sleep(seconds)

    return retry(attempt, PAUSES, wait)


def waits() -> list[str]:
    """Return a few words on each service that has asked for a wait, to show as progress."""
    left = {label: until - time.monotonic() for label, until in list(_waiting_until.items())}
    return [f"{label} asks us to wait {seconds:.0f} s more" for label, seconds in left.items() if seconds > 1]


def _exchange(
    method: str, url: str, headers: Mapping[str, str], seconds: int, content: Mapping[str, Any]
) -> tuple[requests.Response, str]:
    """Make one request, within the limits of time and size, and return the response and its body."""
    session = requests.Session()
    session.trust_env = not (url.startswith("http:") and network.is_local(url))
    try:
        # A redirect is not followed: it would hand the key's header to another host.
        with (
            within(seconds, session),
            session.request(
                method, url, headers=headers, timeout=seconds, stream=True, allow_redirects=False, **content
            ) as response,
        ):
            if len(body := read_at_most(response, _MAX_BYTES)) > _MAX_BYTES:
                raise ProviderError("not set up", "its reply is larger than 50 MB; ask for fewer results")
            return response, body.decode("utf-8-sig", "replace")
    except (requests.Timeout, urllib3.exceptions.TimeoutError):
        raise _timed_out(seconds) from None
    except (requests.exceptions.InvalidHeader, UnicodeError):
        raise ProviderError("wrong key", "the key holds characters that no key has; copy it again") from None
    except requests.exceptions.SSLError:
        cure = "check its address, or name your own authority's certificate in REQUESTS_CA_BUNDLE"
        raise ProviderError("not set up", f"no secure connection could be made; {cure}") from None
    except (requests.RequestException, urllib3.exceptions.HTTPError, ValueError):
        raise _unreachable(url) from None


def _timed_out(seconds: int) -> ProviderError:
    return ProviderError(
        "timed out", f"it gave no answer in {seconds} s; try again, or allow longer in Settings"
    )


def _unreachable(url: str) -> ProviderError:
    return ProviderError(
        "failed",
        f"{urlsplit(url).netloc} could not be reached{network.through(url)}; check the connection and the "
        "address",
    )


def _pause_within(body: str) -> float | None:
    """Return the wait that a refusal names in its body, as OpenAlex's do."""
    found = re.search(r'"retry_?after"\s*:\s*"?(\d{1,6})', body, re.IGNORECASE)
    return float(found[1]) if found else None


def _parse(body: str) -> Any:
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        raise ProviderError("failed", "its reply is not JSON; check its address") from None


def _refusal(provider: Provider, response: requests.Response, body: str) -> ProviderError:
    """Return the error that a response's status usually means, with advice on what to do."""
    status = response.status_code
    answer = f"it answered {status}"
    if detail := _detail(body):
        answer += f" ({detail})"
    if status in (401, 403) and provider.key_variable:
        return ProviderError("wrong key", f"{answer}; check {provider.key_variable}")
    if status == 402:
        return ProviderError("out of credit", f"{answer}; add credit to the account")
    if status == 429:
        pause = asked_pause(response.headers)
        return ProviderError(
            "rate-limited", f"{answer}; try again {f'in {pause:.0f} s' if pause else 'later'}"
        )
    if status in (408, 504):
        return ProviderError("timed out", f"{answer}; try again later")
    return ProviderError(
        "failed", f"{answer}; {'try again later' if status >= 500 else 'check its address and settings'}"
    )


def _detail(body: str) -> str:
    """Return the explanation in a JSON error, which each service nests differently, or else ""."""
    try:
        found = json.loads(body)
    except (ValueError, RecursionError):
        return ""
    while isinstance(found, dict):
        found = next((found[key] for key in ("message", "reason", "detail", "error") if found.get(key)), "")
    return shorten(one_line(found), 160).rstrip(".") if isinstance(found, str) else ""
