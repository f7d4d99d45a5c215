"""One call from a program: its question and options in, its result out, and a record of what it was given."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import get_args

from rankfilter.decisions.context import build_result
from rankfilter.domain.columns import checked_fields
from rankfilter.domain.policy import Policy, Rules, load_policy
from rankfilter.domain.purposes import PurposeChoice
from rankfilter.domain.records import Cut
from rankfilter.errors import RankfilterError
from rankfilter.pipeline.expand import MAX_QUERIES
from rankfilter.pipeline.run import begin, run_pipeline
from rankfilter.result import Result
from rankfilter.sources.base import HitSource
from rankfilter.sources.files import file_source, records_source
from rankfilter.sources.named import named_sources
from rankfilter.support.progress import Cancelled, Progress, silent
from rankfilter.workspace import Workspace

StrPath = str | os.PathLike[str]


@dataclass(frozen=True, kw_only=True)
class Call:
    """As `rankfilter.run` describes its arguments."""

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
    expand: int = 0
    read: bool = False
    only_new: bool = False
    top_n: int | None = None
    max_tokens: int | None = None
    no_store: bool = False
    closed: bool = False  # a reranker may give back only what it was given
    policy: StrPath | Policy | None = None

    def __post_init__(self) -> None:
        if not 0 <= self.expand <= MAX_QUERIES:
            raise RankfilterError(f"Cannot write {self.expand} further queries; ask for 0 to {MAX_QUERIES}.")
        if self.purpose not in (None, *get_args(PurposeChoice)):
            raise RankfilterError(f"purpose cannot be {self.purpose!r}; give auto, answers or evidence.")
        Rules.checked(self.rules)
        if self.fields is not None:
            checked_fields(self.fields)
        for name in ("top_n", "max_tokens"):
            if (value := getattr(self, name)) is not None and (type(value) is not int or value < 0):
                raise RankfilterError(f"{name} cannot be {value!r}; give a whole number, or 0 for no limit.")

    @property
    def rules(self) -> dict[str, object]:
        """The rules that this call sets, in the place of its policy's."""
        sites = self.site.split() if isinstance(self.site, str) else self.site
        given = {"since": self.since, "until": self.until, "sites": sites, "must": self.must}
        return {name: value for name, value in given.items() if value is not None}

    def sources(self, workspace: Workspace) -> Sequence[HitSource]:
        hits, files, providers = self.hits, self.files, self.providers
        if hits is None and files is None and providers is None:
            providers = workspace.settings().search.providers
        return [
            *([] if hits is None else [hits if isinstance(hits, HitSource) else records_source(hits)]),
            *(
                file_source(Path(path), self.columns)
                for path in ([files] if isinstance(files, str | os.PathLike) else files or ())
            ),
            *named_sources(
                workspace, [providers] if isinstance(providers, str) else providers or (), self.results
            ),
        ]

    def named_policy(self) -> Policy | None:
        if self.policy is None or isinstance(self.policy, Policy):
            return self.policy
        return load_policy(self.policy)


def answer(
    workspace: Workspace,
    call: Call,
    origin: str,
    listener: Progress = silent,
    begun: Callable[[int], None] = lambda _: None,
) -> Result:
    sources, policy = call.sources(workspace), call.named_policy()
    cut = Cut(call.top_n, call.max_tokens or 0, call.only_new)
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
        )
        try:
            begun(job.run_id)
            run_pipeline(job, sources, call.expand, closed=call.closed)
            outcome = job.snapshot().under()
            result = build_result(store, outcome)
            listener("Delivering", 0, 0)  # the caller's last chance to say that it has gone
        except Cancelled:
            store.runs.finish(job.run_id, "cancelled")
            raise RankfilterError(f"Run {job.run_id} was cancelled; run it again for a result.") from None
        if not call.no_store:
            ids = [outcome.findings.candidates[index].id for index in outcome.order.tolist()]
            store.deliveries.record(
                job.run_id,
                [outcome.findings.candidates[index].id for index in outcome.given.nonzero()[0].tolist()],
                result.context(),
                {id_: (each.decision, each.why) for id_, each in zip(ids, result.candidates, strict=True)},
            )
    return result


def failure_of(result: Result) -> str:
    """Why a result must not pass for a success; empty if it may."""
    return " ".join(("The judge scored nothing.", *result.warnings)) if result.judge_failed else ""
