"""Research in rounds: search, filter, read, and search again for what is open. It is all one run."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from rankfilter.decisions.snapshot import Outcome
from rankfilter.domain.policy import Policy
from rankfilter.domain.records import Hit, Run
from rankfilter.duplicates.grouping import dedupe
from rankfilter.duplicates.past import Past
from rankfilter.errors import RankfilterError, ServiceFailed
from rankfilter.pipeline.expand import NEEDS_AN_LLM, from_words, written_after
from rankfilter.pipeline.gather import gather_more
from rankfilter.pipeline.job import Job
from rankfilter.sources.base import HitSource
from rankfilter.store import Store
from rankfilter.support.text import counted
from rankfilter.workspace.settings import Settings

MAX_ROUNDS = 10
QUERIES_A_ROUND = 3


def limits(settings: Settings, policy: Policy, rounds: int) -> str:
    """Return the limits of a run of several rounds, in words, to be shown before it starts."""
    words = (
        f"It stops when a round keeps nothing new, after {rounds} rounds, or at "
        f"{settings.rounds.max_pages} pages."
    )
    if not policy.judge.is_llm:
        return f"{words} With no LLM to write the queries, only the demo makes more than one round."
    if policy.judge.model in settings.llm.prices:
        return f"{words} It starts no round that would take its cost past {settings.rounds.max_cost:g}."
    return f"{words} The model has no price in Settings, so money sets no limit."


def further_rounds(job: Job, sources: Sequence[HitSource], score: Callable[[], None]) -> None:
    """Make every round after the first, and store why there were no more. `score` filters and reads."""
    runs = job.workspace.store.runs
    known: set[int] = set()
    while True:
        outcome = job.snapshot().under()
        if ending := _reason_to_stop(job, outcome, known) or _next_round(job, outcome, sources):
            runs.record_searches(job.run_id, replace(runs.get(job.run_id).searches, ending=ending))
            return
        known = set(outcome.findings.places)
        score()


def _reason_to_stop(job: Job, outcome: Outcome, known: set[int]) -> str:
    """Return the reason to make no further round, or "" if there is none.

    `known` has the ids of the candidates from before the latest round.
    """
    run, findings = outcome.run, outcome.findings
    most = job.workspace.settings().rounds
    made = 1 + len(run.searches.later)
    spent = job.workspace.store.runs.usage(run.id).cost
    added = [index for id_, index in findings.places.items() if id_ not in known]
    judged = [judgment for index in added if (judgment := findings.judgment(index))]
    if judged and all(judgment.score is None for judgment in judged):
        return f"The judge failed in round {made}."
    # A first round that keeps nothing is no reason to stop: that is when other queries are needed most.
    if made > 1 and not outcome.uncut.keep[added].any():
        return f"Round {made} kept nothing new."
    if made >= run.searches.max_rounds:
        return f"It reached the limit of {counted(made, 'round')}."
    if len(findings.readings) >= most.max_pages:
        return f"It reached the limit of {counted(most.max_pages, 'page')}."
    if spent + spent / made > most.max_cost:
        return f"Another round would have taken its cost past {most.max_cost:g}."
    return ""


def _next_round(job: Job, outcome: Outcome, sources: Sequence[HitSource]) -> str:
    """Search once more, and add the hits to the run. Return "", or the reason why that was not possible."""
    store, run = job.workspace.store, outcome.run
    try:
        if run.policy.judge.is_llm:
            queries = written_after(job.workspace, outcome, QUERIES_A_ROUND, job.progress)
        elif run.question.demo:
            queries = from_words(outcome, QUERIES_A_ROUND)
        else:
            raise RankfilterError(NEEDS_AN_LLM)
    except RankfilterError as error:
        store.runs.warn(run.id, [f"No further queries were written. {error}"])
        return "No further queries could be written."
    if not queries:
        return "There was no further query to try."
    store.runs.record_searches(run.id, replace(run.searches, later=(*run.searches.later, tuple(queries))))
    try:
        hits = gather_more(job, run, sources, queries)
    except ServiceFailed:
        return f"No source answered in round {len(run.searches.later) + 2}."
    job.end_stage("gather", outcome.findings.hit_count + len(hits))
    _add(store, run, hits)
    job.end_stage("dedupe")
    return ""


def _add(store: Store, run: Run, hits: Sequence[Hit]) -> None:
    """Add a round's hits. A duplicate joins its candidate, which so keeps its scores and its labels."""
    members = store.candidates.members_of_run(run.id)
    rules = run.policy.rules
    owners = {member.hit: each for each in store.candidates.of_run(run.id) for member in members[each.id]}
    past = Past(store, run.question.id)
    regroupings = store.regroupings.current()
    groups = dedupe([*owners, *hits], rules.blocked_domains, regroupings, past, sites=rules.sites)
    new = []
    with store.transaction():
        for group in groups:
            owner = next((owners[member.hit] for member in group.members if member.hit in owners), None)
            if owner is None:
                new.append(group)
            elif more := [member for member in group.members if member.hit not in owners]:
                store.candidates.add_members(run.id, owner, more)
        store.candidates.add(run.id, new)
