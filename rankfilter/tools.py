"""The public interface to the filter as an agent's tools, for function calling and the MCP server."""

import inspect
import json
import os
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field, ValidationError

from rankfilter.api import explain, run_for
from rankfilter.errors import RankfilterError
from rankfilter.options import Arguments, FilterOptions, Options, Question, SearchOptions
from rankfilter.result import Result
from rankfilter.support.progress import Progress, silent

__all__ = ["Tools"]

# Common clients refuse a reply of more than 25,000 tokens, and MCP sends each one twice.
_MOST_TOKENS = 12_000
_MOST_BRIEF_CHARS = 36_000
_MOST_PAGES = 10


class _Filter(FilterOptions):
    hits: list[dict[str, Any]] = Field(
        description="Objects with any of title, snippet, url, doi, date and id."
    )


class _Read(Options):
    urls: list[Annotated[str, Field(pattern="^https?://")]] = Field(
        min_length=1, max_length=_MOST_PAGES, description="The web addresses to read."
    )


class _Brief(Question):
    only_checked: bool = Field(False, description="Only the sources that a person kept.")


class _Explain(Arguments):
    run: int = Field(description="The `run` of an earlier result.")
    url: str = Field(description="The source's address; or its DOI, id or title.")


_ARGUMENTS: dict[str, type[Arguments]] = {
    "search": SearchOptions,
    "filter": _Filter,
    "explain": _Explain,
    "read": _Read,
    "brief": _Brief,
}


class Tools:
    """This offers the filter to an agent. Threads may share one instance.

    Its runs are marked as an agent's, and are stored with what the agent was given.
    """

    def __init__(
        self, workspace: str | os.PathLike[str] | None = None, *, progress: Progress = silent
    ) -> None:
        self._workspace = workspace
        self._progress = progress

    def search(self, question: str, **options: Any) -> dict[str, Any]:
        """Search for sources on a question. Returns those worth reading, best first, without duplicates.
        To follow up, keep the question and give other `queries`; stop when `new` is 0.
        Check `warnings`: they say when a provider failed, or sources were left unjudged or cut."""
        return self._run(**_checked(SearchOptions, {"question": question, **options})).context()

    def filter(self, question: str, hits: list[dict[str, Any]], **options: Any) -> dict[str, Any]:
        """Filter search results that you already have. Returns those worth reading, as `search` does."""
        return self._run(**_checked(_Filter, {"question": question, "hits": hits, **options})).context()

    def read(self, question: str, urls: list[str], **options: Any) -> dict[str, Any]:
        """Read pages whose addresses you know. Returns what each says on the question, with quotes
        and links. `left_out` says why any other was not returned."""
        arguments = _checked(_Read, {"question": question, "urls": urls, **options})
        hits = [{"url": url} for url in arguments.pop("urls")]
        result = self._run(hits=hits, read=True, **arguments)
        given = {source.url for source in result.sources}
        left_out = [
            {"url": each.url, "why": "you were given it before" if each.decision == "keep" else each.why}
            for each in result.candidates
            if each.url not in given and any(hit.source == "hits" for hit in each.hits)
        ]
        return result.context() | {"left_out": left_out}

    def brief(self, question: str, **options: Any) -> dict[str, Any]:
        """Give the cited list of all that was kept for a question, in all its runs, as Markdown."""
        from rankfilter.decisions.whole import load_whole
        from rankfilter.exchange.brief import brief
        from rankfilter.exchange.brief_formats import as_short_markdown
        from rankfilter.workspace import Workspace

        arguments = _checked(_Brief, {"question": question, **options})
        with Workspace(self._workspace) as workspace:
            store = workspace.store
            if (known := store.questions.find(question) or store.questions.find(question, demo=True)) is None:
                raise RankfilterError(
                    "That question has not been asked; give it in the words of your search."
                )
            content = brief(
                store, load_whole(store, known.id).under(), only_checked=arguments["only_checked"]
            )
        return {"count": len(content.entries), "markdown": as_short_markdown(content, _MOST_BRIEF_CHARS)}

    def explain(self, run: int, url: str) -> dict[str, Any]:
        """Say why one source was kept, dropped or never found in a run."""
        return explain(run, url, workspace=self._workspace)

    def schemas(self) -> list[dict[str, Any]]:
        """Return the tools' descriptions, for the `tools` argument of a chat completion."""
        return [
            {
                "type": "function",
                "function": {
                    "name": name,
                    "description": inspect.getdoc(getattr(self, name)),
                    "parameters": arguments.model_json_schema() | {"title": name},
                },
            }
            for name, arguments in _ARGUMENTS.items()
        ]

    def call(self, name: str, arguments: str | Mapping[str, Any]) -> dict[str, Any]:
        """Run a model's tool call. A failure is returned as `{"error": ...}`, for the model to read."""
        if name not in _ARGUMENTS:
            return {"error": f"There is no such tool; use one of {', '.join(_ARGUMENTS)}."}
        try:
            values = json.loads(arguments) if isinstance(arguments, str) else arguments
            return dict(getattr(self, name)(**_checked(_ARGUMENTS[name], values)))
        except json.JSONDecodeError:
            return {"error": "The arguments are not JSON; send one object."}
        except RankfilterError as error:
            return {"error": str(error)}

    def _run(self, **arguments: Any) -> Result:
        return run_for("agent", self._progress, self._workspace, default_tokens=_MOST_TOKENS, **arguments)


def _checked(model: type[Arguments], values: object) -> dict[str, Any]:
    """Return the arguments, with their defaults. An unknown one is refused, never ignored."""
    try:
        return dict(model.model_validate(values))
    except ValidationError as error:
        first = error.errors()[0]
        name = ".".join(map(str, first["loc"])) or "arguments"
        if first["type"] == "extra_forbidden":
            raise RankfilterError(
                f"There is no argument {name}; use {', '.join(model.model_fields)}."
            ) from None
        raise RankfilterError(f"{name}: {first['msg']}.") from None
