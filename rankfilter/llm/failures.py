"""What an endpoint's refusal means, and what may help."""

import json
import re
from typing import Any

from rankfilter.errors import RankfilterError
from rankfilter.llm.endpoints import Endpoint
from rankfilter.support.text import one_line, shorten

_OVERFLOW = re.compile(
    r"context.{0,12}(length|size|window|limit)|exceed_context|too many (input )?tokens|"
    r"(prompt|input|request).{0,20}too (long|large)|exceeds the maximum number of tokens"
)
_NO_CREDIT = re.compile(r"insufficient.(quota|balance|credit)|credit.balance|(spend|usage)_limit_exceeded")
_WRONG_KEY = re.compile(r"api.key.(not valid|invalid)|invalid.api.key")  # Gemini says so with a 400
_FILTERED = re.compile(r"content.(filter|policy|management)|moderation|flagged")
_NO_MODEL = re.compile(
    r"model.not.found|no such model|not a valid model|invalid model|unknown model|"
    r"model.{0,80}(not found|not exist)"
)
_KEY = re.compile(r"\b[a-z]{2,4}[-_][\w*.-]{12,}|\S*\*{3}\S*")  # a refusal may quote part of one
_DAILY = re.compile(r"per.?day|daily")
_CHECK_ADDRESS = "check the address, which usually ends in /v1 (at Azure, in /openai/v1)"
_ECHOES = ("choices", "candidates", "input", "flagged_input", "failed_generation")
_RETRY_DELAY = re.compile(r"retry_?delay\W{1,8}(\d{1,6}(?:\.\d+)?)s", re.IGNORECASE)


class EndpointClosed(RankfilterError):
    """No model will answer: the key is wrong, credit is spent, or nothing listens."""


class ModelFailed(RankfilterError):
    """ModelFailed means that this model does not answer, though another may."""


class Passing(ModelFailed):
    """Passing means that the failure is transient: the same request may succeed later."""


class RateLimited(Passing):
    """RateLimited means that the endpoint wants fewer requests."""


class TimedOut(Passing):
    """TimedOut means that the endpoint did not answer in time."""


class RequestRefused(RankfilterError):
    """RequestRefused means that the model works, but not for this request."""


class BadParameter(RequestRefused):
    """BadParameter means that a request with fewer optional parts may succeed."""

    detail = ""  # the status, and the endpoint's own reason


class Overflow(RequestRefused):
    """Overflow means that the request does not fit the model's context, so a shorter one may succeed."""


def overflow(model: str) -> Overflow:
    return Overflow(f"The request does not fit the context of {model}; give the model a larger context.")


def classify(
    endpoint: Endpoint, model: str, status: int, body: str, pause: float | None = None
) -> RankfilterError:
    """Return the error for a failed response. Its class says what may help, and its message what to do.

    `pause` is the number of seconds that the endpoint asked to wait, if it did.
    """
    said, who = body.lower(), f"The endpoint {endpoint.base_url}"
    reason = shorten(_KEY.sub(_unless_a_name, one_line(_message(body))), 300)
    detail = f"HTTP {status}: {reason or 'no details'}"
    if status == 402 and (pause is not None or "in_flight" in said):
        return RateLimited(f"{who} reports a rate limit ({detail}); wait, or lower llm.concurrency.")
    if status == 402 or (status < 500 and _NO_CREDIT.search(said)):
        return EndpointClosed(f"{who} reports that the credit is spent (HTTP {status}); add credit.")
    if status in (400, 403) and _FILTERED.search(said):
        return RequestRefused(f"{who} filtered the request's content (HTTP {status}); try another model.")
    if status < 500 and _NO_MODEL.search(said):
        return ModelFailed(f"{who} has no model {model} (HTTP {status}); check both names.")
    if status == 401 or _WRONG_KEY.search(said) or (status == 403 and len(reason.split()) < 2):
        cure = f"check {endpoint.key_variable}" if endpoint.key_variable else "name its variable in Settings"
        return EndpointClosed(f"{who} refused the key (HTTP {status}); {cure}.")
    if status == 404 and model not in reason:
        return ModelFailed(
            f"{who} has nothing at that address ({detail}); {_CHECK_ADDRESS}, and the model's name."
        )
    if status in (403, 404):
        return ModelFailed(
            f"{who} will not serve {model or 'this'} ({detail}); mend that, or choose another model."
        )
    if status == 413 or _OVERFLOW.search(said):
        return overflow(model)
    if status == 429 and _DAILY.search(said):  # the wait that comes with it is the one for a minute's limit
        return ModelFailed(
            f"{who} reports that today's quota is spent ({detail}); raise it, or try tomorrow."
        )
    if status == 429:
        return RateLimited(f"{who} reports a rate limit ({detail}); wait, or lower llm.concurrency.")
    if status >= 500 or status in (408, 409):
        return Passing(f"{who} is failing ({detail}); try again later.")
    refused = BadParameter(f"{who} refused the request ({detail}); try another model.")
    refused.detail = detail
    return refused


def refuses_everything(endpoint: Endpoint, model: str, error: BadParameter) -> str:
    """Return the message for a refusal that has nothing to do with what was asked."""
    key = f"the key in {endpoint.key_variable}" if endpoint.key_variable else "whether it needs a key"
    return (
        f"The endpoint {endpoint.base_url} refuses every request for {model} ({error.detail}); "
        f"mend what it names, and check {key}."
    )


def _unless_a_name(found: re.Match[str]) -> str:
    """Hide what may be part of a key. A parameter such as max_completion_tokens has no digit or capital."""
    return found[0] if re.fullmatch(r"[a-z_.]+", found[0]) else "…"


def own_words(reply: Any) -> Any:
    """Return a failed reply without the model's text or ours, either of which may read like an error."""
    if isinstance(reply, list):
        return list(map(own_words, reply))
    if not isinstance(reply, dict):
        return reply
    inner = [c["error"] for c in reply.get("choices") or () if isinstance(c, dict) and c.get("error")]
    own = {name: own_words(value) for name, value in reply.items() if name not in _ECHOES}
    if inner and not own.get("error"):
        own["error"] = own_words(inner[0])
    return own


def pause_within(body: str) -> float | None:
    """Return the seconds to wait that a response's body names, as Gemini's does, or None."""
    return float(found[1]) if (found := _RETRY_DELAY.search(body)) else None


def status_within(reply: Any) -> int:
    """Return the status of an error inside a reply's body, or 0 if there is none.

    Once generation has begun, gateways report a failure inside a response with status 200.
    """
    for holder in (reply, *(reply.get("choices") or ())):
        error = holder.get("error")
        if isinstance(error, dict):
            code = str(error.get("code"))
            return int(code) if re.fullmatch(r"[45]\d\d", code) else 502
        if error:
            return 502
    return 0


def _message(body: str) -> str:
    """Return the message in a JSON error body, however deeply it is nested, or an empty string."""
    try:
        found = json.loads(body)
    except (ValueError, RecursionError):
        return ""
    while found and isinstance(found, dict | list):
        if isinstance(found, list):
            found = found[0]
        else:
            found = found.get("error") or found.get("message") or found.get("detail")
    return found if isinstance(found, str) else ""
