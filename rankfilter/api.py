"""The public functions. They import the pipeline when called, so that `import rankfilter` stays instant."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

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
    expand: int = 0,
    read: bool = False,
    only_new: bool = False,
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
        criteria: What a source must meet, for reviewers and the judge. By default, the question's own.
        expand: How many further search queries the policy's LLM may write, up to 10.
        read: Whether to read the best kept pages: 10 of them, unless the policy names a number.
        only_new: Whether to leave out the sources that an earlier run of the question had.
        policy: A policy file or a preset's name. By default, the workspace's active policy.
        workspace: The workspace's folder. By default `RANKFILTER_WORKSPACE`, else the platform's data folder.

    Raises:
        RankfilterError: For bad input, an embedder that cannot be fetched, or when every source fails.
            One provider's failure, or the judge's, raises nothing: the result has a warning.
    """
    return run_for(
        "api",
        silent,
        question,
        hits=hits,
        files=files,
        providers=providers,
        results=results,
        criteria=criteria,
        expand=expand,
        read=read,
        only_new=only_new,
        policy=policy,
        workspace=workspace,
    )


def explain(run: int, url: str, *, workspace: StrPath | None = None) -> dict[str, Any]:
    """What became of one source in a run, named by its address, DOI or title.

    Gives `found`, an `explanation`, and the matching `candidates` as in the context, with today's labels.
    """
    from rankfilter.decisions.context import build_result
    from rankfilter.decisions.snapshot import load
    from rankfilter.decisions.trace import trace
    from rankfilter.workspace import Workspace

    store = Workspace(workspace).store
    outcome = load(store, run).under()
    traces = trace(store, outcome, url)
    candidates = build_result(store, outcome, [found.index for found in traces if found.index is not None])
    return {
        "found": traces[0].index is not None,
        "explanation": " ".join(found.fate for found in traces),
        "candidates": candidates.context(candidates=True)["candidates"],
    }


def run_for(
    origin: str,
    listener: Progress,
    question: str,
    *,
    hits: Iterable[Mapping[str, object]] | None = None,
    files: StrPath | Iterable[StrPath] | None = None,
    providers: str | Iterable[str] | None = None,
    results: int | None = None,
    criteria: str | None = None,
    expand: int = 0,
    read: bool = False,
    only_new: bool = False,
    policy: StrPath | None = None,
    workspace: StrPath | None = None,
) -> Result:
    """`run`, for rankfilter's own commands."""
    from rankfilter.decisions.context import build_result
    from rankfilter.domain.policy import load_policy
    from rankfilter.errors import RankfilterError
    from rankfilter.pipeline.expand import MAX_QUERIES
    from rankfilter.pipeline.run import begin, run_pipeline
    from rankfilter.sources.files import file_source, records_source
    from rankfilter.sources.named import named_sources
    from rankfilter.support.progress import Cancelled
    from rankfilter.workspace import Workspace

    if not 0 <= expand <= MAX_QUERIES:
        raise RankfilterError(f"Cannot write {expand} further queries; ask for 0 to {MAX_QUERIES}.")
    opened = Workspace(workspace)
    store = opened.store
    if hits is None and files is None and providers is None:
        providers = opened.settings().search.providers
    sources = [] if hits is None else [records_source(hits)]
    sources += [
        file_source(Path(path)) for path in ([files] if isinstance(files, str | os.PathLike) else files or ())
    ]
    sources += named_sources(opened, [providers] if isinstance(providers, str) else providers or (), results)
    chosen = store.policies.active()[1] if policy is None else load_policy(policy)
    job = begin(
        opened, question, sources, chosen.with_reading() if read else chosen, origin, listener, criteria
    )
    try:
        run_pipeline(job, sources, expand)
    except Cancelled:
        raise RankfilterError(
            f"Run {job.run_id} was cancelled in the app; run it again for a result."
        ) from None
    outcome = job.snapshot().under()
    result = build_result(store, outcome, only_new=only_new)
    if origin == "agent":
        given = outcome.decisions.keep & (outcome.novelty.new | (not only_new))
        kept = [outcome.findings.candidates[index].id for index in given.nonzero()[0].tolist()]
        store.runs.record_delivery(job.run_id, kept, result.context())
    return result
