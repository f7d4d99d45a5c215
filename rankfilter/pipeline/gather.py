"""Getting the hits of a run's sources, and storing how each one answered."""

import threading
from collections.abc import Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait

from rankfilter.errors import RankfilterError
from rankfilter.pipeline.job import Job
from rankfilter.records import Hit, SourceReport
from rankfilter.sources.base import Answer, Source

_POLL_SECONDS = 0.2


def gather(job: Job, question: str, sources: Sequence[Source]) -> list[Hit]:
    """In the order of the sources, whichever answers first."""
    runs = job.workspace.store.runs
    answers: dict[int, Answer] = {}

    def record(position: int, answer: Answer) -> None:
        answers[position] = answer
        runs.record_source(job.run_id, position, answer.report)

    # Files come first, so that a bad one fails the run before a paid search is spent.
    for position, source in enumerate(sources):
        if not source.searches:
            job.progress("Gathering", 0, 0)
            record(position, source.answer(question))

    waiting = {_start(source, question): at for at, source in enumerate(sources) if source.searches}
    while waiting:
        job.progress(f"Asking {', '.join(sources[at].name for at in waiting.values())}", 0, 0)
        for future in wait(waiting, _POLL_SECONDS, FIRST_COMPLETED).done:
            record(waiting.pop(future), future.result())

    ordered = [answers[position] for position in sorted(answers)]
    if all(answer.report.failed for answer in ordered):
        raise RankfilterError("No source answered. " + " ".join(_trouble(a.report) for a in ordered))
    runs.warn(job.run_id, [warning for answer in ordered for warning in _warnings(answer)])
    return [hit for answer in ordered for hit in answer.hits]


def _start(source: Source, question: str) -> Future[Answer]:
    """Not in a pool, whose threads would keep a cancelled command waiting for a slow service."""
    future: Future[Answer] = Future()

    def work() -> None:
        try:
            future.set_result(source.answer(question))
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=work, name=f"rankfilter-{source.name}", daemon=True).start()
    return future


def _warnings(answer: Answer) -> tuple[str, ...]:
    return (_trouble(answer.report), *answer.warnings) if answer.report.message else answer.warnings


def _trouble(report: SourceReport) -> str:
    if report.state == "partial":
        return f"{report.name} gave only part of its results: {report.message}."
    state = {"wrong key": "refused the key", "failed": "failed", "timed out": "timed out"}
    return f"{report.name} {state.get(report.state, f'is {report.state}')}: {report.message}."
