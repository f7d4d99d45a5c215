"""What judging would cost, before the hits are gathered."""

from collections.abc import Sequence
from dataclasses import replace

from rankfilter.domain.identity import Identity
from rankfilter.domain.policy import Policy
from rankfilter.domain.records import Candidate, Hit, Question, Usage
from rankfilter.pipeline.judge import forecast
from rankfilter.workspace import Workspace

_SAMPLE = 600
_SEARCH_RESULT = Hit("", 0, title="x" * 70, snippet="x" * 300)


def before_a_run(
    workspace: Workspace, policy: Policy, hits: Sequence[Hit], searched: int
) -> tuple[int, Usage]:
    """If every hit reached the judge, within its budget. A large job is scaled up from a sample."""
    expected = [*hits, *[_SEARCH_RESULT] * searched]
    count = min(len(expected), policy.max_judged or len(expected))
    size = min(count, _SAMPLE)
    sample = [expected[place * len(expected) // size] for place in range(size)]
    candidates = [Candidate(Identity(()), hit.title, hit.snippet, hit.url, "", hit.date, 1) for hit in sample]
    usage, scale = forecast(workspace, Question(0, ""), policy.judge, candidates), count / max(size, 1)
    return count, replace(
        usage,
        requests=round(usage.requests * scale),
        prompt_tokens=round(usage.prompt_tokens * scale),
        completion_tokens=round(usage.completion_tokens * scale),
        cost=usage.cost * scale,
    )
