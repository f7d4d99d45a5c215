"""What the HTTP routes take and give, for checking requests and for the OpenAPI description."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, StrictInt, model_validator
from pydantic.alias_generators import to_snake

from rankfilter.domain.promises import Promise
from rankfilter.domain.purposes import Purpose, PurposeChoice
from rankfilter.options import FilterOptions, SearchOptions
from rankfilter.result import Candidate, Criterion, ProviderState, Source

MAX_HITS = 10_000

_Limit = Annotated[StrictInt, Field(ge=0)] | None


class _WithCandidates(BaseModel):
    """Unlike a model's tool call, a program's request must give a number as a number."""

    model_config = ConfigDict(strict=True)

    all: bool = Field(False, description="Add every candidate, with its decision and why.")


class Filter(FilterOptions, _WithCandidates):
    hits: list[dict[str, Any]] = Field(
        max_length=MAX_HITS, description="Objects with any of id, title, snippet, url, doi and date."
    )


class Search(SearchOptions, _WithCandidates):
    pass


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
