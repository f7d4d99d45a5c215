"""Running the stages in order."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from rankfilter.decisions.choosing import choose_policy
from rankfilter.decisions.fingerprints import fingerprint_of
from rankfilter.decisions.funnel import tallies
from rankfilter.domain.columns import Column
from rankfilter.domain.identity import question_key
from rankfilter.domain.policy import QUESTION_RULES, Policy
from rankfilter.domain.purposes import PurposeChoice
from rankfilter.domain.records import DEMO_SOURCE, ONE_SEARCH, UNCUT, Cut, Question, Run, Searches
from rankfilter.duplicates.grouping import dedupe
from rankfilter.duplicates.past import Past
from rankfilter.errors import RankfilterError
from rankfilter.pipeline.check import check
from rankfilter.pipeline.embed import embed
from rankfilter.pipeline.examples import with_examples
from rankfilter.pipeline.expand import CANNOT_SEARCH, MAX_QUERIES
from rankfilter.pipeline.gather import gather
from rankfilter.pipeline.job import Job
from rankfilter.pipeline.judge import judge
from rankfilter.pipeline.read import add_with_pages, pages_due, read_pages
from rankfilter.pipeline.rounds import MAX_ROUNDS, QUERIES_A_ROUND, further_rounds
from rankfilter.pipeline.teach import teach_run
from rankfilter.sources.base import HitSource
from rankfilter.store import Store
from rankfilter.store.runs import NewRun
from rankfilter.support.progress import Cancelled, Progress, silent
from rankfilter.support.text import one_line, tidy
from rankfilter.workspace import Workspace

MAX_QUESTION_CHARS = 2_000


def checked_question(question: str) -> str:
    """Return the question on one line. Raise RankfilterError if it is empty or too long."""
    if len(question) > MAX_QUESTION_CHARS:
        raise RankfilterError(
            f"The question is longer than the limit of {MAX_QUESTION_CHARS:,} characters; shorten it."
        )
    if not question_key(wording := one_line(question)):
        raise RankfilterError("The question is empty; write what the sources should help to answer.")
    return wording


def checked_criteria(criteria: str) -> str:
    """Return the criteria, tidied. Raise RankfilterError if they are too long."""
    if len(criteria) > MAX_QUESTION_CHARS:
        raise RankfilterError(
            f"The criteria are longer than the limit of {MAX_QUESTION_CHARS:,} characters; shorten them."
        )
    return tidy(criteria)


def checked_searches(queries: str | Iterable[str] | None, rounds: int | None) -> Searches:
    """Return the distinct queries and the number of rounds. Raise RankfilterError if either is invalid."""
    given = [queries] if isinstance(queries, str) else list(queries or ())
    if len(given) > MAX_QUERIES:
        raise RankfilterError(f"Cannot send {len(given):,} queries at once; give {MAX_QUERIES} at most.")
    for query in given:
        if not isinstance(query, str) or len(query) > MAX_QUESTION_CHARS or not question_key(one_line(query)):
            raise RankfilterError(
                f"A query is empty or too long; give words, in up to {MAX_QUESTION_CHARS:,} characters."
            )
    if rounds is not None and (type(rounds) is not int or not 1 <= rounds <= MAX_ROUNDS):
        raise RankfilterError(f"Cannot make {rounds!r} rounds; ask for 1 to {MAX_ROUNDS}.")
    return Searches(tuple(dict.fromkeys(map(one_line, given))), rounds or 1)


def begin(
    workspace: Workspace,
    question: str,
    sources: Sequence[HitSource],
    policy: Policy | None,
    origin: str,
    listener: Progress = silent,
    criteria: str | None = None,
    cut: Cut = UNCUT,
    *,
    read: bool = False,
    purpose: PurposeChoice | None = None,
    fields: tuple[Column, ...] | None = None,
    rules: Mapping[str, Any] | None = None,
    searches: Searches = ONE_SEARCH,
) -> Job:
    """Store a new run, and return the job that holds its lock.

    This is separate from `run_pipeline` so that the app can show the run as it works. Without a policy,
    criteria or fields, the run gets its question's.
    """
    wording = checked_question(question)
    criteria = criteria and checked_criteria(criteria)
    if not sources:
        raise RankfilterError(
            "There is nothing to filter; choose a provider, or give a file of search results."
        )
    if searches != ONE_SEARCH and not any(source.takes_queries for source in sources):
        raise RankfilterError(CANNOT_SEARCH)
    store = workspace.store
    names = [source.name for source in sources]
    demo = names == [DEMO_SOURCE]
    if searches.max_rounds > 1 and not demo:  # the demo's pages do not exist
        read = True
    known = store.questions.find(wording, demo=demo) or Question(0, wording, demo=demo)
    asked = replace(known, text=wording, criteria=known.criteria if criteria is None else criteria)
    if fields is not None:
        asked = replace(asked, fields=fields)

    chosen, warnings = with_examples(
        store, choose_policy(store, known.id, named=policy, read=read, purpose=purpose, rules=rules)
    )
    store.lessons.of(chosen)  # a lesson that is not here fails now, and leaves no run
    run_id, lock = store.runs.begin(
        NewRun(
            question=asked,
            policy=chosen,
            fingerprint=fingerprint_of(chosen),
            sources=names,
            origin=origin,
            results=max(source.results for source in sources),
            cut=cut,
            named_policy=policy is not None,
            searches=searches,
        )
    )
    store.runs.warn(run_id, warnings)
    return Job(workspace, run_id, lock, listener)


def run_pipeline(
    job: Job,
    sources: Sequence[HitSource],
    expand: int = 0,
    *,
    closed: bool = False,
    deliver: Callable[[], None] = lambda: None,
) -> None:
    """Run every stage. `deliver` is the last, so that no run is done before its caller's context is stored.

    `closed` is for a reranker: it leaves out the sources that reviewers added to the question, and keeps the
    passages of one page apart.
    """
    store = job.workspace.store
    with job.working():
        run = store.runs.get(job.run_id)

        if run.searches.max_rounds > 1 and run.policy.judge.is_llm and not run.searches.given:
            expand = expand or QUERIES_A_ROUND - 1
        hits, scholarly = gather(job, run, sources, expand)
        if scholarly:
            run = _as_scholarly(store, run)
        if not closed:
            hits += store.on_disk.added_sources.of_question(run.question.id)
        job.end_stage("gather", len(hits))

        job.progress("Grouping duplicates", 0, 0)
        groups = dedupe(
            hits,
            run.policy.rules.blocked_domains,
            store.regroupings.current(),
            Past(store, run.question.id),
            passages=closed,
            sites=run.policy.rules.sites,
        )
        add_with_pages(job.workspace, run, groups, job.progress)
        job.end_stage("dedupe", len(groups))

        job.end_stage("rules")  # they need no model: `decide` applies them to what is stored
        _score(job, run.policy)
        if run.searches.max_rounds > 1:
            further_rounds(job, sources, lambda: _score(job, job.snapshot().run.reviewed_policy))
        _decide(job)
        deliver()


def _as_scholarly(store: Store, run: Run) -> Run:
    """Mark the run as one of papers, choose its policy again unless it named one, and return the run.

    This cannot be done earlier, because only the sources' answers tell that they hold papers.
    """
    store.runs.mark_scholarly(run.id)
    if not run.named_policy:
        chosen = choose_policy(
            store,
            run.question.id,
            scholarly=True,
            read=bool(run.policy.reading.max_pages),
            purpose=run.policy.judge.purpose,
            rules=run.policy.rules.model_dump(include=set(QUESTION_RULES)),
        )
        chosen, _ = with_examples(store, chosen)
        store.runs.set_policy(run.id, chosen, fingerprint_of(chosen))
    return store.runs.get(run.id)


def reopen(workspace: Workspace, run_id: int, listener: Progress = silent) -> Job:
    """Take a stored run's lock, and return a job for further work on it."""
    return Job(workspace, run_id, workspace.store.runs.reopen(run_id), listener)


def judge_the_rest(job: Job, policy: Policy) -> None:
    """Score every unscored candidate that the policy's rules and thresholds let through, with no budget."""
    with job.working():
        # A run that once finished was taught then; later labels are applied only when the reviewer asks.
        _score(
            job,
            policy.changed(max_judged=0),
            teaches="decide" not in job.workspace.store.runs.stages(job.run_id),
        )
        _decide(job)


def _score(job: Job, policy: Policy, *, teaches: bool = True) -> None:
    """Run the stages that score the stored candidates: embed, judge, teach, check and read."""
    embed(job.workspace.store, job.snapshot(), job.progress)
    job.end_stage("embed")

    judge(job.workspace, job.snapshot().under(policy), job.progress)
    job.end_stage("judge")

    if teaches and teach_run(job.workspace.store, job.snapshot(), job.progress):
        job.end_stage("teach")

    if job.snapshot().run.question.criteria:
        _check(job, policy)

    if policy.reading.max_pages:
        outcome = job.snapshot().under(policy)
        read_pages(
            job.workspace,
            outcome.run,
            pages_due(outcome, _pages_by_now(job, outcome.run, policy)),
            job.progress,
        )
        job.end_stage("read")


def _pages_by_now(job: Job, run: Run, policy: Policy) -> int:
    """Return how many pages the run may have read. Each round adds the policy's number, up to a limit."""
    if run.searches.max_rounds == 1:
        return policy.reading.max_pages
    made = 1 + len(run.searches.later)
    return min(made * policy.reading.max_pages, job.workspace.settings().rounds.max_pages)


def _decide(job: Job) -> None:
    """End the last stage, and store the run's tallies for the Monitor."""
    job.end_stage("decide")
    store = job.workspace.store
    store.traffic.save(job.run_id, tallies(job.snapshot().under(), store.candidates.by_source(job.run_id)))


def _check(job: Job, policy: Policy) -> None:
    outcome = job.snapshot().under(policy)
    try:
        check(job.workspace.store, outcome, job.progress)
    except Cancelled:
        # Every decision is made by now, so a reviewer who has seen enough hints still has a whole run.
        if outcome.run.is_a_call or policy.reading.max_pages or outcome.run.searches.max_rounds > 1:
            raise
