"""The task that every judge is given, with what the built-in ones need beyond its public part."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date

from rankfilter.domain.columns import Column
from rankfilter.domain.policy import JudgeChoice
from rankfilter.domain.purposes import purpose_of
from rankfilter.domain.records import Question, Usage
from rankfilter.judge import Task
from rankfilter.support.progress import Progress, silent
from rankfilter.workspace import Workspace


@dataclass(frozen=True, kw_only=True)
class WorkspaceTask(Task):
    """A WorkspaceTask is a Task with the workspace and the settings that the built-in judges need."""

    workspace: Workspace  # for its caches and its endpoint
    choice: JudgeChoice
    columns: tuple[Column, ...]  # the criteria and the fields
    progress: Progress
    count: Callable[[Usage], None]  # is told of each request to an LLM

    def given_to(self, choice: JudgeChoice) -> "WorkspaceTask":
        """Return the same task for another judge."""
        return replace(self, model=choice.model, choice=choice)


def task_for(
    workspace: Workspace,
    choice: JudgeChoice,
    question: Question,
    today: date,
    progress: Progress = silent,
    count: Callable[[Usage], None] = lambda _: None,
) -> WorkspaceTask:
    """Return the task of judging candidates for this question with the chosen judge."""
    return WorkspaceTask(
        question=question.text,
        criteria=question.criteria,
        today=today,
        purpose=purpose_of(question.text, choice.purpose),
        model=choice.model,
        workspace=workspace,
        choice=choice,
        columns=question.columns,
        progress=progress,
        count=count,
    )
