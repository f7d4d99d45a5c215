"""Checking what a run needs, and saying what to fix."""

import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date
from functools import partial
from pathlib import Path
from typing import Literal

from huggingface_hub import try_to_load_from_cache

from rankfilter.domain.policy import CROSS_ENCODER, DEFAULT_EMBEDDER, PLUGIN, JudgeChoice, Policy
from rankfilter.domain.records import Question
from rankfilter.errors import RankfilterError
from rankfilter.judges import registry
from rankfilter.judges.task import task_for
from rankfilter.judges.trial import try_judge
from rankfilter.llm.endpoints import endpoint_of
from rankfilter.models.conversion import place
from rankfilter.models.embedders import MINILM, load_embedder
from rankfilter.models.rankers import MS_MARCO, named_ranker, quantized_ranker
from rankfilter.sources.named import named_sources, try_source
from rankfilter.sources.providers.registry import readiness
from rankfilter.support.progress import Progress
from rankfilter.support.text import counted
from rankfilter.workspace import Workspace
from rankfilter.workspace.sign_in import auth_secrets

_LOW_DISK = 500_000_000  # bytes
_NOT_YET = "is not on this computer; its first use downloads it, as does 'rankfilter doctor --online'."

Verdict = tuple[Literal["ok", "note", "fix"], str]


@dataclass(frozen=True)
class Finding:
    """A Finding is the result of one check. Its state is "ok", "note" or "fix"."""

    subject: str
    state: str
    text: str


def examine(folder: str | None, online: bool, progress: Progress) -> Iterator[Finding]:
    """Check the workspace, models and providers, and yield a finding for each.

    No service is contacted unless `online`.
    """
    try:
        workspace = Workspace(folder)
        workspace.store.upkeep.check()  # first, so that nothing is written to a damaged file
        policy = workspace.store.policies.active()[1]
    except RankfilterError as error:
        yield Finding("workspace", "fix", str(error))
        return
    yield _found("workspace", partial(_database, workspace))
    yield _found("embedder", partial(_embedder, policy, online, progress))
    settings = _found("settings", partial(_settings, workspace))
    yield settings
    if settings.state == "fix":
        return
    yield _found("judge", partial(_judge, workspace, policy, online, progress))
    for name in workspace.collections.names():
        yield _found(f"collection {name}", partial(_collection, workspace, name))
    defaults = workspace.settings().search.providers
    missing = {provider.name: provider.missing for provider in readiness(workspace)}
    for name in defaults:
        yield _found(f"provider {name}", partial(_provider, workspace, name, missing.get(name, ""), online))
    for state, names in (
        ("Ready too", [name for name, lack in missing.items() if not lack and name not in defaults]),
        ("Not set up", [name for name, lack in missing.items() if lack and name not in defaults]),
    ):
        if names:
            yield Finding("other providers", "note", f"{state}: {', '.join(names)}.")


def _found(subject: str, check: Callable[[], Verdict]) -> Finding:
    """Run a check and return its finding. An expected error becomes a finding that needs a fix."""
    try:
        return Finding(subject, *check())
    except RankfilterError as error:
        return Finding(subject, "fix", str(error))


def _database(workspace: Workspace) -> Verdict:
    if (free := shutil.disk_usage(workspace.folder).free) < _LOW_DISK:
        return "fix", f"Its disk has only {free / 1e6:,.0f} MB free; free some, or run 'rankfilter prune'."
    if not workspace.store.runs.all(limit=1):
        return "note", f"{workspace.folder} has no runs; if you expected some, check --workspace."
    return (
        "ok",
        f"{workspace.folder} is sound, with {counted(workspace.store.labels.last_id(), 'label event')}.",
    )


def _settings(workspace: Workspace) -> Verdict:
    settings = workspace.settings()
    if settings.team.oidc_url:
        auth_secrets(workspace)
        return "ok", "Reviewers sign in."
    return "ok", f"Labels are stored as {settings.reviewer_name}."


def _embedder(policy: Policy, online: bool, progress: Progress) -> Verdict:
    name = policy.embedder
    if name == DEFAULT_EMBEDDER:
        here = MINILM.is_here()
    else:
        repository = name if "/" in name else f"sentence-transformers/{name}"
        here = Path(name).is_dir() or (
            repository.count("/") == 1 and isinstance(try_to_load_from_cache(repository, "config.json"), str)
        )
    if not (here or online):
        return "note", f"{name} {_NOT_YET}"
    if name == DEFAULT_EMBEDDER or online:  # sentence-transformers would download a missing file
        load_embedder(name, progress).encode(["water"])
        return "ok", f"{name} works."
    return "ok", f"{name} is on this computer."


def _ranking_model(choice: JudgeChoice, online: bool, progress: Progress) -> Verdict:
    if choice.model.startswith(CROSS_ENCODER):
        name = choice.model.removeprefix(CROSS_ENCODER)
        if not online:
            return "ok", f"{name} is set up, and was not loaded."
        named_ranker(name, progress).logits("water", ["water"])
        return "ok", f"{name} works."
    if not (online or (MS_MARCO.is_here() and place(MS_MARCO).exists())):
        return "note", f"{MS_MARCO.repository} {_NOT_YET}"
    quantized_ranker(progress)
    return "ok", f"{MS_MARCO.repository} is on this computer."


def _judge(workspace: Workspace, policy: Policy, online: bool, progress: Progress) -> Verdict:
    if not policy.has_judge:
        return "ok", "The active policy has none."
    if policy.judge.model.startswith(PLUGIN):
        registry.create(task_for(workspace, policy.judge, Question(0, ""), date.today())).close()
        return "ok", f"{policy.judge.model} is installed."
    if not policy.judge.is_llm:
        return _ranking_model(policy.judge, online, progress)
    endpoint = endpoint_of(workspace)
    if online:
        trial = try_judge(workspace, policy.judge)
        if failed := [judgment.reason for judgment in trial.judgments if judgment.score is None]:
            return "fix", failed[0]
        return "ok", f"{trial.judgments[0].served_by} judged two samples in {trial.seconds:.1f} s."
    if endpoint.key_variable and not (endpoint.api_key or endpoint.nearby):
        return (
            "fix",
            f"{endpoint.base_url} has no key; set {endpoint.key_variable} in the environment or a .env file.",
        )
    return "ok", f"{policy.judge.model} at {endpoint.base_url} is set up, and was not asked."


def _collection(workspace: Workspace, name: str) -> Verdict:
    state = workspace.collections.open(name).state()
    if state.unindexed:
        return "fix", f"{state.unindexed:,} of its documents are not indexed; run 'rankfilter index {name}'."
    return "ok", f"It holds {counted(state.documents, 'document')}."


def _provider(workspace: Workspace, name: str, missing: str, online: bool) -> Verdict:
    named_sources(workspace, [name])
    if missing:
        return "fix", f"It is a default provider, but is not set up; {missing}."
    if not online:
        return "ok", "It is set up, and was not asked."
    report = try_source(workspace, name)
    if report.failed:
        return "fix", f"{report.state.capitalize()}: {report.message}."
    return "ok", f"It gave {counted(report.count, 'result')} in {report.seconds:.1f} s."
