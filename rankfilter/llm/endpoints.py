"""OpenAI-compatible endpoints: the ones that we know, and the one that a workspace uses."""

import ipaddress
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal
from urllib.parse import urlsplit

from rankfilter.errors import RankfilterError
from rankfilter.support.text import digest
from rankfilter.workspace import Workspace
from rankfilter.workspace.settings import VARIABLE, check_address

OPENAI_URL = "https://api.openai.com/v1"
_SMALL_CONTEXT = 4_096  # Ollama's default, beyond which it may cut a prompt without a word
_HOSTED_CONTEXT = 32_000
_CONCURRENCY = 12


@dataclass(frozen=True)
class KnownEndpoint:
    """A KnownEndpoint is a preset that Settings offers for a well-known service."""

    url: str
    key_variable: str = "OPENAI_API_KEY"
    concurrency: int = _CONCURRENCY
    headers: tuple[str, ...] = ()  # offered in Settings, for the user to fill in


# A laptop's server works on one request at a time, and those that queue behind it would time out.
KNOWN_ENDPOINTS = {
    "OpenAI": KnownEndpoint(OPENAI_URL),
    "Anthropic": KnownEndpoint("https://api.anthropic.com/v1", "ANTHROPIC_API_KEY"),
    "Gemini": KnownEndpoint("https://generativelanguage.googleapis.com/v1beta/openai", "GEMINI_API_KEY"),
    # This is no valid address, so that no key is sent until the user has filled in their own resource.
    "Azure": KnownEndpoint("https://<resource>.openai.azure.com/openai/v1", "AZURE_OPENAI_API_KEY"),
    "n4n.ai": KnownEndpoint("https://api.n4n.ai/v1", "N4N_API_KEY", headers=("x-routing",)),
    "OpenRouter": KnownEndpoint("https://openrouter.ai/api/v1", "OPENROUTER_API_KEY"),
    "Ollama": KnownEndpoint("http://localhost:11434/v1", "", 1),
    "llama.cpp": KnownEndpoint("http://localhost:9931/v1", "", 1),
    "vLLM": KnownEndpoint("http://localhost:8000/v1", "VLLM_API_KEY"),
    "LM Studio": KnownEndpoint("http://localhost:1234/v1", "", 1),
}


@dataclass(frozen=True)
class Endpoint:
    """An Endpoint holds all that is needed to call an LLM service, with its key and headers filled in."""

    base_url: str
    timeout_seconds: int
    concurrency: int
    context_tokens: int
    nearby: bool  # on this computer or its network
    key_variable: str
    prices: Mapping[str, Sequence[float]]
    identity: tuple[object, ...]  # all that may choose another model behind one name; it holds no secret
    api_key: str = field(repr=False)
    headers: Mapping[str, str] = field(repr=False)
    secrets: tuple[str, ...] = field(repr=False)
    temperature: float | Literal["auto"] = "auto"
    reasoning_effort: str = ""

    @property
    def name(self) -> str:
        """Return the address, with a short hash of any options that may change the answers."""
        url, *options = self.identity
        return f"{url} (options {digest(options)[:6]})" if options else f"{url}"

    def temperature_for(self, model: str) -> float | None:
        """Return the temperature to send, or None to leave it to the endpoint."""
        if self.temperature != "auto":
            return self.temperature
        # Google warns that from Gemini 3 on, a model can loop at a low temperature.
        return None if re.search(r"gemini-(?![12]\b)", model) else 0

    def cost(self, model: str, prompt_tokens: int, completion_tokens: int) -> float | None:
        """Return what these tokens cost, or None if the model has no price. Prices are per million tokens."""
        if price := self.prices.get(model):
            return (prompt_tokens * price[0] + completion_tokens * price[1]) / 1e6
        return None

    def without_secrets(self, text: str) -> str:
        for secret in self.secrets:
            if len(secret) >= 8:  # local servers take placeholders such as "ollama", which are also words
                text = text.replace(secret, "[key]")
        return text


def endpoint_of(workspace: Workspace) -> Endpoint:
    """Return the endpoint that the workspace's settings and variables describe."""
    settings, variables = workspace.settings().llm, workspace.variables
    try:
        url = (settings.base_url or check_address(variables.get("OPENAI_BASE_URL")) or OPENAI_URL).rstrip("/")
    except ValueError as error:
        raise RankfilterError(f"OPENAI_BASE_URL {error}.") from None
    known = url.replace("//127.0.0.1:", "//localhost:")
    preset = next((preset for preset in KNOWN_ENDPOINTS.values() if preset.url == known), KnownEndpoint(url))
    variable = variables.get if settings.base_url else variables.for_address("OPENAI_BASE_URL")
    key = variable(settings.key_variable) if settings.key_variable else ""
    named = {name: variable(name) for value in settings.headers.values() for name in VARIABLE.findall(value)}
    headers = {
        name: VARIABLE.sub(lambda found: named[found[1]], value) for name, value in settings.headers.items()
    }
    sampling = settings.model_dump(include={"temperature", "reasoning_effort"}, exclude_defaults=True)
    return Endpoint(
        base_url=url,
        timeout_seconds=settings.timeout_seconds,
        concurrency=settings.concurrency or preset.concurrency,
        context_tokens=settings.context_tokens or (_SMALL_CONTEXT if _is_nearby(url) else _HOSTED_CONTEXT),
        nearby=_is_nearby(url),
        key_variable=settings.key_variable,
        prices=settings.prices,
        identity=(url, *sorted(item for item in settings.headers.items() if item[1]), *sampling.items()),
        api_key=key,
        headers={name: value for name, value in headers.items() if value},
        secrets=(key, *named.values()),
        temperature=settings.temperature,
        reasoning_effort=settings.reasoning_effort,
    )


def _is_nearby(url: str) -> bool:
    """Return True if the address is on this computer or its local network."""
    host = urlsplit(url).hostname or ""
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return bool(re.search(r"^[^.]+$|\.(local|lan|internal)$", host))
