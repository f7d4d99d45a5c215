"""The public functions. They import the pipeline when called, so that `import rankfilter` stays instant."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from rankfilter.progress import Progress, silent
from rankfilter.result import Result

StrPath = str | os.PathLike[str]


def run(
    question: str,
    *,
    hits: Iterable[Mapping[str, object]] | None = None,
    files: StrPath | Iterable[StrPath] | None = None,
    providers: str | Iterable[str] | None = None,
    results: int | None = None,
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
        policy=policy,
        folder=workspace,
    )


def run_for(
    origin: str,
    listener: Progress,
    question: str,
    *,
    hits: Iterable[Mapping[str, object]] | None = None,
    files: StrPath | Iterable[StrPath] | None,
    providers: str | Iterable[str] | None,
    results: int | None,
    policy: StrPath | None,
    folder: StrPath | None,
) -> Result:
    """`run`, for rankfilter's own commands."""
    from rankfilter.errors import RankfilterError
    from rankfilter.pipeline.context import build_result
    from rankfilter.pipeline.run import begin, run_pipeline
    from rankfilter.policy import load_policy
    from rankfilter.progress import Cancelled
    from rankfilter.sources.files import file_source, records_source
    from rankfilter.sources.named import named_sources
    from rankfilter.workspace import Workspace

    workspace = Workspace(folder)
    if hits is None and files is None and providers is None:
        providers = workspace.settings().search.providers
    sources = [] if hits is None else [records_source(hits)]
    sources += [
        file_source(Path(path)) for path in ([files] if isinstance(files, str | os.PathLike) else files or ())
    ]
    sources += named_sources(
        workspace, [providers] if isinstance(providers, str) else providers or (), results
    )
    chosen = workspace.store.policies.active()[1] if policy is None else load_policy(policy)
    job = begin(workspace, question, sources, chosen, origin, listener)
    try:
        run_pipeline(job, sources)
    except Cancelled:
        raise RankfilterError(
            f"Run {job.run_id} was cancelled in the app; run it again for a result."
        ) from None
    return build_result(workspace.store, job.snapshot().under())
