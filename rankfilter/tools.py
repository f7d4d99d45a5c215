"""Public: the filter as an agent's tools, for function calling and for the MCP server."""

import inspect
import json
import os
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError, validate_call

from rankfilter.api import explain, run_for
from rankfilter.errors import RankfilterError
from rankfilter.support.progress import silent

__all__ = ["Tools"]

_Question = Annotated[str, Field(description="What the sources should help to answer, as a full question.")]
_Read = Annotated[
    bool, Field(description="Also read the best pages, and add extracts with checked quotes. Slower.")
]
_OnlyNew = Annotated[
    bool, Field(description="Leave out the sources that an earlier run of the question had.")
]


class Tools:
    """Threads may share one. Its runs are marked as an agent's, with what the agent was given."""

    def __init__(self, workspace: str | os.PathLike[str] | None = None) -> None:
        self._workspace = workspace
        self._tools: dict[str, Any] = {
            tool.__name__: tool for tool in (self.search, self.filter, self.explain)
        }

    def search(self, question: _Question, read: _Read = False, only_new: _OnlyNew = False) -> dict[str, Any]:
        """Search for sources on a question. Returns those worth reading, best first, without duplicates.
        Check `warnings`: they say when a provider failed, or sources were left unjudged."""
        return run_for(
            "agent", silent, question, read=read, only_new=only_new, workspace=self._workspace
        ).context()

    def filter(
        self,
        question: _Question,
        hits: Annotated[
            list[dict[str, Any]], Field(description="Objects with any of title, snippet, url, doi and date.")
        ],
        read: _Read = False,
        only_new: _OnlyNew = False,
    ) -> dict[str, Any]:
        """Filter search results that you already have. Returns those worth reading, as `search` does."""
        return run_for(
            "agent", silent, question, hits=hits, read=read, only_new=only_new, workspace=self._workspace
        ).context()

    def explain(
        self,
        run: Annotated[int, Field(description="The `run` of an earlier result.")],
        url: Annotated[str, Field(description="The source's address; or its DOI or title.")],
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
