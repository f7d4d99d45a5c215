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
    files: StrPath | Iterable[StrPath] = (),
    providers: str | Iterable[str] = (),
    policy: StrPath | None = None,
    workspace: StrPath | None = None,
) -> Result:
    """Filter sources for a question, and store the run so that people can review it.

    Args:
        question: What the sources should help to answer.
        hits: Records that you already have, with any of `title`, `snippet`, `url`, `doi`, `date` and `id`.
        files: JSON, JSON Lines or CSV files of such records.
        providers: Sources by name, such as "demo".
        policy: A policy file or a preset's name. By default, the workspace's active policy.
        workspace: The workspace's folder. By default `RANKFILTER_WORKSPACE`, else the platform's data folder.

    Raises:
        RankfilterError: For bad input, or an embedder that cannot be fetched. A judge that fails raises
            nothing: its candidates are unjudged, and the result has a warning.
    """
    return run_for("api", silent, question, hits, files, providers, policy, workspace)


def run_for(
    origin: str,
    listener: Progress,
    question: str,
    hits: Iterable[Mapping[str, object]] | None,
    files: StrPath | Iterable[StrPath],
    providers: str | Iterable[str],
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
    from rankfilter.sources.providers import provider
    from rankfilter.workspace import Workspace

    sources = [] if hits is None else [records_source(hits)]
    sources += [
        file_source(Path(path)) for path in ([files] if isinstance(files, str | os.PathLike) else files)
    ]
    sources += [provider(name) for name in ([providers] if isinstance(providers, str) else providers)]
    workspace = Workspace(folder)
    chosen = workspace.store.policies.active()[1] if policy is None else load_policy(policy)
    job = begin(workspace, question, sources, chosen, origin, listener)
    try:
        run_pipeline(job, sources)
    except Cancelled:
        raise RankfilterError(
            f"Run {job.run_id} was cancelled in the app; run it again for a result."
        ) from None
    return build_result(workspace.store, job.snapshot().under())
