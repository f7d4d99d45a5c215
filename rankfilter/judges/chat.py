"""One request to an OpenAI-compatible endpoint, with each failure put in plain words."""

import json
from dataclasses import dataclass

import openai

from rankfilter.errors import RankfilterError
from rankfilter.settings import OPENAI_URL, Endpoint
from rankfilter.text import one_line, shorten


class RequestRefused(RankfilterError):
    """The endpoint works, but not for this request; another request may still succeed."""


@dataclass(frozen=True)
class Reply:
    text: str
    model: str


class Chat:
    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._client = openai.OpenAI(
            base_url=endpoint.base_url,
            api_key=endpoint.api_key or "none",  # the client refuses an empty key, which local servers allow
            timeout=openai.Timeout(endpoint.timeout_seconds, connect=5),
        )

    def ask(self, model: str, system: str, user: str) -> Reply:
        url, key = self._endpoint.base_url, self._endpoint.api_key
        if url == OPENAI_URL and not key:
            raise RankfilterError(
                f"The judge {model} needs a key; set OPENAI_API_KEY, or name another endpoint or judge."
            )
        if not (key.isascii() and key.isprintable()):
            raise RankfilterError("OPENAI_API_KEY holds characters that no key has; copy it again.")
        try:
            response = self._client.chat.completions.with_raw_response.create(
                model=model,
                messages=[{"role": "system", "content": system}, {"role": "user", "content": user}],
            )
        except openai.APITimeoutError:
            raise RankfilterError(
                f"The endpoint {url} did not answer in time; check it, or raise llm.timeout_seconds."
            ) from None
        except openai.APIConnectionError:
            raise RankfilterError(
                f"Cannot reach the endpoint {url}; start it, or correct its address."
            ) from None
        except openai.APIStatusError as error:
            raise self._explain(error, model) from None
        return self._read(response.http_response.text, model)

    def _read(self, body: str, model: str) -> Reply:
        """The client does not check a 200, which may hold an error or a web page."""
        try:
            completion = json.loads(body)
            text = completion["choices"][0]["message"]["content"]
        except (ValueError, LookupError, TypeError):
            return Reply("", model)
        served = completion.get("model")
        return Reply(
            self._without_key(text) if isinstance(text, str) else "",
            one_line(self._without_key(served)) if served and isinstance(served, str) else model,
        )

    def _explain(self, error: openai.APIStatusError, model: str) -> RankfilterError:
        url, status = self._endpoint.base_url, error.status_code
        if status in (401, 403):  # these replies may quote part of the key, so they are never repeated
            return RankfilterError(
                f"The endpoint {url} refused the key (HTTP {status}); check OPENAI_API_KEY."
            )
        if status == 404:
            return RankfilterError(f"The endpoint {url} has no model {model} (HTTP 404); check both names.")
        if status in (402, 429):
            return RankfilterError(
                f"The endpoint {url} reports a rate limit or no credit (HTTP {status}); wait, or add credit."
            )
        said = error.body.get("message", error.body) if isinstance(error.body, dict) else error.body
        detail = f"HTTP {status}: {shorten(one_line(self._without_key(str(said or 'no details'))), 160)}"
        if status >= 500:
            return RankfilterError(f"The endpoint {url} is failing ({detail}); try again later.")
        return RequestRefused(f"The endpoint {url} refused the request ({detail}); try another model.")

    def _without_key(self, text: str) -> str:
        key = self._endpoint.api_key
        # Local servers take placeholders such as "ollama", which are also words.
        return text.replace(key, "[key]") if len(key) >= 8 else text
