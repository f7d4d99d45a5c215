"""A policy is everything that decides: rules, thresholds, embedder, judge and rubric."""

import os
from pathlib import Path
from typing import Annotated

import tomli_w
from pydantic import AfterValidator, Field, field_validator

from rankfilter import addresses
from rankfilter.bundled import DATA
from rankfilter.config import Section
from rankfilter.errors import RankfilterError

DEFAULT_EMBEDDER = "all-MiniLM-L6-v2"
PRESETS = ("web", "literature")

_WHOLE_NUMBER = "a whole number, or 0 to turn it off"


def _plain_domain(text: str) -> str:
    bare = text.removeprefix("*").removeprefix(".")
    url = bare if "://" in bare else f"https://{bare}"
    domain = addresses.domain(url)
    # A path is refused: blocking its whole site would drop more than was asked for.
    if not domain or "/" in addresses.url_keys(url)[0]:
        raise ValueError(f"cannot hold {text!r}; give a domain alone, such as example.org")
    return domain


def _off(value: int) -> int:
    if value:
        raise ValueError("is not supported by this version; set it to 0")
    return value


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


class JudgeChoice(Section):
    model: str = Field(default="local", min_length=1, description='"local", "none" or the name of a model')
    fallback_models: tuple[Annotated[str, Field(min_length=1)], ...] = Field(
        default=(), strict=False, description="a list of model names"
    )
    rubric: str = Field(default="", description="text in quotes")
    examples: Annotated[int, AfterValidator(_off)] = Field(default=0, description="0")


class Reading(Section):
    max_pages: Annotated[int, AfterValidator(_off)] = Field(default=0, description="0")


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
    reading: Reading = Reading()

    @property
    def has_judge(self) -> bool:
        return self.judge.model != "none"

    def to_toml(self) -> str:
        values = {
            key: int(value) if isinstance(value, float) and value.is_integer() else value
            for key, value in self.model_dump().items()
        }
        return tomli_w.dumps(values, multiline_strings=True)


def load_policy(preset_or_path: str | os.PathLike[str]) -> Policy:
    if preset_or_path in PRESETS:
        return Policy.from_file(DATA / "policies" / f"{preset_or_path}.toml")
    path = Path(preset_or_path)
    if not path.exists():
        raise RankfilterError(f"There is no policy file {path}; give a TOML file, or {' or '.join(PRESETS)}.")
    return Policy.from_file(path)
