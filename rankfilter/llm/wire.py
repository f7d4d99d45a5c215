"""One exchange through the `openai` client, which is slow to import and checks nothing in a 200."""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import openai

from rankfilter.llm import failures
from rankfilter.llm.answers import after_thinking
from rankfilter.llm.endpoints import OPENAI_URL, Endpoint
from rankfilter.llm.failures import EndpointClosed, Passing, TimedOut
from rankfilter.support.retry import asked_pause
from rankfilter.support.text import one_line, shorten


@dataclass(frozen=True)
class Response:
    status: int
    body: str
    retry_after: float | None = None


@dataclass(frozen=True)
class Completion:
    text: str = ""
    model: str = ""
    cut_short: bool = False
    refusal: str = ""
    tokens: tuple[int, int, int] | None = None  # prompt, completion, and those of the prompt that were cached


class Wire:
    def __init__(self, endpoint: Endpoint) -> None:
        if endpoint.base_url == OPENAI_URL and not endpoint.api_key:
            name = endpoint.key_variable or "OPENAI_API_KEY"
            raise EndpointClosed(f"OpenAI needs a key; set {name}, or choose another endpoint or judge.")
        if not all(secret.isascii() and secret.isprintable() for secret in endpoint.secrets):
            raise EndpointClosed("The endpoint's key holds characters that no key has; copy it again.")
        self._endpoint = endpoint
        self._client = openai.OpenAI(
            base_url=endpoint.base_url,
            api_key=endpoint.api_key or "none",  # the client refuses an empty key, which local servers allow
            timeout=openai.Timeout(endpoint.timeout_seconds, connect=5),
            default_headers=endpoint.headers,
            max_retries=0,  # it would retry spent credit too
        )
        self._completions = self._client.chat.completions.with_raw_response
        self.close = self._client.close

    def complete(self, model: str, system: str, user: str, parameters: Mapping[str, Any]) -> Response:
        messages: Any = [{"role": "system", "content": system}, {"role": "user", "content": user}]
        return self._send(lambda: self._completions.create(model=model, messages=messages, **parameters))

    def models(self) -> list[str]:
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
        url = self._endpoint.base_url
        try:
            response = request().http_response
        except openai.APIStatusError as error:
            response = error.response
        except openai.APIConnectionError as error:
            if type(error.__cause__).__name__ in ("ConnectError", "ConnectTimeout"):
                raise EndpointClosed(
                    f"Cannot reach the endpoint {url}; start it, or correct its address."
                ) from None
            if isinstance(error, openai.APITimeoutError):
                raise TimedOut(
                    f"The endpoint {url} did not answer in time; check it, or raise llm.timeout_seconds."
                ) from None
            raise Passing(f"The endpoint {url} broke the connection; try again later.") from None
        status, body = response.status_code, self._endpoint.without_secrets(response.text)
        with suppress(ValueError, AttributeError, TypeError, RecursionError):
            status = (status == 200 and failures.status_within(json.loads(body))) or status
        return Response(status, body, asked_pause(response.headers))


def read_completion(body: str) -> Completion | None:
    try:
        reply = json.loads(body)
        choice = reply["choices"][0]
        message, cut_short = choice["message"], choice.get("finish_reason") == "length"
        text = _text(message.get("content"))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None
    if not after_thinking(text) and not cut_short:  # under a schema, some put the answer among their thoughts
        text = _text(message.get("reasoning_content") or message.get("reasoning")) or text
    filtered = (
        "its content filter stopped the reply" if choice.get("finish_reason") == "content_filter" else ""
    )
    refusal = shorten(one_line(_text(message.get("refusal"))), 160) or filtered
    return Completion(
        text, one_line(_text(reply.get("model"))), cut_short, refusal, _tokens(reply.get("usage"))
    )


def _text(value: object) -> str:
    if isinstance(value, list):
        return "".join(_text(part.get("text")) for part in value if isinstance(part, dict))
    return value if isinstance(value, str) else ""


def _tokens(usage: Any) -> tuple[int, int, int] | None:
    try:
        cached = (usage.get("prompt_tokens_details") or {}).get("cached_tokens") or 0
        counts = int(usage["prompt_tokens"]), int(usage["completion_tokens"]), int(cached)
    except (LookupError, TypeError, AttributeError, ValueError, OverflowError):
        return None
    return counts if counts[0] and all(0 <= count < 10**9 for count in counts) else None
