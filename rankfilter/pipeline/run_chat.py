"""A run's LLM, with every request counted against the run."""

from functools import partial

from rankfilter.domain.policy import JudgeChoice
from rankfilter.llm.chat import Chat
from rankfilter.workspace import Workspace


def open_chat(workspace: Workspace, run_id: int, stage: str, judge: JudgeChoice) -> Chat:
    store = workspace.store
    return Chat(
        workspace.endpoint(), judge.models, store.caches, partial(store.runs.count_usage, run_id, stage)
    )
