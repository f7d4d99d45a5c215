"""What judging would cost."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date

from rankfilter.domain.identity import Identity
from rankfilter.domain.policy import JudgeChoice, Policy
from rankfilter.domain.records import Candidate, Hit, Question, Run, Usage
from rankfilter.judges.batches import forecast
from rankfilter.judges.task import task_for
from rankfilter.workspace import Workspace

_SAMPLE = 600
_SEARCH_RESULT = Hit("", 0, title="x" * 70, snippet="x" * 300)


def before_a_run(
    workspace: Workspace, policy: Policy, question: Question, hits: Sequence[Hit], searched: int
) -> tuple[int, Usage]:
    """Return how many hits would be judged, and the usage, if all reached the judge within its budget.

    `searched` is the number of search results still to come. A large job is scaled up from a sample.
    """
    expected = [*hits, *[_SEARCH_RESULT] * searched]
    count = min(len(expected), policy.budget or len(expected))
    size = min(count, _SAMPLE)
    sample = [expected[place * len(expected) // size] for place in range(size)]
    candidates = [Candidate(Identity(()), hit.title, hit.snippet, hit.url, "", hit.date, 1) for hit in sample]
    task = task_for(workspace, policy.judge, question, date.today())
    usage = forecast(task, candidates)
    scale = count / max(size, 1)
    return count, replace(
        usage,
        requests=round(usage.requests * scale),
        prompt_tokens=round(usage.prompt_tokens * scale),
        completion_tokens=round(usage.completion_tokens * scale),
        cost=usage.cost * scale,
    )


def of_stored(
    workspace: Workspace, choice: JudgeChoice, runs: Iterable[tuple[Run, Sequence[Candidate]]]
) -> Usage:
    """Return the usage that this judge would need for these candidates of stored runs."""
    return sum(
        (
            forecast(task_for(workspace, choice, run.question, run.started_at.date()), some)
            for run, some in runs
        ),
        Usage(),
    )
