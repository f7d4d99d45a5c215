"""Running a file's questions: a few at once, past any failure, and on from where a kill left off."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from rankfilter.errors import RankfilterError
from rankfilter.pipeline.call import Call, answer, failure_of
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
) -> Iterator[dict[str, Any]]:
    """Each question's context, or its `error`, in the file's order. `like` has the options of every call."""
    like = replace(like, policy=(named := like.named_policy()))
    like.sources(workspace)  # a provider that is not there fails once, and at once
    deliveries = workspace.store.deliveries
    asked = [(each.question, each.criteria, each.content) for each in questions]
    name = digest(
        asked, repr(replace(like, policy=None)), (named or workspace.store.policies.active()[1]).identity
    )
    lines: dict[int, dict[str, Any]] = {}
    for position, run_id in deliveries.answered(name).items():
        if (delivery := deliveries.of_run(run_id)) and not _judge_failed(workspace, run_id):
            lines[position] = json.loads(delivery.context)
    if lines:
        resuming(len(lines))
    stopped = False

    def heed(*_: object) -> None:
        if stopped:
            raise Cancelled

    def work(position: int) -> dict[str, Any]:
        each = questions[position]
        call = replace(like, question=each.question, criteria=each.criteria or like.criteria, hits=each.hits)
        enter = (lambda _: None) if like.no_store else partial(deliveries.enter, name, position)
        try:
            result = answer(
                workspace, replace(call, providers=None) if each.hits else call, "batch", heed, enter
            )
        except RankfilterError as error:
            return {"error": str(error)}
        result = replace(result, warnings=(*each.warnings, *result.warnings))
        return result.context() | ({"error": failure} if (failure := failure_of(result)) else {})

    due, given, done = [place for place in range(len(questions)) if place not in lines], 0, len(lines)
    # A search service limits its callers, and an LLM's requests share one pace whatever their number.
    at_once = _AT_ONCE if all(each.hits for each in questions) else 1
    finishing = as_finished(
        [partial(work, place) for place in due], at_once, lambda: progress("Questions", done, len(questions))
    )
    try:
        while given < len(questions):
            if given in lines:
                yield {"question": questions[given].question} | lines.pop(given)
                given += 1
            else:
                task, line = next(finishing)
                lines[due[task]], done = line, done + 1
    finally:
        stopped = True
    deliveries.end(name)


def _judge_failed(workspace: Workspace, run_id: int) -> bool:
    store = workspace.store
    judgments = store.candidates.judgments(run_id, store.runs.get(run_id).judge_key).values()
    return any(judgment.score is None for judgment in judgments)
