"""A policy is everything that decides: rules, thresholds, embedder, judge, rubric and lesson.

A key that a file leaves out has today's default. A stored policy has every key, so a new key needs a
migration that fills it in.
"""

import json
import math
import os
import re
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

import tomli_w
from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, field_validator, model_validator

from rankfilter.domain import addresses
from rankfilter.domain.dates import first_day, is_before
from rankfilter.domain.purposes import PurposeChoice
from rankfilter.errors import RankfilterError
from rankfilter.support import boolean
from rankfilter.support.sections import Section
from rankfilter.support.text import digest

DEFAULT_EMBEDDER = "all-MiniLM-L6-v2"
IMPORTED = "file:"  # starts the name of a judge whose scores were imported, and that cannot be asked
PLUGIN, CROSS_ENCODER = "plugin:", "cross-encoder:"
MAX_EXAMPLES = 20
MAX_PAGES = 200
QUESTION_RULES = ("since", "until", "sites", "must")  # these say what is asked for, as criteria do
QUESTION_KEYS = tuple(f"rules.{name}" for name in QUESTION_RULES)  # the same, as changes to a policy
LLM_BUDGET = 100  # candidates judged in a run, unless the policy says otherwise

Kind = Literal[
    "official", "academic", "reference", "news", "forum", "social", "shop", "press release", "unknown"
]
KINDS: tuple[Kind, ...] = get_args(Kind)

_WHOLE_NUMBER = "a whole number, or 0 to turn it off"


def _plain_domain(text: str) -> str:
    bare = text.removeprefix("*").removeprefix(".")
    url = bare if "://" in bare else f"https://{bare}"
    domain = addresses.domain(url)
    # A path is refused: blocking its whole site would drop more than was asked for.
    if not domain or "/" in addresses.url_keys(url)[0]:
        raise ValueError(f"cannot hold {text!r}; give a domain alone, such as example.org")
    return domain


def _in_one_order(values: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(sorted(set(values)))


def _spelled_as_kind(text: object) -> object:
    return re.sub("[_-]", " ", text.strip().lower()) if isinstance(text, str) else text


def _date(value: object) -> str:
    """Return a date as checked text. It may arrive as a number or a date, which is how TOML reads it."""
    text = str(value).strip()
    try:
        if text:
            if not re.fullmatch(r"\d{4}(-\d\d){0,2}", text):
                raise ValueError
            first_day(text)
    except ValueError:
        raise ValueError(f"cannot be {text[:40]!r}; write a date as 2023, 2023-04 or 2023-04-15") from None
    return text


def _query(text: str) -> str:
    if text:
        boolean.parse(text)
    return text


_Date = Annotated[str, BeforeValidator(_date)]
_Domains = Annotated[
    tuple[Annotated[str, AfterValidator(_plain_domain)], ...],
    AfterValidator(_in_one_order),
    Field(strict=False, description='a list of domains, such as ["example.org"]'),
]
_Kinds = Annotated[
    tuple[Annotated[Kind, BeforeValidator(_spelled_as_kind)], ...],
    AfterValidator(_in_one_order),
    Field(strict=False, description=f"a list of these: {', '.join(KINDS)}"),
]


class Rules(Section):
    """The part of a policy that goes by a source's site, kind, date and words, and needs no model."""

    blocked_domains: _Domains = ()
    blocked_kinds: _Kinds = ()
    trusted_domains: _Domains = ()
    min_snippet_chars: int = Field(default=0, ge=0, description=_WHOLE_NUMBER)
    max_age_days: int = Field(default=0, ge=0, description=_WHOLE_NUMBER)

    since: _Date = ""
    until: _Date = ""
    sites: _Domains = ()
    must: Annotated[str, AfterValidator(_query)] = Field(default="", description="a Boolean query in quotes")

    @field_validator("until")
    @classmethod
    def _not_before_since(cls, until: str, info: ValidationInfo) -> str:
        if is_before(until, info.data.get("since", "")):
            raise ValueError("is before since, which no date could pass; swap them")
        return until

    def as_tight_as(self, old: "Rules") -> bool:
        """Return True if these rules drop all that the old ones did, and trust the same domains."""
        return (
            set(self.blocked_domains) >= set(old.blocked_domains)
            and set(self.blocked_kinds) >= set(old.blocked_kinds)
            and self.trusted_domains == old.trusted_domains
            and self.min_snippet_chars >= old.min_snippet_chars
            and (self.max_age_days or math.inf) <= (old.max_age_days or math.inf)
            and self.since >= old.since
            and f"{self.until}~" <= f"{old.until}~"  # so that a year sorts after its months, and none last
            and (not old.sites or set() < set(self.sites) <= set(old.sites))
            and old.must in ("", self.must)
        )


class KindLists(Section):
    """Domains whose kind the built-in lists lack, or have wrong."""

    official: _Domains = ()
    academic: _Domains = ()
    reference: _Domains = ()
    news: _Domains = ()
    forum: _Domains = ()
    social: _Domains = ()
    shop: _Domains = ()
    press_release: _Domains = ()
    unknown: _Domains = ()


class Example(Section):
    """A reviewer's label, as the judge is shown it."""

    question: str
    document: str  # its key, so that whatever measures the judge can leave it out
    title: str
    text: str
    label: Literal["keep", "drop"]
    note: str = ""


class SecondOpinion(Section):
    """A more expensive judge, which is asked only where the first one gave one of the listed scores."""

    model: str = Field(default="", description="the name of a model")
    scores: Annotated[
        tuple[Annotated[int, Field(ge=0, le=10, strict=True)], ...],
        AfterValidator(lambda scores: tuple(sorted(set(scores)))),
    ] = Field(
        default=(),
        strict=False,
        validate_default=True,
        description="a list of whole scores from 0 to 10, such as [5, 6, 7]",
    )

    @field_validator("scores")
    @classmethod
    def _goes_with_a_model(cls, scores: tuple[int, ...], info: ValidationInfo) -> tuple[int, ...]:
        model = info.data.get("model", "")
        if bool(scores) != (model not in ("", "none")):
            raise ValueError("and model must be given together: whom to ask, and for which first scores")
        return scores


class JudgeChoice(Section):
    """Which judge a policy uses, and what that judge is told."""

    model: str = Field(default="local", min_length=1, description='"local", "none" or the name of a model')
    purpose: PurposeChoice = Field(default="auto", description='"auto", "answers" or "evidence"')
    fallback_models: tuple[Annotated[str, Field(min_length=1)], ...] = Field(
        default=(), strict=False, description="a list of model names"
    )
    rubric: str = Field(default="", max_length=20_000, description="up to 20,000 characters in quotes")
    examples: int = Field(default=0, ge=0, le=MAX_EXAMPLES, description="a whole number up to 20")
    example: tuple[Example, ...] = Field(
        default=(), strict=False, description="the examples as 'rankfilter policy show' prints them, or none"
    )
    kinds: KindLists = KindLists()
    second_opinion: SecondOpinion = SecondOpinion()

    @model_validator(mode="before")
    @classmethod
    def _ignore_version(cls, values: object) -> object:
        """Leave out the judge's version, which policies of format 2 name. Every run now uses today's."""
        if isinstance(values, dict):
            return {key: value for key, value in values.items() if key != "version"}
        return values

    @property
    def first(self) -> "JudgeChoice":
        """Return this judge without its second opinion."""
        return self.model_copy(update={"second_opinion": SecondOpinion()})

    @property
    def second(self) -> "JudgeChoice | None":
        """Return the judge of the second opinion, or None if there is none.

        It has the first judge's rubric, examples and purpose.
        """
        if not self.second_opinion.model:
            return None
        return self.first.model_copy(update={"model": self.second_opinion.model, "fallback_models": ()})

    @property
    def asks_an_llm(self) -> bool:
        """Return True if this judge or its second opinion is an LLM."""
        return self.is_llm or bool(self.second and self.second.is_llm)

    @property
    def entry_point(self) -> str:
        """Return the name that the judge's code is registered under, or "" if there is nothing to ask."""
        if self.model == "none" or self.is_imported:
            return ""
        if self.model.startswith(PLUGIN):
            return self.model.removeprefix(PLUGIN)
        if self.model.startswith(CROSS_ENCODER):
            return "cross-encoder"
        return "local" if self.model == "local" else "llm"

    @property
    def is_told_the_purpose(self) -> bool:
        """Return True if another purpose would need new scores. The local judges score for both at once."""
        return self.asks_an_llm or self.model.startswith(PLUGIN)

    @property
    def is_llm(self) -> bool:
        return self.entry_point == "llm"

    @property
    def is_imported(self) -> bool:
        return self.model.startswith(IMPORTED) or self.second_opinion.model.startswith(IMPORTED)

    @property
    def models(self) -> tuple[str, ...]:
        """Return the model and then its fallbacks, each once."""
        return tuple(dict.fromkeys((self.model, *self.fallback_models)))

    @property
    def instructions(self) -> str:
        """Return a digest of what the user told the judge, or "" if they told it nothing.

        That covers a rubric, examples, kinds, a purpose and a second opinion.
        """
        own: list[object] = []
        if self.asks_an_llm and (self.rubric or self.example):
            own += [self.rubric, [example.model_dump() for example in self.example]]
        if self.entry_point and self.kinds != KindLists():
            own.append(self.kinds.model_dump(exclude_defaults=True))
        if self.is_told_the_purpose and self.purpose != "auto":
            own.append(self.purpose)
        if self.second_opinion.model:
            own.append(self.second_opinion.model_dump())
        return digest(*own) if own else ""


class PageBudget(Section):
    max_pages: int = Field(default=0, ge=0, le=MAX_PAGES, description="a whole number up to 200")


class Learning(Section):
    """Which lesson a policy uses, and how that lesson may drop sources."""

    lesson: Literal["none", "latest"] | Annotated[int, Field(ge=1)] = Field(
        default="latest", description='"latest", "none" or the number of a lesson'
    )
    drops: Literal["on evidence", "by score"] = Field(
        default="on evidence", description='"on evidence" or "by score"'
    )


class Policy(Section):
    """Everything that decides which candidates are kept, apart from the labels."""

    embedder: str = Field(
        default=DEFAULT_EMBEDDER, min_length=1, description="the name of an embedding model"
    )
    min_embedding: float = Field(default=0.25, ge=0, le=1, description="a number from 0 to 1")
    # Above 10, the embedding decides among the tens.
    min_score: float = Field(default=6.0, ge=0, lt=11, description="a number from 0 to below 11")
    max_judged: Literal["auto"] | Annotated[int, Field(ge=0)] = Field(
        default="auto", description='"auto", a whole number, or 0 for all'
    )
    top_n: int = Field(default=0, ge=0, description=_WHOLE_NUMBER)
    drop_unmet: bool = Field(default=True, description="true or false")
    rules: Rules = Rules()
    judge: JudgeChoice = JudgeChoice()
    reading: PageBudget = PageBudget()
    learning: Learning = Learning()

    @property
    def identity(self) -> str:
        """Return a digest that equal policies share."""
        return digest(json.dumps(self.model_dump(mode="json"), sort_keys=True))

    @property
    def budget(self) -> int:
        """Return the most candidates that a run judges, or 0 for all. By default only an LLM has a limit."""
        if self.max_judged == "auto":
            return LLM_BUDGET if self.judge.asks_an_llm else 0
        return self.max_judged

    @property
    def has_judge(self) -> bool:
        return self.judge.model != "none"

    @property
    def has_threshold(self) -> bool:
        return bool(self.min_embedding or (self.min_score and self.has_judge))

    @property
    def learns(self) -> bool:
        return self.learning.lesson != "none"

    def with_judge(self, judge: JudgeChoice) -> "Policy":
        """Return a copy with another judge. If that takes the LLM away, the LLM's budget goes too."""
        budget = "auto" if self.judge.asks_an_llm and not judge.asks_an_llm else self.max_judged
        return self.model_copy(update={"judge": judge, "max_judged": budget})

    def on_scores_of(self, scored_with: "Policy") -> "Policy":
        """Return a copy that can apply to scores which another policy's embedder and judge gave."""
        judge = scored_with.judge
        if not judge.is_told_the_purpose:
            judge = judge.model_copy(update={"purpose": self.judge.purpose})
        return self.model_copy(update={"embedder": scored_with.embedder, "judge": judge})

    def blocking(self, *domains: str) -> "Policy":
        """Return a copy that also blocks these domains."""
        return self.changed(rules={"blocked_domains": [*self.rules.blocked_domains, *domains]})

    def listing(self, rule: str, domain: str, listed: bool) -> "Policy":
        """Return a copy with the domain on one of the rules' lists, or off it if `listed` is False."""
        domains = [each for each in getattr(self.rules, rule) if each != domain]
        if listed:
            domains.append(domain)
        return self.changed(rules={rule: domains})

    def with_reading(self) -> "Policy":
        """Return a copy that reads pages: as many as this policy says, or else ten."""
        return self.changed(reading={"max_pages": self.reading.max_pages or 10})

    def to_toml(self) -> str:
        values: dict[str, Any] = {
            key: int(value) if isinstance(value, float) and value.is_integer() else value
            for key, value in self.model_dump().items()
        }
        values["judge"]["kinds"] = self.judge.kinds.model_dump(exclude_defaults=True)
        values["judge"]["second_opinion"] = self.judge.second_opinion.model_dump(exclude_defaults=True)
        for rare in ("example", "kinds", "second_opinion"):
            if not values["judge"][rare]:
                del values["judge"][rare]
        return tomli_w.dumps(values, multiline_strings=True)


# A review's keeps may score low, so scholarly records are only ranked until somebody sets a threshold.
RANK_ONLY = {"min_embedding": 0.0, "min_score": 0.0}
PRESETS = {"web": Policy(), "literature": Policy().with_values(RANK_ONLY)}


def load_policy(preset_or_path: str | os.PathLike[str]) -> Policy:
    """Return a preset by its name, or the policy in a TOML file."""
    if preset_or_path in PRESETS:
        return PRESETS[str(preset_or_path)]
    path = Path(preset_or_path)
    if not path.exists():
        raise RankfilterError(f"There is no policy file {path}; give a TOML file, or {' or '.join(PRESETS)}.")
    return Policy.from_file(path)
