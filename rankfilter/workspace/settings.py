"""Settings say who is reviewing and how to reach services. They never decide anything."""

import getpass
import re
from typing import Annotated, Literal
from urllib.parse import urlsplit

from pydantic import Field, field_validator

from rankfilter.domain import addresses
from rankfilter.support.sections import Section

VARIABLE = re.compile(r"\$\{(\w*(?:KEY|TOKEN))\}")  # in a header's value; other secrets cannot be sent
MAX_RESULTS = 1000


def check_address(url: str) -> str:
    """Return the address, or raise ValueError if it is no web address or has a password or parameters.

    An empty one passes. The message never repeats the address, which may hold a key.
    """
    if url and not addresses.link(url):
        raise ValueError("is not a web address; write it like http://localhost:8080")
    if "@" in urlsplit(url).netloc or "?" in url:
        raise ValueError("cannot hold a password or parameters; keys belong in the environment")
    return url


class LlmSettings(Section):
    base_url: str = Field(default="", description="a web address in quotes")
    key_variable: str = Field(default="OPENAI_API_KEY", description="a variable's name in quotes")
    headers: dict[str, str] = Field(default_factory=dict, description="a table of names and values")
    timeout_seconds: int = Field(default=120, ge=1, le=3600, description="a whole number from 1 to 3600")
    concurrency: int = Field(
        default=0, ge=0, le=64, description="a whole number up to 64, or 0 for the usual"
    )
    context_tokens: int = Field(default=0, ge=0, description="a whole number, or 0 for the usual")
    temperature: Annotated[float, Field(ge=0, le=2)] | Literal["auto"] = Field(
        default="auto", description='a number from 0 to 2, or "auto"'
    )
    reasoning_effort: str = Field(
        default="", pattern=r"^[a-z]{0,12}$", description='a word that the endpoint knows, such as "low"'
    )
    prices: dict[str, Annotated[list[Annotated[float, Field(ge=0)]], Field(min_length=2, max_length=2)]] = (
        Field(
            default_factory=dict,
            description="for each model, what a million tokens in and out cost: [0.15, 0.6]",
        )
    )

    _check_url = field_validator("base_url")(check_address)

    @field_validator("key_variable")
    @classmethod
    def _check_variable(cls, name: str) -> str:
        if name and not re.fullmatch(r"[A-Z0-9_]*(KEY|TOKEN)", name):
            raise ValueError("takes the name of a variable, such as OPENAI_API_KEY, and never the key")
        return name

    @field_validator("headers")
    @classmethod
    def _check_headers(cls, headers: dict[str, str]) -> dict[str, str]:
        for name, value in headers.items():
            if not re.fullmatch(r"[A-Za-z0-9_-]+", name) or not (value.isascii() and value.isprintable()):
                raise ValueError("must be plain ASCII, with one name and one value each")
            is_secret = re.search("auth|key|token|secret|password|cookie", name, re.IGNORECASE)
            if is_secret and not VARIABLE.search(value):
                raise ValueError(f"cannot store a secret in {name}; write ${{MY_KEY}}, and set that variable")
        return headers


class ReadingSettings(Section):
    reach: Literal["public", "loopback", "any"] = Field(
        default="public", description='"public", "loopback" or "any"'
    )
    timeout_seconds: int = Field(default=20, ge=1, le=600, description="a whole number from 1 to 600")
    max_megabytes: int = Field(default=10, ge=1, le=100, description="a whole number from 1 to 100")
    requests_per_host: int = Field(default=20, ge=1, description="a whole number from 1")


class SearchSettings(Section):
    providers: tuple[str, ...] = Field(
        default=("ddgs", "wikipedia"), strict=False, description='a list of names, such as ["ddgs"]'
    )
    results: int = Field(default=20, ge=1, le=MAX_RESULTS, description="a whole number from 1 to 1000")
    timeout_seconds: int = Field(default=20, ge=1, le=600, description="a whole number from 1 to 600")
    contact: str = Field(default="", pattern=r"^[ -~]*$", description="an e-mail or web address, in ASCII")


class RoundsSettings(Section):
    max_pages: int = Field(default=30, ge=1, le=1000, description="a whole number from 1 to 1000")
    max_cost: float = Field(default=1.0, gt=0, description="an amount above 0, in the unit of llm.prices")


class TeamSettings(Section):
    overlap: float = Field(default=0.0, ge=0, le=1, description="a share from 0 to 1")
    allowed: tuple[str, ...] = Field(default=(), strict=False, description="a list of e-mail addresses")
    admins: tuple[str, ...] = Field(default=(), strict=False, description="a list of e-mail addresses")
    public_url: str = Field(default="", description="the app's web address in quotes")
    oidc_url: str = Field(default="", description="the provider's openid-configuration address in quotes")
    client_id: str = Field(default="", description="text in quotes")
    proxy_header: str = Field(default="", description="a header's name in quotes")

    _check_urls = field_validator("public_url", "oidc_url")(check_address)


class Settings(Section):
    reviewer: str = Field(default="", max_length=80, description="a name of up to 80 characters")
    keep_calls_days: int = Field(
        default=30, ge=0, le=36_500, description="a whole number of days, or 0 to keep them for ever"
    )
    llm: LlmSettings = LlmSettings()
    search: SearchSettings = SearchSettings()
    reading: ReadingSettings = ReadingSettings()
    rounds: RoundsSettings = RoundsSettings()
    team: TeamSettings = TeamSettings()
    providers: dict[str, dict[str, str]] = Field(
        default_factory=dict, description='a table for each, such as [providers.searxng] with url = "..."'
    )

    @field_validator("providers", mode="before")
    @classmethod
    def _check_providers(cls, providers: object) -> object:
        """Check each provider's table.

        No message repeats a value, which may be a key that was put here by mistake.
        """
        if not isinstance(providers, dict):
            return providers  # pydantic's own check refuses it
        for name, options in providers.items():
            if not isinstance(options, dict) or not all(isinstance(value, str) for value in options.values()):
                raise ValueError(
                    f"has a bad entry {name}; write [providers.{name}], with each value in quotes"
                )
            try:
                check_address(options.get("url", ""))
            except ValueError as error:
                raise ValueError(f"has an address for {name} that {error}") from None
        return providers

    @property
    def reviewer_name(self) -> str:
        """The reviewer's name from the settings, or else the name of the system's user."""
        try:
            return self.reviewer or getpass.getuser()
        except (KeyError, OSError):  # a container's user may have no name
            return "reviewer"
