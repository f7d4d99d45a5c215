"""One exchange through the `openai` client, which is slow to import and checks nothing in a 200."""

import json
import ssl
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any

import openai

from rankfilter.llm import failures
from rankfilter.llm.answers import after_thinking
from rankfilter.llm.endpoints import OPENAI_URL, Endpoint
from rankfilter.llm.failures import EndpointClosed, Passing, TimedOut
from rankfilter.support import network
from rankfilter.support.network import asked_pause
from rankfilter.support.text import one_line, shorten


@dataclass(frozen=True)
class Response:
    status: int
    body: str
    retry_after: float | None = None


@dataclass(frozen=True)
class Completion:
    """A Completion is the content of a successful chat response."""

    text: str = ""
    model: str = ""
    cut_short: bool = False
    refusal: str = ""
    tokens: tuple[int, int, int] | None = None  # prompt, completion, and those of the prompt that were cached


@cache
def _local_tls() -> ssl.SSLContext:
    """Return one context for all local endpoints, since loading its certificates is slow."""
    return ssl.create_default_context()


class Wire:
    """A Wire is the HTTP client for one endpoint. It never retries."""

    def __init__(self, endpoint: Endpoint) -> None:
        if endpoint.base_url == OPENAI_URL and not endpoint.api_key:
            name = endpoint.key_variable or "OPENAI_API_KEY"
            raise EndpointClosed(f"OpenAI needs a key; set {name}, or choose another endpoint or judge.")
        if not all(secret.isascii() and secret.isprintable() for secret in endpoint.secrets):
            raise EndpointClosed("The endpoint's key holds characters that no key has; copy it again.")
        self._endpoint = endpoint
        timeout = openai.Timeout(endpoint.timeout_seconds, connect=5)
        direct = network.is_local(endpoint.base_url) and endpoint.base_url.startswith("http:")
        try:
            self._client = openai.OpenAI(
                base_url=endpoint.base_url,
                api_key=endpoint.api_key or "none",  # the client refuses an empty key; local servers allow it
                timeout=timeout,
                default_headers=endpoint.headers,
                max_retries=0,  # it would retry spent credit too
                http_client=openai.DefaultHttpxClient(
                    trust_env=not direct, verify=_local_tls() if direct else True
                ),
            )
        except Exception:  # each proxy that the environment names is set up here, used or not
            raise EndpointClosed(
                "A proxy in HTTP_PROXY, HTTPS_PROXY or ALL_PROXY cannot be used; "
                "write it like http://host:port or socks5://host:port."
            ) from None
        self._completions = self._client.chat.completions.with_raw_response
        self.close = self._client.close

    def complete(self, model: str, system: str, user: str, parameters: Mapping[str, Any]) -> Response:
        """Send one chat request, and return the response whatever its status."""
        messages: Any = [{"role": "system", "content": system}, {"role": "user", "content": user}]
        return self._send(lambda: self._completions.create(model=model, messages=messages, **parameters))

    def models(self) -> list[str]:
        """Return the sorted names of the models that the endpoint offers."""
        response = self._send(self._client.models.with_raw_response.list)
        if response.status in (401, 403):
            raise failures.classify(self._endpoint, "", response.status, response.body)
        try:
            return sorted({one_line(model["id"]) for model in json.loads(response.body)["data"]})
        except (ValueError, LookupError, TypeError):
            raise EndpointClosed(
                f"The endpoint {self._endpoint.base_url} gave no list of models; check its address, "
                "which usually ends in /v1, or type the model's name."
            ) from None

    def _send(self, request: Callable[[], Any]) -> Response:
        """Make a request, and return its response without secrets. Raise if no API answered it."""
        url = self._endpoint.base_url
        try:
            response = request().http_response
        except openai.APIStatusError as error:
            response = error.response
        except openai.APIConnectionError as error:
            if type(error.__cause__).__name__ in ("ConnectError", "ConnectTimeout", "ProxyError"):
                proxy = network.through(url)
                cure = (
                    "check the proxy, or add the host to NO_PROXY"
                    if proxy
                    else "start it, or correct its address"
                )
                raise EndpointClosed(f"Cannot reach the endpoint {url}{proxy}; {cure}.") from None
            if isinstance(error, openai.APITimeoutError):
                raise TimedOut(
                    f"The endpoint {url} did not answer in time; check it, or raise llm.timeout_seconds."
                ) from None
            raise Passing(f"The endpoint {url} broke the connection; try again later.") from None
        status, body = response.status_code, self._endpoint.without_secrets(response.text)
        with suppress(ValueError, AttributeError, TypeError, RecursionError):
            if status == 200:
                status = failures.status_within(json.loads(body)) or 200
            if status != 200:
                body = json.dumps(failures.own_words(json.loads(body)), ensure_ascii=False)
        if status == 200 and body.lstrip()[:1] == "<":
            raise EndpointClosed(
                f"The endpoint {url} answers with a web page; check its address, which usually ends in /v1, "
                "and that no sign-in page stands before it."
            )
        pause = asked_pause(response.headers)
        if pause is None and status != 200:
            pause = failures.pause_within(body)
        return Response(status, body, pause)


def read_completion(body: str) -> Completion | None:
    """Return the completion in a response's body, or None if the body is malformed."""
    try:
        reply = json.loads(body)
        choice = reply["choices"][0]
        message = choice.get("message") or {}
        ending = one_line(_text(choice.get("finish_reason")))
        cut_short = ending == "length"
        text = _text(message.get("content"))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None
    if not after_thinking(text) and not cut_short:  # under a schema, some put the answer among their thoughts
        text = _text(message.get("reasoning_content") or message.get("reasoning")) or text
    refusal = shorten(one_line(_text(message.get("refusal"))), 160)
    if not refusal and ending.startswith("content_filter"):
        refusal = "its content filter stopped the reply"
    elif not refusal and not text and ending.lower() not in ("", "stop", "length"):
        refusal = f"it stopped for this reason: {shorten(ending, 80)}"
    return Completion(
        text, one_line(_text(reply.get("model"))), cut_short, refusal, _tokens(reply.get("usage"))
    )


def _text(value: object) -> str:
    """Return a message's content as text, whether it is a string or a list of parts."""
    if isinstance(value, list):
        return "".join(_text(part.get("text")) for part in value if isinstance(part, dict))
    return value if isinstance(value, str) else ""


def _tokens(usage: Any) -> tuple[int, int, int] | None:
    """Return the prompt, completion and cached token counts, or None if they are missing or implausible."""
    try:
        cached = (usage.get("prompt_tokens_details") or {}).get("cached_tokens") or 0
        read, total = int(usage["prompt_tokens"]), int(usage.get("total_tokens") or 0)
        # Some count the tokens of thinking only in the total.
        counts = read, max(int(usage["completion_tokens"]), total - read), int(cached)
    except (LookupError, TypeError, AttributeError, ValueError, OverflowError):
        return None
    return counts if counts[0] and all(0 <= count < 10**9 for count in counts) else None
