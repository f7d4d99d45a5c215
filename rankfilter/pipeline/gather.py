"""Getting the hits of a run's sources, and storing how each one answered."""

import logging
from collections.abc import Sequence
from functools import partial

from rankfilter.domain.records import UNSTORED, Hit, Run, SourceReport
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

    def record(position: int, answer: Answer) -> None:
        answers[position] = answer
        runs.record_source(job.run_id, position, answer.report)
        if answer.report.sent not in ("", question) and job.run_id != UNSTORED:
            log.info("%s was asked for: %s", answer.report.name, answer.report.sent)

    # Files come first, so that a bad one fails the run before a paid search is spent.
    for position, source in enumerate(sources):
        if not source.searches:
            job.progress("Gathering", 0, 0)
            record(position, source.answer(question))

    searching = [position for position, source in enumerate(sources) if source.searches]
    queries = [question, *further_queries(job, run, sources, expand)] if expand else [question]

    def report() -> None:
        job.progress(f"Asking {', '.join(sources[at].name for at in searching if at not in answers)}", 0, 0)

    tasks = [
        partial(_answer_all, sources[position].under(run.policy.rules), queries) for position in searching
    ]
    for task, answer in as_finished(tasks, len(tasks), report):
        record(searching[task], answer)

    ordered = [answers[position] for position in sorted(answers)]
    if all(answer.report.failed for answer in ordered):
        raise ServiceFailed("No source answered. " + " ".join(_trouble(a.report) for a in ordered))
    runs.warn(job.run_id, [warning for answer in ordered for warning in _warnings(answer)])
    return [hit for answer in ordered for hit in answer.hits], any(a.scholarly for a in ordered)


def _answer_all(source: HitSource, queries: Sequence[str]) -> Answer:
    """One query after another, since a service limits its callers. The first to fail is the last."""
    answers = []
    for query in queries:
        answers.append(source.answer(query))
        if answers[-1].report.failed:
            break
    if len(answers) == 1:
        return answers[0]
    hits, reports = (
        tuple(hit for answer in answers for hit in answer.hits),
        [answer.report for answer in answers],
    )
    gap = next((report.message for report in reports if report.message), "")
    if reports[-1].failed:
        gap = (
            f"{len(answers) - 1} of {len(queries)} queries were answered, "
            f"then ({reports[-1].state}) {reports[-1].message}"
        )
    report = SourceReport(
        source.name,
        "partial" if gap else "found" if hits else "empty",
        len(hits),
        gap,
        sum(r.seconds for r in reports),
        reports[0].sent,
    )
    warnings = tuple(dict.fromkeys(warning for answer in answers for warning in answer.warnings))
    return Answer(report, hits, warnings, any(answer.scholarly for answer in answers))


def _warnings(answer: Answer) -> tuple[str, ...]:
    return (_trouble(answer.report), *answer.warnings) if answer.report.message else answer.warnings


def _trouble(report: SourceReport) -> str:
    if report.state == "partial":
        return f"{report.name} gave only part of its results: {report.message}."
    state = {"wrong key": "refused the key", "failed": "failed", "timed out": "timed out"}
    return f"{report.name} {state.get(report.state, f'is {report.state}')}: {report.message}."
