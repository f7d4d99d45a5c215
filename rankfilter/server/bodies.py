"""What the HTTP routes take and give, for checking requests and for the OpenAPI description."""

from typing import Annotated, Any, Literal

from pydantic import AliasChoices, BaseModel, ConfigDict, Field, StrictInt, model_validator
from pydantic.alias_generators import to_snake

from rankfilter.domain.promises import Promise
from rankfilter.domain.purposes import Purpose, PurposeChoice
from rankfilter.result import Candidate, Criterion, ProviderState, Source

MAX_HITS = 10_000

_Limit = Annotated[StrictInt, Field(ge=0)] | None


class _Asked(BaseModel):
    model_config = ConfigDict(extra="forbid")

    question: str
    criteria: str | None = Field(None, description="What a source must meet, one on each line.")
    fields: dict[str, str] | None = Field(
        None, description="What an LLM should extract: descriptions by name."
    )
    since: str | StrictInt | None = Field(None, description="The earliest date: 2023, 2023-04 or 2023-04-15.")
    until: str | StrictInt | None = Field(None, description="The latest date.")
    site: str | list[str] | None = Field(None, description="The only domains to keep.")
    must: str | None = Field(None, description="A Boolean query that the title and text must match.")
    purpose: PurposeChoice | None = Field(
        None, description="Whether answers or evidence lead. By default, the policy's."
    )
    read: bool = Field(False, description="Read the best pages, and add extracts with checked quotes.")
    only_new: bool = Field(False, description="Leave out what was delivered for the question before.")
    top_n: _Limit = Field(None, description="The most sources to give; 0 for all. By default, the policy's.")
    max_tokens: _Limit = Field(None, description="The most tokens that the sources may take.")
    no_store: bool = Field(False, description="Leave no trace of the question or its hits.")
    all: bool = Field(False, description="Add every candidate, with its decision and why.")


class Filter(_Asked):
    hits: list[dict[str, Any]] = Field(
        max_length=MAX_HITS, description="Objects with any of id, title, snippet, url, doi and date."
    )


class Search(_Asked):
    providers: list[str] | None = Field(None, description="Providers or collections; else the defaults.")
    results: StrictInt | None = Field(None, description="How many to ask of each.")
    queries: list[str] | str | None = Field(
        None,
        validation_alias=AliasChoices("queries", "query"),
        description="What to search for, in the place of the question.",
    )
    rounds: StrictInt | None = Field(
        None, description="Search, read and search again, up to this many times."
    )
    expand: StrictInt = Field(0, description="How many further queries the policy's LLM may write.")


class Explain(BaseModel):
    model_config = ConfigDict(extra="forbid")

    run: StrictInt
    url: str = Field(max_length=10_000, description="The source's address; or its DOI, site, id or title.")


class Rerank(BaseModel):
    """Cohere's request. Keys that mean nothing here are ignored, since clients send them unasked."""

    model: str | None = Field(None, description='Any name. With "filter", dropped documents are left out.')
    query: str
    documents: list[str | dict[str, Any]] = Field(max_length=MAX_HITS)
    top_n: _Limit = None
    rank_fields: list[str] | None = None
    return_documents: bool | None = False
    purpose: PurposeChoice | None = None
    no_store: bool = False

    @model_validator(mode="before")
    @classmethod
    def _heed_every_option(cls, body: object) -> object:
        """Take `noStore` for `no_store`, and refuse an option of the other routes."""
        if not isinstance(body, dict):
            return body
        body = {to_snake(key).replace("-", "_"): value for key, value in body.items()}
        for name in Search.model_fields.keys() - cls.model_fields.keys():
            if body.get(name):
                raise ValueError(f"{name} is no option of rerank; send it to /v1/filter")
        return body


class Context(BaseModel):
    count: int
    new: int
    sources: list[Source]
    warnings: list[str]
    providers: list[ProviderState]
    run: int | None
    policy: int | None
    calibration: Literal["certified", "estimated", "none"]
    promise: Promise | None
    purpose: Purpose | None
    criteria: list[Criterion]
    candidates: list[Candidate] = []


class Explanation(BaseModel):
    found: bool
    delivered: bool | None
    explanation: str
    candidates: list[Candidate]


class Ranked(BaseModel):
    index: int
    relevance_score: float
    decision: Literal["keep", "drop", "unjudged"]
    why: str
    flags: list[str] = []
    document: dict[str, Any] | None = None


class Reranked(BaseModel):
    id: str
    results: list[Ranked]
    meta: dict[str, list[str]]
    run: int | None
    calibration: str
    promise: Promise | None


class Failure(BaseModel):
    message: str
