"""Running a question again: asking its sources anew, or scoring the hits that a run has."""

from collections import defaultdict
from dataclasses import dataclass
from functools import partial

from rankfilter.decisions.choosing import next_policy
from rankfilter.domain.policy import Policy
from rankfilter.domain.records import BY_HAND, Hit, Run, Searches
from rankfilter.sources.base import Gathered, HitSource
from rankfilter.sources.demo import DEMO, WARNING
from rankfilter.sources.named import named_sources, source_names
from rankfilter.store import Store
from rankfilter.workspace import Workspace


@dataclass(frozen=True)
class Repeat:
    """This holds the sources and options with which a run's question is asked again."""

    sources: list[HitSource]
    left_out: list[str]  # files, which are not kept, and providers that are gone
    policy: Policy | None  # None means the question's policy
    read: bool
    expand: int
    searches: Searches


def repeat_of(workspace: Workspace, run: Run) -> Repeat:
    """Return the sources and options that would repeat a run.

    A run that named its own policy keeps it, unless another policy has been saved on the run since.
    """
    known = source_names(workspace)
    named = run.policy if run.named_policy and run.reviewed_policy == run.policy else None
    judge = (named or next_policy(workspace.store, run)).judge
    return Repeat(
        sources=named_sources(
            workspace, [name for name in run.sources if name in known], run.results or None
        ),
        left_out=[name for name in run.sources if name not in known],
        policy=named,
        read=bool(run.policy.reading.max_pages),
        expand=len(run.queries) if judge.is_llm else 0,
        searches=Searches(run.searches.given, run.searches.max_rounds),
    )


def sources_to_search(workspace: Workspace, run: Run) -> list[HitSource]:
    """Return where a further query goes: where the run searched, or else to the default providers."""
    if run.question.demo:
        return [DEMO]
    known = source_names(workspace)
    names = [name for name in run.sources if name in known] or workspace.settings().search.providers
    return named_sources(workspace, names, run.results or None)


def stored_sources(store: Store, run: Run) -> list[HitSource]:
    """Return sources that give a run's own hits again, and ask no service."""
    hits: dict[str, list[Hit]] = defaultdict(list, {name: [] for name in run.sources})
    members = store.candidates.members_of_run(run.id)
    for candidate in store.candidates.of_run(run.id):
        for member in members[candidate.id]:
            if member.hit.source != BY_HAND:  # every run of the question gets the sources added by hand
                hits[member.hit.source].append(member.hit)

    def give(name: str, _question: str) -> Gathered:
        in_order = tuple(sorted(hits[name], key=lambda hit: hit.rank))
        return Gathered(in_order, (WARNING,) if name == DEMO.name else (), scholarly=run.scholarly)

    failed = {report.name for report in store.runs.source_reports(run.id).values() if report.failed}
    return [HitSource(name, partial(give, name), results=run.results) for name in hits if name not in failed]


def origin_of_a_repeat(run: Run) -> str:
    """Return the origin to record when a run's hits are scored again.

    An import stays an import, because its rows are still not a list that a search gave.
    """
    return "import" if run.origin == "import" else "app"
