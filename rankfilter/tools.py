"""Public: the filter as an agent's tools, for function calling and for the MCP server."""

import inspect
import json
import os
from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter, ValidationError, validate_call

from rankfilter.api import explain, run_for
from rankfilter.errors import RankfilterError
from rankfilter.support.progress import Progress, silent

__all__ = ["Tools"]

_Question = Annotated[str, Field(description="What the sources should help to answer, as a full question.")]
_Read = Annotated[
    bool, Field(description="Also read the best pages, and add extracts with checked quotes. Slower.")
]
_OnlyNew = Annotated[
    bool, Field(description="Leave out the sources that an earlier run of the question had.")
]
_TopN = Annotated[
    int | None, Field(ge=0, description="The most sources to return. By default, the policy's.")
]
_MaxTokens = Annotated[int | None, Field(ge=0, description="The most tokens that the sources may take.")]
_NoStore = Annotated[
    bool, Field(description="Leave no record of the question or its hits. The run cannot then be explained.")
]
_Purpose = Annotated[
    Literal["auto", "answers", "evidence"] | None,
    Field(
        description="With answers, what answers best leads; with evidence, studies and official sources do."
    ),
]
_Criteria = Annotated[
    str | None, Field(description="What a source must meet, as plain statements, one on each line.")
]
_Fields = Annotated[
    dict[str, str] | None, Field(description="What to extract from each source: descriptions by name.")
]
_Since = Annotated[str | int | None, Field(description="The earliest date: 2023, 2023-04 or 2023-04-15.")]
_Until = Annotated[str | int | None, Field(description="The latest date, likewise.")]
_Site = Annotated[str | list[str] | None, Field(description="The only domains to keep, such as gov.uk.")]
_Must = Annotated[
    str | None, Field(description="A Boolean query that the text must match, as in: randomi* NOT protocol")
]


class Tools:
    """Threads may share one. Its runs are marked as an agent's, with what the agent was given."""

    def __init__(self, workspace: str | os.PathLike[str] | None = None) -> None:
        self._workspace = workspace
        self._progress: Progress = silent
        self._tools: dict[str, Any] = {
            tool.__name__: tool for tool in (self.search, self.filter, self.explain)
        }

    def search(
        self,
        question: _Question,
        read: _Read = False,
        only_new: _OnlyNew = False,
        top_n: _TopN = None,
        max_tokens: _MaxTokens = None,
        no_store: _NoStore = False,
        purpose: _Purpose = None,
        criteria: _Criteria = None,
        fields: _Fields = None,
        since: _Since = None,
        until: _Until = None,
        site: _Site = None,
        must: _Must = None,
    ) -> dict[str, Any]:
        """Search for sources on a question. Returns those worth reading, best first, without duplicates.
        Check `warnings`: they say when a provider failed, or sources were left unjudged."""
        return self._context(
            question=question,
            read=read,
            only_new=only_new,
            top_n=top_n,
            max_tokens=max_tokens,
            no_store=no_store,
            purpose=purpose,
            criteria=criteria,
            fields=fields,
            since=since,
            until=until,
            site=site,
            must=must,
        )

    def filter(
        self,
        question: _Question,
        hits: Annotated[
            list[dict[str, Any]],
            Field(description="Objects with any of title, snippet, url, doi, date and id."),
        ],
        read: _Read = False,
        only_new: _OnlyNew = False,
        top_n: _TopN = None,
        max_tokens: _MaxTokens = None,
        no_store: _NoStore = False,
        purpose: _Purpose = None,
        criteria: _Criteria = None,
        fields: _Fields = None,
        since: _Since = None,
        until: _Until = None,
        site: _Site = None,
        must: _Must = None,
    ) -> dict[str, Any]:
        """Filter search results that you already have. Returns those worth reading, as `search` does."""
        return self._context(
            question=question,
            hits=hits,
            read=read,
            only_new=only_new,
            top_n=top_n,
            max_tokens=max_tokens,
            no_store=no_store,
            purpose=purpose,
            criteria=criteria,
            fields=fields,
            since=since,
            until=until,
            site=site,
            must=must,
        )

    def explain(
        self,
        run: Annotated[int, Field(description="The `run` of an earlier result.")],
        url: Annotated[str, Field(description="The source's address; or its DOI, id or title.")],
    ) -> dict[str, Any]:
        """Say why one source was kept, dropped or never found in a run."""
        return explain(run, url, workspace=self._workspace)

    def schemas(self) -> list[dict[str, Any]]:
        """For the `tools` of a chat completion."""
        return [
            {
                "type": "function",
                "function": {
                    "name": name,
                    "description": inspect.getdoc(tool),
                    "parameters": TypeAdapter(tool).json_schema(),
                },
            }
            for name, tool in self._tools.items()
        ]

    def call(self, name: str, arguments: str | Mapping[str, Any]) -> dict[str, Any]:
        """Runs a model's tool call. A failure comes back as `{"error": ...}`, for the model to read."""
        if name not in self._tools:
            return {"error": f"There is no such tool; use one of {', '.join(self._tools)}."}
        try:
            values = TypeAdapter(dict[str, Any]).validate_python(
                json.loads(arguments) if isinstance(arguments, str) else arguments
            )
            return dict(validate_call(self._tools[name])(**values))
        except json.JSONDecodeError:
            return {"error": "The arguments are not JSON; send one object."}
        except ValidationError as error:
            first = error.errors()[0]
            return {"error": f"{'.'.join(map(str, first['loc'])) or 'arguments'}: {first['msg']}."}
        except RankfilterError as error:
            return {"error": str(error)}

    def _context(self, **arguments: Any) -> dict[str, Any]:
        return run_for("agent", self._progress, self._workspace, **arguments).context()
