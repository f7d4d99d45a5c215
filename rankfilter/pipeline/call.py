"""Answering one call from a program, and recording what the program was given."""

import logging
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import get_args

from rankfilter.domain.columns import checked_fields
from rankfilter.domain.policy import Policy, Rules, load_policy
from rankfilter.domain.purposes import PurposeChoice
from rankfilter.domain.records import Cut
from rankfilter.errors import RankfilterError
from rankfilter.pipeline.deliver import deliver
from rankfilter.pipeline.expand import MAX_QUERIES
from rankfilter.pipeline.rounds import limits
from rankfilter.pipeline.run import begin, checked_searches, run_pipeline
from rankfilter.result import Result
from rankfilter.sources.base import HitSource
from rankfilter.sources.files import file_source, records_source
from rankfilter.sources.named import named_sources
from rankfilter.support.progress import Cancelled, Progress, silent
from rankfilter.workspace import Workspace

StrPath = str | os.PathLike[str]

log = logging.getLogger("rankfilter")


@dataclass(frozen=True, kw_only=True)
class Call:
    """This holds the arguments of one call, which `rankfilter.run` describes."""

    question: str
    hits: Iterable[Mapping[str, object]] | HitSource | None = None
    files: StrPath | Iterable[StrPath] | None = None
    columns: Mapping[str, str] | None = None  # of the files, by field
    providers: str | Iterable[str] | None = None
    results: int | None = None
    criteria: str | None = None
    fields: Mapping[str, str] | None = None
    since: str | int | date | None = None
    until: str | int | date | None = None
    site: str | Sequence[str] | None = None
    must: str | None = None
    purpose: PurposeChoice | None = None
    queries: str | Sequence[str] | None = None
    rounds: int | None = None
    expand: int = 0
    read: bool = False
    only_new: bool = False
    top_n: int | None = None
    max_tokens: int | None = None
    default_tokens: int = 0  # the most that the sources may take where `max_tokens` is not given
    no_store: bool = False
    closed: bool = False  # a reranker may give back only what it was given
    policy: StrPath | Policy | None = None

    def __post_init__(self) -> None:
        if not 0 <= self.expand <= MAX_QUERIES:
            raise RankfilterError(f"Cannot write {self.expand} further queries; ask for 0 to {MAX_QUERIES}.")
        if self.purpose not in (None, *get_args(PurposeChoice)):
            raise RankfilterError(f"purpose cannot be {self.purpose!r}; give auto, answers or evidence.")
        Rules.checked(self.rules)
        checked_searches(self.queries, self.rounds)
        if self.fields is not None:
            checked_fields(self.fields)
        for name in ("top_n", "max_tokens"):
            if (value := getattr(self, name)) is not None and (type(value) is not int or value < 0):
                raise RankfilterError(f"{name} cannot be {value!r}; give a whole number, or 0 for no limit.")

    @property
    def rules(self) -> dict[str, object]:
        """Return the rules that this call sets in place of its policy's."""
        sites = self.site.split() if isinstance(self.site, str) else self.site
        given = {"since": self.since, "until": self.until, "sites": sites, "must": self.must}
        return {name: value for name, value in given.items() if value is not None}

    def sources(self, workspace: Workspace) -> Sequence[HitSource]:
        """Return the call's hits, files and providers as sources, or else the default providers."""
        hits, files, providers = self.hits, self.files, self.providers
        if hits is None and files is None and providers is None:
            providers = workspace.settings().search.providers
        paths = [files] if isinstance(files, str | os.PathLike) else files or ()
        names = [providers] if isinstance(providers, str) else providers or ()

        sources: list[HitSource] = []
        if hits is not None:
            sources.append(hits if isinstance(hits, HitSource) else records_source(hits))
        sources.extend(file_source(Path(path), self.columns) for path in paths)
        sources.extend(named_sources(workspace, names, self.results))
        return sources

    def named_policy(self) -> Policy | None:
        """Return the policy that the call names, loaded if necessary, or None if it names none."""
        if self.policy is None or isinstance(self.policy, Policy):
            return self.policy
        return load_policy(self.policy)


def answer(
    workspace: Workspace,
    call: Call,
    origin: str,
    listener: Progress = silent,
    begun: Callable[[int], None] = lambda _: None,
    printer: str = "",
) -> Result:
    """Run a call, and return its result.

    `begun` is called with the run's id once the run is stored. With a `printer`, the result counts as
    delivered only once it is printed.
    """
    sources = call.sources(workspace)
    policy = call.named_policy()
    cut = Cut(call.top_n, call.max_tokens or 0, call.only_new)
    results: list[Result] = []
    most_tokens = call.default_tokens if call.max_tokens is None else 0
    with workspace.unrecorded() if call.no_store else nullcontext(workspace) as used:
        store = used.store
        job = begin(
            used,
            call.question,
            sources,
            policy,
            origin,
            listener,
            call.criteria,
            cut,
            read=call.read,
            purpose=call.purpose,
            fields=None if call.fields is None else checked_fields(call.fields),
            rules=call.rules,
            searches=checked_searches(call.queries, call.rounds),
        )

        def hand_over() -> None:
            results.append(deliver(store, job.snapshot(), printer, most_tokens, listener))

        try:
            begun(job.run_id)
            if call.rounds and call.rounds > 1:
                log.info("%s", limits(workspace.settings(), store.runs.get(job.run_id).policy, call.rounds))
            run_pipeline(job, sources, call.expand, closed=call.closed, deliver=hand_over)
        except Cancelled:
            raise RankfilterError(f"Run {job.run_id} was cancelled; run it again for a result.") from None
    return results[0]


def failure_of(result: Result) -> str:
    """Return the reason why a result must not pass for a success, or "" if there is none."""
    return " ".join(("The judge scored nothing.", *result.warnings)) if result.judge_failed else ""
