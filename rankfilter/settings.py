"""Settings say who is reviewing and how to reach services. They never decide anything."""

import getpass
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from pydantic import Field, field_validator

from rankfilter import addresses
from rankfilter.config import Section

OPENAI_URL = "https://api.openai.com/v1"


def check_endpoint_url(url: str) -> str:
    """The message never repeats the address, which may hold a key."""
    if url and not addresses.link(url):
        raise ValueError("is not a web address; write it like http://localhost:11434/v1")
    if "@" in urlsplit(url).netloc or "?" in url:
        raise ValueError("cannot hold a password or parameters; put the key in OPENAI_API_KEY")
    return url


class LlmSettings(Section):
    base_url: str = Field(default="", description="a web address in quotes")
    timeout_seconds: int = Field(default=120, ge=1, le=3600, description="a whole number from 1 to 3600")

    _check_url = field_validator("base_url")(check_endpoint_url)


class Settings(Section):
    reviewer: str = Field(default="", max_length=80, description="a name of up to 80 characters")
    llm: LlmSettings = LlmSettings()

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
