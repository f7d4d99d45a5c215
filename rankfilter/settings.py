"""Settings say who is reviewing and how to reach services. They never decide anything."""

import getpass
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from pydantic import Field, field_validator

from rankfilter import addresses
from rankfilter.config import Section

OPENAI_URL = "https://api.openai.com/v1"
MAX_RESULTS = 1000


def check_address(url: str) -> str:
    """The message never repeats the address, which may hold a key."""
    if url and not addresses.link(url):
        raise ValueError("is not a web address; write it like http://localhost:8080")
    if "@" in urlsplit(url).netloc or "?" in url:
        raise ValueError("cannot hold a password or parameters; keys belong in the environment")
    return url


class LlmSettings(Section):
    base_url: str = Field(default="", description="a web address in quotes")
    timeout_seconds: int = Field(default=120, ge=1, le=3600, description="a whole number from 1 to 3600")

    _check_url = field_validator("base_url")(check_address)


class SearchSettings(Section):
    providers: tuple[str, ...] = Field(
        default=("ddgs", "wikipedia"), strict=False, description='a list of names, such as ["ddgs"]'
    )
    results: int = Field(default=20, ge=1, le=MAX_RESULTS, description="a whole number from 1 to 1000")
    timeout_seconds: int = Field(default=20, ge=1, le=600, description="a whole number from 1 to 600")
    contact: str = Field(default="", pattern=r"^[ -~]*$", description="an e-mail or web address, in ASCII")


class Settings(Section):
    reviewer: str = Field(default="", max_length=80, description="a name of up to 80 characters")
    llm: LlmSettings = LlmSettings()
    search: SearchSettings = SearchSettings()
    providers: dict[str, dict[str, str]] = Field(
        default_factory=dict, description='a table for each, such as [providers.searxng] with url = "..."'
    )

    @field_validator("providers", mode="before")
    @classmethod
    def _check_providers(cls, providers: object) -> object:
        """No message repeats a value, which may be a key that was put here by mistake."""
        for name, options in providers.items() if isinstance(providers, dict) else ():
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
        try:
            return self.reviewer or getpass.getuser()
        except (KeyError, OSError):  # a container's user may have no name
            return "reviewer"


@dataclass(frozen=True)
class Endpoint:
    base_url: str
    timeout_seconds: int
    api_key: str = field(default="", repr=False)
