"""What a policy costs for a thousand results."""

from contextlib import closing
from dataclasses import dataclass
from datetime import date

import numpy as np

from rankfilter.decisions.decide import past_the_budget, reaching_the_judge
from rankfilter.domain.policy import IMPORTED, JudgeChoice, Policy
from rankfilter.judges import registry
from rankfilter.judges.llm import LlmJudge
from rankfilter.judges.task import task_for
from rankfilter.llm.endpoints import endpoint_of
from rankfilter.tuning.agreement import Lists
from rankfilter.workspace import Workspace

_SAMPLE = 150


@dataclass(frozen=True)
class Cost:
    """These figures are for a thousand results, with nothing cached."""

    judged: float
    second_opinions: float
    money: float | None  # None if a model has no price


class Costs:
    """This estimates a judge's costs from the length of its requests and the prices in Settings."""

    def __init__(self, workspace: Workspace, lists: Lists, judge: JudgeChoice) -> None:
        self._lists = lists
        self._first = _money_each(workspace, lists, judge.first)
        self._second: float | None = 0
        self._share_in_band = 0.0
        if judge.second:
            self._second = _money_each(workspace, lists, judge.second)
            scores = [each.score or 0 for each in lists.pool.judgments(workspace.store, judge.first) if each]
            self._share_in_band = float(np.isin(scores, judge.second_opinion.scores).mean()) if scores else 1

    def under(self, policy: Policy) -> Cost:
        """Return the cost of a thousand results under this policy."""
        scores, questions = self._lists.scores, self._lists.questions
        reached = reaching_the_judge(scores, policy) & ~past_the_budget(scores, policy, questions)
        judged = 1_000 * float(reached.mean()) if policy.has_judge and len(reached) else 0
        second = judged * self._share_in_band
        if self._first is None or self._second is None:
            return Cost(judged, second, None)
        return Cost(judged, second, judged * self._first + second * self._second)


def priced_models(judge: JudgeChoice) -> list[str]:
    """Return the names under which this judge's prices would stand in Settings."""
    both = (judge.first, judge.second)
    return [each.model.removeprefix(IMPORTED) for each in both if each and (each.is_llm or each.is_imported)]


def _money_each(workspace: Workspace, lists: Lists, judge: JudgeChoice) -> float | None:
    """Return the mean cost of judging one candidate, from a sample, or None if the model has no price."""
    if not (models := priced_models(judge)) or not len(lists.pool):
        return 0
    # An imported judge is priced as if we asked it ourselves.
    choice = judge.changed(model=models[0])
    read = written = count = 0
    for run, candidates in lists.pool.by_run():
        task = task_for(workspace, choice, run.question, date.today())
        with closing(LlmJudge(task)) as asked:
            usage = asked.forecast([registry.passage(task, c) for c in candidates[:_SAMPLE]], afresh=True)
        read += usage.prompt_tokens
        written += usage.completion_tokens
        count += len(candidates[:_SAMPLE])
        if count >= _SAMPLE:
            break
    money = endpoint_of(workspace).cost(models[0], read, written)
    return None if money is None else money / count
