"""Getting the hits of a run's sources, and storing how each one answered."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from rankfilter.domain.records import UNSTORED, Hit, Run, SourceReport, SourceState
from rankfilter.errors import ServiceFailed
from rankfilter.pipeline.expand import further_queries
from rankfilter.pipeline.job import Job
from rankfilter.sources.base import Answer, HitSource
from rankfilter.support.threads import as_finished

log = logging.getLogger("rankfilter")


def gather(job: Job, run: Run, sources: Sequence[HitSource], expand: int) -> tuple[list[Hit], bool]:
    """Return the hits in the order of their sources, and whether any source gave papers."""
    runs, question = job.workspace.store.runs, run.question.text
    answers: dict[int, Answer] = {}
    # Files come first, so that a bad one fails the run before a paid search is spent.
    for position, source in enumerate(sources):
        if not source.takes_queries:
            job.progress("Gathering", 0, 0)
            answers[position] = source.answer(question)
            runs.record_source(run.id, position, answers[position].report)

    queries = list(run.searches.given or [question])
    if expand:
        queries += further_queries(job, run, sources, expand)
    for position, answer in _search(job, run, sources, queries):
        answers[position] = answer
        runs.record_source(run.id, position, answer.report)

    ordered = [answers[position] for position in sorted(answers)]
    if all(answer.report.failed for answer in ordered):
        raise ServiceFailed("No source answered. " + " ".join(_trouble(a.report) for a in ordered))
    runs.warn(job.run_id, [warning for answer in ordered for warning in _warnings(answer)])
    return [hit for answer in ordered for hit in answer.hits], any(a.scholarly for a in ordered)


def gather_more(job: Job, run: Run, sources: Sequence[HitSource], queries: Sequence[str]) -> list[Hit]:
    """Return the hits of a further round. Each source's report then covers all the rounds."""
    runs = job.workspace.store.runs
    answers = dict(_search(job, run, sources, queries))
    earlier = runs.source_reports(run.id)
    ordered = [answers[position] for position in sorted(answers)]
    for position, answer in answers.items():
        runs.record_source(run.id, position, _together([earlier[position], answer.report]))
    warnings = (warning for answer in ordered for warning in _warnings(answer))
    runs.warn(run.id, [warning for warning in warnings if warning not in run.warnings])
    if all(answer.report.failed for answer in ordered):
        raise ServiceFailed("No source answered.")
    return [hit for answer in ordered for hit in answer.hits]


def _search(
    job: Job, run: Run, sources: Sequence[HitSource], queries: Sequence[str]
) -> Iterator[tuple[int, Answer]]:
    """Ask every source that takes queries, all at once. Yield each answer with its source's position."""
    question = run.question.text
    waiting = {position: source for position, source in enumerate(sources) if source.takes_queries}
    positions = list(waiting)

    def report() -> None:
        from rankfilter.sources.providers.http import waits  # slow to import, and files never need it

        asking = f"Asking {', '.join(source.name for source in waiting.values())}"
        job.progress("; ".join([asking, *waits()]), 0, 0)

    tasks = [
        partial(_answer_all, each.under(run.policy.rules), queries, question) for each in waiting.values()
    ]
    for task, answer in as_finished(tasks, len(tasks), report):
        del waiting[positions[task]]
        if answer.report.sent not in ("", question) and job.run_id != UNSTORED:
            log.info("%s was asked for: %s", answer.report.name, answer.report.sent)
        yield positions[task], answer


def _answer_all(source: HitSource, queries: Sequence[str], question: str) -> Answer:
    """Send a source the queries, and return its answers as one.

    They go one after another, since a service limits its callers. No more are sent once one has failed.
    """
    answers = []
    for query in queries:
        answers.append(source.search(query, question))
        if answers[-1].report.failed:
            break
    if len(answers) == 1:
        return answers[0]
    report = _together([answer.report for answer in answers])
    if (last := answers[-1].report).failed:
        gap = (
            f"{len(answers) - 1} of {len(queries)} queries were answered, then ({last.state}) {last.message}"
        )
        report = replace(report, message=gap)
    hits = tuple(hit for answer in answers for hit in answer.hits)
    warnings = tuple(dict.fromkeys(warning for answer in answers for warning in answer.warnings))
    return Answer(report, hits, warnings, any(answer.scholarly for answer in answers))


def _together(reports: Sequence[SourceReport]) -> SourceReport:
    """Return one report for all that a source was asked."""
    if all(report.failed for report in reports):
        return reports[-1]
    count = sum(report.count for report in reports)
    gap = next((report.message for report in reports if report.message), "")
    state: SourceState
    if gap:
        state = "partial"
    elif count:
        state = "found"
    else:
        state = "empty"
    return replace(reports[0], state=state, count=count, message=gap, seconds=sum(r.seconds for r in reports))


def _warnings(answer: Answer) -> tuple[str, ...]:
    return (_trouble(answer.report), *answer.warnings) if answer.report.message else answer.warnings


def _trouble(report: SourceReport) -> str:
    """Return a sentence on what went wrong with a source."""
    if report.state == "partial":
        return f"{report.name} gave only part of its results: {report.message}."
    state = {"wrong key": "refused the key", "failed": "failed", "timed out": "timed out"}
    return f"{report.name} {state.get(report.state, f'is {report.state}')}: {report.message}."
