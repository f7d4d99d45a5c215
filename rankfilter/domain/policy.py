"""A policy is everything that decides: rules, thresholds, embedder, judge and rubric.

A default here is never changed, and a new key's default is what policies did before it existed. So a stored
policy, or a file that leaves a key out, means the same in every release.
"""

import json
import os
from pathlib import Path
from typing import Annotated, Literal

import tomli_w
from pydantic import AfterValidator, Field, field_validator

from rankfilter.domain import addresses
from rankfilter.errors import RankfilterError
from rankfilter.support.bundled import DATA
from rankfilter.support.sections import Section
from rankfilter.support.text import digest

DEFAULT_EMBEDDER = "all-MiniLM-L6-v2"
PRESETS = ("web", "literature")
IMPORTED = "file:"  # starts the name of a judge whose scores were imported, and that cannot be asked
PLUGIN = "plugin:"
MAX_EXAMPLES = 20
MAX_PAGES = 200

_WHOLE_NUMBER = "a whole number, or 0 to turn it off"


def _plain_domain(text: str) -> str:
    bare = text.removeprefix("*").removeprefix(".")
    url = bare if "://" in bare else f"https://{bare}"
    domain = addresses.domain(url)
    # A path is refused: blocking its whole site would drop more than was asked for.
    if not domain or "/" in addresses.url_keys(url)[0]:
        raise ValueError(f"cannot hold {text!r}; give a domain alone, such as example.org")
    return domain


class Rules(Section):
    blocked_domains: tuple[Annotated[str, AfterValidator(_plain_domain)], ...] = Field(
        default=(), strict=False, description='a list of domains, such as ["example.org"]'
    )
    min_snippet_chars: int = Field(default=40, ge=0, description=_WHOLE_NUMBER)
    max_age_days: int = Field(default=730, ge=0, description=_WHOLE_NUMBER)

    @field_validator("blocked_domains")
    @classmethod
    def _in_one_order(cls, domains: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(sorted(set(domains)))


class Example(Section):
    """A reviewer's label, as the judge is shown it."""

    question: str
    document: str  # its key, so that whatever measures the judge can leave it out
    title: str
    text: str
    label: Literal["keep", "drop"]
    note: str = ""


class JudgeChoice(Section):
    model: str = Field(default="local", min_length=1, description='"local", "none" or the name of a model')
    # Of the local judge, and of an LLM's built-in rubric and prompt.
    version: Literal[1] = Field(default=1, description="1, or upgrade rankfilter for a later one")
    fallback_models: tuple[Annotated[str, Field(min_length=1)], ...] = Field(
        default=(), strict=False, description="a list of model names"
    )
    rubric: str = Field(default="", max_length=20_000, description="up to 20,000 characters in quotes")
    examples: int = Field(default=0, ge=0, le=MAX_EXAMPLES, description="a whole number up to 20")
    example: tuple[Example, ...] = Field(
        default=(), strict=False, description="the examples as 'rankfilter policy show' prints them, or none"
    )

    @property
    def entry_point(self) -> str:
        """The name that its code is registered under; empty if there is nothing to ask."""
        if self.model == "none" or self.is_imported:
            return ""
        return (
            self.model.removeprefix(PLUGIN)
            if self.model.startswith(PLUGIN) or self.model == "local"
            else "llm"
        )

    @property
    def is_llm(self) -> bool:
        return self.entry_point == "llm"

    @property
    def is_imported(self) -> bool:
        return self.model.startswith(IMPORTED)

    @property
    def models(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((self.model, *self.fallback_models)))

    @property
    def instructions(self) -> str:
        """Names the rubric with its examples; empty for the built-in one alone."""
        own = self.is_llm and (self.rubric or self.example)
        return digest(self.rubric, [example.model_dump() for example in self.example]) if own else ""


class PageBudget(Section):
    max_pages: int = Field(default=0, ge=0, le=MAX_PAGES, description="a whole number up to 200")


class Policy(Section):
    embedder: str = Field(
        default=DEFAULT_EMBEDDER, min_length=1, description="the name of an embedding model"
    )
    min_embedding: float = Field(default=0.25, ge=0, le=1, description="a number from 0 to 1")
    # Above 10, the embedding breaks ties among the judge's tens.
    min_score: float = Field(default=6.0, ge=0, lt=11, description="a number from 0 to below 11")
    max_judged: int = Field(default=100, ge=0, description=_WHOLE_NUMBER)
    rules: Rules = Rules()
    judge: JudgeChoice = JudgeChoice()
    reading: PageBudget = PageBudget()

    @property
    def identity(self) -> str:
        """Only what differs from the defaults counts, so that a new key leaves it as it was."""
        return digest(json.dumps(self.model_dump(mode="json", exclude_defaults=True), sort_keys=True))

    @property
    def has_judge(self) -> bool:
        return self.judge.model != "none"

    def blocking(self, domain: str) -> "Policy":
        return self.changed(rules={"blocked_domains": [*self.rules.blocked_domains, domain]})

    def with_reading(self) -> "Policy":
        return self.changed(reading={"max_pages": self.reading.max_pages or 10})

    def to_toml(self) -> str:
        values = {
            key: int(value) if isinstance(value, float) and value.is_integer() else value
            for key, value in self.model_dump(
                exclude={"judge": {"example"}} if not self.judge.example else None
            ).items()
        }
        return tomli_w.dumps(values, multiline_strings=True)


def load_policy(preset_or_path: str | os.PathLike[str]) -> Policy:
    if preset_or_path in PRESETS:
        return Policy.from_file(DATA / "policies" / f"{preset_or_path}.toml")
    path = Path(preset_or_path)
    if not path.exists():
        raise RankfilterError(f"There is no policy file {path}; give a TOML file, or {' or '.join(PRESETS)}.")
    return Policy.from_file(path)
