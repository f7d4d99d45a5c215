"""The public functions. They import the pipeline when called, so that `import rankfilter` stays instant."""

import os
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import Any, Literal

from rankfilter.result import Result
from rankfilter.support.progress import Progress, silent

StrPath = str | os.PathLike[str]


def run(
    question: str,
    *,
    hits: Iterable[Mapping[str, object]] | None = None,
    files: StrPath | Iterable[StrPath] | None = None,
    providers: str | Iterable[str] | None = None,
    results: int | None = None,
    criteria: str | None = None,
    fields: Mapping[str, str] | None = None,
    since: str | int | date | None = None,
    until: str | int | date | None = None,
    site: str | Sequence[str] | None = None,
    must: str | None = None,
    purpose: Literal["auto", "answers", "evidence"] | None = None,
    queries: str | Sequence[str] | None = None,
    rounds: int | None = None,
    expand: int = 0,
    read: bool = False,
    only_new: bool = False,
    top_n: int | None = None,
    max_tokens: int | None = None,
    no_store: bool = False,
    policy: StrPath | None = None,
    workspace: StrPath | None = None,
) -> Result:
    """Filter sources for a question, and store the run so that people can review it.

    Args:
        question: What the sources should help to answer.
        hits: Records that you already have, with any of `title`, `snippet`, `url`, `doi`, `date` and `id`.
        files: Files of such records: CSV, TSV, XLSX, JSON, JSON Lines, RIS, a list of URLs, or a saved reply.
        providers: Search providers or collections, by name. With no `hits`, `files` or `providers`, the
            workspace's default providers are asked.
        results: How many results to ask of each provider. By default, the workspace's setting.
        criteria: What a source must meet, one on each line. By default, the question's own.
            They apply to this call, and become the question's only if it has none.
        fields: What an LLM should extract, as descriptions by name. They are kept as criteria are.
        since: The earliest date, such as 2023, "2023-04" or "2023-04-15". A source with no date passes.
        until: The latest date, likewise.
        site: The only domains to keep, with their subdomains.
        must: A Boolean query that a source's title and text must match, such as "randomi* NOT protocol".
        purpose: With "answers", what answers best leads; with "evidence", studies and official sources do.
            "auto" tells from the question. By default, the policy's.
        queries: What the providers are sent, in the place of the question. The results are judged against the
            question, and belong to it.
        rounds: How often to search, read, and search again for what is still open, at most; up to 10.
        expand: How many further search queries the policy's LLM may write, up to 10.
        read: Whether to read the best kept pages: 10 of them, unless the policy names a number.
        only_new: Whether to leave out the sources that a program was given for the question before.
        top_n: The most sources to give; 0 for all. By default, the policy's.
        max_tokens: The most tokens that the sources may take, by an estimate that errs high.
        no_store: Whether to leave no trace of the question or its hits. The policy and labels still apply.
        policy: A policy file or a preset's name. By default the question's, which is the active policy
            with whatever was saved for that question.
        workspace: The workspace's folder. By default `RANKFILTER_WORKSPACE`, else the platform's data folder.

    Raises:
        RankfilterError: For bad input, an embedder that cannot be fetched, or when every source fails.
            One provider's failure, or the judge's, raises nothing: the result has a warning.
    """
    return run_for(
        "api",
        silent,
        workspace,
        question=question,
        hits=hits,
        files=files,
        providers=providers,
        results=results,
        criteria=criteria,
        fields=fields,
        since=since,
        until=until,
        site=site,
        must=must,
        purpose=purpose,
        queries=queries,
        rounds=rounds,
        expand=expand,
        read=read,
        only_new=only_new,
        top_n=top_n,
        max_tokens=max_tokens,
        no_store=no_store,
        policy=policy,
    )


async def arun(question: str, **options: Any) -> Result:
    """Do what `run` does, with the same arguments, for asyncio. Cancelling it stops the run."""
    from rankfilter.support.threads import in_thread

    workspace = options.pop("workspace", None)
    return await in_thread(lambda progress: run_for("api", progress, workspace, question=question, **options))


def explain(run: int, url: str, *, workspace: StrPath | None = None) -> dict[str, Any]:
    """Return what became of one source in a run. Name it by its address, DOI, site, id or title.

    The result has `found`, an `explanation`, whether the source was `delivered` to the caller (None for a run
    of the app), and the matching `candidates` as in the context, with today's labels.
    """
    from rankfilter.decisions.trace import explanation
    from rankfilter.workspace import Workspace

    with Workspace(workspace) as opened:
        return explanation(opened.store, run, url)


def run_for(origin: str, listener: Progress, workspace: StrPath | None, **arguments: Any) -> Result:
    """Do what `run` does, for one of rankfilter's own doors, which `origin` names.

    It leaves nothing open, so a process may fork afterwards.
    """
    from rankfilter.pipeline.call import Call, answer
    from rankfilter.workspace import Workspace

    call = Call(**arguments)
    with Workspace(workspace) as opened:
        return answer(opened, call, origin, listener)
