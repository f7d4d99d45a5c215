"""Running a file of questions, a few at once.

One question's failure does not stop the others, and a batch that was killed resumes where it left off.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from typing import Any

from rankfilter.decisions.snapshot import load
from rankfilter.errors import RankfilterError
from rankfilter.pipeline.call import Call, answer, failure_of
from rankfilter.pipeline.deliver import deliver
from rankfilter.result import Result
from rankfilter.sources.questions import Asked
from rankfilter.support.progress import Cancelled, Progress
from rankfilter.support.text import digest
from rankfilter.support.threads import as_finished
from rankfilter.workspace import Workspace

_AT_ONCE = 4


def run_batch(
    workspace: Workspace,
    questions: Sequence[Asked],
    like: Call,
    progress: Progress,
    resuming: Callable[[int], None] = lambda _: None,
    *,
    for_a_program: bool = True,
) -> Iterator[dict[str, Any]]:
    """Yield each question's context, or its `error`, in the file's order.

    `like` holds the options for every call. If an earlier attempt answered some of the questions, `resuming`
    is called with their number.

    A line counts as delivered when the next one is asked for. Without `for_a_program` the lines are only for
    a person to look at, and never count as delivered.
    """
    deliveries = workspace.store.deliveries
    with nullcontext("") if like.no_store else deliveries.printing() as printer:
        for line in _lines(workspace, questions, like, progress, resuming, printer):
            yield line
            if for_a_program and line.get("run"):
                deliveries.mark_printed(line["run"])


def _lines(
    workspace: Workspace,
    questions: Sequence[Asked],
    like: Call,
    progress: Progress,
    resuming: Callable[[int], None],
    printer: str,
) -> Iterator[dict[str, Any]]:
    named = like.named_policy()
    like = replace(like, policy=named)
    like.sources(workspace)  # so that an unknown provider fails now, and not once for each question
    store = workspace.store
    asked = [(each.question, each.criteria, each.content) for each in questions]
    name = digest(asked, repr(replace(like, policy=None)), (named or store.policies.active()[1]).identity)
    answered = {
        position: run_id
        for position, run_id in store.deliveries.answered(name).items()
        if not _judge_failed(workspace, run_id)
    }
    if answered:
        resuming(len(answered))
    stopped = False

    def cancel_if_stopped(*_: object) -> None:
        if stopped:
            raise Cancelled

    def result_of(position: int) -> Result:
        if run_id := answered.get(position):
            # Nothing is searched or judged again, but the line obeys today's labels and certificates.
            delivery = store.deliveries.of_run(run_id)
            return deliver(store, load(store, run_id), printer if delivery and delivery.printer else "")
        each = questions[position]
        call = replace(like, question=each.question, criteria=each.criteria or like.criteria, hits=each.hits)
        enter = (lambda _: None) if like.no_store else partial(store.deliveries.enter, name, position)
        if each.hits:
            call = replace(call, providers=None)
        return answer(workspace, call, "batch", cancel_if_stopped, enter, printer)

    def work(position: int) -> dict[str, Any]:
        try:
            result = result_of(position)
        except RankfilterError as error:
            return {"error": str(error)}
        result = replace(result, warnings=(*questions[position].warnings, *result.warnings))
        line = result.context()
        if failure := failure_of(result):
            line["error"] = failure
        return line

    lines: dict[int, dict[str, Any]] = {}
    given = 0
    # A search service limits its callers, and an LLM's requests share one pace whatever their number.
    at_once = _AT_ONCE if all(each.hits for each in questions) else 1
    finishing = as_finished(
        [partial(work, position) for position in range(len(questions))],
        at_once,
        lambda: progress("Questions", given + len(lines), len(questions)),
    )
    try:
        while given < len(questions):
            if given in lines:
                yield {"question": questions[given].question} | lines.pop(given)
                given += 1
            else:
                position, line = next(finishing)
                lines[position] = line
    finally:
        stopped = True
    store.deliveries.end(name)


def _judge_failed(workspace: Workspace, run_id: int) -> bool:
    """Return True if the judge failed on any of the run's candidates."""
    store = workspace.store
    judgments = store.candidates.judgments(run_id, store.runs.get(run_id).judge_key).values()
    return any(judgment.score is None for judgment in judgments)
