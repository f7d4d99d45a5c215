"""A call's options as JSON gives them. The HTTP service and the agents' tools both build on these."""

from typing import Annotated

from pydantic import AliasChoices, BaseModel, ConfigDict, Field

from rankfilter.domain.purposes import PurposeChoice

Limit = Annotated[int, Field(ge=0)] | None


class Arguments(BaseModel):
    """This refuses an argument that it does not know, which would otherwise be ignored in silence."""

    model_config = ConfigDict(extra="forbid")


class Question(Arguments):
    question: str = Field(
        description="What the sources should help to answer. Keep it the same while you research it."
    )


class Options(Question):
    """Every call that makes a run takes these options."""

    only_new: bool = Field(
        False, description="Leave out the sources that were given for this question before."
    )
    top_n: Limit = Field(None, description="The most sources to return; 0 for all. By default, the policy's.")
    max_tokens: Limit = Field(None, description="The most tokens that the sources may take; 0 for no limit.")
    no_store: bool = Field(
        False, description="Leave no record of the question or its hits. The run cannot then be explained."
    )
    purpose: PurposeChoice | None = Field(
        None,
        description="With answers, what answers best leads; with evidence, studies and official sources do.",
    )
    criteria: str | None = Field(
        None, description="What a source must meet, as plain statements, one on each line."
    )
    fields: dict[str, str] | None = Field(
        None, description="What to extract from each source: descriptions by name."
    )
    since: str | int | None = Field(None, description="The earliest date: 2023, 2023-04 or 2023-04-15.")
    until: str | int | None = Field(None, description="The latest date, likewise.")
    site: str | list[str] | None = Field(None, description="The only domains to keep, such as gov.uk.")
    must: str | None = Field(
        None, description="A Boolean query that the text must match, as in: randomi* NOT protocol"
    )


class FilterOptions(Options):
    read: bool = Field(
        False, description="Also read the best pages, and add extracts with checked quotes. Slower."
    )


class SearchOptions(FilterOptions):
    queries: list[str] | str | None = Field(
        None,
        validation_alias=AliasChoices("queries", "query"),
        description=(
            "Words to search for, in the place of the question. The results are judged against the question."
        ),
    )
    providers: list[str] | str | None = Field(
        None, description="Providers or collections. By default, the usual ones."
    )
    results: int | None = Field(None, description="How many results to ask of each provider.")
    expand: int = Field(0, description="How many further queries the filter's own LLM may write.")
    rounds: int | None = Field(
        None, description="Search, read and search again, up to this many times. It can take minutes."
    )
